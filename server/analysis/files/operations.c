#include "analysis/files/operations.h"

#include "analysis/files/flags.h"
#include "store/syscall_numbers.h"

#define FROM(names) [ARGUMENT_FROM] = (names)
#define TO(names) [ARGUMENT_TO] = (names)
#define FLAGS(names) [ARGUMENT_FLAGS] = (names)
#define NUMBER(names) [ARGUMENT_NUMBER] = (names)

#define MAX_NAME_BYTES 4096
#define NUMBERED_CALLS 512

/* The names are the kernel's, which every tracer keeps. */
const Operation operations[] = {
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
const unsigned operation_count = G_N_ELEMENTS(operations);

/*
 * Where a tracer gives a call's arguments as a bare list: a letter of "RTFN" for FROM, TO, FLAGS and NUMBER,
 * in the kernel's order. Any other call has its descriptor first.
 */
static const struct {
	const char *calls, *order;
} orders[] = {
	{ "chdir", "" },
	{ "epoll_create1 inotify_init1 userfaultfd clone unshare", "F" },
	{ "open socket socketpair pipe2 eventfd2 timerfd_create memfd_create", ".F" },
	{ "signalfd4", "...F" },
	{ "openat dup3 recvmsg", "R.F" },
	{ "accept4 recv recvfrom", "R..F" },
	{ "fcntl fcntl64 close_range", "RNF" },
	{ "sendfile sendfile64", "TR" },
	{ "splice copy_file_range", "R.T" },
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
		               class->meaning.role_slots.members[SLOT_NUMBER] >= 0,
		.result_member = find_member(class->fields, "ret", TYPE_INTEGER),
	};
	for (Argument i = 0; i < ARGUMENT_NAME; i++) {
		rule.members[i] = find_member(
		        class->fields, rule.operation ? rule.operation->arguments[i] : NULL, TYPE_INTEGER);
		rule.given |= (unsigned)(rule.members[i] >= 0) << i;
	}
	rule.number = operation_number(rule.operation);
	rule.list_member = find_member(class->fields, "args", TYPE_ARRAY);
	bool is_any_exit = rule.step == STEP_LEAVE && !site->symbol;
	bool is_useful = (rule.operation || rule.is_numbered || is_any_exit) &&
	                 (rule.step == STEP_ENTER || rule.result_member >= 0);
	return is_useful ? rule : (OperationRule){ .step = STEP_NONE };
}

static const char *order_of(const char *call, const Operation *operation)
{
	for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
		if (is_among(call, orders[i].calls))
			return orders[i].order;
	return operation->arguments[ARGUMENT_FROM] ? "R" : operation->arguments[ARGUMENT_TO] ? "T" : "";
}

NumberedCall *operation_list_by_number(const char *machine)
{
	NumberedCall *calls = g_new0(NumberedCall, NUMBERED_CALLS);
	for (int number = 0; number < NUMBERED_CALLS; number++) {
		const char *name = syscall_number_name(number, machine);
		const Operation *operation = operation_called(name);
		if (operation)
			calls[number] =
			        (NumberedCall){ operation_number(operation), order_of(name, operation) };
	}
	return calls;
}

uint8_t operation_read_numbered(const OperationRule *rule, const Event *event,
                                uint32_t arguments[ARGUMENT_NAME], unsigned *given)
{
	static const char letters[] = "RTFN";
	uint64_t number = walk_integer(event, event->class->meaning.role_slots.members[SLOT_NUMBER]);
	NumberedCall call = number < NUMBERED_CALLS ? rule->by_number[number] : (NumberedCall){ 0 };
	*given = 0;
	if (!call.operation || rule->list_member < 0)
		return call.operation;
	Children item = value_children(value_member_at(event->fields, rule->list_member));
	for (const char *letter = call.order; *letter && children_next(&item); letter++) {
		if (*letter == '.')
			continue;
		Argument which = strchr(letters, *letter) - letters;
		arguments[which] = value_bits(item.value);
		*given |= 1U << which;
	}
	return call.operation;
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
