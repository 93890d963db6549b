#include "view/view.h"

#include "base/dom.h"
#include "base/paths.h"
#include "view/cost.h"
#include "view/folder.h"
#include "view/query.h"
#include "view/schema.h"

#include <sys/stat.h>

#define VIEW_XML_MAX_BYTES (64 << 10)
#define MAX_MATCHES 4
#define MAX_QUERIES 16
#define REVISION_MAX_FILES 1000

static void sum_files(GChecksum *sum, const char *folder, int *files_left)
{
	g_autoptr(GPtrArray) names = *files_left > 0 ? paths_list(folder, NULL) : NULL;
	g_autoptr(GPtrArray) subfolders = g_ptr_array_new_with_free_func(g_free);
	for (unsigned i = 0; names && i < names->len && (*files_left)-- > 0; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = g_build_filename(folder, name, NULL);
		struct stat status;
		if (*name == '.' || lstat(path, &status) != 0)
			continue;
		int64_t facts[] = { status.st_ino, status.st_size, status.st_ctim.tv_sec,
			            status.st_ctim.tv_nsec };
		g_checksum_update(sum, (const guchar *)name, -1);
		g_checksum_update(sum, (const guchar *)facts, sizeof facts);
		if (S_ISDIR(status.st_mode))
			g_ptr_array_add(subfolders, g_steal_pointer(&path));
	}
	for (unsigned i = 0; i < subfolders->len; i++)
		sum_files(sum, subfolders->pdata[i], files_left);
}

char *view_revision(const char *folder)
{
	g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
	sum_files(sum, folder, &(int){ REVISION_MAX_FILES });
	return g_strndup(g_checksum_get_string(sum), 16);
}

static bool add_query(View *view, const xmlNode *element, GError **error)
{
	if (view->queries->len == MAX_QUERIES)
		return fail_at(error, element,
		               "a view may have at most %d history, latest and model elements", MAX_QUERIES);
	Query *query = query_parse(element, error);
	if (query)
		g_ptr_array_add(view->queries, query);
	return query;
}

static bool set_once(char **slot, char *value, const xmlNode *element, GError **error)
{
	bool is_first = !*slot;
	g_free(*slot);
	*slot = value;
	return is_first ||
	       fail_at(error, element, "a view has only one <%s>; remove this one", dom_name(element));
}

static void match_clear(void *match)
{
	filter_free(((ViewMatch *)match)->filter);
}

static void add_alternative(char **filter, const char *text)
{
	g_autofree char *earlier = *filter;
	*filter = earlier ? g_strdup_printf("(%s) or (%s)", earlier, text) : g_strdup(text);
}

static bool add_match(View *view, const xmlNode *element, GError **error)
{
	if (view->matches->len == MAX_MATCHES)
		return fail_at(error, element, "a view may have at most %d match elements", MAX_MATCHES);
	ViewMatch match = { query_parse_filter(element, error), dom_number(element, "priority", 0) };
	if (!match.filter)
		return false;
	g_array_append_val(view->matches, match);
	const char *text = dom_get(element, "filter");
	view->priority = view->filter ? MAX(view->priority, match.priority) : match.priority;
	add_alternative(&view->filter, text);
	if (match.priority > 0)
		add_alternative(&view->leading_filter, text);
	g_clear_pointer(&view->match, filter_free);
	view->match = filter_parse(view->filter, NULL, NULL);
	return view->match ||
	       fail_at(error, element, "this filter cannot be joined to the other matches by 'or'");
}

static bool read_child(View *view, const xmlNode *child, GError **error)
{
	if (dom_is(child, "description"))
		return set_once(&view->description, dom_line(child), child, error);
	if (dom_is(child, "template"))
		return set_once(&view->template_name, g_strdup(dom_get(child, "href")), child, error);
	if (dom_is(child, "transform"))
		return set_once(&view->transform_name, g_strdup(dom_get(child, "href")), child, error);
	return dom_is(child, "match") ? add_match(view, child, error) : add_query(view, child, error);
}

static bool check_costs(const xmlNode *root, GError **error)
{
	for (const xmlNode *element = root; element; element = dom_next(element, root)) {
		g_autoptr(Filter) filter = query_parse_filter(element, error);
		if (!filter || !cost_check(element, filter, error))
			return false;
	}
	return true;
}

static bool read_definition(View *view, GError **error)
{
	g_autoptr(xmlDoc) doc = folder_read_xml(view->folder, "view.xml", VIEW_XML_MAX_BYTES, error);
	if (!doc || !schema_check(doc, "view.rng", error))
		return false;
	const xmlNode *root = xmlDocGetRootElement(doc);
	view->id = g_strstrip(g_strdup(dom_get(root, "id")));
	view->title = g_strdup(dom_get(root, "title"));
	dom_foreach(child, root)
		if (!read_child(view, child, error))
			return false;
	if (!view->match)
		return fail_at(error, root,
		               "the view does not say which events it shows; add <match filter='...'/>");
	if (!view->template_name)
		return fail_at(error, root, "the view has no drawing; add <template href=\"template.svg\"/>");
	return !g_str_equal(view->origin, "trace") || check_costs(root, error);
}

View *view_load(const char *folder, const char *origin)
{
	View *view = g_atomic_rc_box_new0(View);
	view->origin = origin;
	view->folder = g_canonicalize_filename(folder, NULL);
	view->revision = view_revision(folder);
	view->matches = g_array_new(false, false, sizeof(ViewMatch));
	g_array_set_clear_func(view->matches, match_clear);
	view->queries = g_ptr_array_new_with_free_func((GDestroyNotify)query_free);

	g_autoptr(GError) error = NULL;
	if (!read_definition(view, &error)) {
		view->error = g_utf8_make_valid(error->message, -1);
		g_clear_pointer(&view->filter, g_free);
		g_clear_pointer(&view->leading_filter, g_free);
		g_clear_pointer(&view->match, filter_free);
	}
	if (!view->id)
		view->id = g_filename_display_basename(view->folder);
	if (!view->title)
		view->title = g_strdup(view->id);
	return view;
}

View *view_ref(const View *view)
{
	return g_atomic_rc_box_acquire((View *)view);
}

static void clear_view(void *data)
{
	View *view = data;
	g_free(view->id);
	g_free(view->title);
	g_free(view->description);
	g_free(view->filter);
	g_free(view->leading_filter);
	g_free(view->folder);
	g_free(view->revision);
	g_free(view->error);
	g_clear_pointer(&view->match, filter_free);
	g_free(view->template_name);
	g_free(view->transform_name);
	g_array_unref(view->matches);
	g_ptr_array_unref(view->queries);
}

void view_unref(View *view)
{
	if (view)
		g_atomic_rc_box_release_full(view, clear_view);
}
