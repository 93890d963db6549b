/* What a view asks to have in $data: a <history>, <latest> or <model> element of its view.xml. */
#pragma once

#include "query/filter.h"
#include "query/key.h"

#include <libxml/tree.h>

#define QUERY_MAX_UNTILS 15

typedef enum {
	QUERY_HISTORY,
	QUERY_LATEST,
	QUERY_MODEL,
} QueryKind;

typedef struct {
	Filter *filter;
	Key *key; /* may be NULL */
} Selector;

typedef struct {
	QueryKind kind;
	char *name;
	char *signature; /* equal for queries that select the same, so they can share an index */
	Selector selector;
	char *fields; /* the names to keep, separated by spaces; NULL for all */

	Key *same; /* history: what a match's key must equal in the selected event; may be NULL */
	uint32_t before, after;

	Key *each; /* latest; may be NULL */
	char *each_path;
	GArray *untils; /* of Selector */
	uint32_t max;
} Query;

/* The element must be valid by the schema. */
Query *query_parse(const xmlNode *element, GError **error);
void query_free(Query *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

/* The element's filter attribute. Without one, everything matches. */
Filter *query_parse_filter(const xmlNode *element, GError **error);

/* The key in one of the element's attributes. Leaves *key alone if that is absent. */
bool query_parse_key(const xmlNode *element, const char *attribute, Key **key, GError **error);
