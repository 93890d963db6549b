#include "view/folder.h"

#include "base/fd.h"
#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

static int open_below(const char *folder, const char *name, GError **error)
{
	g_autofree char *top = realpath(folder, NULL);
	g_autofree char *wanted = g_canonicalize_filename(name, top ? top : "/");
	const char *home = top ? top : folder;
	g_autofree char *path = paths_is_below(wanted, home) ? realpath(wanted, NULL) : g_strdup(wanted);
	if (path && !paths_is_below(path, home)) {
		td_fail(error, TD_ERROR_INPUT,
		        "%s is outside the view's folder, and a view may read only its own files", name);
		return -1;
	}
	int fd = path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW) : -1;
	if (fd < 0)
		td_fail(error, TD_ERROR_INPUT, "cannot read %s in the view's folder: %s", name,
		        g_strerror(errno));
	return fd;
}

GBytes *folder_read(const char *folder, const char *name, size_t max_bytes, GError **error)
{
	g_auto(Fd) fd = open_below(folder, name, error);
	if (fd < 0)
		return NULL;
	struct stat status;
	if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
		td_fail(error, TD_ERROR_INPUT, "%s is not a regular file", name);
		return NULL;
	}
	if ((size_t)status.st_size > max_bytes) {
		td_fail(error, TD_ERROR_LIMIT, "%s is larger than the limit of %zu KiB", name,
		        max_bytes >> 10);
		return NULL;
	}
	g_autofree char *text = g_malloc(status.st_size + 1);
	if (!fd_read_all(fd, text, status.st_size)) {
		td_fail(error, TD_ERROR_INPUT, "%s changed while it was being read; try again", name);
		return NULL;
	}
	return g_bytes_new_take(g_steal_pointer(&text), status.st_size);
}

xmlDoc *folder_read_xml(const char *folder, const char *name, size_t max_bytes, GError **error)
{
	g_autoptr(GBytes) text = folder_read(folder, name, max_bytes, error);
	return text ? xml_parse(text, name, error) : NULL;
}
