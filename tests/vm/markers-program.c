/* For markers.test.js: marks from threads, or with the argument "misuse", makes wrong requests. */
#include "../../kernel/include/tracedeck/mark.h"
#include "../../kernel/module/marker_abi.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum {
	THREADS = 4,
	MARKS_EACH = 500,
	RANDOM_REQUESTS = 2000
};

static void *count(void *thread)
{
	for (int i = 0; i < MARKS_EACH; i++)
		tracedeck_mark(counted, "thread %d i %d", *(int *)thread, i);
	return NULL;
}

static int mark(void)
{
	pthread_t threads[THREADS];
	int numbers[THREADS];
	for (int i = 0; i < THREADS; i++) {
		numbers[i] = i;
		pthread_create(&threads[i], NULL, count, &numbers[i]);
	}
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	errno = EDOM;
	tracedeck_mark(program, "uid %u real %f text %s line %d", getuid(), 0.25, "grüß", __LINE__);
	return errno != EDOM;
}

static void report(const char *what, int result)
{
	printf("%s: %s\n", what, result < 0 ? strerror(errno) : "done");
}

static int misuse(void)
{
	struct tracedeck_mark_declaration declaration;
	report("hostile name", tracedeck_mark_declare(&declaration, "a\"; }; event {", "", "", 0));
	report("reserved name", tracedeck_mark_declare(&declaration, "tracedeck_stop", "", "", 0));
	report("wild name", tracedeck_mark_declare(&declaration, (const char *)16, "", "", 0));
	int fd = tracedeck_mark_declare(&declaration, "peek", "a %s b %.*s c %c", "\"; };\n\\", 1);
	report("stop", ioctl(fd, TD_STOP, 0));
	report("watch", ioctl(fd, TD_WATCH_MARKERS, 0));
	report("write", (int)write(fd, "x", 1));

	struct tracedeck_mark_event event = { declaration.handle + 1, { 0 } };
	report("unknown handle", ioctl(fd, TRACEDECK_MARK_WRITE, &event));
	event.handle = declaration.handle;
	uint64_t state = 1;
	for (int i = 0; i < RANDOM_REQUESTS; i++) {
		for (int j = 0; j < TRACEDECK_MARK_MAX_VALUES; j++) {
			state = state * 6364136223846793005U + 1442695040888963407U;
			event.values[j] = state >> state % 64;
		}
		/* The start of the kernel's text. */
		event.values[0] = 0xffffffff81000000;
		if (ioctl(fd, TRACEDECK_MARK_WRITE, &event) != 0)
			return 1;
	}
	return 0;
}

int main(int argc, char **argv)
{
	return argc > 1 && strcmp(argv[1], "misuse") == 0 ? misuse() : mark();
}
