#include "show.h"

#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
	DESCRIPTORS = 32
};

/* Reads with pread(), which moves no position and so is not recorded. */
static void show_descriptor(int fd)
{
	char name[64], info[512] = "", target[PATH_MAX] = "";
	snprintf(name, sizeof name, "/proc/self/fdinfo/%d", fd);
	int source = open(name, O_RDONLY);
	if (source < 0)
		return;
	if (pread(source, info, sizeof info - 1, 0) < 0)
		err(1, "%s", name);
	close(source);
	for (char *blank = info; (blank = strpbrk(blank, "\t\n"));)
		*blank = ' ';

	snprintf(name, sizeof name, "/proc/self/fd/%d", fd);
	if (readlink(name, target, sizeof target - 1) < 0)
		err(1, "%s", name);
	fprintf(stderr, "    fd: %d %s-> %s\n", fd, info, target);
}

int show(const char *call, long result, const char *file, int line)
{
	if (result < 0)
		err(1, "%s", call);
	fprintf(stderr, "%s:%d: thread %d after %s\n", file, line, gettid(), call);
	for (int fd = 0; fd < DESCRIPTORS; fd++)
		show_descriptor(fd);
	return (int)result;
}
