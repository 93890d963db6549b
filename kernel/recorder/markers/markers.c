#include "recorder/markers/markers.h"

#include "base/cleanup.h"
#include "recorder/markers/format.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The last slot of a new descriptor table: out of the way of a program's own numbers, without growing it. */
enum {
	INHERITED_FD = 63,
	MAX_WARNINGS = 50
};

/* The first marker that had some name. */
typedef struct {
	char *place;
	char *format;
	char *fields_tsdl;
	bool contradicted;
} FirstUse;

struct Markers {
	int device;
	int marks;
	GStrv patterns;
	bool *matched; /* by pattern */
	MarkerDeclarer declare;
	void *data;
	GHashTable *first_uses; /* by name */
	GPtrArray *warnings;
};

static void first_use_free(void *data)
{
	FirstUse *use = data;
	g_free(use->place);
	g_free(use->format);
	g_free(use->fields_tsdl);
	g_free(use);
}

void markers_free(Markers *markers)
{
	if (!markers)
		return;
	if (markers->marks >= 0)
		close(markers->marks);
	g_strfreev(markers->patterns);
	g_free(markers->matched);
	g_hash_table_unref(markers->first_uses);
	g_ptr_array_unref(markers->warnings);
	g_free(markers);
}

G_GNUC_PRINTF(2, 3) static void warn(Markers *markers, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	if (markers->warnings->len < MAX_WARNINGS)
		g_ptr_array_add(markers->warnings, g_strdup_vprintf(format, arguments));
	va_end(arguments);
}

static bool pattern_matches(const char *pattern, const char *module, const char *name)
{
	const char *colon = strchr(pattern, ':');
	if (!colon)
		return g_pattern_match_simple(pattern, name);
	g_autofree char *wanted = g_strdelimit(g_strndup(pattern, colon - pattern), "-", '_');
	return g_pattern_match_simple(wanted, module) && g_pattern_match_simple(colon + 1, name);
}

static bool is_wanted(Markers *markers, const struct td_marker_site *site, const char *name)
{
	bool wanted = site->in_program;
	for (size_t i = 0; markers->patterns[i]; i++)
		if (pattern_matches(markers->patterns[i], site->module, name))
			wanted = markers->matched[i] = true;
	return wanted;
}

/* The macros take a bare name, but quotes are an easy thing to add. */
static char *name_of(const struct td_marker_site *site)
{
	size_t length = strlen(site->name);
	bool quoted = length >= 2 && site->name[0] == '"' && site->name[length - 1] == '"';
	return g_utf8_make_valid(site->name + quoted, (gssize)length - 2 * quoted);
}

static char *place_of(const struct td_marker_site *site)
{
	return *site->file ? g_strdup_printf("%s:%u", site->file, site->line) : g_strdup("tracedeck mark");
}

static char *uri_of(const struct td_marker_site *site, const char *name)
{
	GString *uri = g_string_new("tracedeck:marker?symbol=");
	g_string_append_uri_escaped(uri, name, NULL, false);
	if (*site->module)
		g_string_append_uri_escaped(g_string_append(uri, "&module="), site->module, NULL, false);
	if (*site->file) {
		g_string_append_uri_escaped(g_string_append(uri, "&file="), site->file, "/", false);
		g_string_append_printf(uri, "&line=%u", site->line);
	}
	return g_string_free(uri, false);
}

static void compare_with_first_use(Markers *markers, const struct td_marker_site *site, const char *name,
                                   const MarkerFormat *format)
{
	g_autofree char *place = place_of(site);
	const char *text = site->format + strspn(site->format, " ");
	FirstUse *first = g_hash_table_lookup(markers->first_uses, name);
	if (!first) {
		FirstUse use = { g_steal_pointer(&place), g_strdup(text), g_strdup(format->fields_tsdl),
			         false };
		g_hash_table_insert(markers->first_uses, g_strdup(name), g_memdup2(&use, sizeof use));
	} else if (!first->contradicted && !g_str_equal(first->fields_tsdl, format->fields_tsdl)) {
		first->contradicted = true;
		warn(markers,
		     "the marker %s has two formats, \"%s\" (%s) and \"%s\" (%s), so its events have "
		     "different fields; "
		     "rename one",
		     name, first->format, first->place, text, place);
	}
}

static bool declare_site(Markers *markers, const struct td_marker_site *site, char *name,
                         struct td_marker_layout *layout, GError **error)
{
	g_auto(MarkerFormat) format = { 0 };
	if (site->too_long)
		return td_fail(error, TD_ERROR_LIMIT,
		               "its name is over %zu bytes or its format over %zu; shorten it",
		               sizeof site->name - 1, sizeof site->format - 1);
	if (!marker_check_name(name, error) ||
	    !marker_format_parse(&format, site->format, site->in_program, error))
		return false;
	g_autofree char *uri = uri_of(site, name);
	PlanEvent event = { .name = name, .uri = uri, .context_tsdl = "", .fields_tsdl = format.fields_tsdl };
	int id = markers->declare(&event, markers->data, error);
	if (id < 0)
		return false;
	compare_with_first_use(markers, site, name, &format);
	*layout = format.layout;
	layout->event = id;
	return true;
}

/* A marker that cannot be recorded stays off, and the recording goes on. */
static bool answer(Markers *markers, const struct td_marker_site *site, GError **error)
{
	struct td_marker_layout layout = { 0 };
	g_autofree char *name = name_of(site);
	g_autoptr(GError) cause = NULL;
	if (is_wanted(markers, site, name) && !declare_site(markers, site, name, &layout, &cause)) {
		g_autofree char *place = place_of(site);
		warn(markers, "the marker %s (%s) was not recorded: %s", name, place, cause->message);
	}
	return TEMP_FAILURE_RETRY(ioctl(markers->device, TD_ANSWER_MARKER, &layout)) == 0 ||
	       td_fail_errno(error, "cannot enable the marker %s", name);
}

bool markers_serve(Markers *markers, GError **error)
{
	struct td_marker_site site;
	while (TEMP_FAILURE_RETRY(ioctl(markers->device, TD_NEXT_MARKER, &site)) == 0)
		if (!answer(markers, &site, error))
			return false;
	if (errno == ENOSPC)
		warn(markers,
		     "only the first %d markers were recorded; put what varies in a field, not in the name",
		     TD_MAX_MARKER_SITES);
	else if (errno != ENOENT)
		return td_fail_errno(error, "cannot ask the module for markers");
	return true;
}

Markers *markers_new(int device, char *const *patterns, MarkerDeclarer declare, void *data, GError **error)
{
	g_autoptr(Markers) markers = g_new0(Markers, 1);
	markers->device = device;
	markers->patterns = patterns ? g_strdupv((char **)patterns) : g_new0(char *, 1);
	markers->matched = g_new0(bool, g_strv_length(markers->patterns));
	markers->declare = declare;
	markers->data = data;
	markers->first_uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, first_use_free);
	markers->warnings = g_ptr_array_new_with_free_func(g_free);
	g_auto(Fd) opened = ioctl(device, TD_OPEN_MARKS, 0);
	markers->marks = opened < 0 ? -1 : fcntl(opened, F_DUPFD_CLOEXEC, INHERITED_FD);
	if (markers->marks < 0 || (markers->patterns[0] && ioctl(device, TD_WATCH_MARKERS, 0) != 0)) {
		td_fail_errno(error, "cannot set up markers");
		return NULL;
	}
	return markers_serve(markers, error) ? g_steal_pointer(&markers) : NULL;
}

int markers_descriptor(const Markers *markers)
{
	return markers->marks;
}

void markers_warn(const Markers *markers, void (*tell)(const char *format, ...))
{
	for (guint i = 0; i < markers->warnings->len; i++)
		tell("%s", (const char *)markers->warnings->pdata[i]);
	for (size_t i = 0; markers->patterns[i]; i++)
		if (!markers->matched[i])
			tell("no marker matched '%s'; check the name, and that its driver was loaded",
			     markers->patterns[i]);
}

bool markers_may_overlap(const char *marker_pattern, const char *event_pattern)
{
	const char *colon = strchr(marker_pattern, ':');
	const char *name = colon ? colon + 1 : marker_pattern;
	return g_pattern_match_simple(name, event_pattern) || g_pattern_match_simple(event_pattern, name);
}
