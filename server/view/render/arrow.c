#include "view/render/arrow.h"

#include "view/render/svg.h"

#define HEAD_LENGTH 7
#define HEAD_HALF_WIDTH 3.5
#define TIP_GAP 1.5
#define MIN_REACH 24

typedef struct {
	Point at;
	Point outward;
} End;

static End end_at(Box box, const char *side)
{
	Point centre = { (box.left + box.right) / 2, (box.top + box.bottom) / 2 };
	if (g_str_equal(side, "left"))
		return (End){ { box.left, centre.y }, { -1, 0 } };
	if (g_str_equal(side, "top"))
		return (End){ { centre.x, box.top }, { 0, -1 } };
	if (g_str_equal(side, "bottom"))
		return (End){ { centre.x, box.bottom }, { 0, 1 } };
	return (End){ { box.right, centre.y }, { 1, 0 } };
}

static End end_facing(const xmlNode *path, const char *attribute, Box own, Box other)
{
	const char *side = dom_get_in(path, TD_NAMESPACE, attribute);
	if (!side)
		side = other.left >= own.right   ? "right"
		       : other.right <= own.left ? "left"
		       : other.top >= own.bottom ? "bottom"
		       : other.bottom <= own.top ? "top"
		                                 : "right";
	return end_at(own, side);
}

static Point along(Point start, Point direction, double distance)
{
	return (Point){ start.x + direction.x * distance, start.y + direction.y * distance };
}

static void append(GString *data, char command, Point point)
{
	g_string_append_printf(data, "%c%.1f %.1f", command, point.x, point.y);
}

/* How far a course runs straight out of an end before it turns. */
static double reach(End end, Point other)
{
	double ahead = (other.x - end.at.x) * end.outward.x + (other.y - end.at.y) * end.outward.y;
	return ahead > 0 ? ahead / 2 : MIN_REACH + hypot(other.x - end.at.x, other.y - end.at.y) / 8;
}

static void append_elbow(GString *data, End from, End to, Point tip)
{
	Point turn = along(from.at, from.outward, reach(from, to.at));
	Point last = along(to.at, to.outward, reach(to, from.at));
	bool leaves_sideways = from.outward.x != 0;
	if (leaves_sideways != (to.outward.x != 0)) {
		append(data, 'L',
		       leaves_sideways ? (Point){ tip.x, from.at.y } : (Point){ from.at.x, tip.y });
	} else {
		/* Ends that face the same way turn beyond the outer of the two. */
		if ((last.x - turn.x) * from.outward.x + (last.y - turn.y) * from.outward.y > 0)
			turn = leaves_sideways ? (Point){ last.x, turn.y } : (Point){ turn.x, last.y };
		append(data, 'L', turn);
		append(data, 'L', leaves_sideways ? (Point){ turn.x, tip.y } : (Point){ tip.x, turn.y });
	}
	append(data, 'L', tip);
}

/* Part of the path and not a marker, so that it takes the line's colour everywhere and moves with it. */
static void append_head(GString *data, Point tip, Point backward)
{
	Point base = along(tip, backward, HEAD_LENGTH);
	Point across = { -backward.y, backward.x };
	append(data, 'M', along(base, across, HEAD_HALF_WIDTH));
	append(data, 'L', tip);
	append(data, 'L', along(base, across, -HEAD_HALF_WIDTH));
}

void arrow_route(xmlNode *path, Box from_box, Box to_box)
{
	End from = end_facing(path, "from-side", from_box, to_box);
	End to = end_facing(path, "to-side", to_box, from_box);
	const char *route = dom_get_in(path, TD_NAMESPACE, "route");
	Point tip = along(to.at, to.outward, TIP_GAP);
	Point backward = to.outward;
	g_autoptr(GString) data = g_string_new(NULL);
	append(data, 'M', from.at);
	if (!g_strcmp0(route, "straight")) {
		double length = fmax(hypot(from.at.x - tip.x, from.at.y - tip.y), 1e-9);
		backward = (Point){ (from.at.x - tip.x) / length, (from.at.y - tip.y) / length };
		append(data, 'L', tip);
	} else if (!g_strcmp0(route, "elbow")) {
		append_elbow(data, from, to, tip);
	} else {
		append(data, 'C', along(from.at, from.outward, reach(from, to.at)));
		append(data, ' ', along(to.at, to.outward, fmax(reach(to, from.at), HEAD_LENGTH + TIP_GAP)));
		append(data, ' ', along(tip, backward, HEAD_LENGTH));
		append(data, 'L', tip);
	}
	const char *style = dom_get(path, "style");
	if (!dom_get(path, "marker-end") && !(style && strstr(style, "marker-end:url")) &&
	    g_strcmp0(dom_get_in(path, TD_NAMESPACE, "head"), "none") != 0)
		append_head(data, tip, backward);
	dom_set(path, "d", data->str);
}
