/* The parsers of a view's text, on seeded random input. */
#include "view/render/condition.h"
#include "view/render/css.h"
#include "view/render/geometry.h"

#define ROUNDS 20000

static char *soup(GRand *random, const char *const *pieces, int count)
{
	GString *text = g_string_new(NULL);
	for (int length = g_rand_int_range(random, 0, 14); length > 0; length--)
		g_string_append(text, pieces[g_rand_int_range(random, 0, count)]);
	return g_string_free(text, false);
}

static void test_css_never_fetches(void)
{
	static const char *const pieces[] = { "url(",  "URL",        "u",     "rl(", "(",      ")",
		                              "\\75 ", "\\",         "\\5c ", "@",   "import", "@import",
		                              ";",     "'",          "\"",    "#a",  "data:",  "x",
		                              " ",     "image-set(", "src(",  "/*" };
	g_autoptr(GRegex) fetch =
	        g_regex_new("\\\\|@import|(src|image|image-set)\\(|url\\((?!\\s*['\"]?(#|data:))",
	                    G_REGEX_CASELESS, 0, NULL);
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int round = 0; round < ROUNDS; round++) {
		g_autofree char *text = soup(random, pieces, G_N_ELEMENTS(pieces));
		g_autofree char *clean = css_clean(text);
		if (g_regex_match(fetch, clean, 0, NULL))
			g_error("'%s' became '%s'", text, clean);
		if (!g_regex_match(fetch, text, 0, NULL))
			g_assert_cmpstr(clean, ==, text);
	}
}

/* Appends a random condition on the fields f0 to f3, where fN is N, and gives its truth. */
static bool make_condition(GRand *random, GString *text, int depth)
{
	int a = g_rand_int_range(random, 0, 4), b = g_rand_int_range(random, -1, 4);
	switch (g_rand_int_range(random, 0, depth > 0 ? 6 : 3)) {
	case 0:
		g_string_append_printf(text, "f%d<%d", a, b);
		return a < b;
	case 1:
		g_string_append_printf(text, "f%d != %d", a, b);
		return a != b;
	case 2:
		g_string_append_printf(text, "f%d & 0x2", a);
		return a & 2;
	case 3:
		g_string_append(text, a & 1 ? "not " : "!");
		return !make_condition(random, text, depth - 1);
	default:
		g_string_append(text, "(");
		bool first = make_condition(random, text, depth - 1);
		g_string_append(text, a & 1 ? " or " : "||");
		bool second = make_condition(random, text, depth - 1);
		g_string_append(text, a & 2 ? " and " : "&&");
		bool third = make_condition(random, text, depth - 1);
		g_string_append(text, ")");
		return first || (second && third);
	}
}

static Operand resolve_digit(G_GNUC_UNUSED void *context, const char *path)
{
	return (Operand){ .text = *path == 'f' ? g_strdup(path + 1) : NULL };
}

static void test_conditions(void)
{
	static const char *const pieces[] = { "f1", "(",    ")",        "{{",         "}}", "'",
		                              "\"", "&",    "==",       "<",          "-",  "1",
		                              " ",  "not ", " changed", " contains ", "[",  "$" };
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	for (int round = 0; round < ROUNDS; round++) {
		g_autoptr(GString) text = g_string_new(NULL);
		g_autoptr(GError) error = NULL;
		bool expected = make_condition(random, text, 3);
		g_assert_cmpint(condition_test(text->str, resolve_digit, NULL, &error), ==, expected);
		g_assert_no_error(error);

		g_autofree char *junk = soup(random, pieces, G_N_ELEMENTS(pieces));
		g_assert_false(condition_test(junk, resolve_digit, NULL, &error) && error);
	}
}

static Box box_of_path(const char *data, const char *transform)
{
	xmlNode *path = xmlNewNode(NULL, BAD_CAST "path");
	dom_set(path, "d", data);
	dom_set(path, "transform", transform);
	Box box = box_transform(shape_box(path), matrix_of(path));
	xmlFreeNode(path);
	return box;
}

static void test_paths(void)
{
	Box box = box_of_path("m10,20 5-5h10v30z l-4 0", "translate(100)rotate(90), scale(2 1)");
	g_assert_cmpfloat_with_epsilon(box.left, 55, 1e-9);
	g_assert_cmpfloat_with_epsilon(box.right, 85, 1e-9);
	g_assert_cmpfloat_with_epsilon(box.top, 12, 1e-9);
	g_assert_cmpfloat_with_epsilon(box.bottom, 50, 1e-9);

	static const char *const pieces[] = { "M", "a",     "c", "z", "h", "1 ",    "-",
		                              ".", "1e999", ",", "(", ")", "scale(" };
	g_autoptr(GRand) random = g_rand_new_with_seed(3);
	for (int round = 0; round < ROUNDS; round++) {
		g_autofree char *junk = soup(random, pieces, G_N_ELEMENTS(pieces));
		box = box_of_path(junk, junk);
		g_assert_true(box_is_empty(box) || isfinite(box.right - box.left));
	}
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/view/css-never-fetches", test_css_never_fetches);
	g_test_add_func("/view/conditions", test_conditions);
	g_test_add_func("/view/paths", test_paths);
	return g_test_run();
}
