/*
 * Reads the XML files that people write and send: views, drawings, UML, probe files and dictionaries. Any
 * thread, once xmlInitParser() has been called.
 */
#pragma once

#include "base/cleanup.h"
#include "base/error.h"

#include <libxml/relaxng.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlRelaxNG, xmlRelaxNGFree)

/* Expands internal entities, up to a limit, and loads nothing external. Errors start with name:line. */
xmlDoc *xml_parse(GBytes *text, const char *name, GError **error);

/* td_fail() with TD_ERROR_INPUT, after the file and line of a node that came from xml_parse(). */
bool fail_at(GError **error, const xmlNode *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

xmlRelaxNG *xml_compile_schema(xmlDoc *text);

/* libxml2's first objection, for the caller to free; NULL if the document is valid. line may be NULL. */
char *xml_complaint(xmlRelaxNG *schema, xmlDoc *doc, int *line);
