#include "base/litter.h"

#include <errno.h>
#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_PATHS 64
#define MAX_WRITERS 8
#define REMOVAL_ATTEMPTS 3 /* a writer's own children may outlive it by a moment */

static const int fatal_signals[] = { SIGHUP, SIGINT, SIGPIPE, SIGTERM };

static const char *_Atomic paths[MAX_PATHS];
static const char *_Atomic unused_folder;
static _Atomic pid_t writers[MAX_WRITERS];
static atomic_bool is_ending;

/* paths_remove_tree() allocates, which a signal handler may not. */
static void remove_from_handler(const char *path)
{
	if (unlink(path) == 0 || errno != EISDIR)
		return;
	pid_t remover = _Fork();
	if (remover == 0) {
		execl("/bin/rm", "rm", "-rf", "--", path, NULL);
		_exit(EXIT_FAILURE);
	}
	if (remover > 0)
		waitpid(remover, NULL, 0);
}

static void sweep(void)
{
	is_ending = true;
	for (size_t i = 0; i < MAX_WRITERS; i++) {
		pid_t writer = writers[i];
		if (writer && kill(writer, SIGTERM) == 0)
			waitpid(writer, NULL, 0);
	}
	for (size_t i = 0; i < MAX_PATHS; i++) {
		const char *path = paths[i];
		for (int attempt = 0; path && attempt < REMOVAL_ATTEMPTS; attempt++)
			remove_from_handler(path);
	}
	const char *folder = unused_folder;
	if (folder)
		rmdir(folder);
}

static void sweep_and_end(int number)
{
	sweep();
	(void)raise(number);
}

static void forget_parents(void)
{
	for (size_t i = 0; i < MAX_PATHS; i++)
		paths[i] = NULL;
	for (size_t i = 0; i < MAX_WRITERS; i++)
		writers[i] = 0;
	unused_folder = NULL;
}

/* Threads that work in the background are not waited for. */
static void catch_exit(void)
{
	(void)atexit(sweep);
	pthread_atfork(NULL, NULL, forget_parents);
}

static void catch_signals(void)
{
	struct sigaction action = { .sa_handler = sweep_and_end, .sa_flags = SA_RESETHAND };
	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
		struct sigaction present;
		if (sigaction(fatal_signals[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
			sigaction(fatal_signals[i], &action, NULL);
	}
}

/* The sweep, on another thread, may be reading the old entry or have passed the new one. */
static void stay_if_ending(void)
{
	while (is_ending)
		pause();
}

static void replace(const char *old, const char *new)
{
	for (size_t i = 0; i < MAX_PATHS; i++)
		if (atomic_compare_exchange_strong(&paths[i], &(const char *){ old }, new))
			break;
	stay_if_ending();
}

static void catch_endings(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, catch_exit);
	catch_signals();
}

void litter_add(const char *path)
{
	catch_endings();
	replace(NULL, path);
}

void litter_add_if_empty(const char *folder)
{
	catch_endings();
	unused_folder = folder;
	stay_if_ending();
}

void litter_forget(const char *path)
{
	atomic_compare_exchange_strong(&unused_folder, &(const char *){ path }, NULL);
	replace(path, NULL);
}

static void replace_writer(pid_t old, pid_t new)
{
	for (size_t i = 0; i < MAX_WRITERS; i++)
		if (atomic_compare_exchange_strong(&writers[i], &(pid_t){ old }, new))
			break;
	stay_if_ending();
}

int litter_wait_for_writer(pid_t child)
{
	int status = -1;
	replace_writer(0, child);
	TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
	replace_writer(child, 0);
	return status;
}
