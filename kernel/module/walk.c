// SPDX-License-Identifier: MIT OR GPL-2.0
#include <linux/dcache.h>
#include <linux/fs.h>
#include <linux/kernel.h>
#include <linux/magic.h>
#include <linux/maple_tree.h>
#include <linux/mm_types.h>
#include <linux/module.h>
#include <linux/mount.h>
#include <linux/rbtree.h>
#include <linux/sched/task_stack.h>
#include <linux/stacktrace.h>
#include <linux/version.h>

#include "nofault.h"
#include "program.h"
#include "walk.h"

#define USER_STACK_BYTES 16384
#define OWN_FRAMES 16

/* struct mount is private to fs/, but has begun like this since Linux 3.13. */
struct mount_head {
	struct hlist_node hash;
	struct mount_head *parent;
	struct dentry *mountpoint;
	struct vfsmount mnt;
};

static noinline bool read_bytes(void *to, u64 address, u32 size)
{
	return td_read(to, address, size);
}

#define read_member(to, address, type, member) \
	read_bytes(to, (address) + offsetof(type, member), sizeof(*(to)))

bool td_tree_first(u64 node, u64 *found)
{
	*found = 0;
	for (int depth = 0; node; depth++) {
		*found = node;
		if (depth == TD_WALK_STEPS || !read_member(&node, node, struct rb_node, rb_left))
			return false;
	}
	return true;
}

bool td_tree_next(u64 node, u64 *found)
{
	u64 right, parent;

	if (!read_member(&right, node, struct rb_node, rb_right))
		return false;
	if (right)
		return td_tree_first(right, found);
	for (int depth = 0; depth < TD_WALK_STEPS / 2; depth++, node = parent) {
		if (!read_member(&parent, node, struct rb_node, __rb_parent_color))
			return false;
		parent &= ~3ULL;
		if (parent && !read_member(&right, parent, struct rb_node, rb_right))
			return false;
		if (!parent || right != node) {
			*found = parent;
			return true;
		}
	}
	return false;
}

/* The entry of a maple tree at an index, and the last index that has the same entry. */
static bool maple_entry(u64 node, u64 index, u64 *entry, u64 *last)
{
	u64 pivots[MAPLE_RANGE64_SLOTS - 1];

	*last = U64_MAX;
	for (int depth = 0; depth < 8; depth++) {
		enum maple_type type = (node >> MAPLE_NODE_TYPE_SHIFT) & MAPLE_NODE_TYPE_MASK;
		u32 count = (type == maple_arange_64 ? MAPLE_ARANGE64_SLOTS : MAPLE_RANGE64_SLOTS) - 1;
		u64 at = (node & ~MAPLE_NODE_MASK) + offsetof(struct maple_range_64, pivot);
		u32 i;

		if (type == maple_dense || !read_bytes(pivots, at, count * sizeof(u64)))
			return false;
		/* A pivot of 0 after the first stands for the node's upper bound. */
		for (i = 0; i < count && (pivots[i] || !i); i++) {
			if (index <= pivots[i]) {
				*last = pivots[i];
				break;
			}
		}
		if (!read_bytes(&node, at + (count + i) * sizeof(u64), sizeof(node)))
			return false;
		if (type == maple_leaf_64) {
			*entry = node;
			return true;
		}
	}
	return false;
}

bool td_next_mapping(u64 mm, u64 address, u64 *found)
{
	u64 root, last;

	*found = 0;
	if (!read_member(&root, mm, struct mm_struct, mm_mt.ma_root))
		return false;
	if (!xa_is_node((void *)root))
		return true;
	/* Gaps are merged, so few lie between two mappings; reserved entries are small numbers. */
	for (int gaps = 0; gaps < 4; gaps++, address = last + 1) {
		if (!maple_entry(root, address, found, &last))
			return false;
		if (*found >= 2 * PAGE_SIZE)
			return true;
		*found = 0;
		if (last == U64_MAX)
			return true;
	}
	return false;
}

/* A name that is built from its end. */
struct name {
	char *begin;
	char *at;
};

static enum td_outcome prepend_component(struct name *name, u64 dentry)
{
	struct qstr component;
	u32 length;

	if (!read_member(&component, dentry, struct dentry, d_name))
		return TD_FAILED;
	length = min_t(u32, component.len, name->at - name->begin);
	name->at -= length;
	if (!read_bytes(name->at, (u64)component.name + component.len - length, length))
		return TD_FAILED;
	if (name->at == name->begin)
		return TD_CUT;
	*--name->at = '/';
	return TD_WHOLE;
}

static enum td_outcome prepend_path(struct name *name, u64 mnt, u64 dentry)
{
	for (int step = 0; step < TD_WALK_STEPS; step++) {
		u64 mount = mnt - offsetof(struct mount_head, mnt);
		enum td_outcome outcome;
		u64 root, parent;

		if (!read_member(&root, mnt, struct vfsmount, mnt_root))
			return TD_FAILED;
		if (dentry == root) {
			if (!read_member(&parent, mount, struct mount_head, parent) ||
			    !read_member(&dentry, mount, struct mount_head, mountpoint))
				return TD_FAILED;
			if (parent == mount)
				return TD_WHOLE;
			mnt = parent + offsetof(struct mount_head, mnt);
			continue;
		}
		if (!read_member(&parent, dentry, struct dentry, d_parent))
			return TD_FAILED;
		outcome = prepend_component(name, dentry);
		if (outcome != TD_WHOLE || parent == dentry)
			return outcome;
		dentry = parent;
	}
	return TD_CUT;
}

/* Pipes, sockets and anonymous inodes are in no folder; they get the names that /proc gives them. */
static bool name_pseudo_file(u64 dentry, char *text, u32 size, enum td_outcome *outcome)
{
	char short_name[DNAME_INLINE_LEN] = "";
	u64 sb, magic, inode, number;
	int length;

	if (!read_member(&sb, dentry, struct dentry, d_sb) ||
	    !read_member(&magic, sb, struct super_block, s_magic))
		return false;
	if (magic == ANON_INODE_FS_MAGIC) {
		struct qstr component;

		if (!read_member(&component, dentry, struct dentry, d_name) ||
		    !read_bytes(short_name, (u64)component.name,
				min_t(u32, component.len, sizeof(short_name) - 1)))
			return false;
		length = snprintf(text, size, "anon_inode:%s", short_name);
	} else if (magic == PIPEFS_MAGIC || magic == SOCKFS_MAGIC) {
		if (!read_member(&inode, dentry, struct dentry, d_inode) ||
		    !read_member(&number, inode, struct inode, i_ino))
			return false;
		length = snprintf(text, size, "%s:[%llu]", magic == PIPEFS_MAGIC ? "pipe" : "socket", number);
	} else {
		return false;
	}
	*outcome = length < size ? TD_WHOLE : TD_CUT;
	return true;
}

u64 td_file_path(u64 file)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 7, 0)
	fmode_t mode;

	/* A file that overlayfs has opened in a lower layer is followed by the path that the user opened. */
	if (read_member(&mode, file, struct file, f_mode) && (mode & FMODE_BACKING))
		return file + sizeof(struct file);
#endif
	return file + offsetof(struct file, f_path);
}

enum td_outcome td_path_name(u64 address, char *text, u32 size)
{
	char *end = text + size - 1;
	struct name name = { .begin = text, .at = end };
	enum td_outcome outcome;
	struct path path;

	*text = '\0';
	if (!read_bytes(&path, address, sizeof(path)))
		return TD_FAILED;
	if (name_pseudo_file((u64)path.dentry, text, size, &outcome))
		return outcome;
	outcome = prepend_path(&name, (u64)path.mnt, (u64)path.dentry);
	if (outcome == TD_FAILED)
		name.at = end;
	else if (name.at == end && name.at > text)
		*--name.at = '/';
	*end = '\0';
	memmove(text, name.at, end - name.at + 1);
	return outcome;
}

u32 td_kernel_stack(u64 caller, void *frames, u32 limit)
{
	unsigned long entries[TD_MAX_FRAMES + OWN_FRAMES];
	u32 count = stack_trace_save(entries, limit + OWN_FRAMES, 0);
	u32 first = 0;

	/* The stack begins at the caller if that is known, else above the last frame of this module. */
	for (u32 i = 0; i < min_t(u32, count, OWN_FRAMES); i++) {
		if (entries[i] == caller) {
			first = i;
			break;
		}
		if (within_module(entries[i], THIS_MODULE))
			first = i + 1;
	}
	count = min(count - first, limit);
	memcpy(frames, entries + first, count * sizeof(u64));
	return count;
}

static u32 add_user_frame(const struct mm_struct *mm, u64 word, void *offsets, u32 count)
{
	u32 offset = word - mm->start_code;

	if (word < mm->start_code || word >= mm->end_code)
		return count;
	memcpy(offsets + count * sizeof(offset), &offset, sizeof(offset));
	return count + 1;
}

u32 td_user_stack(void *offsets, u32 limit)
{
	const struct mm_struct *mm = current->mm;
	struct pt_regs *regs = task_pt_regs(current);
	u64 words[32], at, end;
	u32 count;

	if (!mm || (current->flags & PF_KTHREAD) || !limit)
		return 0;
	count = add_user_frame(mm, instruction_pointer(regs), offsets, 0);
	if (count < limit)
		count = add_user_frame(mm, td_arch_user_link(regs), offsets, count);
	at = round_down(user_stack_pointer(regs), sizeof(u64));
	if (at >= TASK_SIZE)
		return count;
	end = at + USER_STACK_BYTES;
	if (mm->start_stack > at)
		end = min_t(u64, end, round_down(mm->start_stack, sizeof(u64)));
	while (at < end && count < limit) {
		u32 size = min_t(u64, end - at, sizeof(words) - at % sizeof(words));

		if (!read_bytes(words, at, size))
			break;
		for (u32 i = 0; i < size / sizeof(u64) && count < limit; i++)
			count = add_user_frame(mm, words[i], offsets, count);
		at += size;
	}
	return count;
}
