/* The kernel's C types, whether BTF or DWARF described them. */
#pragma once

#include "base/error.h"
#include "recorder/spec/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
	CTYPE_VOID,
	CTYPE_INTEGER,
	CTYPE_ENUM,
	CTYPE_POINTER,
	CTYPE_ARRAY,
	CTYPE_RECORD, /* a structure or a union */
	CTYPE_FUNCTION,
} CTypeKind;

typedef struct CType CType;

/* A record's member, or an enumeration's constant. */
typedef struct {
	const char *name; /* "" if anonymous */
	const CType *type;
	uint32_t bit_offset;
	uint32_t bit_size; /* 0 unless it is a bit field */
	int64_t value;
} CMember;

struct CType {
	CTypeKind kind;
	const char *name; /* "size_t", "struct file"; NULL for a pointer or array that no typedef names */
	const char *tag;  /* of a record or an enumeration, whatever its typedef: "struct file" */
	uint32_t size;
	bool is_signed;
	bool is_char; /* plain char, which holds text */
	bool is_const;
	const CType *target; /* of a pointer or an array */
	uint32_t count;      /* of an array */

	/* Members are read on first use, since one structure leads to nearly all the others. */
	GArray *(*load_members)(void *source, uint64_t id); /* NULL if the record is only declared */
	void *source;
	uint64_t id;
	GArray *members;
};

extern const CType ctype_void, ctype_bool, ctype_address, ctype_text;

const CType *ctype_integer(uint32_t size, bool is_signed);

/* u8 to s64, and C's own integer types in any spelling; NULL for another name. */
const CType *ctype_builtin(const char *name);

CType *ctype_copy(Arena *arena, const CType *type);
const CType *ctype_pointer_to(Arena *arena, const CType *target);
const CType *ctype_array_of(Arena *arena, const CType *element, uint32_t count);

/* Of CMember. Empty for a type that has none. */
const GArray *ctype_members(const CType *type);

/* Looks inside anonymous members too. */
bool ctype_find_member(const CType *record, const char *name, CMember *found);

/* text_suggestion() among its members. */
char *ctype_suggest_member(const CType *record, const char *name);

bool ctype_is_scalar(const CType *type);

/* Whether type is, or points to, the record with this tag. */
bool ctype_refers_to(const CType *type, const char *tag);

/* As C declares it: "const char *name". name may be empty. The caller frees it. */
char *ctype_declare(const CType *type, const char *name);

/* Sets the error "'TYPE' complaint", and returns false. */
bool ctype_fail(GError **error, const CType *type, const char *complaint);
