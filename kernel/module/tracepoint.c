// SPDX-License-Identifier: MIT OR GPL-2.0
/* Points on tracepoints, and on system calls, which share two tracepoints. */
#include "point.h"

#include <asm/syscall.h>
#include <asm/unistd.h>
#include <linux/compat.h>
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/slab.h>
#include <linux/tracepoint.h>

#define FEW_ARGUMENTS 5

struct provider {
	struct list_head link;
	struct module *module;
};

/* The loaded modules that have tracepoints. */
static LIST_HEAD(providers);

/* The last is for the calls that have no point of their own. */
static struct td_point *syscall_points[NR_syscalls + 1];
static u32 syscall_point_count;
static struct tracepoint *sys_enter, *sys_exit;

struct search {
	const char *name;
	struct tracepoint *found;
};

static void consider(struct tracepoint *tracepoint, void *data)
{
	struct search *search = data;

	if (!search->found && strcmp(tracepoint->name, search->name) == 0)
		search->found = tracepoint;
}

struct tracepoint *td_find_tracepoint(const char *name)
{
	struct search search = { .name = name };
	struct provider *provider;

	for_each_kernel_tracepoint(consider, &search);
	list_for_each_entry(provider, &providers, link)
		for (u32 i = 0; i < provider->module->num_tracepoints; i++)
			consider(tracepoint_ptr_deref(&provider->module->tracepoints_ptrs[i]), &search);
	return search.found;
}

/*
 * These serve tracepoints of any signature. Words past the last real argument, and the upper bits of a narrow
 * one, are whatever the registers or the caller's stack held.
 */
static void on_few_arguments(void *data, u64 a, u64 b, u64 c, u64 d, u64 e)
{
	const u64 inputs[FEW_ARGUMENTS] = { a, b, c, d, e };
	struct td_point *point = data;

	td_hit(point, &point->on_entry, inputs);
}

static void on_many_arguments(void *data, u64 a, u64 b, u64 c, u64 d, u64 e, u64 f, u64 g, u64 h, u64 i,
			      u64 j, u64 k, u64 l)
{
	const u64 inputs[TD_MAX_TRACEPOINT_ARGUMENTS] = { a, b, c, d, e, f, g, h, i, j, k, l };
	struct td_point *point = data;

	td_hit(point, &point->on_entry, inputs);
}

static void *handler_of(const struct td_point *point)
{
	return point->request.input_count <= FEW_ARGUMENTS ? (void *)on_few_arguments
							   : (void *)on_many_arguments;
}

int td_tracepoint_attach(struct td_point *point)
{
	/* Such a kernel traps on a call through a pointer of another signature. */
	if (IS_ENABLED(CONFIG_CFI_CLANG))
		return -EOPNOTSUPP;
	point->tracepoint = td_find_tracepoint(point->request.symbol);
	if (!point->tracepoint)
		return -ENOENT;
	return tracepoint_probe_register(point->tracepoint, handler_of(point), point);
}

void td_tracepoint_detach(struct td_point *point)
{
	tracepoint_probe_unregister(point->tracepoint, handler_of(point), point);
}

static __always_inline struct td_point *syscall_point(unsigned long number)
{
	struct td_point *point = NULL;

	if (likely(number < NR_syscalls && !in_compat_syscall())) {
		number = array_index_nospec(number, NR_syscalls);
		point = READ_ONCE(syscall_points[number]);
	}
	return point ?: READ_ONCE(syscall_points[NR_syscalls]);
}

static void on_sys_enter(void *data, struct pt_regs *regs, long number)
{
	struct td_point *point = syscall_point(number);

	if (point)
		td_hit(point, &point->on_entry, (u64 *)regs);
}

static void on_sys_exit(void *data, struct pt_regs *regs, long result)
{
	struct td_point *point = syscall_point(syscall_get_nr(current, regs));

	if (point)
		td_hit(point, &point->on_return, (u64 *)regs);
}

static int watch_syscalls(void)
{
	int error;

	sys_enter = td_find_tracepoint("sys_enter");
	sys_exit = td_find_tracepoint("sys_exit");
	if (!sys_enter || !sys_exit)
		return -EOPNOTSUPP;
	error = tracepoint_probe_register(sys_enter, on_sys_enter, NULL);
	if (error)
		return error;
	error = tracepoint_probe_register(sys_exit, on_sys_exit, NULL);
	if (error)
		tracepoint_probe_unregister(sys_enter, on_sys_enter, NULL);
	return error;
}

static struct td_point **slot_of(const struct td_point *point)
{
	s32 number = point->request.syscall;

	if (number == TD_OTHER_SYSCALLS)
		return &syscall_points[NR_syscalls];
	return number >= 0 && number < NR_syscalls ? &syscall_points[number] : NULL;
}

int td_syscall_attach(struct td_point *point)
{
	struct td_point **slot = slot_of(point);
	int error;

	if (!slot)
		return -ENOENT;
	if (*slot)
		return -EEXIST;
	error = syscall_point_count ? 0 : watch_syscalls();
	if (error)
		return error;
	syscall_point_count++;
	smp_store_release(slot, point);
	return 0;
}

void td_syscall_detach(struct td_point *point)
{
	WRITE_ONCE(*slot_of(point), NULL);
	if (--syscall_point_count)
		return;
	tracepoint_probe_unregister(sys_enter, on_sys_enter, NULL);
	tracepoint_probe_unregister(sys_exit, on_sys_exit, NULL);
}

static void add_provider(struct module *module)
{
	struct provider *provider = kmalloc(sizeof(*provider), GFP_KERNEL);

	if (!provider)
		return;
	provider->module = module;
	list_add(&provider->link, &providers);
	td_points_module_coming(module, TD_POINT_TRACEPOINT);
}

static void remove_provider(struct module *module)
{
	struct provider *provider, *next;

	td_points_module_going(module);
	list_for_each_entry_safe(provider, next, &providers, link) {
		if (provider->module == module) {
			list_del(&provider->link);
			kfree(provider);
		}
	}
}

/* Also called for each loaded module when it is registered and unregistered. */
static int on_module(struct notifier_block *block, unsigned long state, void *data)
{
	struct tp_module *entry = data;

	mutex_lock(&td_lock);
	if (state == MODULE_STATE_COMING)
		add_provider(entry->mod);
	else if (state == MODULE_STATE_GOING)
		remove_provider(entry->mod);
	mutex_unlock(&td_lock);
	return NOTIFY_OK;
}

static struct notifier_block module_notifier = { .notifier_call = on_module };

int td_tracepoints_init(void)
{
	return register_tracepoint_module_notifier(&module_notifier);
}

void td_tracepoints_exit(void)
{
	unregister_tracepoint_module_notifier(&module_notifier);
}
