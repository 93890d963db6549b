/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/*
 * Walks over the kernel's structures that a program cannot do by itself. None takes a lock or trusts an
 * address: a structure that changes meanwhile gives a wrong answer or a failure, in a bounded time.
 */
#ifndef TRACEDECK_WALK_H
#define TRACEDECK_WALK_H

#include <linux/types.h>

/* A bound on the reads of one search in a tree. */
#define TD_WALK_STEPS 128

/* These leave 0 in *found at the end of the structure, and return false if it cannot be read. */
bool td_tree_first(__u64 node, __u64 *found);
bool td_tree_next(__u64 node, __u64 *found);
bool td_next_mapping(__u64 mm, __u64 address, __u64 *found);

enum td_outcome {
	TD_WHOLE,
	TD_CUT,
	TD_FAILED,
};

/* The address of the struct path that names a struct file to its user. */
__u64 td_file_path(__u64 file);

/* Writes the name of a struct path, terminated, in at most size bytes. A cut name keeps its end. */
enum td_outcome td_path_name(__u64 path, char *name, __u32 size);

/* Each writes at most limit frames, unaligned, and returns their count. */
__u32 td_kernel_stack(__u64 caller, void *frames, __u32 limit);
__u32 td_user_stack(void *offsets, __u32 limit);

#endif
