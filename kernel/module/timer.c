// SPDX-License-Identifier: MIT OR GPL-2.0
/* Points that run periodically on every CPU, for as long as it is online. */
#include "point.h"

#include <asm/irq_regs.h>
#include <linux/cpuhotplug.h>
#include <linux/hrtimer.h>
#include <linux/version.h>

struct td_timer {
	struct hrtimer timer;
	struct td_point *point;
};

static enum cpuhp_state hotplug_state;

static enum hrtimer_restart on_tick(struct hrtimer *timer)
{
	static const struct pt_regs no_regs;
	struct td_point *point = container_of(timer, struct td_timer, timer)->point;
	ktime_t begin = ktime_get(), end;
	u64 periods;

	td_hit(point, &point->on_entry, (const u64 *)(get_irq_regs() ?: &no_regs));

	/* However slow the programs are, the CPU gets as much time again for its own work. */
	end = ktime_get();
	periods = hrtimer_forward(timer, end + (end - begin), point->request.period_ns);
	if (periods > 1 && READ_ONCE(td_session.state) == TD_RECORDING)
		atomic64_add(periods - 1, &point->missed);
	return HRTIMER_RESTART;
}

static int start_on_cpu(unsigned int cpu, struct hlist_node *node)
{
	struct td_point *point = hlist_entry(node, struct td_point, hotplug);
	struct td_timer *timer = per_cpu_ptr(point->timers, cpu);

	timer->point = point;
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
	hrtimer_setup(&timer->timer, on_tick, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
#else
	hrtimer_init(&timer->timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer->timer.function = on_tick;
#endif
	hrtimer_start(&timer->timer, point->request.period_ns, HRTIMER_MODE_REL_PINNED_HARD);
	return 0;
}

static int stop_on_cpu(unsigned int cpu, struct hlist_node *node)
{
	struct td_point *point = hlist_entry(node, struct td_point, hotplug);

	hrtimer_cancel(&per_cpu_ptr(point->timers, cpu)->timer);
	return 0;
}

int td_timer_attach(struct td_point *point)
{
	int error;

	if (point->request.period_ns < TD_MIN_PERIOD_NS || point->request.period_ns > TD_MAX_PERIOD_NS)
		return -ERANGE;
	point->timers = alloc_percpu(struct td_timer);
	if (!point->timers)
		return -ENOMEM;
	error = cpuhp_state_add_instance(hotplug_state, &point->hotplug);
	if (error)
		free_percpu(point->timers);
	return error;
}

void td_timer_detach(struct td_point *point)
{
	cpuhp_state_remove_instance(hotplug_state, &point->hotplug);
	free_percpu(point->timers);
}

int td_timers_init(void)
{
	int state =
		cpuhp_setup_state_multi(CPUHP_AP_ONLINE_DYN, "tracedeck:online", start_on_cpu, stop_on_cpu);

	if (state < 0)
		return state;
	hotplug_state = state;
	return 0;
}

void td_timers_exit(void)
{
	cpuhp_remove_multi_state(hotplug_state);
}
