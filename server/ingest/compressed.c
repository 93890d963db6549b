#include "ingest/compressed.h"

#include "base/cleanup.h"

#include <fcntl.h>
#include <zlib.h>

#define READ_BYTES (16 << 10)
#define PIECE_BYTES (64 << 10)
#define MAX_TAIL_BYTES (16 << 20) /* of tar's padding */
#define SAMPLES 64
#define SAMPLE_BYTES (32 << 10)

struct Compressed {
	gzFile gzip;           /* or */
	struct archive *other; /* whose only member is the plain bytes */
	const char *damage;
	char piece[PIECE_BYTES];
};

static gzFile open_gzip(const char *path)
{
	gzFile file = gzopen(path, "rbe");
	if (file && gzdirect(file))
		gzclose(g_steal_pointer(&file));
	return file;
}

static bool open_other(Compressed *compressed, const char *path)
{
	struct archive *archive = compressed->other = archive_read_new();
	archive_read_support_filter_bzip2(archive);
	archive_read_support_filter_xz(archive);
	archive_read_support_filter_zstd(archive);
	archive_read_support_format_raw(archive);
	return archive_read_open_filename(archive, path, READ_BYTES) == ARCHIVE_OK &&
	       archive_filter_code(archive, 0) != ARCHIVE_FILTER_NONE &&
	       archive_read_next_header(archive, &(struct archive_entry *){ NULL }) == ARCHIVE_OK;
}

Compressed *compressed_open(const char *path)
{
	Compressed *compressed = g_new0(Compressed, 1);
	compressed->gzip = open_gzip(path);
	if (!compressed->gzip && !open_other(compressed, path))
		g_clear_pointer(&compressed, compressed_free);
	return compressed;
}

void compressed_free(Compressed *compressed)
{
	if (!compressed)
		return;
	gzclose(compressed->gzip);
	archive_read_free(compressed->other);
	g_free(compressed);
}

static la_ssize_t read_gzip(Compressed *compressed, const void **data)
{
	*data = compressed->piece;
	int size = gzread(compressed->gzip, compressed->piece, PIECE_BYTES), status;
	gzerror(compressed->gzip, &status);
	if (size > 0 || status == Z_OK)
		return size;
	compressed->damage =
	        status == Z_BUF_ERROR ? "its gzip data is cut short" : "its gzip data is damaged";
	return ARCHIVE_FATAL;
}

static la_ssize_t read_other(Compressed *compressed, const void **data)
{
	size_t size;
	int status = archive_read_data_block(compressed->other, data, &size, &(la_int64_t){ 0 });
	if (status == ARCHIVE_OK || status == ARCHIVE_EOF)
		return status == ARCHIVE_OK ? (la_ssize_t)size : 0;
	compressed->damage = archive_error_string(compressed->other) ?: "it is damaged";
	return ARCHIVE_FATAL;
}

la_ssize_t compressed_read(G_GNUC_UNUSED struct archive *archive, void *context, const void **data)
{
	Compressed *compressed = context;
	if (compressed->damage)
		return ARCHIVE_FATAL;
	return compressed->gzip ? read_gzip(compressed, data) : read_other(compressed, data);
}

bool compressed_finish(Compressed *compressed)
{
	const void *data;
	for (la_ssize_t total = 0, size = 1; size > 0 && total < MAX_TAIL_BYTES; total += size)
		size = compressed_read(NULL, compressed, &data);
	return !compressed->damage;
}

const char *compressed_damage(const Compressed *compressed)
{
	return compressed->damage;
}

int64_t compressed_bytes_read(const Compressed *compressed)
{
	return compressed->gzip ? gzoffset(compressed->gzip) : archive_filter_bytes(compressed->other, -1);
}

double compressed_repetitive_share(const char *path, int64_t size)
{
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	unsigned repetitive = 0;
	for (unsigned i = 0; i < SAMPLES; i++) {
		Bytef sample[SAMPLE_BYTES], again[SAMPLE_BYTES / 2];
		ssize_t got = pread(fd, sample, sizeof sample, MAX(size - SAMPLE_BYTES, 0) / SAMPLES * i);
		repetitive +=
		        got > 0 && compress2(again, &(uLongf){ got / 2 }, sample, got, Z_BEST_SPEED) == Z_OK;
	}
	return (double)repetitive / SAMPLES;
}
