#include "ingest/unpack.h"

#include "base/cleanup.h"
#include "base/paths.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#define MAX_MEMBERS 200000
#define MAX_BYTES (256LL << 30)

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

static bool unreadable(Archive *archive, const char *path, GError **error)
{
	const char *cause = archive_error_string(archive);
	return td_fail(
	        error, TD_ERROR_INPUT,
	        "%s is not a CTF trace's folder, nor an archive that can be read (%s); name the folder that "
	        "holds the file 'metadata', or a tar or zip archive of it",
	        path, cause ? cause : "it is damaged");
}

static bool too_large(const char *path, GError **error)
{
	return td_fail(error, TD_ERROR_LIMIT, "%s holds more than %d files or %lld GiB; unpack it yourself",
	               path, MAX_MEMBERS, MAX_BYTES >> 30);
}

static bool copy_member(Archive *archive, const char *path, const char *target, int64_t *total_bytes,
                        GError **error)
{
	g_autofree char *parent = g_path_get_dirname(target);
	g_mkdir_with_parents(parent, 0700);
	g_auto(Fd) fd = open(target, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
	if (fd < 0)
		return td_fail_errno(error, "cannot unpack %s to %s", path, target);
	char buffer[1 << 16];
	ssize_t size;
	while ((size = archive_read_data(archive, buffer, sizeof buffer)) > 0) {
		if ((*total_bytes += size) > MAX_BYTES)
			return too_large(path, error);
		if (!fd_write_all(fd, buffer, size))
			return td_fail_errno(error, "cannot unpack %s to %s", path, target);
	}
	return size == 0 || unreadable(archive, path, error);
}

/* Only regular files and hard links to them are made, at names resolved as if folder were the root. */
static char *target_of(const char *folder, const char *member)
{
	g_autofree char *inside = g_canonicalize_filename(member, "/");
	return g_build_filename(folder, inside, NULL);
}

static bool unpack_member(Archive *archive, struct archive_entry *entry, const char *path, const char *folder,
                          int64_t *total_bytes, GError **error)
{
	const char *member = archive_entry_pathname(entry);
	if (!member || strstr(member, "__MACOSX/"))
		return true;
	g_autofree char *target = target_of(folder, member);
	if (archive_entry_hardlink(entry)) {
		g_autofree char *original = target_of(folder, archive_entry_hardlink(entry));
		g_autofree char *parent = g_path_get_dirname(target);
		g_mkdir_with_parents(parent, 0700);
		return link(original, target) == 0 ||
		       td_fail_errno(error, "cannot unpack %s from %s", member, path);
	}
	if (archive_entry_size(entry) > MAX_BYTES - *total_bytes)
		return too_large(path, error);
	return archive_entry_filetype(entry) != AE_IFREG ||
	       copy_member(archive, path, target, total_bytes, error);
}

static bool unpack_into(const char *path, const char *folder, GError **error)
{
	g_autoptr(Archive) archive = archive_read_new();
	archive_read_support_filter_gzip(archive);
	archive_read_support_filter_bzip2(archive);
	archive_read_support_filter_xz(archive);
	archive_read_support_filter_zstd(archive);
	archive_read_support_format_tar(archive);
	archive_read_support_format_zip(archive);
	if (archive_read_open_filename(archive, path, 1 << 16) != ARCHIVE_OK)
		return unreadable(archive, path, error);

	int64_t total_bytes = 0;
	for (int members = 0; members <= MAX_MEMBERS; members++) {
		struct archive_entry *entry;
		int status = archive_read_next_header(archive, &entry);
		if (status == ARCHIVE_EOF)
			return true;
		if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
			return unreadable(archive, path, error);
		if (!unpack_member(archive, entry, path, folder, &total_bytes, error))
			return false;
	}
	return too_large(path, error);
}

/* An archive of one folder stands for that folder, so that it has the same stream names and side folders. */
static char *sole_folder(const char *folder)
{
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	g_autofree char *inner =
	        names && names->len == 1 ? g_build_filename(folder, names->pdata[0], NULL) : NULL;
	return g_strdup(inner && g_file_test(inner, G_FILE_TEST_IS_DIR) ? inner : folder);
}

char *unpack_archive(const char *path, GError **error)
{
	struct stat status;
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
		td_fail(error, TD_ERROR_INPUT,
		        "%s is neither a folder nor a regular file; name a trace's folder", path);
		return NULL;
	}
	g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
	g_autofree char *relative = g_strdup_printf("unpacked/%.24s", key);
	g_autofree char *home = paths_cache(relative, error);
	if (!home)
		return NULL;
	g_autofree char *lock_path = g_build_filename(home, "lock", NULL);
	g_autofree char *stamp_path = g_build_filename(home, "stamp", NULL);
	g_autofree char *folder = g_build_filename(home, "files", NULL);
	g_auto(Fd) lock = paths_lock(lock_path, error);
	if (lock < 0)
		return NULL;

	g_autofree char *stamp =
	        g_strdup_printf("%jd %jd", (intmax_t)status.st_size, timespec_ns(status.st_ctim));
	g_autofree char *unpacked = NULL;
	if (g_file_get_contents(stamp_path, &unpacked, NULL, NULL) && g_str_equal(stamp, unpacked) &&
	    g_file_test(folder, G_FILE_TEST_IS_DIR))
		return sole_folder(folder);

	paths_remove_tree(stamp_path);
	paths_remove_tree(folder);
	mkdir(folder, 0700);
	if (!unpack_into(path, folder, error) || !g_file_set_contents(stamp_path, stamp, -1, error)) {
		paths_remove_tree(folder);
		return NULL;
	}
	return sole_folder(folder);
}
