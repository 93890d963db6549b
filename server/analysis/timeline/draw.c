/* Writes what each lane shows as runs of buckets. The JSON is made by hand, since there may be 100,000 runs.
 */
#include "analysis/timeline/lighting.h"
#include "analysis/timeline/overlays.h"
#include "analysis/timeline/style.h"
#include "base/text.h"

#include <math.h>

#define EXACT_INTEGERS 0x1p53

typedef struct {
	Timeline *timeline;
	const DrawRequest *request;
	GString *out, *arrows;
	Styles *styles;
	Lighting lighting; /* its lit is NULL without a filter */
	Rasters *rasters;
	CounterCell *counters;
	Lane *lanes;
	const Tally **tallied; /* by lane; NULL for one without a scope */
	unsigned lane_count;
} Drawing;

/* With a comma after it. */
static inline void put_count(GString *out, uint32_t count)
{
	uint8_t *at = pack_reserve(out, sizeof "4294967295,");
	size_t digits = 1;
	for (uint32_t rest = count; rest >= 10; rest /= 10)
		digits++;
	at[digits] = ',';
	out->len += digits + 1;
	for (; digits-- > 0; count /= 10)
		at[digits] = '0' + count % 10;
}

static void put_number(GString *out, double number)
{
	if (isnan(number))
		g_string_append(out, "null");
	else if (number == trunc(number) && fabs(number) < EXACT_INTEGERS)
		text_append_signed(out, (int64_t)number);
	else
		text_append_real(out, number);
	g_string_append_c(out, ',');
}

/* Takes the place of the last item's comma, and has its own. */
static void put_closing(GString *out, const char *closing)
{
	g_string_truncate(out, out->len - (out->str[out->len - 1] == ','));
	g_string_append_c(g_string_append(out, closing), ',');
}

static void put_member(GString *out, const char *name, json_t *value)
{
	g_autofree char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
	json_decref(value);
	g_string_append_printf(out, "\"%s\":", name);
	g_string_append_c(g_string_append(out, text), ',');
}

typedef struct {
	uint32_t length, style, minor, piece;
} Run;

static void put_run(GString *out, Run run)
{
	if (!run.length)
		return;
	put_count(out, run.length);
	put_count(out, run.style);
	put_count(out, run.minor);
}

static void draw_states(Drawing *drawing, const Lane *lane, uint32_t number, TrackView view)
{
	const Grid *grid = &drawing->request->grid;
	const Raster *raster = rasters_get(drawing->rasters, view);
	if (drawing->lighting.lit)
		lighting_spread(&drawing->lighting, view, raster->long_pieces);
	if (drawing->request->wants_arrows && lane->serial != INDEX_NONE)
		overlays_add_arrows(drawing->timeline->model, lane, grid, raster->long_pieces,
		                    drawing->arrows);
	g_string_append_c(drawing->out, '[');
	Run run = { 0 };
	for (const StateCell *cell = raster->cells; cell < raster->cells + grid->count;
	     cell++, run.length++) {
		if (run.length && memcmp(cell, cell - 1, offsetof(StateCell, busy)) == 0)
			continue;
		Run next = { 0, styles_find(drawing->styles, lane, number, cell->value),
			     cell->minor ? styles_find(drawing->styles, lane, number, cell->minor) : 0,
			     cell->piece };
		if (next.style != run.style || next.minor != run.minor ||
		    (next.style && next.piece != run.piece)) {
			put_run(drawing->out, run);
			run = next;
		}
	}
	if (run.style || run.minor)
		put_run(drawing->out, run);
	put_closing(drawing->out, "]");
}

static void draw_stack(Drawing *drawing, const Lane *lane)
{
	const Chronicle *chronicle = model_chronicle(drawing->timeline->model);
	g_string_append(drawing->out, "\"rows\":[");
	for (uint32_t row = lane->top_row; row; row = chronicle_row(chronicle, row)->deeper)
		draw_states(drawing, lane, 0, lane_row(drawing->timeline, row));
	put_closing(drawing->out, "]");
}

static bool same_number(double a, double b)
{
	return a == b || (isnan(a) && isnan(b));
}

static void draw_counter(const Drawing *drawing, const Lane *lane)
{
	const Grid *grid = &drawing->request->grid;
	const CounterCell *cells = drawing->counters;
	CounterCell range = lane->view.track ? (CounterCell){ NAN, NAN } : (CounterCell){ 0, 100 };
	if (lane->view.track)
		raster_counter(lane->view, grid, drawing->counters);
	else
		raster_cpu_use(drawing->rasters, model_chronicle(drawing->timeline->model),
		               lane->scope.number, lane_last_cpu(lane), drawing->counters);
	GString *out = g_string_append(drawing->out, "\"runs\":[");
	for (uint32_t x = 0, end; x < grid->count; x = end) {
		for (end = x + 1; end < grid->count && same_number(cells[end].least, cells[x].least) &&
		                  same_number(cells[end].greatest, cells[x].greatest);)
			end++;
		range = (CounterCell){ fmin(range.least, cells[x].least),
			               fmax(range.greatest, cells[x].greatest) };
		put_count(out, end - x);
		put_number(out, cells[x].least);
		put_number(out, cells[x].greatest);
	}
	put_closing(out, "]");
	put_number(g_string_append(out, "\"low\":"), isnan(range.least) ? 0 : range.least);
	put_number(g_string_append(out, "\"high\":"), isnan(range.greatest) ? 0 : range.greatest);
}

/* Returns the greatest. */
static uint32_t put_counts(GString *out, const char *name, const uint32_t *counts, uint32_t count)
{
	uint32_t high = 0;
	g_string_append_printf(out, "\"%s\":[", name);
	for (uint32_t x = 0, end; x < count; x = end) {
		for (end = x + 1; end < count && counts[end] == counts[x];)
			end++;
		high = MAX(high, counts[x]);
		put_count(out, end - x);
		put_count(out, counts[x]);
	}
	put_closing(out, "]");
	return high;
}

static void draw_ticks(const Drawing *drawing, const Tally *tally)
{
	uint32_t count = drawing->request->grid.count;
	uint32_t high = put_counts(drawing->out, "runs", tally->counts, count);
	put_count(g_string_append(drawing->out, "\"high\":"), high);
	if (!tally->matches)
		return;
	g_autofree uint32_t *matches = g_new(uint32_t, count);
	for (uint32_t x = 0; x < count; x++)
		matches[x] = tally->matches[x].count;
	put_counts(drawing->out, "matches", matches, count);
}

static void put_lit(GString *out, const bool *lit, uint32_t count)
{
	g_string_append(out, "\"lit\":[");
	bool is_lit = false;
	for (uint32_t x = 0, end; x < count; x = end, is_lit = !is_lit) {
		for (end = x; end < count && lit[end] == is_lit;)
			end++;
		put_count(out, end - x);
	}
	put_closing(out, "]");
}

static void draw_lane(Drawing *drawing, const Lane *lane, uint32_t number, const Tally *tally)
{
	GString *out = g_string_append_c(drawing->out, '{');
	put_member(out, "id", text_to_json(lane->id));
	g_string_append_printf(out, "\"kind\":\"%s\",", lane_kind_name(lane->kind));
	drawing->lighting.matches = tally ? tally->matches : NULL;
	if (drawing->lighting.lit)
		lighting_begin(&drawing->lighting, lane);
	if (lane->kind == LANE_STATES) {
		g_string_append(out, "\"runs\":");
		draw_states(drawing, lane, number, lane->view);
	} else if (lane->kind == LANE_STACK) {
		draw_stack(drawing, lane);
	} else if (lane->kind == LANE_COUNTER) {
		draw_counter(drawing, lane);
	} else if (lane->kind == LANE_TICKS && tally) {
		draw_ticks(drawing, tally);
	}
	if (drawing->lighting.lit && lane->kind != LANE_MISSING)
		put_lit(out, drawing->lighting.lit, drawing->request->grid.count);
	put_closing(out, "}");
}

static void plan_rasters(const Drawing *drawing, const Lane *lane)
{
	const Chronicle *chronicle = model_chronicle(drawing->timeline->model);
	if (lane->kind == LANE_STATES)
		rasters_plan(drawing->rasters, lane->view);
	for (uint32_t row = lane->kind == LANE_STACK ? lane->top_row : 0; row;
	     row = chronicle_row(chronicle, row)->deeper)
		rasters_plan(drawing->rasters, lane_row(drawing->timeline, row));
	uint32_t stop = lane->kind == LANE_COUNTER
	                        ? MIN(lane_last_cpu(lane) + 1, chronicle_count(chronicle, TABLE_CPUS))
	                        : 0;
	for (uint32_t cpu = lane->scope.number; cpu < stop; cpu++)
		rasters_plan(drawing->rasters, track_view(chronicle, &chronicle_cpu(chronicle, cpu)->states));
}

static void put_lanes(void *data)
{
	Drawing *drawing = data;
	g_string_append(drawing->out, "\"lanes\":[");
	for (unsigned i = 0; i < drawing->lane_count; i++) {
		lane_load(drawing->timeline, &drawing->lanes[i]);
		draw_lane(drawing, &drawing->lanes[i], i + 1, drawing->tallied[i]);
		lane_clear(&drawing->lanes[i]);
	}
	put_closing(drawing->out, "]");
}

static void draw_lanes(Drawing drawing)
{
	const DrawRequest *request = drawing.request;
	drawing.lane_count = g_strv_length((char **)request->lane_ids);
	g_autofree Lane *lanes = drawing.lanes = g_new(Lane, drawing.lane_count);
	g_autofree const Tally **tallied = drawing.tallied = g_new0(const Tally *, drawing.lane_count);
	g_autoptr(Tallies) tallies =
	        tallies_new(drawing.timeline->model, &request->grid, drawing.lighting.hits);
	for (unsigned i = 0; i < drawing.lane_count; i++) {
		lanes[i] = lane_find(drawing.timeline, request->lane_ids[i]);
		plan_rasters(&drawing, &lanes[i]);
		if (lanes[i].scope.kind != SCOPE_NONE)
			tallied[i] = tallies_add(tallies, lanes[i].scope, lanes[i].kind == LANE_TICKS);
	}
	tallies_fill(tallies);
	rasters_paint_during(drawing.rasters, put_lanes, &drawing);
}

void timeline_draw(Timeline *timeline, const DrawRequest *request, GString *out)
{
	const Grid *grid = &request->grid;
	const Store *store = model_store(timeline->model);
	g_autoptr(CacheSlot) hits = request->filter ? hits_hold(timeline, request) : NULL;
	g_autoptr(Matcher) matcher = request->filter ? matcher_new(request->filter, store) : NULL;
	g_autofree bool *lit = request->filter ? g_new(bool, grid->count) : NULL;
	g_autofree CounterCell *counters = g_new(CounterCell, grid->count);
	g_auto(Rasters) rasters = rasters_make(grid);
	g_autoptr(GString) arrows = g_string_new("\"arrows\":[");
	g_auto(Styles) styles;
	styles_init(&styles, timeline->model);

	g_string_append_printf(out, "\"begin\":\"%jd\",\"bucket_ns\":%ju,\"buckets\":%u,",
	                       (intmax_t)grid->begin_ns, (uintmax_t)grid_bucket_ns(grid), grid->count);
	Lighting lighting = { grid, hits ? hits->value : NULL, matcher, store, NULL, lit };
	draw_lanes((Drawing){ timeline, request, out, arrows, &styles, lighting, &rasters,
	                      .counters = counters });
	put_closing(g_string_append_len(out, styles.text->str, (gssize)styles.text->len), "]");
	put_member(out, "gaps", overlays_gaps(store, grid));
	put_closing(g_string_append_len(out, arrows->str, (gssize)arrows->len), "]");
}
