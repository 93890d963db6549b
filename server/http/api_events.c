#include "analysis/details.h"
#include "base/text.h"
#include "http/parameter.h"
#include "query/format.h"

#define DEFAULT_LIMIT 200
#define MAX_LIMIT 10000
#define MAX_CANDIDATE 100000
#define IMPATIENT_US 100000

typedef struct {
	const Request *request;
	int64_t deadline_us;
} Patience;

static bool is_out_of_patience(void *data)
{
	const Patience *patience = data;
	return g_get_monotonic_time() > patience->deadline_us || request_is_abandoned(patience->request);
}

static bool read_page_request(const Subject *subject, PageRequest *page, GError **error)
{
	bool by_rank = parameter_text(subject, "from"), by_time = parameter_text(subject, "at");
	bool by_offset = parameter_text(subject, "offset");
	if (by_rank + by_time + by_offset > 1)
		return td_fail(error, TD_ERROR_USAGE, "give only one of from, at and offset");

	uint64_t start = 0, limit = DEFAULT_LIMIT;
	int64_t time_ns = 0;
	if (!parameter_count(subject, "from", 0, UINT64_MAX, &start, error) ||
	    !parameter_count(subject, "offset", 0, UINT64_MAX, &start, error) ||
	    !parameter_time(subject, "at", &time_ns, error) ||
	    !parameter_count(subject, "limit", 0, MAX_LIMIT, &limit, error))
		return false;
	*page = (PageRequest){ .by_offset = by_offset,
		               .start = by_time ? store_rank_at(subject->store, time_ns) : start,
		               .limit = limit };
	return true;
}

/* Appends an object's members to the JSON object that out ends with, and frees it. */
static void extend_object(GString *out, json_t *members)
{
	g_autofree char *text = json_dumps(members, JSON_COMPACT);
	json_decref(members);
	out->str[out->len - 1] = ',';
	g_string_append(out, text + 1);
}

static void append_events(GString *out, const Subject *subject, const GArray *events, bool with_summary)
{
	g_autoptr(Summariser) summariser =
	        with_summary ? summariser_new(dictionaries_for_trace(subject->services->dictionaries,
	                                                             subject->store))
	                     : NULL;
	for (unsigned i = 0; i < events->len; i++) {
		const Event *event = &g_array_index(events, Event, i);
		format_event_json(i ? g_string_append_c(out, ',') : out, event);
		if (!summariser)
			continue;
		summariser_append_json(summariser,
		                       g_string_append(g_string_truncate(out, out->len - 1), ",\"summary\":"),
		                       event);
		g_string_append_c(out, '}');
	}
}

Reply route_events(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	PageRequest request = { 0 };
	bool with_summary = false, waits = true;
	if (!read_page_request(subject, &request, &error) ||
	    !parameter_flag(subject, "summary", &with_summary, &error) ||
	    !parameter_flag(subject, "wait", &waits, &error))
		return reply_error(error, NULL);
	const char *filter = parameter_text(subject, "filter");
	FilterSpan fault;
	g_autoptr(Matches) matches =
	        served_trace_matches(subject->trace, filter ? filter : "", &fault, &error);
	if (!matches)
		return reply_error(error, json_pack("{sI sI}", "position", (json_int_t)fault.position,
		                                    "length", (json_int_t)fault.length));

	Patience patience = { subject->request, waits ? INT64_MAX : g_get_monotonic_time() + IMPATIENT_US };
	request.gives_up = is_out_of_patience;
	request.data = &patience;
	g_auto(Page) page = matches_page(matches, subject->store, request);
	bool is_complete = store_is_complete(subject->store);
	GString *out = g_string_new("{\"events\":[");
	append_events(out, subject, page.events, with_summary);
	extend_object(g_string_append(out, "]}"),
	              json_pack("{so sI sb sf so so}", "offset",
	                        page.is_exact ? json_integer((json_int_t)page.offset) : json_null(), "total",
	                        (json_int_t)page.total, "complete",
	                        page.is_exact && page.progress == 1 && is_complete, "progress", page.progress,
	                        "next", page.next_rank < 0 ? json_null() : json_integer(page.next_rank),
	                        "note", text_to_json(is_complete ? page.doubt : NULL)));
	return reply_with_status(reply_json_text(out), page.is_exact ? 200 : 202);
}

Reply route_event(const Subject *subject)
{
	const Event *event = &subject->event;
	const Dictionary *dictionary =
	        dictionaries_for_trace(subject->services->dictionaries, subject->store);
	g_autoptr(GPtrArray) views = views_matching(subject->services->views, subject->store, event);
	GString *out = g_string_new(NULL);
	format_event_json(out, event);
	extend_object(out, details_of(dictionary, event));
	extend_object(out, json_pack("{so so sb}", "views", route_describe_views(views), "stream",
	                             text_to_json(store_stream_name(subject->store, event->stream)),
	                             "time_clamped", event->time_clamped));
	return reply_json_text(out);
}

/* Takes the source over. jansson would need milliseconds for a large file's text. */
static Reply reply_source(json_t *source)
{
	const json_t *text = json_object_get(source, "text");
	GString *out = g_string_new("{\"text\":");
	text_append_json(out, json_string_value(text), json_string_length(text));
	json_object_del(source, "text");
	extend_object(g_string_append_c(out, '}'), source);
	return reply_json_text(out);
}

Reply route_source(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	SourceRequest request = { .part = parameter_text(subject, "part"), .wait = true };
	uint64_t candidate = 0;
	if (!parameter_count(subject, "candidate", 0, MAX_CANDIDATE, &candidate, &error) ||
	    !parameter_flag(subject, "wait", &request.wait, &error))
		return reply_error(error, NULL);
	request.candidate = candidate;
	json_t *source =
	        source_find(subject->services->finder, subject->store, &subject->event, request, &error);
	if (!source)
		return reply_error(error, NULL);
	return source_is_pending(source) ? reply_with_status(reply_json(source), 202) : reply_source(source);
}
