/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* The processes whose events are recorded. A new process is followed if its parent is. */
#ifndef TRACEDECK_FILTER_H
#define TRACEDECK_FILTER_H

#include "session.h"

#include <linux/bitops.h>
#include <linux/sched.h>

/* These need td_lock. After a failure, as after success, call td_filter_destroy(). */
int td_filter_create(bool follow_all);
void td_filter_destroy(void);
int td_filter_follow(const struct td_follow *request);

static __always_inline bool td_filter_follows(const struct task_struct *task)
{
	return test_bit(task->tgid, td_session.followed);
}

static __always_inline bool td_filter_passes(enum td_scope scope, enum td_context context)
{
	if (context != TD_IN_TASK || scope == TD_SCOPE_ALL)
		return true;
	return scope == TD_SCOPE_FOLLOWED ? td_filter_follows(current) : current->tgid != td_session.recorder;
}

#endif
