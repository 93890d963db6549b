#include "analysis/reports/job.h"

#include "base/cache.h"

#define JOBS_KEPT 16
#define ROWS_KEPT 2000

/* Each uses every core, but a quick one should not have to wait for a slow one. */
#define JOBS_AT_ONCE 3

struct ReportJob {
	char *name;
	const Report *report;
	Store *store;
	ReportRequest request;
	GStringChunk *texts; /* of the request */
	Progress progress;
	atomic_bool is_collected;
	GMutex lock; /* for all below */
	GCond ended;
	bool has_ended;
	Table *table;
	GError *error;
};

static void job_clear(void *data)
{
	ReportJob *job = data;
	g_free(job->name);
	store_unref(job->store);
	g_string_chunk_free(job->texts);
	g_mutex_clear(&job->lock);
	g_cond_clear(&job->ended);
	table_free(job->table);
	g_clear_error(&job->error);
}

void report_job_unref(ReportJob *job)
{
	g_atomic_rc_box_release_full(job, job_clear);
}

static void run(void *data, G_GNUC_UNUSED void *pool_data)
{
	g_autoptr(ReportJob) job = data;
	if (progress_note(&job->progress, 0, 1))
		job->table = report_make(job->report, job->store, &job->request, &job->error);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
	job->has_ended = true;
	g_cond_broadcast(&job->ended);
}

static GThreadPool *workers;

static Cache *jobs(void)
{
	static Cache *cache;
	if (g_once_init_enter(&cache)) {
		workers = g_thread_pool_new(run, NULL, JOBS_AT_ONCE, false, NULL);
		g_once_init_leave(&cache, cache_new(JOBS_KEPT));
	}
	return cache;
}

/* Has the request's texts kept by the job, and names the job after all that decides its rows. */
static void adopt_request(ReportJob *job)
{
	ReportRequest *request = &job->request;
	GString *name = g_string_new(store_generation(job->store));
	g_string_append_printf(name, " %p %jd %jd %jd %d %ju %u", (const void *)job->report,
	                       (intmax_t)request->begin_ns, (intmax_t)request->end_ns, (intmax_t)request->tid,
	                       request->order.is_reversed, (uintmax_t)request->order.limit, request->width);
	const char **texts[] = { &request->order.member, &request->start,    &request->stop,
		                 &request->key,          &request->stop_key, &request->from };
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
		if (!*texts[i])
			continue;
		g_string_append_printf(name, " %zu:%zu:%s", i, strlen(*texts[i]), *texts[i]);
		*texts[i] = g_string_chunk_insert(job->texts, *texts[i]);
	}
	request->progress = &job->progress;
	job->name = g_string_free(name, false);
}

static ReportJob *job_new(const Report *report, const Store *store, const ReportRequest *request)
{
	ReportJob *job = g_atomic_rc_box_new0(ReportJob);
	job->report = report;
	job->store = store_ref(store);
	job->request = *request;
	job->texts = g_string_chunk_new(256);
	job->progress.expires_us = INT64_MAX;
	g_mutex_init(&job->lock);
	g_cond_init(&job->ended);
	adopt_request(job);
	return job;
}

static bool will_do(const ReportJob *job, const Store *store, bool takes_earlier)
{
	bool is_current =
	        store_is_complete(job->store) ||
	        (!store_is_complete(store) && store_event_count(job->store) == store_event_count(store));
	bool is_awaited = !job->is_collected && g_get_monotonic_time() < job->progress.expires_us;
	return !job->progress.is_stopped && (is_current || (takes_earlier && is_awaited));
}

ReportJob *report_job_get(const Report *report, const Store *store, const ReportRequest *request,
                          bool takes_earlier)
{
	g_autoptr(ReportJob) fresh = job_new(report, store, request);
	g_autoptr(CacheSlot) slot = cache_hold(jobs(), fresh->name);
	if (!slot->value || !will_do(slot->value, store, takes_earlier)) {
		g_clear_pointer(&slot->value, report_job_unref);
		*slot = (CacheSlot){ g_atomic_rc_box_acquire(fresh), (GDestroyNotify)report_job_unref };
		g_thread_pool_push(workers, g_atomic_rc_box_acquire(fresh), NULL);
	}
	return g_atomic_rc_box_acquire(slot->value);
}

void report_job_renew(ReportJob *job, int64_t duration_us)
{
	job->progress.expires_us = g_get_monotonic_time() + duration_us;
}

bool report_job_wait(ReportJob *job, int64_t duration_us)
{
	int64_t deadline_us = g_get_monotonic_time() + duration_us;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
	while (!job->has_ended && g_cond_wait_until(&job->ended, &job->lock, deadline_us))
		;
	return job->has_ended && !job->progress.is_stopped;
}

bool report_job_has_stopped(const ReportJob *job)
{
	return job->progress.is_stopped;
}

double report_job_progress(const ReportJob *job)
{
	return job->progress.done;
}

const Store *report_job_store(const ReportJob *job)
{
	return job->store;
}

const Table *report_job_collect(ReportJob *job, GError **error)
{
	job->is_collected = true;
	if (job->table && table_row_count(job->table) <= ROWS_KEPT)
		return job->table;
	g_autoptr(CacheSlot) slot = cache_hold(jobs(), job->name);
	if (slot->value == job)
		g_clear_pointer(&slot->value, report_job_unref);
	if (job->error)
		g_propagate_error(error, g_error_copy(job->error));
	return job->table;
}
