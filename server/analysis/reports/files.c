/* Bytes and time for each file. */
#include "analysis/files/follow.h"
#include "analysis/reports/rows.h"
#include "base/courier.h"
#include "base/memory.h"

#define MAX_USES 16
#define FETCH_ACCOUNT 16 /* charges ahead */
#define FETCH_USE 8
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

/* One call on one file. */
typedef struct {
	Account *account;
	uint64_t file_id;
	int64_t tid, fd;
	uint64_t entry_rank;
	int64_t duration_ns, bytes;
	uint32_t thread_index;
	uint8_t action, which;
} Charge;

/* The replay finds each call's account, and another core charges it. */
typedef struct {
	const Store *store;
	const FileRules *rules;
	GHashTable *by_name;
	GPtrArray *accounts;
	uint8_t use_guesses[USE_GUESSES]; /* by the low bits of a tid and a descriptor */
	Courier charges;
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

static bool is_use(const Use *use, const Charge *charge)
{
	return use->file_id == charge->file_id && use->tid == charge->tid && use->fd == charge->fd;
}

/* Its place among the account's uses; MAX_USES if there is no room. */
static G_NO_INLINE uint8_t find_use(Account *account, const Charge *charge)
{
	for (uint8_t i = 0; i < account->use_count; i++)
		if (is_use(&account->uses[i], charge))
			return i;
	account->has_more_uses = account->use_count == MAX_USES;
	if (account->has_more_uses)
		return MAX_USES;
	account->uses = g_renew(Use, account->uses, account->use_count + 1);
	account->uses[account->use_count] =
	        (Use){ charge->file_id, charge->tid, charge->fd, .first_rank = charge->entry_rank };
	return account->use_count++;
}

static inline uint8_t *guess_for(Ledger *ledger, const Charge *charge)
{
	return &ledger->use_guesses[((uint64_t)charge->tid * 4 + charge->fd) % USE_GUESSES];
}

static G_NO_INLINE void name_field(const Ledger *ledger, Use *use, Argument which)
{
	const EventClass *entry = store_event(ledger->store, use->last_rank).class;
	int32_t member = ledger->rules->rules[entry->index].members[which];
	use->field = member < 0 ? NULL : entry->fields->members[member].name;
	use->is_named = member >= 0 || ledger->rules->rules[entry->index].is_numbered;
}

static inline void note_use(Ledger *ledger, const Charge *charge)
{
	Account *account = charge->account;
	uint8_t *guess = guess_for(ledger, charge);
	if (G_UNLIKELY(*guess >= account->use_count || !is_use(&account->uses[*guess], charge)) &&
	    (*guess = find_use(account, charge)) == MAX_USES)
		return;
	Use *use = &account->uses[*guess];
	use->last_rank = charge->entry_rank;
	if (G_UNLIKELY(!use->is_named) && charge->action != ACTION_OPEN)
		name_field(ledger, use, charge->which);
}

static inline void apply_charge(Ledger *ledger, const Charge *charge)
{
	Account *account = charge->account;
	if (!account->has_more_uses)
		note_use(ledger, charge);
	rows_add(&account->total_ns, charge->duration_ns);
	if (charge->duration_ns > account->max_ns) {
		account->max_ns = charge->duration_ns;
		account->worst_rank = charge->entry_rank;
	}
	if (charge->action != ACTION_TRANSFER) {
		account->opens += charge->action == ACTION_OPEN;
		return;
	}
	Flow *flow = &account->flow[charge->which];
	flow->count++;
	rows_add(&flow->bytes, charge->bytes);
	rows_add(&flow->time_ns, charge->duration_ns);
	if (G_UNLIKELY(!flow->comm))
		flow->comm = store_thread(ledger->store, charge->thread_index)->comm;
}

static void apply_charges(const void *items, uint32_t count, void *ledger)
{
	const Charge *charges = items;
	for (uint32_t i = 0; i < count; i++) {
		prefetch(charges[MIN(i + FETCH_ACCOUNT, count - 1)].account, offsetof(Account, opens));
		const Charge *soon = &charges[MIN(i + FETCH_USE, count - 1)];
		uint8_t guess = *guess_for(ledger, soon);
		if (guess < soon->account->use_count)
			prefetch(&soon->account->uses[guess], sizeof(Use));
		apply_charge(ledger, &charges[i]);
	}
}

static inline void add_charge(Ledger *ledger, const FileReplay *replay, Argument which)
{
	const FileUser *user = replay->user;
	const FileCall *call = &user->call;
	const FileStep *exit = replay->step;
	OpenFile *file = call->files[which];
	int64_t fd = call->operation->action == ACTION_OPEN ? exit->result : call->arguments[which];
	if (G_UNLIKELY(!file->mark))
		file->mark = find_account(ledger, file, user, fd);
	*(Charge *)courier_add(&ledger->charges) =
	        (Charge){ file->mark,
		          file->id,
		          user->tid,
		          fd,
		          call->entry_rank,
		          (int64_t)((uint64_t)exit->time_ns - (uint64_t)call->entry_ns),
		          file_call_bytes(call, exit->result),
		          exit->thread_index,
		          call->operation->action,
		          which };
}

static void note_call(Ledger *ledger, const FileReplay *replay)
{
	const FileCall *call = &replay->user->call;
	Action action = call->operation->action;
	if (action != ACTION_TRANSFER && action != ACTION_SYNC &&
	    (action != ACTION_OPEN || replay->step->result < 0))
		return;
	Argument first = file_call_first(call);
	if (call->files[first])
		add_charge(ledger, replay, first);
	if (call->files[!first])
		add_charge(ledger, replay, !first);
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
	Ledger ledger = { store, &rules, by_name, .accounts = accounts };
	courier_start(&ledger.charges, sizeof(Charge), apply_charges, &ledger);
	Pass pass = request_pass(request, 0, store_event_count(store));
	for (file_replay_aim(&replay, pass.end_rank);
	     file_replay_next(&replay) && pass_note(&pass, replay.next_rank);)
		if (replay.has_ended && replay.user->call.entry_rank != replay.next_rank - 1 &&
		    request_takes_time(request, replay.user->call.entry_ns) &&
		    request_takes_thread(request, replay.user->tid))
			note_call(&ledger, &replay);
	courier_finish(&ledger.charges);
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
