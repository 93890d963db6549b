#include "source/beneath.h"

#include "base/cleanup.h"
#include "base/fd.h"

#include <fcntl.h>
#include <sys/stat.h>

static int open_beneath(const char *base, const char *relative, mode_t type)
{
	g_auto(GStrv) steps = g_strsplit(relative, "/", -1);
	g_auto(Fd) place = open(base, O_PATH | O_DIRECTORY | O_CLOEXEC);
	const char *last = ".";
	for (char **step = steps; *step && place >= 0; step++) {
		if (g_str_equal(*step, ".."))
			return -1;
		if (!**step)
			continue;
		int next = openat(place, last, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
		close(place);
		place = next;
		last = *step;
	}
	/* Look before opening: to open a device or a FIFO has effects of its own. */
	struct stat status;
	if (place < 0 || fstatat(place, last, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
	    (status.st_mode & S_IFMT) != type)
		return -1;
	return openat(place, last, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

int beneath_open_file(const char *base, const char *relative)
{
	return open_beneath(base, relative, S_IFREG);
}

int beneath_open_folder(const char *base, const char *relative)
{
	return open_beneath(base, relative, S_IFDIR);
}

GBytes *beneath_read(const char *base, const char *relative, size_t max_size)
{
	g_auto(Fd) fd = beneath_open_file(base, relative);
	struct stat status;
	if (fd < 0 || fstat(fd, &status) != 0 || (uint64_t)status.st_size > max_size)
		return NULL;
	g_autofree char *text = g_malloc(status.st_size + 1);
	if (!fd_read_all(fd, text, status.st_size))
		return NULL;
	text[status.st_size] = '\0';
	return g_bytes_new_take(g_steal_pointer(&text), status.st_size);
}

GPtrArray *beneath_trace_folders(const Store *store, const char *name)
{
	g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
	g_ptr_array_add(places, g_strdup(name));
	for (uint32_t i = 0; i < store_stream_count(store); i++) {
		const char *stream = store_stream_name(store, i);
		for (const char *slash = strchr(stream, '/'); slash; slash = strchr(slash + 1, '/')) {
			g_autofree char *place =
			        g_strdup_printf("%.*s/%s", (int)(slash - stream), stream, name);
			if (!g_ptr_array_find_with_equal_func(places, place, g_str_equal, NULL))
				g_ptr_array_add(places, g_steal_pointer(&place));
		}
	}
	GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < places->len; i++) {
		g_auto(Fd) fd = beneath_open_folder(store_trace_folder(store), places->pdata[i]);
		if (fd >= 0)
			g_ptr_array_add(found, g_strdup(places->pdata[i]));
	}
	return found;
}

int beneath_open_in_trace(const Store *store, const char *name, const char *relative)
{
	g_autoptr(GPtrArray) folders = beneath_trace_folders(store, name);
	int fd = -1;
	for (guint i = 0; fd < 0 && i < folders->len; i++) {
		g_autofree char *path = g_build_filename(folders->pdata[i], relative, NULL);
		fd = beneath_open_file(store_trace_folder(store), path);
	}
	return fd;
}
