/* The module's verifier and interpreter, built against stand-ins for the kernel, and the compiler above them.
 */
#include "recorder/spec/expression.h"

#include <assert.h>
#include <inttypes.h>
#include <sys/mman.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef __u64 u64;
typedef int64_t s64;

#define noinline __attribute__((noinline))
#define likely(condition) (condition)
#define unlikely(condition) (condition)
#define min MIN
#define min_t(type, a, b) MIN((type)(a), (type)(b))
#define ARRAY_SIZE G_N_ELEMENTS
#define READ_ONCE(variable) (variable)
#define WRITE_ONCE(variable, value) ((variable) = (value))
#define cmpxchg64 __sync_val_compare_and_swap
#define hash_64(value, bits) ((value)*0x9e3779b97f4a7c15 >> (64 - (bits)))
#define fls64(value) ((value) ? 64 - __builtin_clzll(value) : 0)
#define swab64 __builtin_bswap64
#define current 0x1000
#define nr_cpu_ids 2
#define cpu_possible(cpu) true
#define per_cpu_offset(cpu) ((cpu)*64)
#define raw_smp_processor_id() 1
#define td_arch_is_kernel(address) false
#define pagefault_disable()
#define pagefault_enable()

enum {
	MEMORY_START = 0x1000,
	MEMORY_BYTES = 0x2000,
	INPUTS = 4,
	SAVED = 2
};

static u8 memory[MEMORY_BYTES];

static bool td_read(void *to, u64 address, u32 size)
{
	if (address < MEMORY_START || address - MEMORY_START > MEMORY_BYTES - size)
		return false;
	memcpy(to, memory + address - MEMORY_START, size);
	return true;
}

static long td_read_text(u8 *to, u64 address, u32 size)
{
	u32 length = 0;
	for (bool is_read; length < size; length++)
		if (!(is_read = td_read(to + length, address + length, 1)) || !to[length])
			return is_read ? (long)length : -1;
	return length;
}

#include "module/interpreter.c" /* NOLINT(bugprone-suspicious-include) */

/* The walks need a real kernel. These write as much as they may. */
bool td_tree_first(u64 node, u64 *found)
{
	return td_read(found, node, sizeof(*found));
}

bool td_tree_next(u64 node, u64 *found)
{
	return td_tree_first(node + 8, found);
}

bool td_next_mapping(u64 mm, u64 address, u64 *found)
{
	return td_tree_first(mm + address, found);
}

u64 td_file_path(u64 file)
{
	return file;
}

enum td_outcome td_path_name(G_GNUC_UNUSED u64 path, char *name, u32 size)
{
	memset(name, '/', size - 1);
	name[size - 1] = '\0';
	return TD_CUT;
}

u32 td_kernel_stack(G_GNUC_UNUSED u64 caller, void *frames, u32 limit)
{
	memset(frames, 1, limit * sizeof(u64));
	return limit;
}

u32 td_user_stack(void *offsets, u32 limit)
{
	memset(offsets, 1, limit * sizeof(u32));
	return limit;
}

/* Memory that ends at a page which faults. */
static void *fenced(size_t size)
{
	size_t page = sysconf(_SC_PAGESIZE), rounded = (size + page - 1) / page * page;
	u8 *start = mmap(NULL, rounded + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	g_assert_cmpint(mprotect(start + rounded, page, PROT_NONE), ==, 0);
	return start + rounded - size;
}

static struct td_scratch *scratch;
static u64 *inputs;
static struct td_hit hit;

/* Returns -2 if the verifier refuses the program. */
static int run(const Instruction *code, size_t length, const u8 **event)
{
	struct td_program program = { .code = code, .length = length };
	if (td_program_verify(&program, INPUTS, SAVED))
		return -2;
	int size = td_program_run(&program, &hit, scratch, event);
	g_assert_true(size == -1 ||
	              (*event >= scratch->bytes && *event + size <= scratch->bytes + TD_MAX_EVENT_BYTES));
	return size;
}

static int64_t random_number(GRand *random)
{
	static const int64_t edges[] = { 0,   1,    -1,        2,         7,         63,       64,
		                         255, 4096, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX };
	switch (g_rand_int_range(random, 0, 3)) {
	case 0:
		return edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))];
	case 1:
		return g_rand_int_range(random, 0, MEMORY_START + MEMORY_BYTES + 16);
	default:
		return (int64_t)((uint64_t)g_rand_int(random) << 32 | g_rand_int(random));
	}
}

static u8 random_operand(GRand *random)
{
	return g_rand_int_range(random, 0, 8)
	               ? TD_OPERAND(g_rand_int_range(random, 0, 3), g_rand_int_range(random, 0, 6))
	               : g_rand_int_range(random, 0, 256);
}

static Instruction random_instruction(GRand *random, int length)
{
	return (Instruction){
		.op = g_rand_int_range(random, 0, TD_OPS + 1),
		.dst = g_rand_boolean(random) ? random_operand(random) : 0,
		.a = random_operand(random),
		.b = random_operand(random),
		.size = g_rand_boolean(random) ? g_rand_int_range(random, 0, 4) : random_number(random),
		.mark = g_rand_boolean(random) ? g_rand_int(random) : 0,
		.n = g_rand_boolean(random) ? g_rand_int_range(random, 0, length + 2) : random_number(random),
		.imm = random_number(random),
	};
}

/* Each program is changed at one place at a time, and keeps the changes that the verifier accepts. */
static void test_random_programs(void)
{
	enum {
		LENGTH = 24
	};
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	int accepted = 0, largest = 0;
	for (int program = 0; program < 60; program++) {
		Instruction code[LENGTH] = { 0 };
		for (size_t i = 0; i < MEMORY_BYTES; i++)
			memory[i] = g_rand_int(random) | (program & 1);
		for (int change = 0; change < 400; change++) {
			Instruction *place = &code[g_rand_int_range(random, 0, LENGTH)], before = *place;
			*place = random_instruction(random, LENGTH);
			inputs[change % INPUTS] = random_number(random);
			const u8 *event = NULL;
			int size = run(code, LENGTH, &event);
			if (size == -2)
				*place = before;
			accepted += size != -2;
			largest = MAX(largest, size);
		}
	}
	g_assert_cmpint(accepted, >, 1000);
	g_assert_cmpint(largest, >, TD_MAX_PASS_BYTES);
}

static void test_limits(void)
{
	const u8 *event = NULL;
	Instruction full[5] = { [0 ... 3] = { .op = TD_OP_COPY, .n = TD_MAX_TEXT_BYTES },
		                { .op = TD_OP_PUT, .size = 1 } };
	g_assert_cmpint(run(full, 4, &event), ==, TD_MAX_PASS_BYTES);
	g_assert_cmpint(run(full, 5, &event), ==, -2);

	static const Instruction nothing[TD_MAX_INSTRUCTIONS + 1];
	g_assert_cmpint(run(nothing, TD_MAX_INSTRUCTIONS, &event), ==, 0);
	g_assert_cmpint(run(nothing, TD_MAX_INSTRUCTIONS + 1, &event), ==, -2);

	const Instruction refused[] = {
		{ .op = TD_OPS },
		{ .op = TD_OP_ADD, .dst = TD_CURRENT },
		{ .op = TD_OP_ADD, .dst = TD_OPERAND(TD_BANK_INPUT, 0) },
		{ .op = TD_OP_ADD, .dst = TD_OPERAND(TD_BANK_SAVED, SAVED) },
		{ .op = TD_OP_REQUIRE, .a = TD_OPERAND(TD_BANK_INPUT, INPUTS) },
		{ .op = TD_OP_JUMP_IF, .n = 0 },
		{ .op = TD_OP_JUMP_IF, .n = 2 },
		{ .op = TD_OP_LIST, .size = TD_MAX_LIST_DEPTH },
		{ .op = TD_OP_STRING, .n = 0 },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
		g_assert_cmpint(run(&refused[i], 1, &event), ==, -2);
}

static void test_endless_loops(void)
{
	const u8 *event = NULL;
	const Instruction idle[] = { { .op = TD_OP_AGAIN, .mark = 7 } };
	const u8 truncated[] = { 1, 7, TD_TRUNCATED, 0 };
	int size = run(idle, 1, &event);
	g_assert_cmpmem(event, size, truncated, sizeof(truncated));

	const Instruction failing[] = { { .op = TD_OP_COPY, .size = 1, .mark = 1, .n = 8 },
		                        { .op = TD_OP_AGAIN } };
	size = run(failing, 2, &event);
	g_assert_cmpint(size, >, TD_MAX_PASS_BYTES);
	event += size - 3 * TD_MAX_MARKS - 1;
	g_assert_cmpint(event[0], ==, TD_MAX_MARKS);
	g_assert_cmpint(event[1 + 3 * (TD_MAX_MARKS - 2) + 1], ==, TD_UNREADABLE);
	g_assert_cmpint(event[1 + 3 * (TD_MAX_MARKS - 1) + 1], ==, TD_MORE_MARKS);
}

static void test_string_ends(void)
{
	const u8 *event = NULL;
	memset(memory, 'a', sizeof(memory));
	memory[MEMORY_BYTES - 1] = '\0';
	Instruction string = {
		.op = TD_OP_STRING, .mark = 1, .n = 4, .imm = MEMORY_START + MEMORY_BYTES - 4
	};
	int size = run(&string, 1, &event);
	g_assert_cmpmem(event, size, "aaa", 4);
	string.imm--;
	size = run(&string, 1, &event);
	g_assert_cmpmem(event, size, "aaa\0\1\1\1\0", 8);
	memory[MEMORY_BYTES - 1] = 'a';
	string.imm += 3;
	size = run(&string, 1, &event);
	g_assert_cmpmem(event, size, "aa\0\1\1\0\0", 7);
}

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
	static const char *const tokens[] = { "a",
		                              "b",
		                              "1",
		                              "0x",
		                              "(",
		                              ")",
		                              "(",
		                              ")",
		                              "*",
		                              "&",
		                              "-",
		                              "+",
		                              "[",
		                              "]",
		                              "->",
		                              ".",
		                              "?",
		                              ":",
		                              "==",
		                              "\"s*\"",
		                              "\"",
		                              ",",
		                              " ",
		                              "not ",
		                              "u8",
		                              "char",
		                              "(char *)",
		                              "(void *)",
		                              "fls(",
		                              "sizeof(",
		                              "$cpu",
		                              "$current",
		                              "$entry(",
		                              "container_of(",
		                              "per_cpu_ptr(",
		                              "\xc3",
		                              "&&",
		                              "struct " };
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
	static struct td_addresses addresses;
	scratch = fenced(sizeof(*scratch));
	inputs = fenced(INPUTS * sizeof(u64));
	hit = (struct td_hit){ .inputs = inputs,
		               .saved = fenced(SAVED * sizeof(u64)),
		               .addresses = &addresses };
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/programs/random", test_random_programs);
	g_test_add_func("/programs/limits", test_limits);
	g_test_add_func("/programs/endless-loops", test_endless_loops);
	g_test_add_func("/programs/string-ends", test_string_ends);
	g_test_add_func("/expressions/random", test_random_expressions);
	g_test_add_func("/expressions/precedence", test_precedence);
	g_test_add_func("/expressions/random-text", test_random_text);
	return g_test_run();
}
