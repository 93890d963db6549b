/* SPDX-License-Identifier: MIT OR GPL-2.0-only */
/*
 * Markers for kernel code. This header stands alone: copy it into your driver.
 *
 *     tracedeck_mark(queue_full, "fd %d name %s port #n%hu", fd, name, header->dest);
 *
 * The word before each conversion names a field, and #n says that the value is in network byte order. A
 * marker works in any context. Until `tracedeck record --marker queue_full` enables it, it is one no-op
 * instruction and its arguments are not evaluated. The driver uses no symbol of tracedeck's module.
 */
#ifndef TRACEDECK_MARKER_H
#define TRACEDECK_MARKER_H

#include <linux/jump_label.h>
#include <linux/preempt.h>
#include <linux/rcupdate.h>
#include <linux/stdarg.h>
#include <linux/tracepoint-defs.h>

/* Each marker is a tracepoint of this name, which is how the module finds it. A new layout needs a new name.
 */
#define TRACEDECK_MARKER_TRACEPOINT "tracedeck_marker_v1"

struct tracedeck_marker {
	struct tracepoint tracepoint;
	const char *name;
	const char *format;
	const char *file;
	unsigned int line;
};

typedef void tracedeck_marker_probe(void *data, va_list *values);

static __maybe_unused noinline notrace __printf(2,
                                                3) void tracedeck_marker_call(struct tracedeck_marker *marker,
                                                                              const char *format, ...)
{
	struct tracepoint_func *probe;
	va_list values;

	preempt_disable_notrace();
	for (probe = rcu_dereference_raw(marker->tracepoint.funcs); probe && READ_ONCE(probe->func);
	     probe++) {
		va_start(values, format);
		((tracedeck_marker_probe *)READ_ONCE(probe->func))(probe->data, &values);
		va_end(values);
	}
	preempt_enable_notrace();
}

#ifdef CONFIG_HAVE_ARCH_PREL32_RELOCATIONS
#define TRACEDECK_MARKER_LIST(marker)                                                                        \
	asm volatile(".pushsection __tracepoints_ptrs, \"a\"\n.balign 4\n.long %c0 - .\n.popsection"         \
	             :                                                                                       \
	             : "i"(&marker))
#else
#define TRACEDECK_MARKER_LIST(marker)                                                                        \
	static tracepoint_ptr_t marker##_entry __used __section("__tracepoints_ptrs") = &marker.tracepoint
#endif

#define TRACEDECK_MARKER_FORMAT(format, ...) format

#define tracedeck_mark(event, ...)                                                                           \
	do {                                                                                                 \
		static struct tracedeck_marker tracedeck_site = {                                            \
			.tracepoint = { .name = TRACEDECK_MARKER_TRACEPOINT },                               \
			.name = #event,                                                                      \
			.format = TRACEDECK_MARKER_FORMAT("" __VA_ARGS__, 0),                                \
			.file = __FILE__,                                                                    \
			.line = __LINE__,                                                                    \
		};                                                                                           \
		TRACEDECK_MARKER_LIST(tracedeck_site);                                                       \
		if (static_key_false((struct static_key *)&tracedeck_site.tracepoint.key))                   \
			tracedeck_marker_call(&tracedeck_site, " " __VA_ARGS__);                             \
	} while (0)

#endif
