#include "recorder/spec/locate.h"

#include "base/order.h"
#include "base/text.h"

#define OWN_MODULE "tracedeck"

static const char *group(Kernel *kernel, const GMatchInfo *match, const char *name)
{
	g_autofree char *text = g_match_info_fetch_named(match, name);
	return text && *text ? arena_printf(kernel_arena(kernel), "%s", text) : NULL;
}

bool place_parse(Kernel *kernel, const char *text, Place *place, GError **error)
{
	g_autoptr(GRegex) syntax = g_regex_new(
	        "^(?:(?<module>[\\w-]+):)?(?:(?<source>[^:@]+\\.[ch]):(?<line>[1-9]\\d{0,8})|"
	        "(?<name>[\\w.*?]+)(?:@(?<file>[^+]+))?(?:\\+(?<offset>0x[[:xdigit:]]{1,8}|\\d{1,9}))?)$",
	        G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	if (!g_regex_match(syntax, text, 0, &match))
		return td_fail(error, TD_ERROR_INPUT,
		               "'%s' names no place in the kernel; write [MODULE:]FUNCTION[@FILE][+OFFSET] "
		               "or FILE.c:LINE",
		               text);
	const char *line = group(kernel, match, "line"), *offset = group(kernel, match, "offset");
	*place = (Place){
		.module = group(kernel, match, "module"),
		.name = group(kernel, match, "name"),
		.file = group(kernel, match, line ? "source" : "file"),
		.offset = offset ? g_ascii_strtoull(offset, NULL, strchr(offset, 'x') ? 16 : 10) : 0,
		.line = line ? g_ascii_strtoull(line, NULL, 10) : 0,
		.has_offset = offset != NULL,
	};
	if (place->module)
		g_strdelimit((char *)place->module, "-", '_');
	place->is_pattern = place->name && strpbrk(place->name, "*?");
	if (place->is_pattern && (place->file || place->has_offset))
		return td_fail(error, TD_ERROR_INPUT,
		               "'%s' has a wildcard, so it cannot have a file or an offset too", text);
	return true;
}

static bool is_in_module(const KernelSymbol *symbol, const char *module)
{
	return !module || g_str_equal(module, symbol->module ? symbol->module : "vmlinux");
}

/* Leaves out padding, static call trampolines, BPF programs and the recorder's own module. */
static bool is_function(const KernelSymbol *symbol, const char *module)
{
	return symbol->is_code && is_in_module(symbol, module) && !g_str_has_prefix(symbol->name, "__pfx_") &&
	       !g_str_has_prefix(symbol->name, "__SCT__") && g_strcmp0(symbol->module, OWN_MODULE) != 0 &&
	       g_strcmp0(symbol->module, "bpf") != 0;
}

/* Whether the compiler made this variant of the function, which its callers enter but with other arguments.
 */
static bool is_variant(const char *symbol, const char *function)
{
	const char *dot = strchr(symbol, '.');
	return dot && strncmp(symbol, function, dot - symbol) == 0 && !function[dot - symbol] &&
	       !strstr(dot, ".cold") && !strstr(dot, ".part");
}

static Location *locate_symbol(Kernel *kernel, const KernelSymbol *symbol, const char *function)
{
	Location *location = location_new(kernel_arena(kernel), function, symbol->module);
	location->symbol = symbol->name;
	location->address = symbol->address;
	location->is_entry = true;
	if (g_str_equal(symbol->name, function) && kernel_prototype(kernel, function, location))
		location_assign_parameters(location);
	return location;
}

/* Keeps the address only where the name is not enough. The locations are sorted. */
static void forget_needless_addresses(GPtrArray *locations)
{
	for (guint i = 0; i < locations->len; i++) {
		Location *location = locations->pdata[i];
		bool is_alone =
		        (!i || location_compare(&locations->pdata[i - 1], &location)) &&
		        (i + 1 == locations->len || location_compare(&locations->pdata[i + 1], &location));
		if (is_alone)
			location->address = 0;
	}
}

static void match_pattern(Kernel *kernel, const GArray *symbols, const Place *place, GPtrArray *locations)
{
	g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(place->name);
	for (guint i = 0; i < symbols->len; i++) {
		const KernelSymbol *symbol = &g_array_index(symbols, KernelSymbol, i);
		if (symbol->is_code && g_pattern_spec_match_string(pattern, symbol->name) &&
		    is_function(symbol, place->module) && !strchr(symbol->name, '.') &&
		    !kernel_forbids_probe(kernel, symbol->name))
			g_ptr_array_add(locations, locate_symbol(kernel, symbol, symbol->name));
	}
	g_ptr_array_sort(locations, location_compare);
}

/* Takes the first part of the kernel that has the name. */
static void match_name(Kernel *kernel, const GArray *symbols, const Place *place, GPtrArray *locations)
{
	for (guint i = 0; i < symbols->len; i++) {
		const KernelSymbol *symbol = &g_array_index(symbols, KernelSymbol, i);
		if (*symbol->name != *place->name ||
		    !(g_str_equal(symbol->name, place->name) || is_variant(symbol->name, place->name)) ||
		    !is_function(symbol, place->module))
			continue;
		if (!locations->len || !g_strcmp0(symbol->module, ((Location *)locations->pdata[0])->module))
			g_ptr_array_add(locations, locate_symbol(kernel, symbol, place->name));
	}
}

static bool has_module(const GArray *symbols, const char *module)
{
	for (guint i = 0; i < symbols->len; i++)
		if (is_in_module(&g_array_index(symbols, KernelSymbol, i), module))
			return true;
	return false;
}

/* A probe waits for a module that is not loaded, so its file is enough. */
static void match_unloaded(Kernel *kernel, const Place *place, GPtrArray *locations)
{
	KernelSymbol symbol = { .name = place->name, .module = place->module };
	Location *location = locate_symbol(kernel, &symbol, place->name);
	if (location->result && !kernel_dwarf(kernel, place->module))
		g_ptr_array_add(locations, location);
}

/*
 * Ties a Location from DWARF to the running kernel. Fails if its code is gone, as __init code is. In a module
 * that is not loaded yet, only the first function of a name can be told apart.
 */
static bool find_running_code(const GArray *symbols, Location *location)
{
	g_autoptr(GArray) addresses = g_array_new(false, false, sizeof(uint64_t));
	for (guint i = 0; i < symbols->len; i++) {
		const KernelSymbol *symbol = &g_array_index(symbols, KernelSymbol, i);
		if (symbol->is_code && g_str_equal(symbol->name, location->symbol) &&
		    !g_strcmp0(symbol->module, location->module))
			g_array_append_val(addresses, symbol->address);
	}
	g_array_sort(addresses, order_words);
	if (location->namesake >= addresses->len)
		return !location->namesake && !has_module(symbols, location->module);
	location->address = addresses->len > 1 ? g_array_index(addresses, uint64_t, location->namesake) : 0;
	return true;
}

typedef struct {
	GPtrArray *locations;
	uint32_t next_line;
	bool has_dwarf;
} DwarfSearch;

static void search_part(Kernel *kernel, const GArray *symbols, const Place *place, const char *module,
                        DwarfSearch *search)
{
	DwarfFile *dwarf = kernel_dwarf(kernel, module);
	if (!dwarf || search->locations->len)
		return;
	search->has_dwarf = true;
	g_autoptr(GPtrArray) found = g_ptr_array_new();
	if (place->line)
		dwarf_file_find_line(dwarf, place->file, place->line, &search->next_line, found);
	else if (place->has_offset && !place->file)
		dwarf_file_find_offset(dwarf, place->name, place->offset, found);
	else
		dwarf_file_find_copies(dwarf, place->name, place->file, found);
	for (guint i = 0; i < found->len; i++)
		if (find_running_code(symbols, found->pdata[i]))
			g_ptr_array_add(search->locations, found->pdata[i]);
}

/* known is a Location from the symbol table, which tells the part to search; or NULL. */
static DwarfSearch search_dwarf(Kernel *kernel, const GArray *symbols, const Place *place,
                                const Location *known)
{
	DwarfSearch search = { .locations = g_ptr_array_new(), .next_line = UINT32_MAX };
	if (known || place->module) {
		const char *module = known ? known->module : place->module;
		search_part(kernel, symbols, place, g_strcmp0(module, "vmlinux") ? module : NULL, &search);
		return search;
	}
	const GPtrArray *modules = kernel_own_modules(kernel);
	for (guint i = 0; i < modules->len; i++)
		search_part(kernel, symbols, place, modules->pdata[i], &search);
	search_part(kernel, symbols, place, NULL, &search);
	return search;
}

static bool fail_unknown_function(const GArray *symbols, const Place *place, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	for (guint i = 0; i < symbols->len; i++)
		if (is_function(&g_array_index(symbols, KernelSymbol, i), place->module))
			g_ptr_array_add(names, (char *)g_array_index(symbols, KernelSymbol, i).name);
	g_autofree char *hint = text_suggestion(place->name, (const char *const *)names->pdata, names->len);
	return td_fail(error, TD_ERROR_NOT_FOUND,
	               "%s has no function '%s'%s; it may be inlined or in a module that is not loaded, and "
	               "'tracedeck probes list PATTERN' shows what can be probed",
	               place->module ? place->module : "the kernel", place->name, hint);
}

static bool explain_absence(const Kernel *kernel, const GArray *symbols, const Place *place,
                            const DwarfSearch *search, GError **error)
{
	if (!has_module(symbols, place->module) && !search->has_dwarf)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "the module %s is not loaded; load it first, give the guest --vm-module %s, "
		               "or name its "
		               ".ko file with --debug-info",
		               place->module, place->module);
	if (place->is_pattern)
		return td_fail(
		        error, TD_ERROR_NOT_FOUND,
		        "no function matches '%s'; try a wider pattern, or load the module that has it",
		        place->name);
	if (!place->file && !place->wants_inlined)
		return fail_unknown_function(symbols, place, error);
	if (kernel_stale_file(kernel))
		return td_fail(
		        error, TD_ERROR_INPUT,
		        "%s is not from the build that is running; name the right file with --debug-info",
		        kernel_stale_file(kernel));
	if (!search->has_dwarf)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "finding %s needs DWARF; name the vmlinux or .ko file with --debug-info",
		               place->file ? place->file : "inlined copies");
	if (search->next_line != UINT32_MAX)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "line %u of %s has no code; the next that has is %u", place->line, place->file,
		               search->next_line);
	if (place->line)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "no loaded code with DWARF comes from %s:%u; check the name, or add its file "
		               "with --debug-info",
		               place->file, place->line);
	return td_fail(error, TD_ERROR_NOT_FOUND,
	               "no loaded code with DWARF has a function '%s'%s%s; check the name, or add its file "
	               "with --debug-info",
	               place->name, place->file ? " from " : "", place->file ? place->file : "");
}

static bool needs_dwarf(const Place *place, const GPtrArray *by_symbol)
{
	return place->file || place->wants_inlined || place->has_offset || by_symbol->len != 1 ||
	       !((Location *)by_symbol->pdata[0])->result;
}

static void drop_inlined(GPtrArray *locations)
{
	for (guint i = locations->len; i-- > 0;)
		if (((Location *)locations->pdata[i])->is_inlined)
			g_ptr_array_remove_index(locations, i);
}

/* Moves function entries to the offset. Nothing is known there, but at an offset of 0. */
static void apply_offset(GPtrArray *locations, uint64_t offset)
{
	drop_inlined(locations);
	for (guint i = 0; i < locations->len; i++) {
		Location *location = locations->pdata[i];
		if (location->is_entry && offset) {
			location->offset = offset;
			g_array_set_size(location->variables, 0);
		}
		location->is_entry = false;
	}
}

GPtrArray *place_locate(Kernel *kernel, const Place *place, GError **error)
{
	const GArray *symbols = kernel_symbols(kernel, error);
	if (!symbols)
		return NULL;
	g_autoptr(GPtrArray) locations = g_ptr_array_new();
	if (place->is_pattern)
		match_pattern(kernel, symbols, place, locations);
	else if (!place->file && !has_module(symbols, place->module))
		match_unloaded(kernel, place, locations);
	else if (!place->file)
		match_name(kernel, symbols, place, locations);
	forget_needless_addresses(locations);

	DwarfSearch search = { 0 };
	if (!place->is_pattern && needs_dwarf(place, locations)) {
		search = search_dwarf(kernel, symbols, place, locations->len ? locations->pdata[0] : NULL);
		if (locations->len && !place->wants_inlined)
			drop_inlined(search.locations);
		if (search.locations->len || place->wants_inlined)
			g_ptr_array_set_size(locations, 0);
		g_ptr_array_extend_and_steal(locations, search.locations);
	}
	if (place->has_offset)
		apply_offset(locations, place->offset);
	if (!locations->len) {
		explain_absence(kernel, symbols, place, &search, error);
		return NULL;
	}
	return g_steal_pointer(&locations);
}
