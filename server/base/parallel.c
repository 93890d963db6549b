#include "base/parallel.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Counts its references, since a helper may come to it after all its pieces are done. */
typedef struct {
	ParallelWork work;
	void *data;
	uint32_t count;
	atomic_uint next_piece, next_worker;
	GMutex lock;
	GCond is_finished;
	uint32_t done_count;
} Job;

uint32_t parallel_workers(void)
{
	return MIN(g_get_num_processors(), PARALLEL_MAX_WORKERS);
}

static void job_clear(void *data)
{
	Job *job = data;
	g_mutex_clear(&job->lock);
	g_cond_clear(&job->is_finished);
}

static void take_pieces(Job *job)
{
	uint32_t worker = atomic_fetch_add(&job->next_worker, 1), done_count = 0;
	for (uint32_t piece; (piece = atomic_fetch_add(&job->next_piece, 1)) < job->count; done_count++)
		job->work(piece, worker, job->data);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
	if ((job->done_count += done_count) == job->count)
		g_cond_signal(&job->is_finished);
}

static void help(void *job, G_GNUC_UNUSED void *pool_data)
{
	take_pieces(job);
	g_atomic_rc_box_release_full(job, job_clear);
}

static GThreadPool *helpers(void)
{
	static GThreadPool *pool;
	if (g_once_init_enter(&pool))
		g_once_init_leave(&pool, g_thread_pool_new(help, NULL, -1, false, NULL));
	return pool;
}

/* A helper outlives its job. It starts with signals blocked, lest it take one that the program waits for. */
static void call_helpers(Job *job)
{
	sigset_t signals, earlier;
	sigfillset(&signals);
	sigdelset(&signals, SIGSEGV);
	sigdelset(&signals, SIGBUS);
	pthread_sigmask(SIG_BLOCK, &signals, &earlier);
	for (uint32_t i = MIN(parallel_workers(), job->count); i > 1; i--)
		g_thread_pool_push(helpers(), g_atomic_rc_box_acquire(job), NULL);
	pthread_sigmask(SIG_SETMASK, &earlier, NULL);
}

static void wait_until_finished(Job *job)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
	while (job->done_count < job->count)
		g_cond_wait(&job->is_finished, &job->lock);
}

/* The caller works too, and waits for the pieces rather than the helpers, which a busy machine starts late.
 */
void parallel_for(uint32_t count, ParallelWork work, void *data)
{
	Job *job = g_atomic_rc_box_new0(Job);
	*job = (Job){ .work = work, .data = data, .count = count };
	g_mutex_init(&job->lock);
	g_cond_init(&job->is_finished);
	call_helpers(job);
	take_pieces(job);
	wait_until_finished(job);
	g_atomic_rc_box_release_full(job, job_clear);
}
