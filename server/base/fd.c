#include "base/fd.h"

#include <errno.h>
#include <unistd.h>

bool fd_write_all(int fd, const void *data, size_t size)
{
	for (const char *at = data; size > 0;) {
		ssize_t done = TEMP_FAILURE_RETRY(write(fd, at, size));
		if (done < 0)
			return false;
		at += done;
		size -= done;
	}
	return true;
}

bool fd_read_all(int fd, void *data, size_t size)
{
	for (char *at = data; size > 0;) {
		ssize_t done = TEMP_FAILURE_RETRY(read(fd, at, size));
		if (done == 0)
			errno = 0;
		if (done <= 0)
			return false;
		at += done;
		size -= done;
	}
	return true;
}
