#include "tour/tours.h"

#include "base/cleanup.h"
#include "base/paths.h"
#include "source/beneath.h"

#define SUFFIX ".json"
#define MAX_TOURS 200
#define MAX_ID_BYTES 200
#define MAX_MADE_ID_BYTES 48

void tour_free(Tour *tour)
{
	if (!tour)
		return;
	g_free(tour->id);
	g_bytes_unref(tour->text);
	g_free(tour->revision);
	json_decref(tour->document);
	g_free(tour->error);
	g_free(tour);
}

static char *user_folder(const Store *store)
{
	return g_build_filename(g_get_user_data_dir(), "tracedeck", "tours", store_trace_id(store), NULL);
}

static char *user_file(const Store *store, const char *id)
{
	g_autofree char *folder = user_folder(store);
	return g_strconcat(folder, "/", id, SUFFIX, NULL);
}

static bool is_id(const char *id)
{
	return strlen(id) <= MAX_ID_BYTES && g_utf8_validate(id, -1, NULL) &&
	       g_regex_match_simple("\\A[^./[:cntrl:]][^/[:cntrl:]]*\\z", id, 0, 0);
}

/* NULL if there is no such file. */
static Tour *load(const char *base, const char *folder, const char *id, const char *origin)
{
	g_autofree char *name = g_strconcat(id, SUFFIX, NULL);
	g_autofree char *relative = g_build_filename(folder, name, NULL);
	g_autofree char *path = g_build_filename(base, relative, NULL);
	if (lstat(path, &(struct stat){ 0 }) != 0)
		return NULL;
	Tour *tour = g_new(Tour, 1);
	*tour = (Tour){ .id = g_strdup(id), .origin = origin };
	tour->text = beneath_read(base, relative, TOUR_MAX_BYTES);
	g_autoptr(GError) error = NULL;
	if (tour->text)
		tour->document = tour_parse(tour->text, name, &error);
	else
		td_fail(&error, TD_ERROR_INPUT, "%s must be a readable file of at most 1 MiB, and no link",
		        name);
	tour->revision =
	        tour->text ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, tour->text) : g_strdup("unread");
	tour->error = error ? g_strdup(error->message) : NULL;
	return tour;
}

static Tour *load_any(const Store *store, const GPtrArray *shipped_folders, const char *id)
{
	g_autofree char *folder = user_folder(store);
	Tour *tour = load(folder, "", id, "user");
	for (unsigned i = 0; !tour && i < shipped_folders->len; i++)
		tour = load(store_trace_folder(store), shipped_folders->pdata[i], id, "trace");
	return tour;
}

static void collect_ids(GTree *ids, const char *folder)
{
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	for (unsigned i = 0, taken = 0; names && i < names->len && taken < MAX_TOURS; i++) {
		const char *name = names->pdata[i];
		if (!g_str_has_suffix(name, SUFFIX))
			continue;
		g_autofree char *id = g_strndup(name, strlen(name) - strlen(SUFFIX));
		if (!is_id(id))
			continue;
		g_tree_insert(ids, g_steal_pointer(&id), NULL);
		taken++;
	}
}

static int compare_ids(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
	return strcmp(a, b);
}

static GTree *list_ids(const Store *store, const GPtrArray *shipped_folders)
{
	GTree *ids = g_tree_new_full(compare_ids, NULL, g_free, NULL);
	g_autofree char *folder = user_folder(store);
	collect_ids(ids, folder);
	for (unsigned i = 0; i < shipped_folders->len && g_tree_nnodes(ids) < 2 * MAX_TOURS; i++) {
		g_autofree char *path =
		        g_build_filename(store_trace_folder(store), shipped_folders->pdata[i], NULL);
		collect_ids(ids, path);
	}
	return ids;
}

GPtrArray *tours_list(const Store *store)
{
	g_autoptr(GPtrArray) folders = beneath_trace_folders(store, "tours");
	g_autoptr(GTree) ids = list_ids(store, folders);
	GPtrArray *tours = g_ptr_array_new_with_free_func((GDestroyNotify)tour_free);
	for (GTreeNode *node = g_tree_node_first(ids); node; node = g_tree_node_next(node)) {
		Tour *tour = load_any(store, folders, g_tree_node_key(node));
		if (tour)
			g_ptr_array_add(tours, tour);
	}
	return tours;
}

Tour *tours_find(const Store *store, const char *id, GError **error)
{
	g_autoptr(GPtrArray) folders = beneath_trace_folders(store, "tours");
	Tour *tour = is_id(id) ? load_any(store, folders, id) : NULL;
	if (!tour)
		td_fail(error, TD_ERROR_NOT_FOUND,
		        "this trace has no tour '%s' here; import its file under Tours in the page", id);
	return tour;
}

/* Keeps out every other writer of this trace's tours until the descriptor is closed. */
static int lock_folder(const Store *store, GError **error)
{
	g_autofree char *folder = user_folder(store);
	g_autofree char *lock = g_build_filename(folder, ".lock", NULL);
	if (g_mkdir_with_parents(folder, 0700) == 0)
		return paths_lock(lock, error);
	td_fail_errno(error, "cannot make the folder %s for tours (XDG_DATA_HOME moves it)", folder);
	return -1;
}

static bool check_revision(const Store *store, const char *id, const char *revision, GError **error)
{
	g_autoptr(Tour) tour = tours_find(store, id, NULL);
	if (g_strcmp0(tour ? tour->revision : NULL, revision) == 0)
		return true;
	return td_fail(error, TD_ERROR_CONFLICT, "the tour '%s' was %s elsewhere; load it again", id,
	               !tour      ? "deleted"
	               : revision ? "changed"
	                          : "made");
}

static bool check_room(const Store *store, GError **error)
{
	g_autoptr(GPtrArray) no_folders = g_ptr_array_new();
	g_autoptr(GTree) ids = list_ids(store, no_folders);
	return g_tree_nnodes(ids) < MAX_TOURS ||
	       td_fail(error, TD_ERROR_LIMIT, "a trace may have %d tours of yours; delete one first",
	               MAX_TOURS);
}

static Tour *write_tour(const Store *store, const char *id, const json_t *document, GError **error)
{
	g_autofree char *path = user_file(store, id);
	g_autoptr(GBytes) text = tour_format(document);
	g_autoptr(json_t) readable = tour_parse(text, "the tour", error);
	if (!readable || (!g_file_test(path, G_FILE_TEST_EXISTS) && !check_room(store, error)))
		return NULL;
	g_autoptr(GError) cause = NULL;
	if (g_file_set_contents_full(path, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
	                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666,
	                             &cause))
		return tours_find(store, id, error);
	td_fail(error, TD_ERROR_SYSTEM, "cannot save the tour (%s); its file is as it was", cause->message);
	return NULL;
}

Tour *tours_save(const Store *store, const char *id, const char *revision, const json_t *document,
                 GError **error)
{
	if (!is_id(id)) {
		td_fail(error, TD_ERROR_USAGE,
		        "a tour's id is a file name of at most %d bytes that does not start with a dot",
		        MAX_ID_BYTES);
		return NULL;
	}
	g_auto(Fd) lock = lock_folder(store, error);
	return lock >= 0 && check_revision(store, id, revision, error)
	               ? write_tour(store, id, document, error)
	               : NULL;
}

bool tours_delete(const Store *store, const char *id, const char *revision, GError **error)
{
	g_auto(Fd) lock = lock_folder(store, error);
	g_autoptr(Tour) tour = lock >= 0 ? tours_find(store, id, error) : NULL;
	if (!tour || !check_revision(store, id, revision, error))
		return false;
	if (g_str_equal(tour->origin, "trace"))
		return td_fail(error, TD_ERROR_USAGE,
		               "the tour '%s' is part of the trace; remove its file from the trace's folder",
		               id);
	g_autofree char *path = user_file(store, id);
	return unlink(path) == 0 || td_fail_errno(error, "cannot delete %s", path);
}

/* "Pipes & forks" gives "pipes-forks". */
static char *id_from_title(const char *title)
{
	g_autofree char *ascii = g_str_to_ascii(title ? title : "", "C");
	GString *id = g_string_new(NULL);
	for (const char *at = ascii; *at && id->len < MAX_MADE_ID_BYTES; at++) {
		if (!g_ascii_isalnum(*at))
			continue;
		if (id->len && !g_ascii_isalnum(at[-1]))
			g_string_append_c(id, '-');
		g_string_append_c(id, g_ascii_tolower(*at));
	}
	return g_string_free(id->len ? id : g_string_append(id, "tour"), false);
}

Tour *tours_add(const Store *store, const json_t *document, GError **error)
{
	g_auto(Fd) lock = lock_folder(store, error);
	if (lock < 0)
		return NULL;
	g_autofree char *stem = id_from_title(json_string_value(json_object_get(document, "title")));
	for (unsigned number = 1;; number++) {
		g_autofree char *id = number == 1 ? g_strdup(stem) : g_strdup_printf("%s-%u", stem, number);
		if (check_revision(store, id, NULL, NULL))
			return write_tour(store, id, document, error);
	}
}
