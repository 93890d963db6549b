/* The module's verifier and interpreter. */
#include "tests/support/module.h"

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

int main(int argc, char **argv)
{
	prepare_module();
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/programs/random", test_random_programs);
	g_test_add_func("/programs/limits", test_limits);
	g_test_add_func("/programs/endless-loops", test_endless_loops);
	g_test_add_func("/programs/string-ends", test_string_ends);
	return g_test_run();
}
