#include "ingest/ctf/packet.h"

#include "base/order.h"

#define USUAL_HEADER_BYTES 256
#define USUAL_PADDING_BYTES 4096
#define MAX_HEADER_BYTES (1 << 20)

Bench *bench_new(void)
{
	Bench *bench = g_new0(Bench, 1);
	bench->context = g_string_new(NULL);
	return bench;
}

void bench_free(Bench *bench)
{
	window_clear(&bench->window);
	g_string_free(bench->context, true);
	g_free(bench);
}

void packet_show(Bench *bench, const Packet *packet, uint64_t at, size_t size)
{
	Decoder *decoder = &bench->decoder;
	size_t held = window_show(&bench->window, packet->offset + at / 8, size);
	decoder->bytes = window_bytes_at(&bench->window, packet->offset + at / 8);
	decoder->first_byte = at / 8;
	decoder->end = MIN((decoder->first_byte + held) * 8, packet->content_bits);
}

static HeaderStatus decode_header(Bench *bench, const TracePlan *trace, Packet *packet)
{
	Decoder *decoder = &bench->decoder;
	memset(decoder->role_bits, 0, sizeof decoder->role_bits);
	memset(decoder->slots, 0, CTF_ROLE_COUNT * sizeof *decoder->slots);
	decoder_start(decoder, 0, g_string_truncate(bench->context, 0));
	if (trace->has_magic &&
	    memcmp(decoder->bytes, trace->magic, MIN(decoder->end / 8, sizeof trace->magic)) != 0)
		return HEADER_BAD;
	DecodeStatus status = decode(decoder, &trace->packet_header);
	if (status == DECODE_OK) {
		packet->plan = decoder->role_bits[CTF_ROLE_STREAM_CLASS]
		                       ? g_hash_table_lookup(trace->streams_by_id,
		                                             &decoder->slots[CTF_ROLE_STREAM_CLASS])
		                       : trace->streams;
		if (!packet->plan || !packet->plan->class)
			return HEADER_UNDECLARED;
		status = decode(decoder, &packet->plan->packet_context);
	}
	return status == DECODE_OK ? HEADER_OK : status == DECODE_SHORT ? HEADER_CUT : HEADER_BAD;
}

static void take_sizes(Packet *packet, uint64_t rest)
{
	bool has_total = packet->bits[CTF_ROLE_PACKET_BITS],
	     has_content = packet->bits[CTF_ROLE_CONTENT_BITS];
	uint64_t content = packet->values[has_content ? CTF_ROLE_CONTENT_BITS : CTF_ROLE_PACKET_BITS];
	uint64_t total = has_total ? packet->values[CTF_ROLE_PACKET_BITS] : (content + 7) & ~(uint64_t)7;
	bool is_sized = has_total || has_content;
	packet->size = is_sized ? total / 8 : rest;
	packet->content_bits = is_sized ? content : rest * 8;
	if (!is_sized)
		packet->state = PACKET_UNSIZED;
	else if (total % 8 || content > total || content < packet->header_bits)
		packet->state = PACKET_BAD_SIZE;
}

HeaderStatus packet_read(Bench *bench, const TracePlan *trace, uint64_t offset, Packet *packet)
{
	const Decoder *decoder = &bench->decoder;
	*packet = (Packet){ .offset = offset, .content_bits = UINT64_MAX };
	HeaderStatus status = HEADER_CUT;
	for (size_t size = USUAL_HEADER_BYTES; status == HEADER_CUT; size = decoder->end / 4) {
		packet_show(bench, packet, 0, size);
		status = size > MAX_HEADER_BYTES ? HEADER_BAD : decode_header(bench, trace, packet);
		if (decoder->end / 8 < size)
			break;
	}
	if (status != HEADER_OK) {
		packet->plan = NULL;
		return status;
	}
	packet->header_bits = decoder->at;
	memcpy(packet->values, decoder->slots, sizeof packet->values);
	memcpy(packet->bits, decoder->role_bits, sizeof packet->bits);
	const CtfDescription *description = trace->description;
	packet->is_foreign = packet->bits[CTF_ROLE_UUID] && description->has_uuid &&
	                     memcmp(decoder_bytes_at(decoder, packet->values[CTF_ROLE_UUID]),
	                            description->uuid, sizeof description->uuid) != 0;
	take_sizes(packet, bench->window.file->size - offset);
	return HEADER_OK;
}

static bool is_packet_like(Bench *bench, const TracePlan *trace, const Packet *like, uint64_t offset)
{
	Packet packet;
	return packet_read(bench, trace, offset, &packet) == HEADER_OK &&
	       (trace->has_magic || packet.state == PACKET_WHOLE) &&
	       (!like->plan || (packet.plan->class->id == like->plan->class->id &&
	                        packet.values[CTF_ROLE_STREAM] == like->values[CTF_ROLE_STREAM]));
}

uint64_t packet_find(Bench *bench, const TracePlan *trace, const Packet *like, uint64_t offset, uint64_t stop)
{
	if (trace->has_magic) {
		while ((offset = window_find(&bench->window, offset, stop, trace->magic,
		                             sizeof trace->magic)) < stop &&
		       !is_packet_like(bench, trace, like, offset))
			offset++;
		return offset;
	}
	/* Without a magic number, the only clue is that a tracer's packets tend to be of one size. */
	if (!like->plan || like->state != PACKET_WHOLE)
		return stop;
	offset += (like->size - (offset - like->offset) % like->size) % like->size;
	while (offset < stop && !is_packet_like(bench, trace, like, offset))
		offset += like->size;
	return MIN(offset, stop);
}

static bool is_followed_well(Bench *bench, const TracePlan *trace, const Packet *packet)
{
	uint64_t rest = bench->window.file->size - packet->offset;
	return packet->size == rest ||
	       (packet->size < rest &&
	        (!trace->has_magic || window_matches(&bench->window, packet->offset + packet->size,
	                                             trace->magic, sizeof trace->magic)));
}

/* A size that is too large may end just where a later packet starts. Then the next one is in its padding. */
static bool hides_packet(Bench *bench, const TracePlan *trace, const Packet *packet)
{
	uint64_t content = packet->content_bits / 8, start = packet->offset + content;
	if (!trace->has_magic || packet->size - content < content)
		return false;
	uint64_t stop = MIN(start + USUAL_PADDING_BYTES + 1, packet->offset + packet->size);
	uint64_t offset = packet_find(bench, trace, packet, start, stop);
	Packet hidden;
	return offset < stop && packet_read(bench, trace, offset, &hidden) == HEADER_OK &&
	       packet_compare(&hidden, packet) > 0;
}

void packet_bound(Bench *bench, const TracePlan *trace, const Packet *previous, Packet *packet)
{
	if (packet->state == PACKET_UNSIZED ||
	    (packet->state == PACKET_WHOLE && is_followed_well(bench, trace, packet) &&
	     !hides_packet(bench, trace, packet)))
		return;
	uint64_t rest = bench->window.file->size - packet->offset;
	uint64_t stop = packet->offset + (packet->state == PACKET_WHOLE ? MIN(packet->size, rest) : rest);
	uint64_t after_header = packet->offset + MAX(packet->header_bits / 8, 1);
	uint64_t size = packet_find(bench, trace, trace->has_magic ? packet : previous, after_header, stop) -
	                packet->offset;
	uint64_t content_size = packet->content_bits / 8;
	bool has_content = packet->content_bits >= packet->header_bits && content_size <= size;
	if (packet->state == PACKET_WHOLE && size == packet->size)
		return; /* it is what follows that is broken */
	if (!trace->has_magic && has_content && content_size > 0 &&
	    is_packet_like(bench, trace, packet, packet->offset + content_size))
		size = content_size;
	packet->state = packet->state == PACKET_WHOLE ? PACKET_CUT : PACKET_BAD_SIZE;
	packet->size = size;
	packet->content_bits = has_content ? MIN(packet->content_bits, size * 8) : size * 8;
}

int packet_compare(const Packet *a, const Packet *b)
{
	CtfRole role =
	        a->values[CTF_ROLE_CLOCK] != b->values[CTF_ROLE_CLOCK] ? CTF_ROLE_CLOCK : CTF_ROLE_SEQUENCE;
	return ORDER(a->values[role], b->values[role]);
}
