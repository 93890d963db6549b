/* Which processes talk to which: by what passes through pipes and sockets, by signals, and by futex wake-ups.
 */
#include "analysis/calls.h"
#include "analysis/files/follow.h"
#include "analysis/reports/traffic.h"
#include "base/memory.h"

#define SIGNAL_OF_CHILD 17
#define RECENT_THREADS 16384

/* A wake-up counts once the woken thread leaves a call that waits for such a thing. */
typedef struct {
	const char *kind;
	Channel *channel;    /* NULL for a futex */
	uint64_t known_from; /* the channel is gone if this has moved since */
	Message wakeup;      /* its party is NULL if there is none */
	Party party;
} Listening;

typedef struct {
	const Store *store;
	const ReportRequest *request;
	FileReplay *replay;
	Links *links;
	Traffic *traffic;
	State *interrupts; /* the model, told of nothing but those */
	const CallRule *call_rules;
	GPtrArray *everyone;
	GHashTable *by_tid;
	Listening **by_thread; /* by the store's index */
	Listening **recent;    /* some of by_tid, by the low bits */
} Watch;

static Listening *find_thread(Watch *watch, int64_t tid, int64_t pid, const char *comm)
{
	Listening *thread = g_hash_table_lookup(watch->by_tid, &tid);
	if (!thread) {
		const FileUser *user = tables_find_user(watch->replay->tables, tid);
		g_ptr_array_add(watch->everyone, thread = g_new0(Listening, 1));
		thread->party = (Party){ &thread->party, .tid = tid, .pid = tid };
		g_hash_table_insert(watch->by_tid, &thread->party.tid, thread);
		pid = pid <= 0 && user ? user->pid : pid;
		comm = !comm && user ? user->comm : comm;
	}
	if (comm)
		g_strlcpy(thread->party.comm, comm, sizeof thread->party.comm);
	if (pid > 0 && pid != thread->party.pid) {
		thread->party.pid = pid;
		thread->party.process = &find_thread(watch, pid, pid, NULL)->party;
		if (!*thread->party.process->comm)
			memcpy(thread->party.process->comm, thread->party.comm, sizeof thread->party.comm);
	}
	return thread;
}

static inline Listening *thread_named(Watch *watch, int64_t tid)
{
	Listening **recent = &watch->recent[(uint64_t)tid % RECENT_THREADS];
	if (G_UNLIKELY(!*recent || (*recent)->party.tid != tid))
		*recent = find_thread(watch, tid, ID_NONE, NULL);
	return *recent;
}

static void forget_thread(Watch *watch, int64_t tid)
{
	watch->recent[(uint64_t)tid % RECENT_THREADS] = NULL;
	g_hash_table_remove(watch->by_tid, &tid);
}

static inline Listening *runner_of(Watch *watch, const FileStep *step)
{
	Listening **known = &watch->by_thread[step->thread_index];
	if (G_UNLIKELY(!*known)) {
		const Thread *thread = store_thread(watch->store, step->thread_index);
		*known = find_thread(watch, thread->tid, thread->pid, thread->comm);
	}
	return *known;
}

static inline Message message_of(Watch *watch, uint64_t rank, int64_t time_ns, int64_t bytes)
{
	return (Message){ &runner_of(watch, watch->replay->step)->party, bytes, 1, rank, rank,
		          request_takes_time(watch->request, time_ns) };
}

static int64_t subject_of(const Event *event, Slot slot)
{
	Slots slots;
	slots_read(&slots, &event->class->meaning.role_slots, event->fields);
	return slot_integer(&slots, slot, 0);
}

/* The trace tells which descriptors read what is written to it. */
static bool has_known_readers(const OpenFile *file)
{
	return file->kind == FILE_PIPE || file->is_paired;
}

/* The file's mark keeps it; lost events do away with both. */
static inline Channel *channel_written(Watch *watch, OpenFile *file)
{
	if (G_UNLIKELY(!file->mark))
		file->mark = traffic_channel(watch->traffic, file->kind == FILE_PIPE ? file->node : file->id);
	return file->mark;
}

static Channel *channel_read(Watch *watch, OpenFile *file)
{
	return file->is_paired ? traffic_channel(watch->traffic, file->id ^ 1) : channel_written(watch, file);
}

/* Over the loopback device, the sender itself runs the soft interrupt that receives. */
static bool is_own_doing(const Watch *watch, const Event *event, bool sends)
{
	Context context = calls_context(watch->interrupts, &(CallRule){ 0 }, event);
	if (context != CONTEXT_SOFTIRQ || !sends || event->cpu == ID_NONE)
		return context == CONTEXT_TASK;
	uint32_t frame = state_cpu(watch->interrupts, event->cpu)->frames[CONTEXT_SOFTIRQ];
	if (frame == INDEX_NONE)
		return true;
	Event entry = store_event(watch->store, state_frame(watch->interrupts, frame)->entry_rank);
	g_autofree char *name = calls_name(&entry, CALL_SOFTIRQ);
	return g_strcmp0(name, "NET_RX") == 0;
}

static inline void note_wakeup(Watch *watch, const FileStep *step)
{
	const Listening *recent = watch->recent[(uint64_t)step->woken_tid % RECENT_THREADS];
	if (recent && recent->party.tid == step->woken_tid && recent->wakeup.party)
		return;
	const Event *event = step->event;
	const FileTables *tables = watch->replay->tables;
	const FileUser *waker = tables_guess_user(tables, step->thread_index);
	if (!waker && event->thread->tid > 0)
		waker = tables_find_user(tables, event->thread->tid);
	const Operation *operation = waker ? waker->call.operation : NULL;
	OpenFile *file = operation ? waker->call.files[ARGUMENT_TO] : NULL;
	bool sends = file && file->kind != FILE_PATH && !has_known_readers(file);
	if (!(sends || (operation && operation->action == ACTION_FUTEX)) ||
	    !is_own_doing(watch, event, sends))
		return;
	Listening *woken = thread_named(watch, step->woken_tid);
	if (woken->wakeup.party)
		return;
	woken->wakeup = message_of(watch, event->rank, event->time_ns, 0);
	woken->kind = sends ? file_kind_name(file->kind) : "futex";
	woken->channel = sends ? channel_written(watch, file) : NULL;
	woken->known_from = watch->replay->gaps.known_from;
}

static void confirm_wakeup(Watch *watch, const Listening *woken, Action action)
{
	if (!woken->channel && action == ACTION_FUTEX)
		links_deliver(watch->links, woken->kind, &woken->wakeup, &woken->party);
	if (woken->channel && woken->known_from == watch->replay->gaps.known_from &&
	    (action == ACTION_TRANSFER || action == ACTION_POLL || action == ACTION_CREATE))
		traffic_connect(watch->traffic, woken->channel, woken->kind, &woken->party);
}

static inline void note_transfer(Watch *watch, const FileCall *call)
{
	int64_t bytes = file_call_bytes(call, watch->replay->step->result);
	OpenFile *from = call->files[ARGUMENT_FROM], *to = call->files[ARGUMENT_TO];
	if (bytes && from && has_known_readers(from)) {
		Message read = message_of(watch, call->entry_rank, call->entry_ns, bytes);
		traffic_read(watch->traffic, channel_read(watch, from), file_kind_name(from->kind), &read);
	}
	if (bytes && to && to->kind != FILE_PATH) {
		Message write = message_of(watch, call->entry_rank, call->entry_ns, bytes);
		traffic_write(watch->traffic, channel_written(watch, to), file_kind_name(to->kind), &write);
	}
}

static inline void note_syscall(Watch *watch, const FileStep *step)
{
	const FileCall *call = &watch->replay->user->call;
	Listening *thread = runner_of(watch, step);
	if (!watch->replay->has_ended && call->files[ARGUMENT_TO])
		__builtin_prefetch(call->files[ARGUMENT_TO]->mark);
	if (watch->replay->has_ended && thread->wakeup.party)
		confirm_wakeup(watch, thread, call->operation->action);
	thread->wakeup.party = NULL;
	if (watch->replay->has_ended && call->operation->action == ACTION_TRANSFER)
		note_transfer(watch, call);
}

/* The kernel's own signals, such as a timer's or a fault's, have other codes: kill(), sigqueue() and tgkill()
 * these. */
static void note_signal(Watch *watch, const Event *event)
{
	Value field;
	bool has_code = value_member(event->fields, "code", &field) && field.type->kind == TYPE_INTEGER;
	int32_t code = has_code ? (int32_t)value_bits(field) : 0;
	if (code != 0 && code != -1 && code != -6 && subject_of(event, SLOT_NUMBER) != SIGNAL_OF_CHILD)
		return;
	const Party *receiver = &thread_named(watch, subject_of(event, SLOT_TID))->party;
	Message signal = message_of(watch, event->rank, event->time_ns, 0);
	links_deliver(watch->links, "signal", &signal, receiver);
}

static bool is_interrupt(const CallRule *rule)
{
	return rule->step != CALL_STEP_NONE && (rule->kind == CALL_IRQ || rule->kind == CALL_SOFTIRQ);
}

static void note_other(Watch *watch, const Event *event)
{
	Role role = event->class->meaning.role;
	const CallRule *rule = &watch->call_rules[event->class->index];
	if (is_interrupt(rule))
		calls_apply(watch->interrupts, INDEX_NONE, rule, event);
	else if (role == ROLE_FORK)
		forget_thread(watch, subject_of(event, SLOT_OTHER_TID));
	else if (role == ROLE_SIGNAL && event->thread->tid > 0)
		note_signal(watch, event);
}

static inline void note_step(Watch *watch, const FileStep *step)
{
	if (step->step != STEP_NONE)
		note_syscall(watch, step);
	else if (step->role == ROLE_WAKEUP)
		note_wakeup(watch, step);
	else
		note_other(watch, step->event);
}

static void forget(Watch *watch)
{
	state_free(watch->interrupts);
	watch->interrupts = state_new();
	traffic_forget(watch->traffic);
}

static void follow(Watch *watch)
{
	FileReplay *replay = watch->replay;
	Pass pass = request_pass(watch->request, 0, store_event_count(watch->store));
	file_replay_aim(replay, pass.end_rank);
	for (uint64_t known_from = 0; file_replay_next(replay) && pass_note(&pass, replay->next_rank);
	     known_from = replay->gaps.known_from) {
		if (replay->gaps.known_from != known_from)
			forget(watch);
		/* Far ahead, since a thread is woken well before it arrives. */
		if (replay->step->is_arrival)
			prefetch(watch->by_thread[replay->steps.arrivals[FILE_ARRIVALS_AHEAD - 1]],
			         offsetof(Listening, party.pid));
		note_step(watch, replay->step);
	}
}

static void add_rows(const Store *store, const ReportRequest *request, Table *table)
{
	g_auto(FileRules) rules = file_rules_make(store);
	g_autofree CallRule *call_rules = calls_make_rules(store);
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		Role role = store_class(store, i)->meaning.role;
		rules.wanted[i] |= role == ROLE_WAKEUP || role == ROLE_SIGNAL || is_interrupt(&call_rules[i]);
	}
	g_auto(FileReplay) replay = file_replay_new(store, &rules);
	Links *links = links_new(request);
	g_autoptr(Traffic) traffic = traffic_new(links);
	g_autoptr(GPtrArray) everyone = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GHashTable) by_tid = g_hash_table_new(g_int64_hash, g_int64_equal);
	g_autofree Listening **by_thread = g_new0(Listening *, store_thread_count(store) + 1);
	g_autofree Listening **recent = g_new0(Listening *, RECENT_THREADS);
	Watch watch = { store,      request,  &replay, links,     traffic, state_new(),
		        call_rules, everyone, by_tid,  by_thread, recent };
	follow(&watch);
	state_free(watch.interrupts);
	links_finish(links, table);
}

static bool fill(const Store *store, const ReportRequest *request, Table *table, G_GNUC_UNUSED GError **error)
{
	add_rows(store, request, table);
	if (!rows_have_calls(store, CALL_SYSCALL))
		table_note(
		        table,
		        "only signals are seen; for the rest, record system calls too (--probes syscalls)");
	else if (!rows_have_role(store, ROLE_WAKEUP))
		table_note(table, "futexes and connected sockets are not seen; record sched_waking too "
		                  "(--probes sched)");
	return true;
}

static bool check(const Store *store, GError **error)
{
	return file_rules_cover(store, ACTION_TRANSFER) || file_rules_cover(store, ACTION_FUTEX) ||
	       rows_have_role(store, ROLE_SIGNAL) ||
	       rows_lack_events("system call, sched_waking, sched_process_fork and signal_generate",
	                        "--probes default", error);
}

const Report reports_ipc[] = { { "ipc", NULL, links_columns, "count", check, fill }, { 0 } };
