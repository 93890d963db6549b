// SPDX-License-Identifier: MIT OR GPL-2.0
#include "marker.h"

#include "event.h"

#include <linux/anon_inodes.h>
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/percpu.h>
#include <linux/slab.h>
#include <linux/tracepoint.h>
#include <linux/uaccess.h>
#include <tracedeck/mark_abi.h>
#include <tracedeck/marker.h>

/* How long a new site waits for a recorder that is stopped or stuck. */
#define ANSWER_TIMEOUT (10 * HZ)

/* Lives until the recording ends. The layout is fixed once the site is answered. */
struct site {
	struct td_marker_site text;
	struct td_marker_layout layout;
	unsigned long deadline;
};

/* A marker in loaded kernel code. Several share a site if they come from one line of a header. */
struct instance {
	struct list_head link;
	struct tracedeck_marker *marker;
	struct module *module;
	struct site *site;
	bool attached;
};

struct buffers {
	struct td_marker_buffer by_context[TD_CONTEXTS];
};

/* Guards all of the following. It is not td_lock, which programs must not be able to hold up. */
static DEFINE_MUTEX(marker_lock);
static LIST_HEAD(instances);
static struct site *sites[TD_MAX_MARKER_SITES];
static u32 site_count, answered_count; /* sites are answered in order */
static bool watching, overflowed, overflow_told;
static unsigned long generation; /* of the recording */

static DECLARE_WAIT_QUEUE_HEAD(answers);
static struct buffers __percpu *buffers;

static void on_marker(void *data, va_list *arguments)
{
	const struct site *site = data;
	u8 types[TRACEDECK_MARK_MAX_VALUES];
	u64 values[TRACEDECK_MARK_MAX_VALUES];
	u32 count = td_marker_types(&site->layout, types), size;
	struct td_marker_buffer *buffer = &this_cpu_ptr(buffers)->by_context[td_current_context()];

	for (u32 i = 0; i < count; i++) {
		if (types[i] == TRACEDECK_MARK_INT)
			values[i] = va_arg(*arguments, unsigned int);
		else if (types[i] == TRACEDECK_MARK_POINTER)
			values[i] = (unsigned long)va_arg(*arguments, void *);
		else
			values[i] = va_arg(*arguments, u64);
	}
	size = td_marker_pack(&site->layout, values, false, buffer);
	td_emit(site->layout.event, TD_SCOPE_FOLLOWED, buffer->bytes, size);
}

/* The index of the site with this text, which is added if it is new. */
static int find_site(const struct td_marker_site *text)
{
	struct site *site;

	for (u32 i = 0; i < site_count; i++)
		if (memcmp(&sites[i]->text, text, sizeof(*text)) == 0)
			return i;
	if (site_count == TD_MAX_MARKER_SITES) {
		overflowed = true;
		td_wake_recorder();
		return -ENOSPC;
	}
	site = kzalloc(sizeof(*site), GFP_KERNEL);
	if (!site)
		return -ENOMEM;
	site->text = *text;
	site->deadline = jiffies + ANSWER_TIMEOUT;
	sites[site_count] = site;
	td_wake_recorder();
	return site_count++;
}

/* Lets go of marker_lock meanwhile, so the recording may have ended when this returns. */
static void await_answer(u32 index)
{
	unsigned long recording = generation;
	long patience = sites[index]->deadline - jiffies;

	if (index < answered_count || patience <= 0)
		return;
	mutex_unlock(&marker_lock);
	wait_event_killable_timeout(
		answers, index < READ_ONCE(answered_count) || recording != READ_ONCE(generation), patience);
	mutex_lock(&marker_lock);
}

static void attach(struct instance *instance)
{
	if (instance->site && instance->site->layout.event && !instance->attached)
		instance->attached =
			!tracepoint_probe_register(&instance->marker->tracepoint, on_marker, instance->site);
}

static void detach(struct instance *instance)
{
	if (instance->attached)
		tracepoint_probe_unregister(&instance->marker->tracepoint, on_marker, instance->site);
	instance->attached = false;
	instance->site = NULL;
}

static void announce(struct instance *instance)
{
	static struct td_marker_site text;
	const struct tracedeck_marker *marker = instance->marker;
	int index;

	memset(&text, 0, sizeof(text));
	text.too_long = strscpy_pad(text.name, marker->name, sizeof(text.name)) < 0;
	text.too_long |= strscpy_pad(text.format, marker->format, sizeof(text.format)) < 0;
	strscpy_pad(text.file, marker->file, sizeof(text.file));
	strscpy_pad(text.module, instance->module ? instance->module->name : "", sizeof(text.module));
	text.line = marker->line;
	index = find_site(&text);
	instance->site = index < 0 ? NULL : sites[index];
	attach(instance);
}

static void add_instance(struct tracepoint *tracepoint, void *module)
{
	struct instance *instance;

	if (strcmp(tracepoint->name, TRACEDECK_MARKER_TRACEPOINT) != 0)
		return;
	/* The compiler may have copied the code that lists a marker. */
	list_for_each_entry(instance, &instances, link)
		if (&instance->marker->tracepoint == tracepoint)
			return;
	instance = kzalloc(sizeof(*instance), GFP_KERNEL);
	if (!instance)
		return;
	instance->marker = container_of(tracepoint, struct tracedeck_marker, tracepoint);
	instance->module = module;
	list_add_tail(&instance->link, &instances);
	if (watching)
		announce(instance);
}

static void remove_instances(const struct module *module)
{
	struct instance *instance, *next;

	list_for_each_entry_safe(instance, next, &instances, link) {
		if (instance->module == module) {
			detach(instance);
			list_del(&instance->link);
			kfree(instance);
		}
	}
}

/* Comes before a new module's init function, and for each loaded one when this is registered or unregistered.
 */
static int on_module(struct notifier_block *block, unsigned long state, void *data)
{
	struct module *module = ((struct tp_module *)data)->mod;

	mutex_lock(&marker_lock);
	if (state == MODULE_STATE_COMING) {
		u32 known = site_count;

		for (u32 i = 0; i < module->num_tracepoints; i++)
			add_instance(tracepoint_ptr_deref(&module->tracepoints_ptrs[i]), module);
		if (site_count > known)
			await_answer(site_count - 1);
	} else if (state == MODULE_STATE_GOING) {
		remove_instances(module);
	}
	mutex_unlock(&marker_lock);
	return NOTIFY_OK;
}

static struct notifier_block module_notifier = { .notifier_call = on_module };

/* Returns whether the string was cut, or an error. */
static int copy_text(char *text, u64 address, size_t size)
{
	long length = strncpy_from_user(text, u64_to_user_ptr(address), size);

	if (length < 0)
		return length;
	memset(text + min_t(size_t, length, size - 1), 0, size - min_t(size_t, length, size - 1));
	return length == size;
}

static int read_site(struct td_marker_site *text, const struct tracedeck_mark_declaration *declaration)
{
	int name = copy_text(text->name, declaration->name, sizeof(text->name));
	int format = copy_text(text->format, declaration->format, sizeof(text->format));
	int file = copy_text(text->file, declaration->file, sizeof(text->file));

	text->line = declaration->line;
	text->in_program = true;
	text->too_long = name || format;
	return name < 0 || format < 0 || file < 0 ? -EFAULT : 0;
}

static int declare_site(unsigned long recording, const struct td_marker_site *text,
			struct tracedeck_mark_declaration *declaration)
{
	int index = recording == generation ? find_site(text) : -ESHUTDOWN;

	if (index < 0)
		return index;
	await_answer(index);
	if (recording != generation)
		return -ESHUTDOWN;
	if (index >= answered_count)
		return -ETIMEDOUT;
	if (!sites[index]->layout.event)
		return -EINVAL;
	declaration->handle = index;
	memset(declaration->types, TRACEDECK_MARK_END, sizeof(declaration->types));
	td_marker_types(&sites[index]->layout, declaration->types);
	return 0;
}

static int declare(unsigned long recording, void __user *pointer)
{
	struct tracedeck_mark_declaration declaration;
	struct td_marker_site *text;
	int error;

	if (copy_from_user(&declaration, pointer, sizeof(declaration)))
		return -EFAULT;
	text = kzalloc(sizeof(*text), GFP_KERNEL);
	error = text ? read_site(text, &declaration) : -ENOMEM;
	if (!error) {
		mutex_lock(&marker_lock);
		error = declare_site(recording, text, &declaration);
		mutex_unlock(&marker_lock);
	}
	kfree(text);
	if (error)
		return error;
	return copy_to_user(pointer, &declaration, sizeof(declaration)) ? -EFAULT : 0;
}

/* Takes no lock: td_markers_destroy() changes the generation, then waits for RCU readers. */
static int copy_layout(unsigned long recording, u64 handle, struct td_marker_layout *layout)
{
	int error = -ESHUTDOWN;

	rcu_read_lock();
	if (recording == READ_ONCE(generation)) {
		const struct site *site = NULL;

		if (handle < smp_load_acquire(&answered_count))
			site = sites[array_index_nospec(handle, TD_MAX_MARKER_SITES)];
		error = site && site->text.in_program && site->layout.event ? 0 : -EINVAL;
		if (!error)
			*layout = site->layout;
	}
	rcu_read_unlock();
	return error;
}

static int write_mark(unsigned long recording, const void __user *pointer)
{
	struct tracedeck_mark_event mark;
	struct td_marker_layout layout;
	struct td_marker_buffer *buffer;
	u32 size;
	int error;

	if (copy_from_user(&mark, pointer, sizeof(mark)))
		return -EFAULT;
	error = copy_layout(recording, mark.handle, &layout);
	if (error)
		return error;
	buffer = kmalloc(sizeof(*buffer), GFP_KERNEL);
	if (!buffer)
		return -ENOMEM;
	size = td_marker_pack(&layout, mark.values, true, buffer);
	rcu_read_lock();
	if (recording == READ_ONCE(generation))
		td_emit(layout.event, TD_SCOPE_ALL, buffer->bytes, size);
	rcu_read_unlock();
	kfree(buffer);
	return 0;
}

static long marks_ioctl(struct file *file, unsigned int command, unsigned long value)
{
	unsigned long recording = (unsigned long)file->private_data;

	if (command == TRACEDECK_MARK_DECLARE)
		return declare(recording, (void __user *)value);
	if (command == TRACEDECK_MARK_WRITE)
		return write_mark(recording, (void __user *)value);
	return -ENOTTY;
}

static const struct file_operations marks_operations = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = marks_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
};

static int watch(void)
{
	struct instance *instance;

	if (watching)
		return 0;
	watching = true;
	list_for_each_entry(instance, &instances, link)
		announce(instance);
	return 0;
}

static int tell_next(void __user *pointer)
{
	if (answered_count < site_count)
		return copy_to_user(pointer, &sites[answered_count]->text, sizeof(struct td_marker_site))
			       ? -EFAULT
			       : 0;
	if (!overflowed || overflow_told)
		return -ENOENT;
	overflow_told = true;
	return -ENOSPC;
}

static int take_answer(const void __user *pointer)
{
	struct td_marker_layout layout;
	struct instance *instance;
	struct site *site;

	if (answered_count == site_count)
		return -ENOENT;
	site = sites[answered_count];
	if (copy_from_user(&layout, pointer, sizeof(layout)))
		return -EFAULT;
	if (!td_marker_layout_is_valid(&layout, site->text.in_program))
		return -EINVAL;
	site->layout = layout;
	list_for_each_entry(instance, &instances, link)
		if (instance->site == site)
			attach(instance);
	smp_store_release(&answered_count, answered_count + 1);
	wake_up_all(&answers);
	return 0;
}

int td_markers_serve(unsigned int command, unsigned long value)
{
	int result = -ENOTTY;

	mutex_lock(&marker_lock);
	if (command == TD_WATCH_MARKERS)
		result = watch();
	else if (command == TD_NEXT_MARKER)
		result = tell_next((void __user *)value);
	else if (command == TD_ANSWER_MARKER)
		result = take_answer((void __user *)value);
	else if (command == TD_OPEN_MARKS)
		result = anon_inode_getfd("[tracedeck-marks]", &marks_operations, (void *)generation,
					  O_WRONLY | O_CLOEXEC);
	mutex_unlock(&marker_lock);
	return result;
}

void td_markers_destroy(void)
{
	struct instance *instance;

	mutex_lock(&marker_lock);
	WRITE_ONCE(generation, generation + 1);
	list_for_each_entry(instance, &instances, link)
		detach(instance);
	if (site_count)
		synchronize_rcu();
	while (site_count)
		kfree(sites[--site_count]);
	WRITE_ONCE(answered_count, 0);
	watching = overflowed = overflow_told = false;
	mutex_unlock(&marker_lock);
	wake_up_all(&answers);
}

int td_markers_init(void)
{
	int error;

	buffers = alloc_percpu(struct buffers);
	if (!buffers)
		return -ENOMEM;
	error = register_tracepoint_module_notifier(&module_notifier);
	if (error) {
		free_percpu(buffers);
		return error;
	}
	mutex_lock(&marker_lock);
	for_each_kernel_tracepoint(add_instance, NULL);
	mutex_unlock(&marker_lock);
	return 0;
}

void td_markers_exit(void)
{
	unregister_tracepoint_module_notifier(&module_notifier);
	remove_instances(NULL);
	free_percpu(buffers);
}
