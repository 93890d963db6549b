/* One dictionary file, parsed. */
#pragma once

#include "analysis/dictionary.h"

#define DICTIONARY_MAX_BYTES (16 << 20)

typedef struct {
	char *name; /* may hold * */
	char *description;
	GPtrArray *fields; /* of FieldEntry */
} EventEntry;

/* The file's EventEntry items in order. path is for messages. */
GPtrArray *dictionary_file_parse(const char *path, GBytes *text, GError **error);
