#include "base/worker.h"
#include "ingest/babeltrace.h"

#include <stdlib.h>
#include <sys/resource.h>

typedef struct {
	bt_message_iterator *messages;
	StreamPacker *packer;
	bool has_ended;
} Stream;

static void fill_batch(Stream *stream, GString *batch, size_t bytes)
{
	uint64_t bits_read = 0;
	while (!stream->has_ended && batch->len < bytes) {
		bt_message_array_const messages;
		uint64_t count = 0;
		bt_message_iterator_next_status status =
		        bt_message_iterator_next(stream->messages, &messages, &count);
		for (uint64_t i = 0; status == BT_MESSAGE_ITERATOR_NEXT_STATUS_OK && i < count; i++) {
			bits_read += stream_packer_add(stream->packer, messages[i], batch);
			bt_message_put_ref(messages[i]);
		}
		if (status < 0) {
			g_autofree char *cause = babeltrace_take_error();
			pack_count(batch, BATCH_FAILURE);
			pack_text(batch, cause);
		}
		stream->has_ended = status < 0 || status == BT_MESSAGE_ITERATOR_NEXT_STATUS_END;
	}
	pack_count(batch, BATCH_PROGRESS);
	pack_count(batch, bits_read / 8);
	if (stream->has_ended)
		pack_count(batch, BATCH_END);
}

static void stream_clear(void *data)
{
	stream_packer_free(((Stream *)data)->packer);
}

static void serve(bt_message_iterator **iterators, uint32_t count, const GPtrArray *problems,
                  void *trace_folder)
{
	g_autoptr(GArray) streams = g_array_new(false, false, sizeof(Stream));
	g_array_set_clear_func(streams, stream_clear);
	for (uint32_t i = 0; i < count; i++) {
		Stream stream = { .messages = iterators[i], .packer = stream_packer_new(trace_folder) };
		g_array_append_val(streams, stream);
	}

	g_autoptr(GString) batch = g_string_new(NULL);
	pack_count(batch, count);
	for (unsigned i = 0; i < problems->len; i++)
		pack_text(batch, problems->pdata[i]);
	while (worker_send_to_parent(batch->str, batch->len)) {
		g_autoptr(GBytes) message = worker_receive_from_parent();
		if (!message)
			return;
		const BatchRequest *request = g_bytes_get_data(message, NULL);
		fill_batch(&g_array_index(streams, Stream, request->stream), g_string_truncate(batch, 0),
		           request->bytes);
	}
}

int babeltrace_worker_main(void)
{
	/* The library keeps every stream's file open. */
	struct rlimit files;
	if (getrlimit(RLIMIT_NOFILE, &files) == 0)
		setrlimit(RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });

	g_autoptr(GBytes) message = worker_receive_from_parent();
	if (!message)
		return EXIT_FAILURE;
	Cursor bytes = cursor_of_bytes(message);
	g_autofree char *trace_folder = unpack_text(&bytes);
	g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
	while (bytes.at < bytes.end)
		g_ptr_array_add(folders, unpack_text(&bytes));
	return babeltrace_graph_run(folders, serve, trace_folder) ? EXIT_SUCCESS : EXIT_FAILURE;
}
