// SPDX-License-Identifier: MIT OR GPL-2.0
#include "filter.h"

#include "point.h"

#include <linux/bitmap.h>
#include <linux/pid.h>
#include <linux/threads.h>
#include <linux/tracepoint.h>
#include <linux/vmalloc.h>

static struct tracepoint *fork_tracepoint;

/* Every new process has its bit written, so an id that is used again inherits nothing. */
static void on_fork(void *data, struct task_struct *parent, struct task_struct *child)
{
	if (child->pid == child->tgid)
		assign_bit(child->tgid, td_session.followed, td_filter_follows(parent));
}

int td_filter_create(bool follow_all)
{
	struct tracepoint *tracepoint = td_find_tracepoint("sched_process_fork");
	int error;

	if (!tracepoint)
		return -EOPNOTSUPP;
	td_session.followed = vzalloc(PID_MAX_LIMIT / BITS_PER_BYTE);
	if (!td_session.followed)
		return -ENOMEM;
	if (follow_all)
		bitmap_fill(td_session.followed, PID_MAX_LIMIT);
	td_session.recorder = current->tgid;
	clear_bit(td_session.recorder, td_session.followed);

	error = tracepoint_probe_register(tracepoint, on_fork, NULL);
	if (!error)
		fork_tracepoint = tracepoint;
	return error;
}

void td_filter_destroy(void)
{
	if (fork_tracepoint) {
		tracepoint_probe_unregister(fork_tracepoint, on_fork, NULL);
		tracepoint_synchronize_unregister();
		fork_tracepoint = NULL;
	}
	vfree(td_session.followed);
	td_session.followed = NULL;
}

int td_filter_follow(const struct td_follow *request)
{
	struct task_struct *task;
	pid_t process;

	rcu_read_lock();
	task = pid_task(find_vpid(request->pid), PIDTYPE_PID);
	process = task ? task->tgid : 0;
	rcu_read_unlock();

	if (!process)
		return -ESRCH;
	if (process == td_session.recorder)
		return -EDEADLK;
	assign_bit(process, td_session.followed, request->followed);
	return 0;
}
