/* What open, dup, fork, pipe, exec, close and exit do to the kernel's tables, one call at a time. */
#include "show.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char text[64];

/* Each open() makes an open file with a position of its own. Both lead to one inode. */
static int open_twice(void)
{
	int writer = SHOW(open("notes.txt", O_WRONLY | O_CREAT, 0644));
	SHOW(write(writer, "abcdefghijklmnopqrstuvwxyz", 26));
	int reader = SHOW(open("notes.txt", O_RDONLY));
	SHOW(read(reader, text, 5));
	SHOW(close(writer));
	return reader;
}

/* dup() and dup2() make descriptors, not open files, so the position is shared. */
static int duplicate(int fd)
{
	int copy = SHOW(dup(fd));
	SHOW(read(copy, text, 5));
	SHOW(dup2(fd, 5));
	SHOW(lseek(5, 2, SEEK_SET));
	SHOW(close(5));
	SHOW(close(fd));
	return copy;
}

/* fork() copies the table but not the open files: the parent goes on where the child stopped. */
static void share_position(int fd)
{
	if (fork() == 0) {
		SHOW_AFTER("fork");
		SHOW(read(fd, text, 10));
		exit(0);
	}
	wait(NULL);
	SHOW(read(fd, text, 4));
	SHOW(close(fd));
}

/* The reader of a pipe sees its end only when every descriptor for writing is closed. */
static void use_pipe(void)
{
	int ends[2];
	SHOW(pipe(ends));
	if (fork() == 0) {
		SHOW_AFTER("fork");
		SHOW(close(ends[0]));
		SHOW(write(ends[1], "ping", 4));
		exit(0);
	}
	wait(NULL);
	SHOW(close(ends[1]));
	SHOW(read(ends[0], text, sizeof text));
	SHOW(read(ends[0], text, sizeof text));
	SHOW(close(ends[0]));
}

/* What a shell does for `hello >> log.txt`. The new program does not get the shell's own file. */
static void redirect(const char *hello)
{
	int private = SHOW(open("notes.txt", O_RDONLY | O_CLOEXEC));
	if (fork() == 0) {
		SHOW_AFTER("fork");
		int fd = SHOW(open("log.txt", O_WRONLY | O_CREAT | O_APPEND, 0644));
		SHOW(dup2(fd, 1));
		SHOW(close(fd));
		execl(hello, "hello", NULL);
		exit(127);
	}
	wait(NULL);
	SHOW(close(private));
}

static void *open_in_thread(void *fd)
{
	SHOW_AFTER("clone");
	*(int *)fd = SHOW(open("log.txt", O_RDONLY));
	return NULL;
}

/* Threads share one table, so a descriptor outlives the thread that opened it. */
static void share_table(void)
{
	int fd;
	pthread_t thread;
	pthread_create(&thread, NULL, open_in_thread, &fd);
	pthread_join(thread, NULL);
	usleep(200000); /* a join returns before the thread has let go of the table */
	SHOW(read(fd, text, sizeof text));
	SHOW(fcntl(fd, F_SETFD, FD_CLOEXEC));
}

/* Before main(), where the recording begins: start with nothing but 0, 1 and 2. */
__attribute__((constructor)) static void close_inherited(void)
{
	closefrom(3);
}

int main(void)
{
	char *hello = realpath("hello", NULL);
	char folder[] = "/dev/shm/XXXXXX";
	if (!hello || !mkdtemp(folder) || chdir(folder) != 0)
		return 1;

	SHOW(write(1, "begin\n", 6));
	int fd = open_twice();
	int copy = duplicate(fd);
	share_position(copy);
	use_pipe();
	redirect(hello);
	share_table();

	unlink("notes.txt");
	unlink("log.txt");
	rmdir(folder);
	exit(0); /* closes what is still open */
}
