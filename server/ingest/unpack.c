#include "ingest/unpack.h"

#include "base/cleanup.h"
#include "base/fd.h"
#include "base/litter.h"
#include "base/paths.h"
#include "ingest/cache.h"
#include "ingest/compressed.h"
#include "ingest/foreign.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>

#define MAX_MEMBERS 200000
#define MAX_LINK_BYTES 512 /* of its name and its aim, which are held in memory */
#define READ_BYTES (16 << 10)
#define PIECE_BYTES (64 << 10)
#define PROGRESS_INTERVAL_US 100000

/* The survey ends after unpacking this much, or after reading this much of an archive that is no threat. */
#define SURVEY_UNPACKED_BYTES (192 << 20)
#define SURVEY_PACKED_BYTES (128 << 10)

typedef struct archive Archive;

/* One reading of an archive from its start. */
typedef struct {
	const char *path;
	Archive *archive;
	bool is_open;
	Compressed *compressed;       /* or NULL */
	int64_t packed_bytes;         /* the file's size */
	struct archive_entry *member; /* NULL past the last */
	int64_t member_count;
	int64_t declared_bytes; /* of the members so far */
	int64_t unpacked_bytes;
	GPtrArray *links; /* pairs of paths: what a symbolic link names, and the hard link to make for it */

	UnpackProgress progress;
	void *data;
	int64_t progress_us;
} Pass;

static void pass_clear(Pass *pass)
{
	archive_read_free(pass->archive);
	compressed_free(pass->compressed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pass, pass_clear)

static int64_t packed_bytes_read(const Pass *pass)
{
	return pass->compressed ? compressed_bytes_read(pass->compressed)
	                        : archive_filter_bytes(pass->archive, -1);
}

static bool unreadable(const Pass *pass, GError **error)
{
	const char *damage = pass->compressed ? compressed_damage(pass->compressed) : NULL;
	const char *cause = damage ?: archive_error_string(pass->archive) ?: "it is damaged";
	/* After a failed open, libarchive 3.6 would call a function of a format past its table's end. */
	if (pass->is_open && archive_read_has_encrypted_entries(pass->archive) > 0)
		return td_fail(error, TD_ERROR_INPUT, "the archive %s has a password; unpack it yourself",
		               pass->path);
	/* Such as Deflate64, which Windows chooses for large files. Only the text tells this from damage. */
	if (strstr(cause, "Unsupported ZIP compression"))
		return td_fail(error, TD_ERROR_INPUT, "cannot unpack %s (%s); unpack it yourself", pass->path,
		               cause);
	if (pass->member_count > 0 || damage)
		return td_fail(error, TD_ERROR_INPUT,
		               "the archive %s breaks off near byte %" PRId64 " (%s); copy it again",
		               pass->path, packed_bytes_read(pass), cause);
	return td_fail(
	        error, TD_ERROR_INPUT,
	        "%s is not a CTF trace's folder, nor an archive that can be read (%s); name the folder that "
	        "holds the file 'metadata', or a tar or zip archive of it",
	        pass->path, cause);
}

static bool too_large(const Pass *pass, GError **error)
{
	return td_fail(
	        error, TD_ERROR_LIMIT,
	        "%s would unpack to more than %d files or %lld GiB; if you trust it, unpack it yourself",
	        pass->path, MAX_MEMBERS, UNPACK_MAX_BYTES >> 30);
}

static bool cache_is_full(const char *path, const char *cause, GError **error)
{
	return td_fail(error, TD_ERROR_SYSTEM,
	               "cannot unpack %s into the cache (%s); make room there or set XDG_CACHE_HOME to "
	               "another folder",
	               path, cause);
}

static bool cannot_write(const Pass *pass, GError **error)
{
	if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
		return cache_is_full(pass->path, g_strerror(errno), error);
	return td_fail(error, TD_ERROR_INPUT,
	               "cannot unpack %.200s from %s (%s); unpack the archive yourself",
	               archive_entry_pathname(pass->member), pass->path, g_strerror(errno));
}

static bool next_member(Pass *pass, GError **error)
{
	int status = archive_read_next_header(pass->archive, &pass->member);
	if (status == ARCHIVE_EOF) {
		pass->member = NULL;
		return !pass->compressed || compressed_finish(pass->compressed) || unreadable(pass, error);
	}
	if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
		return unreadable(pass, error);
	int64_t size = MAX(archive_entry_size(pass->member), 0);
	if (++pass->member_count > MAX_MEMBERS || size > UNPACK_MAX_BYTES - pass->declared_bytes)
		return too_large(pass, error);
	pass->declared_bytes += size;
	return true;
}

static bool begin_pass(Pass *pass, GError **error)
{
	struct stat status;
	if (stat(pass->path, &status) != 0 || !S_ISREG(status.st_mode))
		return td_fail(error, TD_ERROR_INPUT,
		               "%s is neither a folder nor a regular file; name a trace's folder",
		               pass->path);
	if (!foreign_refuse(pass->path, pass->path, error))
		return false;
	pass->packed_bytes = MAX(status.st_size, 1);
	Archive *archive = pass->archive = archive_read_new();
	archive_read_support_filter_gzip(archive);
	archive_read_support_filter_bzip2(archive);
	archive_read_support_filter_xz(archive);
	archive_read_support_filter_zstd(archive);
	archive_read_support_format_tar(archive);
	archive_read_support_format_zip(archive);
	pass->compressed = compressed_open(pass->path);
	int opened = pass->compressed
	                     ? archive_read_open(archive, pass->compressed, NULL, compressed_read, NULL)
	                     : archive_read_open_filename(archive, pass->path, READ_BYTES);
	pass->is_open = opened == ARCHIVE_OK;
	return pass->is_open ? next_member(pass, error) : unreadable(pass, error);
}

/* How much of the file has been read. */
static double share_read(const Pass *pass)
{
	return MIN((double)MAX(packed_bytes_read(pass), 1) / pass->packed_bytes, 1);
}

static bool carry_on(Pass *pass, GError **error)
{
	if (!pass->progress || g_get_monotonic_time() < pass->progress_us)
		return true;
	pass->progress_us = g_get_monotonic_time() + PROGRESS_INTERVAL_US;
	return pass->progress(share_read(pass), pass->data) ||
	       td_fail(error, TD_ERROR_SYSTEM, "unpacking was stopped");
}

/* The next bytes of the member: their count, 0 at its end, or -1. A zip file may understate a size. */
static ssize_t read_piece(Pass *pass, char piece[PIECE_BYTES], GError **error)
{
	ssize_t size = archive_read_data(pass->archive, piece, PIECE_BYTES);
	bool is_read = size < 0                                            ? unreadable(pass, error)
	               : (pass->unpacked_bytes += size) > UNPACK_MAX_BYTES ? too_large(pass, error)
	                                                                   : carry_on(pass, error);
	return is_read ? size : -1;
}

/* The share of the limit on size that the whole archive would take, if it went on as it began. */
static double expected_load(const Pass *pass)
{
	return (double)archive_filter_bytes(pass->archive, 0) / UNPACK_MAX_BYTES / share_read(pass);
}

static bool seems_harmless(const Pass *pass)
{
	return packed_bytes_read(pass) > SURVEY_PACKED_BYTES && expected_load(pass) < 0.5 &&
	       pass->member_count < MAX_MEMBERS * share_read(pass) / 2;
}

/* A trace may begin with a preallocated stream of zeros, so that rate counts only where the rest is alike. */
static bool is_bomb(const Pass *pass)
{
	return expected_load(pass) * compressed_repetitive_share(pass->path, pass->packed_bytes) > 1;
}

/*
 * Refuses what is past a limit before anything is written. Where the members' headers can be reached by
 * seeking, they decide. A compressed tar file would have to be unpacked for that, so samples decide.
 */
static bool survey(const char *path, GError **error)
{
	g_auto(Pass) pass = { .path = path };
	if (!begin_pass(&pass, error))
		return false;
	bool is_compressed = pass.compressed || archive_filter_code(pass.archive, 0) != ARCHIVE_FILTER_NONE;
	char piece[PIECE_BYTES];
	while (pass.member) {
		if (is_compressed && archive_filter_bytes(pass.archive, 0) > SURVEY_UNPACKED_BYTES)
			return !is_bomb(&pass) || too_large(&pass, error);
		if (is_compressed && seems_harmless(&pass))
			return true;
		ssize_t size = is_compressed ? archive_read_data(pass.archive, piece, sizeof piece) : 0;
		if (size < 0)
			return unreadable(&pass, error);
		if (size == 0 && !next_member(&pass, error))
			return false;
	}
	return true;
}

/* Only regular files and hard links to them are made, at names resolved as if folder were the root. */
static char *target_of(const char *folder, const char *member)
{
	g_autofree char *inside = g_canonicalize_filename(member, "/");
	return g_build_filename(folder, inside, NULL);
}

/* Zeros become a hole, since a preallocated stream may be little else. */
static bool write_piece(int fd, const char *piece, size_t size)
{
	bool is_zeros = piece[0] == 0 && memcmp(piece, piece + 1, size - 1) == 0;
	return is_zeros ? lseek(fd, (off_t)size, SEEK_CUR) >= 0 : fd_write_all(fd, piece, size);
}

static bool copy_member(Pass *pass, const char *target, GError **error)
{
	if (!trace_cache_make_room(MAX(archive_entry_size(pass->member), 0))) {
		errno = ENOSPC;
		return cannot_write(pass, error);
	}
	g_auto(Fd) fd = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd < 0)
		return cannot_write(pass, error);
	char piece[PIECE_BYTES];
	ssize_t size;
	while ((size = read_piece(pass, piece, error)) > 0)
		if (!write_piece(fd, piece, size))
			return cannot_write(pass, error);
	/* libarchive fills the holes of a sparse member with zeros, but not one at its end. */
	off_t end = archive_entry_sparse_count(pass->member) ? archive_entry_size(pass->member)
	                                                     : lseek(fd, 0, SEEK_CUR);
	return size == 0 && (ftruncate(fd, end) == 0 || cannot_write(pass, error));
}

static bool unpack_member(Pass *pass, const char *folder, GError **error)
{
	const char *name = archive_entry_pathname(pass->member);
	const char *linked = archive_entry_hardlink(pass->member);
	const char *aim = archive_entry_symlink(pass->member);
	if (!name || strstr(name, "__MACOSX/") ||
	    (!linked && !aim && archive_entry_filetype(pass->member) != AE_IFREG))
		return true;
	g_autofree char *target = target_of(folder, name), *parent = g_path_get_dirname(target);
	g_mkdir_with_parents(parent, 0700);
	if (aim && !linked) {
		if (strlen(aim) + strlen(name) > MAX_LINK_BYTES)
			return true;
		g_autofree char *beside = g_path_get_dirname(name),
		                *member = g_build_filename(beside, aim, NULL);
		g_ptr_array_add(pass->links, target_of(folder, g_path_is_absolute(aim) ? aim : member));
		g_ptr_array_add(pass->links, g_steal_pointer(&target));
		return true;
	}
	if (!linked) {
		unlink(target);
		return copy_member(pass, target, error);
	}
	/* A link to what was not unpacked is left out too. */
	g_autofree char *original = target_of(folder, linked);
	return link(original, target) == 0 || errno == ENOENT || errno == EEXIST || cannot_write(pass, error);
}

static bool unpack_into(const char *path, const char *folder, UnpackProgress progress, void *data,
                        GError **error)
{
	g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
	g_auto(Pass) pass = { .path = path, .links = links, .progress = progress, .data = data };
	if (!survey(path, error) || !begin_pass(&pass, error))
		return false;
	while (pass.member)
		if (!unpack_member(&pass, folder, error) || !next_member(&pass, error))
			return false;
	for (unsigned i = 0; i < links->len; i += 2)
		if (link(links->pdata[i], links->pdata[i + 1]) != 0 && errno == ENOSPC)
			return cannot_write(&pass, error);
	return true;
}

bool unpack_check(const char *path, GError **error)
{
	g_auto(Pass) pass = { .path = path };
	return begin_pass(&pass, error);
}

/* An archive that has changed gets another entry, since a server may still be using the old one. */
static char *entry_of(const char *path, GError **error)
{
	struct stat status = { 0 };
	(void)stat(path, &status);
	g_autofree char *key =
	        g_strdup_printf("%s %jd %jd", path, (intmax_t)status.st_size, timespec_ns(status.st_ctim));
	return trace_cache_entry(CACHE_UNPACKED, key, error);
}

/* An archive of one folder stands for that folder, so that it has the same stream names and side folders. */
static char *sole_folder(const char *folder)
{
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	g_autofree char *inner =
	        names && names->len == 1 ? g_build_filename(folder, names->pdata[0], NULL) : NULL;
	return g_strdup(inner && g_file_test(inner, G_FILE_TEST_IS_DIR) ? inner : folder);
}

/* Written last, and wrong once a cleaner of old files has taken some. */
static char *stamp_of(const char *folder)
{
	return g_strdup_printf("%" PRIu64, trace_cache_measure(folder).length_bytes);
}

static char *whole_folder_in(const char *entry)
{
	g_autofree char *stamp_path = g_build_filename(entry, "stamp", NULL), *saved = NULL;
	g_autofree char *folder = g_build_filename(entry, "files", NULL);
	if (!g_file_get_contents(stamp_path, &saved, NULL, NULL))
		return NULL;
	g_autofree char *stamp = stamp_of(folder);
	return g_str_equal(stamp, saved) ? sole_folder(folder) : NULL;
}

char *unpack_cached(const char *path)
{
	g_autofree char *entry = entry_of(path, NULL);
	return entry ? whole_folder_in(entry) : NULL;
}

static char *fill_entry(const char *entry, const char *path, UnpackProgress progress, void *data,
                        GError **error)
{
	g_autofree char *stamp_path = g_build_filename(entry, "stamp", NULL);
	g_autofree char *folder = g_build_filename(entry, "files", NULL);
	paths_remove_tree(stamp_path);
	paths_remove_tree(folder);
	litter_add(folder);
	mkdir(folder, 0700);
	g_autofree char *stamp = unpack_into(path, folder, progress, data, error) ? stamp_of(folder) : NULL;
	litter_forget(folder);
	g_autoptr(GError) cause = NULL;
	if (stamp && !g_file_set_contents(stamp_path, stamp, -1, &cause))
		cache_is_full(path, cause->message, error);
	if (!stamp || cause) {
		paths_remove_tree(folder);
		trace_cache_discard(entry);
		return NULL;
	}
	trace_cache_trim();
	return sole_folder(folder);
}

char *unpack_archive(const char *path, UnpackProgress progress, void *data, GError **error)
{
	g_autofree char *entry = unpack_check(path, error) ? entry_of(path, error) : NULL;
	if (!entry)
		return NULL;
	g_autofree char *lock_path = g_build_filename(entry, "lock", NULL);
	g_auto(Fd) lock = paths_lock(lock_path, error);
	if (lock < 0)
		return NULL;
	return whole_folder_in(entry) ?: fill_entry(entry, path, progress, data, error);
}
