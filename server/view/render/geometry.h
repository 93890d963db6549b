/* Boxes and transforms of SVG elements, near enough for layout: strokes and markers are left out. */
#pragma once

#include "base/dom.h"

#include <math.h>

typedef struct {
	double x, y;
} Point;

typedef struct {
	double left, top, right, bottom;
} Box;

/* SVG's matrix(a b c d e f). */
typedef struct {
	double a, b, c, d, e, f;
} Matrix;

#define BOX_EMPTY ((Box){ INFINITY, INFINITY, -INFINITY, -INFINITY })

static inline bool box_is_empty(Box box)
{
	return !(box.left <= box.right && box.top <= box.bottom);
}

Box box_union(Box a, Box b);
Box box_transform(Box box, Matrix matrix);

/* From an element's own coordinates to its parent's, and to the root's. */
Matrix matrix_of(const xmlNode *element);
Matrix matrix_to_root(const xmlNode *element);
Matrix matrix_inverse(Matrix matrix);

/* In the element's own coordinates. Empty for text, groups and anything that is not drawn. */
Box shape_box(const xmlNode *element);

/* Reads up to max numbers, separated by blanks or commas, and moves *text past them. */
int read_numbers(const char **text, double *numbers, int max);
