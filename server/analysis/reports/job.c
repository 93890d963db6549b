#include "analysis/reports/job.h"

#define JOBS_KEPT 16 /* besides those that somebody waits for */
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
	bool is_for_guest;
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

static struct {
	GMutex lock;
	GQueue jobs;             /* the last one asked for comes first */
	GThreadPool *workers[2]; /* by is_for_guest */
} desk;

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

static bool is_awaited(const ReportJob *job)
{
	return !job->is_collected && g_get_monotonic_time() < job->progress.expires_us;
}

static bool will_do(const ReportJob *job, const Store *store, ReportAsker asker)
{
	bool is_current =
	        store_is_complete(job->store) ||
	        (!store_is_complete(store) && store_event_count(job->store) == store_event_count(store));
	bool is_behind_guests = job->is_for_guest && !asker.is_guest && !job->is_collected;
	return !job->progress.is_stopped && !is_behind_guests &&
	       (is_current || (asker.takes_earlier && is_awaited(job)));
}

static int compare_name(const void *job, const void *name)
{
	return strcmp(((const ReportJob *)job)->name, name);
}

static ReportJob *take_from_desk(const char *name)
{
	GList *link = g_queue_find_custom(&desk.jobs, name, compare_name);
	if (!link)
		return NULL;
	ReportJob *job = link->data;
	g_queue_delete_link(&desk.jobs, link);
	return job;
}

static void tidy_desk(void)
{
	unsigned kept = 0;
	for (GList *link = desk.jobs.head, *next; link; link = next) {
		next = link->next;
		if (!is_awaited(link->data) && ++kept > JOBS_KEPT) {
			report_job_unref(link->data);
			g_queue_delete_link(&desk.jobs, link);
		}
	}
}

static void start(ReportJob *job)
{
	GThreadPool **workers = &desk.workers[job->is_for_guest];
	*workers = *workers ?: g_thread_pool_new(run, NULL, JOBS_AT_ONCE, false, NULL);
	g_thread_pool_push(*workers, g_atomic_rc_box_acquire(job), NULL);
}

ReportJob *report_job_get(const Report *report, const Store *store, const ReportRequest *request,
                          ReportAsker asker)
{
	g_autoptr(ReportJob) fresh = job_new(report, store, request);
	fresh->is_for_guest = asker.is_guest;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&desk.lock);
	g_autoptr(ReportJob) earlier = take_from_desk(fresh->name);
	ReportJob *job = earlier && will_do(earlier, store, asker) ? earlier : fresh;
	if (job == fresh)
		start(job);
	g_queue_push_head(&desk.jobs, g_atomic_rc_box_acquire(job));
	tidy_desk();
	return g_atomic_rc_box_acquire(job);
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
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&desk.lock);
	if (g_queue_remove(&desk.jobs, job))
		report_job_unref(job);
	if (job->error)
		g_propagate_error(error, g_error_copy(job->error));
	return job->table;
}
