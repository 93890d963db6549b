/* One dictionary file, parsed. */
#pragma once

#include "base/error.h"

#include <stdint.h>

#define DICTIONARY_MAX_BYTES (16 << 20)

typedef struct {
	char *label;
	uint64_t mask, value; /* it applies when bits & mask == value */
} NamedBits;

typedef enum {
	FIELD_AS_NUMBER,
	FIELD_AS_SYMBOL,
	FIELD_AS_ERRNO,
} FieldAs;

typedef struct {
	char *path;                 /* dotted, without list positions: "fds.pos" */
	char *description, *c_type; /* each may be NULL */
	uint8_t base;               /* 0 leaves it to the trace */
	FieldAs as;
	GArray *enums, *flags; /* of NamedBits */
} FieldEntry;

typedef struct {
	char *name; /* may hold * */
	char *description;
	GPtrArray *fields; /* of FieldEntry */
} EventEntry;

/* The file's EventEntry items in order. path is for messages. */
GPtrArray *dictionary_file_parse(const char *path, GBytes *text, GError **error);
