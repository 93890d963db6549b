#include "analysis/files/follow.h"

#include "analysis/files/effects.h"

FileRules file_rules_make(const Store *store)
{
	uint32_t count = store_class_count(store);
	FileRules made = { g_new0(OperationRule, count + 1), g_new0(bool, count + 1) };
	for (uint32_t i = 0; i < count; i++) {
		Role role = store_class(store, i)->meaning.role;
		made.rules[i] = operation_rule(store_class(store, i));
		made.wanted[i] = made.rules[i].step != STEP_NONE || role == ROLE_FORK || role == ROLE_EXEC ||
		                 role == ROLE_EXIT || role == ROLE_THREAD_DUMP ||
		                 role == ROLE_DESCRIPTOR_DUMP;
	}
	return made;
}

void file_rules_clear(FileRules *rules)
{
	g_clear_pointer(&rules->rules, g_free);
	g_clear_pointer(&rules->wanted, g_free);
}

bool file_rules_cover(const Store *store, Action action)
{
	bool enters = false, leaves = false;
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		OperationRule rule = operation_rule(store_class(store, i));
		bool fits = rule.operation ? rule.operation->action == action : !rule.is_numbered;
		enters |= fits && rule.step == STEP_ENTER;
		leaves |= fits && rule.step == STEP_LEAVE;
	}
	return enters && leaves;
}

static void set_comm(FileUser *user, const char *comm, size_t length)
{
	if (comm)
		g_snprintf(user->comm, sizeof user->comm, "%.*s", (int)MIN(length, sizeof user->comm), comm);
}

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

static FileUser *runner_of(FileTables *tables, const Event *event)
{
	const Thread *thread = event->thread;
	FileUser *user = user_of(tables, thread->tid, thread->pid, event->rank);
	if (user->thread_index != thread->index) {
		user->thread_index = thread->index;
		user->pid = thread->pid > 0 ? thread->pid : user->pid;
		set_comm(user, thread->comm, thread->comm ? strlen(thread->comm) : 0);
	}
	user->table->active_rank = event->rank;
	return user;
}

static void begin_call(FileTables *tables, FileUser *user, const OperationRule *rule, const Event *event)
{
	FileCall *call = &user->call;
	file_call_clear(tables, call);
	call->operation = operation_read(rule, event, call->arguments);
	call->entry_rank = call->name_rank = event->rank;
	call->entry_ns = event->time_ns;
	for (Argument i = ARGUMENT_FROM; i <= ARGUMENT_TO && call->operation; i++) {
		if (rule->step == STEP_LEAVE)
			call->arguments[i] = ARGUMENT_NONE;
		const Descriptor *descriptor =
		        call->arguments[i] >= 0 ? file_table_find(user->table, call->arguments[i]) : NULL;
		call->files[i] = descriptor ? file_hold(descriptor->file) : NULL;
	}
}

static void apply_call(FileReplay *replay, const OperationRule *rule, const Event *event)
{
	FileUser *user = replay->user = runner_of(replay->tables, event);
	if (rule->step == STEP_REREAD) {
		user->call.name_rank = event->rank;
		return;
	}
	bool is_paired =
	        user->call.operation && (!rule->operation || rule->operation == user->call.operation);
	if (rule->step == STEP_ENTER || !is_paired)
		begin_call(replay->tables, user, rule, event);
	if (rule->step == STEP_ENTER || !user->call.operation)
		return;
	replay->result = (int64_t)value_bits(value_member_at(event->fields, rule->result_member));
	replay->has_ended = true;
	effects_apply(replay->tables, user, replay->walk.store, event, replay->result);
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
	set_comm(child, comm, length);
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
	set_comm(user, slash ? slash + 1 : path, slash ? length - (slash + 1 - path) : length);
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
	set_comm(user, comm, length);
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

static void apply_role(FileTables *tables, const Event *event)
{
	Role role = event->class->meaning.role;
	if (role != ROLE_DESCRIPTOR_DUMP && (role < ROLE_FORK || role > ROLE_THREAD_DUMP))
		return;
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

FileReplay file_replay_start(const Store *store, const FileRules *rules, uint64_t end_rank)
{
	return (FileReplay){ tables_new(), walk_start(store, rules->wanted, 0, end_rank), .rules = rules };
}

FileReplay file_replay_resume(const FileReplay *replay, const Store *store, const FileRules *rules,
                              uint64_t end_rank)
{
	FileReplay copy = { tables_copy(replay->tables), replay->walk, rules,
		            .known_from = replay->known_from };
	walk_resume(&copy.walk, store, rules->wanted, end_rank);
	return copy;
}

void file_replay_clear(FileReplay *replay)
{
	g_clear_pointer(&replay->tables, tables_free);
}

bool file_replay_next(FileReplay *replay)
{
	if (replay->has_ended)
		file_call_clear(replay->tables, &replay->user->call);
	replay->user = NULL;
	replay->has_ended = false;
	bool has_event = walk_next(&replay->walk);
	if (replay->known_from != replay->walk.known_from)
		tables_clear(replay->tables);
	replay->known_from = replay->walk.known_from;
	if (!has_event)
		return false;
	const Event *event = &replay->walk.event;
	const OperationRule *rule = &replay->rules->rules[event->class->index];
	if (rule->step == STEP_NONE)
		apply_role(replay->tables, event);
	else if (event->thread->tid > 0)
		apply_call(replay, rule, event);
	return true;
}
