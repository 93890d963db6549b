/* A small kernel to compile expressions for: its types as BTF, and its symbols. */
#include "fuzz.h"

#include <bpf/btf.h>

/* The ids of the types, in the order in which they are added. */
enum {
	VOID,
	INT,
	CHAR,
	ULONG,
	STATE,
	TEXT,
	NAME,
	CALLBACK,
	HANDLER,
	LIST_POINTER,
	LIST,
	TREE,
	FILE_POINTER,
	FILES,
	FILE_RECORD,
	MM_POINTER,
	MM,
	AREA,
	EITHER,
	OPAQUE,
	OPAQUE_POINTER,
	TASK_POINTER,
	TASK,
	FLEXIBLE,
};

static void add_record(struct btf *btf, const char *name, uint32_t size, const char *member, int type)
{
	btf__add_struct(btf, name, size);
	btf__add_field(btf, member, type, 0, 0);
}

static void add_plain_types(struct btf *btf)
{
	btf__add_int(btf, "int", 4, BTF_INT_SIGNED);
	btf__add_int(btf, "char", 1, BTF_INT_SIGNED);
	btf__add_int(btf, "long unsigned int", 8, 0);
	btf__add_enum(btf, "state", 4);
	btf__add_enum_value(btf, "RUNNING", 0);
	btf__add_enum_value(btf, "DEAD", -1);
	btf__add_ptr(btf, CHAR);
	btf__add_array(btf, INT, CHAR, 16);
	btf__add_func_proto(btf, VOID);
	btf__add_ptr(btf, CALLBACK);
}

static void add_records(struct btf *btf)
{
	btf__add_ptr(btf, LIST);
	add_record(btf, "list_head", 16, "next", LIST_POINTER);
	btf__add_field(btf, "prev", LIST_POINTER, 64, 0);
	add_record(btf, "rb_root", 8, "rb_node", LIST_POINTER);
	btf__add_ptr(btf, FILE_RECORD);
	btf__add_array(btf, INT, FILE_POINTER, 4);
	add_record(btf, "file", 16, "f_pos", ULONG);
	btf__add_field(btf, "f_op", HANDLER, 64, 0);
	btf__add_ptr(btf, MM);
	add_record(btf, "mm_struct", 8, "mm_rb", TREE);
	add_record(btf, "vm_area_struct", 8, "vm_end", ULONG);
	btf__add_union(btf, NULL, 8);
	btf__add_field(btf, "word", ULONG, 0, 0);
	btf__add_field(btf, "text", TEXT, 0, 0);
	btf__add_fwd(btf, "opaque", BTF_FWD_STRUCT);
	btf__add_ptr(btf, OPAQUE);
	btf__add_ptr(btf, TASK);
}

static void add_task(struct btf *btf)
{
	static const struct {
		const char *name;
		int type;
		uint32_t bit_offset, bit_size;
	} members[] = {
		{ "pid", INT, 0, 0 },          { "state", STATE, 32, 0 },
		{ "comm", NAME, 64, 0 },       { "children", LIST, 192, 0 },
		{ "sibling", LIST, 320, 0 },   { "parent", TASK_POINTER, 448, 0 },
		{ "fds", FILES, 512, 0 },      { "mm", MM_POINTER, 768, 0 },
		{ NULL, EITHER, 832, 0 },      { "hidden", OPAQUE_POINTER, 896, 0 },
		{ "low", INT, 960, 3 },        { "wide", ULONG, 963, 61 },
		{ "rest", FLEXIBLE, 1024, 0 },
	};
	btf__add_struct(btf, "task_struct", 128);
	for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
		btf__add_field(btf, members[i].name, members[i].type, members[i].bit_offset,
		               members[i].bit_size);
	g_assert_cmpint(btf__add_array(btf, INT, INT, 0), ==, FLEXIBLE);
}

static void add_symbols(struct btf *btf)
{
	int huge = btf__add_int(btf, "__int128", 16, BTF_INT_SIGNED);
	btf__add_typedef(btf, "huge_t", huge);
	int prototype = btf__add_func_proto(btf, INT);
	btf__add_func_param(btf, "task", TASK_POINTER);
	btf__add_func_param(btf, "name", TEXT);
	btf__add_func_param(btf, "n", INT);
	btf__add_func_param(btf, "pair", LIST);
	btf__add_func_param(btf, "file", FILE_POINTER);
	btf__add_func_param(btf, "huge", huge);
	btf__add_func(btf, FUZZ_FUNCTION, BTF_FUNC_GLOBAL, prototype);
	int counter = btf__add_var(btf, "counter", BTF_VAR_GLOBAL_ALLOCATED, ULONG);
	btf__add_datasec(btf, ".data..percpu", 8);
	btf__add_datasec_var_info(btf, counter, 0, 8);
}

char *fuzz_kernel_root(void)
{
	static const char symbols[] = "0000000000000040 A counter\n"
	                              "ffffffff81000000 T " FUZZ_FUNCTION "\n"
	                              "ffffffff82000000 D init_task\n";
	fuzz_write("kernel/proc/kallsyms", symbols, strlen(symbols));
	struct btf *btf = btf__new_empty();
	add_plain_types(btf);
	add_records(btf);
	add_task(btf);
	add_symbols(btf);
	uint32_t size;
	const void *bytes = btf__raw_data(btf, &size);
	fuzz_write("kernel/sys/kernel/btf/vmlinux", bytes, size);
	btf__free(btf);
	return fuzz_path("kernel");
}
