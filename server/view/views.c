#include "view/views.h"

#include "base/cache.h"
#include "base/cleanup.h"
#include "base/paths.h"
#include "base/text.h"
#include "view/data.h"
#include "view/lanes_file.h"
#include "view/pool.h"

#include <libxml/parser.h>
#include <libxml/relaxng.h>

#define MAX_VIEWS_IN_FOLDER 100
#define MAX_VIEWS_IN_TRACE 20
#define MAX_LOADED_VIEWS 512

struct Views {
	char **folders;
	Cache *loaded; /* View by folder */
	DataSource *data;
	Pool *pool;
};

Views *views_new(const char *const *folders, Dictionaries *dictionaries, GError **error)
{
	for (const char *const *folder = folders; folder && *folder; folder++)
		if (!g_file_test(*folder, G_FILE_TEST_IS_DIR)) {
			td_fail(error, TD_ERROR_NOT_FOUND,
			        "%s is not a folder; name a view's folder, or a folder of them", *folder);
			return NULL;
		}
	/* libxml2 does not guard the first use of these against threads. */
	xmlInitParser();
	xmlRelaxNGInitTypes();

	Views *views = g_new(Views, 1);
	views->folders = g_strdupv((char **)folders);
	views->loaded = cache_new(MAX_LOADED_VIEWS);
	views->data = data_source_new(dictionaries);
	views->pool = pool_new();
	return views;
}

void views_free(Views *views)
{
	if (!views)
		return;
	g_strfreev(views->folders);
	cache_free(views->loaded);
	data_source_free(views->data);
	pool_free(views->pool);
	g_free(views);
}

static View *load_current(Views *views, const char *folder, const char *origin)
{
	g_autofree char *name = g_strconcat(origin, ":", folder, NULL);
	g_autofree char *revision = view_revision(folder);
	g_autoptr(CacheSlot) slot = cache_hold(views->loaded, name);
	const View *known = slot->value;
	if (!known || !g_str_equal(known->revision, revision)) {
		view_unref(slot->value);
		*slot = (CacheSlot){ view_load(folder, origin), (GDestroyNotify)view_unref };
	}
	return view_ref(slot->value);
}

static gboolean has_id(const void *view, const void *id)
{
	return g_str_equal(((const View *)view)->id, id);
}

/* A link in a stranger's trace must not lead us to the user's own files. */
static bool may_enter(const char *folder, const char *origin)
{
	return !g_str_equal(origin, "trace") || !g_file_test(folder, G_FILE_TEST_IS_SYMLINK);
}

/* A look through the places where views are, for the folders that hold one kind of file. */
typedef struct Survey Survey;
struct Survey {
	Views *views;
	const char *file;
	void (*add)(const Survey *survey, const char *folder, const char *origin);
	GPtrArray *list;
	json_t *problems;
};

/* False if the folder lacks the file. */
static bool try_folder(const Survey *survey, const char *folder, const char *origin)
{
	g_autofree char *definition = g_build_filename(folder, survey->file, NULL);
	if (!may_enter(folder, origin) || !g_file_test(definition, G_FILE_TEST_EXISTS))
		return false;
	survey->add(survey, folder, origin);
	return true;
}

static void survey_place(const Survey *survey, const char *folder, const char *origin)
{
	if (!may_enter(folder, origin) || try_folder(survey, folder, origin))
		return;
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	unsigned most = g_str_equal(origin, "trace") ? MAX_VIEWS_IN_TRACE : MAX_VIEWS_IN_FOLDER;
	for (unsigned i = 0, found = 0; names && i < names->len && found < most; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		found += try_folder(survey, path, origin);
	}
}

static void survey_places(const Survey *survey, const Store *store)
{
	for (char **folder = survey->views->folders; folder && *folder; folder++)
		survey_place(survey, *folder, "option");
	g_autofree char *own = g_build_filename(g_get_user_config_dir(), "tracedeck", "views", NULL);
	survey_place(survey, own, "user");
	g_autofree char *carried = store ? g_build_filename(store_trace_folder(store), "views", NULL) : NULL;
	if (carried)
		survey_place(survey, carried, "trace");
	g_autofree char *bundled = paths_data("views");
	survey_place(survey, bundled, "bundled");
}

/* One whose id is taken is hidden. */
static void add_view(const Survey *survey, const char *folder, const char *origin)
{
	g_autoptr(View) view = load_current(survey->views, folder, origin);
	if (!g_ptr_array_find_with_equal_func(survey->list, view->id, has_id, NULL))
		g_ptr_array_add(survey->list, g_steal_pointer(&view));
}

static gboolean lanes_have_id(const void *definition, const void *id)
{
	return g_str_equal(((const LaneDefinition *)definition)->id, id);
}

static void add_lanes(const Survey *survey, const char *folder, const char *origin)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(LaneDefinition) definition = lanes_file_load(folder, g_str_equal(origin, "trace"), &error);
	if (definition &&
	    !g_ptr_array_find_with_equal_func(survey->list, definition->id, lanes_have_id, NULL))
		g_ptr_array_add(survey->list, g_steal_pointer(&definition));
	if (!error || !survey->problems)
		return;
	g_autofree char *name = g_path_get_basename(folder);
	g_prefix_error(&error, "in %s, ", name);
	json_array_append_new(survey->problems, text_to_json(error->message));
}

GPtrArray *views_list_lanes(Views *views, const Store *store, json_t *problems)
{
	GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)lane_definition_free);
	survey_places(&(Survey){ views, LANES_FILE, add_lanes, list, problems }, store);
	return list;
}

static int compare_ids(const void *a, const void *b)
{
	return strcmp((*(View *const *)a)->id, (*(View *const *)b)->id);
}

GPtrArray *views_list(Views *views, const Store *store)
{
	GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
	survey_places(&(Survey){ views, "view.xml", add_view, list, NULL }, store);
	g_ptr_array_sort(list, compare_ids);
	return list;
}

static bool matches(const View *view, const Store *store, const Event *event)
{
	g_autoptr(Matcher) matcher = view->match ? matcher_new(view->match, store) : NULL;
	return matcher && matcher_test(matcher, event);
}

typedef struct {
	const Store *store;
	const Event *event;
} Occasion;

static int priority_at(const View *view, const Occasion *occasion)
{
	int priority = INT16_MIN;
	for (unsigned i = 0; view->matches->len > 1 && i < view->matches->len; i++) {
		const ViewMatch *match = &g_array_index(view->matches, ViewMatch, i);
		g_autoptr(Matcher) matcher = matcher_new(match->filter, occasion->store);
		if (matcher_test(matcher, occasion->event))
			priority = MAX(priority, match->priority);
	}
	return view->matches->len > 1 ? priority : view->priority;
}

/* Among equals, what the user or the trace's author added comes before what is bundled. */
static int compare_merit(const void *a, const void *b, void *occasion)
{
	const View *first = *(View *const *)a;
	const View *second = *(View *const *)b;
	int difference = priority_at(second, occasion) - priority_at(first, occasion);
	if (difference)
		return difference;
	return g_str_equal(first->origin, "bundled") - g_str_equal(second->origin, "bundled");
}

GPtrArray *views_matching(Views *views, const Store *store, const Event *event)
{
	GPtrArray *list = views_list(views, store);
	for (unsigned i = list->len; i-- > 0;)
		if (!matches(list->pdata[i], store, event))
			g_ptr_array_remove_index(list, i);
	g_ptr_array_sort_with_data(list, compare_merit, &(Occasion){ store, event });
	return list;
}

View *views_find(Views *views, const Store *store, const char *id, GError **error)
{
	g_autoptr(GPtrArray) list = views_list(views, store);
	g_autofree const char **ids = g_new0(const char *, list->len + 1);
	for (unsigned i = 0; i < list->len; i++) {
		if (has_id(list->pdata[i], id))
			return view_ref(list->pdata[i]);
		ids[i] = ((const View *)list->pdata[i])->id;
	}
	g_autofree char *hint = text_suggestion(id, ids, list->len);
	td_fail(error, TD_ERROR_NOT_FOUND, "there is no view '%s'%s", id,
	        *hint ? hint : "; 'tracedeck view list' names them");
	return NULL;
}

static GString *build_data(Views *views, const View *view, const Store *store, const Event *event,
                           GError **error)
{
	if (view->error) {
		td_fail(error, TD_ERROR_INPUT, "%s", view->error);
		return NULL;
	}
	if (!matches(view, store, event)) {
		td_fail(error, TD_ERROR_NOT_FOUND,
		        "the view '%s' does not match event %" G_GUINT64_FORMAT
		        " (%s); pick an event for which: %s",
		        view->id, event->rank, event->class->name, view->filter);
		return NULL;
	}
	return data_build(views->data, view, store, event, error);
}

GBytes *views_render(Views *views, const View *view, const Store *store, const Event *event, ViewTheme theme,
                     GError **error)
{
	g_autoptr(GString) data = build_data(views, view, store, event, error);
	return data ? pool_render(views->pool, view, data->str, theme, error) : NULL;
}

GBytes *views_data(Views *views, const View *view, const Store *store, const Event *event, GError **error)
{
	g_autoptr(GString) data = build_data(views, view, store, event, error);
	if (!data)
		return NULL;
	g_autoptr(xmlDoc) doc = xmlReadMemory(data->str, data->len, NULL, "UTF-8", XML_PARSE_HUGE);
	xmlChar *indented = NULL;
	int size = 0;
	xmlDocDumpFormatMemoryEnc(doc, &indented, &size, "UTF-8", true);
	return g_bytes_new_with_free_func(indented, size, xmlFree, indented);
}

bool views_check(Views *views, const View *view, GError **error)
{
	if (view->error)
		return td_fail(error, TD_ERROR_INPUT, "%s", view->error);
	g_autoptr(GBytes) nothing = pool_render(views->pool, view, NULL, VIEW_THEME_AUTO, error);
	return nothing;
}
