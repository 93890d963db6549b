#include "export/pack.h"

#include "base/paths.h"
#include "export/bundle.h"
#include "source/gather.h"
#include "tour/tours.h"

#define MAX_DEPTH 32

typedef struct {
	const Store *store;
	const PackRequest *request;
	Bundle *bundle;
} Packer;

/* Links are not followed, since a stranger's trace could point at the user's own files. */
static bool add_folder(const Packer *packer, const char *folder, const char *inside, unsigned depth,
                       GError **error)
{
	g_autoptr(GPtrArray) names = paths_list(folder, error);
	for (unsigned i = 0; names && i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = g_build_filename(folder, name, NULL);
		g_autofree char *member = g_build_filename(inside, name, NULL);
		struct stat status;
		if (*name == '.' || bundle_has(packer->bundle, member) || lstat(path, &status) != 0)
			continue;
		if (S_ISREG(status.st_mode)) {
			bundle_add_file(packer->bundle, member, path);
		} else if (S_ISDIR(status.st_mode) && depth < MAX_DEPTH) {
			if (!add_folder(packer, path, member, depth + 1, error))
				return false;
		} else {
			g_autofree char *sentence = g_strdup_printf(
			        "%s is left out, since only plain files and folders are packed", path);
			packer->request->warn(sentence);
		}
	}
	return names;
}

static bool draws_something(const View *view, const Store *store)
{
	g_autoptr(Matcher) matcher = view->match ? matcher_new(view->match, store) : NULL;
	Event first;
	return matcher && matcher_next(matcher, 0, &first);
}

/* The user's view takes the place of the trace's own, as it does here. Every tracedeck has the bundled ones.
 */
static bool add_views(const Packer *packer, GError **error)
{
	g_autoptr(GPtrArray) views = views_list(packer->request->views, packer->store);
	for (unsigned i = 0; i < views->len; i++) {
		const View *view = views->pdata[i];
		if (g_str_equal(view->origin, "bundled") || g_str_equal(view->origin, "trace") ||
		    !draws_something(view, packer->store))
			continue;
		g_autofree char *inside = g_build_filename("views", view->id, NULL);
		if (!add_folder(packer, view->folder, inside, 0, error))
			return false;
	}
	return true;
}

static void add_tours(const Packer *packer)
{
	g_autoptr(GPtrArray) tours = tours_list(packer->store);
	for (unsigned i = 0; i < tours->len; i++) {
		const Tour *tour = tours->pdata[i];
		g_autofree char *member = g_strdup_printf("tours/%s.json", tour->id);
		if (tour->text && g_str_equal(tour->origin, "user"))
			bundle_add_bytes(packer->bundle, member, tour->text);
	}
}

static void add_dictionaries(const Packer *packer)
{
	const char *const *paths = packer->request->dictionaries;
	for (unsigned i = 0; paths && paths[i]; i++) {
		g_autofree char *member = g_strdup_printf("dictionary/0-added-%02u.xml", i + 1);
		bundle_add_file(packer->bundle, member, paths[i]);
	}
}

static void add_even_if_linked(const Packer *packer, const char *member)
{
	g_autofree char *path = g_build_filename(store_trace_folder(packer->store), member, NULL);
	bundle_add_file(packer->bundle, member, path);
}

/* A link that has yielded events is part of the trace, wherever it points. */
static void add_streams(const Packer *packer)
{
	for (uint32_t i = 0; i < store_stream_count(packer->store); i++) {
		int64_t first_ns, last_ns;
		store_stream_span(packer->store, i, &first_ns, &last_ns);
		if (first_ns == TIME_NONE)
			continue;
		const char *name = store_stream_name(packer->store, i), *slash = strrchr(name, '/');
		g_autofree char *metadata =
		        g_strdup_printf("%.*smetadata", slash ? (int)(slash + 1 - name) : 0, name);
		add_even_if_linked(packer, name);
		add_even_if_linked(packer, metadata);
	}
}

static void add_source(const char *member, GBytes *content, void *bundle)
{
	bundle_add_bytes(bundle, member, content);
}

bool pack_write(const Store *store, const PackRequest *request, FILE *out, GError **error)
{
	g_autoptr(Bundle) bundle = bundle_new();
	const Packer packer = { store, request, bundle };
	add_streams(&packer);
	add_tours(&packer);
	add_dictionaries(&packer);
	if (!add_views(&packer, error) || !add_folder(&packer, store_trace_folder(store), "", 0, error))
		return false;
	g_autofree char *missing = source_gather(request->finder, store, (Gatherer){ add_source, bundle });
	if (missing)
		request->warn(missing);
	return bundle_write(bundle, request->archive_name, request->name, out, request->progress, error);
}
