/* A writer and a reader take turns at one pipe. Each waits for its turn by the clock, so that no other
 * channel is needed. */
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define TURN_NS 100000000L
#define PAGE 4096

static struct timespec start;
static char bytes[16 * PAGE];

static void wait_for_turn(int turn)
{
	long ns = start.tv_nsec + turn * TURN_NS;
	struct timespec until = { start.tv_sec + ns / 1000000000, ns % 1000000000 };
	clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

static void reader(int fd)
{
	wait_for_turn(1);
	read(fd, bytes, 100); /* nothing there yet */
	wait_for_turn(4);
	read(fd, bytes, 6); /* "one tw" */
	read(fd, bytes, 100);
	wait_for_turn(7);
	read(fd, bytes, 4 * PAGE); /* makes room */
	wait_for_turn(9);
	read(fd, bytes, sizeof bytes); /* the writer has gone */
	read(fd, bytes, sizeof bytes);
}

static void writer(int fd)
{
	wait_for_turn(2);
	write(fd, "hello", 5);
	wait_for_turn(3);
	write(fd, "one ", 4);
	write(fd, "two ", 4);
	wait_for_turn(5);
	write(fd, bytes, 16 * PAGE);
	wait_for_turn(6);
	write(fd, bytes, PAGE); /* one too many */
	wait_for_turn(8);
	close(fd);
}

static void write_to_nobody(void)
{
	int ends[2];
	pipe(ends);
	close(ends[0]);
	signal(SIGPIPE, SIG_IGN);
	write(ends[1], "anyone?", 7);
}

int main(void)
{
	int ends[2];
	if (pipe(ends) < 0)
		return 1;
	clock_gettime(CLOCK_MONOTONIC, &start);

	if (fork() == 0) {
		prctl(PR_SET_NAME, "reader");
		close(ends[1]);
		reader(ends[0]);
		_exit(0);
	}

	prctl(PR_SET_NAME, "writer");
	close(ends[0]);
	writer(ends[1]);
	wait(NULL);
	write_to_nobody();
	_exit(0);
}
