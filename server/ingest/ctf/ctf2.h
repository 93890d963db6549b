/* The parts of the CTF 2 parser: field classes, then fragments (ctf2.c). */
#pragma once

#include "ingest/ctf/description.h"

typedef struct {
	CtfDescription *description;
	GHashTable *aliases;
	uint32_t line; /* where the fragment starts */
	uint32_t depth;
	GError **error;
} Ctf2;

const CtfField *ctf2_field(Ctf2 *ctf2, const json_t *class);

/* Leaves *number alone if the object lacks the key. */
bool ctf2_number(Ctf2 *ctf2, const json_t *object, const char *key, uint64_t max, uint64_t *number);

/* A copy that the description keeps; NULL if there is no such string. */
const char *ctf2_text(Ctf2 *ctf2, const json_t *object, const char *key);

static inline bool ctf2_says(const json_t *object, const char *key, const char *text)
{
	return g_strcmp0(json_string_value(json_object_get(object, key)), text) == 0;
}
