#include "view/render/geometry.h"

static const Matrix identity = { .a = 1, .d = 1 };

Box box_union(Box a, Box b)
{
	return (Box){ fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right),
		      fmax(a.bottom, b.bottom) };
}

static Box with_point(Box box, double x, double y)
{
	return box_union(box, (Box){ x, y, x, y });
}

Box box_transform(Box box, Matrix m)
{
	Box result = BOX_EMPTY;
	for (int corner = 0; corner < 4 && !box_is_empty(box); corner++) {
		double x = corner & 1 ? box.right : box.left, y = corner & 2 ? box.bottom : box.top;
		result = with_point(result, m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f);
	}
	return result;
}

static Matrix multiply(Matrix m, Matrix n)
{
	return (Matrix){ m.a * n.a + m.c * n.b, m.b * n.a + m.d * n.b,       m.a * n.c + m.c * n.d,
		         m.b * n.c + m.d * n.d, m.a * n.e + m.c * n.f + m.e, m.b * n.e + m.d * n.f + m.f };
}

Matrix matrix_inverse(Matrix m)
{
	double det = m.a * m.d - m.b * m.c;
	if (det == 0)
		return identity;
	return (Matrix){ m.d / det,
		         -m.b / det,
		         -m.c / det,
		         m.a / det,
		         (m.c * m.f - m.d * m.e) / det,
		         (m.b * m.e - m.a * m.f) / det };
}

int read_numbers(const char **text, double *numbers, int max)
{
	int count = 0;
	for (char *end = (char *)*text; count < max; *text = end) {
		*text += strspn(*text, " ,\t\r\n");
		double number = **text && strchr("+-.0123456789", **text) ? g_ascii_strtod(*text, &end) : NAN;
		if (!isfinite(number) || end == *text)
			break;
		numbers[count++] = number;
	}
	return count;
}

static Matrix matrix_named(const char *name, const double *n, int count)
{
	double angle = n[0] * G_PI / 180;
	if (g_str_has_prefix(name, "translate"))
		return (Matrix){ 1, 0, 0, 1, n[0], n[1] };
	if (g_str_has_prefix(name, "scale"))
		return (Matrix){ n[0], 0, 0, count > 1 ? n[1] : n[0], 0, 0 };
	if (g_str_has_prefix(name, "matrix"))
		return (Matrix){ n[0], n[1], n[2], n[3], n[4], n[5] };
	if (g_str_has_prefix(name, "rotate"))
		return multiply((Matrix){ cos(angle), sin(angle), -sin(angle), cos(angle), n[1], n[2] },
		                (Matrix){ 1, 0, 0, 1, -n[1], -n[2] });
	return g_str_has_prefix(name, "skewX") ? (Matrix){ 1, 0, tan(angle), 1, 0, 0 }
	                                       : (Matrix){ 1, tan(angle), 0, 1, 0, 0 };
}

Matrix matrix_of(const xmlNode *element)
{
	Matrix matrix = identity;
	for (const char *at = dom_get(element, "transform"); at && strchr(at, '(');) {
		const char *name = at + strspn(at, " ,)\t\r\n");
		double numbers[6] = { 0 };
		at = strchr(at, '(') + 1;
		int count = read_numbers(&at, numbers, G_N_ELEMENTS(numbers));
		matrix = multiply(matrix, matrix_named(name, numbers, count));
	}
	return matrix;
}

Matrix matrix_to_root(const xmlNode *element)
{
	Matrix matrix = identity;
	for (; element && element->type == XML_ELEMENT_NODE; element = element->parent)
		matrix = multiply(matrix_of(element), matrix);
	return matrix;
}

/* Control points count, and an arc is taken for its chord. */
static Box path_box(const char *data)
{
	static const char commands[] = "mlthvcsqa";
	static const int arities[] = { 2, 2, 2, 1, 1, 6, 4, 4, 7 };
	Box box = BOX_EMPTY;
	Point at = { 0, 0 }, start = at;
	for (char letter; data && (letter = *data++);) {
		char command = g_ascii_tolower(letter);
		if (command == 'z')
			at = start;
		if (!strchr(commands, command))
			continue;
		int arity = arities[strchr(commands, command) - commands];
		double n[7];
		for (bool is_first = true; read_numbers(&data, n, arity) == arity; is_first = false) {
			Point origin = letter == command ? at : (Point){ 0, 0 };
			if (arity == 1)
				at = command == 'h' ? (Point){ origin.x + n[0], at.y }
				                    : (Point){ at.x, origin.y + n[0] };
			for (int i = command == 'a' ? 5 : 0; i + 1 < arity; i += 2) {
				at = (Point){ origin.x + n[i], origin.y + n[i + 1] };
				box = with_point(box, at.x, at.y);
			}
			box = with_point(box, at.x, at.y);
			if (command == 'm' && is_first)
				start = at;
		}
	}
	return box;
}

static Box points_box(const char *points)
{
	Box box = BOX_EMPTY;
	for (double n[2]; points && read_numbers(&points, n, 2) == 2;)
		box = with_point(box, n[0], n[1]);
	return box;
}

Box shape_box(const xmlNode *element)
{
	if (dom_word_in(dom_name(element), "rect image foreignObject svg use")) {
		double x = dom_number(element, "x", 0), y = dom_number(element, "y", 0);
		return (Box){ x, y, x + dom_number(element, "width", -INFINITY),
			      y + dom_number(element, "height", 0) };
	}
	if (dom_is(element, "circle") || dom_is(element, "ellipse")) {
		double x = dom_number(element, "cx", 0), y = dom_number(element, "cy", 0),
		       r = dom_number(element, "r", 0);
		double rx = dom_number(element, "rx", r), ry = dom_number(element, "ry", r);
		return (Box){ x - rx, y - ry, x + rx, y + ry };
	}
	if (dom_is(element, "line"))
		return with_point(
		        with_point(BOX_EMPTY, dom_number(element, "x1", 0), dom_number(element, "y1", 0)),
		        dom_number(element, "x2", 0), dom_number(element, "y2", 0));
	return dom_is(element, "path") ? path_box(dom_get(element, "d"))
	                               : points_box(dom_get(element, "points"));
}
