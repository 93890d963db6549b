#include "ingest/ctf/compiler.h"
#include "ingest/ctf/plain.h"

#include <inttypes.h>

#define MAX_STREAM_CLASSES 4096
#define MAX_EVENT_CLASSES 100000
#define SMALL_ID_SLACK 256 /* ids get a plain table as long as they leave no wider gap than this allows */
#define PACKET_MAGIC 0xc1fc1fc1

static void find_magic(TracePlan *plan)
{
	const Step *run = plan->packet_header.first;
	if (run == plan->packet_header.stop || run->kind != STEP_RUN || run->count == 0)
		return;
	uint32_t magic = run[1].is_big_endian ? GUINT32_TO_BE(PACKET_MAGIC) : GUINT32_TO_LE(PACKET_MAGIC);
	memcpy(plan->magic, &magic, sizeof magic);
	plan->has_magic = run[1].role == CTF_ROLE_MAGIC && run[1].bits == 32;
}

static bool has_context(const EventPlan *plan)
{
	const CtfField *packet = plan->stream->class->packet_context,
	               *common = plan->stream->class->common_context, *own = plan->class->own_context;
	for (uint32_t i = 0; packet && i < packet->member_count; i++)
		if (plan_shows_in_context(&packet->members[i]))
			return true;
	return (common && common->member_count) || (own && own->member_count);
}

static bool compile_event(Compiler *compiler, StreamPlan *stream, EventPlan *plan, uint32_t class_count)
{
	const CtfEventClass *class = plan->class;
	if (!g_hash_table_insert(stream->by_id, (void *)&class->id, plan))
		return ctf_fail(compiler->error, TD_ERROR_INPUT, class->line,
		                "the event id %" PRIu64 " is declared twice", class->id);
	if (class->id < stream->by_small_id->len)
		stream->by_small_id->pdata[class->id] = plan;
	stream->only_event = class_count == 1 ? plan : NULL;
	plan->stream = stream;
	if (!compile_scope(compiler, CTF_OWN_CONTEXT, class->own_context, &plan->own_context) ||
	    !compile_scope(compiler, CTF_PAYLOAD, class->payload, &plan->payload))
		return false;
	plan->has_context = has_context(plan);
	plain_plan_event(plan, compiler->description);
	return true;
}

static bool compile_stream(Compiler *compiler, StreamPlan *plan, const GPtrArray *events)
{
	const CtfStreamClass *class = plan->class;
	g_ptr_array_set_size(plan->by_small_id, (int)(2 * events->len + SMALL_ID_SLACK));
	if (!compile_scope(compiler, CTF_PACKET_CONTEXT, class->packet_context, &plan->packet_context) ||
	    !compile_scope(compiler, CTF_EVENT_HEADER, class->event_header, &plan->event_header) ||
	    !compile_scope(compiler, CTF_COMMON_CONTEXT, class->common_context, &plan->common_context))
		return false;
	plain_plan_stream(plan);
	for (unsigned i = 0; i < events->len; i++) {
		unsigned shared_nodes = compiler->nodes->len;
		if (!compile_event(compiler, plan, events->pdata[i], events->len))
			return false;
		g_ptr_array_set_size(compiler->nodes, (int)shared_nodes);
	}
	return true;
}

/* Makes the plans, still empty, and a list of event plans for each stream plan. */
static bool sort_classes(TracePlan *plan, GPtrArray *lists, GError **error)
{
	const CtfDescription *description = plan->description;
	for (unsigned i = 0; i < description->stream_classes->len; i++) {
		const CtfStreamClass *class = &g_array_index(description->stream_classes, CtfStreamClass, i);
		plan->streams[i] = (StreamPlan){ .class = class,
			                         .by_small_id = g_ptr_array_new(),
			                         .by_id = g_hash_table_new(g_int64_hash, g_int64_equal) };
		g_ptr_array_add(lists, g_ptr_array_new());
		if (!g_hash_table_insert(plan->streams_by_id, (void *)&class->id, &plan->streams[i]))
			return ctf_fail(error, TD_ERROR_INPUT, class->line,
			                "the stream id %" PRIu64 " is declared twice", class->id);
	}
	for (uint32_t i = 0; i < plan->event_count; i++) {
		const CtfEventClass *class = &g_array_index(description->event_classes, CtfEventClass, i);
		const StreamPlan *stream = g_hash_table_lookup(plan->streams_by_id, &class->stream_class_id);
		if (!stream)
			return ctf_fail(error, TD_ERROR_INPUT, class->line,
			                "the stream id %" PRIu64 " is not declared", class->stream_class_id);
		plan->events[i] = (EventPlan){ .class = class, .number = i };
		g_ptr_array_add(lists->pdata[stream - plan->streams], &plan->events[i]);
	}
	return true;
}

TracePlan *trace_plan_new(CtfDescription *description, GError **error)
{
	g_autoptr(TracePlan) plan = g_new0(TracePlan, 1);
	plan->description = description;
	plan->streams_by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
	plan->event_count = description->event_classes->len;
	if (description->stream_classes->len > MAX_STREAM_CLASSES || plan->event_count > MAX_EVENT_CLASSES) {
		td_fail(error, TD_ERROR_LIMIT, "it declares more than %d kinds of stream or %d of event",
		        MAX_STREAM_CLASSES, MAX_EVENT_CLASSES);
		return NULL;
	}
	plan->streams = g_new0(StreamPlan, description->stream_classes->len + 1);
	plan->events = g_new0(EventPlan, plan->event_count);

	g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
	g_auto(Compiler) compiler;
	compiler_init(&compiler, description, error);
	if (!sort_classes(plan, lists, error) ||
	    !compile_scope(&compiler, CTF_PACKET_HEADER, description->packet_header, &plan->packet_header))
		return NULL;
	for (unsigned i = 0; i < lists->len; i++)
		if (!compile_stream(&compiler, &plan->streams[i], lists->pdata[i]))
			return NULL;
	find_magic(plan);
	return g_steal_pointer(&plan);
}

void trace_plan_free(TracePlan *plan)
{
	if (!plan)
		return;
	for (StreamPlan *stream = plan->streams; stream && stream->class; stream++) {
		g_ptr_array_unref(stream->by_small_id);
		g_hash_table_unref(stream->by_id);
	}
	g_free(plan->streams);
	g_free(plan->events);
	g_hash_table_unref(plan->streams_by_id);
	ctf_description_free(plan->description);
	g_free(plan);
}
