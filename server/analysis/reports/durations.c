/* How long system calls and interrupts took. */
#include "analysis/reports/call_replay.h"
#include "analysis/reports/distribution.h"
#include "base/parallel.h"
#include "base/text.h"

/* One worker's. */
typedef struct {
	const Store *store;
	const ReportRequest *request;
	bool of_syscalls; /* else of interrupts */
	GTree *by_name;   /* "KIND NAME" */
	CalleeMap by_callee;
} Tally;

static G_NO_INLINE Distribution *find_by_name(const Tally *tally, const Frame *frame)
{
	Event entry = store_event(tally->store, frame->entry_rank);
	g_autofree char *name = calls_name(&entry, frame->kind);
	g_autofree char *key = g_strconcat(call_kind_name(frame->kind), " ", name, NULL);
	Distribution *distribution = g_tree_lookup(tally->by_name, key);
	if (!distribution) {
		distribution = distribution_new(
		        tally->store,
		        json_pack("{so ss}", "name", text_to_json(name), "kind", call_kind_name(frame->kind)),
		        rows_filter_for_call(tally->store, &entry));
		g_tree_insert(tally->by_name, g_steal_pointer(&key), distribution);
	}
	return distribution;
}

static Distribution *distribution_of(const Tally *tally, const Frame *frame)
{
	void **known = callee_map_at(&tally->by_callee, frame);
	return *known ? *known : (*known = find_by_name(tally, frame));
}

static void note_call(G_GNUC_UNUSED State *state, const Frame *frame, const Event *end, void *data)
{
	const Tally *tally = data;
	bool is_wanted = tally->of_syscalls ? frame->kind == CALL_SYSCALL
	                                    : frame->kind == CALL_IRQ || frame->kind == CALL_SOFTIRQ;
	if (end && is_wanted && frame->entry_ns != TIME_NONE &&
	    request_takes_time(tally->request, frame->entry_ns) &&
	    request_takes_thread(tally->request, end->thread->tid))
		distribution_add(distribution_of(tally, frame),
		                 &(Case){ end->time_ns - frame->entry_ns, frame->entry_rank, end->rank,
		                          end->thread->tid, frame->entry_ns });
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
	return strcmp(a, b);
}

static Tally *tally_new(const Store *store, const ReportRequest *request, bool of_syscalls)
{
	Tally tally = { store, request, of_syscalls, g_tree_new_full(compare_names, NULL, g_free, NULL),
		        callee_map_make(store) };
	return g_memdup2(&tally, sizeof tally);
}

/* Its distributions must have been moved or finished. */
static void tally_free(void *data)
{
	Tally *tally = data;
	g_tree_unref(tally->by_name);
	callee_map_clear(&tally->by_callee);
	g_free(tally);
}

static gboolean move_distribution(void *name, void *distribution, void *by_name)
{
	Distribution *into = g_tree_lookup(by_name, name);
	if (into) {
		distribution_merge(into, distribution);
		distribution_free(distribution);
	} else {
		g_tree_insert(by_name, g_strdup(name), distribution);
	}
	return false;
}

static gboolean finish_distribution(G_GNUC_UNUSED void *name, void *distribution, void *table)
{
	distribution_finish(distribution, table);
	distribution_free(distribution);
	return false;
}

static const TableColumn syscall_columns[] = {
	COLUMN("name", CELL_TEXT), DISTRIBUTION_COLUMNS, DETAIL("kind", CELL_TEXT), { 0 }
};
static const TableColumn irq_columns[] = {
	COLUMN("kind", CELL_TEXT), COLUMN("name", CELL_TEXT), DISTRIBUTION_COLUMNS, { 0 }
};

static bool fill(const Store *store, const ReportRequest *request, Table *table, G_GNUC_UNUSED GError **error)
{
	g_autoptr(Model) model = model_open(store);
	bool of_syscalls = table_columns(table) == syscall_columns;
	g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func(tally_free);
	while (tallies->len < parallel_workers())
		g_ptr_array_add(tallies, tally_new(model_store(model), request, of_syscalls));
	call_replay(model, request, (CallWatch){ note_call, tallies->pdata, !of_syscalls });
	GTree *all = ((Tally *)tallies->pdata[0])->by_name;
	for (unsigned i = 1; i < tallies->len; i++)
		g_tree_foreach(((Tally *)tallies->pdata[i])->by_name, move_distribution, all);
	g_tree_foreach(all, finish_distribution, table);
	return true;
}

static bool check_syscalls(const Store *store, GError **error)
{
	return rows_have_calls(store, CALL_SYSCALL) ||
	       rows_lack_events("system call entry and exit", "--probes syscalls", error);
}

static bool check_irq(const Store *store, GError **error)
{
	return rows_have_calls(store, CALL_IRQ) || rows_have_calls(store, CALL_SOFTIRQ) ||
	       rows_lack_events("irq_handler_* or irq_softirq_*", "--probes irq", error);
}

const Report reports_syscalls[] = { { "syscalls", NULL, syscall_columns, "total_ns", check_syscalls, fill },
	                            { 0 } };
const Report reports_irq[] = { { "irq", NULL, irq_columns, "total_ns", check_irq, fill }, { 0 } };
