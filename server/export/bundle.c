#include "export/bundle.h"

#include "base/cleanup.h"
#include "base/fd.h"
#include "export/zstd_sink.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#define PIECE_BYTES (1 << 20)

typedef struct archive ArchiveWriter;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveWriter, archive_write_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

typedef struct {
	char *path; /* or NULL, with content */
	GBytes *content;
} Member;

struct Bundle {
	GTree *members; /* by name */
	uint64_t total_bytes;
};

typedef struct {
	ArchiveWriter *archive;
	const char *archive_name, *top;
	uint64_t done_bytes, total_bytes;
	void (*progress)(double fraction);
} Writing;

static void member_free(void *data)
{
	Member *member = data;
	g_free(member->path);
	g_bytes_unref(member->content);
	g_free(member);
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
	return strcmp(a, b);
}

Bundle *bundle_new(void)
{
	Bundle *bundle = g_new0(Bundle, 1);
	bundle->members = g_tree_new_full(compare_names, NULL, g_free, member_free);
	return bundle;
}

void bundle_free(Bundle *bundle)
{
	g_tree_unref(bundle->members);
	g_free(bundle);
}

bool bundle_has(const Bundle *bundle, const char *member)
{
	return g_tree_lookup(bundle->members, member);
}

static Member *add(Bundle *bundle, const char *name, uint64_t size)
{
	Member *member = g_new0(Member, 1);
	g_tree_insert(bundle->members, g_strdup(name), member);
	bundle->total_bytes += size;
	return member;
}

void bundle_add_file(Bundle *bundle, const char *member, const char *path)
{
	struct stat status;
	if (!bundle_has(bundle, member))
		add(bundle, member, stat(path, &status) == 0 ? status.st_size : 0)->path = g_strdup(path);
}

void bundle_add_bytes(Bundle *bundle, const char *member, GBytes *content)
{
	if (!bundle_has(bundle, member))
		add(bundle, member, g_bytes_get_size(content))->content = g_bytes_ref(content);
}

static bool cannot_write(const Writing *writing, GError **error)
{
	int cause = archive_errno(writing->archive);
	return td_fail(error, TD_ERROR_SYSTEM, "cannot write %s: %s", writing->archive_name,
	               cause > 0 ? g_strerror(cause) : archive_error_string(writing->archive) ?: "libarchive failed");
}

static bool write_header(const Writing *writing, const char *name, int64_t size, time_t changed,
                         GError **error)
{
	g_autoptr(ArchiveEntry) entry = archive_entry_new();
	g_autofree char *path = g_build_filename(writing->top, name, NULL);
	archive_entry_set_pathname(entry, path);
	archive_entry_set_mode(entry, AE_IFREG | 0644);
	archive_entry_set_size(entry, size);
	archive_entry_set_mtime(entry, changed, 0);
	return archive_write_header(writing->archive, entry) >= ARCHIVE_WARN || cannot_write(writing, error);
}

static bool write_data(Writing *writing, const void *data, size_t size, GError **error)
{
	writing->done_bytes += size;
	writing->progress((double)writing->done_bytes / MAX(writing->total_bytes, writing->done_bytes + 1));
	return !size || archive_write_data(writing->archive, data, size) >= 0 || cannot_write(writing, error);
}

/* A stream that is still growing is taken as far as it went when its turn came. */
static bool write_file(Writing *writing, const char *name, const char *path, GError **error)
{
	g_auto(Fd) fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct stat status;
	if (fd < 0 || fstat(fd, &status) != 0)
		return td_fail_errno(error, "cannot read %s", path);
	if (!write_header(writing, name, status.st_size, status.st_mtime, error))
		return false;
	g_autofree char *piece = g_malloc(PIECE_BYTES);
	for (off_t left = status.st_size; left > 0; left -= PIECE_BYTES) {
		if (!fd_read_all(fd, piece, MIN(left, PIECE_BYTES)))
			return td_fail_errno(error, "cannot read all of %s", path);
		if (!write_data(writing, piece, MIN(left, PIECE_BYTES), error))
			return false;
	}
	return true;
}

static bool write_member(Writing *writing, const char *name, const Member *member, GError **error)
{
	if (member->path)
		return write_file(writing, name, member->path, error);
	size_t size;
	const void *data = g_bytes_get_data(member->content, &size);
	return write_header(writing, name, size, time(NULL), error) && write_data(writing, data, size, error);
}

static int open_by_suffix(ArchiveWriter *archive, const char *name, FILE *out)
{
	static const struct {
		const char *suffix;
		int filter;
	} filters[] = {
		{ ".gz", ARCHIVE_FILTER_GZIP },  { ".tgz", ARCHIVE_FILTER_GZIP },
		{ ".xz", ARCHIVE_FILTER_XZ },    { ".bz2", ARCHIVE_FILTER_BZIP2 },
		{ ".tar", ARCHIVE_FILTER_NONE }, { ".zip", ARCHIVE_FILTER_NONE },
		{ "", ARCHIVE_FILTER_ZSTD },
	};
	size_t i = 0;
	while (!g_str_has_suffix(name, filters[i].suffix))
		i++;
	archive_write_set_format(archive, g_str_has_suffix(name, ".zip") ? ARCHIVE_FORMAT_ZIP
	                                                                 : ARCHIVE_FORMAT_TAR_PAX_RESTRICTED);
	archive_write_set_bytes_in_last_block(archive, 1);
	if (filters[i].filter == ARCHIVE_FILTER_ZSTD)
		return zstd_sink_open(archive, out);
	archive_write_add_filter(archive, filters[i].filter);
	return archive_write_open_FILE(archive, out);
}

bool bundle_write(const Bundle *bundle, const char *archive_name, const char *top, FILE *out,
                  void (*progress)(double fraction), GError **error)
{
	g_autoptr(ArchiveWriter) archive = archive_write_new();
	Writing writing = { archive, archive_name, top, 0, bundle->total_bytes, progress };
	if (open_by_suffix(archive, archive_name, out) != ARCHIVE_OK)
		return cannot_write(&writing, error);
	for (GTreeNode *node = g_tree_node_first(bundle->members); node; node = g_tree_node_next(node))
		if (!write_member(&writing, g_tree_node_key(node), g_tree_node_value(node), error))
			return false;
	return archive_write_close(archive) == ARCHIVE_OK || cannot_write(&writing, error);
}
