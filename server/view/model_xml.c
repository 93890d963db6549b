#include "view/model_xml.h"

#include "analysis/calls.h"
#include "base/order.h"
#include "view/files_xml.h"

#define MAX_THREADS 400
#define MAX_WAITING 64
#define MAX_CPUS 256

/* RANK_NONE has ID_NONE's bits. */
static void write_rank(DataWriter *writer, const char *name, uint64_t rank)
{
	data_write_id(writer, name, (int64_t)rank);
}

static void write_span(DataWriter *writer, const char *name, int64_t begin_ns, int64_t end_ns)
{
	if (begin_ns != TIME_NONE && end_ns != TIME_NONE)
		data_write_number(writer, name, (int64_t)((uint64_t)end_ns - (uint64_t)begin_ns));
}

static void write_call(DataWriter *writer, const Call *call, uint64_t selected_rank)
{
	bool has_entry = call->entry_rank != RANK_NONE, has_return = call->return_rank != RANK_NONE;
	Event first = store_event(writer->store, has_entry ? call->entry_rank : call->return_rank);
	Event last = store_event(writer->store, has_return ? call->return_rank : call->entry_rank);
	g_autofree char *name = calls_name(&first, call->kind);

	g_string_append(writer->out, "<call");
	data_write_attribute(writer, "name", name);
	data_write_attribute(writer, "kind", call_kind_name(call->kind));
	data_write_attribute(writer, "current",
	                     first.rank == selected_rank || last.rank == selected_rank ? "true" : NULL);
	if (has_entry && has_return)
		write_span(writer, "duration_ns", first.time_ns, last.time_ns);
	g_string_append_c(writer->out, '>');
	if (has_entry)
		data_write_event(writer, &first, " role=\"entry\"");
	if (has_return)
		data_write_event(writer, &last, " role=\"return\"");
	g_string_append(writer->out, "</call>");
}

static void write_calls(DataWriter *writer, uint64_t rank)
{
	Context context;
	g_autoptr(GArray) calls = model_calls_at(writer->store, rank, &context);
	g_string_append_printf(writer->out, "<calls context=\"%s\">", context_name(context));
	for (unsigned i = 0; i < calls->len; i++)
		write_call(writer, &g_array_index(calls, Call, i), rank);
	g_string_append(writer->out, "</calls>");
}

static const char *open_syscall(const Store *store, const State *state, const Task *task)
{
	const Frame *syscall = state_open_syscall(state, task);
	if (!syscall)
		return NULL;
	Event entry = store_event(store, syscall->entry_rank);
	return calls_syscall_name(&entry);
}

static void write_life(DataWriter *writer, const Task *task, uint64_t active_rank)
{
	data_write_attribute(writer, "comm", *task->comm ? task->comm : NULL);
	write_rank(writer, "born", task->born_rank);
	write_rank(writer, "exec", task->exec_rank);
	write_rank(writer, "exit", task->exit_rank);
	write_rank(writer, "active", active_rank);
}

static void write_thread(DataWriter *writer, const State *state, const Task *task, const Event *event,
                         const char *role)
{
	static const char *const waits[] = { NULL, "interruptible", "uninterruptible", "stopped", "idle" };
	g_string_append(writer->out, "<thread");
	data_write_attribute(writer, "role", role);
	data_write_id(writer, "tid", task->tid);
	data_write_id(writer, "pid", task->pid);
	write_life(writer, task, task->active_rank);
	data_write_attribute(writer, "state", task_state_name(task->state));
	data_write_attribute(writer, "previous_state", task_state_name(task->previous_state));
	data_write_attribute(writer, "wait", waits[task->wait]);
	data_write_id(writer, "cpu", task->cpu);
	write_rank(writer, "since", task->since_rank);
	write_span(writer, "for_ns", task->since_ns, event->time_ns);
	write_span(writer, "previous_for_ns", task->previous_since_ns, task->since_ns);
	data_write_attribute(writer, "changed", task->since_rank == event->rank ? "true" : NULL);
	data_write_attribute(writer, "syscall", open_syscall(writer->store, state, task));
	g_string_append(writer->out, "/>");
}

/* A thread whose process is not known stands for one. */
static int64_t process_of(const Task *task)
{
	return task->pid == ID_NONE ? task->tid : task->pid;
}

/* Adding 1 wraps RANK_NONE round to the front. */
static int by_latest_activity(const void *a, const void *b)
{
	const Task *x = *(const Task *const *)a, *y = *(const Task *const *)b;
	return x->active_rank != y->active_rank ? ORDER(y->active_rank + 1, x->active_rank + 1)
	                                        : ORDER(x->tid, y->tid);
}

/* Each process's main thread first. */
static int by_process(const void *a, const void *b)
{
	const Task *x = *(const Task *const *)a, *y = *(const Task *const *)b;
	if (process_of(x) != process_of(y))
		return ORDER(process_of(x), process_of(y));
	return ORDER(x->tid == x->pid ? 0 : x->tid, y->tid == y->pid ? 0 : y->tid);
}

static int by_longest_wait(const void *a, const void *b)
{
	return ORDER((*(const Task *const *)a)->since_rank, (*(const Task *const *)b)->since_rank);
}

/* The most recently active tasks, each with its main thread and its ancestors. */
static GPtrArray *choose_tasks(const State *state, unsigned *omitted)
{
	g_autoptr(GPtrArray) all = g_ptr_array_new();
	for (uint32_t i = 0; i < state->tasks->len; i++)
		if (state_task(state, i)->tid > 0)
			g_ptr_array_add(all, state_task(state, i));
	g_ptr_array_sort(all, by_latest_activity);

	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	GPtrArray *chosen = g_ptr_array_new();
	for (unsigned i = 0; i < all->len && chosen->len < MAX_THREADS; i++) {
		for (Task *task = all->pdata[i];
		     task && chosen->len < 2 * MAX_THREADS && g_hash_table_add(seen, task);) {
			g_ptr_array_add(chosen, task);
			Task *leader = state_known_task(state, process_of(task));
			task = leader && leader != task ? leader : state_known_task(state, task->parent_pid);
		}
	}
	*omitted = all->len - chosen->len;
	g_ptr_array_sort(chosen, by_process);
	return chosen;
}

static void write_threads(DataWriter *writer, const State *state, const Event *event)
{
	unsigned omitted;
	g_autoptr(GPtrArray) chosen = choose_tasks(state, &omitted);
	const Task **tasks = (const Task **)chosen->pdata;
	g_string_append_printf(writer->out, "<threads inferred=\"true\" omitted=\"%u\">", omitted);
	for (unsigned first = 0, end; first < chosen->len; first = end) {
		uint64_t active_rank = RANK_NONE;
		for (end = first; end < chosen->len && process_of(tasks[end]) == process_of(tasks[first]);
		     end++)
			active_rank = MAX(active_rank + 1, tasks[end]->active_rank + 1) - 1;
		g_string_append(writer->out, "<process");
		data_write_id(writer, "pid", process_of(tasks[first]));
		data_write_id(writer, "ppid", tasks[first]->parent_pid);
		write_life(writer, tasks[first], active_rank);
		g_string_append_c(writer->out, '>');
		for (unsigned i = first; i < end; i++)
			write_thread(writer, state, tasks[i], event, NULL);
		g_string_append(writer->out, "</process>");
	}
	g_string_append(writer->out, "</threads>");
}

static void write_cpu(DataWriter *writer, State *state, int32_t number, const Event *event)
{
	g_autoptr(GPtrArray) waiting = g_ptr_array_new();
	for (uint32_t i = 0; i < state->tasks->len; i++) {
		Task *task = state_task(state, i);
		if (task->tid > 0 && task->state == TASK_RUNNABLE && task->cpu == number)
			g_ptr_array_add(waiting, task);
	}
	g_ptr_array_sort(waiting, by_longest_wait);

	const Cpu *cpu = state_cpu(state, number);
	g_string_append_printf(writer->out, "<cpu id=\"%d\" context=\"%s\" waiting=\"%u\">", number,
	                       context_name(state_cpu_context(cpu)), waiting->len);
	if (cpu->task != INDEX_NONE)
		write_thread(writer, state, state_task(state, cpu->task), event, "running");
	for (unsigned i = 0; i < MIN(waiting->len, MAX_WAITING); i++)
		write_thread(writer, state, waiting->pdata[i], event, "waiting");
	g_string_append(writer->out, "</cpu>");
}

bool model_xml_write(DataWriter *writer, const char *name, const Event *event, GError **error)
{
	if (g_str_equal(name, "calls")) {
		write_calls(writer, event->rank);
		return true;
	}
	if (g_str_equal(name, "files")) {
		files_xml_write(writer, event);
		return true;
	}
	if (!g_str_equal(name, "threads") && !g_str_equal(name, "cpus"))
		return td_fail(error, TD_ERROR_INPUT,
		               "there is no model called '%s'; ask for calls, threads, cpus or files", name);

	g_autoptr(State) state = model_state_at(writer->store, event->rank);
	if (g_str_equal(name, "threads")) {
		write_threads(writer, state, event);
		return true;
	}
	g_string_append(writer->out, "<cpus inferred=\"true\">");
	for (int32_t cpu = 0; cpu < MIN(store_cpu_count(writer->store), MAX_CPUS); cpu++)
		write_cpu(writer, state, cpu, event);
	g_string_append(writer->out, "</cpus>");
	return true;
}
