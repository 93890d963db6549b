/* A view's drawing as an editor saved it, made ready for td:draw. */
#pragma once

#include "base/error.h"
#include "view/render/svg.h"

/* What an element's label asks for. Each is NULL if it does not. */
typedef struct {
	char *show, *hide, *highlight, *dim; /* conditions */
	char *repeat, *link;                 /* a field path or XPath */
	char *direction, *gap;               /* of a repeat */
	char *fit;                           /* a width */
} Commands;

typedef struct {
	xmlDoc *doc;
	GHashTable *commands; /* by element */
	GPtrArray *fields;    /* the paths that it names outside any repeat, each once */
} Template;

/* Takes the document. Errors start with the file and line. */
Template *template_new(xmlDoc *doc, GError **error);
void template_free(Template *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Template, template_free)

xmlNode *template_find(const Template *template, const char *id);
