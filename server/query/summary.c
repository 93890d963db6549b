#include "query/summary.h"

#include "base/cleanup.h"
#include "base/text.h"

#include <inttypes.h>

#define MAX_LOSSES_LISTED 1000

static json_t *time_to_json(int64_t time_ns)
{
	return time_ns == TIME_NONE ? json_null() : json_sprintf("%" PRId64, time_ns);
}

static json_t *count_to_json(uint64_t count)
{
	return count < 1ULL << 53 ? json_integer((json_int_t)count) : json_sprintf("%" PRIu64, count);
}

/* The first CTF trace's value for an entry of the env block; NULL if none has it. */
static json_t *environment_entry(const Store *store, const char *key)
{
	const json_t *environments = store_environments(store);
	for (size_t i = 0; i < json_array_size(environments); i++) {
		json_t *value = json_object_get(json_array_get(environments, i), key);
		if (value)
			return value;
	}
	return NULL;
}

json_t *summary_brief(const Store *store)
{
	const json_t *release = environment_entry(store, "kernel_release");
	return json_pack("{so so so so si ss? ss? sb}", "events", count_to_json(store_event_count(store)),
	                 "lost_events", count_to_json(store_lost_event_count(store)), "begin",
	                 time_to_json(store_begin_ns(store)), "end", time_to_json(store_end_ns(store)),
	                 "cpus", store_cpu_count(store), "tracer",
	                 json_string_value(environment_entry(store, "tracer_name")), "kernel",
	                 json_string_value(release ? release : environment_entry(store, "release")),
	                 "emulated", json_integer_value(environment_entry(store, "emulated")) != 0);
}

static void add_class(json_t *by_name, const EventClass *class)
{
	json_t *entry = json_object_get(by_name, class->name);
	if (!entry) {
		entry = json_pack("{ss si s[]}", "name", class->name, "count", 0, "fields");
		json_object_set_new(by_name, class->name, entry);
		for (uint32_t i = 0; i < class->fields->member_count; i++)
			json_array_append_new(json_object_get(entry, "fields"),
			                      json_string(class->fields->members[i].name));
	}
	json_t *count = json_object_get(entry, "count");
	json_integer_set(count, json_integer_value(count) + (json_int_t) class->event_count);
}

static int compare_class_names(const void *a, const void *b)
{
	return strcmp((*(const EventClass *const *)a)->name, (*(const EventClass *const *)b)->name);
}

/* One entry for each name, in order of name. */
static json_t *list_classes(const Store *store)
{
	g_autoptr(GPtrArray) classes = g_ptr_array_new();
	for (uint32_t i = 0; i < store_class_count(store); i++)
		g_ptr_array_add(classes, (void *)store_class(store, i));
	g_ptr_array_sort(classes, compare_class_names);
	g_autoptr(json_t) by_name = json_object();
	for (unsigned i = 0; i < classes->len; i++)
		add_class(by_name, classes->pdata[i]);

	json_t *list = json_array(), *entry;
	const char *name;
	json_object_foreach(by_name, name, entry)
		json_array_append(list, entry);
	return list;
}

static json_t *list_losses(const Store *store)
{
	static const char *const kinds[] = {
		[LOSS_TRACER] = "tracer", [LOSS_DAMAGE] = "damage", [LOSS_TIME] = "time"
	};
	size_t count;
	const Loss *losses = store_losses(store, &count);
	json_t *list = json_array();
	for (size_t i = 0; i < MIN(count, MAX_LOSSES_LISTED); i++) {
		const Loss *loss = &losses[i];
		json_array_append_new(
		        list,
		        json_pack("{so so so so so so so ss so}", "rank", count_to_json(loss->rank), "stream",
		                  text_to_json(store_stream_name(store, loss->stream)), "cpu",
		                  loss->cpu == ID_NONE ? json_null() : json_integer(loss->cpu), "begin",
		                  time_to_json(loss->begin_ns), "end", time_to_json(loss->end_ns), "events",
		                  count_to_json(loss->events), "packets", count_to_json(loss->packets),
		                  "kind", kinds[loss->kind], "cause", text_to_json(loss->cause)));
	}
	return list;
}

static char *clocks_path(const Store *store)
{
	return g_strdup_printf("%s/clocks-%s", store_derived_folder(store), store_generation(store));
}

bool summary_save_clocks(const Store *store, const json_t *clocks, GError **error)
{
	g_autofree char *path = clocks_path(store);
	return json_dump_file(clocks, path, JSON_COMPACT) == 0 ||
	       td_fail_errno(error, "cannot write %s", path);
}

static json_t *list_clocks(const Store *store)
{
	g_autofree char *path = clocks_path(store);
	return json_load_file(path, 0, NULL) ?: json_array();
}

json_t *summary_full(const Store *store)
{
	json_t *warnings = json_array();
	for (const char *const *warning = store_warnings(store); *warning; warning++)
		json_array_append_new(warnings, text_to_json(*warning));

	json_t *summary = json_pack("{ss ss?}", "id", store_trace_id(store), "reader", store_reader(store));
	json_object_update_new(summary, summary_brief(store));
	json_object_set_new(summary, "clocks", list_clocks(store));
	json_object_update_new(summary, json_pack("{so si so so so}", "warnings", warnings, "streams",
	                                          store_stream_count(store), "environments",
	                                          json_deep_copy(store_environments(store)), "classes",
	                                          list_classes(store), "losses", list_losses(store)));
	return summary;
}

json_t *summary_of_nothing(bool full)
{
	json_t *summary = json_pack("{si si sn sn si sn sn sb}", "events", 0, "lost_events", 0, "begin",
	                            "end", "cpus", 0, "tracer", "kernel", "emulated", false);
	if (full)
		json_object_update_new(summary, json_pack("{sn s[] si s[] s[] s[] s[]}", "reader", "warnings",
		                                          "streams", 0, "environments", "classes", "losses",
		                                          "clocks"));
	return summary;
}
