#include "base/paths.h"

#include "base/order.h"
#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define HOLD_TRIES 8

char *paths_data(const char *relative)
{
	g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
	g_autofree char *installed =
	        g_canonicalize_filename("../../share/tracedeck", program ? program : "/");
	g_autofree char *page = g_build_filename(installed, "static", NULL);
	return g_build_filename(g_file_test(page, G_FILE_TEST_IS_DIR) ? installed : TD_CHECKOUT, relative,
	                        NULL);
}

char *paths_system(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *path = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return g_build_filename("/", g_getenv("TRACEDECK_SYSROOT") ?: "", path, NULL);
}

char *paths_cache_top(void)
{
	return g_build_filename(g_get_user_cache_dir(), "tracedeck", NULL);
}

int paths_lock_folder(const char *folder, int operation)
{
	int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	struct stat locked, named;
	if (fd < 0 || (TEMP_FAILURE_RETRY(flock(fd, operation)) == 0 && fstat(fd, &locked) == 0 &&
	               stat(folder, &named) == 0 && locked.st_ino == named.st_ino))
		return fd;
	close(fd);
	return -1;
}

static void close_hold(void *fd)
{
	close(GPOINTER_TO_INT(fd));
}

/* Keeps one descriptor for each folder; -1 drops it. */
static void set_hold(const char *folder, int fd)
{
	static GMutex lock;
	static GHashTable *holds;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	if (!holds)
		holds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_hold);
	if (fd < 0)
		g_hash_table_remove(holds, folder);
	else
		g_hash_table_insert(holds, g_strdup(folder), GINT_TO_POINTER(fd));
}

char *paths_cache(const char *relative, GError **error)
{
	g_autofree char *top = paths_cache_top(), *path = g_build_filename(top, relative, NULL);
	int fd = -1;
	/* Another process may be removing it just now. A file system without locks gives no hold. */
	for (int tries = 0; fd < 0 && tries < HOLD_TRIES; tries++) {
		if (g_mkdir_with_parents(path, 0700) != 0) {
			td_fail(error, TD_ERROR_SYSTEM,
			        "cannot create the cache folder %s (%s); set XDG_CACHE_HOME to a writable "
			        "folder",
			        path, g_strerror(errno));
			return NULL;
		}
		fd = paths_lock_folder(path, LOCK_SH);
	}
	set_hold(path, fd);
	return g_steal_pointer(&path);
}

void paths_cache_release(const char *folder)
{
	set_hold(folder, -1);
}

GPtrArray *paths_list(const char *folder, GError **error)
{
	g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
	if (!dir) {
		td_fail_errno(error, "cannot read the folder %s", folder);
		return NULL;
	}
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
	for (const char *name; (name = g_dir_read_name(dir));)
		g_ptr_array_add(names, g_strdup(name));
	g_ptr_array_sort(names, order_strings);
	return names;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *walk)
{
	(void)remove(path);
	return 0;
}

void paths_remove_tree(const char *path)
{
	/* No FTW_MOUNT: on an overlay, as in a container or the guest, files have another device than their
	 * folder. */
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool paths_is_below(const char *path, const char *folder)
{
	return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

bool paths_link(const char *target, const char *path, GError **error)
{
	g_autofree char *parent = g_path_get_dirname(path);
	return (g_mkdir_with_parents(parent, 0755) == 0 && symlink(target, path) == 0) ||
	       td_fail_errno(error, "cannot create %s", path);
}

int paths_lock(const char *path, GError **error)
{
	int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (fd >= 0 && TEMP_FAILURE_RETRY(flock(fd, LOCK_EX)) == 0)
		return fd;
	td_fail_errno(error, "cannot lock %s", path);
	if (fd >= 0)
		close(fd);
	return -1;
}
