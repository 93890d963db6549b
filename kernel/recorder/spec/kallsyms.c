#include "recorder/spec/kallsyms.h"

#include "base/cleanup.h"

#include <fcntl.h>

/* The file gives no size, and a page for each read; stdio would only add a copy. */
static char *read_whole(const char *path)
{
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	size_t size = 0, room = 16 << 20;
	g_autofree char *text = g_malloc(room);
	for (ssize_t got; (got = read(fd, text + size, room - size - 1)) != 0; size += got) {
		if (got < 0)
			return NULL;
		if (size + got + 1 == room)
			text = g_realloc(text, room *= 2);
	}
	text[size] = '\0';
	return g_steal_pointer(&text);
}

/* ffffffffc0123000 t usb_mouse_irq<tab>[usbmouse] */
static bool parse_line(char *line, char *end, KernelSymbol *symbol)
{
	enum {
		DIGITS = 16
	};
	if (end - line < DIGITS + 4)
		return false;
	*end = '\0';
	*symbol = (KernelSymbol){ .name = line + DIGITS + 3, .is_code = strchr("tTwW", line[DIGITS + 1]) };
	for (int i = 0; i < DIGITS; i++)
		symbol->address = symbol->address << 4 | ((line[i] & 15) + 9 * (line[i] >> 6));
	char *tab = end[-1] == ']' ? strchr(line, '\t') : NULL;
	if (tab) {
		*tab = end[-1] = '\0';
		symbol->module = tab + 2;
	}
	return true;
}

Kallsyms *kallsyms_load(const char *path, GError **error)
{
	char *text = g_file_test(path, G_FILE_TEST_EXISTS) ? read_whole(path) : NULL;
	if (!text) {
		td_fail(error, TD_ERROR_SYSTEM,
		        "cannot read %s; the kernel needs CONFIG_KALLSYMS, or use --vm", path);
		return NULL;
	}
	Kallsyms *table = g_new(Kallsyms, 1);
	table->text = text;
	table->symbols = g_array_sized_new(false, false, sizeof(KernelSymbol), 1 << 18);
	KernelSymbol symbol;
	for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1)
		if (parse_line(line, end, &symbol))
			g_array_append_val(table->symbols, symbol);
	return table;
}

void kallsyms_free(Kallsyms *table)
{
	if (!table)
		return;
	g_array_unref(table->symbols);
	g_free(table->text);
	g_free(table);
}
