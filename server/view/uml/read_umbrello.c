/* Umbrello keeps no interaction in its model, only widgets on a diagram. Their coordinates are all there is.
 */
#include "view/uml/xmi.h"

#define SEQUENCE_DIAGRAM 3

enum {
	MESSAGE_ASYNCHRONOUS = 1001,
	MESSAGE_CREATION,
	MESSAGE_LOST,
	MESSAGE_FOUND,
	MESSAGE_DESTROY,
};

typedef struct {
	double left, top, right, bottom;
} Box;

/* The part of a frame that is one operand. */
typedef struct {
	Box box;
	Item *operand;
} Region;

typedef struct {
	const Xmi *xmi;
	Diagram *diagram;
	GHashTable *lifelines; /* by local id */
	GArray *regions;       /* an inner one after those around it */
} Reader;

static Box box_of(const xmlNode *widget)
{
	double x = xmi_number(widget, "x"), y = xmi_number(widget, "y");
	return (Box){ x, y, x + xmi_number(widget, "width"), y + xmi_number(widget, "height") };
}

static Item *operand_at(const Reader *reader, Box box)
{
	for (guint i = reader->regions->len; i-- > 0;) {
		const Region *region = &g_array_index(reader->regions, Region, i);
		if (box.top >= region->box.top && box.top < region->box.bottom &&
		    box.right > region->box.left && box.left < region->box.right)
			return region->operand;
	}
	return reader->diagram->body;
}

static void add_lifeline(Reader *reader, const xmlNode *widget)
{
	Box box = box_of(widget);
	const char *class = xmi_text(xmi_find(reader->xmi, xmi_own(widget, "id")), "name");
	Lifeline *lifeline = diagram_add_lifeline(reader->diagram, xmi_text(widget, "instancename"), class,
	                                          (box.left + box.right) / 2);
	lifeline->is_actor = xmi_number(widget, "drawasactor") != 0;
	g_hash_table_insert(reader->lifelines, (char *)(xmi_text(widget, "localid") ?: ""), lifeline);
}

static void add_operand(Reader *reader, Item *frame, const char *guard, Box box)
{
	Region region = { box, diagram_add_item(reader->diagram, frame, ITEM_OPERAND, guard, 0) };
	g_array_append_val(reader->regions, region);
}

static void add_frame(Reader *reader, const xmlNode *widget)
{
	static const char *const operators[] = { "ref",      "opt",    "break", "loop", "neg",
		                                 "critical", "assert", "alt",   "par" };
	double type =
	        CLAMP(xmi_number(widget, "CombinedFragmenttype"), 0, (double)G_N_ELEMENTS(operators) - 1);
	const char *name = xmi_text(widget, "combinedFragmentname");
	Box box = box_of(widget);
	Item *frame = diagram_add_item(reader->diagram, operand_at(reader, box), ITEM_FRAME,
	                               operators[(int)type], box.top);
	for (guint i = 0; i < reader->diagram->lifelines->len; i++) {
		Lifeline *lifeline = reader->diagram->lifelines->pdata[i];
		if (lifeline->order >= box.left && lifeline->order <= box.right)
			g_ptr_array_add(frame->covered, lifeline);
	}
	if (type == 0) {
		frame->detail = g_strdup(name);
		return;
	}
	add_operand(reader, frame, g_strcmp0(name, "-") == 0 ? NULL : name, box);
	dom_foreach(line, widget) {
		double y = xmi_number(line, "y");
		box.top = y > box.top && y < box.bottom ? y : (box.top + box.bottom) / 2;
		add_operand(reader, frame, xmi_text(line, "text"), box);
	}
}

static void add_message(Reader *reader, const xmlNode *widget)
{
	double type = xmi_number(widget, "sequencemessagetype");
	Lifeline *from = g_hash_table_lookup(reader->lifelines, xmi_text(widget, "widgetaid") ?: "");
	Lifeline *to = g_hash_table_lookup(reader->lifelines, xmi_text(widget, "widgetbid") ?: "");
	if (!from || !to)
		return;
	/* The attribute is an operation's id, or else free text. */
	const char *text = xmi_text(widget, "operation");
	const char *operation = xmi_text(xmi_find(reader->xmi, text), "name");
	if (!text || !*text)
		text = xmi_text(xmi_child(widget, "floatingtext"), "text");
	ItemKind kind = type == MESSAGE_CREATION       ? ITEM_CREATE
	                : type == MESSAGE_DESTROY      ? ITEM_DESTROY
	                : type >= MESSAGE_ASYNCHRONOUS ? ITEM_SIGNAL
	                                               : ITEM_CALL;
	Box box = box_of(widget);
	Item *message =
	        diagram_add_item(reader->diagram, operand_at(reader, box), kind, operation ?: text, box.top);
	message->from = type == MESSAGE_FOUND ? NULL : from;
	message->to = type == MESSAGE_LOST ? NULL : to;
	message->detail = g_strdup(operation);
}

static int compare_tops(const void *a, const void *b)
{
	double left = box_of(*(xmlNode *const *)a).top, right = box_of(*(xmlNode *const *)b).top;
	return (left > right) - (left < right);
}

static Diagram *read_diagram(const Xmi *xmi, const xmlNode *element)
{
	g_autoptr(GHashTable) lifelines = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GArray) regions = g_array_new(false, false, sizeof(Region));
	g_autoptr(GPtrArray) frames = g_ptr_array_new();
	Reader reader = { xmi, diagram_new(xmi_text(element, "name")), lifelines, regions };
	dom_foreach(widget, xmi_child(element, "widgets")) {
		if (xmi_is(widget, "objectwidget"))
			add_lifeline(&reader, widget);
		else if (xmi_is(widget, "combinedFragmentwidget"))
			g_ptr_array_add(frames, widget);
	}
	g_ptr_array_sort(frames, compare_tops);
	/* One item past the limit is enough to have the diagram refused. */
	for (guint i = 0; i < frames->len && reader.diagram->item_count <= DIAGRAM_MAX_ITEMS; i++)
		add_frame(&reader, frames->pdata[i]);
	dom_foreach(widget, xmi_child(element, "messages"))
		add_message(&reader, widget);
	return reader.diagram;
}

void xmi_read_umbrello(const Xmi *xmi, GPtrArray *diagrams)
{
	xmi_foreach(element,
	            xmlDocGetRootElement(xmi->doc)) if (xmi_is(element, "diagram") &&
	                                                xmi_number(element, "type") == SEQUENCE_DIAGRAM)
	        g_ptr_array_add(diagrams, read_diagram(xmi, element));
}
