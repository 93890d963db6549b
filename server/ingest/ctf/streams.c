#include "ingest/ctf/streams.h"

#include <inttypes.h>
#include <sys/stat.h>

#define MAX_TEXT_BYTES (1 << 20)
#define MIN_TEXT_FILE_BYTES 8
#define MIN_BANNER_BYTES 4
#define FIRST_PACKET_SEARCH_BYTES (64 << 20)
#define COMPARED_BYTES (64 << 10)
#define TAR_SIGNATURE_OFFSET 257

StreamFile *stream_file_new(char *path, size_t prefix_length)
{
	StreamFile *file = g_new0(StreamFile, 1);
	file->path = path;
	file->name = path + prefix_length + strspn(path + prefix_length, "/");
	return file;
}

void stream_file_measure(StreamFile *file)
{
	struct stat status;
	if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode))
		return;
	file->size = MAX(file->size, (uint64_t)status.st_size);
	file->inode = status.st_ino;
}

bool file_chain_note_move(FileChain *chain, StreamFile *found)
{
	for (unsigned i = 0; i < chain->files->len; i++) {
		StreamFile *file = chain->files->pdata[i];
		if (file->inode != found->inode || file->size > found->size ||
		    !g_str_equal(strrchr(file->path, '/'), strrchr(found->path, '/')) ||
		    g_file_test(file->path, G_FILE_TEST_EXISTS))
			continue;
		g_free(file->path);
		file->path = g_steal_pointer(&found->path);
		file->name = found->name;
		return true;
	}
	return false;
}

void stream_file_free(StreamFile *file)
{
	g_free(file->path);
	g_free(file);
}

static size_t text_prefix(const char *bytes, size_t size)
{
	const char *end;
	g_utf8_validate_len(bytes, size, &end);
	size_t length = 0;
	while (bytes + length < end &&
	       (!g_ascii_iscntrl(bytes[length]) || strchr("\b\t\n\f\r\x1b", bytes[length])))
		length++;
	return length;
}

/* How many bytes at the start of the file are text; its size, if it is text as far as anyone would look. */
static uint64_t measure_text(Window *window)
{
	for (size_t size = 256;; size *= 16) {
		size_t held = window_show(window, 0, size);
		size_t length = text_prefix((const char *)window_bytes_at(window, 0), held);
		/* The window may end within a character. */
		if (held < size || length + 4 <= held)
			return length;
		if (size >= MAX_TEXT_BYTES)
			return window->file->size;
	}
}

static bool is_text_file(Window *window, uint64_t text)
{
	return text == window->file->size &&
	       (text >= MIN_TEXT_FILE_BYTES || window_matches(window, text - 1, (const uint8_t *)"\n", 1));
}

/* Where streams have no magic number, almost anything decodes; but these are surely something else. */
static bool is_known_format(Window *window)
{
	static const char *const signatures[] = { "\177ELF",          "\x89PNG",          "%PDF-",
		                                  "PK\3\4",           "\x1f\x8b\x08",     "\3757zXZ",
		                                  "\x28\xb5\x2f\xfd", "\xff\xd8\xff\xe0", "PERFILE2" };
	for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
		if (window_matches(window, 0, (const uint8_t *)signatures[i], strlen(signatures[i])))
			return true;
	return window_matches(window, TAR_SIGNATURE_OFFSET, (const uint8_t *)"ustar", 5);
}

static bool find_first_packet(Bench *bench, const TracePlan *trace, Packet *first)
{
	uint64_t stop = MIN(bench->window.file->size, FIRST_PACKET_SEARCH_BYTES);
	uint64_t offset = packet_find(bench, trace, &(Packet){ 0 }, 1, stop);
	return offset < stop && packet_read(bench, trace, offset, first) == HEADER_OK;
}

static bool has_event_headers(const Packet *packet)
{
	const uint8_t *bits = packet->plan->event_header.role_bits;
	return bits[CTF_ROLE_CLOCK] || bits[CTF_ROLE_EVENT_CLASS];
}

FileKind candidate_examine(Candidate *candidate, Bench *bench, const TracePlan *trace)
{
	Window *window = &bench->window;
	Packet *first = &candidate->first;
	if (candidate->file->size == 0)
		return FILE_EMPTY;
	window->ahead = 0;
	window_turn_to(window, candidate->file);
	HeaderStatus status = packet_read(bench, trace, 0, first);
	if (trace->has_magic && status == HEADER_OK)
		return FILE_STREAM;
	uint64_t text = measure_text(window);
	if (is_text_file(window, text))
		return FILE_TEXT;
	if (is_known_format(window))
		return FILE_OTHER;
	if (trace->has_magic && find_first_packet(bench, trace, first))
		return FILE_STREAM;
	if (window->failure)
		return FILE_OTHER;
	if (status == HEADER_UNDECLARED)
		return FILE_UNDECLARED;
	if (status != HEADER_OK)
		return status == HEADER_CUT || window_skip_zeros(window, 0) == window->file->size
		               ? FILE_UNFINISHED
		               : FILE_OTHER;
	if (first->state == PACKET_BAD_SIZE && first->values[CTF_ROLE_PACKET_BITS])
		return FILE_OTHER;
	if (first->header_bits == 0 && text >= MIN_BANNER_BYTES && has_event_headers(first))
		candidate->file->start = events_after_text(bench, first, text);
	return FILE_STREAM;
}

char *candidate_key(const Candidate *candidate)
{
	const Packet *first = &candidate->first;
	if (!first->bits[CTF_ROLE_CLOCK])
		return NULL;
	if (first->bits[CTF_ROLE_STREAM])
		return g_strdup_printf("%" PRIu64 " %" PRIu64, first->plan->class->id,
		                       first->values[CTF_ROLE_STREAM]);
	return g_strdup_printf("%" PRIu64 "%s", first->plan->class->id, strrchr(candidate->file->path, '/'));
}

int candidate_compare(const void *a, const void *b)
{
	const Candidate *left = a, *right = b;
	int order = packet_compare(&left->first, &right->first);
	return order ? order : strcmp(left->file->name, right->file->name);
}

FileChain file_chain_new(const Candidate *candidate)
{
	GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)stream_file_free);
	g_ptr_array_add(files, candidate->file);
	return (FileChain){ files, candidate->file, candidate->first };
}

/* The file's last packet. If it has one with the begin time and number of wanted, that goes to *twin. */
static Packet survey(Bench *bench, const TracePlan *trace, const StreamFile *file, const Packet *wanted,
                     Packet *twin)
{
	StreamFile whole = *file;
	whole.has_repeats = false;
	g_autoptr(GPtrArray) files = g_ptr_array_new();
	g_ptr_array_add(files, &whole);
	Walk walk = { .trace = trace, .files = files };
	for (bool has_ended = false; !has_ended;)
		if (walk_skip(&walk, bench, 1, &has_ended) && packet_compare(&walk.packet, wanted) == 0)
			*twin = walk.packet;
	window_turn_to(&bench->window, NULL);
	return walk.packet;
}

/* Two runs of one program can agree in all that their headers say, so only the events can tell. */
static bool starts_alike(Window *window, const StreamFile *file, const Packet *packet,
                         const Candidate *candidate)
{
	const Packet *first = &candidate->first;
	uint64_t header = packet->header_bits / 8,
	         content = MIN(packet->content_bits, first->content_bits) / 8;
	size_t size = MIN(content - MIN(header, content), COMPARED_BYTES);
	window_turn_to(window, candidate->file);
	size = MIN(size, window_show(window, first->offset + header, size));
	g_autofree uint8_t *events = g_memdup2(window_bytes_at(window, first->offset + header), size);
	window_turn_to(window, file);
	return size == 0 || window_matches(window, packet->offset + header, events, size);
}

bool file_chain_extend(FileChain *chain, const Candidate *candidate, Bench *bench, const TracePlan *trace)
{
	const Packet *first = &candidate->first;
	Packet twin = { 0 }, last = survey(bench, trace, chain->furthest, first, &twin);
	bool follows = packet_compare(first, &last) > 0 &&
	               (first->values[CTF_ROLE_CLOCK] >= last.values[CTF_ROLE_END_CLOCK] ||
	                first->values[CTF_ROLE_SEQUENCE] > last.values[CTF_ROLE_SEQUENCE]);
	if (!follows && !(twin.plan && starts_alike(&bench->window, chain->furthest, &twin, candidate)))
		return false;
	Packet own_last = follows ? *first : survey(bench, trace, candidate->file, first, &twin);
	if (packet_compare(&own_last, &last) >= 0)
		chain->furthest = candidate->file;
	candidate->file->has_repeats = !follows;
	g_ptr_array_add(chain->files, candidate->file);
	return true;
}

uint64_t file_chain_bytes(const FileChain *chain)
{
	uint64_t bytes = 0;
	for (unsigned i = 0; i < chain->files->len; i++)
		bytes += ((const StreamFile *)chain->files->pdata[i])->size;
	return bytes;
}
