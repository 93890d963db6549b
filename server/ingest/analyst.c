#include "ingest/analyst.h"

#include "analysis/model.h"

struct Analyst {
	GThread *thread;
	GMutex lock;
	GCond changed;
	Store *snapshot; /* NULL once the model covers it */
	uint64_t events_done;
	int busy_threads;
	bool is_stopped;
};

static void *analyse(void *data)
{
	Analyst *analyst = data;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&analyst->lock);
	while (!analyst->is_stopped) {
		g_atomic_int_set(&analyst->busy_threads, analyst->snapshot != NULL);
		if (!analyst->snapshot) {
			g_cond_wait(&analyst->changed, &analyst->lock);
			continue;
		}
		g_autoptr(Store) snapshot = store_ref(analyst->snapshot);
		g_mutex_unlock(&analyst->lock);
		uint64_t events_done;
		bool is_covered =
		        model_advance(snapshot, g_get_monotonic_time() + ANALYST_SLICE_US, &events_done);
		g_mutex_lock(&analyst->lock);
		analyst->events_done = events_done;
		if (is_covered && analyst->snapshot == snapshot)
			g_clear_pointer(&analyst->snapshot, store_unref);
	}
	return NULL;
}

Analyst *analyst_new(void)
{
	Analyst *analyst = g_new0(Analyst, 1);
	g_mutex_init(&analyst->lock);
	g_cond_init(&analyst->changed);
	analyst->thread = g_thread_new("analyse", analyse, analyst);
	return analyst;
}

void analyst_offer(Analyst *analyst, const Store *snapshot)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&analyst->lock);
	store_unref(analyst->snapshot);
	analyst->snapshot = store_ref(snapshot);
	g_cond_signal(&analyst->changed);
}

const int *analyst_busy_threads(const Analyst *analyst)
{
	return &analyst->busy_threads;
}

uint64_t analyst_events_done(Analyst *analyst)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&analyst->lock);
	return analyst->events_done;
}

void analyst_free(Analyst *analyst)
{
	g_mutex_lock(&analyst->lock);
	analyst->is_stopped = true;
	g_cond_signal(&analyst->changed);
	g_mutex_unlock(&analyst->lock);
	g_thread_join(analyst->thread);
	store_unref(analyst->snapshot);
	g_mutex_clear(&analyst->lock);
	g_cond_clear(&analyst->changed);
	g_free(analyst);
}
