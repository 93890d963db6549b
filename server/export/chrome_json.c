#include "export/chrome_json.h"

#include "analysis/replay.h"
#include "base/text.h"
#include "export/tracks.h"
#include "query/format.h"
#include "source/names.h"

#define NS_PER_TIMELESS_EVENT 1000

typedef struct {
	const Track *track;
	Event entry;
} OpenCall;

typedef struct {
	const Store *store;
	const ChromeJsonRequest *request;
	const Matcher *matcher;
	Tracks *tracks;
	Names *names;
	GHashTable *open_calls; /* by the rank of the entry */
	GString *out;
	bool has_scheduling;
	int64_t origin_ns, now_ns;
	bool is_in_call; /* the current event begins or ends one */
} Writer;

/* Viewers read times as doubles, in microseconds, so they count from the trace's start. */
static void append_time(GString *out, const char *key, uint64_t ns)
{
	text_append_unsigned(g_string_append(out, key), ns / 1000);
	char fraction[] = { '.', '0' + ns / 100 % 10, '0' + ns / 10 % 10, '0' + ns % 10 };
	g_string_append_len(out, fraction, sizeof fraction);
}

/* Leaves the object open. */
static void begin_record(Writer *writer, const Track *track, const char *category, const char *name,
                         int64_t time_ns)
{
	GString *out = writer->out;
	text_append_json(g_string_append(out, ",\n{\"name\":"), name, strlen(name));
	g_string_append(g_string_append(out, ",\"cat\":\""), category);
	text_append_signed(g_string_append(out, "\",\"pid\":"), track->pid);
	text_append_signed(g_string_append(out, ",\"tid\":"), track->tid);
	append_time(out, ",\"ts\":", (uint64_t)time_ns - writer->origin_ns);
}

/* From then until now, cut to the wanted span. Leaves its args open. */
static void begin_slice(Writer *writer, const Track *track, const char *category, const char *name,
                        int64_t since_ns)
{
	int64_t begin_ns = MAX(since_ns, writer->request->begin_ns);
	begin_record(writer, track, category, name, begin_ns);
	append_time(writer->out, ",\"ph\":\"X\",\"dur\":", (uint64_t)writer->now_ns - begin_ns);
	g_string_append(writer->out, ",\"args\":{");
}

static bool is_wanted_now(const Writer *writer)
{
	return writer->now_ns >= writer->request->begin_ns;
}

static void append_event(GString *out, const Event *event)
{
	text_append_unsigned(g_string_append(out, "\"rank\":"), event->rank);
	format_value_json(g_string_append(out, ",\"fields\":"), event->fields);
}

static const Track *track_in(Writer *writer, const State *state, Context context, uint32_t task, int32_t cpu)
{
	if (context == CONTEXT_TASK && task != INDEX_NONE && state_task(state, task)->tid != 0)
		return tracks_of_task(writer->tracks, TRACK_THREAD, state_task(state, task));
	return tracks_of_cpu(writer->tracks, TRACK_CPU_EVENTS + context, cpu);
}

static int64_t time_of(const Writer *writer, const Event *event)
{
	if (store_begin_ns(writer->store) == TIME_NONE)
		return (int64_t)event->rank * NS_PER_TIMELESS_EVENT;
	return MAX(event->time_ns, writer->origin_ns);
}

static void call_begun(State *state, G_GNUC_UNUSED const Frame *frame, Context context, uint32_t task,
                       const Event *entry, void *data)
{
	Writer *writer = data;
	writer->is_in_call = true;
	if (!matcher_test(writer->matcher, entry))
		return;
	OpenCall *call = g_new(OpenCall, 1);
	*call = (OpenCall){ track_in(writer, state, context, task, entry->cpu), *entry };
	g_hash_table_replace(writer->open_calls, &call->entry.rank, call);
}

static void write_call(Writer *writer, const OpenCall *call, const Frame *frame, const Event *end)
{
	const Event *entry = &call->entry;
	g_autofree char *name =
	        frame->address
	                ? g_strdup(names_of_address(writer->names, writer->store, entry, frame->address))
	                : calls_name(entry, frame->kind);
	begin_slice(writer, call->track, call_kind_name(frame->kind), name ? name : entry->class->name,
	            time_of(writer, entry));
	append_event(writer->out, entry);
	if (end)
		format_value_json(g_string_append(writer->out, ",\"return\":"), end->fields);
	else
		g_string_append(writer->out, ",\"unfinished\":true");
	g_string_append(writer->out, "}}");
}

static void call_ended(G_GNUC_UNUSED State *state, const Frame *frame, const Event *end, void *data)
{
	Writer *writer = data;
	const OpenCall *call = g_hash_table_lookup(writer->open_calls, &frame->entry_rank);
	writer->is_in_call |= call && end;
	if (call && is_wanted_now(writer))
		write_call(writer, call, frame, end);
	g_hash_table_remove(writer->open_calls, &frame->entry_rank);
}

static void write_run(Writer *writer, const Task *task, int64_t since_ns)
{
	const Track *track = tracks_of_cpu(writer->tracks, TRACK_CPU_RUNNING, task->cpu);
	begin_slice(writer, track, "sched", *task->comm ? task->comm : "thread", since_ns);
	text_append_signed(g_string_append(writer->out, "\"tid\":"), task->tid);
	g_string_append(writer->out, "}}");
}

static void state_ending(G_GNUC_UNUSED State *state, const Task *task, G_GNUC_UNUSED TaskState next,
                         G_GNUC_UNUSED const Event *event, void *data)
{
	Writer *writer = data;
	if (!writer->has_scheduling || !is_wanted_now(writer) || task->tid <= 0 ||
	    task->since_ns == TIME_NONE || task->state == TASK_UNKNOWN || task->state == TASK_EXITED)
		return;
	const Track *track = tracks_of_task(writer->tracks, TRACK_THREAD_STATE, task);
	begin_slice(writer, track, "state", task_state_name(task->state), task->since_ns);
	text_append_unsigned(g_string_append(writer->out, "\"rank\":"), task->since_rank);
	g_string_append(writer->out, "}}");
	if (task->state == TASK_RUNNING && task->cpu != ID_NONE)
		write_run(writer, task, task->since_ns);
}

static void write_event(Writer *writer, State *state, const CallRule *rules, const Event *event)
{
	writer->now_ns = time_of(writer, event);
	writer->is_in_call = false;
	uint32_t task = replay_event(state, rules, event);
	if (writer->is_in_call || !is_wanted_now(writer) || !matcher_test(writer->matcher, event))
		return;
	Context context = calls_context(state, &rules[event->class->index], event);
	begin_record(writer, track_in(writer, state, context, task, event->cpu), "event", event->class->name,
	             writer->now_ns);
	append_event(g_string_append(writer->out, ",\"ph\":\"i\",\"s\":\"t\",\"args\":{"), event);
	g_string_append(writer->out, "}}");
}

static void write_losses(Writer *writer)
{
	size_t count;
	const Loss *losses = store_losses(writer->store, &count);
	for (const Loss *loss = losses; loss < losses + count; loss++) {
		Event next =
		        store_event(writer->store, MIN(loss->rank, store_event_count(writer->store) - 1));
		int64_t time_ns = time_of(writer, &next);
		if (loss->kind == LOSS_TIME || time_ns < writer->request->begin_ns ||
		    time_ns > writer->request->end_ns)
			continue;
		begin_record(writer, tracks_of_cpu(writer->tracks, TRACK_CPU_EVENTS, loss->cpu), "loss",
		             "events lost", time_ns);
		g_string_append_printf(writer->out,
		                       ",\"ph\":\"i\",\"s\":\"t\",\"args\":{\"events\":%ju,\"packets\":%ju}}",
		                       (uintmax_t)loss->events, (uintmax_t)loss->packets);
	}
}

static void end_open_slices(Writer *writer, State *state)
{
	for (uint32_t i = 0; i < state->tasks->len; i++) {
		Task *task = state_task(state, i);
		if (task->tid == ID_NONE)
			continue;
		state_ending(state, task, TASK_UNKNOWN, NULL, writer);
		state_pop_frames(state, &task->frame, INDEX_NONE, NULL);
	}
	for (uint32_t i = 0; i < state->cpus->len; i++)
		for (Context context = 0; context < CONTEXT_COUNT; context++)
			state_pop_frames(state, &state_cpu(state, i)->frames[context], INDEX_NONE, NULL);
}

static void flush(Writer *writer, FILE *file)
{
	fwrite(writer->out->str, 1, writer->out->len, file);
	g_string_truncate(writer->out, 0);
}

static void write_events(Writer *writer, FILE *file)
{
	const Store *store = writer->store;
	int64_t end_ns = writer->request->end_ns;
	uint64_t end_rank =
	        end_ns < store_end_ns(store) ? store_rank_at(store, end_ns + 1) : store_event_count(store);
	g_autofree CallRule *rules = calls_make_rules(store);
	g_auto(Replay) replay = { .state = state_new() };
	replay.state->listener = (Listener){ .state_ending = state_ending,
		                             .call_begun = call_begun,
		                             .call_ended = call_ended,
		                             .data = writer };
	for (uint32_t number = 0; replay.rank < end_rank && !ferror(file); number++) {
		Block block = store_block(store, number);
		for (uint32_t i = 0; i < block.event_count && replay.rank < end_rank; i++, replay.rank++) {
			replay_losses(&replay, store);
			Event event = block_event(&block, i);
			write_event(writer, replay.state, rules, &event);
		}
		flush(writer, file);
		writer->request->progress((double)replay.rank / end_rank);
	}
	if (end_rank < store_event_count(store))
		writer->now_ns = MAX(writer->now_ns, end_ns);
	end_open_slices(writer, replay.state);
}

static bool has_scheduling(const Store *store)
{
	for (uint32_t i = 0; i < store_class_count(store); i++)
		if (store_class(store, i)->meaning.role == ROLE_SWITCH)
			return true;
	return false;
}

void chrome_json_write(const Store *store, const ChromeJsonRequest *request, FILE *out)
{
	g_autoptr(Matcher) matcher = matcher_new(request->filter, store);
	g_autoptr(Tracks) tracks = tracks_new(store);
	g_autoptr(Names) names = names_new();
	g_autoptr(GHashTable) open_calls = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
	g_autoptr(GString) text = g_string_new(NULL);
	int64_t origin_ns = store_begin_ns(store) == TIME_NONE ? 0 : store_begin_ns(store);
	Writer writer = { store,     request,    matcher, tracks,
		          names,     open_calls, text,    has_scheduling(store),
		          origin_ns, origin_ns,  false };

	/* Perfetto knows the format by its first key. */
	g_string_append_printf(text,
	                       "{\"traceEvents\":[\n{\"ph\":\"M\",\"name\":\"tracedeck\",\"pid\":0,\"tid\":0,"
	                       "\"args\":{\"trace\":\"%s\",\"begin_ns\":\"%jd\"}}",
	                       store_trace_id(store), (intmax_t)origin_ns);
	if (store_event_count(store)) {
		write_events(&writer, out);
		write_losses(&writer);
	}
	tracks_append_names(tracks, text);
	g_string_append(text, "\n],\n\"displayTimeUnit\":\"ns\"}\n");
	flush(&writer, out);
}
