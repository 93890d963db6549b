#include "recorder/session/output.h"

#include "base/cleanup.h"
#include "base/fd.h"
#include "base/litter.h"
#include "base/paths.h"
#include "base/sudo.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

enum {
	RESERVE_BYTES = 256 * 1024
};

struct Output {
	char *folder;
	int fd;
	int reserve;
	bool created;
	bool kept;
	GPtrArray *made; /* names, oldest first */
};

/* Returns false on a file system without owners, where there is nothing to hand over. */
static bool hand_over(int fd)
{
	uid_t uid;
	gid_t gid;
	return !sudo_user(&uid, &gid) || fchown(fd, uid, gid) == 0;
}

static bool check_empty(const char *folder, GError **error)
{
	g_autoptr(GPtrArray) names = paths_list(folder, error);
	if (names && names->len > 0)
		return td_fail(error, TD_ERROR_INPUT,
		               "the folder %s is not empty; remove it or choose another with -o", folder);
	return names != NULL;
}

/* A trace holds kernel addresses and other people's data, so it is its owner's alone. */
static bool make_folder(const char *folder)
{
	g_autofree char *whole = g_canonicalize_filename(folder, NULL);
	g_autofree char *parent = g_path_get_dirname(whole);
	return g_mkdir_with_parents(parent, 0777) == 0 && (mkdir(folder, 0700) == 0 || errno == EEXIST);
}

Output *output_open(const char *folder, GError **error)
{
	g_autoptr(Output) output = g_new0(Output, 1);
	output->folder = g_strdup(folder);
	output->made = g_ptr_array_new_with_free_func(g_free);
	output->reserve = -1;
	output->created = !g_file_test(folder, G_FILE_TEST_EXISTS);
	if (output->created)
		litter_add_if_empty(output->folder);
	output->fd = make_folder(folder) ? open(folder, O_DIRECTORY | O_CLOEXEC) : -1;
	if (output->fd < 0) {
		td_fail(error, TD_ERROR_SYSTEM, "cannot create the folder %s (%s); choose another with -o",
		        folder, g_strerror(errno));
		return NULL;
	}
	if (!check_empty(folder, error))
		return NULL;
	if (output->created)
		hand_over(output->fd);

	output->reserve = openat(output->fd, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
	if (output->reserve >= 0 && fallocate(output->reserve, 0, 0, RESERVE_BYTES) != 0)
		output_release_reserve(output);
	return g_steal_pointer(&output);
}

void output_release_reserve(Output *output)
{
	if (output->reserve >= 0)
		close(output->reserve);
	output->reserve = -1;
}

void output_keep(Output *output)
{
	output->kept = true;
}

static void remove_made(const Output *output)
{
	for (guint i = output->made->len; i-- > 0;)
		if (unlinkat(output->fd, output->made->pdata[i], 0) != 0)
			unlinkat(output->fd, output->made->pdata[i], AT_REMOVEDIR);
	if (output->created)
		rmdir(output->folder);
}

void output_free(Output *output)
{
	if (!output)
		return;
	output_release_reserve(output);
	if (!output->kept)
		remove_made(output);
	if (output->fd >= 0)
		close(output->fd);
	g_ptr_array_unref(output->made);
	litter_forget(output->folder);
	g_free(output->folder);
	g_free(output);
}

bool output_fail(const Output *output, GError **error)
{
	bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
	return td_fail(
	        error, TD_ERROR_SYSTEM, "cannot write to %s (%s); %s", output->folder, g_strerror(errno),
	        full ? "make room, or bound the trace with --max-size" : "choose another folder with -o");
}

/* The folder may be an unprivileged user's, so no link in it is ever followed. */
static int open_parent(Output *output, const char *name)
{
	g_autofree char *parent = g_path_get_dirname(name);
	bool is_new = mkdirat(output->fd, parent, 0777) == 0;
	int fd = openat(output->fd, parent, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (is_new && fd >= 0) {
		hand_over(fd);
		g_ptr_array_add(output->made, g_steal_pointer(&parent));
	}
	return fd;
}

static int create_in(int parent, const char *name)
{
	int fd = parent < 0 ? -1 : openat(parent, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd >= 0)
		hand_over(fd);
	return fd;
}

int output_create(Output *output, const char *name, GError **error)
{
	g_auto(Fd) parent = open_parent(output, name);
	g_autofree char *base = g_path_get_basename(name);
	int fd = create_in(parent, base);
	if (fd < 0)
		output_fail(output, error);
	else
		g_ptr_array_add(output->made, g_strdup(name));
	return fd;
}

bool output_save(Output *output, const char *name, const GString *text, GError **error)
{
	static const char draft[] = ".draft";
	g_auto(Fd) parent = open_parent(output, name);
	g_autofree char *base = g_path_get_basename(name);
	g_auto(Fd) fd = create_in(parent, draft);
	if (fd < 0 || !fd_write_all(fd, text->str, text->len) || renameat(parent, draft, parent, base) != 0) {
		output_fail(output, error);
		unlinkat(parent, draft, 0);
		return false;
	}
	if (!output->kept)
		g_ptr_array_add(output->made, g_strdup(name));
	return true;
}
