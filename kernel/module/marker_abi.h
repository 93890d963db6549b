/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/*
 * How the recorder enables markers. The module tells it of each site: a marker in kernel code, or one that a
 * program declares. The recorder reads the format, declares an event and answers with a layout. The program,
 * or the module that is being loaded, waits for that answer, so that not even its first mark is missed.
 */
#ifndef TRACEDECK_MARKER_ABI_H
#define TRACEDECK_MARKER_ABI_H

#include "abi.h"

#define TD_MAX_MARKER_SITES 4096
#define TD_MAX_MARKER_FIELDS 16
#define TD_MAX_MARKER_TEXT_BYTES 1023
#define TD_MAX_MARKER_BYTES 4096

struct td_marker_site {
	char name[64];
	char format[512];
	char file[256];
	char module[TD_MODULE_BYTES];
	__u32 line;
	__u16 in_program;
	__u16 too_long; /* the name or the format was cut */
};

enum td_marker_kind {
	TD_MARKER_INTEGER,
	TD_MARKER_REAL,
	TD_MARKER_POINTER,
	TD_MARKER_CHARACTER, /* written as a string */
	TD_MARKER_STRING,
	TD_MARKER_COUNTED_STRING, /* takes two values: an int that limits the length, then the string */
	TD_MARKER_KINDS,
};

struct td_marker_field {
	__u16 kind;
	__u16 size; /* an integer's bytes; the most bytes to read of a TD_MARKER_STRING */
};

/* An event that has a string ends with the marks of program.h. */
struct td_marker_layout {
	__u16 event; /* 0 leaves the site off */
	__u16 field_count;
	struct td_marker_field fields[TD_MAX_MARKER_FIELDS];
};

/* Also tell of the markers in kernel code, from now on. */
#define TD_WATCH_MARKERS _IO(TD_IOCTL, 64)
/* Takes a struct td_marker_site to fill with the oldest unanswered one. ENOENT if none; ENOSPC, once, if
 * full. */
#define TD_NEXT_MARKER _IO(TD_IOCTL, 65)
/* Takes a struct td_marker_layout for that site. */
#define TD_ANSWER_MARKER _IO(TD_IOCTL, 66)
/* Returns a descriptor that can only mark, and only in this recording. */
#define TD_OPEN_MARKS _IO(TD_IOCTL, 67)

#endif
