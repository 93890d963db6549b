/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* Markers in kernel code and in programs. */
#ifndef TRACEDECK_MODULE_MARKER_H
#define TRACEDECK_MODULE_MARKER_H

#include "marker_abi.h"

#include <linux/stdarg.h>

int td_markers_init(void);
void td_markers_exit(void);

/* The requests of marker_abi.h; -ENOTTY for any other. Needs td_lock and a session. */
int td_markers_serve(unsigned int command, unsigned long value);

/* Disables every marker and cuts off the descriptors for marking. Call it before the session is freed. */
void td_markers_destroy(void);

/* For marker.c: turning values into an event. */
#define TD_MARKER_MARK_BYTES (1 + 3 * TD_MAX_MARKER_FIELDS)

struct td_marker_buffer {
	u8 bytes[TD_MAX_MARKER_BYTES + TD_MARKER_MARK_BYTES];
};

bool td_marker_layout_is_valid(const struct td_marker_layout *layout, bool in_program);

/* Fills the enum tracedeck_mark_type of each value that the layout takes, and returns their number. */
u32 td_marker_types(const struct td_marker_layout *layout, u8 *types);

/*
 * Returns the size of the event in buffer. A program's strings are read from its memory,
 * which may sleep; otherwise this is safe in any context.
 */
u32 td_marker_pack(const struct td_marker_layout *layout, const u64 *values, bool in_program,
		   struct td_marker_buffer *buffer);

#endif
