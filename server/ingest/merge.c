#include "ingest/merge.h"

#include "ingest/inflow.h"
#include "ingest/tournament.h"

/* The page and the model lag by one interval, which is a small share of the time so far. */
#define PUBLISH_INTERVAL_SHARE 32
#define MIN_PUBLISH_INTERVAL_US 8000
#define MAX_PUBLISH_INTERVAL_US 150000
#define FOLLOW_INTERVAL_US 30000

typedef struct {
	Reader *reader;
	uint32_t inflow_count;
	GArray *classes;
} Source;

typedef struct {
	Ledger ledger;
	OpenBlock *block;
	GArray *sources;
	GHashTable *offsets; /* from a CTF trace's folder below the trace's, or "."; may be NULL */
	GPtrArray *inflows;
	Tournament *tournament; /* of the inflows that have an event or are waited for */
	GPtrArray *silent;      /* the inflows that are no longer waited for */
	uint64_t event_count;
	int64_t last_ns;
	bool is_following;
	MergeProgress progress;
	void *data;
} Merge;

static int compare_names(const void *a, const void *b)
{
	return strcmp((*(Inflow *const *)a)->name, (*(Inflow *const *)b)->name);
}

static void pass_on(Ledger *ledger, GPtrArray *sentences, bool are_failures)
{
	for (unsigned i = 0; sentences && i < sentences->len; i++)
		ledger_warn(ledger, sentences->pdata[i], are_failures);
	if (sentences)
		g_ptr_array_set_size(sentences, 0);
}

static void open_inflows(Merge *merge, Source *source, GPtrArray *inflows)
{
	Reader *reader = source->reader;
	pass_on(&merge->ledger, reader->warnings, true);
	pass_on(&merge->ledger, reader->remarks, false);
	for (; source->inflow_count < reader->stream_count; source->inflow_count++) {
		g_autoptr(GArray) classes =
		        reader->describe_class ? g_array_ref(source->classes) : inflow_classes_new();
		g_ptr_array_add(inflows, inflow_new(&merge->ledger, reader, source->inflow_count, classes));
	}
}

/* After the inflow has advanced. Returns the index of the one that is next. */
static inline uint32_t line_up(const Merge *merge, const Inflow *inflow)
{
	return G_UNLIKELY(inflow->state == INFLOW_ENDED)
	               ? tournament_withdraw(merge->tournament, inflow->index)
	               : tournament_enter(merge->tournament, inflow->index, inflow->next_ns);
}

/* Takes in the streams that the readers have found since the last time. */
static void add_inflows(Merge *merge)
{
	g_autoptr(GPtrArray) inflows = g_ptr_array_new();
	for (unsigned i = 0; i < merge->sources->len; i++)
		open_inflows(merge, &g_array_index(merge->sources, Source, i), inflows);
	g_ptr_array_sort(inflows, compare_names);
	tournament_grow(merge->tournament, merge->inflows->len + inflows->len);
	for (unsigned i = 0; i < inflows->len; i++) {
		Inflow *inflow = inflows->pdata[i];
		g_autofree char *folder = g_path_get_dirname(inflow->name);
		const int64_t *offset_ns =
		        merge->offsets ? g_hash_table_lookup(merge->offsets, folder) : NULL;
		inflow->offset_ns = offset_ns ? *offset_ns : 0;
		inflow->index = merge->inflows->len;
		g_ptr_array_add(merge->inflows, inflow);
		store_writer_add_stream(merge->ledger.writer, inflow->name);
		inflow_advance(&merge->ledger, inflow);
		line_up(merge, inflow);
	}
}

static void change_origin(Merge *merge, Inflow *inflow, int32_t cpu, bool clamped)
{
	if (inflow->event_count == 0)
		inflow->first_ns = merge->last_ns;
	if (clamped && !inflow->origin.clamped)
		inflow_note_clamp(&merge->ledger, inflow, merge->last_ns);
	inflow->origin.cpu = cpu;
	inflow->origin.clamped = clamped;
	inflow->origin.index = store_writer_origin(merge->ledger.writer, inflow->index, cpu, clamped);
}

/* The slow way, for an event that may tell who runs, or is unusual. */
static G_NO_INLINE uint32_t attribute(Merge *merge, Inflow *inflow, const EventClass *class)
{
	inflow->carries_switches |= class->meaning.role == ROLE_SWITCH;
	int32_t cpu = inflow->cpu;
	uint32_t thread = attribution_add(merge->ledger.attribution, class, inflow->payload, &cpu);
	bool clamped = merge->last_ns != inflow->own_ns;
	if (inflow->event_count == 0 || cpu != inflow->origin.cpu || clamped != inflow->origin.clamped)
		change_origin(merge, inflow, cpu, clamped);
	inflow->clamped_count += clamped;
	bool is_usual = cpu == inflow->cpu && !clamped;
	inflow->runner = is_usual ? attribution_runner(merge->ledger.attribution, cpu) : NULL;
	return thread;
}

/* Makes the inflow's next event the last of the block. True if that must now be ended. */
static inline bool write_event(Merge *merge, Inflow *inflow, InflowClass class)
{
	/* Only a stream that was given up for silent can be behind the others. */
	int64_t time_ns = inflow->last_ns = merge->last_ns = MAX(merge->last_ns, inflow->next_ns);
	uint32_t thread = inflow->runner && class.is_mute && time_ns == inflow->own_ns ? **inflow->runner
	                                                                               : THREAD_UNTOLD;
	if (thread == THREAD_UNTOLD)
		thread = attribute(merge, inflow, class.class);
	inflow->event_count++;
	merge->event_count++;
	return open_block_add(merge->block, time_ns, class.index, inflow->origin.index, thread,
	                      inflow->payload, inflow->unread.end);
}

/* Asks a waiting inflow again. False if it has not got on, and is still worth waiting for. */
static bool get_past_wait(Merge *merge, Inflow *inflow)
{
	int64_t promised_ns = inflow->next_ns;
	inflow_advance(&merge->ledger, inflow);
	if (inflow->state != INFLOW_WAITS || inflow->next_ns > promised_ns) {
		line_up(merge, inflow);
		return true;
	}
	if (g_get_monotonic_time() < inflow->heard_us + READER_PATIENCE_US)
		return false;
	tournament_withdraw(merge->tournament, inflow->index);
	g_ptr_array_add(merge->silent, inflow);
	return true;
}

/*
 * Writes events until the block is full or none is left, and returns NULL. Stops early at an inflow that
 * waits, or whose event is of a new class, and returns that.
 */
static G_NO_INLINE Inflow *fill_block(Merge *merge, bool *is_full)
{
	Inflow *const *inflows = (Inflow **)merge->inflows->pdata;
	for (uint32_t index = tournament_winner(merge->tournament); index != TOURNAMENT_NOBODY;) {
		Inflow *inflow = inflows[index];
		const InflowClass *class = inflow_class(inflow);
		if (G_UNLIKELY(inflow->state != INFLOW_EVENT || !class))
			return inflow;
		bool is_last = write_event(merge, inflow, *class);
		if (G_UNLIKELY(!inflow_take_short_event(inflow)))
			inflow_advance(&merge->ledger, inflow);
		index = line_up(merge, inflow);
		if (G_UNLIKELY(is_last)) {
			*is_full = true;
			break;
		}
	}
	return NULL;
}

/* Writes blocks until the time is up, or no event can be written now; sets *is_idle in that case. */
static bool write_events(Merge *merge, int64_t until_us, bool *is_idle, GError **error)
{
	for (;;) {
		bool is_full = false;
		Inflow *inflow = fill_block(merge, &is_full);
		*is_idle = !is_full;
		if (is_full) {
			if (!store_writer_end_block(merge->ledger.writer, error))
				return false;
			if (g_get_monotonic_time() >= until_us)
				return true;
		} else if (inflow && inflow->state == INFLOW_EVENT) {
			if (!inflow_declare_class(&merge->ledger, inflow, error))
				return false;
		} else if (!inflow || !get_past_wait(merge, inflow)) {
			return true;
		}
	}
}

/* False while a reader expects a new stream. */
static bool look_again(Merge *merge)
{
	bool is_settled = true;
	for (unsigned i = 0; i < merge->sources->len; i++) {
		Reader *reader = g_array_index(merge->sources, Source, i).reader;
		is_settled &= !reader->look_again || reader->look_again(reader, merge->is_following);
	}
	add_inflows(merge);
	for (unsigned i = merge->silent->len; i-- > 0;) {
		Inflow *inflow = merge->silent->pdata[i];
		int64_t heard_us = inflow->heard_us;
		inflow_advance(&merge->ledger, inflow);
		if (inflow->state == INFLOW_WAITS && inflow->heard_us == heard_us && merge->is_following)
			continue;
		g_ptr_array_remove_index_fast(merge->silent, i);
		line_up(merge, inflow);
	}
	return is_settled || !merge->is_following;
}

static int64_t next_publication_us(int64_t start_us)
{
	int64_t now_us = g_get_monotonic_time();
	return now_us + CLAMP((now_us - start_us) / PUBLISH_INTERVAL_SHARE, MIN_PUBLISH_INTERVAL_US,
	                      MAX_PUBLISH_INTERVAL_US);
}

static bool write_all(Merge *merge, GError **error)
{
	bool is_followed = merge->is_following, may_write = look_again(merge);
	int64_t start_us = g_get_monotonic_time();
	for (int64_t until_us = 0;; until_us = next_publication_us(start_us)) {
		bool is_idle = true;
		if (may_write && !write_events(merge, until_us, &is_idle, error))
			return false;
		if (merge->ledger.interruption)
			return td_fail(error, TD_ERROR_SYSTEM, "%s", merge->ledger.interruption->message);
		if (tournament_winner(merge->tournament) == TOURNAMENT_NOBODY && !merge->is_following)
			return true;
		if (!store_writer_publish(merge->ledger.writer, error))
			return false;
		bool is_wanted = merge->progress(merge->ledger.bytes_read, merge->event_count, merge->data);
		if (!is_wanted && !is_followed)
			return td_fail(error, TD_ERROR_SYSTEM, "indexing was stopped");
		if (is_idle && is_wanted)
			g_usleep(FOLLOW_INTERVAL_US);
		if (merge->is_following) {
			merge->is_following = is_wanted;
			may_write = look_again(merge);
		}
	}
}

static bool finish(Merge *merge, GError **error)
{
	const char *failure = merge->ledger.first_failure, *remark = merge->ledger.first_remark;
	if (merge->event_count == 0 && failure)
		return td_fail(error, TD_ERROR_INPUT, "no event can be read: %s%s%s", failure,
		               remark ? "; " : "", remark ?: "");
	for (unsigned i = 0; i < merge->inflows->len; i++)
		inflow_close(&merge->ledger, merge->inflows->pdata[i]);
	ledger_close(&merge->ledger);
	return true;
}

static void source_clear(void *source)
{
	g_array_unref(((Source *)source)->classes);
}

static bool merge_readers(Reader **readers, unsigned count, GHashTable *offsets, StoreWriter *writer,
                          MergeProgress progress, void *data, GError **error)
{
	g_autoptr(Attribution) attribution = attribution_new(writer);
	g_autoptr(GPtrArray) inflows = g_ptr_array_new_with_free_func((GDestroyNotify)inflow_free);
	g_autoptr(GPtrArray) silent = g_ptr_array_new();
	g_auto(Tournament) tournament = { 0 };
	g_autoptr(GArray) sources = g_array_new(false, false, sizeof(Source));
	g_array_set_clear_func(sources, source_clear);
	Merge merge = { .ledger = { .writer = writer, .attribution = attribution },
		        .block = store_writer_block(writer),
		        .sources = sources,
		        .offsets = offsets,
		        .inflows = inflows,
		        .tournament = &tournament,
		        .silent = silent,
		        .last_ns = TIME_NONE,
		        .progress = progress,
		        .data = data };
	for (unsigned i = 0; i < count; i++) {
		Source source = { readers[i], 0, inflow_classes_new() };
		g_array_append_val(sources, source);
		merge.is_following |= readers[i]->look_again != NULL;
	}
	store_writer_set_reader(writer, count == 1 ? readers[0]->name : "both");
	bool is_merged = write_all(&merge, error) && finish(&merge, error);
	g_free(merge.ledger.first_failure);
	g_free(merge.ledger.first_remark);
	g_clear_error(&merge.ledger.interruption);
	return is_merged;
}

bool merge_reader(Reader *reader, StoreWriter *writer, MergeProgress progress, void *data, GError **error)
{
	return merge_readers(&reader, 1, NULL, writer, progress, data, error);
}

bool merge_trace(const TraceFiles *files, const ReadOptions *options, StoreWriter *writer,
                 MergeProgress progress, void *data, GError **error)
{
	g_autoptr(GHashTable) offsets = g_hash_table_new(g_str_hash, g_str_equal);
	for (unsigned i = 0; options->offsets_ns && i < files->traces->len; i++) {
		const char *name =
		        ((const CtfTrace *)files->traces->pdata[i])->folder + strlen(files->folder);
		name += strspn(name, "/");
		g_hash_table_insert(offsets, (char *)(*name ? name : "."), (void *)&options->offsets_ns[i]);
	}
	g_autoptr(GPtrArray) readers = readers_open(files, options, error);
	return readers &&
	       merge_readers((Reader **)readers->pdata, readers->len, offsets, writer, progress, data, error);
}
