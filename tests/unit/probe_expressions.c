/* The compiler of expressions, whose programs run in the module's interpreter. */
#include "recorder/spec/expression.h"
#include "tests/support/module.h"

#include <inttypes.h>

/* The slow twin of the compiler: an expression's text is made together with its value. */
typedef struct {
	uint64_t bits;
	bool is_unsigned; /* in 64 bits; narrower types count as signed */
	bool has_failed;
} Expected;

static const char *const type_names[] = { "s8", "u8", "s16", "u16", "s32", "u32", "s64", "u64" };
static const int input_types[INPUTS] = { 4, 7, 1, 6 };

static Expected narrow(Expected value, int type)
{
	int shift = 64 - (8 << type / 2);
	uint64_t high = value.bits << shift;
	return (Expected){ type % 2 ? high >> shift : (uint64_t)((int64_t)high >> shift), type == 7,
		           value.has_failed };
}

static Expected divide_as_c(Expected a, Expected b, bool is_remainder)
{
	Expected result = { 0, a.is_unsigned || b.is_unsigned, a.has_failed || b.has_failed || !b.bits };
	if (b.bits) {
		__int128 top = result.is_unsigned ? (__int128)a.bits : (int64_t)a.bits;
		__int128 bottom = result.is_unsigned ? (__int128)b.bits : (int64_t)b.bits;
		result.bits = is_remainder ? top % bottom : top / bottom;
	}
	return result;
}

static const char *const operators[] = { "+",  "-", "*", "&",  "|",  "^",  "<<", ">>", "==",
	                                 "!=", "<", ">", "<=", ">=", "&&", "||", "/",  "%" };

static Expected apply(int index, Expected a, Expected b)
{
	uint64_t x = a.bits, y = b.bits;
	bool is_unsigned = a.is_unsigned || b.is_unsigned;
	bool is_less = is_unsigned ? x < y : (int64_t)x < (int64_t)y;
	uint64_t shifted = a.is_unsigned ? x >> (y & 63) : (uint64_t)((int64_t)x >> (y & 63));
	const uint64_t results[] = { x + y,
		                     x - y,
		                     x * y,
		                     x & y,
		                     x | y,
		                     x ^ y,
		                     x << (y & 63),
		                     shifted,
		                     x == y,
		                     x != y,
		                     is_less,
		                     !is_less && x != y,
		                     is_less || x == y,
		                     !is_less,
		                     x && y,
		                     x || y };
	if (index >= 16)
		return divide_as_c(a, b, index == 17);
	bool skips_right = (index == 14 && !x) || (index == 15 && x);
	return (Expected){ results[index], index < 6 ? is_unsigned : index < 8 && a.is_unsigned,
		           a.has_failed || (b.has_failed && !skips_right) };
}

static Expected generate(GRand *random, int depth, GString *text);

static Expected generate_leaf(GRand *random, GString *text)
{
	int input = g_rand_int_range(random, 0, INPUTS), type = g_rand_int_range(random, 0, 8);
	uint64_t number = random_number(random), loaded = 0;
	switch (g_rand_int_range(random, 0, 3)) {
	case 0:
		g_string_append_c(text, 'a' + input);
		return narrow((Expected){ .bits = inputs[input] }, input_types[input]);
	case 1:
		g_string_append_printf(text, "0x%" PRIx64, number);
		return (Expected){ number, number > INT64_MAX, false };
	default:
		number %= MEMORY_START + MEMORY_BYTES;
		g_string_append_printf(text, "((%s *)%" PRIu64 ")[1]", type_names[type], number);
		bool is_read = td_read(&loaded, number + (1 << type / 2), 1 << type / 2);
		return narrow((Expected){ loaded, false, !is_read }, type);
	}
}

static Expected generate_operation(GRand *random, int depth, GString *text)
{
	int choice = g_rand_int_range(random, -12, G_N_ELEMENTS(operators));
	if (choice < -4) {
		g_string_append_printf(text, "(%s)", type_names[choice + 12]);
		return narrow(generate(random, depth, text), choice + 12);
	}
	if (choice < -1)
		g_string_append_c(text, "-~!"[choice + 4]);
	Expected a = generate(random, depth, text);
	if (choice < -1)
		return (Expected){ choice == -4   ? -a.bits
			           : choice == -3 ? ~a.bits
			                          : !a.bits,
			           choice != -2 && a.is_unsigned, a.has_failed };
	g_string_append_printf(text, " %s ", choice < 0 ? "?" : operators[choice]);
	Expected b = generate(random, depth, text);
	if (choice >= 0)
		return apply(choice, a, b);
	g_string_append(text, " : ");
	Expected c = generate(random, depth, text), chosen = a.bits ? b : c;
	return (Expected){ chosen.bits, b.is_unsigned || c.is_unsigned, a.has_failed || chosen.has_failed };
}

static Expected generate(GRand *random, int depth, GString *text)
{
	if (!depth || !g_rand_int_range(random, 0, 6))
		return generate_leaf(random, text);
	g_string_append_c(text, '(');
	Expected value = generate_operation(random, depth - 1, text);
	g_string_append_c(text, ')');
	return value;
}

/* Returns false if the text does not compile. */
static bool evaluate(const char *text, Expected *value)
{
	static Kernel *kernel;
	if (!kernel)
		kernel = kernel_new(&(KernelFiles){ .root = "/nonexistent" });
	g_autoptr(xmlDoc) document = xmlNewDoc(NULL);
	g_auto(Scope) scope;
	scope_init(&scope, kernel, NULL, document);
	static const char *const names[INPUTS] = { "a", "b", "c", "d" };
	for (int i = 0; i < INPUTS; i++) {
		Variable variable = { .type = ctype_builtin(type_names[input_types[i]]),
			              .home = HOME_INPUT,
			              .word = i };
		scope_bind(&scope, names[i], operand_of_variable(&variable));
	}
	Operand result;
	g_autoptr(GError) error = NULL;
	bool is_compiled = expression_compile_scalar(&scope, text, &result, &error);
	g_assert_true(is_compiled == !error);
	if (!is_compiled)
		return false;
	emit_put(&scope.emitter, operand_to_source(&scope.emitter, result), 8, 1);
	g_assert_cmphex(scope.emitter.used, ==, scope.emitter.pinned);
	const u8 *event = NULL;
	int size = run((Instruction *)scope.emitter.code->data, scope.emitter.length, &event);
	value->has_failed = scratch->is_marked;
	g_assert_cmpint(size, ==, value->has_failed ? 12 : 8);
	memcpy(&value->bits, event, 8);
	return true;
}

static void test_random_expressions(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	for (size_t i = 0; i < MEMORY_BYTES; i++)
		memory[i] = g_rand_int(random);
	for (int round = 0; round < 20000; round++) {
		inputs[round % INPUTS] = random_number(random);
		g_autoptr(GString) text = g_string_new(NULL);
		Expected wanted = generate(random, 1 + round % 5, text), found;
		if (!evaluate(text->str, &found) || found.bits != wanted.bits ||
		    found.has_failed != wanted.has_failed)
			g_error("%s is not %#" PRIx64 " (failed: %d)", text->str, wanted.bits,
			        wanted.has_failed);
	}
}

#define ASSERT_AS_C(expression)                                                                              \
	do {                                                                                                 \
		Expected found;                                                                              \
		g_assert_true(evaluate(#expression, &found));                                                \
		g_assert_cmpint(found.bits, ==, (expression));                                               \
	} while (0)

#pragma GCC diagnostic ignored "-Wparentheses"
static void test_precedence(void)
{
	ASSERT_AS_C(7 - 2 - 1 + 3 * 4 % 5);
	ASSERT_AS_C(1 << 2 + 1 > 7 == 1);
	ASSERT_AS_C(6 & 3 == 3 | 8 ^ 12 & 4);
	ASSERT_AS_C(1 || 2 && 0);
	ASSERT_AS_C(0 ? 1 : 0 ? 2 : 3 + 010);
	ASSERT_AS_C(-(u8)258 * ~1UL / 2);
}

static void test_random_text(void)
{
	/* clang-format off */
	static const char *const tokens[] = {
		"a", "b", "1", "0x", "(", ")", "(", ")", "*", "&", "-", "+", "[", "]", "->", ".", "?", ":", "==",
		"\"s*\"", "\"", ",", " ", "not ", "u8", "char", "(char *)", "(void *)", "fls(", "sizeof(", "$cpu",
		"$current", "$entry(", "container_of(", "per_cpu_ptr(", "\xc3", "&&", "struct ",
	};
	/* clang-format on */
	g_autoptr(GRand) random = g_rand_new_with_seed(3);
	int compiled = 0;
	for (int round = 0; round < 30000; round++) {
		g_autoptr(GString) text = g_string_new(NULL);
		for (int left = g_rand_int_range(random, 0, 7); left; left--)
			g_string_append(text, tokens[g_rand_int_range(random, 0, G_N_ELEMENTS(tokens))]);
		Expected value;
		compiled += evaluate(text->str, &value);
	}
	g_assert_cmpint(compiled, >, 300);
}

int main(int argc, char **argv)
{
	prepare_module();
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/expressions/random", test_random_expressions);
	g_test_add_func("/expressions/precedence", test_precedence);
	g_test_add_func("/expressions/random-text", test_random_text);
	return g_test_run();
}
