/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/*
 * Everything that depends on the processor, for the recorder and the module. A register is named by the
 * index of its word in struct pt_regs.
 */
#ifndef TRACEDECK_ARCH_H
#define TRACEDECK_ARCH_H

#if defined(__x86_64__)

#define TD_ARCH_REGS_WORDS 21
#define TD_ARCH_IP 16
#define TD_ARCH_SP 19
#define TD_ARCH_RESULT 10 /* ax */
#define TD_ARCH_ARGUMENTS            \
	{                            \
		14, 13, 12, 11, 9, 8 \
	}				   /* di, si, dx, cx, r8, r9 */
#define TD_ARCH_STACK_ARGUMENTS 8	   /* bytes from sp to the next argument, at the entry */
#define TD_ARCH_LARGE_BY_REFERENCE 0	   /* a structure of over 16 bytes is copied to the stack */
#define TD_ARCH_RESULT_POINTER_ARGUMENTS 1 /* the room for such a result is a hidden argument */
#define TD_ARCH_SYSCALL_ARGUMENTS   \
	{                           \
		14, 13, 12, 7, 9, 8 \
	}
#define TD_ARCH_SYSCALL_EXIT_ARGUMENTS TD_ARCH_SYSCALL_ARGUMENTS
#define TD_ARCH_O_LARGEFILE 0100000 /* 0 in the C library */
#define TD_ARCH_CLONE_TLS_FIRST 0   /* before child_tid */
#define TD_ARCH_SYSCALL_NUMBER 15   /* orig_ax, in the low 32 bits */
#define TD_ARCH_DWARF_REGISTERS                                      \
	{                                                            \
		10, 12, 11, 5, 13, 14, 4, 19, 9, 8, 7, 6, 3, 2, 1, 0 \
	}

#elif defined(__aarch64__)

#define TD_ARCH_REGS_WORDS 36
#define TD_ARCH_IP 32
#define TD_ARCH_SP 31
#define TD_ARCH_RESULT 0
#define TD_ARCH_ARGUMENTS              \
	{                              \
		0, 1, 2, 3, 4, 5, 6, 7 \
	}
#define TD_ARCH_STACK_ARGUMENTS 0
#define TD_ARCH_LARGE_BY_REFERENCE 1
#define TD_ARCH_RESULT_POINTER_ARGUMENTS 0
#define TD_ARCH_SYSCALL_ARGUMENTS \
	{                         \
		0, 1, 2, 3, 4, 5  \
	}
#define TD_ARCH_SYSCALL_EXIT_ARGUMENTS \
	{                              \
		34, 1, 2, 3, 4, 5      \
	} /* the result has replaced x0 */
#define TD_ARCH_O_LARGEFILE 0400000
#define TD_ARCH_CLONE_TLS_FIRST 1
#define TD_ARCH_SYSCALL_NUMBER 35
#define TD_ARCH_DWARF_REGISTERS                                                                           \
	{                                                                                                 \
		0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, \
			25, 26, 27, 28, 29, 30, 31                                                        \
	}

#else
#error "tracedeck records on x86-64 and arm64 only"
#endif

#ifdef __KERNEL__

#include <linux/kprobes.h>
#include <linux/ptrace.h>
#include <linux/uaccess.h>

static_assert(TD_ARCH_REGS_WORDS * sizeof(u64) <= sizeof(struct pt_regs));

#if defined(__x86_64__)

static_assert(offsetof(struct pt_regs, di) == 14 * sizeof(u64));
static_assert(offsetof(struct pt_regs, sp) == TD_ARCH_SP * sizeof(u64));

/* The return address, at a function's entry. */
static inline u64 td_arch_caller(const struct pt_regs *regs)
{
	u64 caller = *(const u64 *)regs->sp;

#ifdef CONFIG_RETHOOK
	/* Another return probe on this frame has put its trampoline there, and keeps the real address. */
	for (struct llist_node *node = current->rethooks.first; node; node = node->next) {
		const struct rethook_node *hook = container_of(node, struct rethook_node, llist);

		if (hook->frame != regs->sp)
			break;
		caller = hook->ret_addr;
	}
#endif
	return caller;
}

/* preempt_count() as the probed code had it: a breakpoint's handler runs as if it were an NMI. */
static inline unsigned long td_arch_probed_preemption(struct kprobe *kprobe)
{
	unsigned long count = preempt_count();

	if (!kprobe_ftrace(kprobe) && (count & NMI_MASK))
		count -= NMI_OFFSET + HARDIRQ_OFFSET;
	return count;
}

/* A return address that a leaf function in user space has not put on its stack, or 0. */
static inline u64 td_arch_user_link(const struct pt_regs *regs)
{
	return 0;
}

/* Whether a read here can at worst take a page fault that the exception table recovers from. */
static __always_inline bool td_arch_is_kernel(u64 address)
{
	return address >= -(1ULL << (boot_cpu_data.x86_virt_bits - 1)) &&
	       address - (VSYSCALL_ADDR - 2 * PAGE_SIZE) >= 3 * PAGE_SIZE;
}

#else

static_assert(offsetof(struct pt_regs, orig_x0) == 34 * sizeof(u64));

static inline u64 td_arch_caller(const struct pt_regs *regs)
{
	return ptrauth_strip_kernel_insn_pac(regs->regs[30]);
}

static inline unsigned long td_arch_probed_preemption(struct kprobe *kprobe)
{
	return preempt_count();
}

static inline u64 td_arch_user_link(const struct pt_regs *regs)
{
	return regs->regs[30];
}

static __always_inline bool td_arch_is_kernel(u64 address)
{
	return address & BIT(55);
}

#endif
#endif
#endif
