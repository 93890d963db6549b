/* A call tree from the entries and returns that the model pairs. */
#include "analysis/reports/call_replay.h"
#include "analysis/reports/call_tree.h"
#include "base/parallel.h"

typedef struct {
	uint64_t entry_rank; /* plus 1 */
	uint32_t node;
} Placed;

/* One worker's. */
typedef struct {
	const Model *model;
	const ReportRequest *request;
	CallTree *tree;
	CalleeMap functions;      /* of the kernel */
	uint32_t *root_by_thread; /* plus 1 */
	GArray *placed;           /* by the index of an open frame */
} Builder;

static G_NO_INLINE Function *find_by_name(const Builder *builder, const Frame *frame)
{
	const Store *store = model_store(builder->model);
	Event entry = store_event(store, frame->entry_rank);
	g_autofree char *plain = frame->address ? NULL : calls_name(&entry, frame->kind);
	const char *name =
	        frame->address ? names_of_address(model_names(builder->model), store, &entry, frame->address)
	        : plain        ? plain
	                       : entry.class->name;
	Function *function = call_tree_function(builder->tree, name, false);
	if (!function->filter)
		function->filter = rows_filter_for_call(store, &entry);
	return function;
}

static const Function *function_of(const Builder *builder, const Frame *frame)
{
	if (frame->address)
		return find_by_name(builder, frame);
	void **known = callee_map_at(&builder->functions, frame);
	return *known ? *known : (*known = find_by_name(builder, frame));
}

static uint32_t root_of(const Builder *builder, const Thread *thread, CallKind outermost)
{
	if (outermost == CALL_IRQ || outermost == CALL_SOFTIRQ)
		return call_tree_child(builder->tree, INDEX_NONE, call_tree_root(builder->tree, NULL));
	uint32_t *root = &builder->root_by_thread[thread->index];
	if (!*root)
		*root = call_tree_child(builder->tree, INDEX_NONE, call_tree_root(builder->tree, thread)) + 1;
	return *root - 1;
}

/* thread is that of the frame's entry, or NULL to look it up. */
static uint32_t node_of(const Builder *builder, const State *state, const Frame *frame, const Thread *thread)
{
	uint32_t index = frame - state_frame(state, 0);
	if (index >= builder->placed->len)
		g_array_set_size(builder->placed, index + 1);
	Placed placed = g_array_index(builder->placed, Placed, index);
	if (placed.entry_rank == frame->entry_rank + 1)
		return placed.node;
	uint32_t parent =
	        frame->caller != INDEX_NONE
	                ? node_of(builder, state, state_frame(state, frame->caller), NULL)
	                : root_of(builder,
	                          thread ? thread
	                                 : store_event(model_store(builder->model), frame->entry_rank).thread,
	                          frame->kind);
	uint32_t node = parent == INDEX_NONE
	                        ? INDEX_NONE
	                        : call_tree_child(builder->tree, parent, function_of(builder, frame));
	g_array_index(builder->placed, Placed, index) = (Placed){ frame->entry_rank + 1, node };
	return node;
}

/* A call that is not seen to return has lasted at least until its thread's last event. */
static int64_t last_seen_ns(const Builder *builder, const State *state, const Frame *frame,
                            const Thread *thread)
{
	const Task *task = frame->kind <= CALL_SYSCALL ? state_known_task(state, thread->tid) : NULL;
	return task && task->active_rank != RANK_NONE && task->active_rank > frame->entry_rank
	               ? store_event(model_store(builder->model), task->active_rank).time_ns
	               : frame->entry_ns;
}

static void note_call(State *state, const Frame *frame, const Event *end, void *data)
{
	const Builder *builder = data;
	const ReportRequest *request = builder->request;
	if (frame->entry_ns == TIME_NONE || frame->entry_ns > request->end_ns)
		return;
	const Thread *thread =
	        end ? end->thread : store_event(model_store(builder->model), frame->entry_rank).thread;
	int64_t end_ns = end ? end->time_ns : last_seen_ns(builder, state, frame, thread);
	if (end_ns < request->begin_ns || !request_takes_thread(request, thread->tid))
		return;
	uint32_t node = node_of(builder, state, frame, thread);
	if (node != INDEX_NONE)
		call_node_add(call_tree_node(builder->tree, node),
		              request_overlap_ns(request, frame->entry_ns, end_ns), frame->entry_rank);
}

static Builder *builder_new(const Model *model, const ReportRequest *request)
{
	const Store *store = model_store(model);
	Builder builder = { model,
		            request,
		            call_tree_new(),
		            callee_map_make(store),
		            g_new0(uint32_t, store_thread_count(store) + 1),
		            g_array_new(false, true, sizeof(Placed)) };
	return g_memdup2(&builder, sizeof builder);
}

static void builder_free(void *data)
{
	Builder *builder = data;
	call_tree_free(builder->tree);
	callee_map_clear(&builder->functions);
	g_free(builder->root_by_thread);
	g_array_unref(builder->placed);
	g_free(builder);
}

CallTree *profile_calls(const Store *store, const ReportRequest *request)
{
	g_autoptr(Model) model = model_open(store);
	g_autoptr(GPtrArray) builders = g_ptr_array_new_with_free_func(builder_free);
	while (builders->len < parallel_workers())
		g_ptr_array_add(builders, builder_new(model, request));
	call_replay(model, request, (CallWatch){ note_call, builders->pdata, false });
	CallTree *tree = call_tree_new();
	for (unsigned i = 0; i < builders->len; i++)
		call_tree_merge(tree, ((Builder *)builders->pdata[i])->tree);
	return tree;
}
