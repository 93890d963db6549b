/* The trace that filters are tried on, and whose index is damaged. */
#include "fuzz.h"
#include "ingest/ingest.h"

static const char metadata[] =
        "/* CTF 1.8 */\n"
        "typealias integer { size = 8; } := u8;\n"
        "typealias integer { size = 8; signed = true; } := s8;\n"
        "trace { major = 1; minor = 8; byte_order = le; };\n"
        "env { tracer_name = \"lttng-modules\"; domain = \"kernel\"; };\n"
        "clock { name = tick; };\n"
        "stream {\n"
        "  packet.context := struct { u8 cpu_id; };\n"
        "  event.header := struct { u8 id; integer { size = 8; map = clock.tick.value; } timestamp; };\n"
        "  event.context := struct { u8 pid; u8 tid; string procname; };\n"
        "};\n"
        "event { id = 0; name = syscall_entry_openat;\n"
        "  fields := struct { string filename; integer { size = 8; base = 16; } flags; }; };\n"
        "event { id = 1; name = syscall_exit_openat; fields := struct { s8 ret; }; };\n"
        "event { id = 2; name = sched_switch; fields := struct {\n"
        "  string prev_comm; u8 prev_tid; u8 prev_state; string next_comm; u8 next_tid; }; };\n"
        "event { id = 3; name = sched_waking; fields := struct { u8 tid; u8 target_cpu; }; };\n"
        "event { id = 4; name = irq_handler_entry; fields := struct { u8 irq; string name; }; };\n"
        "event { id = 5; name = irq_handler_exit; fields := struct { u8 irq; }; };\n"
        "event { id = 6; name = shapes; fields := struct {\n"
        "  enum : u8 { ret, text, pair = 2 ... 9 } kind;\n"
        "  variant <kind> { s8 ret; string text; u8 pair[2]; } choice;\n"
        "  u8 count; struct { u8 fd; string path; } fds[count];\n"
        "  floating_point { exp_dig = 8; mant_dig = 24; } ratio;\n"
        "  integer { size = 64; } big; }; };\n";

#define SH "\7\7sh\0"
#define SORT "\10\11sort\0"

/* Each line is an event: its id and time, who ran, and its fields. */
/* clang-format off */
static const char events[] =
        "\0\1" SH "/etc/passwd\0\100"
        "\4\2" SH "\11timer\0"
        "\3\3" SH "\11\0"
        "\5\4" SH "\11"
        "\2\5" SH "sh\0\7\1sort\0\11"
        "\6\6" SORT "\0" "\377" "\2\0/dev/tty\0\3Gr\303\266\303\237e\0" "\0\0\0\77" "\377\377\377\377\377\377\377\377"
        "\6\7" SORT "\1" "a*\377\0" "\0" "\0\0\300\177" "\0\0\0\0\0\0\0\200"
        "\6\10" SORT "\5" "\1\2" "\1\4\0" "\0\0\200\377" "\52\0\0\0\0\0\0\0"
        "\2\11" SORT "sort\0\11\0sh\0\7"
        "\1\12" SH "\376"
        "\0\13" SH "\0\0"
        "\1\14" SH "\3";
/* clang-format on */

static void write_stream(uint8_t cpu, unsigned rounds)
{
	g_autoptr(GString) stream = g_string_append_c(g_string_new(NULL), cpu);
	for (unsigned round = 0; round < rounds; round++)
		g_string_append_len(stream, events, sizeof events - 1);
	g_autofree char *name = g_strdup_printf("trace/cpu%u", cpu);
	fuzz_write(name, stream->str, stream->len);
}

Store *fuzz_store(unsigned rounds)
{
	fuzz_write("trace/metadata", metadata, strlen(metadata));
	write_stream(0, rounds);
	write_stream(1, 1);
	g_autofree char *folder = fuzz_path("trace"), *index = fuzz_path("index");
	g_mkdir_with_parents(index, 0700);
	GError *error = NULL;
	g_autoptr(TraceFiles) files = trace_files_find(folder, &error);
	Store *store = files ? ingest_build(files, READER_DIRECT, index, NULL, NULL, &error) : NULL;
	g_assert_no_error(error);
	g_assert_null(store_warnings(store)[0]);
	return store;
}
