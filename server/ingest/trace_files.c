#include "ingest/trace_files.h"

#include "base/cleanup.h"
#include "base/paths.h"
#include "ingest/foreign.h"
#include "ingest/identity.h"
#include "ingest/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_DEPTH 32
#define MAX_ENTRIES 200000
#define MAX_STRANGERS 64
#define PACKET_MAGIC 0xc1fc1fc1

typedef struct {
	TraceFiles *files;
	GChecksum *fingerprint;
	GHashTable *visited;  /* real paths, since links may form loops */
	GPtrArray *strangers; /* the first files that belong to no CTF trace */
	uint32_t entries;
} Search;

/* What tracedeck and LTTng keep beside the streams. A kernel tree in source/ must not be searched. */
static const char *const side_folders[] = {
	"dictionary", "index", "source", "symbols", "tours", "views", NULL
};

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

/* Takes the sentence. */
static void omit(Search *search, char *sentence)
{
	g_checksum_update(search->fingerprint, (const uint8_t *)sentence, strlen(sentence) + 1);
	if (search->files->omission)
		g_free(sentence);
	else
		search->files->omission = sentence;
}

/* A tracer that ran as root often leaves the kernel's folder closed to everyone else. */
static bool can_search(Search *search, const char *folder, unsigned depth)
{
	if (depth > MAX_DEPTH)
		omit(search,
		     g_strdup_printf("%s is more than %d folders deep; to look for traces there, name it",
		                     folder, MAX_DEPTH));
	else if (access(folder, R_OK | X_OK) != 0)
		omit(search,
		     g_strdup_printf("cannot look for traces in %s (%s); check its owner and permissions",
		                     folder, g_strerror(errno)));
	else
		return true;
	return false;
}

static bool starts_with_packet(const char *path)
{
	uint32_t magic;
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	return fd >= 0 && read(fd, &magic, sizeof magic) == sizeof magic &&
	       (magic == PACKET_MAGIC || GUINT32_SWAP_LE_BE(magic) == PACKET_MAGIC);
}

/* Whether to take in an entry of a folder. One that may be a stream is not passed over in silence. */
static bool admit(Search *search, const CtfTrace *trace, const char *path, struct stat *status)
{
	bool is_hidden = strrchr(path, '/')[1] == '.', is_there = stat(path, status) == 0;
	const char *cause = g_strerror(errno);
	if (trace && !is_hidden && !is_there && g_file_test(path, G_FILE_TEST_IS_SYMLINK))
		omit(search,
		     g_strdup_printf("%s was left out: it is a link that leads nowhere (%s)", path, cause));
	if (trace && is_hidden && is_there && S_ISREG(status->st_mode) && starts_with_packet(path))
		omit(search,
		     g_strdup_printf("%s was left out: it is hidden; to read it, take the dot off its name",
		                     path));
	return is_there && !is_hidden;
}

static bool search_folder(Search *search, const char *folder, unsigned depth, GError **error)
{
	char *real = realpath(folder, NULL);
	if ((real && !g_hash_table_add(search->visited, real)) || !can_search(search, folder, depth))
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
		if (!admit(search, trace, path, &status))
			continue;
		if (trace && S_ISREG(status.st_mode))
			add_file(search, trace, path, &status);
		else if (S_ISREG(status.st_mode) && search->strangers->len < MAX_STRANGERS)
			g_ptr_array_add(search->strangers, g_strdup(path));
		bool may_hold_traces =
		        S_ISDIR(status.st_mode) && !(trace && g_strv_contains(side_folders, name));
		if (may_hold_traces && !search_folder(search, path, depth + 1, error))
			return false;
	}
	return true;
}

/* A link named metadata stands for the folder that it lies in, not for its target's. */
static char *real_path_of(const char *path)
{
	g_autofree char *name = g_path_get_basename(path), *parent = g_path_get_dirname(path);
	bool is_metadata = g_str_equal(name, "metadata") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
	return realpath(is_metadata ? parent : path, NULL);
}

/* The folder to search, and in *name what people call it. */
static char *locate(const char *path, char **name, UnpackProgress progress, void *data, GError **error)
{
	g_autofree char *real = real_path_of(path);
	if (real) {
		*name = g_filename_display_basename(real);
		return g_file_test(real, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&real)
		                                             : unpack_archive(real, progress, data, error);
	}
	const char *cause = g_strerror(errno);
	if (relay_is_address(path))
		td_fail(error, TD_ERROR_INPUT,
		        "only 'tracedeck serve' reads a live session; for %s, name the relay's copy on disk",
		        path);
	else
		td_fail(error, TD_ERROR_NOT_FOUND,
		        "cannot open the trace %s (%s); name a trace's folder or archive", path, cause);
	return NULL;
}

static bool explain_absence(const Search *search, const char *path, GError **error)
{
	const TraceFiles *files = search->files;
	if (files->omission)
		return td_fail(error, TD_ERROR_INPUT, "%s", files->omission);
	for (unsigned i = 0; i < search->strangers->len; i++) {
		const char *stranger = search->strangers->pdata[i];
		if (!foreign_refuse(stranger, stranger, error))
			return false;
	}
	return td_fail(error, TD_ERROR_INPUT,
	               "%s is not a CTF trace: no file named 'metadata' is in or below it; name the folder "
	               "that the tracer wrote",
	               path);
}

TraceFiles *trace_files_find_with_progress(const char *path, UnpackProgress progress, void *data,
                                           GError **error)
{
	g_autoptr(TraceFiles) files = g_new0(TraceFiles, 1);
	files->traces = g_ptr_array_new_with_free_func(ctf_trace_free);
	g_autoptr(GChecksum) fingerprint = g_checksum_new(G_CHECKSUM_SHA256);
	g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
	g_autoptr(GPtrArray) strangers = g_ptr_array_new_with_free_func(g_free);
	Search search = { files, fingerprint, visited, strangers, 0 };
	files->folder = locate(path, &files->name, progress, data, error);
	if (!files->folder || !search_folder(&search, files->folder, 0, error))
		return NULL;
	if (files->traces->len == 0) {
		explain_absence(&search, path, error);
		return NULL;
	}
	files->offsets_ns = g_new0(int64_t, files->traces->len);
	files->fingerprint = g_strdup(g_checksum_get_string(fingerprint));
	files->id = identity_of(files->traces, error);
	return files->id ? g_steal_pointer(&files) : NULL;
}

TraceFiles *trace_files_find(const char *path, GError **error)
{
	return trace_files_find_with_progress(path, NULL, NULL, error);
}

bool trace_files_are_packed(const char *path)
{
	g_autofree char *real = real_path_of(path);
	if (!real || !unpack_check(real, NULL))
		return false;
	g_autofree char *folder = unpack_cached(real);
	return folder == NULL;
}

bool trace_files_have_changed(const TraceFiles *files)
{
	g_autoptr(TraceFiles) now = trace_files_find(files->folder, NULL);
	return !now || !g_str_equal(now->fingerprint, files->fingerprint);
}

const char *trace_files_part_name(const TraceFiles *files, unsigned index)
{
	const char *below = ((const CtfTrace *)files->traces->pdata[index])->folder + strlen(files->folder);
	return *below ? below + (*below == '/') : ".";
}

void trace_files_free(TraceFiles *files)
{
	if (!files)
		return;
	g_free(files->name);
	g_free(files->folder);
	g_ptr_array_unref(files->traces);
	g_free(files->id);
	g_free(files->omission);
	g_free(files->fingerprint);
	g_free(files->offsets_ns);
	g_free(files);
}
