#include "ingest/ctf/metadata.h"

#include <errno.h>
#include <sys/stat.h>

#define MAX_METADATA_MIB 16
#define PACKET_MAGIC 0x75d11d57
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Offsets in the header of a metadata packet. CTF 2 makes it longer. */
enum {
	AT_CONTENT_BITS = 24,
	AT_PACKET_BITS = 28,
	AT_SCHEMES = 32,
	AT_MAJOR = 35,
	HEADER_1_BYTES = 37,
	HEADER_2_BYTES = 44,
};

static uint32_t word_at(const uint8_t *bytes, bool is_swapped)
{
	uint32_t word;
	memcpy(&word, bytes, sizeof word);
	return is_swapped ? GUINT32_SWAP_LE_BE(word) : word;
}

static bool starts_packet(const uint8_t *bytes, size_t size)
{
	return size >= HEADER_1_BYTES &&
	       (word_at(bytes, false) == PACKET_MAGIC || word_at(bytes, true) == PACKET_MAGIC);
}

static bool join_packets(CtfDescription *description, const uint8_t *bytes, size_t size, GString *text,
                         GError **error)
{
	size_t at = 0;
	while (at < size && starts_packet(bytes + at, size - at)) {
		const uint8_t *packet = bytes + at;
		bool is_swapped = word_at(packet, false) != PACKET_MAGIC;
		size_t header = packet[AT_MAJOR] == 2 ? HEADER_2_BYTES : HEADER_1_BYTES;
		size_t content = word_at(packet + AT_CONTENT_BITS, is_swapped) / 8;
		size_t total = word_at(packet + AT_PACKET_BITS, is_swapped) / 8;
		if (packet[AT_SCHEMES] || packet[AT_SCHEMES + 1])
			return td_fail(error, TD_ERROR_INPUT, "byte %zu: a packet is compressed or encrypted",
			               at);
		if (content < header || total < content)
			return td_fail(error, TD_ERROR_INPUT, "byte %zu: a packet has impossible sizes", at);
		if (content > size - at)
			g_ptr_array_add(description->remarks,
			                g_strdup_printf("byte %zu: the last packet is cut short", at));
		if (size - at > header)
			g_string_append_len(text, (const char *)packet + header,
			                    MIN(content, size - at) - header);
		at += total;
	}
	if (at < size)
		g_ptr_array_add(description->remarks,
		                g_strdup_printf("byte %zu: what follows the last packet was ignored", at));
	return true;
}

CtfDescription *ctf_metadata_parse(const uint8_t *bytes, size_t size, GError **error)
{
	g_autoptr(CtfDescription) description = ctf_description_new();
	g_autoptr(GString) text = g_string_sized_new(size);
	if (!starts_packet(bytes, size))
		g_string_append_len(text, (const char *)bytes, size);
	else if (!join_packets(description, bytes, size, text, error))
		return NULL;
	if (g_str_has_prefix(text->str, BYTE_ORDER_MARK))
		g_string_erase(text, 0, strlen(BYTE_ORDER_MARK));

	char first = text->str[strspn(text->str, " \t\r\n")];
	bool is_json = first == '\x1e' || first == '{';
	if (!(is_json ? ctf2_parse : tsdl_parse)(description, text->str, text->len, error))
		return NULL;
	return g_steal_pointer(&description);
}

CtfDescription *ctf_metadata_read(const char *path, GError **error)
{
	struct stat status;
	if (stat(path, &status) == 0 && status.st_size > MAX_METADATA_MIB << 20) {
		td_fail(error, TD_ERROR_LIMIT, "it is larger than %d MiB", MAX_METADATA_MIB);
		return NULL;
	}
	g_autofree char *bytes = NULL;
	size_t size;
	if (!g_file_get_contents(path, &bytes, &size, NULL)) {
		td_fail(error, TD_ERROR_INPUT, "%s", g_strerror(errno));
		return NULL;
	}
	return ctf_metadata_parse((const uint8_t *)bytes, size, error);
}
