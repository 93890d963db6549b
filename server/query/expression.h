/* A filter as a tree. The parser makes one that holds names; the matcher copies it for each event class. */
#pragma once

#include "query/filter.h"
#include "query/glob.h"

typedef __int128 Wide; /* holds every signed and unsigned 64-bit value */

typedef enum {
	OPERAND_MISSING,
	OPERAND_INTEGER,
	OPERAND_REAL,
	OPERAND_STRING,
	OPERAND_CONTAINER,
} OperandKind;

typedef struct {
	OperandKind kind;
	const Type *type; /* if it came from a field */
	union {
		Wide integer;
		double real;
		Cursor bytes; /* a string's text, or a container's packed value */
	};
} Operand;

typedef enum {
	NODE_CONSTANT,
	NODE_NAME,
	NODE_SITE,
	NODE_RANK,
	NODE_TIME,
	NODE_CPU,
	NODE_PID,
	NODE_TID,
	NODE_COMM,
	NODE_FIELD,
	NODE_CONTEXT,
	NODE_SEARCH,
	NODE_WITHIN, /* only in a bound tree */
	/* With one operand. */
	NODE_NOT,
	NODE_NEGATE,
	NODE_COMPLEMENT,
	NODE_PRESENT,
	/* With two. */
	NODE_AND,
	NODE_OR,
	NODE_EQUAL,
	NODE_UNEQUAL,
	NODE_LESS,
	NODE_AT_MOST,
	NODE_GREATER,
	NODE_AT_LEAST,
	NODE_CONTAINS,
	NODE_MATCHES,
	NODE_BIT_AND,
	NODE_BIT_OR,
	NODE_BIT_XOR,
	NODE_SHIFT_LEFT,
	NODE_SHIFT_RIGHT,
} NodeKind;

/* One step of a field's path: a member, or with no name an item. The matcher turns names into positions. */
typedef struct {
	char *name;
	uint64_t position;
} Step;

/* What a string in the filter's text can stand for. The Filter owns it. */
typedef struct {
	char *text;
	char **pieces; /* the text between its wildcards */
	char *regex_text;
	Glob *glob; /* in the mode that its place calls for */
	GRegex *regex;
	bool is_number; /* it spells an integer, as JSON gives times and large values */
	Wide number;
	bool may_be_in_number;  /* a search for it has to look at numbers too */
	uint64_t least_decimal; /* a smaller magnitude has too few digits to hold it */
} Literal;

/* Where in a structure a search can find its text. */
typedef enum {
	SEARCH_NOTHING,
	SEARCH_STRINGS, /* only where the packed bytes hold it */
	SEARCH_VALUES,
} SearchScope;

typedef struct Node Node;
struct Node {
	NodeKind kind;
	Node *left, *right;
	Operand constant;
	Literal *literal;
	Step *steps;
	uint32_t step_count;
	bool is_always_there; /* a resolved field that every event of the class has */
	struct {
		uint32_t member;
		uint64_t low, span;
	} range; /* an integer field's bits, less low, are at most span */
	struct {
		SearchScope fields, context;
	} scopes;
	size_t start, end; /* bytes of the filter's text */
};

struct Filter {
	char *text;
	Node *root;
	GPtrArray *nodes, *literals;
};

/* Missing if text is NULL. */
Operand text_operand(const char *text);

/* For a tree whose names are resolved. event may be NULL if the node's operands are constants. */
Operand node_evaluate(const Node *node, const Event *event);
bool node_holds(const Node *node, const Event *event);

/* The two halves of a NODE_SEARCH. */
bool search_finds_thread(const Node *node, const Thread *thread);
bool search_finds_values(const Node *node, const Value *context, const Value *fields);

static inline bool within_holds(const Node *node, Value fields)
{
	Value member = node->range.member ? value_member_at(fields, node->range.member) : fields;
	return value_bits(member) - node->range.low <= node->range.span;
}
