#include "ingest/identity.h"

#include "base/cleanup.h"

#include <errno.h>
#include <fcntl.h>

#define ID_DIGITS 16
#define MAX_TRACES 16
#define METADATA_BYTES 1024
#define STREAM_BYTES 4096
/* Holds the UUID and the first time, and is no longer than the first packet of a growing stream. */
#define PACKET_HEADER_BYTES 64

typedef struct {
	uint8_t bytes[STREAM_BYTES];
	size_t size;
} Sample;

static bool read_sample(Sample *sample, const char *path)
{
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t size = fd < 0 ? -1 : read(fd, sample->bytes, sizeof sample->bytes);
	sample->size = MAX(size, 0);
	return size >= 0;
}

static bool starts_with_packet(const Sample *sample)
{
	return sample->size >= 4 && (memcmp(sample->bytes, "\xc1\x1f\xfc\xc1", 4) == 0 ||
	                             memcmp(sample->bytes, "\xc1\xfc\x1f\xc1", 4) == 0);
}

static bool is_text(const Sample *sample)
{
	const char *end;
	g_utf8_validate_len((const char *)sample->bytes, sample->size, &end);
	/* The sample may end within a character. */
	return sample->size - (end - (const char *)sample->bytes) < (sample->size == STREAM_BYTES ? 4 : 1);
}

/* The first stream with a packet header; else the first file that is not a README or a tour beside the
 * streams. */
static void sample_stream(Sample *sample, const CtfTrace *trace)
{
	sample->size = 0;
	for (unsigned i = 0; i < trace->streams->len && !starts_with_packet(sample); i++) {
		Sample candidate;
		if (read_sample(&candidate, trace->streams->pdata[i]) &&
		    (starts_with_packet(&candidate) || (sample->size == 0 && !is_text(&candidate))))
			*sample = candidate;
	}
}

char *identity_of(const GPtrArray *traces, GError **error)
{
	g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
	g_autoptr(GHashTable) seen =
	        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
	for (unsigned i = 0; i < traces->len && g_hash_table_size(seen) < MAX_TRACES; i++) {
		const CtfTrace *trace = traces->pdata[i];
		g_autofree char *path = g_build_filename(trace->folder, "metadata", NULL);
		Sample metadata, stream;
		if (!read_sample(&metadata, path)) {
			td_fail(error, TD_ERROR_INPUT, "cannot read %s (%s); check its owner and permissions",
			        path, g_strerror(errno));
			return NULL;
		}
		/* A further chunk of a rotated trace starts with the same metadata, and must not change the
		 * ID. */
		size_t metadata_size = MIN(metadata.size, METADATA_BYTES);
		if (!g_hash_table_add(seen, g_bytes_new(metadata.bytes, metadata_size)))
			continue;
		sample_stream(&stream, trace);
		if (starts_with_packet(&stream) && memmem(metadata.bytes, metadata.size, "uuid", 4))
			stream.size = MIN(stream.size, PACKET_HEADER_BYTES);
		g_checksum_update(checksum, metadata.bytes, metadata_size);
		g_checksum_update(checksum, stream.bytes, stream.size);
	}
	return g_strndup(g_checksum_get_string(checksum), ID_DIGITS);
}
