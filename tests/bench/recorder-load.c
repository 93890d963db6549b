/*
 * Usage: recorder-load read|write|close|switch
 * Repeats one kernel operation and prints how many it did and the nanoseconds that one took. The figure is
 * the median of many short batches, which leaves out the times when the host ran something else.
 */
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
	BATCHES = 1000,
	BATCH = 25
};

/* The operations do as little as they can, so that little but the probe is measured. */
static int zero;

static void read_byte(void)
{
	char byte;
	if (read(zero, &byte, 1) != 1)
		_exit(1);
}

static void write_text(void)
{
	char text[] = "some/folder/some-file.txt";
	if (write(zero, text, sizeof text) < 0)
		_exit(1);
}

static void close_nothing(void)
{
	close(-1);
}

/* To the other thread, and back. */
static void switch_twice(void)
{
	sched_yield();
}

static void *switch_back(void *unused)
{
	while (sched_yield() == 0)
		continue;
	return unused;
}

static double now_ns(void)
{
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int compare_times(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_ns(void (*operation)(void))
{
	static double taken[BATCHES];
	for (int batch = 0; batch < BATCHES; batch++) {
		double start = now_ns();
		for (int i = 0; i < BATCH; i++)
			operation();
		taken[batch] = now_ns() - start;
	}
	qsort(taken, BATCHES, sizeof *taken, compare_times);
	return taken[BATCHES / 2] / BATCH;
}

int main(int argc, char **argv)
{
	const char *name = argc > 1 ? argv[1] : "";
	void (*operation)(void) = !strcmp(name, "read")    ? read_byte
	                          : !strcmp(name, "write") ? write_text
	                          : !strcmp(name, "close") ? close_nothing
	                                                   : switch_twice;
	cpu_set_t cpus;
	CPU_ZERO(&cpus);
	CPU_SET(1, &cpus);
	zero = open("/dev/zero", O_RDWR);
	pthread_t partner;
	/* First in, first out: each yield then switches, and the tracers' daemons keep to the other CPU. */
	if (sched_setaffinity(0, sizeof cpus, &cpus) != 0 ||
	    sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }) != 0 ||
	    (operation == switch_twice && pthread_create(&partner, NULL, switch_back, NULL) != 0)) {
		perror("recorder-load");
		return 1;
	}
	printf("%d %.1f\n", BATCHES * BATCH, median_ns(operation));
	return 0;
}
