/*
 * UML 2.x. A message stands where its sending stands among the interaction's fragments, unless the tool says
 * otherwise: Visual Paradigm numbers its messages, and Enterprise Architect's reader supplies places.
 */
#include "view/uml/xmi.h"

#include <math.h>

typedef struct {
	const Xmi *xmi;
	Diagram *diagram;
	GHashTable *lifelines; /* by element */
	GHashTable *anchors;   /* an occurrence to the message that stands there */
	GHashTable *places;    /* as for xmi_read_interaction() */
	GHashTable *numbered;  /* like places, but only for messages, and leaving none out */
	double last_order;
} Reader;

/* False if the element belongs to another diagram. *order stays if the tool gives none. */
static bool find_place(const Reader *reader, const xmlNode *element, double *order)
{
	const double *place = g_hash_table_lookup(reader->places ?: reader->numbered, element);
	if (place)
		*order = *place;
	return place || !reader->places;
}

static Lifeline *lifeline_of(Reader *reader, const xmlNode *element)
{
	Lifeline *lifeline = g_hash_table_lookup(reader->lifelines, element);
	if (lifeline || !xmi_has_type(element, "Lifeline"))
		return lifeline;
	const xmlNode *part = xmi_follow(reader->xmi, element, "represents");
	const xmlNode *class = xmi_follow(reader->xmi, part, "type");
	const char *name = xmi_text(part, "name");
	double order = INFINITY;
	find_place(reader, element, &order);
	lifeline = diagram_add_lifeline(reader->diagram, name && *name ? name : xmi_text(element, "name"),
	                                xmi_text(class, "name"), order);
	lifeline->is_actor = xmi_has_type(class, "Actor");
	g_hash_table_insert(reader->lifelines, (xmlNode *)element, lifeline);
	return lifeline;
}

static const xmlNode *end_of(const Reader *reader, const xmlNode *message, const char *property)
{
	const xmlNode *end = xmi_follow(reader->xmi, message, property);
	return xmi_follow(reader->xmi, end, "covered") ? end : NULL;
}

static ItemKind kind_of(const Reader *reader, const xmlNode *message)
{
	const char *sort = xmi_text(message, "messageSort");
	if (!sort) {
		ItemKind kind = xmi_action_kind(xmi_follow(reader->xmi, message, "signature"));
		/* The spelling is Visual Paradigm's. */
		const char *asynchronous = xmi_text(xmi_child(message, "Extension"), "asynshronous");
		return kind == ITEM_CALL && g_strcmp0(asynchronous, "true") == 0 ? ITEM_SIGNAL : kind;
	}
	return g_str_has_prefix(sort, "asynch")   ? ITEM_SIGNAL
	       : g_str_equal(sort, "reply")       ? ITEM_REPLY
	       : g_str_has_prefix(sort, "create") ? ITEM_CREATE
	       : g_str_has_prefix(sort, "delete") ? ITEM_DESTROY
	                                          : ITEM_CALL;
}

static const char *operation_of(const Reader *reader, const xmlNode *message)
{
	const xmlNode *signature = xmi_follow(reader->xmi, message, "signature");
	if (!signature)
		signature =
		        xmi_follow(reader->xmi, xmi_follow(reader->xmi, message, "receiveEvent"), "event");
	const xmlNode *operation = xmi_follow(reader->xmi, signature, "operation");
	if (operation)
		return xmi_text(operation, "name");
	const char *type = xmi_type(signature) ?: "";
	return g_str_has_suffix(type, "Operation") || g_str_equal(type, "Signal")
	               ? xmi_text(signature, "name")
	               : NULL;
}

static const char *value_of(const xmlNode *specification)
{
	return xmi_text(specification, "value") ?: xmi_text(specification, "body");
}

static char *arguments_of(const xmlNode *message)
{
	GString *list = NULL;
	dom_foreach(child, message) {
		const char *text =
		        xmi_is(child, "argument") ? xmi_text(child, "name") ?: value_of(child) : NULL;
		if (text)
			list = list ? g_string_append(g_string_append(list, ", "), text) : g_string_new(text);
	}
	return list ? g_string_free(list, false) : NULL;
}

static void add_message(Reader *reader, Item *operand, const xmlNode *element)
{
	double order = floor(reader->last_order) + 1;
	if (!find_place(reader, element, &order))
		return;
	reader->last_order = fmax(reader->last_order, order);
	Item *message = diagram_add_item(reader->diagram, operand, kind_of(reader, element),
	                                 xmi_text(element, "name"), order);
	message->from =
	        lifeline_of(reader, xmi_follow(reader->xmi, end_of(reader, element, "sendEvent"), "covered"));
	message->to = lifeline_of(
	        reader, xmi_follow(reader->xmi, end_of(reader, element, "receiveEvent"), "covered"));
	message->detail = message->kind == ITEM_REPLY ? NULL : g_strdup(operation_of(reader, element));
	message->arguments = arguments_of(element);
	if (!message->from && !message->to)
		g_ptr_array_remove(operand->children, message);
}

static void read_fragments(Reader *reader, Item *operand, const xmlNode *holder);

static Item *add_frame(Reader *reader, Item *operand, const xmlNode *element, const char *operator)
{
	double order = reader->last_order + 0.5;
	if (!find_place(reader, element, &order))
		return NULL;
	Item *frame = diagram_add_item(reader->diagram, operand, ITEM_FRAME, operator, order);
	g_autoptr(GPtrArray) covered = xmi_follow_all(reader->xmi, element, "covered");
	for (guint i = 0; i < covered->len; i++) {
		Lifeline *lifeline = g_hash_table_lookup(reader->lifelines, covered->pdata[i]);
		if (lifeline)
			g_ptr_array_add(frame->covered, lifeline);
	}
	return frame;
}

static void read_combined_fragment(Reader *reader, Item *operand, const xmlNode *element)
{
	Item *frame = add_frame(reader, operand, element, xmi_text(element, "interactionOperator") ?: "seq");
	dom_foreach(child, element) {
		if (!xmi_is(child, "operand") && !xmi_has_type(child, "InteractionOperand"))
			continue;
		const xmlNode *guard = xmi_child(child, "guard");
		const char *text =
		        value_of(xmi_child(guard, "specification")) ?: xmi_text(guard, "specification");
		read_fragments(reader,
		               frame ? diagram_add_item(reader->diagram, frame, ITEM_OPERAND, text, 0)
		                     : operand,
		               child);
	}
}

static void read_fragments(Reader *reader, Item *operand, const xmlNode *holder)
{
	dom_foreach(child, holder) {
		const xmlNode *message = g_hash_table_lookup(reader->anchors, child);
		if (message) {
			add_message(reader, operand, message);
		} else if (xmi_has_type(child, "CombinedFragment")) {
			read_combined_fragment(reader, operand, child);
		} else if (xmi_has_type(child, "InteractionUse") ||
		           xmi_has_type(child, "InteractionOccurrence")) {
			Item *frame = add_frame(reader, operand, child, "ref");
			if (frame)
				frame->detail = g_strdup(xmi_text(
				        xmi_follow(reader->xmi, child, "refersTo") ?: child, "name"));
		}
	}
}

static const char *number_of(const xmlNode *message)
{
	return xmi_text(xmi_child(message, "Extension"), "number");
}

/* 1 comes before 1.1, and 1.9 before 1.10. */
static int compare_numbers(const void *a, const void *b)
{
	return strverscmp(number_of(*(xmlNode *const *)a), number_of(*(xmlNode *const *)b));
}

static void order_by_numbers(Reader *reader, GPtrArray *messages)
{
	for (guint i = 0; i < messages->len; i++)
		if (!number_of(messages->pdata[i]))
			return;
	g_ptr_array_sort(messages, compare_numbers);
	for (guint i = 0; i < messages->len; i++)
		g_hash_table_insert(reader->numbered, messages->pdata[i],
		                    g_memdup2(&(double){ i }, sizeof(double)));
}

Diagram *xmi_read_interaction(const Xmi *xmi, const xmlNode *interaction, const char *name,
                              GHashTable *places)
{
	g_autoptr(GHashTable) lifelines = g_hash_table_new(NULL, NULL),
	                      anchors = g_hash_table_new(NULL, NULL);
	g_autoptr(GHashTable) numbered = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	Reader reader = { xmi, diagram_new(name), lifelines, anchors, places, numbered, 0 };
	g_autoptr(GPtrArray) messages = g_ptr_array_new();
	dom_foreach(child, interaction) {
		if (xmi_is(child, "lifeline") && find_place(&reader, child, &(double){ 0 }))
			lifeline_of(&reader, child);
		if (!xmi_is(child, "message"))
			continue;
		const xmlNode *anchor =
		        end_of(&reader, child, "sendEvent") ?: end_of(&reader, child, "receiveEvent");
		g_hash_table_insert(anchors, (xmlNode *)anchor, child);
		g_ptr_array_add(messages, child);
	}
	order_by_numbers(&reader, messages);
	read_fragments(&reader, reader.diagram->body, interaction);
	return reader.diagram;
}

void xmi_read_uml2(const Xmi *xmi, GPtrArray *diagrams)
{
	xmi_foreach(element, xmlDocGetRootElement(xmi->doc)) if (xmi_has_type(element, "Interaction") &&
	                                                         xmi_child(element, "lifeline"))
	        g_ptr_array_add(diagrams,
	                        xmi_read_interaction(xmi, element, xmi_text(element, "name"), NULL));
}
