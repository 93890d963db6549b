/* Bytes and time for each file. */
#include "analysis/files/follow.h"
#include "analysis/reports/rows.h"

#define MAX_USES 16

/* A thread's run of calls on one descriptor. */
typedef struct {
	uint64_t file_id;
	int64_t tid, fd;
	uint64_t first_rank, last_rank;
	const char *field; /* that holds fd in those events */
} Use;

typedef struct {
	int64_t count, bytes, time_ns;
	const char *comm; /* of the first to do it */
} Flow;

typedef struct {
	char *name;
	FileKind kind;
	int64_t opens, total_ns, max_ns;
	Flow flow[2]; /* by ARGUMENT_FROM and ARGUMENT_TO */
	uint64_t rank, worst_rank;
	bool has_more_uses;
	GArray *uses; /* the first few */
} Account;

typedef struct {
	const Store *store;
	GHashTable *by_name;
	GPtrArray *accounts;
} Ledger;

static void account_free(void *data)
{
	Account *account = data;
	g_free(account->name);
	g_array_unref(account->uses);
	g_free(account);
}

static char *name_of(const OpenFile *file, const FileUser *user, int64_t fd)
{
	if (file->name)
		return g_strdup(file->name);
	if (file->kind == FILE_PIPE || file->is_paired)
		return g_strdup_printf("%s of event %ju", file->is_paired ? "socket pair" : "pipe",
		                       (uintmax_t)file->since_rank);
	return g_strdup_printf("%s %jd of process %jd", file->kind == FILE_SOCKET ? "socket" : "descriptor",
	                       (intmax_t)fd, (intmax_t)user->pid);
}

static Account *account_of(const Ledger *ledger, OpenFile *file, const FileUser *user, int64_t fd)
{
	if (file->mark)
		return file->mark;
	g_autofree char *name = name_of(file, user, fd);
	Account *account = g_hash_table_lookup(ledger->by_name, name);
	if (!account) {
		account = g_new(Account, 1);
		*account = (Account){ g_steal_pointer(&name), file->kind, .max_ns = -1,
			              .rank = user->call.entry_rank,
			              .uses = g_array_new(false, false, sizeof(Use)) };
		g_hash_table_insert(ledger->by_name, account->name, account);
		g_ptr_array_add(ledger->accounts, account);
	}
	return file->mark = account;
}

static Use *use_of(Account *account, const OpenFile *file, const FileUser *user, int64_t fd)
{
	GArray *uses = account->uses;
	if (account->has_more_uses)
		return NULL;
	for (unsigned i = uses->len; i-- > 0;) {
		Use *use = &g_array_index(uses, Use, i);
		if (use->file_id == file->id && use->tid == user->tid && use->fd == fd)
			return use;
	}
	account->has_more_uses = uses->len == MAX_USES;
	if (account->has_more_uses)
		return NULL;
	g_array_append_vals(uses, &(Use){ file->id, user->tid, fd, .first_rank = user->call.entry_rank }, 1);
	return &g_array_index(uses, Use, uses->len - 1);
}

static void note_use(const Ledger *ledger, const FileReplay *replay, Use *use, Argument which)
{
	use->last_rank = replay->user->call.entry_rank;
	if (use->field || replay->user->call.operation->action == ACTION_OPEN)
		return;
	const EventClass *entry = store_event(ledger->store, use->last_rank).class;
	int32_t member = replay->rules->rules[entry->index].members[which];
	use->field = member < 0 ? NULL : entry->fields->members[member].name;
}

static void charge(const Ledger *ledger, const FileReplay *replay, Argument which)
{
	const FileCall *call = &replay->user->call;
	const Event *exit = &replay->walk.event;
	Action action = call->operation->action;
	int64_t fd = action == ACTION_OPEN ? replay->result : call->arguments[which];
	Account *account = account_of(ledger, call->files[which], replay->user, fd);
	Use *use = use_of(account, call->files[which], replay->user, fd);
	if (use)
		note_use(ledger, replay, use, which);
	int64_t duration_ns = (int64_t)((uint64_t)exit->time_ns - (uint64_t)call->entry_ns);
	rows_add(&account->total_ns, duration_ns);
	if (duration_ns > account->max_ns) {
		account->max_ns = duration_ns;
		account->worst_rank = call->entry_rank;
	}
	account->opens += action == ACTION_OPEN;
	if (action != ACTION_TRANSFER)
		return;
	Flow *flow = &account->flow[which];
	flow->count++;
	rows_add(&flow->bytes, file_call_bytes(call, replay->result));
	rows_add(&flow->time_ns, duration_ns);
	flow->comm = flow->comm ? flow->comm : exit->thread->comm;
}

static void note_call(const Ledger *ledger, const FileReplay *replay)
{
	const FileCall *call = &replay->user->call;
	Action action = call->operation->action;
	if (action != ACTION_TRANSFER && action != ACTION_SYNC &&
	    (action != ACTION_OPEN || replay->result < 0))
		return;
	for (Argument which = ARGUMENT_FROM; which <= ARGUMENT_TO; which++)
		if (call->files[which])
			charge(ledger, replay, which);
}

static char *filter_for(const Account *account)
{
	GString *out = g_string_new(NULL);
	for (unsigned i = 0; i < account->uses->len; i++) {
		const Use *use = &g_array_index(account->uses, Use, i);
		g_string_append_printf(out, "%s$rank == %ju", i ? " || " : "", (uintmax_t)use->first_rank);
		if (use->field && use->last_rank > use->first_rank)
			g_string_append_printf(out,
			                       " || $tid == %jd && %s == %jd && $rank > %ju && $rank <= %ju",
			                       (intmax_t)use->tid, use->field, (intmax_t)use->fd,
			                       (uintmax_t)use->first_rank, (uintmax_t)use->last_rank);
	}
	return g_string_free(out, false);
}

static const TableColumn columns[] = {
	COLUMN("total_ns", CELL_DURATION),
	COLUMN("opens", CELL_COUNT),
	COLUMN("reads", CELL_COUNT),
	COLUMN("read_bytes", CELL_BYTES),
	COLUMN("read_ns", CELL_DURATION),
	COLUMN("writes", CELL_COUNT),
	COLUMN("write_bytes", CELL_BYTES),
	COLUMN("write_ns", CELL_DURATION),
	COLUMN("writer", CELL_TEXT),
	COLUMN("reader", CELL_TEXT),
	COLUMN("file", CELL_TEXT),
	DETAIL("kind", CELL_TEXT),
	DETAIL("max_ns", CELL_DURATION),
	DETAIL("rank", CELL_RANK),
	DETAIL("worst_rank", CELL_RANK),
	FILTER_COLUMN,
	{ 0 },
};

static void add_row(Table *table, const Account *account)
{
	const Flow *in = &account->flow[ARGUMENT_FROM], *out = &account->flow[ARGUMENT_TO];
	g_autofree char *filter = filter_for(account);
	table_add(table, (Cell[]){ { account->total_ns },
	                           { account->opens },
	                           { in->count },
	                           { in->bytes },
	                           { in->time_ns },
	                           { out->count },
	                           { out->bytes },
	                           { out->time_ns },
	                           cell_text(out->comm),
	                           cell_text(in->comm),
	                           cell_text(account->name),
	                           cell_text(file_kind_name(account->kind)),
	                           { account->max_ns },
	                           { (int64_t)account->rank },
	                           { (int64_t)account->worst_rank },
	                           cell_text(filter) });
}

static bool fill(const Store *store, const ReportRequest *request, Table *table, G_GNUC_UNUSED GError **error)
{
	g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GPtrArray) accounts = g_ptr_array_new_with_free_func(account_free);
	g_auto(FileRules) rules = file_rules_make(store);
	g_auto(FileReplay) replay = file_replay_start(store, &rules, store_event_count(store));
	while (file_replay_next(&replay))
		if (replay.has_ended && replay.user->call.entry_rank != replay.walk.event.rank &&
		    request_takes_time(request, replay.user->call.entry_ns) &&
		    request_takes_thread(request, replay.user->tid))
			note_call(&(Ledger){ store, by_name, accounts }, &replay);
	for (unsigned i = 0; i < accounts->len; i++)
		add_row(table, accounts->pdata[i]);
	return true;
}

static bool check(const Store *store, GError **error)
{
	return (store_begin_ns(store) != TIME_NONE &&
	        (file_rules_cover(store, ACTION_TRANSFER) || file_rules_cover(store, ACTION_OPEN))) ||
	       rows_lack_events("system call entry and exit (openat, read, write, close and the like)",
	                        "--probes syscalls --probes process", error);
}

const Report reports_files[] = { { "files", NULL, columns, "total_ns", check, fill }, { 0 } };
