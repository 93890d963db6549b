/* An XMI document, read by local names only: each tool and version has namespaces of its own. */
#pragma once

#include "base/dom.h"
#include "base/error.h"
#include "view/uml/diagram.h"

typedef struct {
	xmlDoc *doc;
	GHashTable *by_id;
} Xmi;

bool xmi_load(Xmi *xmi, const char *path, GError **error);
void xmi_clear(Xmi *xmi);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Xmi, xmi_clear)

/* NOLINTBEGIN(bugprone-macro-parentheses): element is a name that is being declared. */
#define xmi_foreach(element, top) for (xmlNode *element = (top); element; element = dom_next(element, (top)))
/* NOLINTEND(bugprone-macro-parentheses) */

/* These take NULL for an element, and then give NULL, false or 0. Text lives as long as the document. */

/* A tag is without its prefix or the class of XMI 1: "sender" for <UML:Message.sender>. */
bool xmi_is(const xmlNode *element, const char *tag);
xmlNode *xmi_child(const xmlNode *element, const char *tag);

/* xmi:NAME or xmi.NAME. */
const char *xmi_own(const xmlNode *element, const char *name);

/* Its metaclass, from xmi:type or else its tag: "Interaction". */
const char *xmi_type(const xmlNode *element);
bool xmi_has_type(const xmlNode *element, const char *type);

/* A property, whether written as an attribute or as a child element. */
const char *xmi_text(const xmlNode *element, const char *name);
double xmi_number(const xmlNode *element, const char *name);

/* The elements that a property names or holds; the first of them. */
GPtrArray *xmi_follow_all(const Xmi *xmi, const xmlNode *element, const char *name);
xmlNode *xmi_follow(const Xmi *xmi, const xmlNode *element, const char *name);
xmlNode *xmi_find(const Xmi *xmi, const char *id);

/* The sort of message that an action stands for, in UML 1 and in Visual Paradigm. */
ItemKind xmi_action_kind(const xmlNode *action);

/* The readers of the dialects. Each adds the Diagrams that it finds, unfinished. */
void xmi_read_uml1(const Xmi *xmi, GPtrArray *diagrams);
void xmi_read_uml2(const Xmi *xmi, GPtrArray *diagrams);
void xmi_read_umbrello(const Xmi *xmi, GPtrArray *diagrams);
void xmi_read_enterprise_architect(const Xmi *xmi, GPtrArray *diagrams);

/*
 * Reads a UML 2 interaction. places is NULL, or maps the elements of one diagram (lifelines, messages and
 * frames) to their order as a double, for a tool that keeps several diagrams in one interaction.
 */
Diagram *xmi_read_interaction(const Xmi *xmi, const xmlNode *interaction, const char *name,
                              GHashTable *places);
