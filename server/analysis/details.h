/* An event laid out for people, with all that the dictionary adds. docs/openapi.yaml gives the JSON. */
#pragma once

#include "analysis/dictionary.h"

/* Its "site", its "description", and its "details": a tree of names, texts, notes and filters. */
json_t *details_of(const Dictionary *dictionary, const Event *event);

/* Writes the one-line summaries of a run of events, looking each class up once. */
typedef struct Summariser Summariser;

Summariser *summariser_new(const Dictionary *dictionary);
void summariser_free(Summariser *summariser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summariser, summariser_free)

/* Appends [[name, text], ...]. Long texts are cut. */
void summariser_append_json(Summariser *summariser, GString *out, const Event *event);
