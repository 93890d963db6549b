#include "ingest/verify.h"

#include "ingest/cache.h"
#include "query/format.h"
#include "store/block.h"

#include <inttypes.h>

#define MAX_EVENTS_SHOWN 5
#define MAX_SHOWN_BYTES 1000

typedef struct {
	Store *store;
	Block block;
	GString *text;
} Side;

static const char *const reader_names[2] = { "the direct reader", "libbabeltrace2" };

static void describe_event(Side *side, uint64_t rank)
{
	if (rank >= side->block.first_rank + side->block.event_count)
		side->block = store_block(side->store, store_block_of(side->store, rank));
	Event event = block_event(&side->block, rank - side->block.first_rank);
	format_event_json(g_string_truncate(side->text, 0), &event);
}

static void compare_events(Side *sides, GPtrArray *differences)
{
	uint64_t count = MIN(store_event_count(sides[0].store), store_event_count(sides[1].store)),
	         different = 0;
	for (uint64_t rank = 0; rank < count; rank++) {
		describe_event(&sides[0], rank);
		describe_event(&sides[1], rank);
		if (!g_string_equal(sides[0].text, sides[1].text) && different++ < MAX_EVENTS_SHOWN)
			g_ptr_array_add(differences,
			                g_strdup_printf("event %" PRIu64 " is %.*s to %s, but %.*s to %s",
			                                rank, MAX_SHOWN_BYTES, sides[0].text->str,
			                                reader_names[0], MAX_SHOWN_BYTES, sides[1].text->str,
			                                reader_names[1]));
	}
	if (different > MAX_EVENTS_SHOWN)
		g_ptr_array_add(differences, g_strdup_printf("%" PRIu64 " more events differ",
		                                             different - MAX_EVENTS_SHOWN));
}

static void compare_counts(const Side *sides, uint64_t (*count_of)(const Store *), const char *what,
                           GPtrArray *differences)
{
	if (count_of(sides[0].store) != count_of(sides[1].store))
		g_ptr_array_add(differences, g_strdup_printf("%s finds %" PRIu64 " %s, but %s finds %" PRIu64,
		                                             reader_names[0], count_of(sides[0].store), what,
		                                             reader_names[1], count_of(sides[1].store)));
}

/* The store stays readable once its files are gone. */
static Store *read_with(const TraceFiles *files, ReaderChoice reader, IngestProgress progress, void *data,
                        GError **error)
{
	g_autofree char *folder = trace_cache_entry(CACHE_INDEXES, NULL, error);
	Store *store = folder ? ingest_build(files, reader, folder, progress, data, error) : NULL;
	if (folder)
		trace_cache_discard(folder);
	return store;
}

GPtrArray *verify_readers(const TraceFiles *files, IngestProgress progress, void *data, GError **error)
{
	g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func((GDestroyNotify)store_unref);
	for (int i = 0; i < 2; i++) {
		g_autoptr(GError) cause = NULL;
		g_ptr_array_add(stores, read_with(files, i == 0 ? READER_DIRECT : READER_BABELTRACE, progress,
		                                  data, &cause));
		if (g_error_matches(cause, TD_ERROR, TD_ERROR_SYSTEM)) {
			g_propagate_error(error, g_steal_pointer(&cause));
			return NULL;
		}
		if (cause)
			g_ptr_array_add(differences,
			                g_strdup_printf("%s fails: %s", reader_names[i], cause->message));
	}
	if (differences->len > 0)
		return g_steal_pointer(&differences);

	g_autoptr(GString) first = g_string_new(NULL), second = g_string_new(NULL);
	Side sides[2] = { { stores->pdata[0], .text = first }, { stores->pdata[1], .text = second } };
	compare_counts(sides, store_event_count, "events", differences);
	compare_counts(sides, store_lost_event_count, "lost events", differences);
	compare_events(sides, differences);
	return g_steal_pointer(&differences);
}
