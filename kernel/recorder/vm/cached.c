#include "recorder/vm/cached.h"

#include "base/cleanup.h"
#include "base/litter.h"
#include "base/paths.h"

#include <sys/stat.h>

char *cached_name(GChecksum *checksum)
{
	return g_strndup(g_checksum_get_string(checksum), 16);
}

void cached_add_stamp(GChecksum *checksum, const char *path)
{
	struct stat status = { 0 };
	(void)stat(path, &status);
	g_autofree char *real = realpath(path, NULL);
	g_autofree char *stamp = g_strdup_printf("%s %jd %jd.%ld\n", real ?: path, (intmax_t)status.st_size,
	                                         (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
	g_checksum_update(checksum, (const guchar *)stamp, -1);
}

static bool fill_and_rename(const char *folder, CacheFiller fill, const void *data, GError **error)
{
	g_autofree char *part = g_strconcat(folder, ".part", NULL);
	paths_remove_tree(part);
	if (mkdir(part, 0755) != 0)
		return td_fail_errno(error, "cannot create %s", part);
	litter_add(part);
	bool done = fill(part, data, error) &&
	            (rename(part, folder) == 0 || td_fail_errno(error, "cannot create %s", folder));
	if (!done)
		paths_remove_tree(part);
	litter_forget(part);
	return done;
}

char *cached_folder(const char *kind, const char *name, CacheFiller fill, const void *data, GError **error)
{
	g_autofree char *parent = paths_cache(kind, error);
	if (!parent)
		return NULL;
	g_autofree char *folder = g_build_filename(parent, name, NULL);
	if (g_file_test(folder, G_FILE_TEST_IS_DIR))
		return g_steal_pointer(&folder);

	g_autofree char *lock_path = g_strconcat(folder, ".lock", NULL);
	g_auto(Fd) lock = paths_lock(lock_path, error);
	if (lock < 0 ||
	    (!g_file_test(folder, G_FILE_TEST_IS_DIR) && !fill_and_rename(folder, fill, data, error)))
		return NULL;
	return g_steal_pointer(&folder);
}
