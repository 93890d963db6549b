/* Where the parts of a finished diagram go, in SVG units. */
#pragma once

#include "view/uml/diagram.h"

#define LAYOUT_MARGIN 16
#define LAYOUT_HEAD_HEIGHT 30
#define LAYOUT_BAR_WIDTH 10
#define LAYOUT_SELF_WIDTH 26
#define LAYOUT_SELF_HEIGHT 14
#define LAYOUT_LABEL_SIZE 13
#define LAYOUT_HEAD_SIZE 14

typedef struct {
	double x, head_width;
	double top, bottom; /* of its head; of its line */
} LifelinePlace;

typedef struct {
	double left, right, top, bottom; /* of a frame or operand; of a message's arrow and label */

	double from_x, from_y, to_x, to_y; /* a message's ends */
	double label_x, label_y;
	double bar_x, bar_bottom; /* the left edge and end of the activation that it starts */
} ItemPlace;

typedef struct {
	double width, height;
	LifelinePlace *lifelines; /* by column */
	GHashTable *items;
} Layout;

Layout *layout_new(const Diagram *diagram);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

ItemPlace *layout_of(const Layout *layout, const Item *item);

/* Of label text, which is monospaced; of the tab that holds a frame's operator. */
double layout_label_width(const char *text);
double layout_tab_width(const Item *frame);
