#include "export/zstd_sink.h"

#include <errno.h>
#include <glib.h>
#include <stdbool.h>
#include <zstd.h>

typedef struct {
	ZSTD_CCtx *context;
	FILE *out;
	char piece[ZSTD_BLOCKSIZE_MAX];
} Sink;

static bool pour(struct archive *archive, Sink *sink, ZSTD_inBuffer plain, ZSTD_EndDirective directive)
{
	size_t unflushed;
	do {
		ZSTD_outBuffer packed = { sink->piece, sizeof sink->piece, 0 };
		unflushed = ZSTD_compressStream2(sink->context, &packed, &plain, directive);
		if (ZSTD_isError(unflushed)) {
			archive_set_error(archive, 0, "%s", ZSTD_getErrorName(unflushed));
			return false;
		}
		if (fwrite(sink->piece, 1, packed.pos, sink->out) != packed.pos) {
			archive_set_error(archive, errno, "%s", g_strerror(errno));
			return false;
		}
	} while (directive == ZSTD_e_end ? unflushed > 0 : plain.pos < plain.size);
	return true;
}

static la_ssize_t on_write(struct archive *archive, void *sink, const void *data, size_t size)
{
	return pour(archive, sink, (ZSTD_inBuffer){ data, size, 0 }, ZSTD_e_continue) ? (la_ssize_t)size : -1;
}

static int on_close(struct archive *archive, void *sink)
{
	return pour(archive, sink, (ZSTD_inBuffer){ 0 }, ZSTD_e_end) ? ARCHIVE_OK : ARCHIVE_FATAL;
}

static int on_free(G_GNUC_UNUSED struct archive *archive, void *data)
{
	Sink *sink = data;
	ZSTD_freeCCtx(sink->context);
	g_free(sink);
	return ARCHIVE_OK;
}

int zstd_sink_open(struct archive *archive, FILE *out)
{
	Sink *sink = g_new(Sink, 1);
	sink->context = ZSTD_createCCtx();
	sink->out = out;
	ZSTD_CCtx_setParameter(sink->context, ZSTD_c_checksumFlag, 1);
	return archive_write_open2(archive, sink, NULL, on_write, on_close, on_free);
}
