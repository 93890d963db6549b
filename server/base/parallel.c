#include "base/parallel.h"

#include <glib.h>
#include <stdatomic.h>

typedef struct {
	ParallelWork work;
	void *data;
	uint32_t count;
	atomic_uint next_piece, next_worker;
} Job;

uint32_t parallel_workers(void)
{
	return MIN(g_get_num_processors(), PARALLEL_MAX_WORKERS);
}

static void *take_pieces(void *data)
{
	Job *job = data;
	uint32_t worker = atomic_fetch_add(&job->next_worker, 1);
	for (uint32_t piece; (piece = atomic_fetch_add(&job->next_piece, 1)) < job->count;)
		job->work(piece, worker, job->data);
	return NULL;
}

void parallel_for(uint32_t count, ParallelWork work, void *data)
{
	Job job = { work, data, count, 0, 0 };
	uint32_t worker_count = MIN(parallel_workers(), count);
	GThread *threads[PARALLEL_MAX_WORKERS];
	for (uint32_t i = 1; i < worker_count; i++)
		threads[i] = g_thread_try_new("parallel", take_pieces, &job, NULL);
	take_pieces(&job);
	for (uint32_t i = 1; i < worker_count; i++)
		if (threads[i])
			g_thread_join(threads[i]);
}
