#include "store/site.h"

#include <glib.h>
#include <stdbool.h>

static const char *const kind_names[] = {
	[SITE_OTHER] = "other",
	[SITE_FUNCTION_ENTRY] = "function-entry",
	[SITE_FUNCTION_RETURN] = "function-return",
	[SITE_FUNCTION_BODY] = "function-body",
	[SITE_SYSCALL_ENTRY] = "syscall-entry",
	[SITE_SYSCALL_EXIT] = "syscall-exit",
	[SITE_TRACEPOINT] = "tracepoint",
	[SITE_MARKER] = "marker",
};

/* The first pattern that fits decides. A trailing * stands for the symbol. */
static const struct {
	const char *pattern;
	SiteKind kind;
} kernel_names[] = {
	/* LTTng */
	{ "lttng_*", SITE_OTHER },
	{ "syscall_entry_unknown", SITE_SYSCALL_ENTRY },
	{ "syscall_exit_unknown", SITE_SYSCALL_EXIT },
	{ "syscall_entry_*", SITE_SYSCALL_ENTRY },
	{ "syscall_exit_*", SITE_SYSCALL_EXIT },
	{ "compat_syscall_entry_unknown", SITE_SYSCALL_ENTRY },
	{ "compat_syscall_exit_unknown", SITE_SYSCALL_EXIT },
	{ "compat_syscall_entry_*", SITE_SYSCALL_ENTRY },
	{ "compat_syscall_exit_*", SITE_SYSCALL_EXIT },
	/* LTTng before 2.6 */
	{ "sys_unknown", SITE_SYSCALL_ENTRY },
	{ "sys_*", SITE_SYSCALL_ENTRY },
	{ "compat_sys_unknown", SITE_SYSCALL_ENTRY },
	{ "compat_sys_*", SITE_SYSCALL_ENTRY },
	{ "exit_syscall", SITE_SYSCALL_EXIT },
	/* perf */
	{ "raw_syscalls:sys_enter", SITE_SYSCALL_ENTRY },
	{ "raw_syscalls:sys_exit", SITE_SYSCALL_EXIT },
	{ "syscalls:sys_enter_*", SITE_SYSCALL_ENTRY },
	{ "syscalls:sys_exit_*", SITE_SYSCALL_EXIT },
	{ "probe:*", SITE_FUNCTION_BODY },
};

static bool read_uri(Site *site, const char *uri)
{
	g_autoptr(GUri) parsed = uri ? g_uri_parse(uri, G_URI_FLAGS_ENCODED_QUERY, NULL) : NULL;
	if (!parsed || !g_str_equal(g_uri_get_scheme(parsed), "tracedeck"))
		return false;
	for (size_t kind = 0; kind < G_N_ELEMENTS(kind_names); kind++)
		if (g_str_equal(g_uri_get_path(parsed), kind_names[kind]))
			site->kind = kind;

	const char *query = g_uri_get_query(parsed);
	g_autoptr(GHashTable) parts =
	        query ? g_uri_parse_params(query, -1, "&", G_URI_PARAMS_NONE, NULL) : NULL;
	if (parts) {
		const char *line = g_hash_table_lookup(parts, "line");
		site->symbol = g_strdup(g_hash_table_lookup(parts, "symbol"));
		site->module = g_strdup(g_hash_table_lookup(parts, "module"));
		site->file = g_strdup(g_hash_table_lookup(parts, "file"));
		site->line = line ? g_ascii_strtoull(line, NULL, 10) : 0;
	}
	return true;
}

static bool read_kernel_name(Site *site, const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(kernel_names); i++) {
		const char *pattern = kernel_names[i].pattern;
		size_t fixed = strcspn(pattern, "*");
		if (strncmp(name, pattern, fixed) != 0 || !pattern[fixed] != !name[fixed])
			continue;
		site->kind = kernel_names[i].kind;
		if (pattern[fixed] && site->kind != SITE_OTHER)
			site->symbol = g_strdup(name + fixed);
		return true;
	}
	return false;
}

void site_init(Site *site, const char *name, const char *uri, const char *tracer_name, const char *domain)
{
	*site = (Site){ .kind = SITE_OTHER };
	if (read_uri(site, uri))
		return;
	bool is_perf = g_strcmp0(tracer_name, "perf") == 0;
	bool is_kernel =
	        is_perf || g_strcmp0(domain, "kernel") == 0 || g_strcmp0(tracer_name, "lttng-modules") == 0;
	if (!is_kernel || read_kernel_name(site, name))
		return;

	/* perf writes a tracepoint as subsystem:name, and a counter as its name with modifiers after the
	 * colon. */
	const char *colon = strchr(name, ':');
	if (is_perf && (!colon || !colon[1 + strspn(colon + 1, "ukhHGpP")]))
		return;
	site->kind = SITE_TRACEPOINT;
	site->symbol = g_strdup(colon ? colon + 1 : name);
}

void site_clear(Site *site)
{
	g_free(site->symbol);
	g_free(site->module);
	g_free(site->file);
}

const char *site_kind_name(SiteKind kind)
{
	return kind_names[kind];
}
