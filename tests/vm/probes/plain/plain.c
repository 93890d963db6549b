// SPDX-License-Identifier: MIT OR GPL-2.0
/* A module with neither BTF nor DWARF, so that only this file has the prototype. */
#include <linux/module.h>
#include <linux/sched.h>

struct secret;

static noinline int plain_greet(struct task_struct *task, const char *name, short n, struct secret *secret)
{
	return task->pid + *name + n + !secret;
}

static int run(const char *text, const struct kernel_param *parameter)
{
	int (*volatile greet)(struct task_struct *, const char *, short, struct secret *) = plain_greet;

	return !greet(current, "plain", -2, NULL);
}

static const struct kernel_param_ops run_operations = { .set = run };
module_param_cb(run, &run_operations, NULL, 0200);

MODULE_DESCRIPTION("A module without debug information, for the tests of tracedeck's probes");
MODULE_LICENSE("Dual MIT/GPL");
