#include "ingest/ctf/event.h"

#include "store/type.h"

/* Only within the last 1/1024 of a turn; two events that an interrupt swapped are much closer than that. */
#define STEP_BACK_SHARE_BITS 10
#define MIN_BITS_TO_STEP_BACK 16

#define SEARCH_BYTES (4 << 20)
#define TRIAL_BYTES (16 << 10)
#define RIVAL_BYTES 512
#define WORTHWHILE_BYTES 64
#define HOLDING_BYTES (1 << 20)
#define MAX_HOLDING_TRIALS 4
#define HOLDING_EVENTS 32
#define MAX_TRIALS 20000
#define MAX_EFFORT_PER_BIT 256 /* of a packet, so that the searches in it take linear time */
#define CONVINCING_BITS 40
#define LIKELY_BITS 16 /* enough where the row ends in more damage */
#define MAX_BITS_PER_EVENT 16
#define CONVINCING_EVENTS 12
#define LONGEST_PAUSE_SECONDS 3600
#define PRINTABLE_HEADER_BYTES 16

bool clock_steps_back(const StreamPlan *plan, Spot spot, uint64_t forward, unsigned bits)
{
	uint64_t turn = (uint64_t)1 << bits, back = turn - (forward - spot.clock);
	if (bits < MIN_BITS_TO_STEP_BACK || back > spot.clock)
		return false;
	bool is_slight = back <= turn >> STEP_BACK_SHARE_BITS;
	if (spot.end_clock != NO_END)
		return forward > spot.end_clock &&
		       (is_slight || range_holds(spot.begin_clock, spot.end_clock, spot.clock - back));
	/* A tracer that can write a full timestamp does so whenever the short one would mislead. */
	return is_slight && plan->event_header.role_bits[CTF_ROLE_CLOCK] < 64;
}

bool event_is_zeros(const Decoder *decoder, uint64_t at)
{
	for (const uint8_t *byte = decoder_bytes_at(decoder, at);
	     byte < decoder_bytes_at(decoder, decoder->at + 7); byte++)
		if (*byte)
			return false;
	return true;
}

/* Roughly how many bits of luck random bytes would need to give this step of time; 0 if it is implausible. */
static unsigned evidence_of(const Decoder *decoder, const CtfClock *clock, Spot before, Spot after)
{
	unsigned bits = decoder->role_bits[CTF_ROLE_CLOCK];
	uint64_t step = after.clock - before.clock;
	if (!bits || after.clock > after.end_clock || after.clock < before.clock)
		return 0;
	if (before.clock == 0 && before.end_clock == NO_END)
		return 1;
	if (bits == 64 && after.end_clock == NO_END && step / LONGEST_PAUSE_SECONDS > clock->frequency)
		return 0;
	return MIN(bits - MIN(g_bit_storage(step), bits), MAX_BITS_PER_EVENT);
}

/* Effort is counted in headers tried, bytes packed and empty items. */
static DecodeStatus try_body(Bench *bench, const EventPlan *event)
{
	uint32_t empty_items = bench->decoder.empty_items;
	DecodeStatus status = event_read_body(bench, event);
	bench->effort += 1 + bench->decoder.out->len + empty_items - bench->decoder.empty_items;
	return status;
}

static bool is_spent(const Bench *bench, const Packet *packet)
{
	return bench->effort / MAX_EFFORT_PER_BIT > packet->content_bits;
}

/* Counts the trials that got past the first header, since only those are slow. */
static bool try_events(Bench *bench, const Packet *packet, Spot spot, GString *out, unsigned *trials)
{
	Decoder *decoder = &bench->decoder;
	packet_show(bench, packet, spot.at, TRIAL_BYTES);
	unsigned evidence = 0;
	for (unsigned count = 0; count < CONVINCING_EVENTS && evidence < CONVINCING_BITS; count++) {
		if (spot.at + 8 > packet->content_bits)
			return count > 0;
		Spot next = spot;
		const EventPlan *event;
		DecodeStatus status =
		        event_read_header(decoder, packet->plan, &next, g_string_truncate(out, 0), &event);
		unsigned more = status == DECODE_OK
		                        ? evidence_of(decoder, packet->plan->class->clock, spot, next)
		                        : 0;
		/* Any time may have passed during the damage, if the packet's end leaves room for it. */
		bool is_plausible =
		        more > 0 || (status == DECODE_OK && count == 0 && spot.end_clock != NO_END &&
		                     range_holds(spot.clock, spot.end_clock, next.clock));
		if (is_plausible) {
			*trials += count == 0;
			status = try_body(bench, event);
		}
		bool is_likely = count >= 2 && evidence >= LIKELY_BITS;
		if (status == DECODE_SHORT)
			return is_likely &&
			       (packet->state != PACKET_WHOLE || decoder->end < packet->content_bits);
		if (event_is_zeros(decoder, spot.at) && (count > 0 || spot.clock > 0))
			return is_likely;
		if (status != DECODE_OK || !is_plausible)
			return false;
		evidence += more;
		spot = next;
		spot.at = decoder->at;
	}
	return true;
}

static bool has_times(const Packet *packet)
{
	return packet->plan->class->clock && packet->plan->event_header.role_bits[CTF_ROLE_CLOCK];
}

/* Whether several events in a row can be read from spot on, with times that chance would not give. */
static bool events_start_at(Bench *bench, const Packet *packet, Spot spot)
{
	g_autoptr(GString) out = g_string_new(NULL);
	return has_times(packet) && try_events(bench, packet, spot, out, &(unsigned){ 0 });
}

static uint64_t clock_at(Bench *bench, const Packet *packet, Spot spot, GString *out)
{
	const EventPlan *event;
	packet_show(bench, packet, spot.at, TRIAL_BYTES);
	event_read_header(&bench->decoder, packet->plan, &spot, out, &event);
	return spot.clock;
}

/* A row of like events can also decode out of step, but then with times further off. So the earliest wins. */
static uint64_t events_find(Bench *bench, const Packet *packet, Spot spot, uint64_t least_clock)
{
	if (!has_times(packet))
		return packet->content_bits;
	g_autoptr(GString) out = g_string_new(NULL);
	uint64_t stride = MAX(packet->plan->class->event_header->align_bits, 8);
	uint64_t stop = MIN(spot.at + 8 * (uint64_t)SEARCH_BYTES, packet->content_bits);
	Spot best = { .at = packet->content_bits, .clock = UINT64_MAX };
	size_t ahead = bench->window.ahead;
	bench->window.ahead = 4 * TRIAL_BYTES;
	for (unsigned trials = 0;
	     (spot.at += stride - spot.at % stride) < stop && trials < MAX_TRIALS && !is_spent(bench, packet);
	     bench->effort++) {
		uint64_t clock = try_events(bench, packet, spot, out, &trials)
		                         ? clock_at(bench, packet, spot, out)
		                         : UINT64_MAX;
		if (clock >= best.clock || clock < least_clock)
			continue;
		best = (Spot){ .at = spot.at, .clock = clock };
		stop = MIN(stop, spot.at + 8 * (uint64_t)RIVAL_BYTES);
	}
	bench->window.ahead = ahead;
	return best.at;
}

/* Whether events go on from spot to well past the bit `trouble`, and agree with the next time that is sure.
 */
static bool events_hold(Bench *bench, const Packet *packet, Spot spot, uint64_t trouble)
{
	g_autoptr(GString) out = g_string_new(NULL);
	Decoder *decoder = &bench->decoder;
	packet_show(bench, packet, spot.at, HOLDING_BYTES);
	uint64_t start = spot.at;
	unsigned count = 0;
	for (bool is_anchored = false; !is_anchored || count<HOLDING_EVENTS; count += spot.at> trouble) {
		if (spot.at + 8 > packet->content_bits)
			return spot.at > start;
		Spot next = spot;
		const EventPlan *event;
		if (spot.at > decoder->end || is_spent(bench, packet) ||
		    event_read_header(decoder, packet->plan, &next, g_string_truncate(out, 0), &event) !=
		            DECODE_OK ||
		    try_body(bench, event) != DECODE_OK || event_is_zeros(decoder, spot.at))
			break;
		if (next.clock > next.end_clock || next.clock < spot.clock)
			return false;
		is_anchored |= decoder->role_bits[CTF_ROLE_CLOCK] == 64 ||
		               (spot.end_clock == NO_END &&
		                packet->plan->event_header.role_bits[CTF_ROLE_CLOCK] < 64);
		spot = next;
		spot.at = decoder->at;
	}
	return count >= HOLDING_EVENTS;
}

static Spot find_past_zeros(Bench *bench, const Packet *packet, Spot spot, uint64_t least_clock)
{
	uint64_t offset = packet->offset + spot.at / 8;
	uint64_t zeros = window_skip_zeros(&bench->window, offset) - offset;
	if (zeros > ZERO_TAIL_BYTES)
		spot.at += (zeros - ZERO_TAIL_BYTES) * 8;
	spot.at = events_find(bench, packet, spot, least_clock);
	return spot;
}

/* Tries the likeliest few places after the doubt, since the very likeliest may be out of step. */
static bool find_holding(Bench *bench, const Packet *packet, Spot doubt, uint64_t trouble, Spot *found)
{
	g_autoptr(GString) out = g_string_new(NULL);
	uint64_t least_clock = 0;
	for (unsigned i = 0; i < MAX_HOLDING_TRIALS; i++) {
		*found = find_past_zeros(bench, packet, doubt, least_clock);
		if (found->at == packet->content_bits)
			break;
		if (events_hold(bench, packet, *found, trouble))
			return true;
		least_clock = clock_at(bench, packet, *found, out) + 1;
	}
	return false;
}

uint64_t events_resume(Bench *bench, const Packet *packet, const Spot *doubts, unsigned count,
                       unsigned *chosen)
{
	*chosen = 0;
	uint64_t trouble = doubts[0].at, worthwhile = 8 * (uint64_t)WORTHWHILE_BYTES;
	Spot best = find_past_zeros(bench, packet, doubts[0], 0), rival;
	bool holds = count > 1 && events_hold(bench, packet, best, trouble);
	/* Where events go on at once and bear out the clock, there is nothing to gain. */
	for (unsigned i = 1; i < count && !(holds && best.at <= doubts[*chosen].at + 2 * worthwhile); i++) {
		if (!find_holding(bench, packet, doubts[i], trouble, &rival) ||
		    (holds && rival.at + worthwhile >= best.at))
			continue;
		Spot undoubted = doubts[0];
		undoubted.at = rival.at;
		if (rival.at > best.at + worthwhile && events_hold(bench, packet, undoubted, trouble))
			continue;
		best = rival;
		holds = true;
		*chosen = i;
	}
	return best.at;
}

static bool events_start_at_byte(Bench *bench, Packet packet, uint64_t offset)
{
	packet.offset = offset;
	packet.content_bits = (bench->window.file->size - offset) * 8;
	return events_start_at(bench, &packet, (Spot){ .end_clock = NO_END });
}

uint64_t events_after_text(Bench *bench, const Packet *packet, uint64_t text)
{
	if (events_start_at_byte(bench, *packet, 0))
		return 0;
	uint64_t earliest = text - MIN(text - 1, PRINTABLE_HEADER_BYTES), after_line = 0;
	for (uint64_t offset = text; offset >= earliest; offset--) {
		if (!window_matches(&bench->window, offset - 1, (const uint8_t *)"\n", 1))
			continue;
		if (events_start_at_byte(bench, *packet, offset))
			return offset;
		after_line = MAX(after_line, offset);
	}
	for (uint64_t offset = text; offset >= earliest; offset--)
		if (events_start_at_byte(bench, *packet, offset))
			return offset;
	return after_line;
}
