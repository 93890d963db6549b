// SPDX-License-Identifier: MIT OR GPL-2.0
#include "marker.h"

#include <linux/kernel.h>
#include <linux/log2.h>
#include <linux/string.h>
#include <linux/uaccess.h>
#include <tracedeck/mark_abi.h>

#define WHOLE (-1)

bool td_marker_layout_is_valid(const struct td_marker_layout *layout, bool in_program)
{
	if (layout->field_count > TD_MAX_MARKER_FIELDS || (layout->event && layout->event < TD_STATUS_EVENTS))
		return false;
	for (u32 i = 0; i < layout->field_count; i++) {
		struct td_marker_field field = layout->fields[i];

		if (field.kind >= TD_MARKER_KINDS || (field.kind == TD_MARKER_REAL && !in_program))
			return false;
		if (field.kind == TD_MARKER_INTEGER &&
		    (!is_power_of_2(field.size) || field.size > sizeof(u64)))
			return false;
	}
	return true;
}

u32 td_marker_types(const struct td_marker_layout *layout, u8 *types)
{
	u32 count = 0;

	BUILD_BUG_ON(2 * TD_MAX_MARKER_FIELDS > TRACEDECK_MARK_MAX_VALUES);
	for (u32 i = 0; i < layout->field_count; i++) {
		struct td_marker_field field = layout->fields[i];

		switch (field.kind) {
		case TD_MARKER_INTEGER:
			types[count++] = field.size == sizeof(u64) ? TRACEDECK_MARK_LONG : TRACEDECK_MARK_INT;
			break;
		case TD_MARKER_REAL:
			types[count++] = TRACEDECK_MARK_DOUBLE;
			break;
		case TD_MARKER_CHARACTER:
			types[count++] = TRACEDECK_MARK_INT;
			break;
		case TD_MARKER_COUNTED_STRING:
			types[count++] = TRACEDECK_MARK_INT;
			fallthrough;
		default:
			types[count++] = TRACEDECK_MARK_POINTER;
		}
	}
	return count;
}

/* The length of what was copied, at most size and with no NUL; or an error. */
static long read_text(u8 *text, u64 address, u32 size, bool in_program)
{
	u32 length = 0;

	if (in_program)
		return strncpy_from_user((char *)text, u64_to_user_ptr(address), size);
	for (; length < size; length++) {
		if (copy_from_kernel_nofault(text + length, (const u8 *)address + length, 1))
			return -EFAULT;
		if (!text[length])
			break;
	}
	return length;
}

/* Writes up to wanted bytes, if there is room, and a NUL. Returns an enum td_problem, or WHOLE. */
static int put_text(u8 **out, u64 address, u32 wanted, u32 room, bool in_program)
{
	/* One byte more than fits tells a cut string from one that just fits. */
	long length = address ? read_text(*out, address, min(wanted, room + 1), in_program) : 0;

	*out += clamp_t(long, length, 0, room);
	*(*out)++ = '\0';
	if (length < 0)
		return TD_UNREADABLE;
	return length > room ? TD_TRUNCATED : WHOLE;
}

static u8 *put_integer(u8 *out, u64 value, u32 size)
{
	memcpy(out, (u8 *)&value + (IS_ENABLED(CONFIG_CPU_BIG_ENDIAN) ? sizeof(value) - size : 0), size);
	return out + size;
}

u32 td_marker_pack(const struct td_marker_layout *layout, const u64 *values, bool in_program,
		   struct td_marker_buffer *buffer)
{
	/* Text leaves room for the largest number in every field. */
	u8 *text_end = buffer->bytes + TD_MAX_MARKER_BYTES - (TD_MAX_MARKER_FIELDS + 1) * sizeof(u64);
	u8 marks[TD_MARKER_MARK_BYTES] = { 0 };
	u8 *out = buffer->bytes;
	u32 mark_bytes = 0;

	for (u32 i = 0; i < layout->field_count; i++) {
		struct td_marker_field field = layout->fields[i];
		u32 wanted = field.size;
		int problem;

		switch (field.kind) {
		case TD_MARKER_CHARACTER:
			*out = *values++;
			if (*out++)
				*out++ = '\0';
			break;
		case TD_MARKER_COUNTED_STRING:
			/* As in printf, a negative count is no limit. */
			wanted = *values++;
			fallthrough;
		case TD_MARKER_STRING:
			problem = put_text(&out, *values++, wanted,
					   clamp_t(long, text_end - out, 0, TD_MAX_MARKER_TEXT_BYTES),
					   in_program);
			mark_bytes = mark_bytes ?: 1;
			if (problem == WHOLE)
				break;
			marks[0]++;
			marks[mark_bytes] = i + 1;
			marks[mark_bytes + 1] = problem;
			mark_bytes += 3;
			break;
		default:
			out = put_integer(out, *values++,
					  field.kind == TD_MARKER_INTEGER ? field.size : sizeof(u64));
		}
	}
	memcpy(out, marks, mark_bytes);
	return out + mark_bytes - buffer->bytes;
}
