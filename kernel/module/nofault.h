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

#endif
