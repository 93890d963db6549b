#include "source/kernel.h"

#include "base/json.h"
#include "base/paths.h"

#include <stdint.h>
#include <sys/utsname.h>

static const char *architecture_in(const char *text)
{
	static const char *const folders[][2] = {
		{ "amd64", "x86" }, { "x86", "x86" },       { "i686", "x86" },        { "-686", "x86" },
		{ "i386", "x86" },  { "aarch64", "arm64" }, { "arm64", "arm64" },     { "armv", "arm" },
		{ "armmp", "arm" }, { "ppc", "powerpc" },   { "powerpc", "powerpc" }, { "riscv", "riscv" },
		{ "s390", "s390" }, { "mips", "mips" },     { "loong", "loongarch" }, { "sparc", "sparc" },
	};
	for (size_t i = 0; text && i < G_N_ELEMENTS(folders); i++)
		if (strstr(text, folders[i][0]))
			return folders[i][1];
	return NULL;
}

static const char *own_architecture(void)
{
	struct utsname machine;
	const char *architecture = uname(&machine) == 0 ? architecture_in(machine.machine) : NULL;
	return architecture ? architecture : "x86";
}

static char *first_match(const char *pattern, const char *text)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	return text && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

void traced_kernel_from_release(TracedKernel *kernel, const char *release)
{
	char *safe = first_match("^[0-9A-Za-z][-+._~0-9A-Za-z]{0,63}\\z", release);
	kernel->release = safe ? safe : g_strdup("");
	/* Distributions call every release of a series x.y.0. */
	char *version = first_match("^\\d+\\.\\d+(\\.[1-9]\\d*)?", kernel->release);
	kernel->version = version ? version : g_strdup("");
	const char *architecture = architecture_in(kernel->release);
	kernel->architecture = architecture ? architecture : own_architecture();
}

static const char *either(const json_t *environment, const char *name, const char *other_name)
{
	const char *value = json_get_text(environment, name);
	return value ? value : json_get_text(environment, other_name);
}

void traced_kernel_from_environment(TracedKernel *kernel, const json_t *environment)
{
	traced_kernel_from_release(kernel, either(environment, "kernel_release", "release"));
	const char *architecture = architecture_in(either(environment, "architecture", "machine"));
	if (architecture)
		kernel->architecture = architecture;
	char *exact =
	        first_match("(?<=Debian )\\d+\\.\\d+\\.\\d+", json_get_text(environment, "kernel_version"));
	if (exact) {
		g_free(kernel->version);
		kernel->version = exact;
	}
}

void traced_kernel_clear(TracedKernel *kernel)
{
	g_free(kernel->release);
	g_free(kernel->version);
}

bool traced_kernel_has_version(const TracedKernel *kernel, const char *version)
{
	size_t length = strlen(kernel->version);
	return length == 0 ||
	       (g_str_has_prefix(version, kernel->version) && !g_ascii_isdigit(version[length]));
}

static bool is_whole_tree(const char *folder)
{
	g_autofree char *landmark = g_build_filename(folder, "kernel/fork.c", NULL);
	return g_file_test(landmark, G_FILE_TEST_IS_REGULAR);
}

static char *build_tree(const char *release)
{
	static const char *const links[] = { "source", "build" };
	for (size_t i = 0; *release && i < G_N_ELEMENTS(links); i++) {
		g_autofree char *folder = paths_system("lib/modules/%s/%s", release, links[i]);
		if (is_whole_tree(folder))
			return g_steal_pointer(&folder);
	}
	return NULL;
}

/* Of the first two numbers of a version; later ones are greater. */
static int64_t series_of(const char *version)
{
	char *rest;
	int64_t major = MIN(g_ascii_strtoull(version, &rest, 10), 999);
	return major * 1000 + (*rest == '.' ? MIN(g_ascii_strtoull(rest + 1, NULL, 10), 999) : 0);
}

/* The source package of the series nearest to the kernel's; the newest if that is not known. */
static char *source_package(const TracedKernel *kernel, bool *same_series)
{
	g_autofree char *folder = paths_system("usr/src");
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	int64_t wanted = *kernel->version ? series_of(kernel->version) : INT32_MAX, nearest = INT64_MAX;
	char *best = NULL;
	for (guint i = 0; names && i < names->len; i++) {
		const char *name = names->pdata[i];
		if (!g_str_has_prefix(name, "linux-source-"))
			continue;
		g_autofree char *path = g_build_filename(folder, name, NULL);
		int64_t distance = ABS(series_of(name + strlen("linux-source-")) - wanted);
		if (distance < nearest &&
		    (is_whole_tree(path) ||
		     (strstr(name, ".tar") && g_file_test(path, G_FILE_TEST_IS_REGULAR)))) {
			nearest = distance;
			g_free(best);
			best = g_steal_pointer(&path);
		}
	}
	*same_series = nearest == 0;
	return best;
}

char *traced_kernel_installed_source(const TracedKernel *kernel)
{
	char *tree = build_tree(kernel->release);
	if (tree)
		return tree;
	bool same_series;
	g_autofree char *package = source_package(kernel, &same_series);
	struct utsname running;
	if (!same_series && uname(&running) == 0 && (tree = build_tree(running.release)))
		return tree;
	return g_steal_pointer(&package);
}

static GBytes *config_of(const char *release)
{
	g_autofree char *in_tree = paths_system("lib/modules/%s/build/.config", release);
	g_autofree char *in_boot = paths_system("boot/config-%s", release);
	char *text;
	size_t size;
	if (g_file_get_contents(in_tree, &text, &size, NULL) ||
	    g_file_get_contents(in_boot, &text, &size, NULL))
		return g_bytes_new_take(text, size);
	return NULL;
}

GBytes *traced_kernel_config(const TracedKernel *kernel)
{
	GBytes *config = config_of(kernel->release);
	if (config || !g_str_equal(kernel->architecture, own_architecture()))
		return config;
	g_autofree char *folder = paths_system("lib/modules");
	g_autoptr(GPtrArray) releases = paths_list(folder, NULL);
	for (guint i = 0; releases && !config && i < releases->len; i++)
		config = config_of(releases->pdata[i]);
	return config;
}
