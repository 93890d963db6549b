#include "base/worker.h"
#include "ingest/babeltrace.h"

#define MAX_WORKERS 16
#define WORKER_MEMORY_BYTES (1024UL << 20)
#define MAX_BATCH_BYTES (256UL << 20)
#define ANSWER_TIMEOUT_MS 120000

/* Batches asked for ahead of need, and the memory that they may take over all streams. */
#define BATCHES_AHEAD 4
#define AHEAD_BYTES (32 << 20)
/* The unanswered requests must fit in a worker's socket, or both sides would wait to write. */
#define MAX_UNANSWERED 128

typedef struct {
	Worker *process;
	GQueue unanswered; /* the streams of the requests sent, in order */
	GError *failure;
} Child;

typedef struct {
	Reader reader;
	uint32_t child_count;
	Child children[MAX_WORKERS];
	struct Ahead {
		GQueue batches;
		uint32_t unanswered;
	} * ahead; /* for each stream */
	uint32_t batch_bytes;
} BabeltraceReader;

static Worker *start_worker(const TraceFiles *files, const GPtrArray *traces, GError **error)
{
	g_autoptr(GString) message = g_string_new(NULL);
	pack_text(message, files->folder);
	for (unsigned i = 0; i < traces->len; i++)
		pack_text(message, ((const CtfTrace *)traces->pdata[i])->folder);
	g_autoptr(Worker) worker = worker_start("read-worker", WORKER_MEMORY_BYTES, error);
	return worker && worker_send(worker, message->str, message->len, error) ? g_steal_pointer(&worker)
	                                                                        : NULL;
}

static char *describe_death(const CtfTrace *trace, const GError *cause)
{
	return g_strdup_printf("cannot read the trace %s: libbabeltrace2 %s; if the trace is whole, this is "
	                       "a fault of that library",
	                       trace->folder, cause->message);
}

/* Passes on a failure that says nothing about the trace, and so must not enter its index as damage. */
static bool is_interruption(const GError *cause, GError **error)
{
	if (cause->domain == TD_ERROR && cause->code != TD_ERROR_SYSTEM)
		return false;
	td_fail(error, TD_ERROR_SYSTEM,
	        "the reading process was interrupted (%s); check that memory is free, and try again",
	        cause->message);
	return true;
}

/* The traces that do not kill a worker by being opened. */
static GPtrArray *surviving_traces(const TraceFiles *files, const GPtrArray *traces, GPtrArray *warnings,
                                   GError **error)
{
	g_autoptr(GPtrArray) survivors = g_ptr_array_new();
	for (unsigned i = 0; i < traces->len; i++) {
		g_autoptr(GPtrArray) one = g_ptr_array_new();
		g_ptr_array_add(one, traces->pdata[i]);
		g_autoptr(GError) cause = NULL;
		g_autoptr(Worker) worker = start_worker(files, one, &cause);
		g_autoptr(GBytes) answer =
		        worker ? worker_receive(worker, MAX_BATCH_BYTES, ANSWER_TIMEOUT_MS, &cause) : NULL;
		if (answer)
			g_ptr_array_add(survivors, one->pdata[0]);
		else if (is_interruption(cause, error))
			return NULL;
		else
			g_ptr_array_add(warnings, describe_death(one->pdata[0], cause));
	}
	return g_steal_pointer(&survivors);
}

/* Every worker opens every trace, and so numbers the streams alike. */
static bool start_children(BabeltraceReader *self, const TraceFiles *files, const GPtrArray *traces,
                           GError **error)
{
	for (uint32_t i = 0; i < self->child_count; i++) {
		worker_free(self->children[i].process);
		if (!(self->children[i].process = start_worker(files, traces, error)))
			return false;
	}
	g_autoptr(GBytes) answer = NULL;
	for (uint32_t i = 0; i < self->child_count; i++) {
		g_autoptr(GBytes) previous = g_steal_pointer(&answer);
		if (!(answer = worker_receive(self->children[i].process, MAX_BATCH_BYTES, ANSWER_TIMEOUT_MS,
		                              error)))
			return false;
		if (previous && !g_bytes_equal(previous, answer))
			return td_fail(error, TD_ERROR_INPUT, "saw it change while opening it");
	}
	Cursor bytes = cursor_of_bytes(answer);
	self->reader.stream_count = unpack_count(&bytes);
	while (bytes.at < bytes.end)
		g_ptr_array_add(self->reader.warnings, unpack_text(&bytes));
	return true;
}

static bool open_traces(BabeltraceReader *self, const TraceFiles *files, const GPtrArray *traces,
                        GError **error)
{
	GPtrArray *warnings = self->reader.warnings;
	g_autoptr(GError) cause = NULL;
	if (!start_children(self, files, traces, &cause) && traces->len > 1) {
		g_autoptr(GPtrArray) survivors = surviving_traces(files, traces, warnings, error);
		if (!survivors)
			return false;
		g_clear_error(&cause);
		start_children(self, files, survivors, &cause);
	}
	if (cause && is_interruption(cause, error))
		return false;
	if (cause)
		g_ptr_array_add(warnings, describe_death(traces->pdata[0], cause));
	if (self->reader.stream_count == 0 && warnings->len > 0)
		return td_fail(error, TD_ERROR_INPUT, "%s", (const char *)warnings->pdata[0]);
	return true;
}

static Child *child_of(BabeltraceReader *self, uint32_t stream)
{
	return &self->children[stream % self->child_count];
}

static void receive(BabeltraceReader *self, Child *child)
{
	struct Ahead *ahead = &self->ahead[GPOINTER_TO_UINT(g_queue_pop_head(&child->unanswered))];
	ahead->unanswered--;
	GBytes *batch = worker_receive(child->process, MAX_BATCH_BYTES, ANSWER_TIMEOUT_MS, &child->failure);
	if (batch)
		g_queue_push_tail(&ahead->batches, batch);
}

static void request(BabeltraceReader *self, uint32_t stream)
{
	Child *child = child_of(self, stream);
	if (!child->failure && child->unanswered.length == MAX_UNANSWERED)
		receive(self, child);
	if (child->failure)
		return;
	/* A dead worker may have left answers behind. Receiving takes those first, and then tells why it
	 * died. */
	worker_post(child->process, &(BatchRequest){ stream, self->batch_bytes }, sizeof(BatchRequest));
	g_queue_push_tail(&child->unanswered, GUINT_TO_POINTER(stream));
	self->ahead[stream].unanswered++;
}

static GBytes *next_batch(Reader *reader, uint32_t stream, GError **error)
{
	BabeltraceReader *self = (BabeltraceReader *)reader;
	Child *child = child_of(self, stream);
	struct Ahead *ahead = &self->ahead[stream];
	while (!child->failure && ahead->batches.length + ahead->unanswered <= BATCHES_AHEAD)
		request(self, stream);
	while (!child->failure && ahead->batches.length == 0)
		receive(self, child);
	if (child->failure && ahead->batches.length == 0 && !is_interruption(child->failure, error))
		g_set_error(error, TD_ERROR, child->failure->code, "libbabeltrace2 %s",
		            child->failure->message);
	return g_queue_pop_head(&ahead->batches);
}

static void free_reader(Reader *reader)
{
	BabeltraceReader *self = (BabeltraceReader *)reader;
	for (uint32_t i = 0; i < self->child_count; i++) {
		worker_free(self->children[i].process);
		g_queue_clear(&self->children[i].unanswered);
		g_clear_error(&self->children[i].failure);
	}
	for (uint32_t i = 0; self->ahead && i < reader->stream_count; i++)
		g_queue_clear_full(&self->ahead[i].batches, (GDestroyNotify)g_bytes_unref);
	g_free(self->ahead);
	g_ptr_array_unref(reader->warnings);
	g_free(self);
}

Reader *babeltrace_reader_open(const TraceFiles *files, const GPtrArray *traces, GError **error)
{
	BabeltraceReader *self = g_new0(BabeltraceReader, 1);
	g_autoptr(Reader) reader = &self->reader;
	*reader = (Reader){ .name = "babeltrace",
		            .warnings = g_ptr_array_new_with_free_func(g_free),
		            .next_batch = next_batch,
		            .free = free_reader };
	self->child_count = CLAMP(MIN(files->stream_count, g_get_num_processors()), 1, MAX_WORKERS);
	if (!open_traces(self, files, traces, error))
		return NULL;

	self->ahead = g_new0(struct Ahead, reader->stream_count);
	self->batch_bytes =
	        CLAMP(AHEAD_BYTES / (BATCHES_AHEAD + 1) / MAX(reader->stream_count, 1), 1024, 64 << 10);
	for (uint32_t stream = 0; stream < reader->stream_count; stream++)
		request(self, stream);
	return g_steal_pointer(&reader);
}
