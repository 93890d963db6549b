#include "analysis/timeline/sources.h"

#include "analysis/allocations.h"

#include <math.h>

#define MAX_STATES 4096
#define MAX_KEY_BYTES 200

static bool is_numeric(const Type *type)
{
	return type->kind == TYPE_INTEGER || type->kind == TYPE_REAL || type->kind == TYPE_BOOL;
}

/* NaN if the event has no such number. */
static double number_in(const Event *event, const Key *field)
{
	Value value;
	if (!key_value(field, event, &value) || !is_numeric(value.type))
		return NAN;
	if (value.type->kind == TYPE_REAL)
		return value_real(value);
	return value.type->is_signed ? (double)(int64_t)value_bits(value) : (double)value_bits(value);
}

static void list_members(const Type *structure, const char *prefix, GPtrArray *paths)
{
	for (uint32_t i = 0; i < structure->member_count; i++) {
		const Member *member = &structure->members[i];
		g_autofree char *path = g_strconcat(prefix, *prefix ? "." : "", member->name, NULL);
		if (!*member->name ||
		    member->name[strspn(member->name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")])
			continue;
		if (member->type->kind == TYPE_STRUCT)
			list_members(member->type, path, paths);
		else if (is_numeric(member->type) &&
		         !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
			g_ptr_array_add(paths, g_steal_pointer(&path));
	}
}

void source_list_fields(const EventClass *class, GPtrArray *paths)
{
	list_members(class->fields, "", paths);
}

typedef struct {
	const char *event_name;
	Key *field;
} FieldSource;

static bool has_name(const EventClass *class, void *data)
{
	return g_str_equal(class->name, ((const FieldSource *)data)->event_name);
}

static void follow_field(Series *series, const Event *event, void *data)
{
	series_set_counter(series, series_entry(series, ""), event,
	                   number_in(event, ((const FieldSource *)data)->field));
}

CacheSlot *source_hold_field(const Model *model, const char *event_name, const char *path,
                             int64_t deadline_us)
{
	const Store *store = model_store(model);
	FieldSource source = { event_name, NULL };
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	for (uint32_t i = 0; i < store_class_count(store); i++)
		if (has_name(store_class(store, i), &source))
			source_list_fields(store_class(store, i), paths);
	if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL) ||
	    !(source.field = key_parse(path, NULL)))
		return NULL;
	g_autofree char *name = g_strjoin(" ", "field", path, event_name, NULL);
	CacheSlot *slot = series_hold(model, &(SeriesSource){ name, has_name, follow_field, true, &source },
	                              deadline_us);
	key_free(source.field);
	return slot;
}

static bool allocates(const EventClass *class, G_GNUC_UNUSED void *data)
{
	return allocation_pool(class) != POOL_NONE;
}

static void release(SeriesEntry *entry, uint64_t address)
{
	void *bytes;
	if (address && g_hash_table_steal_extended(entry->blocks, GSIZE_TO_POINTER(address), NULL, &bytes))
		entry->total -= (double)GPOINTER_TO_SIZE(bytes);
}

static void follow_memory(Series *series, const Event *event, G_GNUC_UNUSED void *data)
{
	static const char *const keys[] = { [POOL_KERNEL] = MEMORY_KEY_KERNEL,
		                            [POOL_PAGES] = MEMORY_KEY_PAGES,
		                            [POOL_MALLOC] = MEMORY_KEY_MALLOC };
	Allocation allocation = allocation_read(event);
	char own_key[32];
	if (allocation.owner != ID_NONE)
		g_snprintf(own_key, sizeof own_key, MEMORY_KEY_MALLOC ".%jd", (intmax_t)allocation.owner);
	SeriesEntry *entry = series_entry(
	        series, allocation.owner == ID_NONE ? keys[allocation_pool(event->class)] : own_key);
	if (!entry)
		return;
	if (!entry->blocks)
		entry->blocks = g_hash_table_new(NULL, NULL);
	double before = entry->total;
	release(entry, allocation.freed);
	/* A block that is handed out again was freed, even if the trace lacks that. */
	release(entry, allocation.address);
	if (allocation.address) {
		g_hash_table_insert(entry->blocks, GSIZE_TO_POINTER(allocation.address),
		                    GSIZE_TO_POINTER(allocation.bytes));
		entry->total += (double)allocation.bytes;
	}
	if (entry->total != before || !entry->counter.count)
		series_set_counter(series, entry, event, entry->total);
}

CacheSlot *source_hold_memory(const Model *model, int64_t deadline_us)
{
	return series_hold(model, &(SeriesSource){ "memory", allocates, follow_memory, false, NULL },
	                   deadline_us);
}

typedef struct {
	const LaneDefinition *definition;
	GPtrArray *matchers; /* by rule */
	GString *text;
} DefinedSource;

static bool is_ruled(const EventClass *class, void *data)
{
	const DefinedSource *source = data;
	for (unsigned i = 0; i < source->matchers->len; i++)
		if (matcher_admits_class(source->matchers->pdata[i], class->index))
			return true;
	return false;
}

static uint64_t value_of_state(Series *series, const LaneDefinition *definition, const char *name)
{
	SeriesState *state = g_hash_table_lookup(series->state_by_name, name);
	if (state)
		return state->value;
	if (series->states->len == MAX_STATES)
		return ACTIVITY_UNKNOWN;
	const StateDefinition *declared = lane_definition_state(definition, name);
	state = g_new(SeriesState, 1);
	*state = (SeriesState){
		g_strdup(declared ? declared->label : name), g_strdup(declared ? declared->color : NULL),
		activity_value(declared && declared->is_quiet ? ACTIVITY_OWN_QUIET : ACTIVITY_OWN,
		               series->states->len)
	};
	g_ptr_array_add(series->states, state);
	g_hash_table_insert(series->state_by_name, g_strdup(name), state);
	return state->value;
}

/* An enumeration stands for its label. NULL if the event lacks the field. */
static const char *state_in(const Event *event, const Key *field, GString *text)
{
	Value value;
	const char *label = key_value(field, event, &value) && value.type->kind == TYPE_INTEGER
	                            ? type_next_label(value.type, value_bits(value), &(uint32_t){ 0 })
	                            : NULL;
	if (label || !key_text(field, event, NULL, KEY_DISPLAY, text))
		return label;
	return g_string_truncate(text, MAX_KEY_BYTES)->str;
}

static void apply_rule(Series *series, const DefinedSource *source, const LaneRule *rule, SeriesEntry *entry,
                       const Event *event)
{
	if (rule->kind == RULE_VALUE || rule->kind == RULE_ADD) {
		double number = rule->scale * (rule->from ? number_in(event, rule->from) : 1);
		if (isfinite(number))
			series_set_counter(series, entry, event,
			                   entry->total =
			                           number + (rule->kind == RULE_ADD ? entry->total : 0));
		return;
	}
	const char *state = rule->from ? state_in(event, rule->from, source->text) : rule->state;
	if (state || rule->kind == RULE_CLEAR)
		track_set(&entry->states, series->heap, event->time_ns, event->rank,
		          state ? value_of_state(series, source->definition, state) : ACTIVITY_NONE);
}

static void follow_rules(Series *series, const Event *event, void *data)
{
	const DefinedSource *source = data;
	for (unsigned i = 0; i < source->matchers->len; i++) {
		const LaneRule *rule = &g_array_index(source->definition->rules, LaneRule, i);
		if (!matcher_test(source->matchers->pdata[i], event) ||
		    !key_text(rule->key, event, NULL, KEY_DISPLAY, source->text))
			continue;
		SeriesEntry *entry =
		        series_entry(series, g_string_truncate(source->text, MAX_KEY_BYTES)->str);
		if (entry)
			apply_rule(series, source, rule, entry, event);
	}
}

CacheSlot *source_hold_defined(const Model *model, const LaneDefinition *definition, int64_t deadline_us)
{
	g_autoptr(GPtrArray) matchers = g_ptr_array_new_with_free_func((GDestroyNotify)matcher_free);
	g_autoptr(GString) text = g_string_new(NULL);
	bool adds = false;
	for (unsigned i = 0; i < definition->rules->len; i++) {
		const LaneRule *rule = &g_array_index(definition->rules, LaneRule, i);
		g_ptr_array_add(matchers, matcher_new(rule->filter, model_store(model)));
		adds |= rule->kind == RULE_ADD;
	}
	return series_hold(model,
	                   &(SeriesSource){ definition->revision, is_ruled, follow_rules, !adds,
	                                    &(DefinedSource){ definition, matchers, text } },
	                   deadline_us);
}
