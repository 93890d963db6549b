#include "cli/record_programs.h"

#include "base/litter.h"
#include "base/paths.h"
#include "base/sudo.h"
#include "cli/cli.h"
#include "ingest/ingest.h"
#include "source/programs.h"

/* Asked of the metadata, so that other recordings are spared the indexing. */
static bool has_user_callers(const char *folder)
{
	g_autofree char *path = g_build_filename(folder, "metadata", NULL), *metadata = NULL;
	return g_file_get_contents(path, &metadata, NULL, NULL) && strstr(metadata, "user_stack");
}

static bool keep_indexing(G_GNUC_UNUSED const Store *snapshot, G_GNUC_UNUSED double fraction,
                          G_GNUC_UNUSED void *data)
{
	cli_progress("Finding the lines of the programs that ran");
	return true;
}

/* The index is a temporary one, since the cache may be root's. */
static bool save_programs(const char *folder, GPtrArray *warnings, GError **error)
{
	g_autoptr(TraceFiles) files = trace_files_find(folder, error);
	g_autofree char *index_folder = files ? g_dir_make_tmp("tracedeck-XXXXXX", error) : NULL;
	if (!index_folder)
		return false;
	litter_add(index_folder);
	g_autoptr(Store) store = ingest_build(files, READER_AUTO, index_folder, keep_indexing, NULL, error);
	cli_progress(NULL);
	paths_remove_tree(index_folder);
	litter_forget(index_folder);
	return store && source_save_programs(store, warnings, error);
}

void record_save_programs(const char *folder)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	/* The recorded command chose the programs, their sources' paths and what now lies in the folder. */
	if (!sudo_give_up(&error) || (has_user_callers(folder) && !save_programs(folder, warnings, &error)))
		cli_warn("the trace is whole, but lacks the lines of your programs: %s", error->message);
	cli_warn_each(warnings);
}
