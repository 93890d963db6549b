#include "tour/document.h"

#include "base/cleanup.h"

#include <math.h>

#define FORMAT "tracedeck-tour"
#define VERSION 1
#define MAX_STOPS 1000
#define MAX_NUMBER 999999999999999 /* any reader of JSON keeps this many digits */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool is_absent(const json_t *value)
{
	return !value || json_is_null(value);
}

static bool check_texts(const json_t *object, const char *const *names, GError **error)
{
	for (; *names; names++) {
		const json_t *value = json_object_get(object, *names);
		if (!is_absent(value) && !json_is_string(value))
			return td_fail(error, TD_ERROR_INPUT, "\"%s\" must be text in double quotes", *names);
	}
	return true;
}

static bool check_flag(const json_t *object, const char *name, GError **error)
{
	const json_t *value = json_object_get(object, name);
	return is_absent(value) || json_is_boolean(value) ||
	       td_fail(error, TD_ERROR_INPUT, "\"%s\" must be true or false, without quotes", name);
}

static bool check_stop(const json_t *stop, GError **error)
{
	json_t *state = json_object_get(stop, "state"), *value;
	if (!json_is_object(state))
		return td_fail(error, TD_ERROR_INPUT,
		               "it needs a \"state\" with a link's parameters, such as {\"e\": 12}");
	const char *name;
	json_object_foreach(state, name, value) {
		if (!is_absent(value) && !json_is_string(value) && !json_is_number(value))
			return td_fail(error, TD_ERROR_INPUT, "\"%s\" in its state must be text or a number",
			               name);
		if (fabs(json_number_value(value)) > MAX_NUMBER)
			return td_fail(
			        error, TD_ERROR_INPUT,
			        "\"%s\" in its state is too long for a number; put it in double quotes",
			        name);
	}
	g_autofree char *rank = tour_stop_parameter(stop, "e");
	if (rank && !g_ascii_string_to_unsigned(rank, 10, 0, MAX_NUMBER, NULL, NULL))
		return td_fail(error, TD_ERROR_INPUT, "\"e\" in its state must be an event's rank, not '%s'",
		               rank);
	return check_texts(stop, (const char *const[]){ "title", "note", "question", NULL }, error) &&
	       check_flag(stop, "cover", error);
}

static bool check_stops(const json_t *stops, GError **error)
{
	if (!json_is_array(stops))
		return td_fail(error, TD_ERROR_INPUT, "it needs a list of \"stops\"");
	if (json_array_size(stops) > MAX_STOPS)
		return td_fail(error, TD_ERROR_LIMIT, "it has more than %d stops; split it", MAX_STOPS);
	for (size_t i = 0; i < json_array_size(stops); i++) {
		if (!check_stop(json_array_get(stops, i), error)) {
			g_prefix_error(error, "stop %zu: ", i + 1);
			return false;
		}
	}
	return true;
}

static bool check_tour(const json_t *tour, GError **error)
{
	if (g_strcmp0(json_string_value(json_object_get(tour, "format")), FORMAT) != 0)
		return td_fail(error, TD_ERROR_INPUT,
		               "this is not a tour, which has \"format\": \"" FORMAT
		               "\"; choose a file that the page exported");
	double version = json_number_value(json_object_get(tour, "version"));
	if (version > VERSION)
		return td_fail(error, TD_ERROR_INPUT,
		               "it is a tour of version %g and this tracedeck reads version %d; upgrade it",
		               version, VERSION);
	if (version != VERSION)
		return td_fail(error, TD_ERROR_INPUT, "it needs \"version\": %d, without quotes", VERSION);
	return check_texts(tour, (const char *const[]){ "title", "description", "trace", NULL }, error) &&
	       check_flag(tour, "ordered", error) && check_stops(json_object_get(tour, "stops"), error);
}

static json_t *load(GBytes *bytes, GError **error)
{
	size_t size, mark = strlen(BYTE_ORDER_MARK);
	const char *text = g_bytes_get_data(bytes, &size);
	if (size > TOUR_MAX_BYTES) {
		td_fail(error, TD_ERROR_LIMIT, "a tour may have at most 1 MiB; split it");
		return NULL;
	}
	size_t start = size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
	json_error_t fault;
	json_t *tour = json_loadb(size ? text + start : "", size - start, JSON_REJECT_DUPLICATES, &fault);
	if (!tour && size == start)
		td_fail(error, TD_ERROR_INPUT, "it is empty; export the tour again");
	else if (!tour && json_error_code(&fault) == json_error_null_character)
		td_fail(error, TD_ERROR_INPUT, "line %d: a text may not hold \\u0000; remove it", fault.line);
	else if (!tour)
		td_fail(error, TD_ERROR_INPUT, "line %d: %s; a tour is JSON, saved as UTF-8", fault.line,
		        fault.text);
	return tour;
}

json_t *tour_parse(GBytes *text, const char *name, GError **error)
{
	g_autoptr(json_t) tour = load(text, error);
	if (tour && check_tour(tour, error))
		return g_steal_pointer(&tour);
	g_prefix_error(error, "%s: ", name);
	return NULL;
}

GBytes *tour_format(const json_t *tour)
{
	g_autofree char *text = json_dumps(tour, JSON_INDENT(2));
	return g_string_free_to_bytes(g_string_append_c(g_string_new(text), '\n'));
}

bool tour_is_ordered(const json_t *tour)
{
	return !json_is_false(json_object_get(tour, "ordered"));
}

char *tour_stop_parameter(const json_t *stop, const char *name)
{
	const json_t *value = json_object_get(json_object_get(stop, "state"), name);
	return json_is_number(value) ? g_strdup_printf("%.15g", json_number_value(value))
	                             : g_strdup(json_string_value(value));
}
