// SPDX-License-Identifier: MIT OR GPL-2.0
/* /dev/tracedeck: the requests of abi.h, and the life of the session. */
#include "marker.h"
#include "point.h"

#include <linux/fs.h>
#include <linux/irq_work.h>
#include <linux/kallsyms.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/security.h>
#include <linux/timekeeping.h>
#include <linux/tracepoint.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

struct td_session td_session;
DEFINE_MUTEX(td_lock);

static bool is_open;
static DECLARE_WAIT_QUEUE_HEAD(recorder_queue);

/* The argument of the request that holds td_lock. */
static union {
	struct td_setup setup;
	struct td_event event;
	struct td_point_request point;
	struct td_follow follow;
	struct td_fire fire;
	struct td_status status;
	struct td_read read;
	struct td_status_request write;
	struct td_array array;
	struct td_symbol symbol;
} argument;

static void wake(struct irq_work *work)
{
	wake_up_interruptible(&recorder_queue);
}

/* Waking directly from a probe in the scheduler would deadlock. */
static DEFINE_IRQ_WORK(wake_work, wake);

void td_wake_recorder(void)
{
	/* Pairs with get_status(): either the recorder sees our news, or we see that it must be woken. */
	smp_mb();
	if (READ_ONCE(td_session.needs_recorder))
		return;
	WRITE_ONCE(td_session.needs_recorder, true);
	irq_work_queue(&wake_work);
}

static void end_session(void)
{
	WRITE_ONCE(td_session.state, TD_STOPPED);
	td_points_destroy();
	td_markers_destroy();
	/* For td_emit(), which belongs to no point. */
	synchronize_rcu();
	td_filter_destroy();
	irq_work_sync(&wake_work);
	td_buffers_destroy();
	vfree(td_session.events);
	vfree(td_session.occurred);
	vfree(td_session.addresses);
	memset(&td_session, 0, sizeof(td_session));
}

static int begin_session(struct td_setup *setup)
{
	int error = -ENOMEM;

	if (setup->version != TD_ABI_VERSION)
		return -EPROTO;
	if (td_session.events)
		return -EALREADY;
	td_session.events = vzalloc(TD_MAX_EVENTS * sizeof(struct td_event));
	td_session.addresses = vzalloc(sizeof(struct td_addresses));
	td_session.occurred = vzalloc(TD_MAX_EVENTS);
	if (td_session.events && td_session.addresses && td_session.occurred)
		error = td_buffers_create(setup) ?: td_points_create() ?: td_filter_create(setup->follow_all);
	if (error) {
		end_session();
		return error;
	}
	setup->cpu_limit = nr_cpu_ids;
	setup->now_ns = ktime_get_mono_fast_ns();
	setup->clock_offset_ns = ktime_mono_to_real(0);
	return 0;
}

static int start(unsigned long state)
{
	if (state != TD_WAITING && state != TD_RECORDING)
		return -EINVAL;
	if (cmpxchg(&td_session.state, TD_PREPARING, TD_WAITING) != TD_PREPARING)
		return -EALREADY;
	if (state == TD_RECORDING)
		td_start(TD_BY_REQUEST);
	return 0;
}

/* Returns once no handler is writing any more. */
static int stop(unsigned long reason)
{
	if (reason >= TD_REASONS)
		return -EINVAL;
	td_stop(reason);
	tracepoint_synchronize_unregister();
	return 0;
}

static int get_status(struct td_status *status)
{
	smp_store_mb(td_session.needs_recorder, false);
	status->state = READ_ONCE(td_session.state);
	status->stop_reason = READ_ONCE(td_session.stop_reason);
	status->snapshot_wanted = READ_ONCE(td_session.snapshot_wanted);
	status->now_ns = ktime_get_mono_fast_ns();
	status->unbuffered_events = atomic64_read(&td_session.unbuffered_events);
	return 0;
}

static int freeze(bool frozen)
{
	WRITE_ONCE(td_session.frozen, frozen);
	if (frozen) {
		/* A writer may be giving up a packet that the recorder is about to read. */
		tracepoint_synchronize_unregister();
		WRITE_ONCE(td_session.snapshot_wanted, false);
	}
	return 0;
}

static int write_status(const struct td_status_request *request)
{
	if (request->event >= TD_STATUS_EVENTS || request->size > sizeof(request->payload))
		return -EINVAL;
	td_emit_status(request->event, request->payload, request->size);
	return 0;
}

static int copy_out(unsigned long address, const void *from, size_t size)
{
	return copy_to_user((void __user *)address, from, size) ? -EFAULT : 0;
}

static int serve(unsigned int command, unsigned long value)
{
	if (command == TD_SETUP)
		return begin_session(&argument.setup);
	if (!td_session.events)
		return -ENXIO;

	switch (command) {
	case TD_SET_EVENT:
		return td_set_event(&argument.event);
	case TD_ATTACH:
		return td_points_add(&argument.point);
	case TD_FOLLOW:
		return td_filter_follow(&argument.follow);
	case TD_START:
		return start(value);
	case TD_STOP:
		return stop(value);
	case TD_FIRE:
		return td_points_fire(&argument.fire);
	case TD_STATUS:
		return get_status(&argument.status);
	case TD_FLUSH:
		td_buffers_flush();
		return 0;
	case TD_FREEZE:
		return freeze(value);
	case TD_READ:
		return td_buffers_read(&argument.read);
	case TD_WRITE_STATUS:
		return write_status(&argument.write);
	case TD_REPORT:
		return td_points_report(&argument.array);
	case TD_ADDRESSES:
		return copy_out(value, td_session.addresses, sizeof(struct td_addresses));
	case TD_OCCURRED:
		return copy_out(value, td_session.occurred, TD_MAX_EVENTS);
	case TD_SYMBOL:
		BUILD_BUG_ON(sizeof(argument.symbol.text) < KSYM_SYMBOL_LEN);
		sprint_symbol(argument.symbol.text, argument.symbol.address);
		return 0;
	default:
		return td_markers_serve(command, value);
	}
}

static int copy_and_serve(unsigned int command, unsigned long value)
{
	void __user *pointer = (void __user *)value;
	size_t size = _IOC_SIZE(command);
	int error;

	if (_IOC_TYPE(command) != TD_IOCTL || size > sizeof(argument))
		return -ENOTTY;
	if (!(_IOC_DIR(command) & _IOC_WRITE))
		memset(&argument, 0, size);
	else if (copy_from_user(&argument, pointer, size))
		return -EFAULT;

	error = serve(command, value);
	if ((!error || error == -ENOEXEC) && (_IOC_DIR(command) & _IOC_READ) &&
	    copy_to_user(pointer, &argument, size))
		return -EFAULT;
	return error;
}

static long device_ioctl(struct file *file, unsigned int command, unsigned long value)
{
	int error = mutex_lock_killable(&td_lock);

	if (error)
		return error;
	error = copy_and_serve(command, value);
	mutex_unlock(&td_lock);
	return error;
}

static __poll_t device_poll(struct file *file, poll_table *table)
{
	poll_wait(file, &recorder_queue, table);
	return READ_ONCE(td_session.needs_recorder) ? EPOLLIN : 0;
}

static int device_open(struct inode *inode, struct file *file)
{
	bool was_open;

	/* Programs can read all of the kernel's memory. */
	if (!capable(CAP_SYS_ADMIN) || security_locked_down(LOCKDOWN_KPROBES))
		return -EPERM;
	mutex_lock(&td_lock);
	was_open = is_open;
	is_open = true;
	mutex_unlock(&td_lock);
	return was_open ? -EBUSY : nonseekable_open(inode, file);
}

static int device_release(struct inode *inode, struct file *file)
{
	mutex_lock(&td_lock);
	if (td_session.events)
		end_session();
	is_open = false;
	mutex_unlock(&td_lock);
	return 0;
}

static const struct file_operations operations = {
	.owner = THIS_MODULE,
	.open = device_open,
	.release = device_release,
	.unlocked_ioctl = device_ioctl,
	.poll = device_poll,
};

static struct miscdevice device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "tracedeck",
	.fops = &operations,
	.mode = 0600,
};

static int __init tracedeck_init(void)
{
	int error = td_timers_init();

	if (error)
		return error;
	error = td_tracepoints_init();
	if (error)
		goto timers;
	error = td_functions_init();
	if (error)
		goto tracepoints;
	error = td_markers_init();
	if (error)
		goto functions;
	error = misc_register(&device);
	if (!error)
		return 0;

	td_markers_exit();
functions:
	td_functions_exit();
tracepoints:
	td_tracepoints_exit();
timers:
	td_timers_exit();
	return error;
}

static void __exit tracedeck_exit(void)
{
	misc_deregister(&device);
	td_markers_exit();
	td_functions_exit();
	td_tracepoints_exit();
	td_timers_exit();
}

module_init(tracedeck_init);
module_exit(tracedeck_exit);

MODULE_DESCRIPTION("Records kernel events as CTF for tracedeck");
MODULE_LICENSE("Dual MIT/GPL");
