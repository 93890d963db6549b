#include "analysis/files/operations.h"

#include "analysis/files/flags.h"

#define FROM(names) [ARGUMENT_FROM] = (names)
#define TO(names) [ARGUMENT_TO] = (names)
#define FLAGS(names) [ARGUMENT_FLAGS] = (names)
#define NUMBER(names) [ARGUMENT_NUMBER] = (names)

#define MAX_NAME_BYTES 4096

/* The names are the kernel's, which every tracer keeps. */
static const Operation operations[] = {
	{ "open openat", ACTION_OPEN, { FROM("dfd"), FLAGS("flags") }, .kind = FILE_PATH },
	{ "creat", ACTION_OPEN, .kind = FILE_PATH, .flags = FLAG_WRITE_ONLY },
	{ "openat2", ACTION_OPEN, { FROM("dfd") }, .kind = FILE_PATH, .flags = ARGUMENT_NONE },
	{ "socket", ACTION_CREATE, { FLAGS("type") }, .kind = FILE_SOCKET, .flags = FLAG_READ_WRITE },
	{ "accept accept4",
	  ACTION_CREATE,
	  { FROM("fd"), FLAGS("flags") },
	  .kind = FILE_SOCKET,
	  .flags = FLAG_READ_WRITE },
	{ "eventfd eventfd2 epoll_create epoll_create1 timerfd_create signalfd signalfd4 inotify_init "
	  "inotify_init1 userfaultfd",
	  ACTION_CREATE,
	  { FLAGS("flags") },
	  .kind = FILE_ANONYMOUS,
	  .flags = FLAG_READ_WRITE },
	{ "memfd_create",
	  ACTION_CREATE,
	  { FLAGS("flags") },
	  .kind = FILE_ANONYMOUS,
	  .flags = FLAG_READ_WRITE,
	  .cloexec = 1 },
	{ "pidfd_open io_uring_setup perf_event_open fanotify_init", ACTION_CREATE, .kind = FILE_ANONYMOUS,
	  .flags = ARGUMENT_NONE },
	{ "pipe pipe2", ACTION_PAIR, { FLAGS("flags") }, .kind = FILE_PIPE },
	{ "socketpair", ACTION_PAIR, { FLAGS("type") }, .kind = FILE_SOCKET, .flags = FLAG_READ_WRITE },
	{ "dup dup2 dup3", ACTION_DUP, .arguments = { FROM("fildes oldfd"), FLAGS("flags") } },
	{ "fcntl fcntl64", ACTION_FCNTL, .arguments = { FROM("fd"), NUMBER("cmd"), FLAGS("arg") } },
	{ "close", ACTION_CLOSE, .arguments = { FROM("fd") } },
	{ "close_range", ACTION_CLOSE_RANGE, .arguments = { FROM("fd"), NUMBER("max_fd"), FLAGS("flags") } },
	{ "read readv", ACTION_TRANSFER, .arguments = { FROM("fd") } },
	{ "write writev", ACTION_TRANSFER, .arguments = { TO("fd") } },
	{ "pread64 preadv", ACTION_TRANSFER, { FROM("fd") }, .position = POSITION_STAYS },
	{ "pwrite64 pwritev", ACTION_TRANSFER, { TO("fd") }, .position = POSITION_STAYS },
	{ "preadv2 getdents getdents64", ACTION_TRANSFER, { FROM("fd") }, .position = POSITION_MAY_MOVE },
	{ "pwritev2", ACTION_TRANSFER, { TO("fd") }, .position = POSITION_MAY_MOVE },
	{ "recv recvfrom recvmsg", ACTION_TRANSFER, { FROM("fd"), FLAGS("flags") }, .kind = FILE_SOCKET },
	{ "send sendto sendmsg", ACTION_TRANSFER, { TO("fd") }, .kind = FILE_SOCKET },
	{ "sendfile sendfile64 splice copy_file_range",
	  ACTION_TRANSFER,
	  { FROM("in_fd fd_in"), TO("out_fd fd_out") },
	  .position = POSITION_MAY_MOVE },
	{ "lseek", ACTION_SEEK, .arguments = { FROM("fd") } },
	{ "fsync fdatasync sync_file_range", ACTION_SYNC, .arguments = { TO("fd") } },
	{ "chdir fchdir", ACTION_CHDIR, .arguments = { FROM("fd") } },
	{ "clone", ACTION_CLONE, .arguments = { FLAGS("flags clone_flags") } },
	{ "unshare", ACTION_UNSHARE, .arguments = { FLAGS("unshare_flags") } },
	{ "execve execveat", .action = ACTION_EXEC },
	{ "connect", ACTION_CONNECT, { TO("fd") }, .kind = FILE_SOCKET },
	{ "poll ppoll select pselect6 epoll_wait epoll_pwait epoll_pwait2", .action = ACTION_POLL },
	{ "futex futex_waitv", .action = ACTION_FUTEX },
};

static bool is_among(const char *word, const char *words)
{
	size_t length = strlen(word);
	for (const char *at = words; length && (at = strstr(at, word)); at++)
		if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
			return true;
	return false;
}

static const Operation *operation_called(const char *call)
{
	for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
		if (is_among(call, operations[i].calls))
			return &operations[i];
	return NULL;
}

static int32_t find_member(const Type *fields, const char *names, TypeKind kind)
{
	for (uint32_t i = 0; names && i < fields->member_count; i++)
		if (fields->members[i].type->kind == kind && is_among(fields->members[i].name, names))
			return (int32_t)i;
	return -1;
}

OperationRule operation_rule(const EventClass *class)
{
	const Site *site = &class->site;
	if (g_str_has_prefix(class->name, "syscall_reread_"))
		return (OperationRule){ .step = STEP_REREAD };
	if (site->kind != SITE_SYSCALL_ENTRY && site->kind != SITE_SYSCALL_EXIT)
		return (OperationRule){ .step = STEP_NONE };
	OperationRule rule = {
		.step = site->kind == SITE_SYSCALL_ENTRY ? STEP_ENTER : STEP_LEAVE,
		.operation = site->symbol ? operation_called(site->symbol) : NULL,
		.is_numbered = class->meaning.role == ROLE_NUMBERED_SYSCALL &&
		               class->meaning.role_slots.members[SLOT_NUMBER] == 0,
		.result_member = find_member(class->fields, "ret", TYPE_INTEGER),
	};
	for (Argument i = 0; i < ARGUMENT_NAME; i++)
		rule.members[i] = find_member(
		        class->fields, rule.operation ? rule.operation->arguments[i] : NULL, TYPE_INTEGER);
	bool is_any_exit = rule.step == STEP_LEAVE && !site->symbol;
	bool is_useful = (rule.operation || rule.is_numbered || is_any_exit) &&
	                 (rule.step == STEP_ENTER || rule.result_member >= 0);
	return is_useful ? rule : (OperationRule){ .step = STEP_NONE };
}

/* Calls that are newer than their tracer come by number, which since Linux 5.1 is the same on every
 * processor. */
static const Operation *read_numbered(const Event *event, int64_t arguments[ARGUMENT_NAME])
{
	static const Argument order[] = { ARGUMENT_FROM, ARGUMENT_NUMBER, ARGUMENT_FLAGS };
	uint64_t number = value_bits(value_member_at(event->fields, 0));
	if (number != 436)
		return number == 434   ? operation_called("pidfd_open")
		       : number == 437 ? operation_called("openat2")
		                       : NULL;
	Value list;
	if (!value_member(event->fields, "args", &list))
		return NULL;
	for (Children item = value_children(list); children_next(&item) && item.index < G_N_ELEMENTS(order);)
		arguments[order[item.index]] = (uint32_t)value_bits(item.value);
	return operation_called("close_range");
}

const Operation *operation_read(const OperationRule *rule, const Event *event,
                                int64_t arguments[ARGUMENT_NAME])
{
	for (Argument i = 0; i < ARGUMENT_NAME; i++) {
		int32_t member = rule->members[i];
		int64_t bits = member < 0 ? 0 : (int64_t)value_bits(value_member_at(event->fields, member));
		/* perf widens every argument without regard to its sign. */
		arguments[i] = member < 0         ? ARGUMENT_NONE
		               : i <= ARGUMENT_TO ? (int32_t)bits
		                                  : (int64_t)(uint32_t)bits;
	}
	return rule->is_numbered ? read_numbered(event, arguments) : rule->operation;
}

char *operation_name(const Event *event)
{
	int32_t member = find_member(event->class->fields, "filename pathname", TYPE_STRING);
	size_t length = 0;
	const char *name = member < 0 ? NULL : value_string(value_member_at(event->fields, member), &length);
	return length ? g_strndup(name, MIN(length, MAX_NAME_BYTES)) : NULL;
}

bool operation_pair(const Event *event, int64_t fds[2])
{
	int32_t member = find_member(event->class->fields, "fildes socket usockvec", TYPE_ARRAY);
	if (member < 0 || event->class->fields->members[member].type->item->kind != TYPE_INTEGER)
		return false;
	Children item = value_children(value_member_at(event->fields, member));
	for (int end = 0; end < 2; end++) {
		if (!children_next(&item))
			return false;
		fds[end] = (int32_t)value_bits(item.value);
	}
	return true;
}
