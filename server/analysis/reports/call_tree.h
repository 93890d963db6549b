/* Time by call stack. Each root is a thread's name, or stands for interrupts. One thread at a time. */
#pragma once

#include "analysis/reports/rows.h"

#define CALL_TREE_MAX_NODES 200000

typedef struct {
	char *name;
	char *filter; /* for its events; NULL for a root */
	uint32_t index;
} Function;

/* A function as one stack reaches it. A node comes after its parent. */
typedef struct {
	uint32_t parent; /* INDEX_NONE for a root */
	const Function *function;
	int64_t total_ns, count;
	int64_t max_ns;
	uint64_t rank; /* of its longest call, or its first sample; RANK_NONE if it has neither */
} CallNode;

typedef struct {
	GPtrArray *functions;
	GArray *nodes;
	GHashTable *by_name[2]; /* of the roots, and of the rest */
	GHashTable *by_edge;
	uint32_t recent_nodes[1024]; /* guesses, by the hash of the edge */
	bool is_cut;                 /* some stacks did not fit */
} CallTree;

CallTree *call_tree_new(void);
void call_tree_free(CallTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallTree, call_tree_free)

/* If it is new, its filter is NULL, for the caller to set. */
Function *call_tree_function(CallTree *tree, const char *name, bool is_root);

/* The root for the thread's name, or with NULL for interrupts. */
const Function *call_tree_root(CallTree *tree, const Thread *thread);

/* INDEX_NONE if the tree is full. */
uint32_t call_tree_child(CallTree *tree, uint32_t parent, const Function *function);

static inline CallNode *call_tree_node(const CallTree *tree, uint32_t index)
{
	return &g_array_index(tree->nodes, CallNode, index);
}

void call_node_add(CallNode *node, int64_t duration_ns, uint64_t rank);
void call_node_merge(CallNode *node, const CallNode *other);
void call_tree_merge(CallTree *tree, const CallTree *other);

/* The time of each call that touches the request's span, as far as it lies within. */
CallTree *profile_calls(const Store *store, const ReportRequest *request);

bool profile_has_samples(const Store *store);

/* Each sample stands for the time that usually lies between two. */
CallTree *profile_samples(const Store *store, const ReportRequest *request);
