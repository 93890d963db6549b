#include "analysis/timeline/style.h"

#include "base/text.h"

static const char *hue(uint64_t number)
{
	static const char *const hues[] = { "hue-0", "hue-1", "hue-2", "hue-3", "hue-4",  "hue-5",
		                            "hue-6", "hue-7", "hue-8", "hue-9", "hue-10", "hue-11" };
	return hues[number % G_N_ELEMENTS(hues)];
}

char *style_thread_label(const Lifetime *lifetime)
{
	GString *label = g_string_new(*lifetime->comm ? lifetime->comm : "Thread");
	text_append_signed(g_string_append_c(label, ' '), lifetime->tid);
	return g_string_free(label, false);
}

static Style style_of_callee(const Model *model, Activity activity, uint32_t callee)
{
	g_autofree char *name = model_callee_name(model, callee);
	if (activity == ACTIVITY_SYSCALL)
		return (Style){ g_strdup(name ? name : "System call"), "syscall" };
	if (activity == ACTIVITY_CALL)
		return (Style){ g_strdup(name ? name : "Unnamed"),
			        hue(name ? g_str_hash(name) * 0x9e3779b1U >> 16 : 0) };
	if (activity == ACTIVITY_INTERRUPT) {
		CallKind kind = chronicle_callee(model_chronicle(model), callee)->kind;
		const char *prefix = kind == CALL_SOFTIRQ ? "Softirq "
		                     : kind == CALL_IRQ   ? "IRQ "
		                                          : "Interrupt in ";
		return (Style){ g_strconcat(prefix, name, NULL), kind == CALL_SOFTIRQ ? "softirq" : "irq" };
	}
	bool is_waiting = activity == ACTIVITY_WAITING;
	return (Style){ g_strconcat(is_waiting ? "Blocked (uninterruptible)" : "Blocked",
		                    name ? " in " : NULL, name, NULL),
		        is_waiting ? "waiting" : "blocked" };
}

static Style style_of_own(const Lane *lane, uint64_t number)
{
	const SeriesState *state = ((const Series *)lane->series->value)->states->pdata[number];
	return (Style){ g_strdup(state->label), state->color ? state->color : hue(number * 5) };
}

Style style_of(const Model *model, const Lane *lane, uint64_t value)
{
	static const struct {
		const char *label, *tone;
	} fixed[1 << ACTIVITY_BITS] = {
		[ACTIVITY_UNKNOWN] = { "Unknown", "unknown" },
		[ACTIVITY_IDLE] = { "Idle", "idle" },
		[ACTIVITY_FOUND_BLOCKED] = { "Blocked", "blocked" },
		[ACTIVITY_PREEMPTED] = { "Runnable", "runnable" },
		[ACTIVITY_WOKEN] = { "Runnable", "runnable" },
		[ACTIVITY_FOUND_RUNNABLE] = { "Runnable", "runnable" },
		[ACTIVITY_RUNNING] = { "Running", "running" },
		[ACTIVITY_USER] = { "User mode", "user" },
		[ACTIVITY_INTERRUPTED] = { "Interrupted", "interrupted" },
	};
	Activity activity = activity_of(value);
	if (activity == ACTIVITY_NONE || activity == ACTIVITY_CUT)
		return (Style){ 0 };
	if (fixed[activity].label)
		return (Style){ g_strdup(fixed[activity].label), fixed[activity].tone };
	if (lane->series)
		return style_of_own(lane, activity_detail(value));
	if (activity != ACTIVITY_THREAD)
		return style_of_callee(model, activity, activity_detail(value));
	const Lifetime *lifetime = model_lifetime(model, activity_detail(value));
	/* Neighbouring tids get hues that lie far apart. */
	return (Style){ style_thread_label(lifetime), hue((uint64_t)lifetime->tid * 5) };
}

void styles_init(Styles *styles, const Model *model)
{
	*styles = (Styles){ .model = model,
		            .text = g_string_new("\"styles\":[null,"),
		            .by_value = g_hash_table_new(NULL, NULL) };
}

void styles_clear(Styles *styles)
{
	g_string_free(styles->text, true);
	g_hash_table_unref(styles->by_value);
}

static uint32_t look_up(Styles *styles, const Lane *lane, uint64_t key)
{
	uint32_t index = GPOINTER_TO_UINT(g_hash_table_lookup(styles->by_value, GSIZE_TO_POINTER(key)));
	Style style = index ? (Style){ 0 } : style_of(styles->model, lane, (uint32_t)key);
	if (!style.label)
		return index;
	text_append_json(g_string_append(styles->text, "{\"label\":"), style.label, strlen(style.label));
	g_string_append(g_string_append(g_string_append(styles->text, ",\"tone\":\""), style.tone), "\"},");
	g_free(style.label);
	index = g_hash_table_size(styles->by_value) + 1;
	g_hash_table_insert(styles->by_value, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(index));
	return index;
}

uint32_t styles_find(Styles *styles, const Lane *lane, uint32_t lane_number, uint32_t value)
{
	Activity activity = activity_of(value);
	uint64_t key = activity == ACTIVITY_WOKEN ? ACTIVITY_PREEMPTED
	               : activity == ACTIVITY_INTERRUPTED
	                       ? ACTIVITY_INTERRUPTED
	                       : value | (lane->series ? (uint64_t)lane_number << 32 : 0);
	unsigned place = key * 0x9e3779b97f4a7c15 >> 56;
	if (styles->recent[place].key != key) {
		styles->recent[place].index = look_up(styles, lane, key);
		styles->recent[place].key = key;
	}
	return styles->recent[place].index;
}
