// SPDX-License-Identifier: MIT OR GPL-2.0
#include "point.h"

#include "arch.h"

#include <linux/module.h>
#include <linux/pid_namespace.h>
#include <linux/slab.h>
#include <linux/tracepoint.h>
#include <linux/uaccess.h>
#include <linux/xarray.h>

DEFINE_PER_CPU(struct td_workplace[TD_CONTEXTS], td_workplaces);

static DEFINE_XARRAY(points);

void td_hit(struct td_point *point, const struct td_actions *actions, const u64 *inputs)
{
	enum td_context context = td_current_context();
	struct td_hit hit = { .inputs = inputs, .addresses = td_session.addresses, .context = context };
	struct td_workplace *workplace;

	if (!td_filter_passes(point->scope, context))
		return;
	preempt_disable_notrace();
	workplace = td_hit_begin(point, context);
	if (likely(workplace)) {
		td_run_actions(actions, &hit, workplace, context);
		td_hit_end(workplace);
	}
	preempt_enable_notrace();
}

static bool is_kprobe(const struct td_point *point)
{
	return point->request.kind == TD_POINT_FUNCTION || point->request.kind == TD_POINT_OFFSET;
}

static u32 input_count(const struct td_point_request *request)
{
	switch (request->kind) {
	case TD_POINT_TRACEPOINT:
		return request->input_count;
	case TD_POINT_EACH_THREAD:
		return 1;
	case TD_POINT_ONCE:
		return 0;
	default:
		return TD_ARCH_REGS_WORDS;
	}
}

static int load_program(struct td_program *program, const struct td_code *code,
			struct td_point_request *request)
{
	const char *refusal;
	void *copy;

	if (code->length > TD_MAX_INSTRUCTIONS)
		return -E2BIG;
	copy = vmemdup_user(u64_to_user_ptr(code->instructions),
			    code->length * sizeof(struct td_instruction));
	if (IS_ERR(copy))
		return PTR_ERR(copy);
	program->code = copy;
	program->length = code->length;

	refusal = td_program_verify(program, input_count(request), request->saved_count);
	if (!refusal)
		return 0;
	strscpy(request->refusal, refusal, sizeof(request->refusal));
	return -ENOEXEC;
}

static int load_action(struct td_point *point, const struct td_action_request *action,
		       struct td_point_request *request)
{
	struct td_actions *actions = action->at_return ? &point->on_return : &point->on_entry;
	struct td_action *item;

	if (action->event < TD_STATUS_EVENTS || action->event >= TD_MAX_EVENTS - 1)
		return -EINVAL;
	if (action->at_return && request->kind != TD_POINT_FUNCTION && request->kind != TD_POINT_SYSCALL)
		return -EINVAL;
	item = &actions->items[actions->count++];
	item->event = &td_session.events[action->event];
	return load_program(&item->program, &action->code, request);
}

static int load_programs(struct td_point *point, struct td_point_request *request)
{
	const struct td_action_request __user *actions = u64_to_user_ptr(request->actions);
	int error = load_program(&point->prologue, &request->prologue, request);

	point->on_entry.items = kcalloc(request->action_count, sizeof(struct td_action), GFP_KERNEL);
	point->on_return.items = kcalloc(request->action_count, sizeof(struct td_action), GFP_KERNEL);
	if (!point->on_entry.items || !point->on_return.items)
		return -ENOMEM;
	for (u32 i = 0; !error && i < request->action_count; i++) {
		struct td_action_request action;

		if (copy_from_user(&action, &actions[i], sizeof(action)))
			return -EFAULT;
		error = load_action(point, &action, request);
	}
	return error;
}

static void free_actions(struct td_actions *actions)
{
	for (u32 i = 0; i < actions->count; i++)
		kvfree(actions->items[i].program.code);
	kfree(actions->items);
}

static void free_point(struct td_point *point)
{
	free_actions(&point->on_entry);
	free_actions(&point->on_return);
	kvfree(point->prologue.code);
	kfree(point);
}

static int attach(struct td_point *point)
{
	int error = 0;

	if (is_kprobe(point))
		error = td_function_attach(point);
	else if (point->request.kind == TD_POINT_TRACEPOINT)
		error = td_tracepoint_attach(point);
	else if (point->request.kind == TD_POINT_SYSCALL)
		error = td_syscall_attach(point);
	else if (point->request.kind == TD_POINT_TIMER)
		error = td_timer_attach(point);
	if (!error)
		point->attached = point->was_attached = true;
	return error;
}

static bool is_by_address(const struct td_point *point)
{
	return is_kprobe(point) && point->request.address;
}

static bool lies_in(const struct td_point *point, const struct module *module)
{
	if (is_kprobe(point))
		return within_module((unsigned long)point->kretprobe.kp.addr, module);
	return point->request.kind == TD_POINT_TRACEPOINT &&
	       within_module((unsigned long)point->tracepoint, module);
}

static bool lies_in_init(const struct td_point *point, const struct module *module)
{
	return is_kprobe(point) && within_module_init((unsigned long)point->kretprobe.kp.addr, module);
}

/* Detaches the points that are in a module, or all if it is NULL, and waits for their handlers. */
static void detach(const struct module *module, bool (*is_in)(const struct td_point *, const struct module *))
{
	struct td_point *batch[TD_DETACH_BATCH], *point;
	u32 batched = 0, detached = 0;
	unsigned long id;

	xa_for_each(&points, id, point) {
		if (!point->attached || (module && !is_in(point, module)))
			continue;
		if (module && is_by_address(point))
			td_function_note_place(point, module);
		if (is_kprobe(point))
			batch[batched++] = point;
		else if (point->request.kind == TD_POINT_TRACEPOINT)
			td_tracepoint_detach(point);
		else if (point->request.kind == TD_POINT_SYSCALL)
			td_syscall_detach(point);
		else if (point->request.kind == TD_POINT_TIMER)
			td_timer_detach(point);
		point->attached = false;
		detached++;
		if (batched == TD_DETACH_BATCH) {
			td_functions_detach(batch, batched);
			batched = 0;
		}
	}
	td_functions_detach(batch, batched);
	if (detached)
		tracepoint_synchronize_unregister();
}

static bool is_valid(const struct td_point_request *request)
{
	if (request->id >= TD_MAX_POINTS || request->kind >= TD_POINT_KINDS || request->scope >= TD_SCOPES ||
	    (request->flags & ~TD_POINT_FLAGS) || request->action_count > TD_MAX_ACTIONS ||
	    request->saved_count > TD_MAX_SAVED)
		return false;
	if (request->symbol[TD_NAME_BYTES - 1] || request->module[TD_MODULE_BYTES - 1])
		return false;
	if (request->kind == TD_POINT_TRACEPOINT && request->input_count > TD_MAX_TRACEPOINT_ARGUMENTS)
		return false;
	return request->kind == TD_POINT_FUNCTION ||
	       (!request->saved_count && !request->prologue.length && !request->min_duration_ns);
}

int td_points_add(struct td_point_request *request)
{
	struct td_point *point;
	int error;

	if (!is_valid(request))
		return -EINVAL;
	point = kzalloc(sizeof(*point), GFP_KERNEL);
	if (!point)
		return -ENOMEM;
	point->request = *request;
	point->scope = request->scope;

	error = load_programs(point, request) ?: xa_insert(&points, request->id, point, GFP_KERNEL);
	if (error)
		goto free;
	error = attach(point);
	if (!error || (error == -ENOENT && (request->flags & TD_POINT_MAY_WAIT)))
		return 0;
	xa_erase(&points, request->id);
free:
	free_point(point);
	return error;
}

void td_points_module_coming(struct module *module, enum td_point_kind kind)
{
	struct td_point *point;
	unsigned long id;

	xa_for_each(&points, id, point) {
		char message[160];
		int error;

		if (point->attached || point->request.kind != kind ||
		    strcmp(point->request.module, module->name) != 0)
			continue;
		error = (is_by_address(point) ? td_function_find_place(point, module) : 0) ?: attach(point);
		if (error)
			td_emit_status(TD_EVENT_ERROR, message,
				       scnprintf(message, sizeof(message), "cannot probe %s:%s (error %d)",
						 module->name, point->request.symbol, -error) +
					       1);
	}
}

void td_points_module_live(struct module *module)
{
	detach(module, lies_in_init);
}

void td_points_module_going(struct module *module)
{
	detach(module, lies_in);
}

/* Whatever the state and the scope: the recorder asked for this, and it is the current task. */
static void fire(struct td_point *point, const u64 *inputs)
{
	struct td_hit hit = { .inputs = inputs, .addresses = td_session.addresses };
	struct td_workplace *workplace;

	preempt_disable();
	workplace = td_hit_begin(point, TD_IN_TASK);
	for (u32 i = 0; workplace && i < point->on_entry.count; i++) {
		const struct td_action *action = &point->on_entry.items[i];
		const u8 *payload;
		int size;

		if (!(action->event->flags & TD_EVENT_ENABLED))
			continue;
		size = td_program_run(&action->program, &hit, workplace->scratch, &payload);
		if (size >= 0)
			td_buffer_write(td_class_of(action, *action->event, workplace), TD_IN_TASK, payload,
					size);
	}
	if (workplace)
		td_hit_end(workplace);
	preempt_enable();
}

/* Fires for the first thread whose id is at least tid. Returns the id to go on with, or 0 after the last. */
static pid_t fire_for_thread(struct td_point *point, pid_t tid)
{
	struct task_struct *task;
	struct pid *pid;

	rcu_read_lock();
	pid = find_ge_pid(tid, &init_pid_ns);
	tid = pid ? pid_nr(pid) + 1 : 0;
	task = pid_task(pid, PIDTYPE_PID);
	if (task && (point->scope != TD_SCOPE_FOLLOWED || td_filter_follows(task))) {
		u64 input = (unsigned long)task;

		fire(point, &input);
	}
	rcu_read_unlock();
	return tid;
}

int td_points_fire(struct td_fire *request)
{
	struct td_point *point = xa_load(&points, request->point);

	if (!point || request->next_tid < 0)
		return -EINVAL;
	if (point->request.kind == TD_POINT_ONCE) {
		fire(point, NULL);
		request->next_tid = 0;
		return 0;
	}
	if (point->request.kind != TD_POINT_EACH_THREAD)
		return -EINVAL;
	do {
		request->next_tid = fire_for_thread(point, request->next_tid);
		cond_resched();
	} while (request->next_tid && !READ_ONCE(td_session.needs_recorder));
	return 0;
}

int td_points_report(const struct td_array *request)
{
	struct td_point_report __user *reports = u64_to_user_ptr(request->items);
	struct td_point *point;
	unsigned long id;

	xa_for_each(&points, id, point) {
		struct td_point_report report = { atomic64_read(&point->missed), point->was_attached };

		if (point->attached && is_kprobe(point))
			report.missed += td_function_missed(point);
		if (id < request->count && copy_to_user(&reports[id], &report, sizeof(report)))
			return -EFAULT;
	}
	return 0;
}

int td_points_create(void)
{
	int cpu;

	for_each_present_cpu(cpu) {
		for (int context = 0; context < TD_CONTEXTS; context++) {
			struct td_workplace *workplace = per_cpu_ptr(&td_workplaces[context], cpu);

			workplace->scratch =
				kvmalloc_node(sizeof(struct td_scratch), GFP_KERNEL, cpu_to_node(cpu));
			if (!workplace->scratch)
				return -ENOMEM;
		}
	}
	return 0;
}

void td_points_destroy(void)
{
	struct td_point *point;
	unsigned long id;
	int cpu;

	detach(NULL, NULL);
	xa_for_each(&points, id, point)
		free_point(point);
	xa_destroy(&points);

	for_each_possible_cpu(cpu) {
		for (int context = 0; context < TD_CONTEXTS; context++) {
			struct td_workplace *workplace = per_cpu_ptr(&td_workplaces[context], cpu);

			kvfree(workplace->scratch);
			workplace->scratch = NULL;
		}
	}
}
