#include "recorder/session/symbol_file.h"

#include "base/order.h"

#include <inttypes.h>
#include <stdio.h>

struct SymbolFile {
	Device *device;
	Output *output;
	GTree *lines; /* what follows the address in the file, by address */
	int saved_count;
	bool has_all;
	struct td_addresses current;
	bool known[1 << TD_ADDRESS_BITS]; /* by slot, since an address never moves */
};

static int compare_addresses(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
	return ORDER((uintptr_t)a, (uintptr_t)b);
}

SymbolFile *symbol_file_new(Device *device, Output *output)
{
	SymbolFile *symbols = g_new0(SymbolFile, 1);
	symbols->device = device;
	symbols->output = output;
	symbols->lines = g_tree_new_full(compare_addresses, NULL, NULL, g_free);
	return symbols;
}

void symbol_file_free(SymbolFile *symbols)
{
	if (!symbols)
		return;
	g_tree_unref(symbols->lines);
	g_free(symbols);
}

/* Asking the kernel for a few symbols is far quicker than reading all of /proc/kallsyms. */
static void look_up(SymbolFile *symbols, uint64_t address)
{
	struct td_symbol request = { .address = address };
	device_must(symbols->device, TD_SYMBOL, (uintptr_t)&request);
	char *offset = strstr(request.text, "+0x");
	if (!offset)
		return;
	*offset++ = '\0';
	const char *module = strchr(offset, '[');
	g_tree_insert(symbols->lines, (void *)(uintptr_t)(address - g_ascii_strtoull(offset, NULL, 16)),
	              g_strconcat("t ", request.text, module ? "\t" : NULL, module, NULL));
}

static void add_all(SymbolFile *symbols)
{
	g_autofree char *text = NULL;
	symbols->has_all = true;
	if (!g_file_get_contents("/proc/kallsyms", &text, NULL, NULL))
		return;
	for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
		uint64_t address = g_ascii_strtoull(line, &line, 16);
		if (address && *line == ' ')
			g_tree_insert(symbols->lines, (void *)(uintptr_t)address, g_strdup(line + 1));
	}
}

static gboolean append_line(void *address, void *line, void *out)
{
	g_string_append_printf(out, "%016" PRIxPTR " %s\n", (uintptr_t)address, (const char *)line);
	return false;
}

bool symbol_file_save(SymbolFile *symbols, GError **error)
{
	device_must(symbols->device, TD_ADDRESSES, (uintptr_t)&symbols->current);
	for (size_t slot = 0; slot < G_N_ELEMENTS(symbols->known); slot++) {
		if (symbols->current.slots[slot] && !symbols->known[slot]) {
			symbols->known[slot] = true;
			look_up(symbols, symbols->current.slots[slot]);
		}
	}
	if (symbols->current.overflowed && !symbols->has_all)
		add_all(symbols);
	if (g_tree_nnodes(symbols->lines) == symbols->saved_count)
		return true;

	g_autoptr(GString) text = g_string_new(NULL);
	g_tree_foreach(symbols->lines, append_line, text);
	if (!output_save(symbols->output, "symbols/kallsyms", text, error))
		return false;
	symbols->saved_count = g_tree_nnodes(symbols->lines);
	return true;
}
