#include "analysis/reports/call_tree.h"

#include "base/hash.h"

static void function_free(void *data)
{
	Function *function = data;
	g_free(function->name);
	g_free(function->filter);
	g_free(function);
}

static guint hash_edge(const void *key)
{
	return hash_pair((uintptr_t)key, 0);
}

CallTree *call_tree_new(void)
{
	CallTree tree = { g_ptr_array_new_with_free_func(function_free),
		          g_array_new(false, false, sizeof(CallNode)),
		          { g_hash_table_new(g_str_hash, g_str_equal),
		            g_hash_table_new(g_str_hash, g_str_equal) },
		          g_hash_table_new(hash_edge, NULL),
		          .is_cut = false };
	return g_memdup2(&tree, sizeof tree);
}

void call_tree_free(CallTree *tree)
{
	g_hash_table_unref(tree->by_edge);
	g_hash_table_unref(tree->by_name[0]);
	g_hash_table_unref(tree->by_name[1]);
	g_array_unref(tree->nodes);
	g_ptr_array_unref(tree->functions);
	g_free(tree);
}

Function *call_tree_function(CallTree *tree, const char *name, bool is_root)
{
	Function *function = g_hash_table_lookup(tree->by_name[!is_root], name);
	if (!function) {
		function = g_memdup2(&(Function){ g_strdup(name), NULL, tree->functions->len },
		                     sizeof *function);
		g_ptr_array_add(tree->functions, function);
		g_hash_table_insert(tree->by_name[!is_root], function->name, function);
	}
	return function;
}

const Function *call_tree_root(CallTree *tree, const Thread *thread)
{
	const char *name = !thread                         ? "[interrupts]"
	                   : thread->comm && *thread->comm ? thread->comm
	                                                   : "[unknown]";
	return call_tree_function(tree, name, true);
}

static uint32_t look_up_child(CallTree *tree, uint32_t parent, const Function *function)
{
	void *edge = (void *)((uintptr_t)parent << 32 | function->index), *found;
	if (g_hash_table_lookup_extended(tree->by_edge, edge, NULL, &found))
		return GPOINTER_TO_UINT(found);
	if (tree->nodes->len == CALL_TREE_MAX_NODES) {
		tree->is_cut = true;
		return INDEX_NONE;
	}
	g_hash_table_insert(tree->by_edge, edge, GUINT_TO_POINTER(tree->nodes->len));
	return g_array_append_vals(tree->nodes, &(CallNode){ parent, function, .rank = RANK_NONE }, 1)->len -
	       1;
}

uint32_t call_tree_child(CallTree *tree, uint32_t parent, const Function *function)
{
	uint32_t *guess =
	        &tree->recent_nodes[hash_pair(parent, function->index) % G_N_ELEMENTS(tree->recent_nodes)];
	const CallNode *node = *guess < tree->nodes->len ? call_tree_node(tree, *guess) : NULL;
	if (!node || node->parent != parent || node->function != function)
		*guess = look_up_child(tree, parent, function);
	return *guess;
}

void call_node_merge(CallNode *node, const CallNode *other)
{
	rows_add(&node->total_ns, other->total_ns);
	node->count += other->count;
	if (other->max_ns > node->max_ns || (other->max_ns == node->max_ns && other->rank < node->rank)) {
		node->max_ns = other->max_ns;
		node->rank = other->rank;
	}
}

__attribute__((flatten)) void call_node_add(CallNode *node, int64_t duration_ns, uint64_t rank)
{
	call_node_merge(
	        node,
	        &(CallNode){ .total_ns = duration_ns, .count = 1, .max_ns = duration_ns, .rank = rank });
}

void call_tree_merge(CallTree *tree, const CallTree *other)
{
	g_autofree uint32_t *twins = g_new(uint32_t, other->nodes->len + 1);
	tree->is_cut |= other->is_cut;
	for (uint32_t i = 0; i < other->nodes->len; i++) {
		const CallNode *from = call_tree_node(other, i);
		bool is_root = from->parent == INDEX_NONE;
		Function *function = call_tree_function(tree, from->function->name, is_root);
		function->filter = function->filter ? function->filter : g_strdup(from->function->filter);
		uint32_t parent = is_root ? INDEX_NONE : twins[from->parent];
		twins[i] = is_root || parent != INDEX_NONE ? call_tree_child(tree, parent, function)
		                                           : INDEX_NONE;
		if (twins[i] != INDEX_NONE)
			call_node_merge(call_tree_node(tree, twins[i]), from);
	}
}
