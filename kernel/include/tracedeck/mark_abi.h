/* SPDX-License-Identifier: MIT */
/* What a program says to the descriptor that it inherits from `tracedeck record`. This never changes. */
#ifndef TRACEDECK_MARK_ABI_H
#define TRACEDECK_MARK_ABI_H

#include <linux/ioctl.h>
#include <linux/types.h>

/* Holds the descriptor's number. Requests are ioctls so that they do nothing to another file of that number.
 */
#define TRACEDECK_MARK_VARIABLE "TRACEDECK_MARK_FD"

#define TRACEDECK_MARK_MAX_VALUES 32

/* The C type in which a format takes a value. */
enum tracedeck_mark_type {
	TRACEDECK_MARK_END,
	TRACEDECK_MARK_INT,
	TRACEDECK_MARK_LONG,
	TRACEDECK_MARK_DOUBLE,
	TRACEDECK_MARK_POINTER
};

struct tracedeck_mark_declaration {
	__u64 name; /* three strings */
	__u64 format;
	__u64 file;
	__u32 line;
	/* Answers. */
	__u32 handle;
	__u8 types[TRACEDECK_MARK_MAX_VALUES];
};

struct tracedeck_mark_event {
	__u64 handle;
	__u64 values[TRACEDECK_MARK_MAX_VALUES];
};

/* EINVAL: the recorder refused the marker. ENOSPC: too many. ESHUTDOWN: the recording is over. */
#define TRACEDECK_MARK_DECLARE _IOWR(0xdc, 128, struct tracedeck_mark_declaration)
#define TRACEDECK_MARK_WRITE _IOW(0xdc, 129, struct tracedeck_mark_event)

#endif
