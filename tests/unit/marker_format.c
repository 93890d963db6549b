#include "recorder/markers/format.h"

#include <stdint.h>

enum {
	ROUNDS = 5000
};

static const struct {
	const char *text;
	struct td_marker_field field;
} conversions[] = {
	{ "%d", { TD_MARKER_INTEGER, 4 } },         { "%hhu", { TD_MARKER_INTEGER, 1 } },
	{ "#n%hx", { TD_MARKER_INTEGER, 2 } },      { "0x%016llx", { TD_MARKER_INTEGER, 8 } },
	{ "%-5zd", { TD_MARKER_INTEGER, 8 } },      { "%.3lf", { TD_MARKER_REAL, 0 } },
	{ "%p", { TD_MARKER_POINTER, 0 } },         { "%c", { TD_MARKER_CHARACTER, 0 } },
	{ "%s", { TD_MARKER_STRING, UINT16_MAX } }, { "%.12s", { TD_MARKER_STRING, 12 } },
};

static const char *pick(GRand *random, const char *const *choices, int count)
{
	return choices[g_rand_int_range(random, 0, count)];
}

static void test_fields_come_back(void)
{
	static const char *const joints[] = { " ", "=", ": ", " = '" }, *const gaps[] = { " ", ", ",
		                                                                          " of 9%% " };
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int round = 0; round < ROUNDS; round++) {
		g_autoptr(GString) text = g_string_new(NULL);
		struct td_marker_layout expected = { .field_count = round % (TD_MAX_MARKER_FIELDS + 1) };
		for (int i = 0; i < expected.field_count; i++) {
			int chosen = g_rand_int_range(random, 0, G_N_ELEMENTS(conversions));
			expected.fields[i] = conversions[chosen].field;
			g_string_append_printf(text, "f%d%s%s", i, pick(random, joints, G_N_ELEMENTS(joints)),
			                       conversions[chosen].text);
			g_string_append(text, pick(random, gaps, G_N_ELEMENTS(gaps)));
		}
		g_auto(MarkerFormat) format = { 0 };
		g_autoptr(GError) error = NULL;
		marker_format_parse(&format, text->str, true, &error);
		g_assert_no_error(error);
		g_assert_cmpmem(&format.layout, sizeof format.layout, &expected, sizeof expected);
		for (int i = 0; i < expected.field_count; i++) {
			g_autofree char *member = g_strdup_printf(" _f%d;", i);
			g_assert_nonnull(strstr(format.fields_tsdl, member));
		}
	}
}

/* A program without root chooses the format, and nothing of it but a name may reach the metadata. */
static void test_any_text_gives_clean_members_or_an_error(void)
{
	static const char *const pieces[] = { "%", "%", "a ", "b", "#n", "d", "s", "p", "l",  "h",    ".",
		                              "*", "9", "0x", " ", "\"", ";", "}", "n", "\n", "\xff", "f" };
	g_autoptr(GRegex) members =
	        g_regex_new("\\A(\t\t(string|(integer|floating_point) \\{[\\w =;]+\\}) _[A-Za-z_]\\w*;\n)*"
	                    "(\t\ttd_u8 __marks_length;\n.*\n)?\\z",
	                    G_REGEX_RAW, 0, NULL);
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	for (int round = 0; round < 20 * ROUNDS; round++) {
		g_autoptr(GString) text = g_string_new(NULL);
		for (int i = round % 12; i > 0; i--)
			g_string_append(text, pick(random, pieces, G_N_ELEMENTS(pieces)));
		g_auto(MarkerFormat) format = { 0 };
		g_autoptr(GError) error = NULL;
		if (marker_format_parse(&format, text->str, round % 5 == 0, &error))
			g_assert_true(g_regex_match(members, format.fields_tsdl, 0, NULL));
		else
			g_assert_nonnull(error);
	}
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/marker-format/fields-come-back", test_fields_come_back);
	g_test_add_func("/marker-format/any-text", test_any_text_gives_clean_members_or_an_error);
	return g_test_run();
}
