/* How long system calls and interrupts took. */
#include "analysis/replay.h"
#include "analysis/reports/distribution.h"
#include "base/text.h"

typedef struct {
	const Store *store;
	const ReportRequest *request;
	bool of_syscalls; /* else of interrupts */
	GHashTable *by_name;
	GPtrArray *in_order;
	Distribution **by_class; /* for system calls, whose class tells their name */
} Tally;

static Distribution *distribution_of(const Tally *tally, const Frame *frame)
{
	if (tally->by_class[frame->class_index])
		return tally->by_class[frame->class_index];
	Event entry = store_event(tally->store, frame->entry_rank);
	g_autofree char *name = calls_name(&entry, frame->kind);
	g_autofree char *key = g_strdup_printf("%d %s", frame->kind, name ? name : "");
	Distribution *distribution = g_hash_table_lookup(tally->by_name, key);
	if (!distribution) {
		distribution = distribution_new(json_pack("{so ss}", "name", text_to_json(name), "kind",
		                                          call_kind_name(frame->kind)));
		g_hash_table_insert(tally->by_name, g_steal_pointer(&key), distribution);
		g_ptr_array_add(tally->in_order, distribution);
	}
	if (tally->of_syscalls)
		tally->by_class[frame->class_index] = distribution;
	return distribution;
}

static bool is_wanted(const Tally *tally, CallKind kind)
{
	return tally->of_syscalls ? kind == CALL_SYSCALL : kind == CALL_IRQ || kind == CALL_SOFTIRQ;
}

static void note_call(G_GNUC_UNUSED State *state, const Frame *frame, const Event *end, void *data)
{
	const Tally *tally = data;
	if (end && is_wanted(tally, frame->kind) && frame->entry_ns != TIME_NONE &&
	    request_takes_time(tally->request, frame->entry_ns) &&
	    request_takes_thread(tally->request, end->thread->tid))
		distribution_add(distribution_of(tally, frame),
		                 (Case){ end->time_ns - frame->entry_ns, frame->entry_rank, end->rank,
		                         end->thread->tid });
}

static bool has_calls(const Tally *tally)
{
	g_autofree CallRule *rules = calls_make_rules(tally->store);
	bool enters = false, leaves = false;
	for (uint32_t i = 0; i < store_class_count(tally->store); i++) {
		enters |= is_wanted(tally, rules[i].kind) && rules[i].step == CALL_STEP_ENTER;
		leaves |= is_wanted(tally, rules[i].kind) && rules[i].step == CALL_STEP_LEAVE;
	}
	return enters && leaves && store_begin_ns(tally->store) != TIME_NONE;
}

static json_t *make(const Store *store, const ReportRequest *request, bool of_syscalls, GError **error)
{
	g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) in_order = g_ptr_array_new_with_free_func((GDestroyNotify)distribution_free);
	g_autofree Distribution **by_class = g_new0(Distribution *, store_class_count(store) + 1);
	Tally tally = { store, request, of_syscalls, by_name, in_order, by_class };
	if (!has_calls(&tally)) {
		rows_lack_events(of_syscalls ? "system call entry and exit"
		                             : "irq_handler_* or irq_softirq_*",
		                 of_syscalls ? "syscalls" : "irq", error);
		return NULL;
	}
	state_free(replay_all(store, (Listener){ .call_ended = note_call, .data = &tally }));
	json_t *rows = json_array();
	for (unsigned i = 0; i < in_order->len; i++)
		distribution_finish(in_order->pdata[i], rows);
	return rows_sort(rows, "total_ns");
}

static json_t *make_syscalls(const Store *store, const ReportRequest *request, GError **error)
{
	return make(store, request, true, error);
}

static json_t *make_irq(const Store *store, const ReportRequest *request, GError **error)
{
	return make(store, request, false, error);
}

static const ReportColumn syscall_columns[] = { { "name", CELL_TEXT }, DISTRIBUTION_COLUMNS, { 0 } };
const Report report_syscalls = { "syscalls", syscall_columns, make_syscalls };

static const ReportColumn irq_columns[] = {
	{ "kind", CELL_TEXT }, { "name", CELL_TEXT }, DISTRIBUTION_COLUMNS, { 0 }
};
const Report report_irq = { "irq", irq_columns, make_irq };
