#include "view/views.h"

#include "base/cache.h"
#include "base/cleanup.h"
#include "base/paths.h"
#include "base/text.h"
#include "view/data.h"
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

/* False if the folder is not a view. One whose id is taken is hidden. */
static bool add_view(Views *views, GPtrArray *list, const char *folder, const char *origin)
{
	g_autofree char *definition = g_build_filename(folder, "view.xml", NULL);
	if (!may_enter(folder, origin) || !g_file_test(definition, G_FILE_TEST_EXISTS))
		return false;
	g_autoptr(View) view = load_current(views, folder, origin);
	if (!g_ptr_array_find_with_equal_func(list, view->id, has_id, NULL))
		g_ptr_array_add(list, g_steal_pointer(&view));
	return true;
}

static void add_folder(Views *views, GPtrArray *list, const char *folder, const char *origin)
{
	if (!may_enter(folder, origin) || add_view(views, list, folder, origin))
		return;
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	unsigned most = g_str_equal(origin, "trace") ? MAX_VIEWS_IN_TRACE : MAX_VIEWS_IN_FOLDER;
	for (unsigned i = 0, found = 0; names && i < names->len && found < most; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		found += add_view(views, list, path, origin);
	}
}

static void add_trace(Views *views, GPtrArray *list, const Store *store)
{
	g_autofree char *folder = g_build_filename(store_trace_folder(store), "views", NULL);
	add_folder(views, list, folder, "trace");
}

static int compare_ids(const void *a, const void *b)
{
	return strcmp((*(View *const *)a)->id, (*(View *const *)b)->id);
}

GPtrArray *views_list(Views *views, const Store *store)
{
	GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
	for (char **folder = views->folders; folder && *folder; folder++)
		add_folder(views, list, *folder, "option");
	g_autofree char *own = g_build_filename(g_get_user_config_dir(), "tracedeck", "views", NULL);
	add_folder(views, list, own, "user");
	if (store)
		add_trace(views, list, store);
	g_autofree char *bundled = paths_data("views");
	add_folder(views, list, bundled, "bundled");
	g_ptr_array_sort(list, compare_ids);
	return list;
}

static bool matches(const View *view, const Store *store, const Event *event)
{
	g_autoptr(Matcher) matcher = view->match ? matcher_new(view->match, store) : NULL;
	return matcher && matcher_test(matcher, event);
}

/* Among equals, what the user or the trace's author added comes before what is bundled. */
static int compare_merit(const void *a, const void *b)
{
	const View *first = *(View *const *)a;
	const View *second = *(View *const *)b;
	if (first->priority != second->priority)
		return second->priority - first->priority;
	return g_str_equal(first->origin, "bundled") - g_str_equal(second->origin, "bundled");
}

GPtrArray *views_matching(Views *views, const Store *store, const Event *event)
{
	GPtrArray *list = views_list(views, store);
	for (unsigned i = list->len; i-- > 0;)
		if (!matches(list->pdata[i], store, event))
			g_ptr_array_remove_index(list, i);
	g_ptr_array_sort(list, compare_merit);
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
	const char *nearest = text_nearest(id, ids, list->len);
	if (nearest)
		td_fail(error, TD_ERROR_NOT_FOUND, "there is no view '%s' (did you mean '%s'?)", id, nearest);
	else
		td_fail(error, TD_ERROR_NOT_FOUND, "there is no view '%s'; 'tracedeck view list' names them",
		        id);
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
