#include "ingest/relay.h"

#include "base/worker.h"
#include "ingest/babeltrace.h"
#include "ingest/cache.h"

#define WORKER_MEMORY_BYTES (1024UL << 20)
#define MAX_ROUND_BYTES (256UL << 20)
#define ANSWER_TIMEOUT_MS 20000
#define ID_DIGITS 16

typedef struct {
	Reader reader;
	char *address;
	Worker *worker;     /* NULL once nothing more will come */
	GPtrArray *batches; /* for each stream, its batch of the last round; NULL once taken */
	uint32_t untaken_count;
	int64_t reached_ns; /* the relay's streams come merged, so no later round has an earlier event */
} RelayReader;

bool relay_is_address(const char *text)
{
	return g_regex_match_simple("^net[46]?://", text, G_REGEX_RAW, 0);
}

static void take_batches(RelayReader *self, Cursor *bytes)
{
	while (bytes->at < bytes->end) {
		uint32_t stream = unpack_count(bytes);
		Cursor batch = unpack_bytes(bytes, unpack_count(bytes));
		if (stream >= self->batches->len)
			g_ptr_array_set_size(self->batches, (int)stream + 1);
		self->batches->pdata[stream] = g_bytes_new(batch.at, batch.end - batch.at);
		self->untaken_count++;
	}
	self->reader.stream_count = self->batches->len;
}

static bool fetch_round(RelayReader *self, GError **error)
{
	g_autoptr(GError) cause = NULL;
	worker_post(self->worker, self->address, strlen(self->address));
	g_autoptr(GBytes) round = worker_receive(self->worker, MAX_ROUND_BYTES, ANSWER_TIMEOUT_MS, &cause);
	if (!round) {
		g_clear_pointer(&self->worker, worker_free);
		return td_fail(error, TD_ERROR_INPUT,
		               "cannot read %s: libbabeltrace2 %s; check that the relay is running and can "
		               "be reached",
		               self->address, cause->message);
	}
	Cursor bytes = cursor_of_bytes(round);
	bool has_ended = unpack_count(&bytes);
	g_autofree char *failure = unpack_text(&bytes);
	self->reached_ns = (int64_t)unpack_integer(&bytes);
	take_batches(self, &bytes);
	if (has_ended)
		g_clear_pointer(&self->worker, worker_free);
	return !*failure || td_fail(error, TD_ERROR_INPUT, "%s", failure);
}

static bool look_again(Reader *reader, bool is_growing)
{
	RelayReader *self = (RelayReader *)reader;
	g_autoptr(GError) error = NULL;
	if (!is_growing)
		g_clear_pointer(&self->worker, worker_free);
	if (self->worker && self->untaken_count == 0 && !fetch_round(self, &error))
		g_ptr_array_add(reader->warnings, g_strdup(error->message));
	return true;
}

static GBytes *next_batch(Reader *reader, uint32_t stream, G_GNUC_UNUSED GError **error)
{
	RelayReader *self = (RelayReader *)reader;
	if (self->batches->pdata[stream]) {
		self->untaken_count--;
		return g_steal_pointer(&self->batches->pdata[stream]);
	}
	GString *batch = g_string_new(NULL);
	pack_count(batch, self->worker ? BATCH_WAIT : BATCH_END);
	/* One past, or a stream that waits would hold back the round's last event. */
	pack_integer(batch, self->reached_ns + 1);
	return g_string_free_to_bytes(batch);
}

bool relay_reader_has_ended(const Reader *reader)
{
	return !((const RelayReader *)reader)->worker;
}

static void free_reader(Reader *reader)
{
	RelayReader *self = (RelayReader *)reader;
	worker_free(self->worker);
	g_ptr_array_unref(self->batches);
	g_ptr_array_unref(reader->warnings);
	g_free(self->address);
	g_free(self);
}

Reader *relay_reader_open(const char *address, GError **error)
{
	RelayReader *self = g_new0(RelayReader, 1);
	g_autoptr(Reader) reader = &self->reader;
	*reader = (Reader){ .name = "babeltrace",
		            .warnings = g_ptr_array_new_with_free_func(g_free),
		            .next_batch = next_batch,
		            .look_again = look_again,
		            .free = free_reader };
	self->address = g_strdup(address);
	self->batches = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
	self->worker = worker_start("relay-worker", WORKER_MEMORY_BYTES, error);
	return self->worker && fetch_round(self, error) ? g_steal_pointer(&reader) : NULL;
}

TraceFiles *relay_files_new(const char *address, GError **error)
{
	char *folder = trace_cache_entry(CACHE_UNPACKED, "", error);
	if (!folder)
		return NULL;
	/* Ranks count from the moment of attaching, so no other server can honour this one's links. */
	g_autofree char *random = g_uuid_string_random();
	g_autofree char *id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, random, -1);
	TraceFiles *files = g_new(TraceFiles, 1);
	*files = (TraceFiles){ .name = g_filename_display_basename(address),
		               .folder = folder,
		               .traces = g_ptr_array_new(),
		               .id = g_strndup(id, ID_DIGITS),
		               .fingerprint = g_strdup("") };
	return files;
}
