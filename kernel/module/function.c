// SPDX-License-Identifier: MIT OR GPL-2.0
/* Points in functions, by kprobes and kretprobes. Their handlers run with preemption off. */
#include "arch.h"
#include "point.h"

#include <linux/module.h>
#include <linux/slab.h>
#include <linux/timekeeping.h>

#define LATE_ENTRY_BYTES 64

/* What a call keeps from its entry to its return. */
struct call {
	u64 caller;
	u64 entry_ns;
	u32 cpu;
	u64 saved[];
};

static struct td_point *point_of(struct kprobe *kprobe)
{
	return container_of(kprobe, struct td_point, kretprobe.kp);
}

static __always_inline enum td_context context_of(struct kprobe *kprobe)
{
	return td_context_of(td_arch_probed_preemption(kprobe));
}

static __always_inline bool is_wanted(const struct td_point *point, enum td_context context)
{
	int state = READ_ONCE(td_session.state);

	return (state == TD_RECORDING || state == TD_WAITING) && td_filter_passes(point->scope, context);
}

/* Returns whether the call is of interest. */
static __always_inline bool enter(struct td_point *point, const struct td_hit *hit, enum td_context context)
{
	struct td_workplace *workplace = td_hit_begin(point, context);
	const u8 *unused;
	bool wanted;

	if (unlikely(!workplace))
		return false;
	if (point->request.saved_count)
		memset(hit->saved, 0, point->request.saved_count * sizeof(u64));
	wanted = !point->prologue.length ||
		 td_program_run(&point->prologue, hit, workplace->scratch, &unused) >= 0;
	if (wanted && !point->request.min_duration_ns)
		td_run_actions(&point->on_entry, hit, workplace, context);
	td_hit_end(workplace);
	return wanted;
}

static int on_kprobe(struct kprobe *kprobe, struct pt_regs *regs)
{
	struct td_point *point = point_of(kprobe);
	enum td_context context = context_of(kprobe);
	struct td_hit hit = { .inputs = (u64 *)regs, .addresses = td_session.addresses };
	u64 saved[TD_MAX_SAVED];

	if (!is_wanted(point, context))
		return 0;
	hit.saved = saved;
	hit.context = context;
	if (point->request.kind == TD_POINT_FUNCTION)
		hit.caller = td_arch_caller(regs);
	enter(point, &hit, context);
	return 0;
}
NOKPROBE_SYMBOL(on_kprobe);

/* Returns 1 to leave the return alone. */
static int on_entry(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct kretprobe *kretprobe = get_kretprobe(instance);
	struct call *call = (struct call *)instance->data;
	struct td_hit hit = { .inputs = (u64 *)regs,
			      .saved = call->saved,
			      .addresses = td_session.addresses };
	enum td_context context;
	struct td_point *point;

	if (unlikely(!kretprobe))
		return 1;
	point = point_of(&kretprobe->kp);
	context = context_of(&kretprobe->kp);
	if (!is_wanted(point, context))
		return 1;
	hit.context = context;
	hit.caller = call->caller = td_arch_caller(regs);
	if (point->request.min_duration_ns) {
		call->entry_ns = ktime_get_mono_fast_ns();
		call->cpu = smp_processor_id();
	}
	return !enter(point, &hit, context);
}
NOKPROBE_SYMBOL(on_entry);

/* A stream cannot go back in time, so the recorder moves these events to where they belong. */
static void write_late_entries(const struct td_point *point, const struct call *call,
			       const struct td_hit *hit, struct td_workplace *workplace,
			       enum td_context context)
{
	struct {
		struct td_late_entry entry;
		u8 bytes[LATE_ENTRY_BYTES];
	} __packed late = { .entry = { .time_ns = call->entry_ns, .cpu = call->cpu } };

	for (u32 i = 0; i < point->on_entry.count; i++) {
		const struct td_action *action = &point->on_entry.items[i];
		struct td_event event = READ_ONCE(*action->event);
		const u8 *payload;
		int size;

		if (!td_event_is_due(event))
			continue;
		size = td_program_run(&action->program, hit, workplace->scratch, &payload);
		if (size < 0 || size > LATE_ENTRY_BYTES)
			continue;
		late.entry.size = size;
		memcpy(late.bytes, payload, size);
		td_write(td_class_of(action, event, workplace), context, &late, sizeof(late.entry) + size);
	}
}

static int on_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct kretprobe *kretprobe = get_kretprobe(instance);
	struct call *call = (struct call *)instance->data;
	enum td_context context = td_current_context();
	struct td_hit hit = { (u64 *)regs, call->saved, call->caller, td_session.addresses, context };
	struct td_workplace *workplace;
	struct td_point *point;
	u64 min_duration_ns;

	if (unlikely(!kretprobe))
		return 0;
	point = point_of(&kretprobe->kp);
	min_duration_ns = point->request.min_duration_ns;
	if (min_duration_ns && (s64)(ktime_get_mono_fast_ns() - call->entry_ns) < (s64)min_duration_ns)
		return 0;
	workplace = td_hit_begin(point, context);
	if (unlikely(!workplace))
		return 0;
	if (min_duration_ns)
		write_late_entries(point, call, &hit, workplace, context);
	td_run_actions(&point->on_return, &hit, workplace, context);
	td_hit_end(workplace);
	return 0;
}
NOKPROBE_SYMBOL(on_return);

static bool has_return(const struct td_point *point)
{
	return point->on_return.count > 0;
}

static void describe_place(struct td_point *point)
{
	const struct td_point_request *request = &point->request;
	struct kprobe *kprobe = &point->kretprobe.kp;

	snprintf(point->qualified_symbol, sizeof(point->qualified_symbol), "%s%s%s", request->module,
		 request->module[0] ? ":" : "", request->symbol);
	if (request->address)
		kprobe->addr = (kprobe_opcode_t *)request->address;
	else
		kprobe->symbol_name = point->qualified_symbol;
	kprobe->offset = request->offset;
	kprobe->flags = KPROBE_FLAG_DISABLED;
}

static int register_probe(struct td_point *point)
{
	struct kretprobe *kretprobe = &point->kretprobe;

	memset(kretprobe, 0, sizeof(*kretprobe));
	describe_place(point);
	if (!has_return(point)) {
		kretprobe->kp.pre_handler = on_kprobe;
		return register_kprobe(&kretprobe->kp);
	}
	kretprobe->entry_handler = on_entry;
	kretprobe->handler = on_return;
	kretprobe->data_size = struct_size((struct call *)NULL, saved, point->request.saved_count);
	kretprobe->maxactive = point->request.max_calls;
	return register_kretprobe(kretprobe);
}

static int check_place(struct td_point *point)
{
	struct kprobe *kprobe = &point->kretprobe.kp;

	if (within_module((unsigned long)kprobe->addr, THIS_MODULE))
		return -EINVAL;
	if (IS_ENABLED(CONFIG_KPROBES_ON_FTRACE) && (point->request.flags & TD_POINT_TRACEABLE) &&
	    !kprobe_ftrace(kprobe))
		return -EINVAL;
	return 0;
}

int td_function_attach(struct td_point *point)
{
	const struct td_point_request *request = &point->request;
	int error;

	if (request->offset > INT_MAX || request->max_calls > TD_MAX_CALLS ||
	    (request->kind == TD_POINT_FUNCTION && request->offset))
		return -EINVAL;
	error = register_probe(point);
	if (error)
		return error;
	error = check_place(point) ?: enable_kprobe(&point->kretprobe.kp);
	if (error)
		td_functions_detach(&point, 1);
	return error;
}

u64 td_function_missed(const struct td_point *point)
{
	return point->kretprobe.kp.nmissed + (unsigned int)point->kretprobe.nmissed;
}

/* In batches, since each call waits for a grace period. */
void td_functions_detach(struct td_point **points, u32 count)
{
	struct kretprobe *kretprobes[TD_DETACH_BATCH];
	struct kprobe *kprobes[TD_DETACH_BATCH];
	int kretprobe_count = 0, kprobe_count = 0;

	for (u32 i = 0; i < count; i++) {
		atomic64_add(td_function_missed(points[i]), &points[i]->missed);
		if (has_return(points[i]))
			kretprobes[kretprobe_count++] = &points[i]->kretprobe;
		else
			kprobes[kprobe_count++] = &points[i]->kretprobe.kp;
	}
	unregister_kretprobes(kretprobes, kretprobe_count);
	unregister_kprobes(kprobes, kprobe_count);
}

static bool is_namesake(const struct td_point *point, const struct mod_kallsyms *table, u32 index)
{
	const Elf_Sym *symbol = &table->symtab[index];

	return ELF_ST_TYPE(symbol->st_info) == STT_FUNC &&
	       strcmp(table->strtab + symbol->st_name, point->request.symbol) == 0;
}

static u32 count_namesakes(const struct td_point *point, const struct mod_kallsyms *table, u64 below)
{
	u32 count = 0;

	for (u32 i = 0; i < table->num_symtab; i++)
		count += is_namesake(point, table, i) && table->symtab[i].st_value < below;
	return count;
}

void td_function_note_place(struct td_point *point, const struct module *module)
{
	point->namesake = count_namesakes(point, &module->core_kallsyms, point->request.address);
	point->namesake_count = count_namesakes(point, &module->core_kallsyms, U64_MAX);
}

int td_function_find_place(struct td_point *point, const struct module *module)
{
	const struct mod_kallsyms *table = &module->core_kallsyms;

	if (count_namesakes(point, table, U64_MAX) != point->namesake_count)
		return -ENOENT;
	for (u32 i = 0; i < table->num_symtab; i++) {
		if (is_namesake(point, table, i) &&
		    count_namesakes(point, table, table->symtab[i].st_value) == point->namesake) {
			point->request.address = table->symtab[i].st_value;
			return 0;
		}
	}
	return -ENOENT;
}

static int on_code_coming(struct notifier_block *block, unsigned long state, void *module)
{
	if (state != MODULE_STATE_COMING)
		return NOTIFY_DONE;
	mutex_lock(&td_lock);
	td_points_module_coming(module, TD_POINT_FUNCTION);
	td_points_module_coming(module, TD_POINT_OFFSET);
	mutex_unlock(&td_lock);
	return NOTIFY_OK;
}

static int on_code_going(struct notifier_block *block, unsigned long state, void *module)
{
	mutex_lock(&td_lock);
	if (state == MODULE_STATE_LIVE)
		td_points_module_live(module);
	else if (state == MODULE_STATE_GOING)
		td_points_module_going(module);
	mutex_unlock(&td_lock);
	return NOTIFY_OK;
}

/*
 * The notifier of kprobes has priority 0. It learns there which of a new module's functions must not be
 * probed, so we attach after it; and it kills the probes in code that is about to be freed, so we detach
 * first.
 */
static struct notifier_block coming_notifier = { .notifier_call = on_code_coming, .priority = -1 };
static struct notifier_block going_notifier = { .notifier_call = on_code_going, .priority = 1 };

int td_functions_init(void)
{
	int error = register_module_notifier(&going_notifier);

	if (error)
		return error;
	error = register_module_notifier(&coming_notifier);
	if (error)
		unregister_module_notifier(&going_notifier);
	return error;
}

void td_functions_exit(void)
{
	unregister_module_notifier(&coming_notifier);
	unregister_module_notifier(&going_notifier);
}
