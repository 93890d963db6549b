#include "analysis/reports/rows.h"
#include "base/cleanup.h"
#include "base/text.h"
#include "store/block.h"

typedef struct {
	uint64_t *by_class, *by_cpu, *by_thread; /* by_cpu starts with the unknown one */
} Counts;

static void count_events(const Store *store, const ReportRequest *request, const Counts *counts)
{
	for (uint32_t index = 0; index < store_block_count(store); index++) {
		Block block = store_block(store, index);
		if (block.last_ns < request->begin_ns || block.first_ns > request->end_ns)
			continue;
		for (uint32_t i = 0; i < block.event_count; i++) {
			Event event = block_event(&block, i);
			if (!request_takes_time(request, event.time_ns) ||
			    !request_takes_thread(request, event.thread->tid))
				continue;
			counts->by_class[event.class->index]++;
			counts->by_cpu[event.cpu + 1]++;
			counts->by_thread[event.thread->index]++;
		}
	}
}

/* Adds to the row under key, and updates its other members from identity. Frees both. */
static void add_count(json_t *groups, char *key, json_t *identity, uint64_t count)
{
	json_t *row = json_object_get(groups, key);
	if (!row && count > 0)
		json_object_set_new(groups, key,
		                    row = json_pack("{sn sn sn sn sn si}", "by", "name", "cpu", "tid", "comm",
		                                    "count", 0));
	if (count > 0) {
		json_t *total = json_object_get(row, "count");
		json_integer_set(total, json_integer_value(total) + (json_int_t)count);
		json_object_update(row, identity);
	}
	json_decref(identity);
	g_free(key);
}

static void move_rows(json_t *rows, json_t *groups)
{
	g_autoptr(json_t) own = json_array();
	const char *key;
	json_t *row;
	json_object_foreach(groups, key, row)
		json_array_append(own, row);
	json_array_extend(rows, rows_sort(own, "count"));
	json_object_clear(groups);
}

static json_t *make(const Store *store, const ReportRequest *request, G_GNUC_UNUSED GError **error)
{
	g_autofree uint64_t *by_class = g_new0(uint64_t, store_class_count(store) + 1);
	g_autofree uint64_t *by_cpu = g_new0(uint64_t, store_cpu_count(store) + 1);
	g_autofree uint64_t *by_thread = g_new0(uint64_t, store_thread_count(store) + 1);
	count_events(store, request, &(Counts){ by_class, by_cpu, by_thread });

	json_t *rows = json_array();
	g_autoptr(json_t) groups = json_object();
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		const char *name = store_class(store, i)->name;
		add_count(groups, g_strdup(name), json_pack("{ss ss}", "by", "name", "name", name),
		          by_class[i]);
	}
	move_rows(rows, groups);
	for (int32_t cpu = ID_NONE; cpu < store_cpu_count(store); cpu++)
		add_count(groups, g_strdup_printf("%d", cpu),
		          json_pack("{ss so}", "by", "cpu", "cpu", rows_id(cpu)), by_cpu[cpu + 1]);
	move_rows(rows, groups);
	for (uint32_t i = 0; i < store_thread_count(store); i++) {
		const Thread *thread = store_thread(store, i);
		const char *comm = thread->tid > 0 ? thread->comm : thread->tid == 0 ? "swapper" : NULL;
		add_count(groups, g_strdup_printf("%jd", (intmax_t)thread->tid),
		          json_pack("{ss so so}", "by", "thread", "tid", rows_id(thread->tid), "comm",
		                    text_to_json(comm)),
		          by_thread[i]);
	}
	move_rows(rows, groups);
	return rows;
}

static const ReportColumn columns[] = {
	{ "by", CELL_TEXT },
	{ "count", CELL_NUMBER },
	{ "name", CELL_TEXT },
	{ "cpu", CELL_NUMBER },
	{ "tid", CELL_NUMBER },
	{ "comm", CELL_TEXT },
	{ 0 },
};
const Report report_events = { "events", columns, make };
