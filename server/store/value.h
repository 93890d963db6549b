/*
 * A field's value, read in place from a packed payload. It is valid as long as its Store. Every read is
 * bounds-checked: damaged bytes give zeros and empty text, never a fault.
 */
#pragma once

#include "store/packing.h"
#include "store/type.h"

typedef struct {
	const Type *type;
	Cursor bytes; /* from this value to the end of its payload */
} Value;

/* The bits of an integer or boolean; cast to int64_t if the type is signed. */
static inline uint64_t value_bits(Value value)
{
	return unpack_integer(&value.bytes);
}

static inline double value_real(Value value)
{
	return unpack_real(&value.bytes);
}

/* Not NUL-terminated, and not necessarily UTF-8. */
static inline const char *value_string(Value value, size_t *length)
{
	return unpack_string(&value.bytes, length);
}

/* Walks the members of a structure, the one chosen member of a variant, or the items of an array or option.
 */
typedef struct {
	const Type *parent;
	uint64_t index, count;
	const char *name; /* of the current member; NULL for an item */
	Value value;      /* the current one */
} Children;

/* for (Children child = value_children(value); children_next(&child);) use(child.name, child.value); */
Children value_children(Value value);
bool children_next(Children *children);

/* A structure's member by position; index must be below its member_count. O(index). */
Value value_member_at(Value structure, uint32_t index);

/* A structure's member, or a variant's if it is the chosen one. False if there is none of that name. */
bool value_member(Value parent, const char *name, Value *member);

/* The same for a member that is an integer. */
bool value_integer_member(Value parent, const char *name, uint64_t *bits);
