/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* The only way in which a program's addresses are read. Page faults must be disabled. */
#ifndef TRACEDECK_NOFAULT_H
#define TRACEDECK_NOFAULT_H

#include <linux/kernel.h>
#include <linux/uaccess.h>

#include "arch.h"

/*
 * Reads size bytes, at most TD_MAX_TEXT_BYTES, from the kernel or the current process as the address says.
 * The kernel's part is copy_from_kernel_nofault() inline: its calls would cost more than the rest of an
 * event.
 */
static __always_inline bool td_read(void *to, u64 address, u32 size)
{
	const u8 *from = (const u8 *)address;
	u8 *at = to;

	if (unlikely(!td_arch_is_kernel(address)))
		return address >= PAGE_SIZE &&
		       !copy_from_user_nofault(to, (const void __user *)address, size);
	if (unlikely(address + size < address))
		return false;
	for (; size >= 8; size -= 8, at += 8, from += 8)
		__get_kernel_nofault(at, from, u64, fault);
	if (size >= 4) {
		__get_kernel_nofault(at, from, u32, fault);
		size -= 4, at += 4, from += 4;
	}
	for (; size; size--, at++, from++)
		__get_kernel_nofault(at, from, u8, fault);
	return true;
fault:
	return false;
}

/* The position of a word's first zero byte; 8 if it has none. */
static __always_inline u32 td_first_zero(u64 word)
{
	u64 zeros = (word - 0x0101010101010101) & ~word & 0x8080808080808080;

	return zeros ? __ffs64(zeros) / 8 : 8;
}

/*
 * Copies a string a word at a time, and may write a word past size. Returns its length, or size or more if it
 * does not end before that. Negative if a read failed, even one just past its end. The process's part is
 * strncpy_from_user_nofault(), which is not exported.
 */
static __always_inline long td_read_text(u8 *to, u64 address, u32 size)
{
	if (!td_arch_is_kernel(address))
		return address < PAGE_SIZE ? -EFAULT
					   : strncpy_from_user(to, (const char __user *)address, size);
	for (u32 length = 0; length < size; length += 8) {
		u64 word;

		if (unlikely(!td_read(&word, address + length, sizeof(word))))
			return -EFAULT;
		memcpy(to + length, &word, sizeof(word));
		if (td_first_zero(word) < 8)
			return length + td_first_zero(word);
	}
	return size;
}

#endif
