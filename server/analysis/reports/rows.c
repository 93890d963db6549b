#include "analysis/reports/rows.h"

#include "base/text.h"

#include <inttypes.h>

json_t *rows_id(int64_t id)
{
	return id == ID_NONE ? json_null() : json_integer(id);
}

json_t *rows_time(int64_t time_ns)
{
	return json_sprintf("%" PRId64, time_ns);
}

json_t *rows_for_life(const Life *life)
{
	return json_pack("{so so so}", "tid", rows_id(life->tid), "pid", rows_id(life->pid), "comm",
	                 text_to_json(*life->comm ? life->comm : NULL));
}

typedef struct {
	json_int_t value;
	json_t *row;
} Sortable;

static int largest_first(const void *a, const void *b)
{
	json_int_t x = ((const Sortable *)a)->value, y = ((const Sortable *)b)->value;
	return (x < y) - (x > y);
}

json_t *rows_sort(json_t *rows, const char *member)
{
	g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(Sortable));
	for (size_t i = 0; i < json_array_size(rows); i++) {
		json_t *row = json_incref(json_array_get(rows, i));
		g_array_append_vals(
		        sorted, (&(Sortable){ json_integer_value(json_object_get(row, member)), row }), 1);
	}
	g_array_sort(sorted, largest_first);
	for (unsigned i = 0; i < sorted->len; i++)
		json_array_set_new(rows, i, g_array_index(sorted, Sortable, i).row);
	return rows;
}

bool rows_lack_events(const char *names, const char *set, GError **error)
{
	return td_fail(error, TD_ERROR_INPUT,
	               "this report needs %s events with times, which the trace lacks; record them, with "
	               "tracedeck by --probes %s",
	               names, set);
}

static bool has_role(const Store *store, Role role)
{
	for (uint32_t i = 0; i < store_class_count(store); i++)
		if (store_class(store, i)->meaning.role == role)
			return store_begin_ns(store) != TIME_NONE;
	return false;
}

GArray *rows_collect_lives(const Store *store, bool needs_wakeups, GError **error)
{
	if (has_role(store, ROLE_SWITCH) && (!needs_wakeups || has_role(store, ROLE_WAKEUP)))
		return spans_collect(store);
	rows_lack_events(needs_wakeups ? "sched_switch and sched_waking" : "sched_switch", "sched", error);
	return NULL;
}
