/* The time from each event of one filter to the next of another that has the same key. */
#include "analysis/gaps.h"
#include "analysis/reports/distribution.h"
#include "analysis/walk.h"
#include "base/conveyor.h"
#include "query/filter.h"
#include "query/key.h"

#define IDLE_KEYS_KEPT 16384
#define MARKS_AHEAD 12 /* whose starts are fetched into the cache */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Key, key_free)

typedef struct {
	const Matcher *matcher;
	const Key *key;
} Side;

/* A start or a stop. */
typedef struct {
	uint64_t rank; /* of a start, RANK_NONE once it has been joined */
	int64_t time_ns, tid;
	uint32_t hash, key_bytes : 31, is_start : 1;
	char key[]; /* padded with zeros to whole words */
} Mark;

/* All cores find the marks, and one joins them. */
typedef struct {
	const Store *store;
	const ReportRequest *request;
	Side start, stop;
	const bool *wanted;
	uint64_t begin_rank;
	GString *pieces[CONVEYOR_SLOTS]; /* of Marks */
} Search;

typedef struct {
	const ReportRequest *request;
	Gaps gaps;
	GHashTable *starts;           /* a set of Marks, by key */
	Mark *recent[IDLE_KEYS_KEPT]; /* guesses, by the low bits of the hash */
	Distribution *latencies;
} Join;

static size_t size_of(const Mark *mark)
{
	return sizeof *mark + mark->key_bytes;
}

static guint hash_mark(const void *mark)
{
	return ((const Mark *)mark)->hash;
}

static gboolean have_equal_keys(const void *a, const void *b)
{
	const Mark *x = a, *y = b;
	return x->hash == y->hash && x->key_bytes == y->key_bytes &&
	       memcmp(x->key, y->key, x->key_bytes) == 0;
}

static inline void add_mark(GString *piece, const Side *side, bool is_start, const Event *event, GString *key)
{
	if (!matcher_test(side->matcher, event) || !key_text(side->key, event, NULL, KEY_IDENTITY, key))
		return;
	size_t key_bytes = (key->len / sizeof(uint64_t) + 1) * sizeof(uint64_t);
	Mark *mark = (Mark *)(void *)pack_reserve(piece, sizeof *mark + key_bytes);
	*mark = (Mark){ event->rank,          event->time_ns, event->thread->tid,
		        g_str_hash(key->str), key_bytes,      is_start };
	memset(mark->key + key_bytes - sizeof(uint64_t), 0, sizeof(uint64_t));
	memcpy(mark->key, key->str, key->len);
	piece->len += size_of(mark);
}

/* An event may be both, which measures a period. */
static void find_marks(uint32_t piece, uint32_t slot, void *data)
{
	const Search *search = data;
	GString *marks = g_string_truncate(search->pieces[slot], 0);
	g_autoptr(GString) key = g_string_new(NULL);
	Walk walk;
	walk_start_piece(&walk, search->store, search->wanted, search->begin_rank,
	                 store_event_count(search->store), piece);
	for (const Event *event; (event = walk_next(&walk));) {
		if (event->time_ns == TIME_NONE)
			continue;
		add_mark(marks, &search->stop, false, event, key);
		add_mark(marks, &search->start, true, event, key);
	}
}

/* A start before a loss may have had its stop in it. */
static void measure(const Join *join, const Mark *start, const Mark *stop)
{
	if (start->rank >= join->gaps.known_from && request_takes_time(join->request, start->time_ns) &&
	    request_takes_thread(join->request, start->tid))
		distribution_add(join->latencies, &(Case){ stop->time_ns - start->time_ns, start->rank,
		                                           stop->rank, start->tid, start->time_ns });
}

static void join_mark(Join *join, const Mark *mark)
{
	Mark **start = &join->recent[mark->hash % G_N_ELEMENTS(join->recent)];
	if (!*start || !have_equal_keys(*start, mark))
		*start = g_hash_table_lookup(join->starts, mark);
	if (mark->is_start && *start) {
		**start = *mark;
	} else if (mark->is_start) {
		g_hash_table_add(join->starts, *start = g_memdup2(mark, size_of(mark)));
	} else if (*start && (*start)->rank != RANK_NONE) {
		measure(join, *start, mark);
		(*start)->rank = RANK_NONE;
		/* Keeping a few spares their allocation when they come again. */
		if (g_hash_table_size(join->starts) > IDLE_KEYS_KEPT)
			g_hash_table_remove(join->starts, g_steal_pointer(start));
	}
}

static const Mark *mark_after(const Mark *mark)
{
	return (const void *)(mark->key + mark->key_bytes);
}

static void join_piece(Join *join, const Store *store, const GString *marks)
{
	const Mark *mark = (const void *)marks->str, *end = (const void *)(marks->str + marks->len),
	           *ahead = mark;
	for (unsigned i = 0; i < MARKS_AHEAD && ahead < end; i++)
		ahead = mark_after(ahead);
	for (; mark < end; mark = mark_after(mark)) {
		if (ahead < end) {
			__builtin_prefetch(join->recent[ahead->hash % G_N_ELEMENTS(join->recent)]);
			ahead = mark_after(ahead);
		}
		gaps_reach(&join->gaps, store, mark->rank + 1);
		join_mark(join, mark);
	}
}

static void join_all(Search *search, Distribution *latencies)
{
	g_autoptr(GHashTable) starts = g_hash_table_new_full(hash_mark, have_equal_keys, g_free, NULL);
	g_autofree Join *join = g_new0(Join, 1);
	join->request = search->request;
	join->starts = starts;
	join->latencies = latencies;
	uint32_t count = walk_piece_count(search->begin_rank, store_event_count(search->store));
	g_autoptr(Conveyor) conveyor = conveyor_new(count, find_marks, search);
	for (uint32_t piece = 0, slot;
	     progress_note(search->request->progress, piece, count) && conveyor_next(conveyor, &slot);
	     piece++) {
		join_piece(join, search->store, search->pieces[slot]);
	}
}

static void measure_all(const Store *store, const ReportRequest *request, Side start, Side stop,
                        Distribution *latencies)
{
	g_autofree bool *wanted = g_new0(bool, store_class_count(store) + 1);
	for (uint32_t i = 0; i < store_class_count(store); i++)
		wanted[i] = matcher_admits_class(start.matcher, i) || matcher_admits_class(stop.matcher, i);
	Search search = { store, request, start,
		          stop,  wanted,  .begin_rank = request_begin_rank(request, store) };
	for (uint32_t slot = 0; slot < CONVEYOR_SLOTS; slot++)
		search.pieces[slot] = g_string_new(NULL);
	join_all(&search, latencies);
	for (uint32_t slot = 0; slot < CONVEYOR_SLOTS; slot++)
		g_string_free(search.pieces[slot], true);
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
	g_autoptr(Distribution) latencies = distribution_new(
	        store, json_object(), g_strdup_printf("(%s) || (%s)", request->start, request->stop));
	measure_all(store, request, (Side){ start_matcher, key },
	            (Side){ stop_matcher, stop_key ? stop_key : key }, latencies);
	distribution_finish(latencies, table);
	return true;
}

static const TableColumn columns[] = { DISTRIBUTION_COLUMNS, { 0 } };
const Report reports_latency[] = { { "latency", NULL, columns, NULL, NULL, fill }, { 0 } };
