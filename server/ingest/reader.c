#include "ingest/reader.h"

static void refusal_clear(void *refusal)
{
	g_error_free(((Refusal *)refusal)->error);
}

/* libbabeltrace2 for what was refused, unless for a limit. NULL, with no error, if it does no better. */
static Reader *open_fallback(const TraceFiles *files, GArray *refusals, GError **error)
{
	g_autoptr(GPtrArray) traces = g_ptr_array_new();
	for (unsigned i = 0; i < refusals->len; i++)
		if (g_array_index(refusals, Refusal, i).error->code != TD_ERROR_LIMIT)
			g_ptr_array_add(traces, (void *)g_array_index(refusals, Refusal, i).trace);
	g_autoptr(GError) cause = NULL;
	Reader *reader = traces->len ? babeltrace_reader_open(files, traces, &cause) : NULL;
	if (g_error_matches(cause, TD_ERROR, TD_ERROR_SYSTEM))
		g_propagate_error(error, g_steal_pointer(&cause));
	for (unsigned i = refusals->len; i-- > 0;) {
		Refusal *refusal = &g_array_index(refusals, Refusal, i);
		if (reader && refusal->error->code != TD_ERROR_LIMIT) {
			g_array_remove_index(refusals, i);
		} else if (cause && refusal->is_declined) {
			g_error_free(refusal->error);
			refusal->error = g_error_copy(cause);
		}
	}
	return reader;
}

static bool open_direct_first(const TraceFiles *files, const ReadOptions *options, GPtrArray *readers,
                              GError **error)
{
	g_autoptr(GArray) refusals = g_array_new(false, false, sizeof(Refusal));
	g_array_set_clear_func(refusals, refusal_clear);
	g_autoptr(Reader) direct = direct_reader_open(files, options, refusals);
	if (refusals->len < files->traces->len)
		g_ptr_array_add(readers, g_steal_pointer(&direct));

	GError *interruption = NULL;
	Reader *fallback =
	        options->reader == READER_AUTO ? open_fallback(files, refusals, &interruption) : NULL;
	if (fallback)
		g_ptr_array_add(readers, fallback);
	if (interruption || readers->len == 0) {
		g_propagate_error(error, interruption
		                                 ? interruption
		                                 : g_error_copy(g_array_index(refusals, Refusal, 0).error));
		return false;
	}
	for (unsigned i = 0; i < refusals->len; i++)
		g_ptr_array_add(((Reader *)readers->pdata[0])->warnings,
		                g_strdup(g_array_index(refusals, Refusal, i).error->message));
	return true;
}

GPtrArray *readers_open(const TraceFiles *files, const ReadOptions *options, GError **error)
{
	if (files->stream_count > READER_MAX_STREAMS) {
		td_fail(error, TD_ERROR_LIMIT, "%s has more than %d stream files; open one of its subfolders",
		        files->folder, READER_MAX_STREAMS);
		return NULL;
	}
	g_autoptr(GPtrArray) readers = g_ptr_array_new_with_free_func((GDestroyNotify)reader_free);
	if (options->reader != READER_BABELTRACE)
		return open_direct_first(files, options, readers, error) ? g_steal_pointer(&readers) : NULL;
	Reader *reader = babeltrace_reader_open(files, files->traces, error);
	if (reader)
		g_ptr_array_add(readers, reader);
	return reader ? g_steal_pointer(&readers) : NULL;
}
