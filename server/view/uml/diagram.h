/* A sequence diagram, as the readers of every XMI dialect give it. A Diagram owns all that is in it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define DIAGRAM_MAX_LIFELINES 100
#define DIAGRAM_MAX_ITEMS 1000 /* messages, frames and their operands */

typedef struct {
	char *name;
	bool is_actor;
	double order;    /* from left to right */
	unsigned column; /* from 0; set by diagram_finish() */
} Lifeline;

typedef enum {
	ITEM_CALL,
	ITEM_SIGNAL, /* an asynchronous message */
	ITEM_REPLY,
	ITEM_CREATE,
	ITEM_DESTROY,
	ITEM_FRAME,   /* holds operands; a reference to another diagram has none */
	ITEM_OPERAND, /* holds messages and frames */
} ItemKind;

typedef struct Item Item;

struct Item {
	ItemKind kind;
	char *name;   /* a message's name, a frame's operator, an operand's guard; never NULL */
	double order; /* among its parent's children; a frame with messages takes its first one's */
	Item *parent;
	GPtrArray *children;

	char *detail;        /* the operation that a message calls, or what a frame refers to; may be NULL */
	char *arguments;     /* NULL unless they are given apart from the name */
	Lifeline *from, *to; /* NULL for a found or a lost message */
	GPtrArray *covered;  /* the lifelines that a frame is said to span */

	/* Set for messages by diagram_finish(). */
	unsigned number; /* from 1 */
	Item *call;      /* that a reply answers, or NULL */
	Item *last; /* with which the activation that this message starts ends, or NULL if it starts none */
	bool has_reply;
};

typedef struct {
	char *name;
	GPtrArray *lifelines;
	Item *body; /* an operand */
	unsigned item_count;
	GPtrArray *messages; /* from top to bottom; filled by diagram_finish() */
} Diagram;

/* Names are copied with their white space made plain. They may be NULL. */
Diagram *diagram_new(const char *name);
Lifeline *diagram_add_lifeline(Diagram *diagram, const char *instance, const char *class, double order);
Item *diagram_add_item(Diagram *diagram, Item *parent, ItemKind kind, const char *name, double order);
void diagram_free(Diagram *diagram);

/* Sorts lifelines and items, pairs replies with calls and finds the activations. O(messages squared). */
void diagram_finish(Diagram *diagram);

static inline bool item_is_message(const Item *item)
{
	return item->kind < ITEM_FRAME;
}

/* What a message's label says before and within its parentheses. *arguments is NULL if it has none. */
char *message_label(const Item *message, char **arguments);

/* The C function that a message stands for, perhaps as "module:function"; NULL if its name is not one. */
char *message_function(const Item *message);
