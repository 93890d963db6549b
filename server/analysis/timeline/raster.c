#include "analysis/timeline/raster.h"

#include <math.h>

typedef struct {
	uint64_t ns, longest_ns;
	uint32_t value, piece;
} Group;

typedef struct {
	Grid grid;
	StateCell *cells;
	GArray *long_pieces;
	bool has_begun;
	uint32_t x; /* the bucket that groups is about */
	Group groups[TRACK_GROUPS];
} Painter;

static void finish_bucket(Painter *painter)
{
	const Group *quiet = painter->groups, *active = quiet + 1;
	uint64_t active_ns = 0;
	for (const Group *group = quiet + 1; group < quiet + TRACK_GROUPS; group++) {
		active_ns += group->ns;
		active = group->ns > active->ns ? group : active;
	}
	const Group *shown = active_ns && active_ns >= quiet->ns ? active : quiet;
	painter->cells[painter->x] = (StateCell){
		.value = shown->value,
		.minor = shown == quiet && active_ns ? active->value : 0,
		.piece = shown->piece,
		.busy = shown->value == ACTIVITY_UNKNOWN || shown->value == ACTIVITY_NONE
		                ? NAN
		                : (float)active_ns / (float)(active_ns + quiet->ns),
	};
	memset(painter->groups, 0, sizeof painter->groups);
}

static inline void weigh(Painter *painter, uint32_t value, uint64_t ns, uint32_t piece)
{
	Group *group = &painter->groups[value % TRACK_GROUPS];
	group->ns += ns;
	if (ns > group->longest_ns)
		*group = (Group){ group->ns, ns, value, piece };
}

/* Moves to the bucket at the offset, and returns the offset at which it ends. */
static inline uint64_t move_to(Painter *painter, uint64_t offset)
{
	uint32_t x = offset >> painter->grid.shift;
	if (G_UNLIKELY(!painter->has_begun)) {
		painter->has_begun = true;
		painter->x = x;
		weigh(painter, ACTIVITY_NONE, offset % grid_bucket_ns(&painter->grid), 0);
	} else if (x != painter->x) {
		finish_bucket(painter);
		painter->x = x;
	}
	return (uint64_t)(x + 1) << painter->grid.shift;
}

static void paint_changes(const Change *changes, unsigned count, int64_t until_ns, void *data)
{
	Painter *painter = data;
	const Grid grid = painter->grid;
	uint64_t from = grid_offset(&grid, changes->time_ns);
	for (unsigned i = 0; i < count; i++) {
		int64_t end_ns = i + 1 < count ? changes[i + 1].time_ns : until_ns;
		uint64_t to = grid_offset(&grid, end_ns);
		uint32_t piece = 0;
		if (((uint64_t)end_ns - changes[i].time_ns) >> grid.shift && from < to)
			piece = g_array_append_vals(painter->long_pieces, &(Piece){ changes[i], end_ns }, 1)
			                ->len;
		while (from < to) {
			uint64_t stop = move_to(painter, from);
			stop = MIN(stop, to);
			weigh(painter, changes[i].value, stop - from, piece);
			from = stop;
		}
	}
}

static void paint_summary(const Summary *summary, int64_t begin_ns, int64_t until_ns, void *data)
{
	Painter *painter = data;
	uint64_t from = grid_offset(&painter->grid, begin_ns), to = grid_offset(&painter->grid, until_ns);
	while (from < to) {
		uint64_t stop = move_to(painter, from);
		stop = MIN(stop, to);
		float share = (float)(stop - from) / (float)((uint64_t)until_ns - begin_ns);
		for (unsigned group = 0; group < TRACK_GROUPS; group++)
			if (summary->ns[group] > 0)
				weigh(painter, summary->values[group],
				      MAX((uint64_t)(summary->ns[group] * share), 1), 0);
		from = stop;
	}
}

void raster_states(TrackView view, const Grid *grid, StateCell *cells, GArray *long_pieces)
{
	for (uint32_t x = 0; x < grid->count; x++)
		cells[x] = (StateCell){ .busy = NAN };
	Painter painter = { .grid = *grid, .cells = cells, .long_pieces = g_array_set_size(long_pieces, 0) };
	track_walk(view.track, view.heap, view.end_ns,
	           &(TrackWalk){ grid->begin_ns, grid->end_ns, grid_bucket_ns(grid), paint_changes,
	                         paint_summary, &painter });
	if (painter.has_begun)
		finish_bucket(&painter);
}

typedef struct {
	const Grid *grid;
	CounterCell *cells;
} Plotter;

/* Even a value that lasts no time shows in its bucket. */
static void plot(const Plotter *plotter, int64_t begin_ns, int64_t end_ns, CounterCell range)
{
	const Grid *grid = plotter->grid;
	int64_t last_ns = end_ns > begin_ns ? end_ns - 1 : begin_ns;
	if (last_ns < grid->begin_ns || begin_ns >= grid->end_ns || isnan(range.least))
		return;
	const CounterCell *last = &plotter->cells[grid_bucket(grid, last_ns)];
	for (CounterCell *cell = &plotter->cells[grid_bucket(grid, begin_ns)]; cell <= last; cell++) {
		cell->least = cell->least < range.least ? cell->least : range.least;
		cell->greatest = cell->greatest > range.greatest ? cell->greatest : range.greatest;
	}
}

static void plot_changes(const Change *changes, unsigned count, int64_t until_ns, void *plotter)
{
	for (unsigned i = 0; i < count; i++) {
		double number = track_number_of(changes[i].value);
		plot(plotter, changes[i].time_ns, i + 1 < count ? changes[i + 1].time_ns : until_ns,
		     (CounterCell){ number, number });
	}
}

static void plot_summary(const Summary *summary, int64_t begin_ns, int64_t until_ns, void *plotter)
{
	plot(plotter, begin_ns, until_ns, (CounterCell){ summary->least, summary->greatest });
}

void raster_counter(TrackView view, const Grid *grid, CounterCell *cells)
{
	for (uint32_t x = 0; x < grid->count; x++)
		cells[x] = (CounterCell){ NAN, NAN };
	track_walk(view.track, view.heap, view.end_ns,
	           &(TrackWalk){ grid->begin_ns, grid->end_ns, grid_bucket_ns(grid), plot_changes,
	                         plot_summary, &(Plotter){ grid, cells } });
}

void raster_cpu_use(const Chronicle *chronicle, uint32_t first, uint32_t last, const Grid *grid,
                    CounterCell *cells)
{
	g_autofree StateCell *states = g_new(StateCell, grid->count);
	g_autofree double *busy = g_new0(double, grid->count), *known = g_new0(double, grid->count);
	g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
	for (uint32_t cpu = first; cpu <= last && cpu < chronicle_count(chronicle, TABLE_CPUS); cpu++) {
		const Track *track = &chronicle_cpu(chronicle, cpu)->states;
		if (!track->count)
			continue;
		raster_states((TrackView){ track, chronicle->heap, chronicle->end_ns }, grid, states, pieces);
		for (uint32_t x = 0; x < grid->count; x++) {
			busy[x] += isnan(states[x].busy) ? 0 : states[x].busy;
			known[x] += !isnan(states[x].busy);
		}
	}
	for (uint32_t x = 0; x < grid->count; x++)
		cells[x].least = cells[x].greatest = known[x] > 0 ? round(100 * busy[x] / known[x]) : NAN;
}
