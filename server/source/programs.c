#include "source/programs.h"

#include "base/cleanup.h"
#include "base/json.h"
#include "base/text.h"
#include "source/calls.h"
#include "source/index_writer.h"
#include "source/machine_code.h"
#include "source/search.h"
#include "source/symbols.h"
#include "store/block.h"

#include <fcntl.h>

/* Maps each program's path to the set of its offsets that occur in the trace. */
static GHashTable *collect_offsets(const Store *store)
{
	GHashTable *programs =
	        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
	for (uint32_t b = 0; b < store_block_count(store); b++) {
		Block block = store_block(store, b);
		for (uint32_t i = 0; i < block.event_count; i++) {
			Event event = block_event(&block, i);
			UserStack stack;
			if (!user_stack_read(&event, &stack))
				continue;
			g_autofree char *program = stack.program;
			GHashTable *offsets = g_hash_table_lookup(programs, program);
			if (!offsets) {
				offsets = g_hash_table_new(NULL, NULL);
				g_hash_table_insert(programs, g_steal_pointer(&program), offsets);
			}
			for (uint32_t j = 0; j < stack.count; j++)
				g_hash_table_add(offsets, GUINT_TO_POINTER(stack.offsets[j]));
		}
	}
	return programs;
}

/* NAME.cold is entered by a jump from NAME, so the two count as one. */
static json_t *symbol_name(const char *symbol)
{
	g_autofree char *plain = symbol_plain_name(symbol);
	return text_to_json(plain);
}

static json_t *describe_call(DebugFile *file, const MachineCode *code, uint64_t address)
{
	MachineCall call;
	bool is_call = machine_code_call_before(code, address, &call);
	uint64_t instruction = address - is_call, start, callee_start;
	const char *holder = debug_file_symbol(file, instruction, &start);
	if (!holder || (!is_call && address == start))
		return NULL;
	const char *callee = call.import || !call.target
	                             ? call.import
	                             : debug_file_symbol(file, call.target, &callee_start);
	json_t *object = json_pack("{s:o, s:o*, s:o*, s:o*}", "in", symbol_name(holder), "callee",
	                           callee ? symbol_name(callee) : NULL, "root",
	                           machine_code_is_only_called(code, start) ? NULL : json_true(), "here",
	                           is_call ? NULL : json_true());
	g_auto(DebugLine) line = { 0 };
	if (debug_file_locate(file, instruction, &line))
		json_object_update_new(object,
		                       json_pack("{s:o, s:i, s:o}", "file", text_to_json(line.file), "line",
		                                 (int)line.line, "function", text_to_json(line.function)));
	return object;
}

/* The length of the deepest folder, with its slash, that holds all the calls' files. */
static size_t common_folder_length(const json_t *calls)
{
	const char *first = NULL, *offset;
	size_t length = 0;
	const json_t *call;
	json_object_foreach((json_t *)calls, offset, call) {
		const char *path = json_get_text(call, "file");
		if (path && !first) {
			first = path;
			length = strlen(path);
		}
		while (path && length > 0 && (first[length - 1] != '/' || strncmp(path, first, length) != 0))
			length--;
	}
	return length;
}

static bool write_file(const char *path, const char *text, size_t size, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	if (g_mkdir_with_parents(folder, 0777) != 0 || !g_file_set_contents(path, text, size, NULL))
		return td_fail_errno(error, "cannot write %s", path);
	return true;
}

typedef struct {
	const char *trace_folder, *program, *key;
	GHashTable *copied; /* a set of paths */
	GPtrArray *warnings;
} Saver;

/* A program's DWARF can name any file, so only source that all may read, or that its owner could, is copied.
 */
static bool may_copy(const Saver *saver, const char *path)
{
	struct stat program, source;
	return index_wants_text(path) && stat(saver->program, &program) == 0 && lstat(path, &source) == 0 &&
	       S_ISREG(source.st_mode) && source.st_size <= INDEX_MAX_FILE_BYTES &&
	       (source.st_uid == program.st_uid || (source.st_mode & S_IROTH));
}

static bool copy_source(Saver *saver, const char *path, const char *relative, GError **error)
{
	if (!g_hash_table_add(saver->copied, g_strdup(path)))
		return true;
	g_autofree char *text = NULL;
	size_t size;
	if (!may_copy(saver, path) || !g_file_get_contents(path, &text, &size, NULL)) {
		g_ptr_array_add(
		        saver->warnings,
		        g_strdup_printf(
		                "%s was built from %s, which cannot be copied into the trace; name its "
		                "folder with --source to see its lines",
		                saver->program, path));
		return true;
	}
	g_autofree char *copy = g_build_filename(saver->trace_folder, "source", relative, NULL);
	return write_file(copy, text, size, error);
}

/* Copies the calls' files, and makes the calls name the copies. */
static bool save_sources(Saver *saver, json_t *calls, GError **error)
{
	size_t common = common_folder_length(calls);
	const char *offset;
	json_t *call;
	json_object_foreach(calls, offset, call) {
		const char *path = json_get_text(call, "file");
		if (!path)
			continue;
		g_autofree char *rest = g_canonicalize_filename(path + common, "/");
		g_autofree char *relative = g_strconcat(SEARCH_PROGRAMS_FOLDER, saver->key, rest, NULL);
		if (!copy_source(saver, path, relative, error))
			return false;
		json_object_set_new(call, "file", json_string(relative));
	}
	return true;
}

static bool save_program(const Store *store, const char *program, GHashTable *offsets, GPtrArray *warnings,
                         GError **error)
{
	int fd = g_file_test(program, G_FILE_TEST_IS_REGULAR) ? open(program, O_RDONLY | O_CLOEXEC) : -1;
	g_autoptr(DebugFile) file = fd >= 0 ? debug_file_open(fd) : NULL;
	g_autoptr(MachineCode) code = file ? machine_code_new(debug_file_elf(file)) : NULL;
	if (!code)
		return true;
	g_autoptr(json_t) calls = json_object();
	GHashTableIter each;
	g_hash_table_iter_init(&each, offsets);
	for (void *offset; g_hash_table_iter_next(&each, &offset, NULL);) {
		json_t *call = describe_call(file, code, machine_code_start(code) + GPOINTER_TO_UINT(offset));
		g_autofree char *name = g_strdup_printf("%u", GPOINTER_TO_UINT(offset));
		if (call)
			json_object_set_new(calls, name, call);
	}
	g_autofree char *key = calls_key(program);
	g_autoptr(GHashTable) copied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	Saver saver = { store_trace_folder(store), program, key, copied, warnings };
	if (!save_sources(&saver, calls, error))
		return false;
	g_autoptr(json_t) table = json_pack("{s:o, s:O}", "path", text_to_json(program), "calls", calls);
	g_autofree char *text = json_dumps(table, JSON_COMPACT | JSON_SORT_KEYS);
	g_autofree char *path = g_strdup_printf("%s/symbols/programs/%s.json", saver.trace_folder, key);
	return write_file(path, text, strlen(text), error);
}

bool source_save_programs(const Store *store, GPtrArray *warnings, GError **error)
{
	g_autoptr(GHashTable) programs = collect_offsets(store);
	GHashTableIter each;
	g_hash_table_iter_init(&each, programs);
	for (void *program, *offsets; g_hash_table_iter_next(&each, &program, &offsets);)
		if (!save_program(store, program, offsets, warnings, error))
			return false;
	return true;
}
