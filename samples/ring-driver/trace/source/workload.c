/* A reader that takes three bytes at a time, and a writer with more to say than the ring holds. */
#include "../../kernel/include/tracedeck/mark.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static int read_all(void)
{
	char heard[100] = "";
	size_t length = 0;
	ssize_t got;

	prctl(PR_SET_NAME, "reader");
	tracedeck_mark(step, "number %d what %s", 1, "the reader finds the ring empty and sleeps");
	int ring = open("/dev/ring", O_RDONLY);
	while (length + 3 < sizeof heard && (got = read(ring, heard + length, 3)) > 0)
		length += got;
	tracedeck_mark(step, "number %d what %s", 3, "the writer has gone, so the reader has seen the end");
	return puts(heard) < 0;
}

static void write_all(const char *text)
{
	ssize_t taken;

	tracedeck_mark(step, "number %d what %s", 2, "the writer fills the ring, and they take turns");
	int ring = open("/dev/ring", O_WRONLY);
	while (*text && (taken = write(ring, text, strlen(text))) > 0)
		text += taken;
	close(ring);
}

int main(void)
{
	prctl(PR_SET_NAME, "writer");
	if (fork() == 0)
		return read_all();
	usleep(100000);
	write_all("the quick brown fox jumps over the lazy dog");
	wait(NULL);
	return 0;
}
