/* How many events there are of each name, on each CPU and in each thread. */
#include "analysis/reports/rows.h"
#include "base/cleanup.h"
#include "base/parallel.h"
#include "base/text.h"
#include "store/block.h"

#define ORIGINS_CACHED 1024

typedef struct {
	uint64_t *by_class, *by_cpu, *by_thread; /* by_cpu starts with the unknown one */
	int32_t cpu_places[ORIGINS_CACHED];      /* by origin: its place in by_cpu plus 1, or 0 */
} Counts;

typedef struct {
	const Store *store;
	Progress *progress;
	uint64_t begin_rank, end_rank;
	uint32_t first_block, block_count;
	bool *takes_thread;
	Counts *counts; /* by worker */
} Census;

static int32_t cpu_place(Counts *counts, const Block *block, uint32_t i)
{
	uint64_t origin = column_at(block->origins, i);
	if (origin >= ORIGINS_CACHED)
		return block_event(block, i).cpu + 1;
	if (!counts->cpu_places[origin])
		counts->cpu_places[origin] = block_event(block, i).cpu + 2;
	return counts->cpu_places[origin] - 1;
}

static void count_block(uint32_t piece, uint32_t worker, void *data)
{
	const Census *census = data;
	if (!progress_note(census->progress, piece, census->block_count))
		return;
	Counts *counts = &census->counts[worker];
	Block block = store_block(census->store, census->first_block + piece);
	uint32_t thread_count = store_thread_count(census->store),
	         class_count = store_class_count(census->store);
	uint32_t end = MIN(census->end_rank - block.first_rank, block.event_count);
	for (uint32_t i = MAX(census->begin_rank, block.first_rank) - block.first_rank; i < end; i++) {
		uint64_t thread = column_at(block.threads, i), class = column_at(block.classes, i);
		if (thread >= thread_count || class >= class_count || !census->takes_thread[thread])
			continue;
		counts->by_class[class]++;
		counts->by_cpu[cpu_place(counts, &block, i)]++;
		counts->by_thread[thread]++;
	}
}

static size_t counter_count(const Store *store)
{
	return (size_t)store_class_count(store) + store_cpu_count(store) + 1 + store_thread_count(store);
}

static Counts counts_in(uint64_t *counters, const Store *store)
{
	uint64_t *by_cpu = counters + store_class_count(store);
	return (Counts){ counters, by_cpu, .by_thread = by_cpu + store_cpu_count(store) + 1 };
}

/* The counters of all three kinds, in one array that the caller frees. */
static uint64_t *count_events(const Store *store, const ReportRequest *request)
{
	size_t size = counter_count(store);
	uint64_t *counters = g_new0(uint64_t, size * parallel_workers());
	g_autofree Counts *counts = g_new(Counts, parallel_workers());
	for (uint32_t i = 0; i < parallel_workers(); i++)
		counts[i] = counts_in(counters + i * size, store);
	g_autofree bool *takes_thread = g_new(bool, store_thread_count(store) + 1);
	for (uint32_t i = 0; i < store_thread_count(store); i++)
		takes_thread[i] = request_takes_thread(request, store_thread(store, i)->tid);
	Census census = { store,
		          request->progress,
		          request_begin_rank(request, store),
		          request_end_rank(request, store),
		          .takes_thread = takes_thread,
		          .counts = counts };
	if (census.begin_rank >= census.end_rank)
		return counters;
	census.first_block = store_block_of(store, census.begin_rank);
	census.block_count = store_block_of(store, census.end_rank - 1) + 1 - census.first_block;
	parallel_for(census.block_count, count_block, &census);
	for (size_t i = size; i < size * parallel_workers(); i++)
		counters[i % size] += counters[i];
	return counters;
}

/* Adds to the row that filter selects, whose other members identity updates. Frees both. */
static void add_count(json_t *groups, char *filter, json_t *identity, uint64_t count)
{
	if (count > 0) {
		count += json_integer_value(json_object_get(json_object_get(groups, filter), "count"));
		json_object_update_new(identity,
		                       json_pack("{sI ss}", "count", (json_int_t)count, "filter", filter));
		json_object_set(groups, filter, identity);
	}
	json_decref(identity);
	g_free(filter);
}

static int most_first(const void *a, const void *b)
{
	json_int_t x = json_integer_value(json_object_get(*(json_t *const *)a, "count"));
	json_int_t y = json_integer_value(json_object_get(*(json_t *const *)b, "count"));
	return (x < y) - (x > y);
}

/* Frees groups. */
static void add_rows(Table *table, json_t *groups)
{
	g_autoptr(GPtrArray) rows = g_ptr_array_new();
	const char *filter;
	json_t *row;
	json_object_foreach(groups, filter, row)
		g_ptr_array_add(rows, json_incref(row));
	g_ptr_array_sort(rows, most_first);
	for (unsigned i = 0; i < rows->len; i++)
		table_add_json(table, rows->pdata[i]);
	json_decref(groups);
}

static char *filter_for_id(const char *subject, int64_t id)
{
	return id == ID_NONE ? g_strdup_printf("!(%s >= 0)", subject)
	                     : g_strdup_printf("%s == %jd", subject, (intmax_t)id);
}

static json_t *group_by_name(const Store *store, const Counts *counts)
{
	json_t *groups = json_object();
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		const char *name = store_class(store, i)->name;
		add_count(groups, rows_filter_equal("$name", name),
		          json_pack("{ss ss}", "by", "name", "name", name), counts->by_class[i]);
	}
	return groups;
}

static json_t *group_by_cpu(const Store *store, const Counts *counts)
{
	json_t *groups = json_object();
	for (int32_t cpu = ID_NONE; cpu < store_cpu_count(store); cpu++)
		add_count(groups, filter_for_id("$cpu", cpu),
		          json_pack("{ss so}", "by", "cpu", "cpu", rows_id(cpu)), counts->by_cpu[cpu + 1]);
	return groups;
}

static json_t *group_by_thread(const Store *store, const Counts *counts)
{
	json_t *groups = json_object();
	for (uint32_t i = 0; i < store_thread_count(store); i++) {
		const Thread *thread = store_thread(store, i);
		const char *comm = thread->tid > 0 ? thread->comm : thread->tid == 0 ? "swapper" : NULL;
		add_count(groups, filter_for_id("$tid", thread->tid),
		          json_pack("{ss so so}", "by", "thread", "tid", rows_id(thread->tid), "comm",
		                    text_to_json(comm)),
		          counts->by_thread[i]);
	}
	return groups;
}

static const TableColumn all_columns[] = {
	COLUMN("by", CELL_TEXT),
	COLUMN("count", CELL_COUNT),
	COLUMN("name", CELL_TEXT),
	COLUMN("cpu", CELL_ID),
	COLUMN("tid", CELL_ID),
	COLUMN("comm", CELL_TEXT),
	FILTER_COLUMN,
	{ 0 },
};
static const TableColumn name_columns[] = {
	COLUMN("name", CELL_TEXT), COLUMN("count", CELL_COUNT), FILTER_COLUMN, { 0 }
};
static const TableColumn cpu_columns[] = {
	COLUMN("cpu", CELL_ID), COLUMN("count", CELL_COUNT), FILTER_COLUMN, { 0 }
};
static const TableColumn thread_columns[] = {
	COLUMN("tid", CELL_ID), COLUMN("comm", CELL_TEXT), COLUMN("count", CELL_COUNT), FILTER_COLUMN, { 0 },
};

static bool fill(const Store *store, const ReportRequest *request, Table *table, G_GNUC_UNUSED GError **error)
{
	g_autofree uint64_t *counters = count_events(store, request);
	Counts counts = counts_in(counters, store);
	const TableColumn *columns = table_columns(table);
	if (columns == all_columns || columns == name_columns)
		add_rows(table, group_by_name(store, &counts));
	if (columns == all_columns || columns == cpu_columns)
		add_rows(table, group_by_cpu(store, &counts));
	if (columns == all_columns || columns == thread_columns)
		add_rows(table, group_by_thread(store, &counts));
	return true;
}

const Report reports_events[] = {
	{ "events", NULL, all_columns, NULL, NULL, fill },
	{ "events", "name", name_columns, "count", NULL, fill },
	{ "events", "cpu", cpu_columns, "count", NULL, fill },
	{ "events", "thread", thread_columns, "count", NULL, fill },
	{ 0 },
};
