#include "analysis/timeline/overlays.h"

#include "analysis/spans.h"
#include "base/text.h"

#define MAX_GAPS 20000
#define MIN_WAIT_BUCKETS 4

static json_int_t number_in(const json_t *gap, const char *member)
{
	return json_integer_value(json_object_get(gap, member));
}

/* False if they lie apart. */
static bool extend_gap(json_t *gap, const Loss *loss, uint32_t from, uint32_t to)
{
	if (!gap || from > number_in(gap, "to") || from < number_in(gap, "from"))
		return false;
	json_integer_set(json_object_get(gap, "to"), MAX(to, number_in(gap, "to")));
	json_integer_set(json_object_get(gap, "events"),
	                 (json_int_t)(number_in(gap, "events") + loss->events));
	return true;
}

json_t *overlays_gaps(const Store *store, const Grid *grid)
{
	json_t *gaps = json_array();
	g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL); /* by CPU and kind */
	size_t count;
	const Loss *losses = store_losses(store, &count);
	int64_t first_ns = store_begin_ns(store);
	for (const Loss *loss = losses; loss < losses + count && json_array_size(gaps) < MAX_GAPS; loss++) {
		int64_t begin_ns = loss->begin_ns == TIME_NONE ? first_ns : loss->begin_ns;
		int64_t end_ns = loss->kind == LOSS_TIME     ? begin_ns
		                 : loss->end_ns == TIME_NONE ? store_end_ns(store)
		                                             : loss->end_ns;
		end_ns = MAX(end_ns, begin_ns);
		if (end_ns < grid->begin_ns || begin_ns >= grid->end_ns)
			continue;
		uint32_t from = grid_bucket(grid, begin_ns), to = grid_bucket(grid, end_ns);
		void *key = GINT_TO_POINTER(loss->cpu * 4 + (int)loss->kind);
		if (extend_gap(g_hash_table_lookup(latest, key), loss, from, to))
			continue;
		json_t *gap =
		        json_pack("{si si ss so so so}", "from", from, "to", to, "kind",
		                  loss->kind == LOSS_TRACER ? "lost" : "damage", "cpu",
		                  loss->cpu == ID_NONE ? json_null() : json_integer(loss->cpu), "events",
		                  loss->events ? json_integer((json_int_t)loss->events) : json_null(), "text",
		                  text_to_json(loss->cause));
		json_array_append_new(gaps, gap);
		g_hash_table_insert(latest, key, gap);
	}
	return gaps;
}

static void add_arrow(const Model *model, const Lane *lane, const Grid *grid, TrackReader *reader,
                      uint64_t index, GString *out)
{
	Change change = track_change(reader, index);
	if (activity_of(change.value) != ACTIVITY_WOKEN || change.time_ns < grid->begin_ns ||
	    change.time_ns >= grid->end_ns)
		return;
	g_autofree char *from = lane_id_of_waker(model, spans_waking(model, reader, index));
	if (!from)
		return;
	uint64_t hundredths =
	        (uint64_t)((double)grid_offset(grid, change.time_ns) * 100 / (double)grid_bucket_ns(grid));
	g_string_append_printf(out, "{\"from\":\"%s\",\"to\":\"%s\",\"x\":%u.%02u,\"rank\":%ju},", from,
	                       lane->id, (unsigned)(hundredths / 100), (unsigned)(hundredths % 100),
	                       (uintmax_t)change.rank);
}

void overlays_add_arrows(const Model *model, const Lane *lane, const Grid *grid, const GArray *long_pieces,
                         GString *out)
{
	const Track *track = lane->view.track;
	TrackReader reader;
	track_reader_init(&reader, track, lane->view.heap);
	if (track->count)
		add_arrow(model, lane, grid, &reader, 0, out);
	for (unsigned i = 0; i < long_pieces->len; i++) {
		const Piece *wait = &g_array_index(long_pieces, Piece, i);
		if (!activity_is_quiet(wait->begin.value) ||
		    ((uint64_t)wait->end_ns - wait->begin.time_ns) >> grid->shift < MIN_WAIT_BUCKETS)
			continue;
		uint64_t next = track_count_until(&reader, wait->begin.time_ns);
		if (next < track->count)
			add_arrow(model, lane, grid, &reader, next, out);
	}
}
