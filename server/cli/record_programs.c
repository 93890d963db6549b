#include "cli/record_programs.h"

#include "cli/cli.h"
#include "ingest/ingest.h"
#include "recorder/session/output.h"
#include "source/programs.h"

#include <ftw.h>
#include <unistd.h>

/* Asked of the metadata, so that other recordings are spared the indexing. */
static bool has_user_callers(const char *folder)
{
	g_autofree char *path = g_build_filename(folder, "metadata", NULL), *metadata = NULL;
	return g_file_get_contents(path, &metadata, NULL, NULL) && strstr(metadata, "user_stack");
}

static int give_to_user(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *walk)
{
	uid_t uid;
	gid_t gid;
	return !invoking_user(&uid, &gid) || lchown(path, uid, gid) != 0;
}

static bool keep_indexing(G_GNUC_UNUSED const char *index_folder, G_GNUC_UNUSED double fraction,
                          G_GNUC_UNUSED void *data)
{
	cli_progress("Finding the lines of the programs that ran");
	return true;
}

void record_save_programs(const char *folder)
{
	if (!has_user_callers(folder))
		return;
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(TraceFiles) files = trace_files_find(folder, &error);
	g_autoptr(Store) store = files ? ingest_open(files, keep_indexing, NULL, &error) : NULL;
	cli_progress(NULL);
	if (!store || !source_save_programs(store, warnings, &error))
		cli_warn("the trace is whole, but lacks the lines of your programs: %s", error->message);
	for (guint i = 0; i < warnings->len; i++)
		cli_warn("%s", (char *)warnings->pdata[i]);
	nftw(folder, give_to_user, 16, FTW_PHYS);
}
