// SPDX-License-Identifier: MIT OR GPL-2.0
/*
 * /dev/ring: a bounded buffer, the smallest driver in which processes wait for each other.
 *
 * A writer that finds the ring full sleeps until a reader has made room. A reader that finds it empty sleeps
 * until a writer has added something, or until the last writer has gone. A marker reports each step.
 */
#include <linux/module.h>

#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/mutex.h>
#include <linux/uaccess.h>
#include <linux/wait.h>
#include <tracedeck/marker.h>

#define RING_SIZE 8

/*
 * head and tail count the bytes ever written and ever read. So head - tail bytes are waiting, the oldest of
 * them is in slots[tail % RING_SIZE], and a full ring cannot be mistaken for an empty one.
 */
static char slots[RING_SIZE];
static unsigned int head, tail;
static unsigned int writers; /* that have the device open */
static bool finished;        /* there were writers, and all have gone */

static DEFINE_MUTEX(lock);
static DECLARE_WAIT_QUEUE_HEAD(has_room);
static DECLARE_WAIT_QUEUE_HEAD(has_data);

static unsigned int used(void)
{
	return READ_ONCE(head) - READ_ONCE(tail);
}

static int ring_open(struct inode *inode, struct file *file)
{
	bool writes = file->f_mode & FMODE_WRITE;

	mutex_lock(&lock);
	if (writes) {
		writers++;
		finished = false;
	}
	tracedeck_mark(ring_open, "role %s writers %u", writes ? "writer" : "reader", writers);
	mutex_unlock(&lock);
	return stream_open(inode, file);
}

static int ring_release(struct inode *inode, struct file *file)
{
	bool writes = file->f_mode & FMODE_WRITE;

	mutex_lock(&lock);
	if (writes && --writers == 0)
		finished = true;
	tracedeck_mark(ring_close, "role %s writers %u", writes ? "writer" : "reader", writers);
	mutex_unlock(&lock);

	/* A sleeping reader must learn that nothing more will come. */
	wake_up_interruptible(&has_data);
	return 0;
}

static ssize_t ring_write(struct file *file, const char __user *from, size_t count, loff_t *position)
{
	char text[RING_SIZE];

	count = min(count, sizeof(text));
	if (copy_from_user(text, from, count))
		return -EFAULT;

	mutex_lock(&lock);
	/* A loop, since another writer may take the room before this one has the lock again. */
	while (used() == RING_SIZE) {
		tracedeck_mark(ring_full, "head %u tail %u", head, tail);
		/* Sleeping with the lock would keep out the reader that is to wake us. */
		mutex_unlock(&lock);
		if (wait_event_interruptible(has_room, used() < RING_SIZE))
			return -ERESTARTSYS;
		mutex_lock(&lock);
	}

	/* Take what fits. The program will call write() again with the rest. */
	count = min_t(size_t, count, RING_SIZE - used());
	for (size_t i = 0; i < count; i++)
		slots[head++ % RING_SIZE] = text[i];
	tracedeck_mark(ring_put, "text %.*s head %u tail %u", (int)count, text, head, tail);
	mutex_unlock(&lock);

	wake_up_interruptible(&has_data);
	return count;
}

static ssize_t ring_read(struct file *file, char __user *to, size_t count, loff_t *position)
{
	char text[RING_SIZE];

	mutex_lock(&lock);
	while (used() == 0 && !finished) {
		tracedeck_mark(ring_empty, "head %u tail %u", head, tail);
		mutex_unlock(&lock);
		if (wait_event_interruptible(has_data, used() > 0 || READ_ONCE(finished)))
			return -ERESTARTSYS;
		mutex_lock(&lock);
	}

	/* With no writer left this may be 0, which a program takes for the end of the file. */
	count = min_t(size_t, count, used());
	for (size_t i = 0; i < count; i++)
		text[i] = slots[tail++ % RING_SIZE];
	tracedeck_mark(ring_take, "text %.*s head %u tail %u", (int)count, text, head, tail);
	mutex_unlock(&lock);

	wake_up_interruptible(&has_room);
	return copy_to_user(to, text, count) ? -EFAULT : count;
}

static const struct file_operations ring_operations = {
	.owner = THIS_MODULE,
	.open = ring_open,
	.release = ring_release,
	.write = ring_write,
	.read = ring_read,
};

static struct miscdevice ring_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "ring",
	.fops = &ring_operations,
	.mode = 0666,
};
module_misc_device(ring_device);

MODULE_DESCRIPTION("A bounded buffer, for teaching");
MODULE_LICENSE("Dual MIT/GPL");
