// SPDX-License-Identifier: MIT OR GPL-2.0
/*
 * Only its own CPU writes to a ring, but writers interrupt one another. Each reads the head, then the clock,
 * and claims its space by exchanging the head, so times never step back. An interrupted writer's bytes are
 * not there yet, so only the outermost one hands packets to the reader.
 */
#include "buffer.h"

#include "event.h"
#include "nofault.h"
#include "session.h"

#include <asm/local.h>
#include <linux/cpu.h>
#include <linux/log2.h>
#include <linux/mm.h>
#include <linux/percpu.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/timekeeping.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

/* The head holds the packet's sequence number, its count of events, and its size: 0 until it is opened. */
#define HEAD_ONE_EVENT (1UL << 17)
#define HEAD_SIZE(head) ((u32)((head) % HEAD_ONE_EVENT))
#define HEAD_EVENTS(head) ((u32)(head) / HEAD_ONE_EVENT)
#define HEAD_SEQUENCE(head) ((u32)((head) >> 32))

static_assert(BITS_PER_LONG == 64);
static_assert(TD_PACKET_BYTES < HEAD_ONE_EVENT);

struct td_ring {
	local_t head;
	u64 latest_ns;
	u8 *memory;
	u32 packets;
	u32 writers;
	u32 produced; /* packets with a lower sequence number are complete */
	u32 consumed;
	local_t lost;
	local_t lost_since_overflow;
	local_t overwritten;
	u32 cpu;
	u8 channel;
	bool overwrite;
} ____cacheline_aligned;

static DEFINE_PER_CPU(struct td_ring *, cpu_rings);

static struct td_packet *packet_at(const struct td_ring *ring, u32 sequence)
{
	return (void *)ring->memory + (size_t)(sequence & (ring->packets - 1)) * TD_PACKET_BYTES;
}

/* The fast clock can step back while the kernel adjusts it. */
static __always_inline u64 ring_clock(struct td_ring *ring)
{
	u64 now = ktime_get_mono_fast_ns();
	u64 latest = READ_ONCE(ring->latest_ns);

	if (unlikely(now < latest))
		return latest;
	WRITE_ONCE(ring->latest_ns, now);
	return now;
}

static __always_inline bool move_head(struct td_ring *ring, unsigned long from, unsigned long to)
{
	return local_cmpxchg(&ring->head, from, to) == from;
}

static bool is_readable(const struct td_ring *ring)
{
	return !ring->overwrite || READ_ONCE(td_session.frozen);
}

static __always_inline void enter(struct td_ring *ring)
{
	WRITE_ONCE(ring->writers, ring->writers + 1);
	barrier();
}

static noinline void publish(struct td_ring *ring, u32 sequence)
{
	smp_store_release(&ring->produced, sequence);
	if (!ring->overwrite && sequence - READ_ONCE(ring->consumed) >= ring->packets / 4)
		td_wake_recorder();
}

static __always_inline void leave(struct td_ring *ring)
{
	barrier();
	if (unlikely(ring->writers > 1)) {
		WRITE_ONCE(ring->writers, ring->writers - 1);
		return;
	}
	for (;;) {
		u32 sequence = HEAD_SEQUENCE(local_read(&ring->head));

		if (unlikely(sequence != ring->produced))
			publish(ring, sequence);
		barrier();
		WRITE_ONCE(ring->writers, 0);
		barrier();
		/* A writer that interrupted the lines above left its packet to us. */
		if (likely(HEAD_SEQUENCE(local_read(&ring->head)) == sequence))
			return;
		enter(ring);
	}
}

/* An open packet counts as full against the size limit, since nothing is checked while it fills. */
static void charge_packet(void)
{
	if (td_session.limited &&
	    atomic64_sub_return(TD_PACKET_BYTES, &td_session.bytes_left) < TD_PACKET_BYTES)
		td_stop(TD_BY_SIZE);
}

static void refund(u32 bytes)
{
	if (td_session.limited)
		atomic64_add(bytes, &td_session.bytes_left);
}

/* A quarter of the ring stays free for what happens between a trigger and the recorder's reading. */
static void overwrite_oldest(struct td_ring *ring, u32 sequence)
{
	while (!READ_ONCE(td_session.frozen) && !READ_ONCE(td_session.snapshot_wanted)) {
		u32 oldest = READ_ONCE(ring->consumed);
		struct td_packet packet = *packet_at(ring, oldest);

		if ((s32)(sequence - oldest) < (s32)(ring->packets / 4 * 3) || oldest == ring->produced)
			return;
		if (cmpxchg(&ring->consumed, oldest, oldest + 1) == oldest) {
			local_add(packet.event_count, &ring->overwritten);
			refund(packet.content_bits / 8);
		}
	}
}

/* This and close_packet() do nothing if the head has moved meanwhile. Returns false if the ring is full. */
static noinline bool open_packet(struct td_ring *ring, unsigned long head)
{
	u32 sequence = HEAD_SEQUENCE(head);
	struct td_packet *packet = packet_at(ring, sequence);
	u64 now = ring_clock(ring);

	if (ring->overwrite)
		overwrite_oldest(ring, sequence);
	if ((s32)(sequence - smp_load_acquire(&ring->consumed)) >= (s32)ring->packets)
		return false;
	if (!move_head(ring, head, head + sizeof(*packet)))
		return true;
	packet->magic = TD_CTF_MAGIC;
	packet->channel = ring->channel;
	packet->cpu = ring->cpu;
	packet->begin_ns = now;
	charge_packet();
	return true;
}

static noinline void close_packet(struct td_ring *ring, unsigned long head)
{
	struct td_packet *packet = packet_at(ring, HEAD_SEQUENCE(head));
	u64 lost = local_read(&ring->lost);
	u64 now = ring_clock(ring);

	if (!move_head(ring, head, (unsigned long)(HEAD_SEQUENCE(head) + 1) << 32))
		return;
	packet->end_ns = now;
	packet->lost_events = lost;
	packet->content_bits = packet->packet_bits = HEAD_SIZE(head) * 8;
	packet->event_count = HEAD_EVENTS(head);
	refund(TD_PACKET_BYTES - HEAD_SIZE(head));
}

static void note_loss(struct td_ring *ring)
{
	local_inc(&ring->lost);
	if (ring->channel != TD_STATUS_CHANNEL && local_inc_return(&ring->lost_since_overflow) == 1)
		td_emit_status(TD_EVENT_OVERFLOW, &ring->channel, 1);
}

static void note_resumption(struct td_ring *ring)
{
	struct {
		u8 channel;
		u64 lost;
	} __packed payload = { ring->channel, local_xchg(&ring->lost_since_overflow, 0) };

	if (payload.lost)
		td_emit_status(TD_EVENT_RESUME, &payload, sizeof(payload));
}

static __always_inline u8 *reserve(struct td_ring *ring, u32 size, u64 *time_ns)
{
	for (;;) {
		unsigned long head = local_read(&ring->head);
		u32 offset = HEAD_SIZE(head);

		if (unlikely(!offset)) {
			if (!open_packet(ring, head)) {
				note_loss(ring);
				return NULL;
			}
			note_resumption(ring);
		} else if (unlikely(offset + size > TD_PACKET_BYTES)) {
			close_packet(ring, head);
		} else {
			*time_ns = ring_clock(ring);
			if (likely(move_head(ring, head, head + size + HEAD_ONE_EVENT)))
				return (u8 *)packet_at(ring, HEAD_SEQUENCE(head)) + offset;
		}
	}
}

static __always_inline u32 length_of_name(const char name[TASK_COMM_LEN])
{
	u64 words[2];
	u32 length;

	static_assert(sizeof(words) == TASK_COMM_LEN);
	memcpy(words, name, sizeof(words));
	length = td_first_zero(words[0]);
	return length < 8 ? length : min(8 + td_first_zero(words[1]), TASK_COMM_LEN - 1U);
}

/* The kernel's memcpy() is slow to start. Nothing is written past the end, which may be another event's. */
static __always_inline void copy_payload(u8 *to, const u8 *from, u32 size)
{
	if (size < 8 || size > 128) {
		memcpy(to, from, size);
		return;
	}
	for (u32 done = 0; done + 8 < size; done += 8)
		memcpy(to + done, from + done, 8);
	memcpy(to + size - 8, from + size - 8, 8);
}

void td_buffer_write(struct td_event event, enum td_context context, const void *payload, u32 size)
{
	struct td_ring *ring = __this_cpu_read(cpu_rings);
	struct task_struct *task = current;
	struct {
		struct td_event_header header;
		char rest[TASK_COMM_LEN + 1];
	} __packed start;
	u32 name_length, start_size;
	u64 time_ns;
	u8 *at;

	if (unlikely(!ring)) {
		atomic64_inc(&td_session.unbuffered_events);
		return;
	}
	ring += event.channel;

	/* Another thread may rename this one at any moment, so measure a copy. */
	memcpy(start.rest, task->comm, TASK_COMM_LEN);
	name_length = length_of_name(start.rest);
	start.rest[name_length] = '\0';
	start.rest[name_length + 1] = context;
	start_size = sizeof(start.header) + name_length + 2;

	enter(ring);
	at = reserve(ring, start_size + size, &time_ns);
	if (likely(at)) {
		start.header = (struct td_event_header){ event.id, time_ns, task->tgid, task->pid };
		/* A copy of constant size needs no call, and the payload overwrites the excess. */
		if (start_size + size >= sizeof(start))
			memcpy(at, &start, sizeof(start));
		else
			memcpy(at, &start, start_size);
		copy_payload(at + start_size, payload, size);
	}
	leave(ring);
}

static void flush_ring(struct td_ring *ring)
{
	unsigned long head;

	enter(ring);
	head = local_read(&ring->head);
	if (!HEAD_SIZE(head) && open_packet(ring, head)) {
		if (READ_ONCE(td_session.state) == TD_RECORDING)
			note_resumption(ring);
		head = local_read(&ring->head);
	}
	while (HEAD_SIZE(head)) {
		close_packet(ring, head);
		head = local_read(&ring->head);
	}
	leave(ring);
}

static void flush_rings(void *first)
{
	enum td_context context = td_current_context();
	bool was_busy = td_enter(context);
	struct td_ring *rings = first;

	/* Backwards, since flushing a ring may add to the status channel. */
	for (int channel = td_session.channel_count - 1; channel >= 0; channel--)
		if (is_readable(&rings[channel]))
			flush_ring(&rings[channel]);
	td_leave(context, was_busy);
}

void td_buffers_flush(void)
{
	int cpu;

	cpus_read_lock();
	for_each_possible_cpu(cpu) {
		struct td_ring *rings = per_cpu(cpu_rings, cpu);

		if (!rings)
			continue;
		if (cpu_online(cpu))
			smp_call_function_single(cpu, flush_rings, rings, true);
		else
			flush_rings(rings);
	}
	cpus_read_unlock();
}

int td_buffers_read(struct td_read *request)
{
	u8 __user *out = u64_to_user_ptr(request->bytes);
	struct td_ring *ring;
	u64 filled = 0;
	u32 produced;

	if (request->channel >= td_session.channel_count || request->size < TD_PACKET_BYTES)
		return -EINVAL;
	if (request->cpu >= nr_cpu_ids || !cpu_possible(request->cpu) || !per_cpu(cpu_rings, request->cpu))
		return -ENODEV;
	ring = per_cpu(cpu_rings, request->cpu) + request->channel;

	produced = smp_load_acquire(&ring->produced);
	while (is_readable(ring) && ring->consumed != produced) {
		const struct td_packet *packet = packet_at(ring, ring->consumed);
		u32 size = packet->content_bits / 8;

		if (size > request->size - filled)
			break;
		if (copy_to_user(out + filled, packet, size)) {
			if (!filled)
				return -EFAULT;
			break;
		}
		filled += size;
		smp_store_release(&ring->consumed, ring->consumed + 1);
	}
	request->size = filled;
	request->overwritten_events = local_read(&ring->overwritten);
	return 0;
}

static int check_setup(const struct td_setup *setup)
{
	u64 bytes = 0;

	if (!setup->channel_count || setup->channel_count > TD_MAX_CHANNELS)
		return -EINVAL;
	for (u32 channel = 0; channel < setup->channel_count; channel++) {
		u32 packets = setup->channels[channel].packets;

		if (packets < TD_MIN_PACKETS || packets > TD_MAX_PACKETS || !is_power_of_2(packets))
			return -EINVAL;
		bytes += (u64)packets * TD_PACKET_BYTES * num_present_cpus();
	}
	/* Past this, the allocation would be paid for by killing other processes. */
	return bytes / PAGE_SIZE > si_mem_available() / 2 ? -ENOMEM : 0;
}

static int create_rings(const struct td_setup *setup, int cpu)
{
	int node = cpu_to_node(cpu);
	struct td_ring *rings = kcalloc_node(setup->channel_count, sizeof(*rings), GFP_KERNEL, node);

	if (!rings)
		return -ENOMEM;
	per_cpu(cpu_rings, cpu) = rings;
	for (u32 channel = 0; channel < setup->channel_count; channel++) {
		struct td_ring *ring = &rings[channel];

		ring->cpu = cpu;
		ring->channel = channel;
		ring->packets = setup->channels[channel].packets;
		ring->overwrite = setup->channels[channel].overwrite;
		/* Not cleared: the reader gets only bytes that were written. */
		ring->memory = vmalloc_node((size_t)ring->packets * TD_PACKET_BYTES, node);
		if (!ring->memory)
			return -ENOMEM;
	}
	return 0;
}

int td_buffers_create(const struct td_setup *setup)
{
	int cpu, error = check_setup(setup);

	if (error)
		return error;
	td_session.channel_count = setup->channel_count;
	td_session.limited = setup->max_bytes != 0;
	atomic64_set(&td_session.bytes_left, min_t(u64, setup->max_bytes, S64_MAX / 2));
	for_each_present_cpu(cpu) {
		error = create_rings(setup, cpu);
		if (error)
			return error;
	}
	return 0;
}

void td_buffers_destroy(void)
{
	int cpu;

	for_each_possible_cpu(cpu) {
		struct td_ring *rings = per_cpu(cpu_rings, cpu);

		for (u32 channel = 0; rings && channel < td_session.channel_count; channel++)
			vfree(rings[channel].memory);
		kfree(rings);
		per_cpu(cpu_rings, cpu) = NULL;
	}
}
