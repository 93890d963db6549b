/* Runs itself under names that mean something to HTML, a spreadsheet, a terminal or a decoder of UTF-8. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A thread keeps the first 15 bytes. tests/support/odd-names.js has the same list. */
static const char *const names[] = {
	"<u id=odd>&lt;]]><img src=x onerror=alert(1)>",
	"q\"'\\,;*`%s{$x}\" onclick=\"alert(1)",
	"=1+2|cmd!A0",
	"\033[31m\r\nX:1\a\xc2\x9b\033]0;title\a",
	/* NOLINTNEXTLINE(misc-misleading-bidirectional): misleading is what this name is for. */
	"b\xff\xc3(\xef\xbf\xbe\xe2\x80\xaezyx\xe2\x82\xac",
};

static void check(long result)
{
	if (result < 0) {
		perror("workload");
		exit(1);
	}
}

/* Uses a file, memory, the processor and the pipe, so that every report and view has the name to show. */
static void work(const char *name)
{
	char path[100];
	snprintf(path, sizeof path, "%s.txt", name);
	int file = open(path, O_RDWR | O_CREAT, 0600);
	check(write(file, name, strlen(name)));
	volatile char *page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE, file, 0);
	for (int i = 0; i < 300000; i++)
		(void)*page;
	nanosleep(&(struct timespec){ .tv_nsec = 2000000 }, NULL);
	check(write(STDOUT_FILENO, name, strlen(name)));
	close(file);
}

static void run_as(const char *name, const char *program)
{
	int ends[2];
	check(pipe(ends));
	check(symlink(program, name));
	if (fork() == 0) {
		dup2(ends[1], STDOUT_FILENO);
		check(execl(name, name, "work", NULL));
	}
	char heard[100];
	check(read(ends[0], heard, sizeof heard));
	wait(NULL);
	close(ends[0]);
	close(ends[1]);
}

int main(int argc, char **argv)
{
	if (argc > 1) {
		work(argv[0]);
		return 0;
	}
	const char *program = realpath(argv[0], NULL);
	check(chdir("/run"));
	for (size_t i = 0; i < sizeof names / sizeof *names; i++)
		run_as(names[i], program);
	return 0;
}
