/* The time from each event of one filter to the next of another that has the same key. */
#include "analysis/reports/distribution.h"
#include "query/filter.h"
#include "query/key.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Key, key_free)

typedef struct {
	uint64_t rank; /* RANK_NONE once it has been joined */
	int64_t time_ns, tid;
} Start;

typedef struct {
	const ReportRequest *request;
	const Matcher *start, *stop;
	const Key *key;
	GString *key_text;
	GHashTable *starts;
	uint64_t known_from; /* a start before the last loss may have had its stop in it */
	Distribution *latencies;
} Join;

/* An event may be both, which measures a period. */
static void join_event(Join *join, const Event *event)
{
	bool stops = matcher_test(join->stop, event), starts = matcher_test(join->start, event);
	if (!(starts || stops) || event->time_ns == TIME_NONE ||
	    !key_text(join->key, event, NULL, KEY_IDENTITY, join->key_text))
		return;
	Start *start = g_hash_table_lookup(join->starts, join->key_text->str);
	if (stops && start && start->rank != RANK_NONE) {
		if (start->rank >= join->known_from && request_takes_time(join->request, start->time_ns) &&
		    request_takes_thread(join->request, start->tid))
			distribution_add(join->latencies, (Case){ event->time_ns - start->time_ns,
			                                          start->rank, event->rank, start->tid });
		start->rank = RANK_NONE;
	}
	if (starts && !start)
		g_hash_table_insert(join->starts, g_strdup(join->key_text->str), start = g_new(Start, 1));
	if (starts)
		*start = (Start){ event->rank, event->time_ns, event->thread->tid };
}

static void join_all(Join *join, const Store *store)
{
	size_t loss_count, next_loss = 0;
	const Loss *losses = store_losses(store, &loss_count);
	for (uint32_t index = 0; index < store_block_count(store); index++) {
		Block block = store_block(store, index);
		for (uint32_t i = 0; i < block.event_count; i++) {
			uint32_t class = block_class_index(&block, i);
			if (!matcher_admits_class(join->start, class) &&
			    !matcher_admits_class(join->stop, class))
				continue;
			Event event = block_event(&block, i);
			for (; next_loss < loss_count && losses[next_loss].rank <= event.rank; next_loss++)
				join->known_from = losses[next_loss].rank;
			join_event(join, &event);
		}
	}
}

static json_t *make(const Store *store, const ReportRequest *request, GError **error)
{
	if (!request->start || !request->stop) {
		td_fail(error, TD_ERROR_USAGE, "the latency report needs two filters, as --start and --stop");
		return NULL;
	}
	g_autoptr(Filter) start = filter_parse(request->start, NULL, error);
	g_autoptr(Filter) stop = start ? filter_parse(request->stop, NULL, error) : NULL;
	g_autoptr(Key) key = stop && request->key ? key_parse(request->key, error) : NULL;
	if (!stop || (request->key && !key))
		return NULL;

	g_autoptr(Matcher) start_matcher = matcher_new(start, store), stop_matcher = matcher_new(stop, store);
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GHashTable) starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_autoptr(Distribution) latencies = distribution_new(json_object());
	join_all(&(Join){ request, start_matcher, stop_matcher, key, text, starts, 0, latencies }, store);
	json_t *rows = json_array();
	distribution_finish(latencies, rows);
	return rows;
}

static const ReportColumn columns[] = { DISTRIBUTION_COLUMNS, { 0 } };
const Report report_latency = { "latency", columns, make };
