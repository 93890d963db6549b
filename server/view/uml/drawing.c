#include "view/uml/drawing.h"

#include "base/markup.h"
#include "view/uml/layout.h"

#include <math.h>

/* Classes take the theme's colours in a view. These attributes are what an editor shows. */
#define LINE "fill=\"none\" stroke=\"#515c6c\""
#define BOX "fill=\"#f6f7f9\" stroke=\"#aab2be\""
#define LABEL "font-family=\"monospace\" font-size=\"" G_STRINGIFY(LAYOUT_LABEL_SIZE) "\""

static void draw_lifeline(GString *out, const Lifeline *lifeline, const LifelinePlace *place)
{
	markup_append(out, "  <g id=\"lifeline-%u\" class=\"uml-lifeline\">\n", lifeline->column + 1);
	markup_append(out,
	              "    <path class=\"td-line td-dashed\" d=\"M%g %gV%g\" " LINE
	              " stroke-dasharray=\"5 4\"/>\n",
	              place->x, place->top + LAYOUT_HEAD_HEIGHT, place->bottom);
	if (lifeline->is_actor)
		markup_append(out,
		              "    <path class=\"td-arrow\" d=\"M%g %ga6 6 0 1 1 .01 0v14m-11 -9h22m-20 21l9 "
		              "-12l9 12\" " LINE "/>\n",
		              place->x, place->top - 20);
	else
		markup_append(out,
		              "    <rect class=\"td-box td-blue\" x=\"%g\" y=\"%g\" width=\"%g\" "
		              "height=\"%d\" rx=\"4\" " BOX "/>\n",
		              place->x - place->head_width / 2, place->top, place->head_width,
		              LAYOUT_HEAD_HEIGHT);
	markup_append(out,
	              "    <text x=\"%g\" y=\"%g\" font-size=\"%d\" font-weight=\"600\" "
	              "text-anchor=\"middle\">%s</text>\n  </g>\n",
	              place->x, place->top + (lifeline->is_actor ? 24 : 20), LAYOUT_HEAD_SIZE,
	              lifeline->name);
}

static void draw_activation(GString *out, const Item *call, const ItemPlace *place)
{
	markup_append(out,
	              "  <rect id=\"m%u-bar\" class=\"td-box uml-activation\" x=\"%g\" y=\"%g\" width=\"%d\" "
	              "height=\"%g\" " BOX "/>\n",
	              call->number, place->bar_x, place->to_y, LAYOUT_BAR_WIDTH,
	              fmax(place->bar_bottom - place->to_y, 6));
}

static void draw_arrow(GString *out, const Item *message, const ItemPlace *place)
{
	bool is_self = message->from == message->to;
	bool is_dashed = message->kind == ITEM_REPLY || message->kind == ITEM_CREATE;
	markup_append(out, "    <path class=\"td-arrow\" d=\"M%g %g", place->from_x, place->from_y);
	if (is_self)
		markup_append(out, "h%dV%g", LAYOUT_SELF_WIDTH, place->to_y);
	markup_append(out, "H%g\" " LINE, place->to_x);
	g_string_append(out, is_dashed ? " stroke-dasharray=\"5 4\"/>\n" : "/>\n");

	int back = is_self || place->to_x < place->from_x ? 9 : -9;
	bool is_filled = message->kind == ITEM_CALL || message->kind == ITEM_DESTROY;
	markup_append(
	        out,
	        "    <path class=\"td-arrow%s\" d=\"M%g %gl%d 4l%d 4%s\" fill=\"%s\" stroke=\"#515c6c\"/>\n",
	        is_filled ? " uml-filled" : "", place->to_x + back, place->to_y - 4, -back, back,
	        is_filled ? "z" : "", is_filled ? "#515c6c" : "none");
	if (!message->from || !message->to)
		markup_append(
		        out,
		        "    <circle class=\"uml-filled\" cx=\"%g\" cy=\"%g\" r=\"4.5\" fill=\"#515c6c\"/>\n",
		        message->from ? place->to_x + 5 : place->from_x, place->to_y);
}

static void draw_message(GString *out, const Layout *layout, const Item *message)
{
	static const char *const kinds[] = { "call", "signal", "reply", "create", "destroy" };
	const ItemPlace *place = layout_of(layout, message);
	g_autofree char *arguments = NULL;
	g_autofree char *label = message_label(message, &arguments);
	markup_append(out, "  <g id=\"m%u\" class=\"uml-message uml-%s\" data-name=\"%s\">\n",
	              message->number, kinds[message->kind], message->name);
	markup_append(out,
	              "    <rect class=\"uml-band\" x=\"6\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"4\" "
	              "fill=\"none\"/>\n",
	              place->top, layout->width - 12, place->bottom - place->top);
	draw_arrow(out, message, place);
	if (message->kind == ITEM_DESTROY && message->to)
		markup_append(out,
		              "    <path class=\"td-arrow uml-cross\" d=\"M%g %gl18 18m0 -18l-18 18\" " LINE
		              "/>\n",
		              layout->lifelines[message->to->column].x - 9, place->to_y - 9);
	double room = layout->width - LAYOUT_MARGIN - place->label_x - layout_label_width(label);
	g_autofree char *values = arguments ? g_strdup_printf("(%s)", arguments) : g_strdup("");
	markup_append(out,
	              "    <text class=\"td-code uml-label\" x=\"%g\" y=\"%g\" " LABEL ">%s"
	              "<tspan class=\"uml-values\" data-room=\"%d\">%s</tspan></text>\n  </g>\n",
	              place->label_x, place->label_y, label, (int)(room / layout_label_width("0")), values);
}

static void draw_operand(GString *out, const ItemPlace *frame, const Item *operand, const ItemPlace *place)
{
	if (place->top > frame->top)
		markup_append(out,
		              "    <path class=\"td-line td-dashed\" d=\"M%g %gH%g\" " LINE
		              " stroke-dasharray=\"5 4\"/>\n",
		              frame->left, place->top, frame->right);
	bool is_bracketed = *operand->name == '[';
	if (*operand->name)
		markup_append(out,
		              "    <text class=\"uml-label uml-guard\" x=\"%g\" y=\"%g\" "
		              "font-size=\"13\">%s%s%s</text>\n",
		              frame->label_x, place->top + 15, is_bracketed ? "" : "[", operand->name,
		              is_bracketed ? "" : "]");
}

static void draw_frames(GString *out, const Layout *layout, const Item *item)
{
	if (item->kind == ITEM_FRAME) {
		const ItemPlace *place = layout_of(layout, item);
		markup_append(out,
		              "  <g class=\"uml-frame\">\n    <rect class=\"%s\" x=\"%g\" y=\"%g\" "
		              "width=\"%g\" height=\"%g\" ",
		              item->detail ? "td-box" : "td-line", place->left, place->top,
		              place->right - place->left, place->bottom - place->top);
		g_string_append(out, item->detail ? BOX "/>\n" : LINE "/>\n");
		markup_append(out, "    <path class=\"td-box\" d=\"M%g %gh%gv13l-6 7H%gz\" " BOX "/>\n",
		              place->left, place->top, layout_tab_width(item), place->left);
		markup_append(out,
		              "    <text x=\"%g\" y=\"%g\" font-size=\"12\" font-weight=\"600\">%s</text>\n",
		              place->left + 6, place->top + 14, item->name);
		if (item->detail)
			markup_append(out,
			              "    <text class=\"td-code\" x=\"%g\" y=\"%g\" " LABEL ">%s</text>\n",
			              place->label_x, place->top + 22, item->detail);
		for (guint i = 0; i < item->children->len; i++)
			draw_operand(out, place, item->children->pdata[i],
			             layout_of(layout, item->children->pdata[i]));
		g_string_append(out, "  </g>\n");
	}
	for (guint i = 0; i < item->children->len; i++)
		draw_frames(out, layout, item->children->pdata[i]);
}

char *drawing_write(const Diagram *diagram)
{
	g_autoptr(Layout) layout = layout_new(diagram);
	GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
	markup_append(
	        out,
	        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"td-view\" width=\"%g\" height=\"%g\" "
	        "viewBox=\"0 0 %g %g\" font-family=\"sans-serif\">\n",
	        layout->width, layout->height, layout->width, layout->height);
	markup_append(out, "  <text class=\"td-title\" x=\"%d\" y=\"30\" font-size=\"18\">%s</text>\n",
	              LAYOUT_MARGIN, diagram->name);
	for (guint i = 0; i < diagram->lifelines->len; i++)
		draw_lifeline(out, diagram->lifelines->pdata[i], &layout->lifelines[i]);
	for (guint i = 0; i < diagram->messages->len; i++) {
		const Item *message = diagram->messages->pdata[i];
		if (message->last)
			draw_activation(out, message, layout_of(layout, message));
	}
	draw_frames(out, layout, diagram->body);
	for (guint i = 0; i < diagram->messages->len; i++)
		draw_message(out, layout, diagram->messages->pdata[i]);
	g_string_append(out, "</svg>\n");
	/* Two braces would open a placeholder. A word joiner keeps them apart unseen. */
	g_string_replace(out, "{", "{&#x2060;", 0);
	return g_string_free(out, false);
}
