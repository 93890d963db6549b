#include "view/data.h"

#include "base/cache.h"
#include "base/clock.h"
#include "query/format.h"
#include "view/data_writer.h"
#include "view/history.h"
#include "view/latest.h"
#include "view/model_xml.h"

#define MAX_INDEXES 64

/* A stranger's view gets less time in one go. Indexing goes on from where it stopped at the next request. */
#define INDEXING_MS 60000
#define STRANGER_INDEXING_MS 1500

struct DataSource {
	Cache *indexes;
	Dictionaries *dictionaries;
};

typedef struct {
	DataSource *source;
	DataWriter writer;
	const Event *event;
	int64_t deadline_us;
	uint64_t previous_end_rank; /* one past the view's previous event; 0 if there is none */
	DataWriter previous;        /* the content of <previous> */
} Build;

DataSource *data_source_new(Dictionaries *dictionaries)
{
	DataSource *source = g_new(DataSource, 1);
	source->indexes = cache_new(MAX_INDEXES);
	source->dictionaries = dictionaries;
	return source;
}

void data_source_free(DataSource *source)
{
	cache_free(source->indexes);
	g_free(source);
}

static CacheSlot *hold_index(const Build *build, const char *signature)
{
	g_autofree char *name = g_strconcat(store_generation(build->writer.store), signature, NULL);
	return cache_hold(build->source->indexes, name);
}

static GArray *find_history(const Build *build, const char *signature, const HistoryRange *range)
{
	g_autoptr(CacheSlot) slot = hold_index(build, signature);
	if (!slot->value)
		*slot = (CacheSlot){ history_index_new(), (GDestroyNotify)history_index_free };
	return history_find(slot->value, build->writer.store, range, build->deadline_us);
}

static bool write_previous_event(Build *build, const View *view)
{
	if (build->event->rank == 0)
		return true;
	g_autofree char *signature = g_strconcat("match", view->filter, NULL);
	HistoryRange range = { &(Selector){ .filter = view->match }, "", build->event->rank - 1,
		               .before = 1 };
	g_autoptr(GArray) ranks = find_history(build, signature, &range);
	if (ranks && ranks->len > 0) {
		Event event = store_event(build->writer.store, g_array_index(ranks, uint64_t, 0));
		data_write_event(&build->previous, &event, NULL);
		build->previous_end_rank = event.rank + 1;
	}
	return ranks;
}

static void open_query(DataWriter *writer, const char *tag, const Query *query)
{
	g_string_append_printf(writer->out, "<%s", tag);
	data_write_attribute(writer, "name", query->name);
	g_string_append_c(writer->out, '>');
}

static bool write_history(Build *build, const Query *query)
{
	g_autoptr(GString) key = g_string_new(NULL);
	bool has_key = key_text(query->same, build->event, NULL, KEY_IDENTITY, key);
	HistoryRange range = { &query->selector, key->str, build->event->rank, has_key ? query->before : 0,
		               has_key ? query->after : 0 };
	g_autoptr(GArray) ranks = find_history(build, query->signature, &range);
	if (!ranks)
		return false;
	open_query(&build->writer, "history", query);
	for (unsigned i = 0; i < ranks->len; i++) {
		Event event = store_event(build->writer.store, g_array_index(ranks, uint64_t, i));
		data_write_event(&build->writer, &event, NULL);
	}
	g_string_append(build->writer.out, "</history>");
	return true;
}

/* An event's fields, or the item of its list. */
static Value value_at(const Query *query, const Event *event, Place place)
{
	Value list;
	if (!query->each || !key_value(query->each, event, &list))
		return event->fields;
	Children items = value_children(list);
	for (uint32_t i = 0; i <= place.item; i++)
		children_next(&items);
	return items.value;
}

static bool same_content(const Store *store, const Query *query, Place a, Place b)
{
	if (place_compare(a, b) == 0)
		return true;
	g_autoptr(GString) first = g_string_new(NULL);
	g_autoptr(GString) second = g_string_new(NULL);
	Event event = store_event(store, a.rank);
	format_value_json(first, value_at(query, &event, a));
	event = store_event(store, b.rank);
	format_value_json(second, value_at(query, &event, b));
	return g_string_equal(first, second);
}

static void write_entry(DataWriter *writer, const Query *query, const LatestEntry *entry, const char *change)
{
	Event event = store_event(writer->store, entry->newest.rank);
	Value value = value_at(query, &event, entry->newest);
	g_autoptr(GString) key = g_string_new(NULL);
	key_text(query->selector.key, &event, query->each ? &value : NULL, KEY_DISPLAY, key);

	g_autoptr(GString) markup = g_string_new(NULL);
	DataWriter attributes = { .out = markup };
	data_write_attribute(&attributes, "key", key->str);
	data_write_number(&attributes, "since", entry->since.rank);
	data_write_attribute(&attributes, "change", change);
	if (query->each)
		data_write_item(writer, &event, query->each_path, value, markup->str);
	else
		data_write_event(writer, &event, markup->str);
}

/* Both lists are in order of birth, and an object that is in both was born at the same place. */
static void write_states(Build *build, const Query *query, const GArray *before, const GArray *now)
{
	for (unsigned b = 0, n = 0; (b < before->len || n < now->len) && !data_is_full(&build->writer);) {
		const LatestEntry *old = b < before->len ? &g_array_index(before, LatestEntry, b) : NULL;
		const LatestEntry *new = n < now->len ? &g_array_index(now, LatestEntry, n) : NULL;
		int order = !old ? 1 : !new ? -1 : place_compare(old->since, new->since);
		const char *change = order < 0 ? "removed" : order > 0 ? "added" : NULL;
		if (old && new &&order == 0 &&
		    !same_content(build->writer.store, query, old->newest, new->newest))
			change = "changed";
		if (old && order <= 0)
			write_entry(&build->previous, query, old, change);
		if (new &&order >= 0)
			write_entry(&build->writer, query, new, change);
		b += order <= 0;
		n += order >= 0;
	}
}

static GArray *find_latest(const Build *build, const Query *query, uint64_t end_rank)
{
	g_autoptr(CacheSlot) slot = hold_index(build, query->signature);
	if (!slot->value)
		*slot = (CacheSlot){ latest_index_new(), (GDestroyNotify)latest_index_free };
	return latest_find(slot->value, query, build->writer.store, end_rank, build->deadline_us);
}

static bool write_latest(Build *build, const Query *query)
{
	g_autoptr(GArray) before = find_latest(build, query, build->previous_end_rank);
	g_autoptr(GArray) now = before ? find_latest(build, query, build->event->rank + 1) : NULL;
	if (!now)
		return false;
	open_query(&build->writer, "latest", query);
	open_query(&build->previous, "latest", query);
	write_states(build, query, before, now);
	g_string_append(build->writer.out, "</latest>");
	g_string_append(build->previous.out, "</latest>");
	return true;
}

static bool fail_late(GError **error)
{
	return td_fail(error, TD_ERROR_LIMIT,
	               "indexing the view's state this far into the trace takes long; ask again to go on, or "
	               "narrow its filters");
}

static bool write_query(Build *build, const Query *query, GError **error)
{
	build->writer.fields = build->previous.fields = query->fields;
	switch (query->kind) {
	case QUERY_HISTORY:
		return write_history(build, query) || fail_late(error);
	case QUERY_LATEST:
		return write_latest(build, query) || fail_late(error);
	default:
		return model_xml_write(&build->writer, query->name, build->event, error);
	}
}

static void open_document(DataWriter *writer, const Event *event)
{
	const json_t *environment = event->class->environment;
	g_string_append(writer->out, "<data");
	if (store_begin_ns(writer->store) != TIME_NONE)
		data_write_number(writer, "begin", store_begin_ns(writer->store));
	data_write_attribute(writer, "tracer",
	                     json_string_value(json_object_get(environment, "tracer_name")));
	data_write_attribute(writer, "kernel",
	                     json_string_value(json_object_get(environment, "kernel_release")));
	g_string_append_c(writer->out, '>');
	data_write_event(writer, event, NULL);
}

GString *data_build(DataSource *source, const View *view, const Store *store, const Event *event,
                    GError **error)
{
	const Dictionary *dictionary = dictionaries_for_trace(source->dictionaries, store);
	g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
	g_autoptr(GString) out = g_string_new(NULL);
	g_autoptr(GString) previous = g_string_new(NULL);
	int64_t allowed_ms = g_str_equal(view->origin, "trace") ? STRANGER_INDEXING_MS : INDEXING_MS;
	Build build = {
		.source = source,
		.writer = { out, store, dictionary, entries, NULL },
		.previous = { previous, store, dictionary, entries, NULL },
		.event = event,
		.deadline_us = clock_thread_us() + allowed_ms * 1000,
	};
	open_document(&build.writer, event);
	if (!write_previous_event(&build, view)) {
		fail_late(error);
		return NULL;
	}
	for (unsigned i = 0; i < view->queries->len; i++)
		if (!write_query(&build, view->queries->pdata[i], error))
			return NULL;
	g_string_append_printf(out, "<previous>%s</previous></data>", previous->str);
	if (data_is_full(&build.writer)) {
		td_fail(error, TD_ERROR_LIMIT,
		        "the view's data is larger than %d MiB; lower before, after or max in view.xml",
		        DATA_MAX_BYTES >> 20);
		return NULL;
	}
	return g_steal_pointer(&out);
}
