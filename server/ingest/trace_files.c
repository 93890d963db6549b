#include "ingest/trace_files.h"

#include "base/paths.h"
#include "ingest/identity.h"
#include "ingest/unpack.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_DEPTH 32
#define MAX_ENTRIES 200000

typedef struct {
	TraceFiles *files;
	GChecksum *fingerprint;
	GHashTable *visited; /* real paths, since links may form loops */
	uint32_t entries;
} Search;

/* What tracedeck and LTTng keep beside the streams. A kernel tree in source/ must not be searched. */
static const char *const side_folders[] = { "dictionary", "index", "source", "symbols", "views", NULL };

static void ctf_trace_free(void *data)
{
	CtfTrace *trace = data;
	g_free(trace->folder);
	g_ptr_array_unref(trace->streams);
	g_free(trace);
}

static void add_file(Search *search, CtfTrace *trace, const char *path, const struct stat *status)
{
	int64_t facts[] = { status->st_size, timespec_ns(status->st_mtim), timespec_ns(status->st_ctim) };
	g_checksum_update(search->fingerprint, (const uint8_t *)path, strlen(path) + 1);
	g_checksum_update(search->fingerprint, (const uint8_t *)facts, sizeof facts);
	if (status->st_size == 0 || g_str_has_suffix(path, "/metadata"))
		return;
	g_ptr_array_add(trace->streams, g_strdup(path));
	search->files->stream_count++;
	search->files->stream_bytes += status->st_size;
}

static CtfTrace *add_trace(Search *search, const char *folder)
{
	g_autofree char *metadata = g_build_filename(folder, "metadata", NULL);
	if (!g_file_test(metadata, G_FILE_TEST_IS_REGULAR))
		return NULL;
	CtfTrace *trace = g_new(CtfTrace, 1);
	*trace = (CtfTrace){ g_strdup(folder), g_ptr_array_new_with_free_func(g_free) };
	g_ptr_array_add(search->files->traces, trace);
	return trace;
}

/* A tracer that ran as root often leaves the kernel's folder closed to everyone else. */
static bool can_search(Search *search, const char *folder)
{
	if (access(folder, R_OK | X_OK) == 0)
		return true;
	if (!search->files->unread_folder)
		search->files->unread_folder =
		        g_strdup_printf("cannot look for traces in %s (%s); check its owner and permissions",
		                        folder, g_strerror(errno));
	g_checksum_update(search->fingerprint, (const uint8_t *)folder, strlen(folder) + 1);
	return false;
}

static bool search_folder(Search *search, const char *folder, unsigned depth, GError **error)
{
	char *real = realpath(folder, NULL);
	if ((real && !g_hash_table_add(search->visited, real)) || !can_search(search, folder))
		return true;
	g_autoptr(GPtrArray) names = paths_list(folder, depth == 0 ? error : NULL);
	if (!names)
		return depth > 0;
	if ((search->entries += names->len) > MAX_ENTRIES)
		return td_fail(error, TD_ERROR_LIMIT,
		               "%s holds more than %d files; name the trace's own folder",
		               search->files->folder, MAX_ENTRIES);

	CtfTrace *trace = add_trace(search, folder);
	for (unsigned i = 0; i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = g_build_filename(folder, name, NULL);
		struct stat status;
		if (name[0] == '.' || stat(path, &status) != 0)
			continue;
		if (trace && S_ISREG(status.st_mode))
			add_file(search, trace, path, &status);
		bool may_hold_traces =
		        S_ISDIR(status.st_mode) && !(trace && g_strv_contains(side_folders, name));
		if (may_hold_traces && depth < MAX_DEPTH && !search_folder(search, path, depth + 1, error))
			return false;
	}
	return true;
}

static bool locate(TraceFiles *files, const char *path, GError **error)
{
	g_autofree char *real = realpath(path, NULL);
	if (!real)
		td_fail(error, TD_ERROR_NOT_FOUND,
		        "cannot open the trace %s (%s); name a trace's folder or archive", path,
		        g_strerror(errno));
	else if (g_file_test(real, G_FILE_TEST_IS_DIR))
		files->folder = g_strdup(real);
	else
		files->folder = g_str_has_suffix(real, "/metadata") ? g_path_get_dirname(real)
		                                                    : unpack_archive(real, error);
	if (!real || !files->folder)
		return false;
	files->name =
	        g_filename_display_basename(g_str_has_prefix(real, files->folder) ? files->folder : real);
	return true;
}

TraceFiles *trace_files_find(const char *path, GError **error)
{
	g_autoptr(TraceFiles) files = g_new0(TraceFiles, 1);
	files->traces = g_ptr_array_new_with_free_func(ctf_trace_free);
	g_autoptr(GChecksum) fingerprint = g_checksum_new(G_CHECKSUM_SHA256);
	g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
	Search search = { files, fingerprint, visited, 0 };
	if (!locate(files, path, error) || !search_folder(&search, files->folder, 0, error))
		return NULL;
	if (files->traces->len == 0 && files->unread_folder) {
		td_fail(error, TD_ERROR_INPUT, "%s", files->unread_folder);
		return NULL;
	}
	if (files->traces->len == 0) {
		td_fail(error, TD_ERROR_INPUT,
		        "%s is not a CTF trace: no file named 'metadata' is in or below it; name the folder "
		        "that the "
		        "tracer wrote",
		        path);
		return NULL;
	}
	files->fingerprint = g_strdup(g_checksum_get_string(fingerprint));
	files->id = identity_of(files->traces, error);
	return files->id ? g_steal_pointer(&files) : NULL;
}

void trace_files_free(TraceFiles *files)
{
	if (!files)
		return;
	g_free(files->name);
	g_free(files->folder);
	g_ptr_array_unref(files->traces);
	g_free(files->id);
	g_free(files->unread_folder);
	g_free(files->fingerprint);
	g_free(files);
}
