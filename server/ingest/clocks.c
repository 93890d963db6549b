#include "ingest/clocks.h"

#include "base/cleanup.h"
#include "base/text.h"
#include "ingest/trace_clock.h"
#include "query/format.h"
#include "query/summary.h"

#include <inttypes.h>

typedef struct {
	char *identity;
	int64_t offset_ns;
	GArray *parts;
	int64_t begin_ns, end_ns; /* TIME_NONE if none of its events has a time */
} Clock;

static void clock_free(void *data)
{
	Clock *clock = data;
	g_free(clock->identity);
	g_array_unref(clock->parts);
	g_free(clock);
}

/* Equal for clocks that count from one origin. The chunks of a rotated trace have one UUID. */
static char *identity_of_clock(const CtfTrace *trace)
{
	TraceClock clock;
	if (!trace_clock_read(trace->folder, &clock))
		return g_strdup(trace->folder);
	char *identity = g_strdup(clock.is_absolute ? "" : clock.uid ?: clock.trace_uid ?: trace->folder);
	trace_clock_clear(&clock);
	return identity;
}

static Clock *clock_of_part(GPtrArray *clocks, const TraceFiles *files, unsigned part)
{
	g_autofree char *identity = identity_of_clock(files->traces->pdata[part]);
	for (unsigned i = 0; i < clocks->len; i++) {
		Clock *clock = clocks->pdata[i];
		if (clock->offset_ns == files->offsets_ns[part] && g_str_equal(clock->identity, identity))
			return clock;
	}
	Clock *clock = g_new(Clock, 1);
	*clock = (Clock){ g_steal_pointer(&identity), files->offsets_ns[part],
		          g_array_new(false, false, sizeof(unsigned)), TIME_NONE, TIME_NONE };
	g_ptr_array_add(clocks, clock);
	return clock;
}

static void widen(Clock *clock, const Store *store, uint32_t stream)
{
	int64_t first_ns, last_ns;
	store_stream_span(store, stream, &first_ns, &last_ns);
	if (first_ns != TIME_NONE && (clock->begin_ns == TIME_NONE || first_ns < clock->begin_ns))
		clock->begin_ns = first_ns;
	clock->end_ns = MAX(clock->end_ns, last_ns);
}

/* Only those that have events. */
static GPtrArray *find_clocks(const TraceFiles *files, const Store *store)
{
	GPtrArray *clocks = g_ptr_array_new_with_free_func(clock_free);
	g_autoptr(GHashTable) by_folder = g_hash_table_new(g_str_hash, g_str_equal);
	for (unsigned part = 0; part < files->traces->len; part++) {
		Clock *clock = clock_of_part(clocks, files, part);
		g_array_append_val(clock->parts, part);
		g_hash_table_insert(by_folder, (char *)trace_files_part_name(files, part), clock);
	}
	for (uint32_t stream = 0; stream < store_stream_count(store); stream++) {
		g_autofree char *folder = g_path_get_dirname(store_stream_name(store, stream));
		Clock *clock = g_hash_table_lookup(by_folder, folder);
		if (clock)
			widen(clock, store, stream);
	}
	for (unsigned i = clocks->len; i-- > 0;)
		if (((const Clock *)clocks->pdata[i])->begin_ns == TIME_NONE)
			g_ptr_array_remove_index(clocks, i);
	return clocks;
}

static const char *folder_of(const TraceFiles *files, const Clock *clock, unsigned index)
{
	return trace_files_part_name(files, g_array_index(clock->parts, unsigned, index));
}

/* The deepest folder that holds the clock's first parts. */
static char *shared_folder(const TraceFiles *files, const Clock *clock)
{
	unsigned first = g_array_index(clock->parts, unsigned, 0), count = clock->parts->len;
	char *folder = g_strdup(folder_of(files, clock, 0));
	const char *last = trace_files_part_name(files, first + count - 1);
	for (char *slash; !g_str_has_prefix(last, folder) && (slash = strrchr(folder, '/'));)
		*slash = '\0';
	return folder;
}

static char *describe_pair(const TraceFiles *files, const Clock *a, const Clock *b)
{
	g_autofree char *a_folder = shared_folder(files, a), *b_folder = shared_folder(files, b);
	/* The later one stays, since it is the likelier to tell the time of day; and so does the top folder.
	 */
	bool moves_a = a->begin_ns <= b->begin_ns && !g_str_equal(a_folder, ".");
	g_autoptr(GString) setting = g_string_append_c(g_string_new(moves_a ? a_folder : b_folder), '=');
	uint64_t gap_ns = (uint64_t)b->begin_ns - (uint64_t)a->begin_ns;
	format_seconds(setting, (int64_t)(moves_a ? gap_ns : -gap_ns));
	g_autofree char *quoted = g_shell_quote(g_string_append_c(setting, 's')->str);
	return g_strdup_printf(
	        "the clocks of %s and %s are unrelated, so the order of their events may be wrong; "
	        "give one an offset, in the page or as in --offset %s, which starts them together",
	        a_folder, b_folder, quoted);
}

/* A clock that the user has moved is one that they have related to the rest. */
static void warn_if_unrelated(const TraceFiles *files, const GPtrArray *clocks, StoreWriter *writer)
{
	const Clock *first = NULL;
	for (unsigned i = 0; i < clocks->len; i++) {
		const Clock *clock = clocks->pdata[i];
		if (clock->offset_ns == 0 && first) {
			g_autofree char *warning = describe_pair(files, first, clock);
			store_writer_add_warning(writer, warning);
			return;
		}
		first = clock->offset_ns == 0 ? clock : first;
	}
}

static json_t *clock_to_json(const TraceFiles *files, const Clock *clock)
{
	json_t *folders = json_array(), *parts = json_array();
	for (unsigned i = 0; i < clock->parts->len; i++) {
		json_array_append_new(folders, text_to_json(folder_of(files, clock, i)));
		json_array_append_new(parts, json_integer(g_array_index(clock->parts, unsigned, i)));
	}
	return json_pack("{so so so so so}", "folders", folders, "parts", parts, "begin",
	                 json_sprintf("%" PRId64, clock->begin_ns), "end",
	                 json_sprintf("%" PRId64, clock->end_ns), "offset",
	                 json_sprintf("%" PRId64, clock->offset_ns));
}

bool clocks_note(const TraceFiles *files, StoreWriter *writer, const char *index_folder, GError **error)
{
	if (files->traces->len < 2)
		return true;
	g_autoptr(Store) store =
	        store_writer_publish(writer, error) ? store_open(index_folder, files->folder, error) : NULL;
	if (!store)
		return false;
	g_autoptr(GPtrArray) clocks = find_clocks(files, store);
	if (clocks->len < 2)
		return true;
	warn_if_unrelated(files, clocks, writer);
	g_autoptr(json_t) list = json_array();
	for (unsigned i = 0; i < clocks->len; i++)
		json_array_append_new(list, clock_to_json(files, clocks->pdata[i]));
	return summary_save_clocks(store, list, error);
}
