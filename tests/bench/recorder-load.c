/*
 * Usage: recorder-load read|open|close|switch
 * Repeats one kernel operation and prints how many it did and the nanoseconds that one took. The figure is
 * that of the quickest of many short batches, which leaves out the times when the host ran something else.
 */
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
	BATCHES = 200,
	BATCH = 250
};

static int zero;

static void read_byte(void)
{
	char byte;
	if (read(zero, &byte, 1) != 1)
		_exit(1);
}

/* These two fail early, so that little but the probe is measured. */
static void open_nothing(void)
{
	char name[] = "some/folder/some-file.txt";
	(void)openat(-1, name, O_RDONLY);
}

static void close_nothing(void)
{
	close(-1);
}

/* To the other process, and back. */
static void switch_twice(void)
{
	sched_yield();
}

static double now_ns(void)
{
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double quickest_ns(void (*operation)(void))
{
	double quickest = 1e18;
	for (int batch = 0; batch < BATCHES; batch++) {
		double start = now_ns();
		for (int i = 0; i < BATCH; i++)
			operation();
		double taken = now_ns() - start;
		if (taken < quickest)
			quickest = taken;
	}
	return quickest / BATCH;
}

int main(int argc, char **argv)
{
	const char *name = argc > 1 ? argv[1] : "";
	void (*operation)(void) = !strcmp(name, "read")    ? read_byte
	                          : !strcmp(name, "open")  ? open_nothing
	                          : !strcmp(name, "close") ? close_nothing
	                                                   : switch_twice;
	cpu_set_t cpus;
	CPU_ZERO(&cpus);
	CPU_SET(1, &cpus);
	zero = open("/dev/zero", O_RDONLY);
	/* First in, first out: each yield then switches, and the tracers' daemons keep to the other CPU. */
	if (sched_setaffinity(0, sizeof cpus, &cpus) != 0 ||
	    sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }) != 0) {
		perror("recorder-load");
		return 1;
	}
	pid_t partner = operation == switch_twice ? fork() : -1;
	if (partner == 0)
		for (;;)
			sched_yield();
	double ns = quickest_ns(operation);
	if (partner > 0)
		kill(partner, SIGKILL);
	printf("%d %.1f\n", BATCHES * BATCH, ns);
	return 0;
}
