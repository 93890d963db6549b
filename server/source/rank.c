#include "source/rank.h"

#include "source/config.h"
#include "source/symbols.h"

enum {
	FOREIGN = -1000,
	NOT_COMPILED = -200,
	IN_MODULE = 150,
	NEAR_MODULE = 100,
	HOLDS_CALLER = 80,
	WEAK = -40,
	HEADER = -15,
	DRIVER = -10,
	INLINE = -5,
	SPECIAL_CASE = -1,
	USUAL = 15,
	OWN_ARCHITECTURE = 5,
};

static bool is_outside_kernel(const char *path)
{
	static const char *const folders[] = { "tools/", "samples/", "scripts/", "Documentation/", "usr/" };
	for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
		if (g_str_has_prefix(path, folders[i]))
			return true;
	/* The boot loader's stubs and the vDSO have their own copies of many functions. */
	return g_str_has_prefix(path, "arch/") && (strstr(path, "/boot/") || strstr(path, "/um/") ||
	                                           strstr(path, "/purgatory/") || strstr(path, "/tools/"));
}

static int rank_module(const char *module, const char *path)
{
	g_autofree char *spelled = g_strdelimit(g_strconcat("/", path, NULL), "-", '_');
	g_autofree char *name = g_strdelimit(g_strconcat("/", module, NULL), "-", '_');
	g_autofree char *file = g_strconcat(name, ".", NULL);
	if (strstr(spelled, file))
		return IN_MODULE;
	/* usbcore is in usb/core/, uhci_hcd has uhci-q.c, and xfs has a folder. */
	g_autofree char *stem = g_strndup(name, strcspn(name, "_"));
	g_autoptr(GString) joined = g_string_new(spelled);
	g_string_replace(joined, "/", "", 0);
	return strstr(joined->str, name + 1) ? NEAR_MODULE : strstr(spelled, stem) ? NEAR_MODULE / 2 : 0;
}

int rank_path(const Search *search, const Target *target, const char *path)
{
	int score = target->module ? rank_module(target->module, path) : 0;
	g_autofree char *own = g_strdup_printf("arch/%s/", search->kernel.architecture);
	if (is_outside_kernel(path))
		score += FOREIGN;
	else if (g_str_has_prefix(path, "arch/"))
		score += g_str_has_prefix(path, own) ? OWN_ARCHITECTURE : FOREIGN;
	else if (g_str_has_prefix(path, "drivers/") || g_str_has_prefix(path, "sound/"))
		score += DRIVER;
	if (g_str_has_prefix(path, own) &&
	    strstr(path, strstr(search->kernel.release, "686") ? "_64." : "_32."))
		score += NOT_COMPILED;
	if (strstr(path, "nommu") || strstr(path, "-stubs.") || strstr(path, "libstub/"))
		score += NOT_COMPILED;
	return score + (g_str_has_suffix(path, ".h") ? HEADER : 0);
}

int rank_build(const Search *search, SourceIndex *index, const char *path)
{
	Span config = search_config(search);
	if (!span_length(config) || g_str_has_suffix(path, ".h"))
		return 0;
	const char *name = index_base_name(path);
	g_autofree char *makefile_path = g_strdup_printf("%.*sMakefile", (int)(name - path), path);
	g_autofree char *object = g_strdup_printf("%.*s.o", (int)strcspn(name, "."), name);
	int64_t file = source_index_find(index, makefile_path);
	g_autoptr(GBytes) makefile = file >= 0 ? search_read(search, index, file) : NULL;
	/* Less than a module's name counts for: a module may be built apart from its kernel. */
	return makefile && config_builds(config, span_of_bytes(makefile), object) == TRUTH_NO
	               ? NOT_COMPILED / 2
	               : 0;
}

static bool defines_caller(const Search *search, const GArray *hits)
{
	uint64_t address;
	Symbol caller;
	if (!search->event || !value_integer_member(search->event->context, "caller", &address) ||
	    !symbols_find(finder_symbols(search->finder, search->store), address, &caller))
		return false;
	g_autofree char *name = symbol_plain_name(caller.name);
	for (guint i = 0; i < hits->len; i++)
		if (g_array_index(hits, Hit, i).kind == HIT_FUNCTION &&
		    span_is(g_array_index(hits, Hit, i).name, name))
			return true;
	return false;
}

/* Tracepoints that several functions call, with the one that an ordinary machine runs most. */
static bool is_usual_caller(const Hit *call)
{
	static const char *const usual[][2] = {
		{ "block_rq_complete", "blk_update_request" },
		{ "block_rq_insert", "blk_mq_insert_requests" },
		{ "block_unplug", "blk_mq_dispatch_plug_list" },
		{ "cpu_idle", "cpuidle_enter_state" },
		{ "irq_handler_entry", "__handle_irq_event_percpu" },
		{ "irq_handler_exit", "__handle_irq_event_percpu" },
		{ "sched_stat_runtime", "update_curr" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
		if (span_is(call->name, usual[i][0]) && span_is(call->function, usual[i][1]))
			return true;
	return false;
}

/* A function that calls a tracepoint twice mostly deals with a special case first. */
static bool has_later_twin(const Hit *call, const GArray *hits)
{
	const Hit *end = &g_array_index(hits, Hit, hits->len);
	for (const Hit *next = call + 1; next < end && next->function.at == call->function.at; next++)
		if (span_equal(next->name, call->name))
			return true;
	return false;
}

int rank_hit(const Search *search, const Hit *hit, const GArray *file_hits)
{
	int score = hit->excluded ? NOT_COMPILED : 0;
	if (hit->kind == HIT_TRACE_CALL)
		return score + (is_usual_caller(hit) ? USUAL : 0) +
		       (has_later_twin(hit, file_hits) ? SPECIAL_CASE : 0);
	if (hit->kind != HIT_FUNCTION)
		return score;
	Span specifiers = { hit->head.at, hit->name.at };
	score += span_find(specifiers, "__weak") || span_find(specifiers, "(weak)") ? WEAK : 0;
	score += span_find(specifiers, "inline") ? INLINE : 0;
	return score + (defines_caller(search, file_hits) ? HOLDS_CALLER : 0);
}
