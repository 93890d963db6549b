#include "source/tree.h"

#include "source/beneath.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#define MAX_DEPTH 64

typedef struct {
	const char *path;
	uint64_t stamp; /* of the path as well */
} TreeFile;

struct SourceTree {
	GStringChunk *paths;
	GArray *files;
	uint64_t stamp;
	uint32_t names_seen;
};

static bool may_hold_debug_information(const char *name)
{
	return g_str_equal(name, "vmlinux") || g_str_has_suffix(name, ".ko");
}

static void add_file(SourceTree *tree, int folder, const char *name, const GString *path)
{
	struct stat status;
	if (!(index_wants_text(name) || may_hold_debug_information(name)) ||
	    fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode))
		return;
	TreeFile file = {
		g_string_chunk_insert(tree->paths, path->str),
		index_hash(index_stamp(&status), path->str, path->len),
	};
	g_array_append_val(tree->files, file);
	tree->stamp += file.stamp;
}

/* Takes the descriptor over. A folder that cannot be read counts as empty. */
static void list_folder(SourceTree *tree, int fd, GString *path, int depth)
{
	DIR *folder = depth < MAX_DEPTH ? fdopendir(fd) : NULL;
	if (!folder) {
		close(fd);
		return;
	}
	size_t length = path->len;
	for (struct dirent *entry; tree->names_seen <= INDEX_MAX_FILES && (entry = readdir(folder));) {
		if (entry->d_name[0] == '.')
			continue;
		tree->names_seen++;
		g_string_append(g_string_truncate(path, length), entry->d_name);
		int child =
		        entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN
		                ? openat(fd, entry->d_name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
		                : -1;
		if (child >= 0)
			list_folder(tree, child, g_string_append_c(path, '/'), depth + 1);
		else
			add_file(tree, fd, entry->d_name, path);
	}
	closedir(folder);
}

SourceTree *source_tree_list(const Place *place, GError **error)
{
	int fd = beneath_open_folder(place->base, place->folder);
	if (fd < 0) {
		td_fail_errno(error, "cannot read the source folder %s", place->name);
		return NULL;
	}
	g_autoptr(SourceTree) tree = g_new0(SourceTree, 1);
	tree->paths = g_string_chunk_new(1 << 16);
	tree->files = g_array_new(false, false, sizeof(TreeFile));
	g_autoptr(GString) path = g_string_new(NULL);
	list_folder(tree, fd, path, 0);
	if (tree->names_seen <= INDEX_MAX_FILES)
		return g_steal_pointer(&tree);
	td_fail(error, TD_ERROR_LIMIT, "%s holds more than %d files; give --source a smaller folder",
	        place->name, INDEX_MAX_FILES);
	return NULL;
}

void source_tree_free(SourceTree *tree)
{
	if (!tree)
		return;
	g_string_chunk_free(tree->paths);
	g_array_unref(tree->files);
	g_free(tree);
}

uint64_t source_tree_stamp(const SourceTree *tree)
{
	return tree->stamp;
}

bool source_tree_scan(const SourceTree *tree, const SourceIndex *earlier, IndexWriter *writer,
                      ScanProgress progress, GError **error)
{
	uint32_t earlier_count = earlier ? source_index_file_count(earlier) : 0;
	g_autofree bool *keep = g_new0(bool, earlier_count + 1);
	g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
	for (uint32_t i = 0; i < earlier_count; i++)
		g_hash_table_insert(numbers, (char *)source_index_path(earlier, i), GUINT_TO_POINTER(i));

	for (guint i = 0; i < tree->files->len; i++) {
		const TreeFile *file = &g_array_index(tree->files, TreeFile, i);
		void *number;
		if (g_hash_table_lookup_extended(numbers, file->path, NULL, &number) &&
		    source_index_file_stamp(earlier, GPOINTER_TO_UINT(number)) == file->stamp)
			keep[GPOINTER_TO_UINT(number)] = true;
		else
			index_writer_add_file(writer, file->path, file->stamp);
		if (i % 64 == 0 && !progress.report(progress.context, (double)i / tree->files->len, error))
			return false;
	}
	if (earlier)
		index_writer_add_unchanged(writer, earlier, keep);
	return true;
}
