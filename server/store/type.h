/* The types of event fields: a tree that says how to read a packed payload. Immutable, so any thread. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

typedef enum {
	TYPE_BOOL,
	TYPE_INTEGER, /* an enumeration if it has labels */
	TYPE_REAL,
	TYPE_STRING,
	TYPE_STRUCT,
	TYPE_VARIANT, /* one of its members */
	TYPE_ARRAY,
	TYPE_OPTION, /* an array of no item or one */
} TypeKind;

typedef struct Type Type;

typedef struct {
	char *name;
	Type *type;
} Member;

/* One range of an enumeration. A label with several ranges has neighbouring entries. */
typedef struct {
	char *name;
	uint64_t low, high; /* inclusive; two's complement if the type is signed */
} Label;

static inline bool range_holds(uint64_t low, uint64_t high, uint64_t bits)
{
	/* Wrapping subtraction makes one test serve signed and unsigned ranges. */
	return bits - low <= high - low;
}

struct Type {
	TypeKind kind;
	bool is_signed;
	bool is_enum;
	bool has_flags; /* a bit map: its labels are of bit numbers, and apply if any of those bits is set */
	uint8_t base;   /* 2, 8, 10 or 16: how the producer wants an integer shown */
	uint8_t bits;
	Label *labels;
	uint32_t label_count;
	Member *members; /* structure and variant */
	uint32_t member_count;
	Type *item; /* array and option */
};

/* Builds a type from the description that readers write; docs/architecture.md gives its form. */
Type *type_from_json(const json_t *description, GError **error);
void type_free(Type *type);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, type_free)

/* The index of a member of a structure or variant, or -1. */
int type_member_index(const Type *type, const char *name);

/* Steps through the labels of an enumeration's value, each once. Start with *position = 0; NULL at the end.
 */
const char *type_next_label(const Type *type, uint64_t bits, uint32_t *position);
