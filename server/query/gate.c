#include "query/gate.h"

#include "query/binding.h"

enum {
	NEEDS_THREAD = 1,
	NEEDS_CPU = 2,
	NEEDS_MORE = 4,
};

static unsigned needs_of(const Node *node)
{
	if (!node || node->kind == NODE_CONSTANT)
		return 0;
	if (node->left)
		return needs_of(node->left) | needs_of(node->right);
	if (node->kind == NODE_PID || node->kind == NODE_TID || node->kind == NODE_COMM)
		return NEEDS_THREAD;
	return node->kind == NODE_CPU ? NEEDS_CPU : NEEDS_MORE;
}

static Node *both(GPtrArray *kept, Node *left, Node *right)
{
	return left && right ? node_keep(kept, (Node){ NODE_AND, .left = left, .right = right })
	       : left        ? left
	                     : right;
}

static Node *extract(Gates *gates, Node *node, GPtrArray *kept)
{
	if (node->kind == NODE_AND) {
		Node *left = extract(gates, node->left, kept);
		return both(kept, left, extract(gates, node->right, kept));
	}
	unsigned needs = needs_of(node);
	Gate *gate = needs == NEEDS_THREAD ? &gates->thread : NULL;
	if (!gate)
		return node;
	gate->test = both(kept, gate->test, node);
	return NULL;
}

static void make_table(Gate *gate, uint32_t size, GPtrArray *kept)
{
	gate->size = size;
	gate->admits = g_new0(uint8_t, size);
	g_ptr_array_add(kept, gate->admits);
}

static void judge_threads(Gates *gates, const Store *store, GPtrArray *kept)
{
	Gate *gate = &gates->thread;
	make_table(gate, store_thread_count(store), kept);
	for (uint32_t i = 0; i < gate->size; i++)
		gate->admits[i] = node_holds(gate->test, &(Event){ .thread = store_thread(store, i) });
}

Node *gates_init(Gates *gates, Node *root, const Store *store, GPtrArray *kept)
{
	*gates = (Gates){ .last_rank = UINT64_MAX };
	Node *rest = extract(gates, root, kept);
	if (gates->thread.test)
		judge_threads(gates, store, kept);
	return rest;
}

bool gates_admit(const Gates *gates, const Event *event)
{
	return (!gates->thread.test || node_holds(gates->thread.test, event)) &&
	       (!gates->origin.test || node_holds(gates->origin.test, event));
}

void gates_sift(const Gates *gates, const Block *block, Selection *selection)
{
	if (gates->thread.test)
		selection_sift(selection, block->threads, gates->thread.admits, gates->thread.size);
	if (gates->origin.test)
		selection_sift(selection, block->origins, gates->origin.admits, gates->origin.size);
}

bool gates_tally(const Gates *gates, uint64_t *count)
{
	*count = gates->thread.test ? gates->thread.event_count : gates->origin.event_count;
	return gates->has_tallies && !gates->thread.test != !gates->origin.test;
}
