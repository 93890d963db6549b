/* Total and self time, by function and by call stack. */
#include "analysis/reports/call_tree.h"

/* Samples come first, unless there are calls of functions. */
static CallTree *make_tree(const Store *store, const ReportRequest *request, Table *table, GError **error)
{
	bool has_functions = rows_have_calls(store, CALL_FUNCTION), has_samples = profile_has_samples(store);
	bool has_calls = has_functions || rows_have_calls(store, CALL_SYSCALL);
	const char *from = request->from                   ? request->from
	                   : has_samples && !has_functions ? "samples"
	                                                   : "calls";
	bool is_sampled = g_str_equal(from, "samples");
	if (!is_sampled && !g_str_equal(from, "calls")) {
		td_fail(error, TD_ERROR_USAGE, "a profile is made from calls or from samples, not from '%s'",
		        from);
		return NULL;
	}
	if (is_sampled ? !has_samples : !has_calls) {
		rows_lack_events(is_sampled ? "timer sample" : "entry and return",
		                 is_sampled ? "--probes profile" : "--call-graph PATTERN", error);
		return NULL;
	}
	CallTree *tree = is_sampled ? profile_samples(store, request) : profile_calls(store, request);
	table_note(table,
	           is_sampled ? "from timer samples: times are estimates of CPU time, and counts are samples"
	           : has_functions ? "from calls: times include waiting"
	                           : "from system calls and interrupts alone, and times include waiting; for "
	                             "functions, record with --probes profile or --call-graph");
	if (tree->is_cut)
		table_note(table,
		           "past %d stacks, calls count as their caller's own time; choose a shorter span",
		           CALL_TREE_MAX_NODES);
	return tree;
}

/* Makes each node's total cover its children's, and returns what is left for each. The caller frees the
 * array. */
static int64_t *settle(const CallTree *tree, int64_t *all_ns)
{
	int64_t *self_ns = g_new0(int64_t, tree->nodes->len + 1); /* at first, the children's time */
	*all_ns = 0;
	for (uint32_t i = tree->nodes->len; i-- > 0;) {
		CallNode *node = call_tree_node(tree, i);
		node->total_ns = MAX(node->total_ns, self_ns[i]);
		self_ns[i] = node->total_ns - self_ns[i];
		rows_add(node->parent == INDEX_NONE ? all_ns : &self_ns[node->parent], node->total_ns);
	}
	return self_ns;
}

static Cell share_of(int64_t part_ns, int64_t all_ns)
{
	return (Cell){ .share = (double)part_ns / (double)MAX(all_ns, 1) };
}

/* Its time is already in that of an outer call of the same function. */
static bool is_recursive(const CallTree *tree, const CallNode *node)
{
	for (uint32_t i = node->parent; i != INDEX_NONE; i = call_tree_node(tree, i)->parent)
		if (call_tree_node(tree, i)->function == node->function)
			return true;
	return false;
}

typedef struct {
	int64_t self_ns;
	CallNode all; /* its nodes, taken together */
} Sum;

static int by_name(const void *a, const void *b)
{
	const Function *x = ((const Sum *)a)->all.function, *y = ((const Sum *)b)->all.function;
	return g_strcmp0(x ? x->name : NULL, y ? y->name : NULL);
}

static const TableColumn function_columns[] = {
	COLUMN("name", CELL_TEXT),
	COLUMN("count", CELL_COUNT),
	COLUMN("total_ns", CELL_DURATION),
	COLUMN("self_ns", CELL_DURATION),
	COLUMN("share", CELL_SHARE),
	COLUMN("rank", CELL_RANK),
	FILTER_COLUMN,
	{ 0 },
};

static void add_functions(const CallTree *tree, const int64_t *self_ns, int64_t all_ns, Table *table)
{
	g_autofree Sum *sums = g_new0(Sum, tree->functions->len + 1);
	for (uint32_t i = 0; i < tree->nodes->len; i++) {
		const CallNode *node = call_tree_node(tree, i);
		Sum *sum = &sums[node->function->index];
		if (node->parent == INDEX_NONE)
			continue;
		if (!sum->all.function)
			sum->all = (CallNode){ .function = node->function, .rank = RANK_NONE };
		rows_add(&sum->self_ns, self_ns[i]);
		CallNode part = *node;
		part.total_ns = is_recursive(tree, node) ? 0 : node->total_ns;
		call_node_merge(&sum->all, &part);
	}
	qsort(sums, tree->functions->len, sizeof *sums, by_name);
	for (const Sum *sum = sums; sum < sums + tree->functions->len; sum++)
		if (sum->all.function)
			table_add(table, (Cell[]){ cell_text(sum->all.function->name),
			                           { sum->all.count },
			                           { sum->all.total_ns },
			                           { sum->self_ns },
			                           share_of(sum->self_ns, all_ns),
			                           cell_id((int64_t)sum->all.rank),
			                           cell_text(sum->all.function->filter) });
}

static void append_stack(GString *out, const CallTree *tree, const CallNode *node)
{
	if (node->parent != INDEX_NONE)
		append_stack(out, tree, call_tree_node(tree, node->parent));
	g_string_append(g_string_append(out, out->len ? ";" : ""), node->function->name);
}

static const TableColumn stack_columns[] = {
	COLUMN("count", CELL_COUNT),
	COLUMN("total_ns", CELL_DURATION),
	COLUMN("self_ns", CELL_DURATION),
	COLUMN("share", CELL_SHARE),
	COLUMN("rank", CELL_RANK),
	COLUMN("stack", CELL_TEXT),
	DETAIL("name", CELL_TEXT),
	DETAIL("id", CELL_ID),
	DETAIL("parent", CELL_ID),
	FILTER_COLUMN,
	{ 0 },
};

static void add_stacks(const CallTree *tree, const int64_t *self_ns, int64_t all_ns, Table *table)
{
	g_autoptr(GString) stack = g_string_new(NULL);
	for (uint32_t i = 0; i < tree->nodes->len; i++) {
		const CallNode *node = call_tree_node(tree, i);
		append_stack(g_string_truncate(stack, 0), tree, node);
		table_add(table, (Cell[]){ { node->count },
		                           { node->total_ns },
		                           { self_ns[i] },
		                           share_of(node->total_ns, all_ns),
		                           cell_id((int64_t)node->rank),
		                           cell_text(stack->str),
		                           cell_text(node->function->name),
		                           { i },
		                           { node->parent == INDEX_NONE ? CELL_NONE : node->parent },
		                           cell_text(node->function->filter) });
	}
}

static bool fill(const Store *store, const ReportRequest *request, Table *table, GError **error)
{
	g_autoptr(CallTree) tree = make_tree(store, request, table, error);
	if (!tree)
		return false;
	int64_t all_ns;
	g_autofree int64_t *self_ns = settle(tree, &all_ns);
	(table_columns(table) == stack_columns ? add_stacks : add_functions)(tree, self_ns, all_ns, table);
	return true;
}

static bool check(const Store *store, GError **error)
{
	return profile_has_samples(store) || rows_have_calls(store, CALL_FUNCTION) ||
	       rows_have_calls(store, CALL_SYSCALL) ||
	       rows_lack_events("timer sample, or entry and return,",
	                        "--probes profile or --call-graph PATTERN", error);
}

const Report reports_profile[] = {
	{ "profile", "function", function_columns, "self_ns", check, fill },
	{ "profile", "stack", stack_columns, "total_ns", check, fill },
	{ 0 },
};
