/* The parts of the TSDL parser: tokens, then types, then blocks (tsdl.c). */
#pragma once

#include "ingest/ctf/description.h"

typedef enum {
	TSDL_END,
	TSDL_WORD,
	TSDL_NUMBER,
	TSDL_STRING,
	TSDL_SIGN, /* punctuation, or a byte that has no place in TSDL */
} TsdlToken;

typedef struct {
	CtfDescription *description;
	GError **error;

	const char *at, *end;
	const char *token_start;
	uint32_t line;
	TsdlToken token;
	GString *text; /* of the token */
	uint64_t number;

	GHashTable *types; /* by name; a structure's is "struct NAME" */
	GArray *shadowed;  /* what to put back in types when a scope ends */
	uint32_t depth;
} Tsdl;

/* The right side of an attribute. */
typedef struct {
	const char *text; /* of a string or of dotted words; NULL for a number */
	uint64_t bits;
	bool is_negative;
} TsdlValue;

void tsdl_next(Tsdl *tsdl);

/* Whether the token is this word or sign. Taking and expecting it also move on. */
bool tsdl_is(const Tsdl *tsdl, const char *text);
bool tsdl_take(Tsdl *tsdl, const char *text);
bool tsdl_expect(Tsdl *tsdl, const char *text);
bool tsdl_unexpected(Tsdl *tsdl, const char *wanted);

const char *tsdl_take_text(Tsdl *tsdl);
const char *tsdl_dotted_words(Tsdl *tsdl);
bool tsdl_value(Tsdl *tsdl, TsdlValue *value);
bool tsdl_number(Tsdl *tsdl, const char *key, TsdlValue value, uint64_t max, uint64_t *number);
bool tsdl_is_true(TsdlValue value);
bool tsdl_byte_order(Tsdl *tsdl, TsdlValue value, CtfByteOrder *order);

typedef struct {
	const char *name;
	const CtfField *field;
} TsdlName;

const CtfField *tsdl_type(Tsdl *tsdl);

/* Whether a declaration starts here; and one declaration, whose fields join members if that is not NULL. */
bool tsdl_at_declaration(const Tsdl *tsdl);
bool tsdl_declaration(Tsdl *tsdl, GArray *members);

/* Forgets the names declared since shadowed had this length. */
void tsdl_leave_scope(Tsdl *tsdl, unsigned mark);

/* A common C type that the metadata uses without declaring it. Sets the error if name is not one. */
const CtfField *tsdl_assumed_type(Tsdl *tsdl, const char *name);

/* Gives the fields of the headers the roles that their names stand for, and each stream class its clock. */
bool tsdl_assign_roles(CtfDescription *description, GError **error);
