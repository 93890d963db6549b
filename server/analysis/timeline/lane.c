#include "analysis/timeline/lane.h"

#define ID_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._:-"

const char *lane_kind_name(LaneKind kind)
{
	static const char *const names[] = { "missing", "group", "states", "stack", "counter", "ticks" };
	return names[kind];
}

char *lane_id_join(const char *prefix, ...)
{
	GString *id = g_string_new(prefix);
	va_list parts;
	va_start(parts, prefix);
	for (const char *part; (part = va_arg(parts, const char *));) {
		for (g_string_append_c(id, ':'); *part; part++)
			if (strchr(ID_CHARACTERS, *part))
				g_string_append_c(id, *part);
			else
				g_string_append_printf(id, "~%02X", (uint8_t)*part);
	}
	va_end(parts);
	return g_string_free(id, false);
}

char *lane_id_of_thread(char prefix, const Lifetime *lifetime)
{
	return lifetime->turn > 1
	               ? g_strdup_printf("%c%jd.%u", prefix, (intmax_t)lifetime->tid, lifetime->turn)
	               : g_strdup_printf("%c%jd", prefix, (intmax_t)lifetime->tid);
}

char *lane_id_of_waker(const Model *model, Waking waking)
{
	if (waking.cause == CAUSE_UNKNOWN || waking.source == INDEX_NONE)
		return NULL;
	return waking.cause == CAUSE_THREAD ? lane_id_of_thread('t', model_lifetime(model, waking.source))
	                                    : g_strdup_printf("c%u", waking.source);
}

bool timeline_is_defined(const char *lane_id)
{
	return g_str_has_prefix(lane_id, "u:") || g_str_has_prefix(lane_id, "v:");
}

/* NUMBER or NUMBER.PART; *part stays as it is without one. */
static bool parse_numbers(const char *text, uint64_t *number, uint64_t *part)
{
	g_auto(GStrv) words = g_strsplit(text, ".", 2);
	return words[0] && g_ascii_string_to_unsigned(words[0], 10, 0, INT64_MAX, number, NULL) &&
	       (!words[1] || g_ascii_string_to_unsigned(words[1], 10, 0, UINT32_MAX, part, NULL));
}

TrackView lane_row(const Timeline *timeline, uint32_t row)
{
	const Chronicle *chronicle = model_chronicle(timeline->model);
	return track_view(chronicle, &chronicle_row(chronicle, row)->calls);
}

static void find_thread(const Chronicle *chronicle, Lane *lane)
{
	uint64_t tid, turn = 1;
	uint32_t serial = parse_numbers(lane->id + 1, &tid, &turn)
	                          ? chronicle_latest_owner(chronicle, (int64_t)tid)
	                          : INDEX_NONE;
	while (serial != INDEX_NONE && chronicle_lifetime(chronicle, serial)->turn != turn)
		serial = chronicle_lifetime(chronicle, serial)->previous_owner;
	if (serial == INDEX_NONE)
		return;
	const Lifetime *lifetime = chronicle_lifetime(chronicle, serial);
	lane->scope = (Scope){ SCOPE_THREAD, lifetime->tid, NULL };
	lane->kind = *lane->id == 't' ? LANE_STATES : LANE_STACK;
	lane->top_row = lifetime->top_row;
	if (lane->kind == LANE_STATES) {
		lane->serial = serial;
		lane->view = track_view(chronicle, &lifetime->states);
	}
}

static void find_cpu(const Chronicle *chronicle, Lane *lane, const char *numbers, LaneKind kind)
{
	uint64_t cpu, context = 0;
	if (!parse_numbers(numbers, &cpu, &context) || cpu >= chronicle_count(chronicle, TABLE_CPUS) ||
	    context >= (kind == LANE_STACK ? CONTEXT_COUNT : 1))
		return;
	lane->kind = kind;
	lane->scope = (Scope){ SCOPE_CPU, (int64_t)cpu, NULL };
	lane->top_row = chronicle_cpu(chronicle, cpu)->top_rows[context];
	if (kind == LANE_STATES)
		lane->view = track_view(chronicle, &chronicle_cpu(chronicle, cpu)->states);
}

static void find_ticks(const Store *store, Lane *lane)
{
	for (uint32_t i = 0; *lane->id == 's' && i < store_stream_count(store); i++)
		if (g_str_equal(store_stream_name(store, i), lane->argument))
			lane->scope = (Scope){ SCOPE_STREAM, i, NULL };
	for (uint32_t i = 0; *lane->id == 'e' && i < store_class_count(store); i++)
		if (g_str_equal(store_class(store, i)->name, lane->argument))
			lane->scope = (Scope){ SCOPE_NAME, 0, store_class(store, i)->name };
	lane->kind = lane->scope.kind == SCOPE_NONE ? LANE_MISSING : LANE_TICKS;
}

Lane lane_find(const Timeline *timeline, const char *id)
{
	const Chronicle *chronicle = model_chronicle(timeline->model);
	Lane lane = { .id = id, .serial = INDEX_NONE };
	if (g_str_equal(id, "all") || g_str_equal(id, "use")) {
		lane.kind = *id == 'a' ? LANE_TICKS : LANE_COUNTER;
		lane.scope.kind = SCOPE_ALL;
	} else if (g_str_has_prefix(id, "use")) {
		find_cpu(chronicle, &lane, id + strlen("use"), LANE_COUNTER);
	} else if (*id && id[1] == ':') {
		g_autofree char *escaped = g_strdelimit(g_strdup(id + 2), "~", '%');
		lane.argument = g_uri_unescape_string(escaped, NULL);
		if (lane.argument && strchr("se", *id))
			find_ticks(model_store(timeline->model), &lane);
	} else if (*id == 'c' || *id == 'i') {
		find_cpu(chronicle, &lane, id + 1, *id == 'c' ? LANE_STATES : LANE_STACK);
	} else if (*id == 't' || *id == 'k') {
		find_thread(chronicle, &lane);
	}
	lane.unit = lane.kind == LANE_COUNTER ? "%" : NULL;
	return lane;
}

/* Returns the key of the lane's entry. */
static const char *hold_series(const Timeline *timeline, Lane *lane)
{
	if (*lane->id == 'm') {
		lane->series = source_hold_memory(timeline->model, timeline->deadline_us);
		lane->unit = "bytes";
		return lane->argument;
	}
	const char *colon = *lane->id == 'f' ? strrchr(lane->argument, ':') : strchr(lane->argument, ':');
	if (!colon)
		return NULL;
	g_autofree char *name = g_strndup(lane->argument, colon - lane->argument);
	if (*lane->id == 'f') {
		lane->series = source_hold_field(timeline->model, name, colon + 1, timeline->deadline_us);
		return "";
	}
	for (unsigned i = 0; timeline_is_defined(lane->id) && i < timeline->definitions->len; i++) {
		const LaneDefinition *definition = timeline->definitions->pdata[i];
		if (g_str_equal(definition->id, name)) {
			lane->series =
			        source_hold_defined(timeline->model, definition, timeline->deadline_us);
			lane->unit = definition->unit;
			break;
		}
	}
	return colon + 1;
}

void lane_load(Timeline *timeline, Lane *lane)
{
	static const Track empty;
	const char *key = lane->argument && lane->kind == LANE_MISSING ? hold_series(timeline, lane) : NULL;
	if (!lane->series)
		return;
	const Series *series = lane->series->value;
	const SeriesEntry *entry = g_hash_table_lookup(series->entry_by_key, key);
	bool is_current = series_is_current(series, timeline->model);
	timeline->is_partial |= !is_current;
	if (!entry && is_current)
		return;
	lane->kind = *lane->id == 'u' ? LANE_STATES : LANE_COUNTER;
	lane->view = (TrackView){ !entry                      ? &empty
		                  : lane->kind == LANE_STATES ? &entry->states
		                                              : &entry->counter,
		                  series->heap, series->end_ns };
}

void lane_clear(Lane *lane)
{
	g_clear_pointer(&lane->series, cache_release);
	g_clear_pointer(&lane->argument, g_free);
}
