/* The time from each event of one filter to the next of another that has the same key. */
#include "analysis/reports/distribution.h"
#include "analysis/walk.h"
#include "query/filter.h"
#include "query/key.h"

#define IDLE_KEYS_KEPT 16384

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Key, key_free)

typedef struct {
	uint64_t rank; /* RANK_NONE once it has been joined */
	int64_t time_ns, tid;
} Start;

typedef struct {
	const ReportRequest *request;
	const Matcher *start, *stop;
	const Key *key, *stop_key;
	GString *key_text;
	GHashTable *starts;
	Distribution *latencies;
} Join;

/* A start before a loss may have had its stop in it. */
static void note_stop(Join *join, const Event *event, uint64_t known_from)
{
	Start *start = g_hash_table_lookup(join->starts, join->key_text->str);
	if (!start || start->rank == RANK_NONE)
		return;
	if (start->rank >= known_from && request_takes_time(join->request, start->time_ns) &&
	    request_takes_thread(join->request, start->tid))
		distribution_add(join->latencies, (Case){ event->time_ns - start->time_ns, start->rank,
		                                          event->rank, start->tid, start->time_ns });
	start->rank = RANK_NONE;
	/* Keeping a few spares their allocation when they come again. */
	if (g_hash_table_size(join->starts) > IDLE_KEYS_KEPT)
		g_hash_table_remove(join->starts, join->key_text->str);
}

static void note_start(Join *join, const Event *event)
{
	Start *start = g_hash_table_lookup(join->starts, join->key_text->str);
	if (!start)
		g_hash_table_insert(join->starts, g_strdup(join->key_text->str), start = g_new(Start, 1));
	*start = (Start){ event->rank, event->time_ns, event->thread->tid };
}

/* An event may be both, which measures a period. */
static void join_event(Join *join, const Event *event, uint64_t known_from)
{
	if (event->time_ns == TIME_NONE)
		return;
	if (matcher_test(join->stop, event) &&
	    key_text(join->stop_key, event, NULL, KEY_IDENTITY, join->key_text))
		note_stop(join, event, known_from);
	if (matcher_test(join->start, event) &&
	    key_text(join->key, event, NULL, KEY_IDENTITY, join->key_text))
		note_start(join, event);
}

static void join_all(Join *join, const Store *store)
{
	g_autofree bool *wanted = g_new0(bool, store_class_count(store) + 1);
	for (uint32_t i = 0; i < store_class_count(store); i++)
		wanted[i] = matcher_admits_class(join->start, i) || matcher_admits_class(join->stop, i);
	for (Walk walk = walk_start(store, wanted, request_begin_rank(join->request, store),
	                            store_event_count(store));
	     walk_next(&walk);)
		join_event(join, &walk.event, walk.known_from);
}

static Filter *parse_filter(const char *what, const char *text, GError **error)
{
	Filter *filter = filter_parse(text, NULL, error);
	if (!filter)
		g_prefix_error(error, "in the %s filter, ", what);
	return filter;
}

static void note_doubt(Table *table, const char *what, const Filter *filter, const Store *store)
{
	g_autofree char *doubt = filter_doubt(filter, store);
	if (doubt)
		table_note(table, "in the %s filter, %s", what, doubt);
}

static bool fill(const Store *store, const ReportRequest *request, Table *table, GError **error)
{
	if (!request->start || !request->stop)
		return td_fail(error, TD_ERROR_USAGE,
		               "the latency report needs two filters, as --start and --stop");
	g_autoptr(Filter) start = parse_filter("start", request->start, error);
	g_autoptr(Filter) stop = start ? parse_filter("stop", request->stop, error) : NULL;
	g_autoptr(Key) key = stop && request->key ? key_parse(request->key, error) : NULL;
	if (!stop || (request->key && !key))
		return false;
	g_autoptr(Key) stop_key = request->stop_key ? key_parse(request->stop_key, error) : NULL;
	if (request->stop_key && !stop_key)
		return false;

	g_autoptr(Matcher) start_matcher = matcher_new(start, store), stop_matcher = matcher_new(stop, store);
	note_doubt(table, "start", start, store);
	note_doubt(table, "stop", stop, store);
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GHashTable) starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_autoptr(Distribution) latencies = distribution_new(
	        json_object(), g_strdup_printf("(%s) || (%s)", request->start, request->stop));
	join_all(&(Join){ request, start_matcher, stop_matcher, key, stop_key ? stop_key : key, text, starts,
	                  latencies },
	         store);
	distribution_finish(latencies, table);
	return true;
}

static const TableColumn columns[] = { DISTRIBUTION_COLUMNS, { 0 } };
const Report reports_latency[] = { { "latency", NULL, columns, NULL, NULL, fill }, { 0 } };
