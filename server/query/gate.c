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
	Gate *gate = needs == NEEDS_THREAD ? &gates->thread : needs == NEEDS_CPU ? &gates->origin : NULL;
	if (!gate)
		return node;
	gate->test = both(kept, gate->test, node);
	return NULL;
}

/* Fills the gate's table by an event of each thread or origin, which has no more than the gate needs. */
static void judge(Gates *gates, Gate *gate, const Store *store, GPtrArray *kept)
{
	bool by_thread = gate == &gates->thread;
	uint32_t size = by_thread ? store_thread_count(store) : store_origin_count(store);
	uint8_t *admits = g_new(uint8_t, size);
	g_ptr_array_add(kept, admits);
	uint64_t first_rank = UINT64_MAX, last_rank = 0;
	for (uint32_t i = 0; i < size; i++) {
		Event event = by_thread ? (Event){ .thread = store_thread(store, i) }
		                        : (Event){ .cpu = store_origin(store, i)->cpu };
		admits[i] = node_holds(gate->test, &event);
		if (!admits[i] || !gates->has_tallies)
			continue;
		const Presence *presence =
		        (by_thread ? store_thread_presence : store_origin_presence)(store, i);
		if (!presence || !presence->event_count)
			continue;
		gate->event_count += presence->event_count;
		first_rank = MIN(first_rank, presence->first_rank);
		last_rank = MAX(last_rank, presence->last_rank);
	}
	gate->sieve = sieve_make(admits, size);
	gates->admit_none |= size && !admits[gate->sieve.lowest];
	if (gates->has_tallies) {
		gates->first_rank = MAX(gates->first_rank, first_rank);
		gates->last_rank = MIN(gates->last_rank, last_rank);
	}
}

Node *gates_init(Gates *gates, Node *root, const Store *store, GPtrArray *kept)
{
	*gates = (Gates){ .has_tallies = store_is_complete(store), .last_rank = UINT64_MAX };
	Node *rest = extract(gates, root, kept);
	if (gates->thread.test)
		judge(gates, &gates->thread, store, kept);
	if (gates->origin.test)
		judge(gates, &gates->origin, store, kept);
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
		selection_sift(selection, block->threads, &gates->thread.sieve);
	if (gates->origin.test)
		selection_sift(selection, block->origins, &gates->origin.sieve);
}

bool gates_tally(const Gates *gates, uint64_t *count)
{
	*count = gates->thread.test ? gates->thread.event_count : gates->origin.event_count;
	return gates->has_tallies && !gates->thread.test != !gates->origin.test;
}
