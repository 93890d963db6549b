/* The system calls that change descriptors, move bytes through them, or let threads wait for each other. */
#pragma once

#include "analysis/walk.h"

typedef enum {
	ACTION_OPEN,   /* NAME, relative to FROM */
	ACTION_CREATE, /* a file without a path; a socket may be accepted FROM another */
	ACTION_PAIR,   /* two ends of a pipe, or two sockets */
	ACTION_DUP,    /* FROM, to the descriptor that is returned */
	ACTION_FCNTL,  /* the command is NUMBER, and its argument FLAGS */
	ACTION_CLOSE,
	ACTION_CLOSE_RANGE, /* up to NUMBER */
	ACTION_TRANSFER,    /* reads FROM, writes TO, or both */
	ACTION_SEEK,
	ACTION_SYNC,
	ACTION_CHDIR, /* to NAME or to FROM */
	ACTION_CLONE,
	ACTION_UNSHARE,
	ACTION_EXEC,
	ACTION_CONNECT,
	ACTION_POLL,
	ACTION_FUTEX,
} Action;

typedef enum {
	ARGUMENT_FROM, /* this and the next are descriptors */
	ARGUMENT_TO,
	ARGUMENT_FLAGS,
	ARGUMENT_NUMBER,
	ARGUMENT_NAME,
	ARGUMENT_COUNT,
} Argument;

#define ARGUMENT_NONE INT64_MIN

typedef enum {
	FILE_UNKNOWN,
	FILE_PATH,
	FILE_PIPE,
	FILE_SOCKET,
	FILE_ANONYMOUS,
} FileKind;

typedef enum {
	POSITION_MOVES,
	POSITION_STAYS,
	POSITION_MAY_MOVE,
} PositionRule;

typedef struct {
	const char *calls; /* separated by spaces, as the names of each argument are */
	Action action;
	const char *arguments[ARGUMENT_COUNT];
	FileKind kind; /* of what it makes, or works on */
	PositionRule position;
	int64_t flags;   /* that the file is always opened with; ARGUMENT_NONE if the trace does not tell */
	int64_t cloexec; /* the bit of FLAGS that asks for it, if that is not O_CLOEXEC */
} Operation;

extern const Operation operations[];
extern const unsigned operation_count;

/* An operation as a byte; 0 stands for none. */
static inline uint8_t operation_number(const Operation *operation)
{
	return operation ? operation - operations + 1 : 0;
}

static inline const Operation *operation_numbered(uint8_t number)
{
	return number ? &operations[number - 1] : NULL;
}

/* What a system call's number stands for. */
typedef struct {
	uint8_t operation; /* 0 if it is none of them */
	const char *order; /* of its arguments */
} NumberedCall;

/* By the numbers of a processor; with NULL, by those that all share. The caller frees the array. */
NumberedCall *operation_list_by_number(const char *machine);

typedef enum {
	STEP_NONE,
	STEP_ENTER,
	STEP_REREAD, /* our recorder gives a name that it could not read at the entry */
	STEP_LEAVE,
	STEP_COUNT,
} Step;

/* What the events of one class are to those calls. */
typedef struct {
	Step step;
	const Operation
	        *operation; /* NULL if each event gives the call's number, or if an exit does not say */
	uint8_t number;     /* of that */
	bool is_numbered;
	NumberedCall *by_number;        /* then its owner sets this */
	int32_t members[ARGUMENT_NAME]; /* -1 for none */
	unsigned given;                 /* a bit for each that has one */
	int32_t result_member, list_member;
} OperationRule;

OperationRule operation_rule(const EventClass *class);

uint8_t operation_read_numbered(const OperationRule *rule, const Event *event,
                                uint32_t arguments[ARGUMENT_NAME], unsigned *given);

/*
 * Fills in the integer arguments that the event has, and sets a bit of given for each. Returns the
 * operation's number. Only 32 bits count, since perf widens every argument without regard to its sign.
 */
static inline uint8_t operation_read(const OperationRule *rule, const Event *event,
                                     uint32_t arguments[ARGUMENT_NAME], unsigned *given)
{
	if (G_UNLIKELY(rule->is_numbered))
		return operation_read_numbered(rule, event, arguments, given);
	for (unsigned left = *given = rule->given; left; left &= left - 1) {
		Argument which = __builtin_ctz(left);
		arguments[which] = walk_integer(event, rule->members[which]);
	}
	return rule->number;
}

/* The NAME of an entry or a reread; NULL if the trace lacks it. The caller frees it. */
char *operation_name(const Event *event);

/* The two descriptors at the exit from ACTION_PAIR; false if the trace lacks them. */
bool operation_pair(const Event *event, int64_t fds[2]);
