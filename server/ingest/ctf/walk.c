#include "ingest/ctf/walk.h"

#include <inttypes.h>

#define SKIP_READ_BYTES 256
#define LONG_GAP_SECONDS 60

static const StreamFile *file_of(const Walk *walk)
{
	return walk->files->pdata[walk->file];
}

void walk_add_place(const Walk *walk, uint64_t offset, GString *batch)
{
	pack_count(batch, BATCH_PLACE);
	pack_text(batch, file_of(walk)->name);
	pack_count(batch, offset);
}

void walk_add_damage(const Walk *walk, uint64_t offset, LossKind kind, GString *batch, const char *format,
                     ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *phrase = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	walk_add_place(walk, offset, batch);
	pack_count(batch, BATCH_DAMAGE);
	pack_count(batch, kind);
	pack_text(batch, phrase);
}

int64_t walk_reached_ns(const Walk *walk)
{
	Spot spot = walk->spot;
	return walk_ns(walk, walk->is_in_packet || spot.end_clock == NO_END
	                             ? spot.clock
	                             : MAX(spot.clock, spot.end_clock));
}

bool walk_can_split(const Packet *first)
{
	return first->state != PACKET_UNSIZED &&
	       (!first->plan->class->clock || first->bits[CTF_ROLE_CLOCK] == 64);
}

/* The begin time of the packet after this one in its file, or NO_END. */
static uint64_t next_begin(const Walk *walk, Bench *bench)
{
	Packet next;
	return packet_read(bench, walk->trace, walk->offset, &next) == HEADER_OK && next.state == PACKET_WHOLE
	               ? next.values[CTF_ROLE_CLOCK]
	               : NO_END;
}

/* The longest span that its timestamps can tell apart. */
static uint64_t turn_of(const StreamPlan *plan)
{
	unsigned bits = plan->event_header.role_bits[CTF_ROLE_CLOCK];
	return bits == 64 ? UINT64_MAX : ((uint64_t)1 << bits) - 1;
}

/* Judges a 64-bit begin time that is out of line by the packet's end, and by the packets on either side. */
static bool has_wrong_begin(const Walk *walk, Bench *bench, const Packet *previous, uint64_t last_end,
                            uint64_t end)
{
	const CtfClock *clock = walk->packet.plan->class->clock;
	uint64_t begin = walk->packet.values[CTF_ROLE_CLOCK], last_begin = previous->values[CTF_ROLE_CLOCK];
	if (!clock || end == NO_END)
		return false;
	if (!previous->plan)
		return begin > end && end > 0 && next_begin(walk, bench) < begin;
	if (last_end == NO_END || last_begin > last_end)
		return false;
	if (end >= last_end && (begin > end || begin < last_begin))
		return true;
	bool is_far = begin > last_end && (begin - last_end) / LONG_GAP_SECONDS > clock->frequency;
	if (begin >= last_begin && !is_far)
		return false;
	uint64_t next = next_begin(walk, bench);
	if (next == NO_END)
		return begin == 0 || walk->packet.state == PACKET_BAD_SIZE;
	return next >= last_end && (!is_far || next < begin);
}

/* Sets the clock for a new packet. Short timestamps count from its begin time, so a wrong one is not used. */
static void set_clock(Walk *walk, Bench *bench, const Packet *previous, GString *batch)
{
	const Packet *packet = &walk->packet;
	Spot *spot = &walk->spot;
	uint64_t last_end = previous->plan ? spot->end_clock : NO_END;
	unsigned begin_bits = packet->bits[CTF_ROLE_CLOCK], end_bits = packet->bits[CTF_ROLE_END_CLOCK];
	uint64_t begin = begin_bits ? clock_extend(spot->clock, packet->values[CTF_ROLE_CLOCK], begin_bits)
	                 : last_end != NO_END ? MAX(last_end, spot->clock)
	                                      : spot->clock;
	uint64_t end = end_bits ? clock_extend(begin, packet->values[CTF_ROLE_END_CLOCK], end_bits) : NO_END;
	bool is_begin_wrong = begin_bits == 64 && has_wrong_begin(walk, bench, previous, last_end, end);
	if (begin_bits && (is_begin_wrong || end < begin))
		walk_add_damage(walk, packet->offset, LOSS_TIME, batch,
		                "the packet's %s time is wrong, and was not used",
		                is_begin_wrong ? "begin" : "end");
	if (is_begin_wrong) {
		begin = previous->plan ? last_end : end - MIN(end, turn_of(packet->plan));
		uint64_t next = next_begin(walk, bench);
		end = end < begin || (next >= begin && next < end) ? next : end;
	}
	spot->clock = spot->begin_clock = begin;
	spot->end_clock = end >= begin ? end : NO_END;
}

static uint64_t growth_of(const Packet *previous, const Packet *packet, CtfRole counter)
{
	uint64_t before = previous->values[counter];
	uint64_t now = packet->bits[counter]
	                       ? clock_extend(before, packet->values[counter], packet->bits[counter])
	                       : 0;
	/* A short counter wraps; one that seems to have gone most of the way round has started again. */
	return now > before && (packet->bits[counter] < 32 ||
	                        !((now - before) >> (packet->bits[counter] - 1)))
	               ? now - before
	               : 0;
}

static void add_losses(const Walk *walk, const Packet *previous, GString *batch)
{
	const Packet *packet = &walk->packet;
	bool has_times = packet->bits[CTF_ROLE_CLOCK] && packet->bits[CTF_ROLE_END_CLOCK];
	int64_t last_end = has_times ? walk_ns(walk, previous->values[CTF_ROLE_END_CLOCK]) : TIME_NONE;
	int64_t begin = has_times ? walk_ns(walk, walk->spot.clock) : TIME_NONE;
	int64_t end =
	        has_times && walk->spot.end_clock != NO_END ? walk_ns(walk, walk->spot.end_clock) : begin;
	if (!previous->plan) {
		if (packet->values[CTF_ROLE_LOST_EVENTS])
			batch_add_loss(batch, 0, 0, begin, end);
		return;
	}
	if (previous->bits[CTF_ROLE_END_CLOCK] < 64 ||
	    previous->values[CTF_ROLE_END_CLOCK] < previous->values[CTF_ROLE_CLOCK])
		last_end = begin;
	uint64_t events = growth_of(previous, packet, CTF_ROLE_LOST_EVENTS);
	uint64_t packets = growth_of(previous, packet, CTF_ROLE_SEQUENCE);
	if (events > 0)
		batch_add_loss(batch, events, 0, MIN(last_end, end), end);
	if (packets > 1)
		batch_add_loss(batch, 0, packets - 1, MIN(last_end, begin), begin);
}

static void begin_packet(Walk *walk, Bench *bench, const Packet *packet, GString *batch)
{
	Packet previous = walk->packet;
	walk->packet = *packet;
	walk->is_in_packet = true;
	walk->vain_doubts = 0;
	walk->effort = 0;
	walk->spot.at = packet->header_bits;
	if (packet->bits[CTF_ROLE_CPU]) {
		pack_count(batch, BATCH_CPU);
		pack_integer(batch, packet->values[CTF_ROLE_CPU]);
	}
	set_clock(walk, bench, &previous, batch);
	add_losses(walk, &previous, batch);
}

static void report_gap(const Walk *walk, Bench *bench, HeaderStatus status, uint64_t next, GString *batch)
{
	uint64_t size = next - walk->offset;
	if (window_skip_zeros(&bench->window, walk->offset) >= next)
		walk_add_damage(walk, walk->offset, LOSS_DAMAGE, batch,
		                "%" PRIu64 " bytes of zeros stand where a packet should be", size);
	else if (bench->window.failure)
		walk_add_damage(walk, walk->offset, LOSS_DAMAGE, batch, "the file cannot be read (%s)",
		                g_strerror(bench->window.failure));
	else if (status == HEADER_CUT)
		walk_add_damage(walk, walk->offset, LOSS_DAMAGE, batch,
		                "the file ends within a packet's header");
	else
		walk_add_damage(walk, walk->offset, LOSS_DAMAGE, batch,
		                "%s, so %" PRIu64 " bytes were skipped",
		                status == HEADER_UNDECLARED ? "the packet's stream id is not in the metadata"
		                                            : "no packet of this stream starts here",
		                size);
}

static HeaderStatus read_header(const Walk *walk, Bench *bench, Packet *packet)
{
	HeaderStatus status = packet_read(bench, walk->trace, walk->offset, packet);
	if (status == HEADER_OK && walk->packet.plan &&
	    packet->plan->class->id != walk->packet.plan->class->id)
		return HEADER_BAD;
	bool is_blank =
	        status == HEADER_OK && packet->state == PACKET_BAD_SIZE &&
	        window_skip_zeros(&bench->window, walk->offset) >= walk->offset + packet->header_bits / 8;
	return is_blank ? HEADER_BAD : status;
}

/* Moves walk->offset to the next packet and reads it, or says why there is none. */
static WalkStatus find_packet(Walk *walk, Bench *bench, Packet *packet, GString *batch)
{
	for (;;) {
		const StreamFile *file = file_of(walk);
		bool is_last = walk->file + 1 == walk->files->len, may_grow = is_last && walk->is_growing;
		if (walk->offset >= file->size && is_last)
			return may_grow ? WALK_WAITS : WALK_ENDED;
		if (walk->offset >= file->size) {
			walk->file++;
			walk->offset = 0;
			continue;
		}
		window_turn_to(&bench->window, file);
		if (walk->offset < file->start) {
			walk_add_damage(walk, 0, LOSS_DAMAGE, batch,
			                "%" PRIu64 " bytes of text before the first event were skipped",
			                file->start);
			walk->offset = file->start;
		}
		HeaderStatus status = read_header(walk, bench, packet);
		if (status == HEADER_OK && may_grow && packet->state == PACKET_WHOLE &&
		    packet->size > file->size - walk->offset)
			return WALK_WAITS;
		if (status == HEADER_OK)
			packet_bound(bench, walk->trace, &walk->packet, packet);
		uint64_t next = status == HEADER_OK ? walk->offset + packet->size
		                                    : packet_find(bench, walk->trace, &walk->packet,
		                                                  walk->offset + 1, file->size);
		if (may_grow && next == file->size &&
		    (status != HEADER_OK || packet->state == PACKET_BAD_SIZE))
			return WALK_WAITS;
		if (status != HEADER_OK)
			report_gap(walk, bench, status, next, batch);
		walk->offset = next;
		if (status == HEADER_OK)
			return WALK_PAUSED;
	}
}

/* Snapshots of one buffer overlap. The packet that was last in one may be longer in the next. */
static WalkStatus enter_packet(Walk *walk, Bench *bench, GString *batch)
{
	Packet packet;
	int order;
	do {
		WalkStatus status = find_packet(walk, bench, &packet, batch);
		if (status != WALK_PAUSED)
			return status;
		order = file_of(walk)->has_repeats && walk->packet.plan
		                ? packet_compare(&packet, &walk->packet)
		                : 1;
	} while (order < 0 || (order == 0 && packet.content_bits <= walk->packet.content_bits));
	walk->repeated_bits = order == 0 ? walk->packet.content_bits : 0;
	walk->packets_left--;
	begin_packet(walk, bench, &packet, batch);
	return WALK_PAUSED;
}

/* Puts the packet's context and the slots of its header back on a bench that has done other work since. */
static void resume_packet(Walk *walk, Bench *bench)
{
	Packet *packet = &walk->packet, again;
	size_t ahead = bench->window.ahead;
	bench->window.ahead = 0;
	window_turn_to(&bench->window, file_of(walk));
	if (packet_read(bench, walk->trace, packet->offset, &again) == HEADER_OK)
		packet->plan = again.plan;
	else
		packet->content_bits = 0;
	bench->window.ahead = ahead;
	if (again.state == PACKET_UNSIZED) {
		packet->content_bits = again.content_bits;
		walk->offset = packet->offset + again.size;
	}
}

WalkStatus walk_read(Walk *walk, Bench *bench, size_t size, GString *batch)
{
	bench->window.ahead = size;
	WalkStatus status = WALK_PAUSED;
	while (status == WALK_PAUSED && batch->len < size / 2) {
		if (!walk->is_in_packet && walk->packets_left == 0)
			return WALK_DONE;
		if (!walk->is_in_packet && (status = enter_packet(walk, bench, batch)) != WALK_PAUSED)
			break;
		resume_packet(walk, bench);
		if ((status = walk_read_events(walk, bench, size, batch)) != WALK_DONE)
			break;
		walk->is_in_packet = false;
		status = WALK_PAUSED;
	}
	return status;
}

uint64_t walk_skip(Walk *walk, Bench *bench, uint64_t size, bool *has_ended)
{
	g_autoptr(GString) unwanted = g_string_new(NULL);
	bench->window.ahead = SKIP_READ_BYTES;
	uint64_t count = 0;
	*has_ended = false;
	for (uint64_t skipped = 0; skipped < size && !*has_ended; skipped += walk->packet.size) {
		*has_ended = enter_packet(walk, bench, g_string_truncate(unwanted, 0)) != WALK_PAUSED;
		walk->is_in_packet = false;
		count += !*has_ended;
	}
	return count;
}
