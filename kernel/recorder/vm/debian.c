#include "recorder/vm/debian.h"

#include "base/paths.h"
#include "recorder/vm/cached.h"
#include "recorder/vm/tool.h"

#include <sys/stat.h>
#include <unistd.h>

#define IMAGE_PREFIX "linux-image-"

/* The record of the version that apt would install, or NULL if it knows no such package. */
static char *describe(const char *package)
{
	const char *argv[] = {
		"apt-cache", "-o", "APT::Cache::Pattern-Only=true", "--no-all-versions", "show", package, NULL
	};
	g_autofree char *record = tool_run(NULL, argv, NULL);
	g_autofree char *heading = g_strdup_printf("Package: %s\n", package);
	return record && strstr(record, heading) ? g_steal_pointer(&record) : NULL;
}

/* The names of the dependencies in a package's record that begin with prefix. */
static GStrv dependencies(const char *record, const char *prefix)
{
	g_autoptr(GStrvBuilder) names = g_strv_builder_new();
	const char *field = strstr(record, "\nDepends: ");
	g_autofree char *line = field ? g_strndup(field + 1, strcspn(field + 1, "\n")) : g_strdup("");
	g_auto(GStrv) words = g_strsplit_set(line, " ,|", -1);
	for (char **word = words; *word; word++)
		if (g_str_has_prefix(*word, prefix))
			g_strv_builder_add(names, *word);
	return g_strv_builder_end(names);
}

/* The release in an image package, or in the one that a metapackage stands for. */
static char *release_of(const char *package)
{
	g_autofree char *record = describe(package);
	if (!record)
		return NULL;
	g_auto(GStrv) images = dependencies(record, IMAGE_PREFIX);
	return g_strdup((images[0] ? images[0] : package) + strlen(IMAGE_PREFIX));
}

static char *ask_apt(const char *choice)
{
	if (g_str_has_prefix(choice, IMAGE_PREFIX))
		return release_of(choice);
	g_autofree char *package =
	        g_strconcat(IMAGE_PREFIX, choice, g_str_has_suffix(choice, "amd64") ? "" : "-amd64", NULL);
	g_autofree char *release = release_of(package);
	if (release)
		return g_steal_pointer(&release);

	/* The default series has no metapackage under its own number. */
	g_autofree char *series = g_strconcat(choice, ".", NULL);
	release = release_of(IMAGE_PREFIX "amd64");
	return release && g_str_has_prefix(release, series) ? g_steal_pointer(&release) : NULL;
}

static bool packages_changed_since(const char *path)
{
	struct stat remembered, packages;
	return stat(path, &remembered) != 0 ||
	       (stat("/var/lib/dpkg/status", &packages) == 0 && packages.st_mtime > remembered.st_mtime);
}

static char *choice_path(const char *choice)
{
	g_autofree char *folder = paths_cache("kernel-choices", NULL);
	return folder ? g_build_filename(folder, choice, NULL) : NULL;
}

char *debian_release(const char *choice, GError **error)
{
	const char *name = choice ? choice : IMAGE_PREFIX "amd64";
	bool well_formed = g_regex_match_simple("^[a-z0-9][a-z0-9.+~-]*\\z", name, 0, 0);
	g_autofree char *path = well_formed ? choice_path(name) : NULL;
	g_autofree char *remembered = NULL;
	if (path && g_file_get_contents(path, &remembered, NULL, NULL) && !packages_changed_since(path))
		return g_steal_pointer(&remembered);

	g_autofree char *apt = g_find_program_in_path("apt-cache");
	char *release = well_formed ? ask_apt(name) : NULL;
	if (!release)
		release = g_steal_pointer(&remembered);
	if (release && path)
		g_file_set_contents(path, release, -1, NULL);
	if (!release && !apt)
		td_fail(error, TD_ERROR_SYSTEM,
		        "there is no apt here to download a guest kernel with; name a kernel build tree with "
		        "--vm-kernel");
	else if (!release)
		td_fail(error, TD_ERROR_NOT_FOUND,
		        "apt knows no kernel '%s'; run 'sudo apt update', or give --vm-kernel a build tree "
		        "or a package "
		        "that 'apt-cache search linux-image' lists",
		        name);
	return release;
}

static bool unpack(const char *package, const char *folder, GError **error)
{
	tool_announce("downloading %s into the cache, once", package);
	g_autoptr(GError) cause = NULL;
	const char *download[] = { "apt-get", "-q", "download", package, NULL };
	g_autofree char *said = tool_run(folder, download, &cause);
	if (!said)
		return td_fail(error, TD_ERROR_SYSTEM,
		               "cannot download %s (%s); check the network and run 'sudo apt update'",
		               package, cause->message);

	g_autoptr(GPtrArray) names = paths_list(folder, error);
	for (guint i = 0; names && i < names->len; i++) {
		if (!g_str_has_suffix(names->pdata[i], ".deb"))
			continue;
		g_autofree char *file = g_build_filename(folder, names->pdata[i], NULL);
		g_autofree char *done =
		        tool_run(NULL, (const char *[]){ "dpkg-deb", "-x", file, folder, NULL }, &cause);
		if (!done)
			return td_fail(error, TD_ERROR_SYSTEM,
			               "cannot unpack %s (%s); free some space, or set XDG_CACHE_HOME to "
			               "another folder",
			               package, cause->message);
		unlink(file);
	}
	return names != NULL;
}

bool debian_unpack_image(const char *release, const char *folder, GError **error)
{
	g_autofree char *package = g_strconcat(IMAGE_PREFIX, release, NULL);
	if (!unpack(package, folder, error))
		return false;
	/* From Debian 13 on, the modules are below /usr. */
	g_autofree char *lib = g_build_filename(folder, "lib", NULL);
	return g_file_test(lib, G_FILE_TEST_EXISTS) || paths_link("usr/lib", lib, error);
}

/* The headers' Makefile names the common headers by the path they would have if installed. */
static bool relocate_headers(const char *headers, GError **error)
{
	g_autofree char *makefile = g_build_filename(headers, "Makefile", NULL);
	g_autofree char *text = NULL;
	if (!g_file_get_contents(makefile, &text, NULL, error))
		return false;
	g_autoptr(GString) moved = g_string_new(text);
	g_string_replace(moved, "/usr/src/", "$(dir $(realpath $(dir $(lastword $(MAKEFILE_LIST)))))", 0);
	return g_file_set_contents(makefile, moved->str, -1, error);
}

static bool fill_headers(const char *folder, const void *release, GError **error)
{
	g_autofree char *package = g_strconcat("linux-headers-", release, NULL);
	g_autofree char *record = describe(package);
	if (!record)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "apt knows no package %s; run 'sudo apt update', or choose another kernel "
		               "with --vm-kernel",
		               package);
	if (!unpack(package, folder, error))
		return false;
	static const char *const prefixes[] = { "linux-headers-", "linux-kbuild-" };
	for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
		g_auto(GStrv) needed = dependencies(record, prefixes[i]);
		if (needed[0] && !unpack(needed[0], folder, error))
			return false;
	}
	g_autofree char *headers = g_build_filename(folder, "usr/src", package, NULL);
	return relocate_headers(headers, error);
}

char *debian_headers(const char *release, GError **error)
{
	g_autofree char *installed = g_strconcat("/usr/src/linux-headers-", release, NULL);
	g_autofree char *symbols = g_build_filename(installed, "Module.symvers", NULL);
	if (g_file_test(symbols, G_FILE_TEST_EXISTS))
		return g_steal_pointer(&installed);
	g_autofree char *folder = cached_folder("headers", release, fill_headers, release, error);
	return folder ? g_build_filename(folder, installed, NULL) : NULL;
}
