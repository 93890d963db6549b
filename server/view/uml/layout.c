#include "view/uml/layout.h"

#include "view/render/font.h"

#include <math.h>

#define HEADS_TOP 48
#define ACTOR_HEIGHT 34
#define HEAD_GAP 16
#define ROW_HEIGHT 27
#define LABEL_INSET 12
#define NESTED_BAR_SHIFT 5
#define FRAME_REACH 48 /* beyond its outermost lifelines, so that its tab clears the first */
#define FRAME_INSET 7
#define LOOSE_END 40 /* beyond the label of a found or lost message */
#define ALL_FIELDS_CHARACTERS 36
#define SPARE_CHARACTERS 10
#define VALUE_ROOM "=00"

double layout_label_width(const char *text)
{
	return font_width(&(Font){ .size = LAYOUT_LABEL_SIZE, .is_mono = true }, text);
}

double layout_tab_width(const Item *frame)
{
	return ceil(font_width(&(Font){ .size = 12, .is_bold = true }, frame->name)) + 14;
}

ItemPlace *layout_of(const Layout *layout, const Item *item)
{
	return g_hash_table_lookup(layout->items, item);
}

/* With room for the values that a trace will put there. */
static double message_width(const Item *message)
{
	g_autofree char *arguments = NULL;
	g_autofree char *label = message_label(message, &arguments);
	g_autofree char *function = message_function(message);
	double width = layout_label_width(label) +
	               (arguments ? layout_label_width(arguments) + layout_label_width("()") : 0);
	for (const char *at = function ? arguments ?: "" : NULL; at; at = strchr(at + !!*at, ','))
		width += layout_label_width(VALUE_ROOM);
	return ceil(width);
}

/* Values may run on past their arrow, so the page must reach this far beyond the start of a label. */
static double values_reach(const Item *message)
{
	g_autofree char *arguments = NULL;
	g_autofree char *label = message_label(message, &arguments);
	g_autofree char *function = message_function(message);
	bool shows_all_fields = message->kind != ITEM_REPLY && !(arguments && *arguments);
	int characters = !function ? 0 : shows_all_fields ? ALL_FIELDS_CHARACTERS : SPARE_CHARACTERS;
	return message_width(message) + characters * layout_label_width("0");
}

static unsigned frame_depth(const Item *item)
{
	unsigned depth = 0;
	for (guint i = 0; i < item->children->len; i++) {
		unsigned inner = frame_depth(item->children->pdata[i]);
		depth = MAX(depth, inner);
	}
	return depth + (item->kind == ITEM_FRAME);
}

/* The least x of a column that lets a message's label fit, given the columns to its left. */
static double room_for(const Layout *layout, const Item *message, unsigned column)
{
	const Lifeline *from = message->from, *to = message->to;
	int left, right;
	double extra = 2 * LABEL_INSET + LAYOUT_BAR_WIDTH;
	if (from && to && from != to) {
		left = MIN(from->column, to->column);
		right = MAX(from->column, to->column);
		extra += message->kind == ITEM_CREATE ? layout->lifelines[to->column].head_width / 2 : 0;
	} else {
		left = from ? (int)from->column : (int)to->column - 1;
		right = left + 1;
		extra += from == to ? LAYOUT_SELF_WIDTH : LOOSE_END;
	}
	if (right != (int)column)
		return 0;
	return (left < 0 ? LAYOUT_MARGIN : layout->lifelines[left].x) + message_width(message) + extra;
}

static void place_columns(Layout *layout, const Diagram *diagram)
{
	double edge = LAYOUT_MARGIN;
	for (guint i = 0; i < diagram->lifelines->len; i++) {
		const Lifeline *lifeline = diagram->lifelines->pdata[i];
		LifelinePlace *place = &layout->lifelines[i];
		double name_width =
		        font_width(&(Font){ .size = LAYOUT_HEAD_SIZE, .is_bold = true }, lifeline->name);
		place->head_width = 2 * ceil(fmax(name_width + 20, 80) / 2);
		place->x = edge + place->head_width / 2;
		if (i == 0 && frame_depth(diagram->body))
			place->x =
			        fmax(place->x, edge + FRAME_REACH + FRAME_INSET * frame_depth(diagram->body));
		for (guint j = 0; j < diagram->messages->len; j++)
			place->x = fmax(place->x, room_for(layout, diagram->messages->pdata[j], i));
		edge = place->x + place->head_width / 2 + HEAD_GAP;
	}
	layout->width = edge;
}

/* How many activations that began before a message are open on a lifeline when it is sent. */
static unsigned open_bars(const Diagram *diagram, const Lifeline *lifeline, const Item *message)
{
	unsigned count = 0;
	for (guint i = 0; i + 1 < message->number; i++) {
		const Item *call = diagram->messages->pdata[i];
		count += call->to == lifeline && call->last && call->last->number >= message->number;
	}
	return count;
}

/* The side of the innermost of so many bars that faces direction, which is 1 or -1. */
static double bar_edge(const Layout *layout, const Lifeline *lifeline, unsigned bars, int direction)
{
	double x = layout->lifelines[lifeline->column].x;
	return bars ? x + (bars - 1) * NESTED_BAR_SHIFT + direction * LAYOUT_BAR_WIDTH / 2.0 : x;
}

static bool touches(const Item *message, const Lifeline *lifeline)
{
	return message->from == lifeline || message->to == lifeline;
}

static bool is_used(const Diagram *diagram, const Lifeline *lifeline, guint first, guint end)
{
	for (guint i = first; i < end; i++)
		if (touches(diagram->messages->pdata[i], lifeline))
			return true;
	return false;
}

static void place_ends(Layout *layout, const Diagram *diagram, const Item *message, ItemPlace *place)
{
	const Lifeline *from = message->from, *to = message->to;
	int direction = from && to && to->column < from->column ? -1 : 1;
	double width = message_width(message);
	if (from)
		place->from_x = bar_edge(layout, from, open_bars(diagram, from, message), direction);
	if (to) {
		unsigned bars = open_bars(diagram, to, message) + (message->last != NULL);
		place->to_x = bar_edge(layout, to, bars, from == to ? 1 : -direction);
		place->bar_x = bar_edge(layout, to, bars, -1);
	}
	if (!from)
		place->from_x = place->to_x - width - LOOSE_END;
	if (!to)
		place->to_x = place->from_x + width + LOOSE_END;
	place->left = fmin(place->from_x, place->to_x);
	place->label_x = from == to ? place->from_x + LAYOUT_SELF_WIDTH + 8 : place->left + LABEL_INSET;
	place->right = from == to ? place->label_x + width : fmax(place->from_x, place->to_x);
}

/* Each of these takes the y at which the item may begin, and returns the y after it. */
static double place_message(Layout *layout, const Diagram *diagram, const Item *message, ItemPlace *place,
                            double y)
{
	place_ends(layout, diagram, message, place);
	bool is_self = message->from == message->to;
	place->top = y + 4;
	place->from_y = y + ROW_HEIGHT - (is_self ? 12 : 3);
	place->to_y = place->from_y + (is_self ? LAYOUT_SELF_HEIGHT : 0);
	place->label_y = place->from_y + (is_self ? 11 : -7);
	place->bottom = place->to_y + 6;
	y = place->to_y + 3 + (message->last == message ? 6 : 0);
	if (!message->to)
		return y;
	LifelinePlace *target = &layout->lifelines[message->to->column];
	if (message->kind == ITEM_CREATE && !is_self &&
	    !is_used(diagram, message->to, 0, message->number - 1)) {
		target->top = place->to_y - LAYOUT_HEAD_HEIGHT / 2.0;
		place->to_x = target->x + copysign(target->head_width / 2, place->from_x - target->x);
		place->label_x = fmin(place->from_x, place->to_x) + LABEL_INSET;
		y += LAYOUT_HEAD_HEIGHT / 2.0;
	}
	if (message->kind == ITEM_DESTROY &&
	    !is_used(diagram, message->to, message->number, diagram->messages->len))
		target->bottom = place->to_y;
	return y + (message->kind == ITEM_DESTROY ? 8 : 0);
}

static void span(ItemPlace *place, double left, double right)
{
	place->left = fmin(place->left, left);
	place->right = fmax(place->right, right);
}

static void span_lifeline(const Layout *layout, ItemPlace *place, const Lifeline *lifeline)
{
	if (lifeline)
		span(place, layout->lifelines[lifeline->column].x - FRAME_REACH,
		     layout->lifelines[lifeline->column].x + FRAME_REACH / 2.0);
}

static double place_item(Layout *layout, const Diagram *diagram, const Item *item, double y);

static double place_operand(Layout *layout, const Diagram *diagram, const Item *operand, ItemPlace *place,
                            double y)
{
	place->top = y;
	if (operand->parent)
		y += *operand->name || operand == operand->parent->children->pdata[0] ? 18 : 2;
	for (guint i = 0; i < operand->children->len; i++) {
		const Item *child = operand->children->pdata[i];
		y = place_item(layout, diagram, child, y);
		const ItemPlace *inner = layout_of(layout, child);
		span(place, inner->left - FRAME_INSET, inner->right + FRAME_INSET);
		span_lifeline(layout, place, child->from);
		span_lifeline(layout, place, child->to);
	}
	return place->bottom = y + 10;
}

static double place_frame(Layout *layout, const Diagram *diagram, const Item *frame, ItemPlace *place,
                          double y)
{
	place->top = y = y + 10;
	double text_width = layout_label_width(frame->detail ?: "");
	for (guint i = 0; i < frame->children->len; i++) {
		const Item *operand = frame->children->pdata[i];
		y = place_item(layout, diagram, operand, y);
		span(place, layout_of(layout, operand)->left, layout_of(layout, operand)->right);
		text_width = fmax(text_width, layout_label_width(operand->name) + layout_label_width("[]"));
	}
	for (guint i = 0; i < frame->covered->len; i++)
		span_lifeline(layout, place, frame->covered->pdata[i]);
	for (guint i = 0, all = isinf(place->left) ? diagram->lifelines->len : 0; i < all; i++)
		span_lifeline(layout, place, diagram->lifelines->pdata[i]);
	place->label_x = place->left + fmax(layout_tab_width(frame) + 8,
	                                    FRAME_REACH + FRAME_INSET * (frame_depth(frame) - 1) + 17);
	span(place, place->left, ceil(place->label_x + text_width + LABEL_INSET));
	return place->bottom = frame->children->len ? y : y + 34;
}

static double place_item(Layout *layout, const Diagram *diagram, const Item *item, double y)
{
	ItemPlace *place = g_new(ItemPlace, 1);
	*place = (ItemPlace){ .left = INFINITY, .right = -INFINITY };
	g_hash_table_insert(layout->items, (Item *)item, place);
	if (item_is_message(item))
		return place_message(layout, diagram, item, place, y);
	return (item->kind == ITEM_FRAME ? place_frame : place_operand)(layout, diagram, item, place, y);
}

Layout *layout_new(const Diagram *diagram)
{
	Layout *layout = g_new0(Layout, 1);
	layout->lifelines = g_new0(LifelinePlace, diagram->lifelines->len);
	layout->items = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	place_columns(layout, diagram);
	double top = HEADS_TOP;
	for (guint i = 0; i < diagram->lifelines->len; i++)
		if (((const Lifeline *)diagram->lifelines->pdata[i])->is_actor)
			top = HEADS_TOP + ACTOR_HEIGHT;
	double bottom = place_item(layout, diagram, diagram->body, top + LAYOUT_HEAD_HEIGHT + 2) + 8;
	for (guint i = 0; i < diagram->lifelines->len; i++) {
		LifelinePlace *place = &layout->lifelines[i];
		place->top = place->top > 0 ? place->top : top;
		place->bottom = place->bottom > 0 ? place->bottom : bottom;
	}
	for (guint i = 0; i < diagram->messages->len; i++) {
		const Item *message = diagram->messages->pdata[i];
		layout->width =
		        fmax(layout->width, layout_of(layout, message)->label_x + values_reach(message));
		const ItemPlace *last = message->last ? layout_of(layout, message->last) : NULL;
		if (last)
			layout_of(layout, message)->bar_bottom =
			        message->has_reply ? last->from_y
			                           : last->to_y + (message->last->last ? 12 : 6) +
			                                     (message->last != message) * 3;
	}
	double title_width = font_width(&(Font){ .size = 18, .is_bold = true }, diagram->name);
	layout->width = ceil(fmax(fmax(layout->width, layout_of(layout, diagram->body)->right),
	                          LAYOUT_MARGIN + title_width)) +
	                LAYOUT_MARGIN;
	layout->height = bottom + LAYOUT_MARGIN;
	return layout;
}

void layout_free(Layout *layout)
{
	g_hash_table_unref(layout->items);
	g_free(layout->lifelines);
	g_free(layout);
}
