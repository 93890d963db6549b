/*
 * The module's interpreter, built against stand-ins for the kernel and given memory that faults past its end.
 * For one file of a program to include; it calls prepare_module() first.
 */
#pragma once

#include "recorder/spec/emitter.h"

#include <assert.h>
#include <sys/mman.h>
#include <unistd.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef __u64 u64;
typedef int64_t s64;

#define noinline __attribute__((noinline))
#define likely(condition) (condition)
#define unlikely(condition) (condition)
#define min MIN
#define min_t(type, a, b) MIN((type)(a), (type)(b))
#define ARRAY_SIZE G_N_ELEMENTS
#define READ_ONCE(variable) (variable)
#define WRITE_ONCE(variable, value) ((variable) = (value))
#define cmpxchg64 __sync_val_compare_and_swap
#define hash_64(value, bits) ((value)*0x9e3779b97f4a7c15 >> (64 - (bits)))
#define fls64(value) ((value) ? 64 - __builtin_clzll(value) : 0)
#define swab64 __builtin_bswap64
#define current 0x1000
#define nr_cpu_ids 2
#define cpu_possible(cpu) true
#define per_cpu_offset(cpu) ((cpu)*64)
#define raw_smp_processor_id() 1
#define td_arch_is_kernel(address) false
#define pagefault_disable()
#define pagefault_enable()

enum {
	MEMORY_START = 0x1000,
	MEMORY_BYTES = 0x2000,
	INPUTS = 4,
	SAVED = 2
};

static u8 memory[MEMORY_BYTES];

static bool td_read(void *to, u64 address, u32 size)
{
	if (address < MEMORY_START || address - MEMORY_START > MEMORY_BYTES - size)
		return false;
	memcpy(to, memory + (address - MEMORY_START), size);
	return true;
}

static long td_read_text(u8 *to, u64 address, u32 size)
{
	u32 length = 0;
	for (bool is_read; length < size; length++)
		if (!(is_read = td_read(to + length, address + length, 1)) || !to[length])
			return is_read ? (long)length : -1;
	return length;
}

#include "module/interpreter.c" /* NOLINT(bugprone-suspicious-include) */

/* The walks need a real kernel. These write as much as they may. */
bool td_tree_first(u64 node, u64 *found)
{
	return td_read(found, node, sizeof(*found));
}

bool td_tree_next(u64 node, u64 *found)
{
	return td_tree_first(node + 8, found);
}

bool td_next_mapping(u64 mm, u64 address, u64 *found)
{
	return td_tree_first(mm + address, found);
}

u64 td_file_path(u64 file)
{
	return file;
}

enum td_outcome td_path_name(G_GNUC_UNUSED u64 path, char *name, u32 size)
{
	memset(name, '/', size - 1);
	name[size - 1] = '\0';
	return TD_CUT;
}

u32 td_kernel_stack(G_GNUC_UNUSED u64 caller, void *frames, u32 limit)
{
	memset(frames, 1, limit * sizeof(u64));
	return limit;
}

u32 td_user_stack(void *offsets, u32 limit)
{
	memset(offsets, 1, limit * sizeof(u32));
	return limit;
}

/* Memory that ends at a page which faults. */
static void *fenced(size_t size)
{
	size_t page = sysconf(_SC_PAGESIZE), rounded = (size + page - 1) / page * page;
	u8 *start = mmap(NULL, rounded + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	g_assert_cmpint(mprotect(start + rounded, page, PROT_NONE), ==, 0);
	return start + rounded - size;
}

static struct td_scratch *scratch;
static u64 *inputs;
static struct td_hit hit;

static void prepare_module(void)
{
	static struct td_addresses addresses;
	scratch = fenced(sizeof(*scratch));
	inputs = fenced(INPUTS * sizeof(u64));
	hit = (struct td_hit){ .inputs = inputs,
		               .saved = fenced(SAVED * sizeof(u64)),
		               .addresses = &addresses };
}

/* Returns -2 if the verifier refuses the program. */
static int run(const Instruction *code, size_t length, const u8 **event)
{
	struct td_program program = { .code = code, .length = length };
	if (td_program_verify(&program, INPUTS, SAVED))
		return -2;
	int size = td_program_run(&program, &hit, scratch, event);
	g_assert_true(size == -1 ||
	              (*event >= scratch->bytes && *event + size <= scratch->bytes + TD_MAX_EVENT_BYTES));
	return size;
}

static inline int64_t random_number(GRand *random)
{
	static const int64_t edges[] = { 0,   1,    -1,        2,         7,         63,       64,
		                         255, 4096, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX };
	switch (g_rand_int_range(random, 0, 3)) {
	case 0:
		return edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))];
	case 1:
		return g_rand_int_range(random, 0, MEMORY_START + MEMORY_BYTES + 16);
	default:
		return (int64_t)((uint64_t)g_rand_int(random) << 32 | g_rand_int(random));
	}
}
