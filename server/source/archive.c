#include "source/archive.h"

#include "base/cleanup.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <lzma.h>

#define BUFFER_BYTES (256 << 10)
#define MAX_XZ_THREADS 8
#define XZ_MEMORY_BYTES (400 << 20) /* fewer threads are used rather than more memory */

/* libarchive decodes xz on one thread, and that is most of a scan. So xz is decoded here, on several. */
typedef struct {
	int fd;
	bool is_xz, at_end, finished;
	lzma_stream xz;
	struct archive *archive;
	uint8_t in[BUFFER_BYTES], out[BUFFER_BYTES];
} Input;

static void input_free(Input *input)
{
	archive_read_free(input->archive);
	lzma_end(&input->xz);
	g_free(input);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

static la_ssize_t read_xz(struct archive *archive, void *context, const void **data)
{
	Input *input = context;
	lzma_stream *xz = &input->xz;
	*data = xz->next_out = input->out;
	xz->avail_out = sizeof input->out;
	while (xz->avail_out > 0 && !input->finished) {
		if (xz->avail_in == 0 && !input->at_end) {
			ssize_t size = TEMP_FAILURE_RETRY(read(input->fd, input->in, sizeof input->in));
			if (size < 0) {
				archive_set_error(archive, errno, "%s", g_strerror(errno));
				return ARCHIVE_FATAL;
			}
			xz->next_in = input->in;
			xz->avail_in = size;
			input->at_end = size == 0;
		}
		lzma_ret status = lzma_code(xz, input->at_end ? LZMA_FINISH : LZMA_RUN);
		input->finished = status == LZMA_STREAM_END;
		if (status != LZMA_OK && !input->finished) {
			archive_set_error(archive, EINVAL, "its xz data is damaged or cut short");
			return ARCHIVE_FATAL;
		}
	}
	return sizeof input->out - xz->avail_out;
}

static int input_open(Input *input)
{
	static const char xz_magic[6] = "\xfd"
	                                "7zXZ";
	char magic[sizeof xz_magic] = "";
	input->is_xz =
	        pread(input->fd, magic, sizeof magic, 0) > 0 && memcmp(magic, xz_magic, sizeof magic) == 0;
	input->archive = archive_read_new();
	archive_read_support_filter_all(input->archive);
	/* Not every format: mtree would read files that the archive merely names. */
	archive_read_support_format_tar(input->archive);
	archive_read_support_format_zip(input->archive);
	archive_read_support_format_cpio(input->archive);
	archive_read_support_format_7zip(input->archive);
	lzma_mt options = {
		.flags = LZMA_CONCATENATED,
		.threads = MIN(g_get_num_processors(), MAX_XZ_THREADS),
		.memlimit_threading = XZ_MEMORY_BYTES,
		.memlimit_stop = UINT64_MAX,
	};
	if (input->is_xz && lzma_stream_decoder_mt(&input->xz, &options) == LZMA_OK)
		return archive_read_open(input->archive, input, NULL, read_xz, NULL);
	return archive_read_open_fd(input->archive, input->fd, BUFFER_BYTES);
}

/* The member's path if it is a source file that lies within the archive, else NULL. */
static const char *wanted_path(struct archive_entry *entry)
{
	const char *path = archive_entry_pathname(entry);
	if (!path || archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) ||
	    archive_entry_size(entry) < 0 || archive_entry_size(entry) > INDEX_MAX_FILE_BYTES)
		return NULL;
	while (g_str_has_prefix(path, "./"))
		path += 2;
	bool escapes = *path == '/' || g_str_has_prefix(path, "../") || strstr(path, "/../");
	return !escapes && index_wants_text(path) ? path : NULL;
}

static GBytes *read_member(struct archive *archive, size_t size)
{
	g_autofree char *text = g_malloc(size + 1);
	la_ssize_t done = archive_read_data(archive, text, size);
	return done >= 0 ? g_bytes_new_take(g_steal_pointer(&text), done) : NULL;
}

static bool fail_to_read(const char *path, struct archive *archive, GError **error)
{
	const char *cause = archive_error_string(archive);
	return td_fail(
	        error, TD_ERROR_INPUT,
	        "cannot read the source archive %s (%s); give --source a folder or a whole tar or zip file",
	        path, cause ? cause : "it is cut short");
}

bool source_archive_scan(const char *path, IndexWriter *writer, ScanProgress progress, GError **error)
{
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	struct stat status;
	if (fd < 0 || fstat(fd, &status) != 0)
		return td_fail_errno(error, "cannot read the source archive %s", path);
	g_autoptr(Input) input = g_new0(Input, 1);
	input->fd = fd;
	if (input_open(input) != ARCHIVE_OK)
		return fail_to_read(path, input->archive, error);

	for (uint32_t count = 0; count < INDEX_MAX_FILES; count++) {
		struct archive_entry *entry;
		int result = archive_read_next_header(input->archive, &entry);
		if (result == ARCHIVE_EOF)
			return true;
		if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
			return fail_to_read(path, input->archive, error);
		if (count % 64 == 0 &&
		    !progress.report(progress.context, (double)lseek(fd, 0, SEEK_CUR) / status.st_size,
		                     error))
			return false;
		const char *member = wanted_path(entry);
		if (!member)
			continue;
		GBytes *text = read_member(input->archive, archive_entry_size(entry));
		if (!text)
			return fail_to_read(path, input->archive, error);
		index_writer_add_text(writer, member, text);
	}
	return td_fail(error, TD_ERROR_LIMIT, "%s holds more than %d files; give --source a smaller archive",
	               path, INDEX_MAX_FILES);
}
