#include "base/text.h"

#include "base/cleanup.h"

#include <math.h>

typedef void (*Append)(GString *out, const char *text, size_t length);

static void check(Append append, const char *text, const char *expected)
{
	g_autoptr(GString) out = g_string_new(NULL);
	append(out, text, strlen(text));
	g_assert_cmpstr(out->str, ==, expected);
}

static void test_escapes(void)
{
	check(text_append_json, "a\"\\\n\xff\xc3\xa9", "\"a\\\"\\\\\\n\xef\xbf\xbd\xc3\xa9\"");
	check(text_append_terminal, "\033[31m\xc2\x9b\n", "\\x1b[31m\\u009b\\n");
	check(text_append_quoted, "say \"a\\b\"", "\"say \\\"a\\\\b\\\"\"");
	check(text_append_csv, "plain", "plain");
	check(text_append_csv, "=1+1", "'=1+1");
	check(text_append_csv, " @a,\"b\"", "\"' @a,\"\"b\"\"\"");
}

static void test_any_bytes_make_json(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int round = 0; round < 5000; round++) {
		char text[16];
		for (size_t i = 0; i < sizeof text; i++)
			text[i] = g_rand_int_range(random, 0, 256);
		g_autoptr(GString) out = g_string_new(NULL);
		text_append_json(out, text, sizeof text);
		g_autoptr(json_t) parsed = json_loads(out->str, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
		g_assert_true(json_is_string(parsed));
	}
}

static void check_integer(uint64_t bits)
{
	g_autoptr(GString) out = g_string_new(NULL);
	text_append_unsigned(out, bits);
	text_append_signed(text_append(out, " "), (int64_t)bits);
	text_append_hex(text_append(out, " "), bits);
	g_autofree char *expected = g_strdup_printf("%ju %jd 0x%jx", bits, (int64_t)bits, bits);
	g_assert_cmpstr(out->str, ==, expected);
}

static void test_numbers_read_back(void)
{
	for (uint64_t power = 1, i = 0; i < 20; power *= 10, i++) {
		check_integer(power - 1);
		check_integer(power);
	}
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	g_autoptr(GString) out = g_string_new(NULL);
	for (int round = 0; round < 5000; round++) {
		uint64_t bits = ((uint64_t)g_rand_int(random) << 32 | g_rand_int(random)) >> round % 64;
		check_integer(bits);

		double real;
		memcpy(&real, &bits, sizeof real);
		if (!isfinite(real))
			continue;
		text_append_real(g_string_truncate(out, 0), real);
		g_assert_cmpfloat(g_ascii_strtod(out->str, NULL), ==, real);
		g_assert_nonnull(strpbrk(out->str, ".e"));
	}
}

static void test_nearest(void)
{
	const char *const names[] = { "f_pos", "f_flags", "f_inode" };
	g_assert_cmpstr(text_nearest("f_flag", names, 3), ==, "f_flags");
	g_assert_null(text_nearest("mapping", names, 3));
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/text/escapes", test_escapes);
	g_test_add_func("/text/any-bytes-make-json", test_any_bytes_make_json);
	g_test_add_func("/text/numbers-read-back", test_numbers_read_back);
	g_test_add_func("/text/nearest", test_nearest);
	return g_test_run();
}
