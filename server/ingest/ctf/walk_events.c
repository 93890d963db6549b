/* The events of one packet: the loop that all of a trace's bytes pass through, and its way round damage. */
#include "ingest/ctf/plain.h"
#include "ingest/ctf/walk.h"

#include <inttypes.h>

#define WILD_SECONDS 3600 /* past the end of its packet, an event's time is no longer believed */
#define MAX_WILD_EVENTS 8
/* Nor is it, past a sixteenth of a short timestamp's turn, if the next one comes back. */
#define WILD_SHARE_BITS 4
#define MAX_LEAPS 16   /* the last events that moved the clock as far are doubted when damage shows */
#define NEAR_BYTES 256 /* this close to the damage, a smaller step is a leap */
#define NEAR_SHARE_BITS 8
#define MAX_VAIN_DOUBTS 32 /* in one packet, since each costs a search */
#define EVENTS_PER_RARE_LEAP 8
#define MIN_TELLING_CLOCK_BITS 16

/* A place that the reading can go back to. */
typedef struct {
	Spot spot;
	size_t batch_length;
} Milestone;

typedef struct {
	Walk *walk;
	Bench *bench;
	GString *batch;
	int64_t base_ns; /* what the next event's time is packed against */
	bool needs_place;
	uint64_t wild_clock;

	Milestone start;
	Milestone sure; /* after the last event in order; if damage follows, what came since is part of it */
	unsigned unsure_count;
	bool was_ahead; /* a full timestamp has just taken back what short ones had added up to */
} Reading;

static Milestone milestone_of(const Reading *reading)
{
	return (Milestone){ reading->walk->spot, reading->batch->len };
}

static void go_back(Reading *reading, Milestone milestone)
{
	reading->walk->spot = milestone.spot;
	reading->batch->len = milestone.batch_length;
	reading->needs_place = true;
	reading->unsure_count = 0;
}

static uint64_t offset_of(const Walk *walk)
{
	return walk->packet.offset + walk->spot.at / 8;
}

/* Zeros that a crash or a preallocated file left also decode, as events of the class 0. */
static bool is_padding(const Reading *reading)
{
	const Walk *walk = reading->walk;
	const Packet *packet = &walk->packet;
	Bench *bench = reading->bench;
	if (!event_is_zeros(&bench->decoder, walk->spot.at))
		return false;
	bool has_lost_time =
	        bench->decoder.role_bits[CTF_ROLE_CLOCK] >= MIN_TELLING_CLOCK_BITS && walk->spot.clock > 0;
	if (!has_lost_time && packet->state == PACKET_WHOLE)
		return false;
	uint64_t at = bench->decoder.at, end = packet->offset + packet->content_bits / 8;
	uint64_t zeros_end = window_skip_zeros(&bench->window, offset_of(walk));
	packet_show(bench, packet, walk->spot.at, at / 8 - walk->spot.at / 8 + 1);
	if (has_lost_time)
		return zeros_end >= MIN(end, packet->offset + at / 8 + sizeof(uint64_t));
	return zeros_end >= end &&
	       (packet->state == PACKET_BAD_SIZE || end - offset_of(walk) >= ZERO_TAIL_BYTES);
}

/* Whether this event is back within its packet's times, after a few that were far beyond them. */
static bool ends_wild_run(const Reading *reading, Spot next)
{
	unsigned bits = reading->bench->decoder.role_bits[CTF_ROLE_CLOCK];
	if (bits == 64 || reading->wild_clock == UINT64_MAX || reading->unsure_count > MAX_WILD_EVENTS)
		return false;
	uint64_t far = (uint64_t)1 << bits >> WILD_SHARE_BITS, end = next.end_clock;
	uint64_t last_clock = reading->walk->spot.clock;
	return last_clock > end && last_clock - end > far && end - reading->sure.spot.clock < far &&
	       clock_extend(reading->sure.spot.clock, next.clock, bits) <= end;
}

/* Without a packet's end to judge it by: whether the time leaps by hours, and the next event's is back. */
static bool is_spike(const Reading *reading, Spot next)
{
	const Walk *walk = reading->walk;
	const StreamPlan *plan = walk->packet.plan;
	uint64_t last = walk->spot.clock;
	if (!plan->class->clock || last == 0 || next.clock < last ||
	    (next.clock - last) / WILD_SECONDS <= plan->class->clock->frequency)
		return false;
	g_autoptr(GString) out = g_string_new(NULL);
	const EventPlan *event;
	next.clock = last;
	return event_read_header(&reading->bench->decoder, plan, &next, out, &event) == DECODE_OK &&
	       (next.clock - last) / WILD_SECONDS < plan->class->clock->frequency;
}

static inline DecodeStatus check_event(const Reading *reading, Spot next)
{
	const Decoder *decoder = &reading->bench->decoder;
	uint64_t at = reading->walk->spot.at, start;
	memcpy(&start, decoder_bytes_at(decoder, at), sizeof start);
	if (G_UNLIKELY(next.at == at))
		return DECODE_EMPTY;
	if (G_UNLIKELY(start == 0) && is_padding(reading))
		return DECODE_ZEROS;
	bool is_wild = next.clock > reading->wild_clock ||
	               (next.end_clock == NO_END && is_spike(reading, next)) ||
	               (reading->unsure_count > 0 && ends_wild_run(reading, next));
	return G_UNLIKELY(is_wild) ? DECODE_WILD_TIME : DECODE_OK;
}

static void note_overflow(Reading *reading)
{
	Walk *walk = reading->walk;
	walk_add_damage(
	        walk, offset_of(walk), LOSS_TIME, reading->batch,
	        "times do not fit 64 bits of nanoseconds, and were cut down; correct the clock's offset or "
	        "frequency in the metadata");
	walk->has_overflowed = reading->needs_place = true;
	reading->start.spot.at = UINT64_MAX; /* reading again would lose this warning */
}

static inline DecodeStatus read_event(Reading *reading)
{
	Walk *walk = reading->walk;
	GString *batch = reading->batch;
	Spot next = walk->spot;
	const EventPlan *event;
	DecodeStatus status =
	        event_read_header(&reading->bench->decoder, walk->packet.plan, &next, batch, &event);
	if (G_UNLIKELY(status != DECODE_OK))
		return status;

	int64_t time_ns = walk_ns(walk, next.clock);
	size_t start = batch->len;
	bool is_placed = reading->needs_place || next.clock < walk->spot.clock;
	if (G_UNLIKELY(is_placed))
		walk_add_place(walk, offset_of(walk), batch);
	uint8_t *out = pack_reserve(batch, 2 * PACKED_NUMBER_MAX_BYTES);
	uint8_t *end = pack_count_at(out, BATCH_EVENT + walk->first_class_number + event->number);
	batch->len +=
	        pack_integer_at(end, (uint64_t)time_ns - (is_placed ? 0 : (uint64_t)reading->base_ns)) - out;
	size_t payload = pack_begin_sized(batch);
	status = event_read_body(reading->bench, event);
	next.at = reading->bench->decoder.at;
	if (G_LIKELY(status == DECODE_OK))
		status = check_event(reading, next);
	if (G_UNLIKELY(status != DECODE_OK || next.at <= walk->repeated_bits)) {
		batch->len = start;
	} else {
		pack_end_sized(batch, payload);
		reading->base_ns = time_ns;
		reading->needs_place = false;
		walk->clock_bits = reading->bench->decoder.role_bits[CTF_ROLE_CLOCK];
		if (G_UNLIKELY(time_ns == CTF_LATEST_NS && !walk->has_overflowed))
			note_overflow(reading);
	}
	if (G_LIKELY(status == DECODE_OK))
		walk->spot = next;
	return status;
}

/* Until one cannot be read, or the content ends, or the batch is this long. */
static DecodeStatus read_events(Reading *reading, size_t length)
{
	Walk *walk = reading->walk;
	while (walk->spot.at < walk->packet.content_bits && reading->batch->len < length) {
		uint64_t last_clock = walk->spot.clock;
		unsigned last_bits = walk->clock_bits;
		DecodeStatus status =
		        walk->spot.at <= reading->bench->decoder.end ? read_event(reading) : DECODE_SHORT;
		if (G_UNLIKELY(status != DECODE_OK))
			return status;
		bool steps_back = walk->spot.clock < last_clock;
		if (G_UNLIKELY(steps_back) && walk->clock_bits == 64 && last_bits < 64) {
			reading->was_ahead = true;
			break;
		}
		if (!steps_back && !reading->needs_place && reading->batch->len < length)
			plain_read(reading->bench, walk->packet.plan, walk->first_class_number, &walk->spot,
			           &reading->base_ns, reading->batch, length);
		reading->unsure_count++;
		if (G_LIKELY(!steps_back && walk->spot.clock <= walk->spot.end_clock)) {
			reading->unsure_count = 0;
			reading->sure = milestone_of(reading);
		}
	}
	return DECODE_OK;
}

static char *cause_of(const Reading *reading, DecodeStatus status)
{
	switch (status) {
	case DECODE_NO_CLASS:
		return g_strdup_printf("the event id %" PRIu64 " is not in the metadata",
		                       reading->bench->decoder.slots[CTF_ROLE_EVENT_CLASS]);
	case DECODE_TOO_LARGE:
		return g_strdup_printf("an event is larger than the limit of %d MiB or of 65,536 empty items",
		                       CTF_MAX_EVENT_MIB);
	case DECODE_NO_CHOICE:
		return g_strdup("a variant's selector chooses none of its options");
	case DECODE_LONG_NUMBER:
		return g_strdup("a number is longer than 64 bits");
	case DECODE_EMPTY:
		return g_strdup("an event takes no space");
	case DECODE_ZEROS:
		return g_strdup("zeros stand where an event should be");
	case DECODE_WILD_TIME:
		return g_strdup_printf("an event's time is far beyond %s",
		                       reading->walk->spot.end_clock == NO_END ? "the next one's"
		                                                               : "its packet's");
	default:
		if (reading->bench->window.failure)
			return g_strdup_printf("the file cannot be read (%s)",
			                       g_strerror(reading->bench->window.failure));
		return g_strdup(reading->walk->packet.state == PACKET_UNSIZED
		                        ? "the file ends within an event"
		                        : "an event runs past the end of its packet");
	}
}

/* Whether what is left is only what the next event's alignment, or a whole byte, would skip. */
static bool is_filler(const Walk *walk)
{
	const CtfField *header = walk->packet.plan->class->event_header;
	uint64_t mask = MAX(header ? header->align_bits : 1, 8) - 1;
	return ((walk->spot.at + mask) & ~mask) >= walk->packet.content_bits;
}

/* Where damage may have begun: the present place, then those of the last events that leapt in time. */
typedef struct {
	Spot spots[1 + MAX_LEAPS];
	size_t batch_lengths[1 + MAX_LEAPS];
	unsigned count;
	bool are_leaps_rare;
} Doubts;

static void add_doubt(Doubts *doubts, Milestone milestone)
{
	doubts->spots[doubts->count] = milestone.spot;
	doubts->batch_lengths[doubts->count++] = milestone.batch_length;
}

/* Reads again from the start, since the usual loop keeps no history. */
static Doubts list_doubts(Reading *reading)
{
	Walk *walk = reading->walk;
	uint64_t stop = walk->spot.at;
	Milestone leaps[MAX_LEAPS];
	unsigned event_count = 0, leap_count = 0;
	if (reading->start.spot.at < stop)
		go_back(reading, reading->start);
	for (; walk->spot.at < stop; event_count++) {
		Milestone before = milestone_of(reading);
		packet_show(reading->bench, &walk->packet, walk->spot.at, stop / 8 - walk->spot.at / 8 + 1);
		if (read_event(reading) != DECODE_OK)
			break;
		unsigned share =
		        stop / 8 - before.spot.at / 8 < NEAR_BYTES ? NEAR_SHARE_BITS : WILD_SHARE_BITS;
		if (walk->spot.clock >
		    before.spot.clock + ((uint64_t)1 << MIN(walk->clock_bits, 32) >> share))
			leaps[leap_count++ % MAX_LEAPS] = before;
	}
	Doubts doubts = { .are_leaps_rare = leap_count <= event_count / EVENTS_PER_RARE_LEAP };
	add_doubt(&doubts, milestone_of(reading));
	for (unsigned back = 1; back <= MIN(leap_count, MAX_LEAPS); back++)
		add_doubt(&doubts, leaps[(leap_count - back) % MAX_LEAPS]);
	return doubts;
}

/* Goes back to where the damage begins, and returns where it ends. */
static uint64_t bound_damage(Reading *reading, const Doubts *doubts)
{
	Walk *walk = reading->walk;
	unsigned chosen, count = walk->vain_doubts < MAX_VAIN_DOUBTS ? doubts->count : 1;
	reading->bench->effort = walk->effort;
	uint64_t end = events_resume(reading->bench, &walk->packet, doubts->spots, count, &chosen);
	walk->effort = reading->bench->effort;
	walk->vain_doubts += chosen == 0 ? count - 1 : 0;
	go_back(reading, (Milestone){ doubts->spots[chosen], doubts->batch_lengths[chosen] });
	return end;
}

static void skip_to(Reading *reading, uint64_t next, const char *cause)
{
	Walk *walk = reading->walk;
	walk_add_damage(walk, offset_of(walk), LOSS_DAMAGE, reading->batch,
	                "%s, so %" PRIu64 " bytes were skipped", cause, next / 8 - walk->spot.at / 8);
	walk->spot.at = next;
}

static void skip_damage(Reading *reading, DecodeStatus status)
{
	Walk *walk = reading->walk;
	const Packet *packet = &walk->packet;
	g_autofree char *cause = cause_of(reading, status);
	bool is_cut = status == DECODE_SHORT && packet->state == PACKET_UNSIZED;
	if (packet->state == PACKET_WHOLE)
		go_back(reading, reading->sure);
	Doubts doubts = list_doubts(reading);
	uint64_t next = bound_damage(reading, &doubts);
	if (is_cut && next == packet->content_bits) {
		walk_add_damage(walk, offset_of(walk), LOSS_DAMAGE, reading->batch, "%s", cause);
		walk->spot.at = next;
	} else {
		skip_to(reading, next, cause);
	}
}

/* Short timestamps count from one another, so one wrong time shifts the rest by whole turns. */
static bool has_overshot(const Walk *walk)
{
	Spot spot = walk->spot;
	return walk->clock_bits < 64 && spot.clock > spot.end_clock &&
	       spot.clock - spot.end_clock > (uint64_t)1 << walk->clock_bits >> WILD_SHARE_BITS;
}

/* Corrupt bytes may decode as events and fall into step again. False if none can be blamed. */
static bool skip_cause_of_overshoot(Reading *reading)
{
	uint64_t end = reading->walk->spot.at;
	Doubts doubts = list_doubts(reading);
	if (!doubts.are_leaps_rare)
		return false;
	uint64_t next = bound_damage(reading, &doubts);
	if (reading->walk->spot.at == end)
		return false;
	skip_to(reading, next, "corrupt bytes would put the later events at impossible times");
	return true;
}

static WalkStatus end_packet(Walk *walk, GString *batch)
{
	const Packet *packet = &walk->packet;
	if (packet->state == PACKET_UNSIZED && walk->is_growing)
		return WALK_WAITS;
	if (has_overshot(walk))
		walk_add_damage(
		        walk, packet->offset, LOSS_TIME, batch,
		        "the packet's events run past its end time, so either that or their times are wrong");
	if (packet->state == PACKET_CUT)
		walk_add_damage(walk, offset_of(walk), LOSS_DAMAGE, batch,
		                "the packet that starts at byte %" PRIu64
		                " is cut short; its whole events were kept",
		                packet->offset);
	if (packet->state == PACKET_BAD_SIZE)
		walk_add_damage(walk, packet->offset, LOSS_DAMAGE, batch,
		                "the packet's size is impossible (%" PRIu64 " bits, with %" PRIu64
		                " of content); its whole events were kept",
		                packet->values[CTF_ROLE_PACKET_BITS], packet->values[CTF_ROLE_CONTENT_BITS]);
	return WALK_DONE;
}

static uint64_t wild_clock_of(const Walk *walk)
{
	const CtfClock *clock = walk->packet.plan->class->clock;
	uint64_t end = walk->spot.end_clock, margin, wild;
	if (!clock || end <= walk->packet.values[CTF_ROLE_CLOCK] ||
	    __builtin_mul_overflow(clock->frequency, WILD_SECONDS, &margin) ||
	    __builtin_add_overflow(end, margin, &wild))
		return UINT64_MAX;
	return wild;
}

static WalkStatus read_packet(Walk *walk, Bench *bench, size_t size, GString *batch)
{
	const Packet *packet = &walk->packet;
	const Decoder *decoder = &bench->decoder;
	Reading reading = { walk, bench, batch, .needs_place = true, .wild_clock = wild_clock_of(walk) };
	reading.start = reading.sure = milestone_of(&reading);
	for (size_t wanted = 1; walk->spot.at < packet->content_bits;) {
		packet_show(bench, packet, walk->spot.at, wanted);
		bool has_file_ended = decoder->end / 8 - decoder->first_byte < wanted;
		DecodeStatus status = read_events(&reading, 2 * size);
		if (reading.was_ahead) {
			skip_cause_of_overshoot(&reading);
			return WALK_PAUSED;
		}
		if (status == DECODE_OK && walk->spot.at < packet->content_bits)
			return WALK_PAUSED;
		bool is_beyond_window =
		        status == DECODE_SHORT && decoder->end < packet->content_bits && !has_file_ended;
		size_t held = decoder->end / 8 - MIN(walk->spot.at, decoder->end) / 8;
		if (is_beyond_window && held < CTF_MAX_EVENT_MIB << 20) {
			if (batch->len >= size / 4 && reading.unsure_count == 0 &&
			    walk->spot.at > packet->header_bits && walk->spot.at / 8 > decoder->first_byte)
				return WALK_PAUSED;
			wanted = MIN(2 * held + 1, CTF_MAX_EVENT_MIB << 20);
			continue;
		}
		if (status == DECODE_NO_CLASS && walk->may_await_metadata)
			return WALK_AWAITS_METADATA;
		bool is_flaw_known = packet->state == PACKET_CUT || packet->state == PACKET_BAD_SIZE ||
		                     (packet->state == PACKET_UNSIZED && walk->is_growing);
		if (status == DECODE_OK || is_filler(walk) ||
		    (is_flaw_known && !is_beyond_window &&
		     (status == DECODE_SHORT || status == DECODE_ZEROS)))
			break;
		skip_damage(&reading, is_beyond_window ? DECODE_TOO_LARGE : status);
		return WALK_PAUSED;
	}
	return has_overshot(walk) && skip_cause_of_overshoot(&reading) ? WALK_PAUSED
	                                                               : end_packet(walk, batch);
}

WalkStatus walk_read_events(Walk *walk, Bench *bench, size_t size, GString *batch)
{
	uint64_t start = walk->spot.at / 8;
	WalkStatus status = read_packet(walk, bench, size, batch);
	uint64_t stop = status == WALK_DONE ? walk->packet.size : walk->spot.at / 8;
	pack_count(batch, BATCH_PROGRESS);
	pack_count(batch, stop - MIN(start, stop));
	return status;
}
