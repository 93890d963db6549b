#include "analysis/files/effects.h"

#include <errno.h>

#define MAX_PATH_BYTES 8192

typedef struct {
	FileTables *tables;
	FileUser *user;
	FileCall *call;
	const Store *store;
	uint64_t rank;
	int64_t result;
} Ending;

static bool has_entry(const Ending *end)
{
	return end->call->entry_rank != end->rank;
}

static int64_t argument(const Ending *end, Argument which, int64_t otherwise)
{
	return end->call->arguments[which] == ARGUMENT_NONE ? otherwise : end->call->arguments[which];
}

static void install(const Ending *end, int64_t fd, OpenFile *file, Cloexec cloexec)
{
	file_table_install(end->tables, end->user->table, fd, file, cloexec);
}

static Cloexec cloexec_if(bool is_set)
{
	return is_set ? CLOEXEC_YES : CLOEXEC_NO;
}

static Cloexec cloexec_asked(const Ending *end)
{
	const Operation *operation = end->call->operation;
	if (!has_entry(end) || operation->flags == ARGUMENT_NONE)
		return CLOEXEC_UNKNOWN;
	return cloexec_if(argument(end, ARGUMENT_FLAGS, 0) &
	                  (operation->cloexec ? operation->cloexec : FLAG_CLOEXEC));
}

static inline OpenFile *note_kind(OpenFile *file, const FileCall *call)
{
	if (file && file->kind == FILE_UNKNOWN)
		file->kind = call->operation->kind;
	return file;
}

/* A call that works on a descriptor that is not listed shows that it is open. */
static OpenFile *file_used(const Ending *end, Argument which)
{
	OpenFile **file = &end->call->files[which];
	int64_t fd = end->call->arguments[which];
	if (!*file && fd >= 0) {
		const Descriptor *since_then = file_table_find(end->user->table, fd);
		*file = since_then ? file_hold(since_then->file)
		                   : file_new(2 * end->rank + which, end->rank, FILE_UNKNOWN, NULL);
		if (!since_then)
			install(end, fd, *file, CLOEXEC_UNKNOWN);
	}
	return note_kind(*file, end->call);
}

/* Relative to the working folder, where that is not known. NULL if the name or its folder is not known. */
static char *path_named(const Ending *end)
{
	Event entry = store_event(end->store, end->call->name_rank);
	g_autofree char *name = has_entry(end) ? operation_name(&entry) : NULL;
	if (!name || *name == '/')
		return g_steal_pointer(&name);
	const OpenFile *base = end->call->files[ARGUMENT_FROM];
	bool is_from_working = argument(end, ARGUMENT_FROM, WORKING_FOLDER) == WORKING_FOLDER;
	const char *folder = is_from_working ? end->user->table->folder : base ? base->name : NULL;
	if (!folder || strlen(folder) > MAX_PATH_BYTES)
		return is_from_working ? g_steal_pointer(&name) : g_strconcat(".../", name, NULL);
	return g_str_equal(name, ".") ? g_strdup(folder) : g_build_filename(folder, name, NULL);
}

static OpenFile *make_file(const Ending *end, unsigned which_end, const char *name)
{
	const Operation *operation = end->call->operation;
	OpenFile *file = file_new(2 * end->rank + which_end, end->rank, operation->kind, name);
	int64_t kept = operation->action == ACTION_OPEN ? ~(FLAGS_OF_OPENING | FLAG_CLOEXEC) : FLAG_NONBLOCK;
	if (has_entry(end) && operation->flags != ARGUMENT_NONE)
		file->flags = operation->flags | (argument(end, ARGUMENT_FLAGS, 0) & kept);
	if (operation->action == ACTION_OPEN)
		file->position = 0;
	return file;
}

/* NULL for a socket. */
static char *name_made_up(const Ending *end)
{
	const char *call = store_event(end->store, end->call->entry_rank).class->site.symbol;
	return end->call->operation->kind == FILE_ANONYMOUS && call ? g_strdup_printf("anon_inode:[%s]", call)
	                                                            : NULL;
}

static void apply_open(const Ending *end)
{
	g_autofree char *name =
	        end->call->operation->action == ACTION_OPEN ? path_named(end) : name_made_up(end);
	OpenFile *file = make_file(end, 0, name);
	install(end, end->result, file, cloexec_asked(end));
	file_release(end->tables, end->call->files[ARGUMENT_FROM]);
	end->call->files[ARGUMENT_FROM] = file;
}

static void apply_pair(const Ending *end)
{
	int64_t fds[2];
	Event exit = store_event(end->store, end->rank);
	if (!operation_pair(&exit, fds)) {
		end->user->table->is_complete = false;
		return;
	}
	for (unsigned i = 0; i < 2; i++) {
		OpenFile *file = make_file(end, i, NULL);
		file->is_paired = file->kind == FILE_SOCKET;
		if (file->kind == FILE_PIPE) {
			file->node = file->id & ~UINT64_C(1);
			file->flags =
			        (file->flags == ARGUMENT_NONE ? 0 : file->flags) | (i ? FLAG_WRITE_ONLY : 0);
		}
		install(end, fds[i], file, cloexec_asked(end));
		file_release(end->tables, file);
	}
}

static void apply_dup(const Ending *end, Cloexec cloexec)
{
	if (end->result == end->call->arguments[ARGUMENT_FROM])
		return;
	OpenFile **file = &end->call->files[ARGUMENT_FROM];
	if (!file_used(end, ARGUMENT_FROM))
		*file = file_new(2 * end->rank, end->rank, FILE_UNKNOWN, NULL);
	install(end, end->result, *file, cloexec);
}

static void apply_fcntl(const Ending *end)
{
	int64_t command = end->call->arguments[ARGUMENT_NUMBER], given = argument(end, ARGUMENT_FLAGS, 0);
	OpenFile *file = file_used(end, ARGUMENT_FROM);
	Descriptor *descriptor = file_table_find(end->user->table, end->call->arguments[ARGUMENT_FROM]);
	if (!descriptor)
		return;
	if (command == FCNTL_DUP || command == FCNTL_DUP_CLOEXEC)
		apply_dup(end, cloexec_if(command == FCNTL_DUP_CLOEXEC));
	else if (command == FCNTL_GET_CLOEXEC || command == FCNTL_SET_CLOEXEC)
		descriptor->cloexec = cloexec_if((command == FCNTL_GET_CLOEXEC ? end->result : given) & 1);
	else if (command == FCNTL_GET_FLAGS)
		file->flags = end->result;
	else if (command == FCNTL_SET_FLAGS && file->flags != ARGUMENT_NONE)
		file->flags = (file->flags & ~FLAGS_SETTABLE) | (given & FLAGS_SETTABLE);
}

/* Another thread may have been given the number again before this exit. */
static void apply_close(const Ending *end)
{
	const Descriptor *descriptor = file_table_find(end->user->table, end->call->arguments[ARGUMENT_FROM]);
	if (descriptor && descriptor->file == end->call->files[ARGUMENT_FROM])
		file_table_close(end->tables, end->user->table, descriptor->fd);
}

static void unshare_table(FileTables *tables, FileUser *user, uint64_t rank)
{
	if (user->table->user_count > 1)
		tables_move_user(tables, user, tables_add_table(tables, user->table, rank));
}

static void apply_close_range(const Ending *end)
{
	int64_t flags = argument(end, ARGUMENT_FLAGS, 0);
	if (flags & RANGE_UNSHARE)
		unshare_table(end->tables, end->user, end->rank);
	for (unsigned i = end->user->table->descriptor_count; i-- > 0;) {
		Descriptor *descriptor = &end->user->table->descriptors[i];
		if (descriptor->fd < argument(end, ARGUMENT_FROM, 0) ||
		    descriptor->fd > argument(end, ARGUMENT_NUMBER, -1))
			continue;
		if (flags & RANGE_CLOEXEC)
			descriptor->cloexec = CLOEXEC_YES;
		else
			file_table_close(end->tables, end->user->table, descriptor->fd);
	}
}

static inline void move_position(OpenFile *file, const FileCall *call, Argument which, int64_t bytes)
{
	PositionRule rule = call->operation->position;
	if (!file || file->position == ARGUMENT_NONE || rule == POSITION_STAYS)
		return;
	bool may_append =
	        which == ARGUMENT_TO && (file->flags == ARGUMENT_NONE || (file->flags & FLAG_APPEND));
	if (rule == POSITION_MAY_MOVE || may_append ||
	    __builtin_add_overflow(file->position, bytes, &file->position))
		file->position = ARGUMENT_NONE;
}

static void apply_chdir(const Ending *end)
{
	const OpenFile *folder = end->call->files[ARGUMENT_FROM];
	g_autofree char *path = folder ? g_strdup(folder->name) : path_named(end);
	g_clear_pointer(&end->user->table->folder, g_ref_string_release);
	end->user->table->folder = path ? g_ref_string_new(path) : NULL;
}

void effects_exec(FileTables *tables, FileUser *user, uint64_t rank)
{
	unshare_table(tables, user, rank);
	for (unsigned i = user->table->descriptor_count; i-- > 0;) {
		Descriptor descriptor = user->table->descriptors[i];
		user->table->is_complete &= descriptor.cloexec != CLOEXEC_UNKNOWN;
		if (descriptor.cloexec != CLOEXEC_NO)
			file_table_close(tables, user->table, descriptor.fd);
	}
}

static void apply_success(const Ending *end)
{
	switch (end->call->operation->action) {
	case ACTION_OPEN:
	case ACTION_CREATE:
		apply_open(end);
		break;
	case ACTION_PAIR:
		apply_pair(end);
		break;
	case ACTION_DUP:
		apply_dup(end, cloexec_asked(end));
		break;
	case ACTION_FCNTL:
		apply_fcntl(end);
		break;
	case ACTION_CLOSE_RANGE:
		if (has_entry(end))
			apply_close_range(end);
		break;
	case ACTION_TRANSFER:
	case ACTION_SYNC:
	case ACTION_CONNECT:
		for (Argument which = ARGUMENT_FROM; which <= ARGUMENT_TO; which++)
			move_position(file_used(end, which), end->call, which, end->result);
		break;
	case ACTION_SEEK:
		if (file_used(end, ARGUMENT_FROM))
			end->call->files[ARGUMENT_FROM]->position = end->result;
		break;
	case ACTION_CHDIR:
		apply_chdir(end);
		break;
	case ACTION_UNSHARE:
		if (argument(end, ARGUMENT_FLAGS, 0) & SHARES_FILES)
			unshare_table(end->tables, end->user, end->rank);
		break;
	case ACTION_EXEC:
		effects_exec(end->tables, end->user, end->rank);
		break;
	default:
		break;
	}
}

static G_NO_INLINE void apply_ending(Ending end)
{
	Action action = end.call->operation->action;
	if (action == ACTION_CLOSE)
		apply_close(&end);
	else if (end.result >= 0)
		apply_success(&end);
	else if (end.result != -EBADF && action == ACTION_TRANSFER)
		file_used(&end, end.call->arguments[ARGUMENT_FROM] >= 0 ? ARGUMENT_FROM : ARGUMENT_TO);
}

/* Most calls move bytes through one file that is known.
 */
void effects_apply(FileTables *tables, FileUser *user, const Store *store, uint64_t rank, int64_t result)
{
	FileCall *call = &user->call;
	Argument which = file_call_first(call);
	OpenFile *file = call->files[which];
	if (G_LIKELY(call->operation->action == ACTION_TRANSFER && result >= 0 && file &&
	             call->arguments[!which] < 0))
		move_position(note_kind(file, call), call, which, result);
	else
		apply_ending((Ending){ tables, user, call, store, rank, result });
}
