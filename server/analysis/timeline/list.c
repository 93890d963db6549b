/* The lanes that a trace has, in the order in which they are shown. */
#include "analysis/allocations.h"
#include "analysis/timeline/family.h"
#include "analysis/timeline/lane.h"
#include "base/text.h"

#define MAX_FIELDS 20000
#define MAX_UNFOLDED_KEYS 4

typedef struct {
	Timeline *timeline;
	const Store *store;
	const Chronicle *chronicle;
	json_t *lanes;
	bool has_switches, has_interrupts, has_syscalls, has_allocations;
} Listing;

static json_t *add_lane(const Listing *listing, const char *id, const char *parent, LaneKind kind,
                        const char *title)
{
	json_t *lane = json_pack("{ss ss? ss so}", "id", id, "parent", parent, "kind", lane_kind_name(kind),
	                         "title", text_to_json(title));
	json_array_append_new(listing->lanes, lane);
	return lane;
}

static json_t *begin_group(const Listing *listing, const char *id, const char *title)
{
	return add_lane(listing, id, NULL, LANE_GROUP, title);
}

/* Takes it back if nothing followed. */
static void end_group(const Listing *listing, const json_t *group)
{
	size_t last = json_array_size(listing->lanes) - 1;
	if (json_array_get(listing->lanes, last) == group)
		json_array_remove(listing->lanes, last);
}

static void set_id(json_t *lane, const char *member, int64_t id)
{
	if (id != ID_NONE)
		json_object_set_new(lane, member, json_integer(id));
}

static void fold(json_t *lane, bool is_folded)
{
	if (is_folded)
		json_object_set_new(lane, "folded", json_true());
}

static json_t *add_stack(const Listing *listing, const char *id, const char *parent, const char *title,
                         uint32_t row)
{
	json_t *lane = add_lane(listing, id, parent, LANE_STACK, title);
	int64_t rows = 0;
	for (; row; row = chronicle_row(listing->chronicle, row)->deeper)
		rows++;
	set_id(lane, "rows", rows);
	return lane;
}

static json_t *of_cpu(json_t *lane, uint32_t cpu)
{
	set_id(lane, "cpu", cpu);
	json_object_set_new(lane, "filter", json_sprintf("$cpu == %u", cpu));
	return lane;
}

static void list_cpu(const Listing *listing, uint32_t cpu)
{
	static const char *const titles[CONTEXT_COUNT] = { "Calls while idle", "Calls in soft interrupts",
		                                           "Calls in interrupts", "Calls in NMIs" };
	const CpuRecord *record = chronicle_cpu(listing->chronicle, cpu);
	g_autofree char *id = g_strdup_printf("c%u", cpu), *title = g_strdup_printf("CPU %u", cpu);
	bool has_states = record->states.count && (listing->has_switches || listing->has_interrupts);
	json_t *lane =
	        of_cpu(add_lane(listing, id, "cpus", has_states ? LANE_STATES : LANE_GROUP, title), cpu);
	for (Context context = 0; context < CONTEXT_COUNT; context++) {
		g_autofree char *stack_id = g_strdup_printf("i%u.%u", cpu, context);
		if (record->top_rows[context])
			of_cpu(add_stack(listing, stack_id, id, titles[context], record->top_rows[context]),
			       cpu);
	}
	if (!has_states)
		end_group(listing, lane);
}

static void list_cpus(const Listing *listing)
{
	json_t *group = begin_group(listing, "cpus", "CPUs");
	for (uint32_t cpu = 0; cpu < chronicle_count(listing->chronicle, TABLE_CPUS); cpu++)
		list_cpu(listing, cpu);
	end_group(listing, group);
}

static json_t *of_thread(json_t *lane, const Lifetime *lifetime)
{
	set_id(lane, "tid", lifetime->tid);
	set_id(lane, "pid", lifetime->pid);
	json_object_set_new(lane, "filter", json_sprintf("$tid == %jd", (intmax_t)lifetime->tid));
	return lane;
}

static void list_threads(const Listing *listing)
{
	json_t *group = begin_group(listing, "threads", "Threads");
	bool with_states = listing->has_switches || listing->has_syscalls;
	g_autoptr(GArray) tree = family_tree(listing->chronicle, with_states);
	for (unsigned i = 0; i < tree->len; i++) {
		Relative relative = g_array_index(tree, Relative, i);
		const Lifetime *lifetime = chronicle_lifetime(listing->chronicle, relative.serial);
		g_autofree char *id = lane_id_of_thread('t', lifetime),
		                *stack_id = lane_id_of_thread('k', lifetime);
		g_autofree char *parent =
		        relative.parent == INDEX_NONE
		                ? g_strdup("threads")
		                : lane_id_of_thread('t',
		                                    chronicle_lifetime(listing->chronicle, relative.parent));
		json_t *lane = add_lane(listing, id, parent, with_states ? LANE_STATES : LANE_GROUP,
		                        *lifetime->comm ? lifetime->comm : "Thread");
		json_object_set_new(of_thread(lane, lifetime), "note",
		                    json_sprintf("%jd", (intmax_t)lifetime->tid));
		fold(lane, g_str_equal(lifetime->comm, "kthreadd"));
		if (lifetime->top_row)
			of_thread(add_stack(listing, stack_id, id, "Calls", lifetime->top_row), lifetime);
	}
	end_group(listing, group);
}

static json_t *add_counter(const Listing *listing, const char *id, const char *parent, const char *title,
                           const char *unit)
{
	json_t *lane = add_lane(listing, id, parent, LANE_COUNTER, title);
	if (unit)
		json_object_set_new(lane, "unit", text_to_json(unit));
	return lane;
}

static int compare_keys(const void *a, const void *b)
{
	return strverscmp((*(const SeriesEntry *const *)a)->key, (*(const SeriesEntry *const *)b)->key);
}

static const GPtrArray *sorted_entries(const Listing *listing, const CacheSlot *slot)
{
	Series *series = slot->value;
	listing->timeline->is_partial |= !series_is_current(series, listing->timeline->model);
	g_ptr_array_sort(series->entries, compare_keys);
	return series->entries;
}

static char *title_of_pool(const Listing *listing, const char *key)
{
	if (!g_str_has_prefix(key, MEMORY_KEY_MALLOC))
		return g_strdup(g_str_equal(key, MEMORY_KEY_KERNEL) ? "Kernel memory" : "Kernel pages");
	const char *dot = strchr(key, '.');
	uint32_t serial = dot ? chronicle_latest_owner(listing->chronicle, g_ascii_strtoll(dot + 1, NULL, 10))
	                      : INDEX_NONE;
	const char *comm = serial == INDEX_NONE ? "" : chronicle_lifetime(listing->chronicle, serial)->comm;
	return dot ? g_strdup_printf("malloc: %s%s%s", comm, *comm ? " " : "", dot + 1) : g_strdup("malloc");
}

static void list_memory(const Listing *listing)
{
	g_autoptr(CacheSlot) slot =
	        source_hold_memory(listing->timeline->model, listing->timeline->deadline_us);
	const GPtrArray *entries = sorted_entries(listing, slot);
	for (unsigned i = 0; i < entries->len; i++) {
		const char *key = ((const SeriesEntry *)entries->pdata[i])->key;
		g_autofree char *id = lane_id_join("m", key, NULL), *title = title_of_pool(listing, key);
		add_counter(listing, id, "counters", title, "bytes");
	}
}

static void list_counters(const Listing *listing)
{
	json_t *group = begin_group(listing, "counters", "Counters");
	uint32_t cpu_count = listing->has_switches ? chronicle_count(listing->chronicle, TABLE_CPUS) : 0;
	if (cpu_count)
		fold(add_counter(listing, "use", "counters", "CPU use", "%"), cpu_count > 1);
	for (uint32_t cpu = 0; cpu_count > 1 && cpu < cpu_count; cpu++) {
		g_autofree char *id = g_strdup_printf("use%u", cpu),
		                *title = g_strdup_printf("CPU %u use", cpu);
		if (chronicle_cpu(listing->chronicle, cpu)->states.count)
			of_cpu(add_counter(listing, id, "use", title, "%"), cpu);
	}
	if (listing->has_allocations)
		list_memory(listing);
	end_group(listing, group);
}

static void list_defined(const Listing *listing, const LaneDefinition *definition)
{
	g_autofree char *group_id = lane_id_join("u", definition->id, NULL);
	json_t *group = begin_group(listing, group_id, definition->title);
	g_autoptr(CacheSlot) slot =
	        source_hold_defined(listing->timeline->model, definition, listing->timeline->deadline_us);
	const GPtrArray *entries = sorted_entries(listing, slot);
	if (entries->len == SERIES_MAX_KEYS)
		json_object_set_new(group, "note", json_sprintf("the first %d keys", SERIES_MAX_KEYS));
	for (unsigned i = 0; i < entries->len; i++) {
		const SeriesEntry *entry = entries->pdata[i];
		g_autoptr(GString) title = g_string_new(definition->label ? definition->label
		                                        : *entry->key     ? "{key}"
		                                                          : definition->title);
		g_string_replace(title, "{key}", entry->key, 0);
		g_autofree char *states_id = lane_id_join("u", definition->id, entry->key, NULL);
		g_autofree char *counter_id = lane_id_join("v", definition->id, entry->key, NULL);
		if (entry->states.count)
			fold(add_lane(listing, states_id, group_id, LANE_STATES, title->str),
			     entry->counter.count && entries->len > MAX_UNFOLDED_KEYS);
		if (entry->counter.count)
			add_counter(listing, counter_id, entry->states.count ? states_id : group_id,
			            title->str, definition->unit);
	}
	end_group(listing, group);
}

static int compare_names(const void *a, const void *b)
{
	return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static void set_name_filter(json_t *lane, const char *name)
{
	g_autoptr(GString) filter = g_string_new("$name == \"");
	for (; *name; name++)
		g_string_append_c(strchr("\"\\*", *name) ? g_string_append_c(filter, '\\') : filter, *name);
	json_object_set_new(lane, "filter", text_to_json(g_string_append_c(filter, '"')->str));
}

/* Sorts the names. prefix is s or e. */
static void list_ticks(const Listing *listing, const char *group_id, const char *title, const char *prefix,
                       GPtrArray *names, bool is_folded)
{
	json_t *group = begin_group(listing, group_id, title);
	fold(group, is_folded);
	g_ptr_array_sort(names, compare_names);
	for (unsigned i = 0; i < names->len; i++) {
		if (i && g_str_equal(names->pdata[i], names->pdata[i - 1]))
			continue;
		g_autofree char *id = lane_id_join(prefix, names->pdata[i], NULL);
		json_t *lane = add_lane(listing, id, group_id, LANE_TICKS, names->pdata[i]);
		if (*prefix == 'e')
			set_name_filter(lane, names->pdata[i]);
	}
	end_group(listing, group);
}

/* They are all that a trace from outside Linux has, so there they start unfolded. */
static void list_events(const Listing *listing)
{
	bool is_folded = listing->has_switches || listing->has_syscalls;
	g_autoptr(GPtrArray) streams = g_ptr_array_new(), types = g_ptr_array_new();
	for (uint32_t i = 0; i < store_stream_count(listing->store); i++)
		g_ptr_array_add(streams, (void *)store_stream_name(listing->store, i));
	for (uint32_t i = 0; i < store_class_count(listing->store); i++)
		g_ptr_array_add(types, store_class(listing->store, i)->name);
	list_ticks(listing, "streams", "Streams", "s", streams, is_folded);
	list_ticks(listing, "types", "Event types", "e", types, is_folded);
}

static json_t *list_fields(const Store *store)
{
	json_t *fields = json_array();
	g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (uint32_t i = 0; i < store_class_count(store) && json_array_size(fields) < MAX_FIELDS; i++) {
		const EventClass *class = store_class(store, i);
		g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
		source_list_fields(class, paths);
		for (unsigned j = 0; j < paths->len; j++) {
			char *id = lane_id_join("f", class->name, paths->pdata[j], NULL);
			if (g_hash_table_add(listed, id))
				json_array_append_new(fields,
				                      json_pack("{ss ss ss}", "id", id, "event", class->name,
				                                "field", paths->pdata[j]));
		}
	}
	return fields;
}

static void note_classes(Listing *listing)
{
	for (uint32_t i = 0; i < store_class_count(listing->store); i++) {
		const EventClass *class = store_class(listing->store, i);
		CallKind kind = model_rules(listing->timeline->model)[i].kind;
		listing->has_switches |= class->meaning.role == ROLE_SWITCH;
		listing->has_interrupts |= kind == CALL_IRQ || kind == CALL_SOFTIRQ;
		listing->has_syscalls |= kind == CALL_SYSCALL;
		listing->has_allocations |= allocation_pool(class) != POOL_NONE;
	}
}

json_t *timeline_list(Timeline *timeline)
{
	const Store *store = model_store(timeline->model);
	Listing listing = { .timeline = timeline,
		            .store = store,
		            .chronicle = model_chronicle(timeline->model),
		            .lanes = json_array() };
	if (store_begin_ns(store) == TIME_NONE)
		return json_pack("{so s[] sn sn}", "lanes", listing.lanes, "fields", "begin", "end");
	note_classes(&listing);
	list_cpus(&listing);
	list_counters(&listing);
	for (unsigned i = 0; i < timeline->definitions->len; i++)
		list_defined(&listing, timeline->definitions->pdata[i]);
	list_threads(&listing);
	list_events(&listing);
	return json_pack("{so so so so}", "lanes", listing.lanes, "fields", list_fields(store), "begin",
	                 json_sprintf("%jd", (intmax_t)store_begin_ns(store)), "end",
	                 json_sprintf("%jd", (intmax_t)store_end_ns(store)));
}
