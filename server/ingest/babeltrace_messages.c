#include "base/cleanup.h"
#include "base/text.h"
#include "ingest/babeltrace.h"
#include "ingest/class_json.h"
#include "ingest/ctf/clock.h"

#define CPU_FIELD "cpu_id"
#define EVENT_HEADER_BITS 48 /* a guess, for the progress bar alone */

typedef struct {
	uint32_t number;
	bool has_context;
	FieldPlan *common_context, *own_context, *fields;
} ClassPlan;

struct StreamPacker {
	const char *trace_folder;
	bool has_clock;
	int64_t time_ns;
	GHashTable *classes; /* bt_event_class to ClassPlan */
	FieldPlan *packet_plan;
	json_t *packet_members;
	GString *packet_context;    /* packed; it becomes the start of each event's context */
	GString *context, *payload; /* scratch */
};

static json_t *environment_of(const bt_trace *trace)
{
	json_t *environment = json_object();
	for (uint64_t i = 0; i < bt_trace_get_environment_entry_count(trace); i++) {
		const char *name;
		const bt_value *value;
		bt_trace_borrow_environment_entry_by_index_const(trace, i, &name, &value);
		json_object_set_new(environment, name,
		                    bt_value_is_string(value)
		                            ? text_to_json(bt_value_string_get(value))
		                            : json_integer(bt_value_integer_signed_get(value)));
	}
	return environment;
}

static void begin_stream(StreamPacker *stream, GString *batch, const bt_stream *own)
{
	const bt_stream_class *class = bt_stream_borrow_class_const(own);
	stream->has_clock = bt_stream_class_borrow_default_clock_class_const(class) != NULL;
	stream->packet_plan = field_plan_new(bt_stream_class_borrow_packet_context_field_class_const(class),
	                                     CPU_FIELD, stream->packet_members);

	const char *name = bt_stream_get_name(own) ? bt_stream_get_name(own) : "";
	if (g_str_has_prefix(name, stream->trace_folder))
		name += strlen(stream->trace_folder);
	name += strspn(name, "/");
	g_autoptr(json_t) environment = environment_of(bt_stream_borrow_trace_const(own));
	batch_add_stream(batch, name, environment);
}

static void begin_packet(StreamPacker *stream, GString *batch, const bt_packet *packet)
{
	const bt_field *context = bt_packet_borrow_context_field_const(packet);
	if (!context)
		return;
	field_plan_pack(stream->packet_plan, context, g_string_truncate(stream->packet_context, 0));

	const bt_field *cpu = bt_field_structure_borrow_member_field_by_name_const(context, CPU_FIELD);
	if (!cpu || !bt_field_class_type_is(bt_field_get_class_type(cpu), BT_FIELD_CLASS_TYPE_INTEGER))
		return;
	bool is_signed =
	        bt_field_class_type_is(bt_field_get_class_type(cpu), BT_FIELD_CLASS_TYPE_SIGNED_INTEGER);
	pack_count(batch, BATCH_CPU);
	pack_integer(batch, is_signed ? (uint64_t)bt_field_integer_signed_get_value(cpu)
	                              : bt_field_integer_unsigned_get_value(cpu));
}

static void class_plan_free(void *data)
{
	ClassPlan *plan = data;
	field_plan_free(plan->common_context);
	field_plan_free(plan->own_context);
	field_plan_free(plan->fields);
	g_free(plan);
}

static const ClassPlan *declare_class(StreamPacker *stream, GString *batch, const bt_event_class *class)
{
	const bt_stream_class *parent = bt_event_class_borrow_stream_class_const(class);
	json_t *context = json_deep_copy(stream->packet_members), *fields = json_array();
	ClassPlan *plan = g_new(ClassPlan, 1);
	plan->number = g_hash_table_size(stream->classes);
	plan->common_context = field_plan_new(
	        bt_stream_class_borrow_event_common_context_field_class_const(parent), NULL, context);
	plan->own_context = field_plan_new(bt_event_class_borrow_specific_context_field_class_const(class),
	                                   NULL, context);
	plan->fields = field_plan_new(bt_event_class_borrow_payload_field_class_const(class), NULL, fields);
	plan->has_context = json_array_size(context) > 0;
	g_hash_table_insert(stream->classes, (void *)class, plan);

	g_autofree char *description = class_json_event(bt_event_class_get_name(class),
	                                                bt_event_class_get_emf_uri(class), context, fields);
	pack_count(batch, BATCH_CLASS);
	pack_text(batch, description);
	return plan;
}

static int64_t time_of(const bt_clock_snapshot *snapshot)
{
	if (!snapshot)
		return TIME_NONE;
	const bt_clock_class *class = bt_clock_snapshot_borrow_clock_class_const(snapshot);
	CtfClock clock = { .frequency = bt_clock_class_get_frequency(class) };
	int64_t seconds;
	uint64_t cycles;
	bt_clock_class_get_offset(class, &seconds, &cycles);
	ctf_clock_set_offset(&clock, seconds, cycles);
	return ctf_clock_ns(&clock, bt_clock_snapshot_get_value(snapshot));
}

static uint64_t add_event(StreamPacker *stream, GString *batch, const bt_message *message)
{
	const bt_event *event = bt_message_event_borrow_event_const(message);
	const bt_event_class *class = bt_event_borrow_class_const(event);
	const ClassPlan *plan = g_hash_table_lookup(stream->classes, class);
	if (!plan)
		plan = declare_class(stream, batch, class);

	GString *payload = stream->payload;
	payload->len = 0;
	uint64_t bits = EVENT_HEADER_BITS;
	if (plan->has_context) {
		GString *context = stream->context;
		context->len = 0;
		pack_bytes(context, stream->packet_context->str, stream->packet_context->len);
		bits += field_plan_pack(plan->common_context,
		                        bt_event_borrow_common_context_field_const(event), context);
		bits += field_plan_pack(plan->own_context,
		                        bt_event_borrow_specific_context_field_const(event), context);
		pack_string(payload, context->str, context->len);
	}
	bits += field_plan_pack(plan->fields, bt_event_borrow_payload_field_const(event), payload);

	int64_t time_ns = stream->has_clock
	                          ? time_of(bt_message_event_borrow_default_clock_snapshot_const(message))
	                          : TIME_NONE;
	pack_count(batch, BATCH_EVENT + plan->number);
	pack_integer(batch, (uint64_t)time_ns - (uint64_t)stream->time_ns);
	pack_string(batch, payload->str, payload->len);
	stream->time_ns = time_ns;
	return bits;
}

static void add_loss(GString *batch, uint64_t events, uint64_t packets, const bt_clock_snapshot *begin,
                     const bt_clock_snapshot *end)
{
	batch_add_loss(batch, events, packets, time_of(begin), time_of(end));
}

static void add_lost_events(GString *batch, const bt_message *message)
{
	const bt_stream_class *class =
	        bt_stream_borrow_class_const(bt_message_discarded_events_borrow_stream_const(message));
	bool timed = bt_stream_class_discarded_events_have_default_clock_snapshots(class);
	uint64_t count;
	if (bt_message_discarded_events_get_count(message, &count) != BT_PROPERTY_AVAILABILITY_AVAILABLE)
		count = 0;
	add_loss(batch, count, 0,
	         timed ? bt_message_discarded_events_borrow_beginning_default_clock_snapshot_const(message)
	               : NULL,
	         timed ? bt_message_discarded_events_borrow_end_default_clock_snapshot_const(message) : NULL);
}

static void add_lost_packets(GString *batch, const bt_message *message)
{
	const bt_stream_class *class =
	        bt_stream_borrow_class_const(bt_message_discarded_packets_borrow_stream_const(message));
	bool timed = bt_stream_class_discarded_packets_have_default_clock_snapshots(class);
	uint64_t count;
	if (bt_message_discarded_packets_get_count(message, &count) != BT_PROPERTY_AVAILABILITY_AVAILABLE)
		count = 0;
	add_loss(batch, 0, count,
	         timed ? bt_message_discarded_packets_borrow_beginning_default_clock_snapshot_const(message)
	               : NULL,
	         timed ? bt_message_discarded_packets_borrow_end_default_clock_snapshot_const(message)
	               : NULL);
}

uint64_t stream_packer_add(StreamPacker *stream, const bt_message *message, GString *batch)
{
	switch (bt_message_get_type(message)) {
	case BT_MESSAGE_TYPE_EVENT:
		return add_event(stream, batch, message);
	case BT_MESSAGE_TYPE_STREAM_BEGINNING:
		begin_stream(stream, batch, bt_message_stream_beginning_borrow_stream_const(message));
		break;
	case BT_MESSAGE_TYPE_PACKET_BEGINNING:
		begin_packet(stream, batch, bt_message_packet_beginning_borrow_packet_const(message));
		break;
	case BT_MESSAGE_TYPE_DISCARDED_EVENTS:
		add_lost_events(batch, message);
		break;
	case BT_MESSAGE_TYPE_DISCARDED_PACKETS:
		add_lost_packets(batch, message);
		break;
	default:
		break;
	}
	return 0;
}

int64_t stream_packer_time_ns(const StreamPacker *stream)
{
	return stream->time_ns;
}

StreamPacker *stream_packer_new(const char *trace_folder)
{
	StreamPacker *stream = g_new(StreamPacker, 1);
	*stream = (StreamPacker){
		.trace_folder = trace_folder,
		.classes = g_hash_table_new_full(NULL, NULL, NULL, class_plan_free),
		.packet_members = json_array(),
		.packet_context = g_string_new(NULL),
		.context = g_string_new(NULL),
		.payload = g_string_new(NULL),
	};
	return stream;
}

void stream_packer_free(StreamPacker *stream)
{
	g_hash_table_unref(stream->classes);
	field_plan_free(stream->packet_plan);
	json_decref(stream->packet_members);
	g_string_free(stream->packet_context, true);
	g_string_free(stream->context, true);
	g_string_free(stream->payload, true);
	g_free(stream);
}
