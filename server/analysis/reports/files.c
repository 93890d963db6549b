/* Bytes and time for each file. */
#include "analysis/files/follow.h"
#include "analysis/reports/rows.h"

#define MAX_USES 16
#define USE_GUESSES 32768

/* A thread's run of calls on one descriptor. */
typedef struct {
	uint64_t file_id;
	int64_t tid, fd;
	uint64_t first_rank, last_rank;
	const char *field; /* that holds fd in those events; NULL if none does */
	bool is_named;     /* the field has been looked for */
} Use;

typedef struct {
	int64_t count, bytes, time_ns;
	const char *comm; /* of the first to do it */
} Flow;

typedef struct {
	Use *uses; /* the first few */
	uint8_t use_count;
	bool has_more_uses;
	FileKind kind;
	int64_t total_ns, max_ns;
	Flow flow[2]; /* by ARGUMENT_FROM and ARGUMENT_TO */
	int64_t opens;
	uint64_t rank, worst_rank;
	char *name;
} Account;

typedef struct {
	const Store *store;
	GHashTable *by_name;
	GPtrArray *accounts;
	uint8_t use_guesses[USE_GUESSES]; /* by the low bits of a tid and a descriptor */
} Ledger;

static void account_free(void *data)
{
	Account *account = data;
	g_free(account->name);
	g_free(account->uses);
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

static G_NO_INLINE Account *find_account(const Ledger *ledger, const OpenFile *file, const FileUser *user,
                                         int64_t fd)
{
	g_autofree char *name = name_of(file, user, fd);
	Account *account = g_hash_table_lookup(ledger->by_name, name);
	if (!account) {
		account = g_new(Account, 1);
		*account = (Account){ .name = g_steal_pointer(&name),
			              .kind = file->kind,
			              .max_ns = -1,
			              .rank = user->call.entry_rank };
		g_hash_table_insert(ledger->by_name, account->name, account);
		g_ptr_array_add(ledger->accounts, account);
	}
	return account;
}

static bool is_use(const Use *use, const OpenFile *file, const FileUser *user, int64_t fd)
{
	return use->file_id == file->id && use->tid == user->tid && use->fd == fd;
}

/* Its place among the account's uses; MAX_USES if there is no room. */
static G_NO_INLINE uint8_t find_use(Account *account, const OpenFile *file, const FileUser *user, int64_t fd)
{
	for (uint8_t i = 0; i < account->use_count; i++)
		if (is_use(&account->uses[i], file, user, fd))
			return i;
	account->has_more_uses = account->use_count == MAX_USES;
	if (account->has_more_uses)
		return MAX_USES;
	account->uses = g_renew(Use, account->uses, account->use_count + 1);
	account->uses[account->use_count] =
	        (Use){ file->id, user->tid, fd, .first_rank = user->call.entry_rank };
	return account->use_count++;
}

/* NULL once the account has too many. */
static inline Use *use_of(Ledger *ledger, Account *account, const OpenFile *file, const FileUser *user,
                          int64_t fd)
{
	if (account->has_more_uses)
		return NULL;
	uint8_t *guess = &ledger->use_guesses[((uint64_t)user->tid * 4 + fd) % USE_GUESSES];
	if (G_UNLIKELY(*guess >= account->use_count || !is_use(&account->uses[*guess], file, user, fd)))
		*guess = find_use(account, file, user, fd);
	return *guess < MAX_USES ? &account->uses[*guess] : NULL;
}

static void note_use(const Ledger *ledger, const FileReplay *replay, Use *use, Argument which)
{
	use->last_rank = replay->user->call.entry_rank;
	if (use->is_named || replay->user->call.operation->action == ACTION_OPEN)
		return;
	const EventClass *entry = store_event(ledger->store, use->last_rank).class;
	int32_t member = replay->rules->rules[entry->index].members[which];
	use->is_named = true;
	use->field = member < 0 ? NULL : entry->fields->members[member].name;
}

static inline void charge(Ledger *ledger, const FileReplay *replay, Argument which)
{
	const FileCall *call = &replay->user->call;
	const FileStep *exit = replay->step;
	Action action = call->operation->action;
	int64_t fd = action == ACTION_OPEN ? exit->result : call->arguments[which];
	OpenFile *file = call->files[which];
	if (G_UNLIKELY(!file->mark))
		file->mark = find_account(ledger, file, replay->user, fd);
	Account *account = file->mark;
	Use *use = use_of(ledger, account, file, replay->user, fd);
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
	rows_add(&flow->bytes, file_call_bytes(call, exit->result));
	rows_add(&flow->time_ns, duration_ns);
	if (G_UNLIKELY(!flow->comm))
		flow->comm = store_thread(ledger->store, exit->thread_index)->comm;
}

static void note_call(Ledger *ledger, const FileReplay *replay)
{
	const FileCall *call = &replay->user->call;
	Action action = call->operation->action;
	if (action != ACTION_TRANSFER && action != ACTION_SYNC &&
	    (action != ACTION_OPEN || replay->step->result < 0))
		return;
	for (Argument which = ARGUMENT_FROM; which <= ARGUMENT_TO; which++)
		if (call->files[which])
			charge(ledger, replay, which);
}

static char *filter_for(const Account *account)
{
	GString *out = g_string_new(NULL);
	for (unsigned i = 0; i < account->use_count; i++) {
		const Use *use = &account->uses[i];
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
	g_auto(FileReplay) replay = file_replay_new(store, &rules);
	Ledger ledger = { store, by_name, .accounts = accounts };
	Pace pace = request_pace(request, 0, store_event_count(store));
	for (file_replay_aim(&replay, pace.end_rank);
	     file_replay_next(&replay) && pace_note(&pace, replay.next_rank);)
		if (replay.has_ended && replay.user->call.entry_rank != replay.next_rank - 1 &&
		    request_takes_time(request, replay.user->call.entry_ns) &&
		    request_takes_thread(request, replay.user->tid))
			note_call(&ledger, &replay);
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
