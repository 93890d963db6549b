/*
 * Three real-time threads on one CPU. The most urgent shares a plain mutex with the least urgent, which works
 * for two seconds, until the one in between happens to start while the mutex is held.
 */
#include <pthread.h>
#include <semaphore.h>
#include <sys/prctl.h>
#include <time.h>
#include <tracedeck/mark.h>
#include <unistd.h>

#define DEADLINE_US 25000
#define ENTRIES_PER_LOG 200

static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;
static sem_t log_is_full;

static long now_us(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void work(long microseconds)
{
	for (long end_us = now_us() + microseconds; now_us() < end_us;)
		for (volatile int i = 0; i < 20000; i++)
			;
}

static void become(const char *name, int priority)
{
	prctl(PR_SET_NAME, name);
	pthread_setschedparam(pthread_self(), SCHED_FIFO, &(struct sched_param){ priority });
}

static void *write_log(void *unused)
{
	become("logger", 10);
	for (int entry = 1;; entry++) {
		usleep(9000);
		pthread_mutex_lock(&log_lock);
		if (entry % ENTRIES_PER_LOG == 0)
			sem_post(&log_is_full); /* the fault: this belongs after the unlock */
		work(500);
		pthread_mutex_unlock(&log_lock);
	}
	return unused;
}

static void *compress_logs(void *unused)
{
	become("compressor", 20);
	while (sem_wait(&log_is_full) == 0)
		work(60000);
	return unused;
}

int main(void)
{
	pthread_t logger, compressor;
	sem_init(&log_is_full, 0, 0);
	pthread_create(&logger, NULL, write_log, NULL);
	pthread_create(&compressor, NULL, compress_logs, NULL);

	become("control", 30);
	for (;;) {
		usleep(5000);
		long begin_us = now_us();
		pthread_mutex_lock(&log_lock);
		long waited_us = now_us() - begin_us;
		pthread_mutex_unlock(&log_lock);
		if (waited_us > DEADLINE_US) {
			tracedeck_mark(deadline_missed, "waited_us %ld", waited_us);
			return 0;
		}
		work(300);
	}
}
