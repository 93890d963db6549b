// SPDX-License-Identifier: MIT OR GPL-2.0
/*
 * Gives the recorder's tests known things to record. Writing "VERB NUMBER" to /proc/workload does them;
 * reading it tells how often the tracepoint has fired.
 */
#include "twin.h"

#include <linux/delay.h>
#include <linux/hrtimer.h>
#include <linux/kprobes.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/tracepoint.h>

#define INTERRUPT_PERIOD_NS (500 * NSEC_PER_USEC)

DECLARE_TRACE(workload_flood, TP_PROTO(long number), TP_ARGS(number));
DEFINE_TRACE(workload_flood, TP_PROTO(long number), TP_ARGS(number));

struct item {
	struct item *next;
	const char *name;
	long value;
};

static atomic_long_t generated;

static PROBED long workload_step(long number)
{
	return 2 * number;
}

static PROBED long workload_rare(long number)
{
	return number;
}

static PROBED long workload_twin(long number)
{
	return number;
}

static PROBED long workload_guarded(long number)
{
	return number;
}
NOKPROBE_SYMBOL(workload_guarded);

static PROBED long workload_nap(long milliseconds)
{
	if (milliseconds)
		msleep(milliseconds);
	return milliseconds;
}

/* Ends in a tail call. */
static PROBED long workload_naps(long milliseconds)
{
	workload_nap(0);
	return workload_nap(milliseconds);
}

static PROBED void workload_item(struct item *item)
{
}

static void pass_pointers(void)
{
	static const unsigned long wild[] = {
		0, 8, 0xdead000000000100, 0x7ffffffffffc, 0xffff800000000000, 0xffffffffff600000, -4UL,
	};
	struct item last = { .name = "last", .value = 7 }, first = { .next = &last };

	workload_item(&first);
	for (int i = 0; i < ARRAY_SIZE(wild); i++)
		workload_item((struct item *)wild[i]);
}

static void fire(long number)
{
	trace_workload_flood(number);
	atomic_long_inc(&generated);
}

static enum hrtimer_restart interrupt_flood(struct hrtimer *timer)
{
	fire(-1);
	hrtimer_forward_now(timer, INTERRUPT_PERIOD_NS);
	return HRTIMER_RESTART;
}

/* The timer's hits interrupt the handling of the others. */
static void flood(long count)
{
	struct hrtimer timer;

	hrtimer_init_on_stack(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = interrupt_flood;
	hrtimer_start(&timer, INTERRUPT_PERIOD_NS, HRTIMER_MODE_REL_PINNED_HARD);
	for (long number = 0; number < count; number++) {
		fire(number);
		cond_resched();
	}
	hrtimer_cancel(&timer);
	destroy_hrtimer_on_stack(&timer);
}

static ssize_t workload_write(struct file *file, const char __user *from, size_t size, loff_t *position)
{
	char text[32] = "", verb[16];
	long number;

	if (copy_from_user(text, from, min(size, sizeof(text) - 1)) ||
	    sscanf(text, "%15s %ld", verb, &number) != 2)
		return -EINVAL;
	if (strcmp(verb, "step") == 0)
		workload_step(number);
	else if (strcmp(verb, "rare") == 0)
		workload_rare(number);
	else if (strcmp(verb, "twins") == 0)
		call_other_twin(workload_twin(workload_guarded(number)));
	else if (strcmp(verb, "naps") == 0)
		workload_naps(number);
	else if (strcmp(verb, "pointers") == 0)
		pass_pointers();
	else if (strcmp(verb, "flood") == 0)
		flood(number);
	else
		return -EINVAL;
	return size;
}

static int workload_show(struct seq_file *out, void *unused)
{
	seq_printf(out, "%ld\n", atomic_long_xchg(&generated, 0));
	return 0;
}

static int workload_open(struct inode *inode, struct file *file)
{
	return single_open(file, workload_show, NULL);
}

static const struct proc_ops operations = {
	.proc_open = workload_open,
	.proc_read = seq_read,
	.proc_write = workload_write,
	.proc_release = single_release,
};

static int __init workload_init(void)
{
	workload_step(100);
	return proc_create("workload", 0666, NULL, &operations) ? 0 : -ENOMEM;
}

static void __exit workload_exit(void)
{
	remove_proc_entry("workload", NULL);
}

module_init(workload_init);
module_exit(workload_exit);

MODULE_DESCRIPTION("A workload for tracedeck's tests");
MODULE_LICENSE("Dual MIT/GPL");
