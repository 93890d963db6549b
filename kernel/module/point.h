/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* A point is a place where programs run. point.c has what all kinds share; each kind attaches in its own
 * file. */
#ifndef TRACEDECK_POINT_H
#define TRACEDECK_POINT_H

#include "event.h"
#include "filter.h"
#include "interpreter.h"

#include <linux/kprobes.h>
#include <linux/percpu.h>

#define TD_DETACH_BATCH 32

struct td_action {
	struct td_program program;
	const struct td_event *event;
};

struct td_actions {
	struct td_action *items;
	u32 count;
};

struct td_timer;
struct tracepoint;

struct td_point {
	enum td_scope scope;
	struct td_actions on_entry;
	struct td_actions on_return;
	struct td_program prologue;
	atomic64_t missed;
	bool attached;
	bool was_attached;
	union {
		struct kretprobe kretprobe; /* without return events, only its kprobe is registered */
		struct tracepoint *tracepoint;
		struct {
			struct td_timer __percpu *timers;
			struct hlist_node hotplug;
		};
	};
	/* Kept while its module is away: which of how many functions of that name request.address was. */
	u32 namesake;
	u32 namesake_count;
	char qualified_symbol[TD_MODULE_BYTES + TD_NAME_BYTES];
	struct td_point_request request;
};

/* Returns NULL if the hit is not to be recorded; else call td_hit_end(). Preemption is off. */
static __always_inline struct td_workplace *td_hit_begin(struct td_point *point, enum td_context context)
{
	struct td_workplace *workplace = this_cpu_ptr(&td_workplaces[context]);

	if (unlikely(READ_ONCE(workplace->busy) || !workplace->scratch)) {
		atomic64_inc(&point->missed);
		return NULL;
	}
	WRITE_ONCE(workplace->busy, true);
	barrier();
	return workplace;
}

static __always_inline void td_hit_end(struct td_workplace *workplace)
{
	barrier();
	WRITE_ONCE(workplace->busy, false);
}

/* The class of what a program has just written: an event with marks has the next id. */
static __always_inline struct td_event td_class_of(const struct td_action *action, struct td_event event,
						   const struct td_workplace *workplace)
{
	struct td_event marked;

	if (likely(!workplace->scratch->is_marked))
		return event;
	marked = READ_ONCE(action->event[1]);
	return marked.id ? marked : event;
}

static __always_inline void td_run_actions(const struct td_actions *actions, const struct td_hit *hit,
					   struct td_workplace *workplace, enum td_context context)
{
	for (u32 i = 0; i < actions->count; i++) {
		const struct td_action *action = &actions->items[i];
		struct td_event event = READ_ONCE(*action->event);
		const u8 *payload;
		int size;

		if (!td_event_is_due(event))
			continue;
		size = td_program_run(&action->program, hit, workplace->scratch, &payload);
		if (size >= 0)
			td_write(td_class_of(action, event, workplace), context, payload, size);
	}
}

/* A whole hit of a point that saves nothing and has no caller. Any context. */
void td_hit(struct td_point *point, const struct td_actions *actions, const u64 *inputs);

/* All of the following need td_lock. After a failure, as after success, call td_points_destroy(). */
int td_points_create(void);
void td_points_destroy(void);
int td_points_add(struct td_point_request *request);
int td_points_fire(struct td_fire *request);
int td_points_report(const struct td_array *request);
void td_points_module_coming(struct module *module, enum td_point_kind kind);
void td_points_module_live(struct module *module); /* its __init code is about to be freed */
void td_points_module_going(struct module *module);

/* After any detach, a handler may still be running until tracepoint_synchronize_unregister() returns. */
int td_function_attach(struct td_point *point);
void td_functions_detach(struct td_point **points, u32 count); /* at most TD_DETACH_BATCH */
u64 td_function_missed(const struct td_point *point);

/* For a point that is placed by address, when its module goes and when it is back elsewhere. */
void td_function_note_place(struct td_point *point, const struct module *module);
int td_function_find_place(struct td_point *point, const struct module *module);

struct tracepoint *td_find_tracepoint(const char *name);
int td_tracepoint_attach(struct td_point *point);
void td_tracepoint_detach(struct td_point *point);
int td_syscall_attach(struct td_point *point);
void td_syscall_detach(struct td_point *point);

int td_timer_attach(struct td_point *point);
void td_timer_detach(struct td_point *point);

/* When our module is loaded and unloaded, without td_lock. */
int td_functions_init(void);
void td_functions_exit(void);
int td_tracepoints_init(void);
void td_tracepoints_exit(void);
int td_timers_init(void);
void td_timers_exit(void);

#endif
