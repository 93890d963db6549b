/*
 * Usage: generate FOLDER EVENTS
 * Simulates 5,000 threads on 16 CPUs and writes about EVENTS events in LTTng's layout, in the mix of
 * lttng-busy. Prints, as JSON, the answers that the simulation knows. The same size gives the same bytes.
 */
#include <err.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CPUS 16
#define THREADS 5000
#define FIRST_TID 1000
#define WATCHED_THREAD 1234
#define WATCHED_CPU 7
#define PACKET_BYTES (1 << 20)
#define EVENT_MAX_BYTES 128
#define CLOCK_OFFSET_NS 1798190201000000000
#define NEEDLE "/srv/needle.txt"

/* Each field is a letter and its name: i and u are 32 bits, I and U 64, X an address, c a comm, s a string.
 */
static const struct {
	const char *name, *fields;
} classes[] = {
	{ "lttng_statedump_process_state", "i:tid i:pid i:ppid c:name i:status u:cpu" },
	{ "sched_switch",
	  "c:prev_comm i:prev_tid i:prev_prio I:prev_state c:next_comm i:next_tid i:next_prio" },
	{ "sched_waking", "c:comm i:tid i:prio i:target_cpu" },
	{ "sched_wakeup", "c:comm i:tid i:prio i:target_cpu" },
	{ "sched_stat_runtime", "c:comm i:tid U:runtime U:vruntime" },
	{ "irq_handler_entry", "i:irq s:name" },
	{ "irq_handler_exit", "i:irq i:ret" },
	{ "irq_softirq_raise", "u:vec" },
	{ "irq_softirq_entry", "u:vec" },
	{ "irq_softirq_exit", "u:vec" },
	{ "syscall_entry_read", "u:fd U:count" },
	{ "syscall_exit_read", "I:ret U:buf" },
	{ "syscall_entry_write", "u:fd U:buf U:count" },
	{ "syscall_exit_write", "I:ret" },
	{ "syscall_entry_openat", "i:dfd s:filename i:flags u:mode" },
	{ "syscall_exit_openat", "I:ret" },
	{ "syscall_entry_newfstatat", "i:dfd s:filename i:flag" },
	{ "syscall_exit_newfstatat", "I:ret X:statbuf" },
	{ "syscall_entry_close", "u:fd" },
	{ "syscall_exit_close", "I:ret" },
};

typedef enum {
	DUMP,
	SWITCH,
	WAKING,
	WAKEUP,
	RUNTIME,
	IRQ_ENTRY,
	IRQ_EXIT,
	SOFTIRQ_RAISE,
	SOFTIRQ_ENTRY,
	SOFTIRQ_EXIT,
	READ_ENTRY,
	READ_EXIT,
	WRITE_ENTRY,
	WRITE_EXIT,
	OPEN_ENTRY,
	OPEN_EXIT,
	STAT_ENTRY,
	STAT_EXIT,
	CLOSE_ENTRY,
	CLOSE_EXIT,
	CLASS_COUNT,
} Class;

typedef struct {
	int64_t tid;
	char comm[16];
	bool is_blocked, is_reading;
	int64_t since_ns, cpu_ns, events;
} Thread;

typedef struct __attribute__((packed)) {
	uint32_t magic, stream_id;
	uint64_t begin_ns, end_ns, content_bits, packet_bits, number, discarded;
	uint32_t cpu;
} PacketHead;

typedef struct {
	int64_t number, now_ns, events;
	Thread idle, *running;
	FILE *file;
	PacketHead head;
	size_t used;
	uint8_t packet[PACKET_BYTES];
} Cpu;

static Thread threads[THREADS];
static Cpu cpus[CPUS];
static int64_t events, class_events[CLASS_COUNT], reads_of_256, end_ns;
static char letters[CLASS_COUNT][16];

/* xorshift64 */
static int64_t below(int64_t bound)
{
	static uint64_t state = 88172645463325252;
	state ^= state << 13;
	state ^= state >> 7;
	state ^= state << 17;
	return (int64_t)((state >> 11) % bound);
}

static FILE *create(const char *folder, const char *name)
{
	char path[4096];
	snprintf(path, sizeof path, "%s/%s", folder, name);
	FILE *file = fopen(path, "w");
	if (!file)
		err(1, "%s", path);
	return file;
}

static void write_class(FILE *out, Class kind)
{
	fprintf(out, "event { name = \"%s\"; id = %d; stream_id = 0; fields := struct {", classes[kind].name,
	        kind);
	char letter, name[32], *next_letter = letters[kind];
	int length;
	for (const char *at = classes[kind].fields; sscanf(at, " %c:%31s%n", &letter, name, &length) == 2;
	     at += length) {
		fprintf(out, " type_%c _%s%s;", letter, name, letter == 'c' ? "[16]" : "");
		*next_letter++ = letter;
	}
	fputs(" }; };\n", out);
}

static void write_metadata(const char *folder)
{
	FILE *out = create(folder, "metadata");
	fprintf(out,
	        "/* CTF 1.8 */\n"
	        "typealias integer { size = 32; align = 8; signed = true; } := type_i;\n"
	        "typealias integer { size = 32; align = 8; } := type_u;\n"
	        "typealias integer { size = 64; align = 8; signed = true; } := type_I;\n"
	        "typealias integer { size = 64; align = 8; } := type_U;\n"
	        "typealias integer { size = 64; align = 8; base = 16; } := type_X;\n"
	        "typealias integer { size = 8; align = 8; encoding = UTF8; } := type_c;\n"
	        "typealias string := type_s;\n"
	        "trace { major = 1; minor = 8; byte_order = le;\n"
	        "  packet.header := struct { type_u magic; type_u stream_id; }; };\n"
	        "env { domain = \"kernel\"; sysname = \"Linux\"; tracer_name = \"lttng-modules\"; };\n"
	        "clock { name = \"monotonic\"; freq = 1000000000; offset = %" PRId64 "; };\n"
	        "typealias integer { size = 32; align = 8; map = clock.monotonic.value; } := time32;\n"
	        "typealias integer { size = 64; align = 8; map = clock.monotonic.value; } := time64;\n"
	        "stream { id = 0;\n"
	        "  packet.context := struct { time64 timestamp_begin; time64 timestamp_end; type_U "
	        "content_size;\n"
	        "    type_U packet_size; type_U packet_seq_num; type_U events_discarded; type_u cpu_id; };\n"
	        "  event.header := struct {\n"
	        "    enum : integer { size = 16; align = 8; } { compact = 0 ... 65534, extended = 65535 } "
	        "id;\n"
	        "    variant <id> { struct { time32 timestamp; } compact;\n"
	        "      struct { type_u id; time64 timestamp; } extended; } v; }; };\n",
	        CLOCK_OFFSET_NS);
	for (Class kind = 0; kind < CLASS_COUNT; kind++)
		write_class(out, kind);
	fclose(out);
}

static void flush_packet(Cpu *cpu)
{
	cpu->head.end_ns = cpu->now_ns;
	cpu->head.content_bits = cpu->head.packet_bits = 8 * cpu->used;
	memcpy(cpu->packet, &cpu->head, sizeof cpu->head);
	if (fwrite(cpu->packet, cpu->used, 1, cpu->file) != 1)
		err(1, "cannot write a stream");
	cpu->head.begin_ns = cpu->now_ns;
	cpu->head.number++;
	cpu->used = sizeof cpu->head;
}

static void put(Cpu *cpu, const void *bytes, size_t size)
{
	memcpy(cpu->packet + cpu->used, bytes, size);
	cpu->used += size;
}

/* Every number among the fields is an int64_t. */
static void emit(Cpu *cpu, Class kind, ...)
{
	if (cpu->used + EVENT_MAX_BYTES > PACKET_BYTES)
		flush_packet(cpu);
	cpu->now_ns += 500 + below(4000);
	put(cpu, &kind, 2);
	put(cpu, &cpu->now_ns, 4);
	va_list fields;
	va_start(fields, kind);
	for (const char *letter = letters[kind]; *letter; letter++) {
		if (*letter == 'c' || *letter == 's') {
			const char *text = va_arg(fields, const char *);
			put(cpu, text, *letter == 'c' ? 16 : strlen(text) + 1);
		} else {
			put(cpu, &(int64_t){ va_arg(fields, int64_t) }, *letter >= 'a' ? 4 : 8);
		}
	}
	va_end(fields);
	events++;
	class_events[kind]++;
	cpu->events++;
	cpu->running->events++;
	end_ns = cpu->now_ns > end_ns ? cpu->now_ns : end_ns;
}

static void switch_to(Cpu *cpu, Thread *next, bool blocks)
{
	Thread *previous = cpu->running;
	if (previous->tid)
		emit(cpu, RUNTIME, previous->comm, previous->tid, cpu->now_ns - previous->since_ns,
		     previous->cpu_ns);
	emit(cpu, SWITCH, previous->comm, previous->tid, 20L, (int64_t)blocks, next->comm, next->tid, 20L);
	previous->cpu_ns += cpu->now_ns - previous->since_ns;
	previous->is_blocked = blocks;
	previous->since_ns = next->since_ns = cpu->now_ns;
	cpu->running = next;
}

/* Another CPU's clock may be a little ahead, so the thread must have been blocked by this one's time. */
static Thread *wake_one(Cpu *cpu)
{
	Thread *woken;
	do
		woken = &threads[below(THREADS)];
	while (!woken->is_blocked || woken->since_ns >= cpu->now_ns);
	woken->is_blocked = false;
	emit(cpu, WAKING, woken->comm, woken->tid, 20L, cpu->number);
	emit(cpu, WAKEUP, woken->comm, woken->tid, 20L, cpu->number);
	return woken;
}

static int64_t buffer_of(const Cpu *cpu)
{
	return 0x555555550000 + cpu->running->tid * 4096;
}

static void begin_read(Cpu *cpu)
{
	emit(cpu, READ_ENTRY, 0L, 256L);
	cpu->running->is_reading = true;
}

static void end_read(Cpu *cpu)
{
	int64_t size = below(2) ? 256 : 1 + below(255);
	if (!cpu->running->is_reading)
		return;
	emit(cpu, READ_EXIT, size, buffer_of(cpu));
	reads_of_256 += size == 256;
	cpu->running->is_reading = false;
}

static Thread *write_to_pipe(Cpu *cpu, bool wakes)
{
	emit(cpu, WRITE_ENTRY, 1L, buffer_of(cpu), 256L);
	Thread *woken = wakes ? wake_one(cpu) : NULL;
	emit(cpu, WRITE_EXIT, 256L);
	return woken;
}

static void look_at_file(Cpu *cpu, const char *path)
{
	emit(cpu, OPEN_ENTRY, -100L, path, 0x80000L, 0L);
	emit(cpu, OPEN_EXIT, 3L);
	for (int i = 0; i < 2; i++) {
		emit(cpu, STAT_ENTRY, 3L, "", 4096L);
		emit(cpu, STAT_EXIT, 0L, buffer_of(cpu));
	}
	emit(cpu, CLOSE_ENTRY, 3L);
	emit(cpu, CLOSE_EXIT, 0L);
}

static Thread *interrupt(Cpu *cpu, bool wakes)
{
	emit(cpu, IRQ_ENTRY, 25L, "virtio0-req.0");
	emit(cpu, SOFTIRQ_RAISE, 4L);
	emit(cpu, IRQ_EXIT, 25L, 1L);
	emit(cpu, SOFTIRQ_ENTRY, 4L);
	Thread *woken = wakes ? wake_one(cpu) : NULL;
	emit(cpu, SOFTIRQ_EXIT, 4L);
	return woken;
}

/* The running thread feeds another through a pipe, and mostly carries on once that one waits again. */
static void take_turn(Cpu *cpu)
{
	if (!cpu->running->tid) {
		cpu->now_ns += below(200000);
		switch_to(cpu, interrupt(cpu, true), false);
	}
	Thread *writer = cpu->running;
	end_read(cpu);
	if (below(32) == 0) {
		char path[64];
		snprintf(path, sizeof path, "/usr/share/doc/package-%" PRId64 "/copyright", below(2000));
		look_at_file(cpu, path);
	}
	if (below(32) == 0)
		interrupt(cpu, false);
	Thread *reader = write_to_pipe(cpu, true);
	begin_read(cpu);
	bool writer_waits = below(16) == 0;
	switch_to(cpu, reader, writer_waits);
	end_read(cpu);
	write_to_pipe(cpu, false);
	begin_read(cpu);
	if (!writer_waits || below(4) == 0)
		switch_to(cpu, writer_waits ? &cpu->idle : writer, true);
}

static void boot(const char *folder)
{
	static const char *const programs[] = { "tar",      "dd",    "find", "grep",
		                                "postgres", "nginx", "java", "make" };
	for (int i = 0; i < CPUS; i++) {
		Cpu *cpu = &cpus[i];
		char name[32];
		snprintf(name, sizeof name, "channel0_%d", i);
		cpu->file = create(folder, name);
		cpu->number = i;
		cpu->head = (PacketHead){ .magic = 0xc1fc1fc1, .cpu = i };
		cpu->used = sizeof cpu->head;
		cpu->running = &cpu->idle;
		snprintf(cpu->idle.comm, sizeof cpu->idle.comm, "swapper/%d", i);
	}
	for (int i = 0; i < THREADS; i++) {
		Thread *thread = &threads[i];
		*thread = (Thread){ .tid = FIRST_TID + i, .is_blocked = true };
		snprintf(thread->comm, sizeof thread->comm, "%s", programs[i / 4 % 8]);
		emit(&cpus[0], DUMP, thread->tid, thread->tid - i % 4, 1L, thread->comm, 5L,
		     (int64_t)i % CPUS);
	}
	for (int i = 1; i < CPUS; i++)
		cpus[i].now_ns = cpus[0].now_ns;
}

static void shut_down(void)
{
	for (Cpu *cpu = cpus; cpu < cpus + CPUS; cpu++) {
		if (cpu->running->tid)
			switch_to(cpu, &cpu->idle, true);
		flush_packet(cpu);
		if (fclose(cpu->file) != 0)
			err(1, "cannot write a stream");
	}
}

static Cpu *earliest_cpu(void)
{
	Cpu *earliest = cpus;
	for (Cpu *cpu = cpus; cpu < cpus + CPUS; cpu++)
		earliest = cpu->now_ns < earliest->now_ns ? cpu : earliest;
	return earliest;
}

static void print_answers(void)
{
	const Thread *thread = &threads[WATCHED_THREAD];
	printf("{\"events\": %" PRId64 ", \"end\": \"%" PRId64 "\", \"readsOf256\": %" PRId64
	       ", \"needle\": \"%s\",\n",
	       events, CLOCK_OFFSET_NS + end_ns, reads_of_256, NEEDLE);
	printf(" \"thread\": {\"tid\": %" PRId64 ", \"events\": %" PRId64 ", \"cpuNs\": %" PRId64 "},\n",
	       thread->tid, thread->events, thread->cpu_ns);
	printf(" \"cpu\": {\"number\": %d, \"events\": %" PRId64 "},\n \"names\": {", WATCHED_CPU,
	       cpus[WATCHED_CPU].events);
	for (Class kind = 0; kind < CLASS_COUNT; kind++)
		printf("%s\"%s\": %" PRId64, kind ? ", " : "", classes[kind].name, class_events[kind]);
	puts("}}");
}

int main(int argc, char **argv)
{
	if (argc != 3)
		errx(2, "usage: generate FOLDER EVENTS");
	write_metadata(argv[1]);
	boot(argv[1]);
	for (int64_t wanted = strtoll(argv[2], NULL, 10); events < wanted;)
		take_turn(earliest_cpu());
	Cpu *last = earliest_cpu();
	end_read(last);
	look_at_file(last, NEEDLE);
	shut_down();
	print_answers();
	return 0;
}
