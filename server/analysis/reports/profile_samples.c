/* A call tree from the stacks that a timer or a counter found. */
#include "analysis/reports/call_tree.h"
#include "analysis/walk.h"
#include "base/order.h"
#include "source/calls.h"

#define MAX_FRAMES 256
#define INTERVALS_MEASURED 4096
#define PERF_CONTEXT_MARKS ((uint64_t)-4095) /* from here up, a call chain only says whose frames follow */

typedef struct {
	const Store *store;
	CallTree *tree;
	Names *names;
	GHashTable *by_place; /* the function at a place in a program whose lines the trace holds, or NULL */
} Sampler;

static bool has_member(const EventClass *class, const char *name, TypeKind kind)
{
	int index = type_member_index(class->fields, name);
	return index >= 0 && class->fields->members[index].type->kind == kind;
}

/* A user's own <timer> will do as well as the profile set's. */
static bool is_sample(const EventClass *class)
{
	const char *tracer = json_string_value(json_object_get(class->environment, "tracer_name"));
	return class->meaning.role == ROLE_SAMPLE ||
	       (class->site.kind == SITE_OTHER && g_strcmp0(tracer, "tracedeck") == 0 &&
	        (has_member(class, "ip", TYPE_INTEGER) || has_member(class, "stack", TYPE_ARRAY)));
}

/* Of the commonest kind of sample, since two would count the same time twice. NULL if there is none. */
static const char *sample_name(const Store *store)
{
	const EventClass *commonest = NULL;
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		const EventClass *class = store_class(store, i);
		if (is_sample(class) && (!commonest || class->event_count > commonest->event_count))
			commonest = class;
	}
	return commonest ? commonest->name : NULL;
}

bool profile_has_samples(const Store *store)
{
	return sample_name(store) && store_begin_ns(store) != TIME_NONE;
}

static int compare_intervals(const void *a, const void *b)
{
	return ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

/* The median time between two samples on one CPU. */
static int64_t measure_period_ns(const Store *store, const bool *wanted)
{
	g_autoptr(GArray) intervals = g_array_new(false, false, sizeof(int64_t));
	g_autofree int64_t *last_ns = g_new0(int64_t, store_cpu_count(store) + 1);
	Walk walk;
	walk_start(&walk, store, wanted, store_rank_at(store, store_begin_ns(store)),
	           store_event_count(store));
	for (const Event *event; intervals->len < INTERVALS_MEASURED && (event = walk_next(&walk));) {
		int64_t *last = &last_ns[event->cpu + 1];
		if (*last)
			g_array_append_vals(intervals, &(int64_t){ event->time_ns - *last }, 1);
		*last = event->time_ns;
	}
	g_array_sort(intervals, compare_intervals);
	return intervals->len ? MAX(g_array_index(intervals, int64_t, (intervals->len - 1) / 2), 1) : 1;
}

static bool find_member(const Event *event, const char *ours, const char *perfs, TypeKind kind, Value *value)
{
	return (value_member(event->fields, ours, value) || value_member(event->fields, perfs, value)) &&
	       value->type->kind == kind;
}

/* Innermost first, from the instruction that was interrupted on: our stacks begin in the timer's own handler.
 */
static unsigned read_stack(const Event *event, uint64_t frames[MAX_FRAMES])
{
	Value field;
	unsigned count = 0;
	if (find_member(event, "ip", "perf_ip", TYPE_INTEGER, &field))
		frames[count++] = value_bits(field);
	if (!find_member(event, "stack", "perf_callchain", TYPE_ARRAY, &field) ||
	    field.type->item->kind != TYPE_INTEGER)
		return count;
	bool is_past_handler = count == 0;
	for (Children item = value_children(field); count < MAX_FRAMES && children_next(&item);) {
		uint64_t address = value_bits(item.value);
		/* A return address may lie just past the end of a function that does not return. */
		if (is_past_handler && address && address < PERF_CONTEXT_MARKS)
			frames[count++] = address - 1;
		is_past_handler = is_past_handler || address == frames[0];
	}
	return count;
}

/* NULL unless the recorder has saved the name of the program's function that was interrupted. */
static const char *saved_name(const Sampler *sampler, const Event *event)
{
	UserStack stack;
	if (!user_stack_read(event, &stack))
		return NULL;
	g_autofree char *program = stack.program;
	g_autofree char *place = g_strdup_printf("%u %s", stack.offsets[0], program);
	void *name;
	if (!g_hash_table_lookup_extended(sampler->by_place, place, NULL, &name)) {
		name = calls_function_at(sampler->store, program, stack.offsets[0]);
		g_hash_table_insert(sampler->by_place, g_steal_pointer(&place), name);
	}
	return name;
}

static const Function *function_at(const Sampler *sampler, const Event *event, uint64_t address,
                                   bool is_innermost)
{
	const char *name = is_innermost ? saved_name(sampler, event) : NULL;
	name = name ? name : names_of_address(sampler->names, sampler->store, event, address);
	/* Bare addresses would scatter one function over many rows. */
	if (g_str_has_prefix(name, "0x"))
		name = (int64_t)address < 0 ? "[kernel]" : "[user]";
	Function *function = call_tree_function(sampler->tree, name, false);
	if (!function->filter)
		function->filter = rows_filter_equal("$name", event->class->name);
	return function;
}

static void add_sample(const Sampler *sampler, const Event *event, int64_t period_ns)
{
	uint64_t frames[MAX_FRAMES];
	unsigned count = read_stack(event, frames);
	uint32_t node =
	        call_tree_child(sampler->tree, INDEX_NONE, call_tree_root(sampler->tree, event->thread));
	while (node != INDEX_NONE) {
		call_node_add(call_tree_node(sampler->tree, node), period_ns, event->rank);
		if (count-- == 0)
			break;
		node = call_tree_child(sampler->tree, node,
		                       function_at(sampler, event, frames[count], count == 0));
	}
}

CallTree *profile_samples(const Store *store, const ReportRequest *request)
{
	const char *name = sample_name(store);
	g_autofree bool *wanted = g_new0(bool, store_class_count(store) + 1);
	for (uint32_t i = 0; i < store_class_count(store); i++)
		wanted[i] = g_str_equal(store_class(store, i)->name, name);
	int64_t period_ns = measure_period_ns(store, wanted);
	g_autoptr(Names) names = names_new();
	g_autoptr(GHashTable) by_place = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	Sampler sampler = { store, call_tree_new(), names, by_place };
	Pass pass =
	        request_pass(request, request_begin_rank(request, store), request_end_rank(request, store));
	Walk walk;
	walk_start(&walk, store, wanted, pass.begin_rank, pass.end_rank);
	for (const Event *event; (event = walk_next(&walk)) && pass_note(&pass, event->rank);)
		if (request_takes_thread(request, event->thread->tid))
			add_sample(&sampler, event, period_ns);
	return sampler.tree;
}
