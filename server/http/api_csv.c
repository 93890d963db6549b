#include "base/cleanup.h"
#include "http/parameter.h"
#include "query/format.h"
#include "query/listing.h"

typedef struct {
	Store *store;
	Filter *filter;
	Listing *listing; /* NULL until the header is out */
	ListingRange range;
} Table;

static void table_free(void *data)
{
	Table *table = data;
	g_clear_pointer(&table->listing, listing_free);
	filter_free(table->filter);
	store_unref(table->store);
	g_free(table);
}

static bool next_rows(void *data, GString *out)
{
	Table *table = data;
	if (!table->listing) {
		table->listing = listing_new(table->store, table->filter, table->range, format_event_csv);
		return g_string_append(out, FORMAT_CSV_HEADER "\n");
	}
	const GString *rows = listing_next(table->listing);
	return rows && g_string_append_len(out, rows->str, rows->len);
}

static bool read_range(const Subject *subject, ListingRange *range, GError **error)
{
	const Store *store = subject->store;
	int64_t begin_ns = TIME_NONE, end_ns = INT64_MAX;
	if (!parameter_span(subject, &begin_ns, &end_ns, error))
		return false;
	*range = (ListingRange){ store_rank_at(store, begin_ns),
		                 end_ns < INT64_MAX ? store_rank_at(store, end_ns + 1) : UINT64_MAX,
		                 UINT64_MAX };
	return true;
}

Reply route_events_csv(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	Table table = { 0 };
	if (read_range(subject, &table.range, &error))
		table.filter = filter_parse(parameter_text(subject, "filter") ?: "", NULL, &error);
	if (!table.filter)
		return reply_error(error, NULL);
	table.store = store_ref(subject->store);

	g_autoptr(json_t) trace = served_trace_describe(subject->trace, false);
	g_autofree char *name =
	        g_strconcat(json_string_value(json_object_get(trace, "name")), "-events.csv", NULL);
	return reply_as_download(reply_stream("text/csv; charset=utf-8", next_rows,
	                                      g_memdup2(&table, sizeof table), table_free),
	                         name);
}
