#include "source/symbols.h"

static void assert_described(const Symbols *symbols, uint64_t address, const char *expected)
{
	g_autofree char *text = symbols_describe(symbols, address);
	g_assert_cmpstr(text, ==, expected);
}

static void test_describe(void)
{
	const char *text = "ffffffffc0001000 t mouse_irq\t[mouse]\n"
	                   "ffffffff81000200 T second\r\n"
	                   "0000000000000000 T hidden\n"
	                   "0000000000001000 A absolute\n"
	                   "not a symbol\n\n"
	                   "ffffffff81000100 T first";
	g_autoptr(Symbols) symbols = symbols_parse(text, strlen(text));
	assert_described(symbols, 0xffffffff81000100, "first");
	assert_described(symbols, 0xffffffff810001ff, "first+0xff");
	assert_described(symbols, 0xffffffff81000200, "second");
	assert_described(symbols, 0xffffffffc0001010, "mouse_irq+0x10 [mouse]");
	assert_described(symbols, 0xffffffff810000ff, NULL);
	assert_described(symbols, 0xffffffffa0000000, NULL);
	assert_described(symbols, 0x1001, NULL);
	assert_described(symbols, 1, NULL);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/symbols/describe", test_describe);
	return g_test_run();
}
