/*
 * What events and fields mean: descriptions, enumerations and flag names laid over a trace, and its symbols.
 * docs/traces.md gives the format. Immutable once made, so any thread.
 */
#pragma once

#include "analysis/dictionary_file.h"
#include "store/store.h"

/* The files of --dictionary and the bundled one, and each trace's own once it has been asked for. */
typedef struct Dictionaries Dictionaries;

/* One trace's, in order: those of --dictionary, the trace's own, the bundled one. */
typedef struct Dictionary Dictionary;

/* paths is NULL-terminated, or NULL. */
Dictionaries *dictionaries_new(const char *const *paths, GError **error);
void dictionaries_free(Dictionaries *dictionaries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dictionaries, dictionaries_free)

/* Lives as long as dictionaries, as does all that it returns. */
const Dictionary *dictionaries_for_trace(Dictionaries *dictionaries, const Store *store);

/* Sentences about the trace's own files that could not be read, NULL-terminated. */
const char *const *dictionary_warnings(const Dictionary *dictionary);

const struct Symbols *dictionary_symbols(const Dictionary *dictionary);

/* Each is NULL if no dictionary says. They search, so resolve once for many events. */
const char *dictionary_describe_event(const Dictionary *dictionary, const EventClass *class);
const FieldEntry *dictionary_field(const Dictionary *dictionary, const EventClass *class, const char *path);
