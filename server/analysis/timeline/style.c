#include "analysis/timeline/style.h"

#include "base/text.h"

#define HUES 12

static json_t *style(const char *label, const char *tone)
{
	return json_pack("{so ss}", "label", text_to_json(label), "tone", tone);
}

static json_t *style_by_number(const char *label, uint64_t number)
{
	g_autofree char *tone = g_strdup_printf("hue-%u", (unsigned)(number % HUES));
	return style(label, tone);
}

char *style_thread_label(const Lifetime *lifetime)
{
	return g_strdup_printf("%s %jd", *lifetime->comm ? lifetime->comm : "Thread",
	                       (intmax_t)lifetime->tid);
}

static json_t *style_of_callee(const Model *model, Activity activity, uint32_t callee)
{
	g_autofree char *name = model_callee_name(model, callee);
	if (activity == ACTIVITY_SYSCALL)
		return style(name ? name : "System call", "syscall");
	if (activity == ACTIVITY_CALL)
		return style_by_number(name ? name : "Unnamed",
		                       name ? g_str_hash(name) * 0x9e3779b1U >> 16 : 0);
	g_autofree char *label = NULL;
	if (activity == ACTIVITY_INTERRUPT) {
		bool is_soft = chronicle_callee(model_chronicle(model), callee)->kind == CALL_SOFTIRQ;
		return style(label = g_strconcat(is_soft ? "Softirq " : "IRQ ", name, NULL),
		             is_soft ? "softirq" : "irq");
	}
	label = g_strconcat(activity == ACTIVITY_WAITING ? "Blocked (uninterruptible)" : "Blocked",
	                    name ? " in " : NULL, name, NULL);
	return style(label, activity == ACTIVITY_WAITING ? "waiting" : "blocked");
}

static json_t *style_of_own(const Lane *lane, uint64_t number)
{
	const SeriesState *state = ((const Series *)lane->series->value)->states->pdata[number];
	return state->color ? style(state->label, state->color) : style_by_number(state->label, number * 5);
}

json_t *style_of(const Model *model, const Lane *lane, uint64_t value)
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
		return NULL;
	if (fixed[activity].label)
		return style(fixed[activity].label, fixed[activity].tone);
	if (activity == ACTIVITY_OWN || activity == ACTIVITY_OWN_QUIET)
		return style_of_own(lane, activity_detail(value));
	if (activity != ACTIVITY_THREAD)
		return style_of_callee(model, activity, activity_detail(value));
	const Lifetime *lifetime = model_lifetime(model, activity_detail(value));
	g_autofree char *label = style_thread_label(lifetime);
	/* Neighbouring tids get hues that lie far apart. */
	return style_by_number(label, (uint64_t)lifetime->tid * 5);
}

void styles_init(Styles *styles, const Model *model)
{
	*styles = (Styles){ .model = model,
		            .list = json_pack("[n]"),
		            .by_value = g_hash_table_new(NULL, NULL) };
}

void styles_clear(Styles *styles)
{
	json_decref(styles->list);
	g_hash_table_unref(styles->by_value);
}

static uint32_t look_up(Styles *styles, const Lane *lane, uint64_t key)
{
	uint32_t index = GPOINTER_TO_UINT(g_hash_table_lookup(styles->by_value, GSIZE_TO_POINTER(key)));
	json_t *found = index ? NULL : style_of(styles->model, lane, (uint32_t)key);
	if (!found)
		return index;
	index = json_array_size(styles->list);
	json_array_append_new(styles->list, found);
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
