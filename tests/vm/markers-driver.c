// SPDX-License-Identifier: MIT OR GPL-2.0
/* Markers of every kind for markers.test.js. Writing to the parameter "fire" hits them. */
#include <linux/module.h>

#include <linux/irq_work.h>
#include <linux/string.h>
#include <tracedeck/marker.h>

static int evaluated;
module_param(evaluated, int, 0444);

static void in_interrupt_context(struct irq_work *work)
{
	tracedeck_mark(demo_interrupt, "where %s", "irq_work");
}

static __always_inline void inlined(int call)
{
	tracedeck_mark(demo_inlined, "call %d", call);
}

static int fire(const char *value, const struct kernel_param *parameter)
{
	static struct irq_work work = IRQ_WORK_INIT_HARD(in_interrupt_context);
	static char long_text[2000];

	memset(long_text, 'x', sizeof(long_text) - 1);
	tracedeck_mark(demo_numbers,
	               "int %d, byte=%hhu short: %hd big %llu low %lld mask 0x%08x 100%% size %zu", -5,
	               (u8)200, (s16)-300, U64_MAX, S64_MIN, 0xbeefU, sizeof(u32));
	tracedeck_mark(demo_network, "port #n%hu address #n%x", (__force u16)htons(8080),
	               (__force u32)htonl(0x7f000001));
	tracedeck_mark(demo_text, "name %s letter %c counted %.*s fixed %.2s pointer %p after %d", "a \"b\"",
	               'z', 3, "abcdef", "uvw", (void *)0x1234, 7);
	tracedeck_mark(demo_damage, "wild %s long %s after %d", (char *)0xdead000000000100, long_text, 9);
	tracedeck_mark(demo_bare);
	tracedeck_mark(demo_twice, "n %d", 1);
	tracedeck_mark(demo_twice, "text %s", "two");
	tracedeck_mark(demo_unnamed, "%d", 1);
	tracedeck_mark(demo_extension, "address %pI4", long_text);
	tracedeck_mark(not_asked_for, "count %d", ++evaluated);
	inlined(1);
	inlined(2);
	irq_work_queue(&work);
	irq_work_sync(&work);
	return 0;
}
module_param_call(fire, fire, NULL, NULL, 0200);

static int __init demo_init(void)
{
	tracedeck_mark(demo_init, "line %d", __LINE__);
	return 0;
}

static void __exit demo_exit(void)
{
	tracedeck_mark(demo_exit);
}

module_init(demo_init);
module_exit(demo_exit);
MODULE_DESCRIPTION("Markers for tracedeck's tests");
MODULE_LICENSE("Dual MIT/GPL");
