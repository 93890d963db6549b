#include "tour/stop.h"

#include "base/text.h"
#include "tour/document.h"

#define MAX_LISTED 200

json_t *stop_from_link(const char *link, GError **error)
{
	g_autofree char *address = g_strndup(link, strcspn(link, "#"));
	const char *mark = strchr(address, '?');
	g_autoptr(GHashTable) parameters =
	        g_uri_parse_params(mark ? mark + 1 : address, -1, "&", G_URI_PARAMS_WWW_FORM, NULL);
	if (!parameters || !g_hash_table_contains(parameters, "e")) {
		td_fail(error, TD_ERROR_USAGE,
		        "the link does not say what to show; take it from the page's Copy link, and quote "
		        "it");
		return NULL;
	}
	g_hash_table_remove(parameters, "token");
	json_t *state = json_object();
	GHashTableIter each;
	void *name, *value;
	for (g_hash_table_iter_init(&each, parameters); g_hash_table_iter_next(&each, &name, &value);)
		json_object_set_new(state, name, text_to_json(value));
	return json_pack("{so}", "state", state);
}

bool stop_has(const json_t *stop, const char *name, const char *value)
{
	g_autofree char *text = tour_stop_parameter(stop, name);
	return text && *text && (!value || g_str_equal(text, value));
}

bool stop_shows_timeline(const json_t *stop)
{
	if (stop_has(stop, "max", NULL))
		return stop_has(stop, "max", "timeline");
	if (stop_has(stop, "timeline", NULL))
		return !stop_has(stop, "timeline", "0");
	return stop_has(stop, "range", NULL) || stop_has(stop, "selection", NULL) ||
	       stop_has(stop, "lane", NULL) || stop_has(stop, "pins", NULL) || stop_has(stop, "lanes", NULL);
}

bool stop_shows_report(const json_t *stop)
{
	return stop_has(stop, "report", NULL) &&
	       (!stop_has(stop, "max", NULL) || stop_has(stop, "max", "reports"));
}

bool stop_shows_event(const json_t *stop)
{
	return !stop_shows_report(stop) && !stop_has(stop, "max", "timeline");
}

bool stop_span(const json_t *stop, const char *name, StopSpan *span)
{
	g_autofree char *text = tour_stop_parameter(stop, name);
	g_auto(GStrv) ends = g_strsplit(text ? text : "", "_", 2);
	StopSpan found;
	if (!ends[0] || !g_ascii_string_to_signed(ends[0], 10, INT64_MIN, INT64_MAX, &found.begin_ns, NULL) ||
	    !g_ascii_string_to_signed(ends[ends[1] != NULL], 10, found.begin_ns, INT64_MAX, &found.end_ns,
	                              NULL))
		return false;
	*span = found;
	return true;
}

int64_t stop_number(const json_t *stop, const char *name, uint32_t most, int64_t fallback)
{
	g_autofree char *text = tour_stop_parameter(stop, name);
	int64_t number;
	return text && g_ascii_string_to_signed(text, 10, 0, most, &number, NULL) ? number : fallback;
}

char **stop_list(const json_t *stop, const char *name)
{
	g_autofree char *text = tour_stop_parameter(stop, name);
	return g_strsplit(text ? text : "", ",", MAX_LISTED);
}
