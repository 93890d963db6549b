#include "view/pool.h"

#include "base/paths.h"
#include "base/worker.h"
#include "view/folder.h"

#define MAX_WORKERS 4
#define WORKER_MEMORY_BYTES (512 << 20)

/* A worker limits its own processor time. This is for one that gets none. */
#define WORKER_PATIENCE_MS 120000

struct Pool {
	GMutex lock;
	GCond has_room;
	GQueue idle; /* most recently used first: it has the view compiled */
	unsigned busy;
};

Pool *pool_new(void)
{
	Pool *pool = g_new0(Pool, 1);
	g_mutex_init(&pool->lock);
	g_cond_init(&pool->has_room);
	return pool;
}

void pool_free(Pool *pool)
{
	g_queue_clear_full(&pool->idle, (GDestroyNotify)worker_free);
	g_mutex_clear(&pool->lock);
	g_cond_clear(&pool->has_room);
	g_free(pool);
}

static void bury_dead(GQueue *idle)
{
	for (unsigned i = idle->length; i-- > 0;)
		if (worker_has_ended(g_queue_peek_nth(idle, i)))
			worker_free(g_queue_pop_nth(idle, i));
}

/* Waits for a turn, and gives an idle worker if there is one. */
static Worker *enter(Pool *pool)
{
	g_mutex_lock(&pool->lock);
	while (pool->busy == MAX_WORKERS)
		g_cond_wait(&pool->has_room, &pool->lock);
	pool->busy++;
	bury_dead(&pool->idle);
	Worker *worker = g_queue_pop_head(&pool->idle);
	g_mutex_unlock(&pool->lock);
	return worker;
}

static void leave(Pool *pool, Worker *worker)
{
	g_mutex_lock(&pool->lock);
	if (worker)
		g_queue_push_head(&pool->idle, worker);
	pool->busy--;
	g_cond_signal(&pool->has_room);
	g_mutex_unlock(&pool->lock);
}

static bool send_request(Worker *worker, GVariant *request, GError **error)
{
	return worker && worker_send(worker, g_variant_get_data(request), g_variant_get_size(request), error);
}

static GBytes *read_for_worker(const View *view, const char *name, GError **error)
{
	if (!g_str_has_prefix(name, LIBRARY_SCHEME))
		return folder_read(view->folder, name, VIEW_FILE_MAX_BYTES, error);
	g_autofree char *library = paths_data("views/library");
	g_autofree char *file = g_strconcat(name + strlen(LIBRARY_SCHEME), ".xsl", NULL);
	return folder_read(library, file, VIEW_FILE_MAX_BYTES, error);
}

static bool send_file(Worker *worker, const View *view, const char *name, GError **error)
{
	g_autoptr(GError) refusal = NULL;
	g_autoptr(GBytes) file = read_for_worker(view, name, &refusal);
	g_autoptr(GString) answer = g_string_append_c(g_string_new(NULL), file ? REPLY_DONE : REPLY_FAULTY);
	if (file)
		g_string_append_len(answer, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
	else
		g_string_append(answer, refusal->message);
	return worker_send(worker, answer->str, answer->len, error);
}

/* The worker can open nothing, so until it replies it asks for the files that it needs. */
static GBytes *await_reply(Worker *worker, const View *view, GError **error)
{
	int64_t deadline_ms = g_get_monotonic_time() / 1000 + WORKER_PATIENCE_MS;
	for (int64_t left_ms; (left_ms = deadline_ms - g_get_monotonic_time() / 1000) > 0;) {
		g_autoptr(GBytes) message = worker_receive(worker, RENDER_MAX_BYTES + 1, left_ms, error);
		size_t size = 0;
		const char *bytes = message ? g_bytes_get_data(message, &size) : NULL;
		if (size == 0 || bytes[0] != ASK_FOR_FILE)
			return g_steal_pointer(&message);
		g_autofree char *name = g_strndup(bytes + 1, MIN(size - 1, PATH_MAX));
		if (!send_file(worker, view, name, error))
			return NULL;
	}
	td_fail(error, TD_ERROR_LIMIT, "ran out of time");
	return NULL;
}

/* Leaves *worker NULL unless it can be used again. */
static GBytes *exchange(Worker **worker, const View *view, GVariant *request, GError **error)
{
	g_autoptr(GError) cause = NULL;
	/* An idle worker may have been killed meanwhile, which is not this view's fault. */
	if (!send_request(*worker, request, NULL)) {
		worker_free(*worker);
		*worker = worker_start("render-worker", WORKER_MEMORY_BYTES, error);
		if (!*worker)
			return NULL;
		send_request(*worker, request, &cause);
	}
	GBytes *reply = cause ? NULL : await_reply(*worker, view, &cause);
	if (!cause)
		return reply;
	g_clear_pointer(worker, worker_free);
	if (cause->code == TD_ERROR_SYSTEM)
		td_fail(error, cause->code, "the process that drew the view %s; try again", cause->message);
	else
		td_fail(error, cause->code,
		        "the view's stylesheet %s; look for an endless loop or a huge output",
		        cause->message);
	return NULL;
}

GBytes *pool_render(Pool *pool, const View *view, const char *data, ViewTheme theme, GError **error)
{
	g_autofree char *name = g_strconcat(view->revision, view->folder, NULL);
	g_autoptr(GVariant) request = g_variant_ref_sink(
	        g_variant_new("(^ay^ay^ayu^ay)", name, view->template_name,
	                      view->transform_name ? view->transform_name : "", theme, data ? data : ""));
	Worker *worker = enter(pool);
	g_autoptr(GBytes) reply = exchange(&worker, view, request, error);
	size_t size = 0;
	const char *bytes = reply ? g_bytes_get_data(reply, &size) : NULL;
	int outcome = size > 0 ? bytes[0] : REPLY_LIMIT;
	if (outcome == REPLY_LIMIT)
		g_clear_pointer(&worker, worker_free);
	leave(pool, worker);

	if (outcome == REPLY_DONE)
		return g_bytes_new_from_bytes(reply, 1, size - 1);
	if (reply) {
		g_autofree char *message =
		        size > 0 ? g_utf8_make_valid(bytes + 1, size - 1) : g_strdup("no reply");
		td_fail(error, outcome == REPLY_LIMIT ? TD_ERROR_LIMIT : TD_ERROR_INPUT, "%s", message);
	}
	return NULL;
}
