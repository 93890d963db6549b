/* An input is metadata, a line "%%", and a stream. The stream is read twice over, as overlapping snapshots.
 */
#include "fuzz.h"
#include "ingest/ctf/streams.h"

#include <sys/mman.h>
#include <unistd.h>

#define DIVIDER "\n%%\n"
#define READ_BYTES 256 /* small, so that events cross the window's end */
#define MAX_PACKED_BYTES (1 << 20)

static StreamFile *file_of(int fd)
{
	StreamFile *file = stream_file_new(g_strdup_printf("/proc/self/fd/%d", fd), 0);
	stream_file_measure(file);
	return file;
}

static void read_all(Bench *bench, Walk walk)
{
	g_autoptr(GString) batch = g_string_new(NULL);
	for (size_t total = 0; total < MAX_PACKED_BYTES; total += batch->len)
		if (walk_read(&walk, bench, READ_BYTES, g_string_truncate(batch, 0)) != WALK_PAUSED)
			return;
}

static void read_stream(Bench *bench, const TracePlan *plan, int fd)
{
	Candidate first = { .file = file_of(fd) };
	bool is_stream = candidate_examine(&first, bench, plan) == FILE_STREAM;
	FileChain chain = file_chain_new(&first);
	Candidate second = { file_of(fd), first.first };
	if (!is_stream || !file_chain_extend(&chain, &second, bench, plan)) {
		window_turn_to(&bench->window, NULL);
		stream_file_free(second.file);
	}
	if (is_stream)
		read_all(bench, (Walk){ .trace = plan, .files = chain.files, .packets_left = UINT64_MAX });
	window_turn_to(&bench->window, NULL);
	g_ptr_array_unref(chain.files);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	static Bench *bench;
	bench = bench ? bench : bench_new();
	const uint8_t *divider = memmem(bytes, size, DIVIDER, strlen(DIVIDER));
	g_autoptr(TracePlan) plan = divider ? fuzz_plan(bytes, divider - bytes) : NULL;
	if (!plan)
		return 0;
	const uint8_t *stream = divider + strlen(DIVIDER);
	int fd = memfd_create("stream", 0);
	if (write(fd, stream, bytes + size - stream) >= 0)
		read_stream(bench, plan, fd);
	close(fd);
	/* A new buffer each time lets the sanitizer see a read past its end. */
	window_clear(&bench->window);
	bench->window = (Window){ 0 };
	return 0;
}
