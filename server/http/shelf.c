#include "http/shelf_private.h"
#include "ingest/offsets.h"
#include "ingest/relay.h"
#include "source/beneath.h"

#define INDEXING_THREADS 2
#define README_MAX_BYTES (1 << 20)
#define MAX_TRACES 1000

/* Each set of clock offsets is an index, which stays for as long as the server runs. */
#define MAX_OFFSET_SETS 64
#define MAX_OFFSET_SETS_FOR_GUESTS 4

Shelf *shelf_new(SourceFinder *finder, ShelfReport report)
{
	Shelf *shelf = g_new0(Shelf, 1);
	shelf->finder = finder;
	shelf->report = report;
	shelf->indexers = g_thread_pool_new(shelf_index, NULL, INDEXING_THREADS, false, NULL);
	shelf->preparer = g_thread_pool_new(shelf_prepare, shelf, 1, true, NULL);
	shelf->traces = g_ptr_array_new_with_free_func((GDestroyNotify)served_trace_free);
	g_mutex_init(&shelf->lock);
	g_cond_init(&shelf->changed);
	return shelf;
}

void shelf_set_options(Shelf *shelf, const ShelfOptions *options)
{
	shelf->options = *options;
}

void shelf_cancel(Shelf *shelf)
{
	shelf->is_closing = true;
}

void shelf_free(Shelf *shelf)
{
	shelf_cancel(shelf);
	g_thread_pool_free(shelf->indexers, false, true);
	for (unsigned i = 0; i < shelf->traces->len; i++) {
		ServedTrace *trace = shelf->traces->pdata[i];
		if (trace->follower)
			g_thread_join(trace->follower);
		if (trace->follower && trace->store)
			ingest_discard_followed(trace->store);
	}
	g_thread_pool_free(shelf->preparer, false, true);
	g_ptr_array_unref(shelf->traces);
	g_mutex_clear(&shelf->lock);
	g_cond_clear(&shelf->changed);
	g_free(shelf);
}

/* A README.md at the top of the trace gives it a title, from its heading, and a description. */
static void read_readme(ServedTrace *trace)
{
	g_autoptr(GBytes) bytes = beneath_read(trace->files->folder, "README.md", README_MAX_BYTES);
	g_autofree char *text = bytes ? g_utf8_make_valid(g_bytes_get_data(bytes, NULL), -1) : NULL;
	g_autoptr(GRegex) opening = g_regex_new("\\A\\x{feff}?# +(.+)\\R+((?:\\S.*\\R?)*)", 0,
	                                        G_REGEX_MATCH_NEWLINE_ANYCRLF, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	if (!text || !g_regex_match(opening, text, 0, &match))
		return;
	trace->title = g_match_info_fetch(match, 1);
	trace->description = g_strchomp(g_strdelimit(g_match_info_fetch(match, 2), "\r\n", ' '));
}

static ServedTrace *find(const Shelf *shelf, const char *id)
{
	for (unsigned i = 0; i < shelf->traces->len; i++) {
		ServedTrace *trace = shelf->traces->pdata[i];
		if (g_strcmp0(trace->id, id) == 0 || g_strcmp0(trace->pending_id, id) == 0)
			return trace;
	}
	return NULL;
}

/* The first trace with this ID, whatever offsets follow either. */
static ServedTrace *find_with_any_offsets(const Shelf *shelf, const char *id)
{
	size_t length = strcspn(id, OFFSETS_MARK);
	for (unsigned i = 0; i < shelf->traces->len; i++) {
		ServedTrace *trace = shelf->traces->pdata[i];
		if (trace->id && strcspn(trace->id, OFFSETS_MARK) == length &&
		    strncmp(trace->id, id, length) == 0)
			return trace;
	}
	return NULL;
}

/* Different traces that start alike, such as one and its cut copy, are told apart by a suffix. */
static char *unused_id(const Shelf *shelf, const char *wanted)
{
	char *id = g_strdup(wanted);
	for (unsigned number = 2; find_with_any_offsets(shelf, id); number++) {
		g_free(id);
		id = g_strdup_printf("%s-%u", wanted, number);
	}
	return id;
}

void shelf_adopt(ServedTrace *trace, TraceFiles *files)
{
	Shelf *shelf = trace->shelf;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
	g_autofree char *id = unused_id(shelf, files->id), *offsets = offsets_format(files);
	trace->id = g_strconcat(id, offsets, NULL);
	trace->files = files;
	trace->phase = PHASE_INDEXING;
	trace->pace = (Pace){ 0 };
	read_readme(trace);
	g_cond_broadcast(&shelf->changed);
}

static void append(Shelf *shelf, ServedTrace *trace)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
	if (trace->failure)
		trace->id = unused_id(shelf, "unreadable");
	else if (!trace->id)
		trace->pending_id = g_strdup_printf("pending-%u", ++shelf->pending_count);
	g_ptr_array_add(shelf->traces, trace);
}

static void find_at_once(ServedTrace *trace)
{
	g_autoptr(TraceFiles) files = shelf_find_files(trace, &trace->failure);
	bool is_empty = files ? files->stream_count == 0 : trace->failure->code != TD_ERROR_USAGE;
	if (trace->is_live && is_empty) {
		g_clear_error(&trace->failure);
		trace->phase = PHASE_WAITING;
	} else if (files) {
		g_free(trace->name);
		trace->name = g_strdup(files->name);
		shelf_adopt(trace, g_steal_pointer(&files));
	}
}

static void attach(ServedTrace *trace)
{
	trace->is_live = true;
	trace->relay = relay_reader_open(trace->path, &trace->failure);
	TraceFiles *files = trace->relay ? relay_files_new(trace->path, &trace->failure) : NULL;
	if (files)
		shelf_adopt(trace, files);
}

/* A folder that is not there is a slip of the pen, unless a recording is about to make it. */
static bool can_grow(const Shelf *shelf, const char *path)
{
	return shelf->options.end_fd || g_file_test(path, G_FILE_TEST_IS_DIR) ||
	       (g_str_has_suffix(path, "metadata") && g_file_test(path, G_FILE_TEST_EXISTS));
}

bool shelf_add(Shelf *shelf, const char *path, GError **error)
{
	ServedTrace *trace = served_trace_new(shelf, path);
	trace->is_live = shelf->options.follow && can_grow(shelf, path);
	if (relay_is_address(path))
		attach(trace);
	else if (trace_files_are_packed(path))
		trace->phase = PHASE_UNPACKING;
	else
		find_at_once(trace);
	append(shelf, trace);
	if (trace->failure)
		g_propagate_error(error, g_error_copy(trace->failure));
	return !trace->failure;
}

/* A copy of the list, since it may grow. */
static GPtrArray *listed_traces(Shelf *shelf)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
	GPtrArray *traces = g_ptr_array_new();
	for (unsigned i = 0; i < shelf->traces->len; i++) {
		ServedTrace *trace = shelf->traces->pdata[i];
		if (trace->is_listed)
			g_ptr_array_add(traces, trace);
	}
	return traces;
}

void shelf_start(Shelf *shelf)
{
	g_autoptr(GPtrArray) traces = listed_traces(shelf);
	for (unsigned i = 0; i < traces->len; i++) {
		ServedTrace *trace = traces->pdata[i];
		if (!trace->is_upload && !trace->failure)
			shelf_begin_work(trace);
	}
}

ServedTrace *shelf_add_upload(Shelf *shelf, const char *path, GError **error)
{
	g_autoptr(GPtrArray) traces = listed_traces(shelf);
	if (traces->len >= MAX_TRACES) {
		td_fail(error, TD_ERROR_LIMIT, "this server has %d traces already; start another",
		        MAX_TRACES);
		return NULL;
	}
	if (!unpack_check(path, error)) {
		shelf_name_upload(path, *error);
		return NULL;
	}
	ServedTrace *trace = served_trace_new(shelf, path);
	trace->is_upload = true;
	trace->phase = PHASE_UNPACKING;
	append(shelf, trace);
	shelf_begin_work(trace);
	return trace;
}

json_t *shelf_list(Shelf *shelf)
{
	g_autoptr(GPtrArray) traces = listed_traces(shelf);
	json_t *list = json_array();
	for (unsigned i = 0; i < traces->len; i++)
		json_array_append_new(list, served_trace_describe(traces->pdata[i], false));
	return json_pack("{so}", "traces", list);
}

static ServedTrace *not_served(const char *id, GError **error)
{
	td_fail(error, TD_ERROR_NOT_FOUND,
	        "this server has no trace with the ID %s; start 'tracedeck serve' with that trace", id);
	return NULL;
}

ServedTrace *shelf_find(Shelf *shelf, const char *id, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
	return find(shelf, id) ?: not_served(id, error);
}

static bool is_unpacking(const Shelf *shelf)
{
	for (unsigned i = 0; i < shelf->traces->len; i++) {
		const ServedTrace *trace = shelf->traces->pdata[i];
		if (trace->phase == PHASE_UNPACKING)
			return true;
	}
	return false;
}

bool shelf_may_have(Shelf *shelf, const char *id)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
	return find(shelf, id) || find_with_any_offsets(shelf, id) || is_unpacking(shelf);
}

static bool may_shift(const Shelf *shelf, const ServedTrace *origin, bool is_owner, GError **error)
{
	if (origin->is_live)
		return td_fail(error, TD_ERROR_USAGE,
		               "the clocks of a trace that is followed cannot be moved from the page; start "
		               "'tracedeck serve' with --offset");
	if (shelf->unlisted_count >= MAX_OFFSET_SETS)
		return td_fail(error, TD_ERROR_LIMIT,
		               "this server has indexed %d sets of clock offsets already; start it again",
		               MAX_OFFSET_SETS);
	return is_owner || shelf->unlisted_count < MAX_OFFSET_SETS_FOR_GUESTS ||
	       td_fail(error, TD_ERROR_LIMIT, "ask the server's owner to open these clock offsets first");
}

/* The origin's trace with the offsets that id names; *is_new if nobody has asked for those before. */
static ServedTrace *shift(const ServedTrace *origin, const char *id, bool is_owner, bool *is_new,
                          GError **error)
{
	Shelf *shelf = origin->shelf;
	int base_length = (int)strcspn(id, OFFSETS_MARK);
	g_autoptr(TraceFiles) files = trace_files_find(origin->files->folder, error);
	if (!files || !offsets_parse(files, id + base_length, error))
		return NULL;
	g_autofree char *offsets = offsets_format(files);
	g_autofree char *own_id = g_strdup_printf("%.*s%s", base_length, id, offsets);

	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
	ServedTrace *trace = find(shelf, own_id);
	if (trace || !may_shift(shelf, origin, is_owner, error))
		return trace;
	trace = served_trace_new(shelf, origin->name);
	trace->is_listed = false;
	trace->id = g_steal_pointer(&own_id);
	trace->files = g_steal_pointer(&files);
	read_readme(trace);
	g_ptr_array_add(shelf->traces, trace);
	shelf->unlisted_count++;
	*is_new = true;
	return trace;
}

ServedTrace *shelf_open(Shelf *shelf, const char *id, bool is_owner, GError **error)
{
	ServedTrace *trace, *origin = NULL;
	g_mutex_lock(&shelf->lock);
	while (!(trace = find(shelf, id)) && !(origin = find_with_any_offsets(shelf, id)) &&
	       is_unpacking(shelf))
		g_cond_wait(&shelf->changed, &shelf->lock);
	g_mutex_unlock(&shelf->lock);
	if (trace || !origin || !origin->files)
		return trace ?: not_served(id, error);
	bool is_new = false;
	trace = shift(origin, id, is_owner, &is_new, error);
	if (is_new)
		shelf_begin_work(trace);
	return trace;
}
