/* An event while it is being compiled: its program, its TSDL and its entry in the dictionary grow together.
 */
#pragma once

#include "recorder/spec/node.h"
#include "recorder/spec/plan_point.h"
#include "recorder/spec/scope.h"

typedef struct {
	Scope scope;
	const Location *location; /* NULL if the probe is at no place in the code */
	GPtrArray *warnings;
	GString *tsdl;
	GString *dictionary;
	GPtrArray *marked; /* the dotted name of the field that each mark stands for */
	GHashTable *names; /* dotted */
	GString *prefix;   /* "fds." inside that list */
	uint8_t list_depth;
	bool has_caller;
	bool has_user_caller;
	xmlNode *made_fields; /* owns the <field> elements that stand for <parameters/> */

	/* At an entry whose return can read strings again: their <field> elements, the first with first_tag.
	 */
	GPtrArray *retries;
	uint8_t first_tag;
} Draft;

/* element is the one that describes the event. */
void draft_init(Draft *draft, Kernel *kernel, const Location *location, xmlNode *element,
                GPtrArray *warnings);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* Drops the event unless the element's `if` holds. */
bool draft_require(Scope *scope, const xmlNode *element, GError **error);

/* After the conditions and before the fields. */
void draft_add_caller(Draft *draft);

bool draft_has_field(Draft *draft, const char *name);
bool draft_claim(Draft *draft, const char *name, GError **error);

/* The mark for a field that can be unreadable or truncated. */
uint8_t draft_mark(Draft *draft, const char *name);

void draft_declare(Draft *draft, const char *tsdl_type, const char *name, const char *suffix);

/* A sequence is its length, then its type, then draft_end_sequence(). */
void draft_begin_sequence(Draft *draft, const char *name);
void draft_end_sequence(Draft *draft, const char *tsdl_type, const char *name);

typedef struct {
	const CType *type; /* may be NULL */
	int base;          /* 0 for decimal */
	const char *as;    /* "symbol", "errno" or NULL */
	const char *labels;
	const char *description;
} FieldNotes;

void draft_describe(Draft *draft, const char *name, FieldNotes notes);

/* Takes name and uri. description may be NULL. */
PlanEvent *draft_finish(Draft *draft, char *name, char *uri, const char *description, GError **error);
