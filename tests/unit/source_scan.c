#include "source/config.h"
#include "source/scan.h"

#define CONFIG "#\nCONFIG_ON=y\nCONFIG_MODULE=m\n# CONFIG_OFF is not set\n"
#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

/* A line for each hit: kind, name, holder, line, and "-" if it is not compiled. */
static char *describe_hits(const char *path, Span text)
{
	g_autoptr(GArray) hits = scan_source(path, text, span_of(CONFIG));
	GString *out = g_string_new(NULL);
	for (guint i = 0; i < hits->len; i++) {
		const Hit *hit = &g_array_index(hits, Hit, i);
		g_string_append_printf(out, "%c %.*s %.*s %u%s\n", "fsctd"[hit->kind],
		                       (int)span_length(hit->name), hit -> name.at,
		                       (int)span_length(hit->function), hit->function.at,
		                       span_line_of(text, hit->name.at), hit->excluded ? " -" : "");
	}
	return g_string_free(out, false);
}

static void assert_hits(const char *path, const char *text, const char *expected)
{
	g_autofree char *found = describe_hits(path, span_of(text));
	g_assert_cmpstr(found, ==, expected);
}

static void test_forms(void)
{
	assert_hits(
	        "a.c",
	        "#ifdef CONFIG_OFF\nSYSCALL_DEFINE1(go, int, a)\n#else\nSYSCALL_DEFINE0(go)\n#endif\n{\n}\n",
	        "s go go 2 -\ns go go 4\n");
	assert_hits("a.c", "COMPAT_SYSCALL_DEFINE1(go, int, a)\n{\n\ttrace_went(a);\n}\n",
	            "c go go 1\nt went go 3\n");
	assert_hits("a.c", "DEFINE_HANDLER(on_tick)\n{\n}\nstatic int IS_ODD(int n) { return n & 1; }",
	            "f on_tick on_tick 1\nf IS_ODD IS_ODD 4\n");
	assert_hits("a.h",
	            "TRACE_EVENT(one,\n\tTP_PROTO(int a),\n\tTP_fast_assign({ x; })\n);\nDEFINE_EVENT(class, "
	            "two,\n)\n",
	            "d one one 1\nd two two 5\n");
	assert_hits("a.h", "#define note(x) \\\n\tdo { trace_noted_rcuidle(x); } while (0)\n",
	            "t noted note 2\n");
	assert_hits("a.c", "#if 0\nint f(int a) {\n#else\nint f(long a) {\n#endif\n}\nint g(void) {}",
	            "f f f 2 -\nf f f 4\nf g g 7\n");
	assert_hits("a.S", "\t.text\nSYM_FUNC_START(copy)\n\tret\nSYM_FUNC_END(copy)\n", "f copy copy 2\n");
}

static void test_prototype(void)
{
	Span text = span_of("MODULE_THING(x)\nstatic int\nf(struct urb *urb, /* sent */\n\t  int "
	                    "n)\n\t__must_hold(l)\n{\n}\n");
	g_autoptr(GArray) hits = scan_source("a.c", text, span_of(""));
	g_assert_cmpuint(hits->len, ==, 1);
	g_autofree char *prototype = scan_flatten(g_array_index(hits, Hit, 0).head);
	g_assert_cmpstr(prototype, ==, "static int f(struct urb *urb, int n)");
	g_assert_cmpuint(span_line_of(text, g_array_index(hits, Hit, 0).end), ==, 7);
}

static void test_conditions(void)
{
	static const struct {
		const char *text;
		Truth truth;
	} cases[] = {
		{ "CONFIG_ON /* why */", TRUTH_YES },
		{ "defined CONFIG_OFF", TRUTH_NO },
		{ "defined(CONFIG_MODULE)", TRUTH_NO },
		{ "IS_ENABLED(CONFIG_MODULE)", TRUTH_YES },
		{ "!defined(CONFIG_OFF) && \\\n (CONFIG_ON || other)", TRUTH_YES },
		{ "defined(CONFIG_OFF) && defined(other)", TRUTH_NO },
		{ "defined(CONFIG_OFF) || defined(other)", TRUTH_UNKNOWN },
		{ "CONFIG_ON > 2", TRUTH_UNKNOWN },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		g_assert_cmpint(config_evaluate(span_of(CONFIG), span_of(cases[i].text)), ==, cases[i].truth);
	Span makefile =
	        span_of("obj-$(CONFIG_OFF) += a.o \\\n\tb.o\nobj-$(CONFIG_MODULE) += ab.o\nobj-y += c.o\n");
	g_assert_cmpint(config_builds(span_of(CONFIG), makefile, "b.o"), ==, TRUTH_NO);
	g_assert_cmpint(config_builds(span_of(CONFIG), makefile, "ab.o"), ==, TRUTH_YES);
	g_assert_cmpint(config_builds(span_of(CONFIG), makefile, "c.o"), ==, TRUTH_UNKNOWN);
	makefile =
	        span_of("ifeq ($(CONFIG_ON),y)\n obj-y += a.o\nelse\n obj-y += b.o\nendif\nobj-y += c.o\n");
	g_assert_cmpint(config_builds(span_of(CONFIG), makefile, "a.o"), ==, TRUTH_UNKNOWN);
	g_assert_cmpint(config_builds(span_of(CONFIG), makefile, "b.o"), ==, TRUTH_NO);
	g_assert_cmpint(config_builds(span_of(CONFIG), makefile, "c.o"), ==, TRUTH_UNKNOWN);
}

static uint32_t current_line(const GString *text)
{
	return span_line_of((Span){ text->str, text->str + text->len }, text->str + text->len);
}

static void append_body(GRand *random, GString *text, GString *expected, int number)
{
	static const char *const decoys[] = {
		"\tif (a) { b('}', '\\'', \"\\\"}\"); }\n",
		"\t/* trace_no(1); }\n}\n*/\n",
		"\t// trace_no(1); } \\\n}\n",
		"\tf(\"trace_no(1)\"); ftrace_no(1); ops.trace_no(1); trace_variable = 1;\n",
		"#ifdef A\n\tif (a) {\n#else\n\tif (b) {\n#endif\n\t}\n",
		"#define BRACE {\n",
	};
	for (int i = g_rand_int_range(random, 0, 6); i > 0; i--) {
		if (g_rand_boolean(random)) {
			g_string_append(text, PICK(random, decoys));
			continue;
		}
		g_string_append_printf(expected, "t e%d f%d %u\n", i, number, current_line(text));
		g_string_append_printf(text, "\ttrace_e%d(a,\n\t\tg(b));\n", i);
	}
}

/* Writes C that is meant to mislead, and what a correct scanner finds in it. */
static void generate(GRand *random, GString *text, GString *expected)
{
	static const char *const decoys[] = {
		"int declared(int a);\n",
		"struct __aligned(8) s { int (*method)(int); } __attribute__((packed));\n",
		"static struct s v = MAKE(1) { .a = f(1), };\n",
		"static DEFINE_LOCK(l);\n",
		"NO_SEMICOLON(x, y)\n",
		"/* int commented(void)\n{\n} */\n",
		"#define BODY(n) int n(void) \\\n{ \\\n}\n",
		"#include <a/b.h> /* {\n*/\n",
		"const char *s = \"int quoted(void) {\";\n",
		"enum { A = (1 << 2), B };\n",
	};
	static const char *const heads[][2] = {
		{ "int ", "(void)" },
		{ "static inline struct s *\n", " (int a,\n\tvoid (*callback)(int))" },
		{ "static __printf(1, 2) void ", "(const char *f, ...) /* ) */" },
		{ "void __init ", "(int a)\n\t__acquires(l) __releases(m)" },
		{ "void (*", "(int a))(int)" },
	};
	for (int i = 0; i < 20; i++) {
		if (g_rand_boolean(random)) {
			g_string_append(text, PICK(random, decoys));
			continue;
		}
		const char *const *head = PICK(random, heads);
		g_string_append(text, head[0]);
		g_string_append_printf(expected, "f f%d f%d %u\n", i, i, current_line(text));
		g_string_append_printf(text, "f%d%s%s{\n", i, head[1], g_rand_boolean(random) ? "\n" : " ");
		append_body(random, text, expected, i);
		g_string_append(text, "}\n");
	}
}

static void test_generated(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int round = 0; round < 1000; round++) {
		g_autoptr(GString) text = g_string_new(NULL), expected = g_string_new(NULL);
		generate(random, text, expected);
		assert_hits("a.c", text->str, expected->str);
		g_string_replace(text, "\n", "\r\n", 0);
		assert_hits("a.c", text->str, expected->str);
	}
}

static void assert_within(Span span, Span text)
{
	g_assert_true(text.at <= span.at && span.at <= span.end && span.end <= text.end);
}

static void test_damaged(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	for (int round = 0; round < 5000; round++) {
		g_autoptr(GString) text = g_string_new("\n"), expected = g_string_new(NULL);
		generate(random, text, expected);
		for (int i = 0; i < 20; i++)
			text->str[g_rand_int_range(random, 0, text->len)] =
			        PICK(random, "{}()\"'\\/*#\n=;\xff");
		size_t length = g_rand_int_range(random, 1, text->len);
		g_autofree char *exact = g_memdup2(text->str, length);
		Span whole = { exact, exact + length };
		g_autoptr(GArray) hits = scan_source(round % 10 ? "a.c" : "a.S", whole, span_of(CONFIG));
		for (guint i = 0; i < hits->len; i++) {
			const Hit *hit = &g_array_index(hits, Hit, i);
			assert_within(hit->head, whole);
			assert_within(hit->name, hit->head);
			assert_within(hit->arguments, whole);
			assert_within((Span){ hit->name.at, hit->end + 1 }, whole);
			g_free(scan_flatten(hit->head));
		}
	}
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/source-scan/forms", test_forms);
	g_test_add_func("/source-scan/prototype", test_prototype);
	g_test_add_func("/source-scan/conditions", test_conditions);
	g_test_add_func("/source-scan/generated", test_generated);
	g_test_add_func("/source-scan/damaged", test_damaged);
	return g_test_run();
}
