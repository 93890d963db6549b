#include "analysis/files/follow.h"

#include "analysis/files/effects.h"
#include "base/memory.h"

/* How many arrivals ahead each link from a thread to its files is fetched. */
#define FETCH_GUESS 16
#define FETCH_USER 12
#define FETCH_TABLE 9
#define FETCH_DESCRIPTORS 6
#define FETCH_FILES 3
#define FILES_FETCHED 4

/* A thread that was not seen to start is taken to share its process's table. */
static FileUser *user_of(FileTables *tables, int64_t tid, int64_t pid, uint64_t rank)
{
	FileUser *user = tables_find_user(tables, tid);
	if (user)
		return user;
	pid = pid > 0 ? pid : tid;
	const FileUser *leader = tables_find_user(tables, pid);
	if (!leader)
		user = tables_add_user(tables, pid, pid, tables_add_table(tables, NULL, rank));
	return pid == tid ? user : tables_add_user(tables, tid, pid, (leader ? leader : user)->table);
}

static G_NO_INLINE FileUser *look_up_runner(const FileReplay *replay, uint64_t rank)
{
	const Thread *thread = store_thread(replay->store, replay->step->thread_index);
	FileUser *user = user_of(replay->tables, thread->tid, thread->pid, rank);
	if (user->thread_index != thread->index) {
		user->pid = thread->pid > 0 ? thread->pid : user->pid;
		file_user_rename(user, thread->comm, thread->comm ? strlen(thread->comm) : 0);
	}
	tables_note_thread(replay->tables, user, thread->index);
	return user;
}

static inline void take_descriptor(FileUser *user, const FileStep *step, Argument which)
{
	if (!(step->given >> which & 1))
		return;
	int32_t fd = (int32_t)step->arguments[which];
	const Descriptor *descriptor = fd >= 0 ? file_table_find(user->table, fd) : NULL;
	user->call.arguments[which] = fd;
	user->call.files[which] = descriptor ? file_hold(descriptor->file) : NULL;
}

G_ALWAYS_INLINE static inline void begin_call(FileTables *tables, FileUser *user, const FileStep *step,
                                              uint64_t rank)
{
	FileCall *call = &user->call;
	file_call_clear(tables, call);
	call->operation = operation_numbered(step->operation);
	call->entry_rank = call->name_rank = rank;
	call->entry_ns = step->time_ns;
	for (Argument i = 0; i < ARGUMENT_NAME; i++)
		call->arguments[i] = ARGUMENT_NONE;
	Argument first = !(step->given >> ARGUMENT_FROM & 1);
	take_descriptor(user, step, first);
	take_descriptor(user, step, !first);
	for (Argument i = ARGUMENT_FLAGS; step->given >> i; i++)
		call->arguments[i] = step->given >> i & 1 ? step->arguments[i] : ARGUMENT_NONE;
}

/* An exit whose entry is not in the trace stands in for it, but tells no descriptor. */
static G_NO_INLINE void begin_at_exit(const FileReplay *replay, uint64_t rank)
{
	FileStep entry = *replay->step;
	unsigned given = entry.given & ~(1U << ARGUMENT_FROM | 1U << ARGUMENT_TO);
	entry.given = given;
	if (given) {
		Event exit = store_event(replay->store, rank);
		operation_read(&replay->rules->rules[exit.class->index], &exit, entry.arguments, &given);
	}
	begin_call(replay->tables, replay->user, &entry, rank);
}

static inline void end_call(FileReplay *replay, uint64_t rank)
{
	const FileStep *step = replay->step;
	const FileCall *call = &replay->user->call;
	if (G_UNLIKELY(!call->operation ||
	               (step->operation && operation_numbered(step->operation) != call->operation)))
		begin_at_exit(replay, rank);
	replay->has_ended = call->operation;
	if (call->operation)
		effects_apply(replay->tables, replay->user, replay->store, rank, step->result);
}

static inline void apply_call(FileReplay *replay, uint64_t rank)
{
	const FileStep *step = replay->step;
	FileUser *user = replay->user =
	        tables_guess_user(replay->tables, step->thread_index) ?: look_up_runner(replay, rank);
	user->table->active_rank = rank;
	if (step->step == STEP_ENTER)
		begin_call(replay->tables, user, step, rank);
	else if (G_LIKELY(step->step == STEP_LEAVE))
		end_call(replay, rank);
	else
		user->call.name_rank = rank;
}

static void apply_fork(FileTables *tables, const Slots *slots, const Event *event)
{
	FileUser *parent = user_of(tables, slot_integer(slots, SLOT_TID, 0),
	                           slot_integer(slots, SLOT_PID, event->thread->pid), event->rank);
	int64_t tid = slot_integer(slots, SLOT_OTHER_TID, 0), pid = slot_integer(slots, SLOT_OTHER_PID, tid);
	const FileCall *call = &parent->call;
	bool has_flags = call->operation && call->operation->action == ACTION_CLONE &&
	                 call->arguments[ARGUMENT_FLAGS] != ARGUMENT_NONE;
	bool shares = has_flags ? call->arguments[ARGUMENT_FLAGS] & SHARES_FILES : pid != tid;
	FileUser *child = tables_add_user(tables, tid, pid,
	                                  shares ? parent->table
	                                         : tables_add_table(tables, parent->table, event->rank));
	size_t length;
	const char *comm = slot_string(slots, SLOT_OTHER_COMM, &length);
	file_user_rename(child, comm, length);
}

/* A thread other than the main one takes over its process's id. */
static void apply_exec(FileTables *tables, const Slots *slots, const Event *event)
{
	int64_t tid = slot_integer(slots, SLOT_TID, 0);
	Value old_tid;
	FileUser *former =
	        value_member(event->fields, "old_tid", &old_tid) && old_tid.type->kind == TYPE_INTEGER
	                ? tables_find_user(tables, (int64_t)value_bits(old_tid))
	                : NULL;
	if (former && former->tid != tid) {
		tables_add_user(tables, tid, tid, former->table);
		tables_remove_user(tables, former->tid);
	}
	FileUser *user = user_of(tables, tid, tid, event->rank);
	effects_exec(tables, user, event->rank);
	size_t length;
	const char *path = slot_string(slots, SLOT_NAME, &length);
	const char *slash = path ? g_strrstr_len(path, (ssize_t)length, "/") : NULL;
	file_user_rename(user, slash ? slash + 1 : path, slash ? length - (slash + 1 - path) : length);
	user->table->active_rank = event->rank;
}

static void apply_thread_dump(FileTables *tables, const Slots *slots, const Event *event)
{
	int64_t tid = slot_integer(slots, SLOT_TID, 0), pid = slot_integer(slots, SLOT_PID, tid);
	uint64_t address = slot_integer(slots, SLOT_TABLE, 0);
	FileTable *table = g_hash_table_lookup(tables->dumped_tables, &address);
	FileUser *user = user_of(tables, tid, pid, event->rank);
	size_t length;
	const char *comm = slot_string(slots, SLOT_COMM, &length);
	file_user_rename(user, comm, length);
	if (table) {
		tables_move_user(tables, user, table);
	} else if (address) {
		if (user->table->address)
			tables_move_user(tables, user, tables_add_table(tables, NULL, event->rank));
		user->table->address = address;
		g_hash_table_insert(tables->dumped_tables, &user->table->address, user->table);
	}
}

/* The dump does not tell open files apart, so those with one name and the same flags are taken for one. */
static OpenFile *hold_dumped_file(FileTables *tables, const char *name, int64_t flags, uint64_t rank)
{
	FileKind kind = file_kind_of(name);
	uint64_t id = kind == FILE_ANONYMOUS ? 2 * rank : file_hash(name, flags);
	OpenFile *file = file_hold(g_hash_table_lookup(tables->dumped_files, &id));
	if (file)
		return file;
	file = file_new(id, rank, kind, name);
	file->flags = flags;
	if (id & FILE_ID_DUMPED)
		g_hash_table_insert(tables->dumped_files, &file->id, file);
	return file;
}

/* The dump is taken while the system runs, so what system calls have said comes first. */
static void apply_descriptor_dump(FileTables *tables, const Slots *slots, const Event *event)
{
	uint64_t address = slot_integer(slots, SLOT_TABLE, 0);
	int64_t pid = slot_integer(slots, SLOT_PID, 0), fd = slot_integer(slots, SLOT_NUMBER, -1);
	FileTable *table = pid > 0 ? user_of(tables, pid, pid, event->rank)->table
	                           : g_hash_table_lookup(tables->dumped_tables, &address);
	size_t length;
	const char *text = slot_string(slots, SLOT_NAME, &length);
	const Descriptor *listed = table ? file_table_find(table, fd) : NULL;
	if (!table || !text || (listed && listed->file->kind != FILE_UNKNOWN))
		return;
	int64_t flags = slot_integer(slots, SLOT_STATE, ARGUMENT_NONE);
	g_autofree char *name = g_strndup(text, length);
	OpenFile *file = hold_dumped_file(tables, name, flags & ~FLAG_CLOEXEC, event->rank);
	table->is_complete = true;
	file_table_install(tables, table, fd, file,
	                   flags == ARGUMENT_NONE ? CLOEXEC_UNKNOWN
	                   : flags & FLAG_CLOEXEC ? CLOEXEC_YES
	                                          : CLOEXEC_NO);
	file_release(tables, file);
}

static G_NO_INLINE void apply_role(FileTables *tables, const Event *event)
{
	Role role = event->class->meaning.role;
	Slots slots;
	slots_read(&slots, &event->class->meaning.role_slots, event->fields);
	if (role == ROLE_FORK)
		apply_fork(tables, &slots, event);
	else if (role == ROLE_EXEC)
		apply_exec(tables, &slots, event);
	else if (role == ROLE_EXIT)
		tables_remove_user(tables, slot_integer(&slots, SLOT_TID, 0));
	else if (role == ROLE_THREAD_DUMP)
		apply_thread_dump(tables, &slots, event);
	else
		apply_descriptor_dump(tables, &slots, event);
}

FileReplay file_replay_new(const Store *store, const FileRules *rules)
{
	return (FileReplay){ tables_new(), .store = store, .rules = rules };
}

void file_replay_clear(FileReplay *replay)
{
	file_steps_clear(&replay->steps);
	g_clear_pointer(&replay->tables, tables_free);
}

void file_replay_aim(FileReplay *replay, uint64_t end_rank)
{
	file_steps_clear(&replay->steps);
	replay->steps = file_steps_open(replay->store, replay->rules, replay->next_rank, end_rank);
	replay->end_rank = end_rank;
	replay->gaps.lossless_to = 0;
}

inline void file_replay_settle(FileReplay *replay)
{
	if (replay->has_ended)
		file_call_clear(replay->tables, &replay->user->call);
	replay->user = NULL;
	replay->has_ended = false;
}

/* Thousands of threads do not fit the cache, and each step would wait for one link after another. */
G_ALWAYS_INLINE static inline void fetch_ahead(const FileTables *tables, const uint32_t *threads)
{
	__builtin_prefetch(&tables->by_thread[threads[FETCH_GUESS] % USERS_BY_THREAD]);
	const FileUser *user = tables->by_thread[threads[FETCH_USER] % USERS_BY_THREAD];
	if (user)
		prefetch(user, offsetof(FileUser, pid));
	if ((user = tables->by_thread[threads[FETCH_TABLE] % USERS_BY_THREAD]))
		prefetch(user->table, offsetof(FileTable, since_rank));
	if ((user = tables->by_thread[threads[FETCH_DESCRIPTORS] % USERS_BY_THREAD]))
		prefetch(user->table->descriptors, 2 * sizeof(Descriptor));
	user = tables->by_thread[threads[FETCH_FILES] % USERS_BY_THREAD];
	for (uint32_t i = 0; user && i < MIN(user->table->descriptor_count, FILES_FETCHED); i++)
		prefetch(user->table->descriptors[i].file, offsetof(OpenFile, descriptor_count));
}

bool file_replay_next(FileReplay *replay)
{
	file_replay_settle(replay);
	const FileStep *step = replay->step = file_steps_next(&replay->steps);
	replay->next_rank = step ? replay->steps.piece_rank + step->place + 1 : replay->end_rank;
	if (gaps_reach(&replay->gaps, replay->store, replay->next_rank))
		tables_clear(replay->tables);
	if (!step)
		return false;
	__builtin_prefetch(step + 32, 0, 0);
	if (step->is_arrival)
		fetch_ahead(replay->tables, replay->steps.arrivals);
	if (step->step != STEP_NONE)
		apply_call(replay, replay->next_rank - 1);
	else if (file_rules_follow_role(step->role))
		apply_role(replay->tables, step->event);
	return true;
}
