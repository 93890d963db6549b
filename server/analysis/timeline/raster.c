#include "analysis/timeline/raster.h"

#include "base/parallel.h"

#include <math.h>

/* A shorter track is not worth another thread, or memory of its own. */
#define MIN_PLANNED_CHANGES 1000
#define MAX_PLANNED 128

typedef struct {
	uint64_t ns, longest_ns;
	uint32_t value, piece;
} Group;

typedef struct {
	Grid grid;
	StateCell *cells;
	GArray *long_pieces;
	uint32_t x;            /* the bucket that groups is about */
	int64_t bucket_end_ns; /* of that one; TIME_NONE before the first */
	Group groups[TRACK_GROUPS];
} Painter;

static inline float busy_share(uint32_t value, uint64_t active_ns, uint64_t quiet_ns)
{
	return value == ACTIVITY_UNKNOWN || value == ACTIVITY_NONE
	               ? NAN
	               : (float)(int64_t)active_ns / (float)(int64_t)(active_ns + quiet_ns);
}

static inline void set_cell(StateCell *cell, uint32_t value, uint32_t minor, uint32_t piece, float busy)
{
	cell->value = value;
	cell->minor = minor;
	cell->piece = piece;
	cell->busy = busy;
}

static void finish_bucket(Painter *painter)
{
	const Group *quiet = painter->groups, *active = quiet + 1;
	uint64_t active_ns = 0;
	for (const Group *group = quiet + 1; group < quiet + TRACK_GROUPS; group++) {
		active_ns += group->ns;
		active = group->ns > active->ns ? group : active;
	}
	const Group *shown = active_ns && active_ns >= quiet->ns ? active : quiet;
	set_cell(&painter->cells[painter->x], shown->value, shown == quiet && active_ns ? active->value : 0,
	         shown->piece, busy_share(shown->value, active_ns, quiet->ns));
	for (Group *group = painter->groups; group < painter->groups + TRACK_GROUPS; group++)
		group->ns = group->longest_ns = group->value = group->piece = 0;
}

/* Without a branch, since no processor could foresee which is the longest. */
static inline void add_to_group(Group *group, uint32_t value, uint64_t ns, uint32_t piece)
{
	uint32_t if_longest = -(uint32_t)(ns > group->longest_ns);
	group->ns += ns;
	group->longest_ns = MAX(group->longest_ns, ns);
	group->value ^= (group->value ^ value) & if_longest;
	group->piece ^= (group->piece ^ piece) & if_longest;
}

static inline void weigh(Painter *painter, uint32_t value, uint64_t ns, uint32_t piece)
{
	add_to_group(&painter->groups[value % TRACK_GROUPS], value, ns, piece);
}

/* Moves to the bucket at the offset, and returns the offset at which it ends. */
static inline uint64_t move_to(Painter *painter, uint64_t offset)
{
	uint32_t x = offset >> painter->grid.shift;
	if (G_UNLIKELY(painter->bucket_end_ns == TIME_NONE)) {
		painter->x = x;
		weigh(painter, ACTIVITY_NONE, offset % grid_bucket_ns(&painter->grid), 0);
	} else if (x != painter->x) {
		finish_bucket(painter);
		painter->x = x;
	}
	painter->bucket_end_ns = grid_time(&painter->grid, x + 1);
	return (uint64_t)(x + 1) << painter->grid.shift;
}

static void paint_piece(Painter *painter, const Change *change, int64_t end_ns)
{
	const Grid *grid = &painter->grid;
	uint64_t from = grid_offset(grid, change->time_ns), to = grid_offset(grid, end_ns);
	if (from >= to) /* times go back in a damaged index */
		return;
	uint32_t value = change->value, piece = 0;
	if (((uint64_t)end_ns - change->time_ns) >> grid->shift)
		piece = g_array_append_vals(painter->long_pieces, &(Piece){ *change, end_ns }, 1)->len;
	uint64_t stop = move_to(painter, from);
	weigh(painter, value, MIN(stop, to) - from, piece);
	if (to <= stop)
		return;
	uint32_t last = (to - 1) >> grid->shift;
	float busy = busy_share(value, !activity_is_quiet(value), activity_is_quiet(value));
	for (uint32_t x = painter->x + 1; x < last; x++)
		set_cell(&painter->cells[x], value, 0, piece, busy);
	from = (uint64_t)last << grid->shift;
	move_to(painter, from);
	weigh(painter, value, to - from, piece);
}

static void paint_changes(const Change *changes, unsigned count, int64_t until_ns, void *data)
{
	Painter *painter = data;
	for (unsigned i = 0; i < count; i++) {
		int64_t end_ns = i + 1 < count ? changes[i + 1].time_ns : until_ns;
		if (end_ns < painter->bucket_end_ns)
			weigh(painter, changes[i].value, (uint64_t)end_ns - changes[i].time_ns, 0);
		else
			paint_piece(painter, &changes[i], end_ns);
	}
}

static inline void weigh_summary(Painter *painter, const Summary *summary, float share)
{
#pragma GCC unroll 4
	for (unsigned group = 0; group < TRACK_GROUPS; group++)
		add_to_group(&painter->groups[group], summary->values[group],
		             MAX((int64_t)(summary->ns[group] * share), summary->ns[group] > 0), 0);
}

static void paint_summary(const Summary *summary, int64_t begin_ns, int64_t until_ns, void *data)
{
	Painter *painter = data;
	if (until_ns < painter->bucket_end_ns) {
		weigh_summary(painter, summary, 1);
		return;
	}
	uint64_t from = grid_offset(&painter->grid, begin_ns), to = grid_offset(&painter->grid, until_ns);
	while (from < to) {
		uint64_t stop = move_to(painter, from);
		stop = MIN(stop, to);
		weigh_summary(painter, summary,
		              (float)(stop - from) / (float)((uint64_t)until_ns - begin_ns));
		from = stop;
	}
}

static void raster_states(TrackView view, const Grid *grid, StateCell *cells, GArray *long_pieces)
{
	for (uint32_t x = 0; x < grid->count; x++)
		cells[x] = (StateCell){ .busy = NAN };
	Painter painter = { .grid = *grid,
		            .bucket_end_ns = TIME_NONE,
		            .cells = cells,
		            .long_pieces = g_array_set_size(long_pieces, 0) };
	track_walk(view.track, view.heap, view.end_ns,
	           &(TrackWalk){ grid->begin_ns, grid->end_ns, grid_bucket_ns(grid), paint_changes,
	                         paint_summary, &painter });
	if (painter.bucket_end_ns != TIME_NONE)
		finish_bucket(&painter);
}

static void raster_clear(void *data)
{
	Raster *raster = data;
	g_free(raster->cells);
	g_clear_pointer(&raster->long_pieces, g_array_unref);
}

static void paint(const Grid *grid, Raster *raster)
{
	if (!raster->cells) {
		raster->cells = g_new(StateCell, grid->count);
		raster->long_pieces = g_array_new(false, false, sizeof(Piece));
	}
	raster_states(raster->view, grid, raster->cells, raster->long_pieces);
}

Rasters rasters_make(const Grid *grid)
{
	Rasters rasters = { .grid = grid, .planned = g_array_new(false, false, sizeof(Raster)) };
	g_array_set_clear_func(rasters.planned, raster_clear);
	return rasters;
}

void rasters_clear(Rasters *rasters)
{
	g_array_unref(rasters->planned);
	raster_clear(&rasters->spare);
}

static Raster *find_planned(const Rasters *rasters, const Track *track)
{
	for (unsigned i = 0; i < rasters->planned->len; i++)
		if (g_array_index(rasters->planned, Raster, i).view.track == track)
			return &g_array_index(rasters->planned, Raster, i);
	return NULL;
}

void rasters_plan(Rasters *rasters, TrackView view)
{
	if (view.track->count >= MIN_PLANNED_CHANGES && rasters->planned->len < MAX_PLANNED &&
	    !find_planned(rasters, view.track))
		g_array_append_vals(rasters->planned, &(Raster){ .view = view }, 1);
}

/* Waits for whoever else is painting it. */
static void paint_once(const Grid *grid, Raster *raster)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&raster->painting);
	if (!raster->is_painted)
		paint(grid, raster);
	raster->is_painted = true;
}

/* False if all are taken. */
static bool paint_next(Rasters *rasters)
{
	unsigned index = atomic_fetch_add(&rasters->next_planned, 1);
	if (index < rasters->planned->len)
		paint_once(rasters->grid, &g_array_index(rasters->planned, Raster, index));
	return index < rasters->planned->len;
}

typedef struct {
	Rasters *rasters;
	void (*use)(void *data);
	void *data;
} Crew;

static void use_or_paint(uint32_t piece, G_GNUC_UNUSED uint32_t worker, void *data)
{
	const Crew *crew = data;
	if (piece == 0)
		crew->use(crew->data);
	while (paint_next(crew->rasters))
		;
}

void rasters_paint_during(Rasters *rasters, void (*use)(void *data), void *data)
{
	parallel_for(MIN(rasters->planned->len + 1, parallel_workers()), use_or_paint,
	             &(Crew){ rasters, use, data });
}

const Raster *rasters_get(Rasters *rasters, TrackView view)
{
	Raster *planned = find_planned(rasters, view.track);
	if (planned) {
		while (!planned->is_painted && paint_next(rasters))
			;
		paint_once(rasters->grid, planned);
		return planned;
	}
	rasters->spare.view = view;
	paint(rasters->grid, &rasters->spare);
	return &rasters->spare;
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

void raster_cpu_use(Rasters *rasters, const Chronicle *chronicle, uint32_t first, uint32_t last,
                    CounterCell *cells)
{
	const Grid *grid = rasters->grid;
	g_autofree double *busy = g_new0(double, grid->count), *known = g_new0(double, grid->count);
	for (uint32_t cpu = first; cpu <= last && cpu < chronicle_count(chronicle, TABLE_CPUS); cpu++) {
		const Track *track = &chronicle_cpu(chronicle, cpu)->states;
		if (!track->count)
			continue;
		const StateCell *states = rasters_get(rasters, track_view(chronicle, track))->cells;
		for (uint32_t x = 0; x < grid->count; x++) {
			busy[x] += isnan(states[x].busy) ? 0 : states[x].busy;
			known[x] += !isnan(states[x].busy);
		}
	}
	for (uint32_t x = 0; x < grid->count; x++)
		cells[x].least = cells[x].greatest = known[x] > 0 ? round(100 * busy[x] / known[x]) : NAN;
}
