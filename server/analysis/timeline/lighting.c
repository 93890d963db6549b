#include "analysis/timeline/lighting.h"

static void light(const Lighting *lighting, int64_t begin_ns, int64_t end_ns)
{
	uint32_t last = grid_bucket(lighting->grid, end_ns > begin_ns ? end_ns - 1 : begin_ns);
	for (uint32_t x = grid_bucket(lighting->grid, begin_ns); x <= last; x++)
		lighting->lit[x] = true;
}

/* For an event before the range, where nothing was scanned. */
static bool matches_at(const Lighting *lighting, uint64_t rank)
{
	Event event = store_event(lighting->store, MIN(rank, store_event_count(lighting->store) - 1));
	return matcher_test(lighting->matcher, &event);
}

static bool begins_with_match(const Lighting *lighting, HitsReader *hits, Change change)
{
	return change.time_ns >= lighting->grid->begin_ns ? hits_test(hits, change.rank)
	                                                  : matches_at(lighting, change.rank);
}

/* The change that is in force just before a bucket begins, or else the first. */
static uint64_t change_before(TrackReader *reader, const Grid *grid, uint32_t x)
{
	uint64_t count = track_count_until(reader, MAX(grid_time(grid, x), TIME_NONE + 1) - 1);
	return count - (count > 0);
}

static void light_changes(const Lighting *lighting, TrackView view)
{
	const Grid *grid = lighting->grid;
	HitsReader hits = { .hits = lighting->hits };
	TrackReader reader;
	track_reader_init(&reader, view.track, view.heap);
	for (uint64_t index = change_before(&reader, grid, 0); index < view.track->count;) {
		Change change = track_change(&reader, index++);
		if (change.time_ns >= grid->end_ns)
			break;
		int64_t end_ns =
		        index < view.track->count ? track_change(&reader, index).time_ns : view.end_ns;
		uint32_t last = grid_bucket(grid, end_ns);
		if (lighting->lit[last]) {
			uint64_t leaving = change_before(&reader, grid, last + 1);
			index = MAX(index, leaving);
		} else if (track_change_has_event(view.track, change) && end_ns >= grid->begin_ns &&
		           begins_with_match(lighting, &hits, change)) {
			light(lighting, change.time_ns, end_ns);
		}
	}
}

void lighting_begin(const Lighting *lighting, const Lane *lane)
{
	for (uint32_t x = 0; x < lighting->grid->count; x++)
		lighting->lit[x] = lighting->matches && lighting->matches[x].count;
	if (!lighting->matches && lane->view.track)
		light_changes(lighting, lane->view);
}

static bool holds_match(const Lighting *lighting, TrackReader *reader, const Piece *piece)
{
	uint64_t next = track_count_until(reader, piece->begin.time_ns);
	int64_t from = (int64_t)piece->begin.rank * 2,
	        to = next < reader->track->count ? (int64_t)track_change(reader, next).rank * 2 : INT64_MAX;
	uint32_t last = grid_bucket(lighting->grid, piece->end_ns);
	for (uint32_t x = grid_bucket(lighting->grid, piece->begin.time_ns); x <= last; x++)
		if (lighting->matches[x].count && lighting->matches[x].last >= from &&
		    lighting->matches[x].first < to)
			return true;
	return piece->begin.time_ns < lighting->grid->begin_ns && !activity_is_quiet(piece->begin.value) &&
	       piece->begin.value != ACTIVITY_USER && matches_at(lighting, piece->begin.rank);
}

void lighting_spread(const Lighting *lighting, TrackView view, const GArray *pieces)
{
	TrackReader reader;
	track_reader_init(&reader, view.track, view.heap);
	for (unsigned i = 0; lighting->matches && i < pieces->len; i++) {
		const Piece *piece = &g_array_index(pieces, Piece, i);
		if (piece->begin.value != ACTIVITY_NONE && activity_has_event(piece->begin.value) &&
		    holds_match(lighting, &reader, piece))
			light(lighting, piece->begin.time_ns, piece->end_ns);
	}
}
