/*
 * A client asks a server five questions over a socket, and the third takes 100 ms to answer. Meanwhile a
 * third process, which has nothing to do with them, uses more CPU time than both.
 */
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static volatile unsigned long digest;

static long now_us(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void become(const char *name, int cpu)
{
	cpu_set_t cpus;
	CPU_ZERO(&cpus);
	CPU_SET(cpu, &cpus);
	sched_setaffinity(0, sizeof cpus, &cpus);
	prctl(PR_SET_NAME, name);
}

static void compute_answer(int milliseconds)
{
	for (long end_us = now_us() + milliseconds * 1000L; now_us() < end_us;)
		for (int i = 0; i < 50000; i++)
			digest = digest * 31 + i;
}

static void build_index(int milliseconds)
{
	for (long end_us = now_us() + milliseconds * 1000L; now_us() < end_us;)
		for (int i = 0; i < 50000; i++)
			digest ^= digest << 7 | i;
}

static void serve(int connection)
{
	int cost_ms;
	while (read(connection, &cost_ms, sizeof cost_ms) > 0) {
		compute_answer(cost_ms);
		write(connection, "answer", 6);
	}
}

static void ask(int connection, int cost_ms)
{
	char answer[6];
	write(connection, &cost_ms, sizeof cost_ms);
	read(connection, answer, sizeof answer);
}

int main(void)
{
	int ends[2];
	if (fork() == 0) {
		become("indexer", 1);
		build_index(200);
		_exit(0);
	}

	socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
	if (fork() == 0) {
		become("server", 0);
		/* So that it takes the CPU only once the client waits. */
		sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){ 0 });
		close(ends[0]);
		serve(ends[1]);
		_exit(0);
	}

	become("client", 0);
	close(ends[1]);
	for (int question = 1; question <= 5; question++) {
		usleep(10000);
		ask(ends[0], question == 3 ? 100 : 2);
	}
	close(ends[0]);
	while (wait(NULL) > 0)
		;
	_exit(0);
}
