/*
 * The users follow each other. A table or a file is given by its number in the order of meeting, from 1, and
 * its content follows the first time.
 */
#include "analysis/files/packing.h"

typedef struct {
	GString *out;
	GHashTable *tables, *files; /* to their numbers */
} Packer;

typedef struct {
	Cursor bytes;
	FileTables *into;
	GPtrArray *tables, *files;
} Unpacker;

/* Whether its content is to follow. */
static bool pack_reference(GString *out, GHashTable *numbers, const void *object)
{
	unsigned number = GPOINTER_TO_UINT(object ? g_hash_table_lookup(numbers, object) : NULL);
	bool is_new = object && !number;
	if (is_new) {
		number = g_hash_table_size(numbers) + 1;
		g_hash_table_insert(numbers, (void *)object, GUINT_TO_POINTER(number));
	}
	pack_count(out, number);
	return is_new;
}

/* Whether its content follows. */
static bool unpack_reference(Cursor *bytes, const GPtrArray *met, void **object)
{
	uint64_t number = unpack_count(bytes);
	*object = number && number <= met->len ? met->pdata[number - 1] : NULL;
	return number > met->len;
}

static void pack_name(GString *out, const char *name)
{
	pack_count(out, name != NULL);
	if (name)
		pack_text(out, name);
}

static char *unpack_name(Cursor *bytes)
{
	if (!unpack_count(bytes))
		return NULL;
	size_t length;
	const char *text = unpack_string(bytes, &length);
	return g_ref_string_new_len(text, (ssize_t)length);
}

/* ARGUMENT_NONE is common, and would take ten bytes. */
static void pack_argument(GString *out, int64_t value)
{
	pack_count(out, (uint64_t)value << 1 | (uint64_t)value >> 63);
}

static int64_t unpack_argument(Cursor *bytes)
{
	uint64_t turned = unpack_count(bytes);
	return (int64_t)(turned >> 1 | turned << 63);
}

static void pack_file(const Packer *packer, const OpenFile *file)
{
	GString *out = packer->out;
	if (!pack_reference(out, packer->files, file))
		return;
	pack_count(out, file->id);
	pack_count(out, file->node ^ file->id);
	pack_count(out, file->since_rank);
	pack_count(out, file->kind);
	pack_name(out, file->name);
	pack_argument(out, file->flags);
	pack_argument(out, file->position);
	pack_count(out, file->is_paired);
}

/* The list of files holds it. */
static OpenFile *unpack_file(Unpacker *unpacker)
{
	Cursor *bytes = &unpacker->bytes;
	void *met;
	if (!unpack_reference(bytes, unpacker->files, &met))
		return met;
	OpenFile *file = file_new(unpack_count(bytes), 0, FILE_UNKNOWN, NULL);
	file->node = unpack_count(bytes) ^ file->id;
	file->since_rank = unpack_count(bytes);
	file->kind = unpack_count(bytes) % (FILE_ANONYMOUS + 1);
	file->name = unpack_name(bytes);
	file->flags = unpack_argument(bytes);
	file->position = unpack_argument(bytes);
	file->is_paired = unpack_count(bytes);
	if (file->id & FILE_ID_DUMPED)
		g_hash_table_replace(unpacker->into->dumped_files, &file->id, file);
	g_ptr_array_add(unpacker->files, file);
	return file;
}

static void pack_table(const Packer *packer, const FileTable *table)
{
	GString *out = packer->out;
	if (!pack_reference(out, packer->tables, table))
		return;
	pack_count(out, table->id);
	pack_count(out, table->since_rank);
	pack_count(out, table->active_rank);
	pack_integer(out, table->address);
	pack_name(out, table->folder);
	pack_count(out, table->is_complete);
	pack_count(out, table->descriptor_count);
	for (uint32_t i = 0; i < table->descriptor_count; i++) {
		pack_count(out, table->descriptors[i].fd);
		pack_count(out, table->descriptors[i].cloexec);
		pack_file(packer, table->descriptors[i].file);
	}
}

static void unpack_descriptors(Unpacker *unpacker, FileTable *table)
{
	Cursor *bytes = &unpacker->bytes;
	for (uint64_t left = unpack_count(bytes); left && bytes->at < bytes->end; left--) {
		int64_t fd = (int64_t)unpack_count(bytes);
		Cloexec cloexec = unpack_count(bytes) % (CLOEXEC_YES + 1);
		OpenFile *file = unpack_file(unpacker);
		if (file)
			file_table_install(unpacker->into, table, fd, file, cloexec);
	}
}

static FileTable *unpack_table(Unpacker *unpacker)
{
	Cursor *bytes = &unpacker->bytes;
	void *met;
	if (!unpack_reference(bytes, unpacker->tables, &met) && met)
		return met;
	FileTable *table = tables_add_table(unpacker->into, NULL, 0);
	table->id = unpack_count(bytes);
	table->since_rank = unpack_count(bytes);
	table->active_rank = unpack_count(bytes);
	table->address = unpack_integer(bytes);
	table->folder = unpack_name(bytes);
	table->is_complete = unpack_count(bytes);
	if (table->address)
		g_hash_table_replace(unpacker->into->dumped_tables, &table->address, table);
	unpack_descriptors(unpacker, table);
	g_ptr_array_add(unpacker->tables, table);
	return table;
}

static void pack_call(const Packer *packer, const FileCall *call)
{
	GString *out = packer->out;
	pack_count(out, operation_number(call->operation));
	if (!call->operation)
		return;
	pack_count(out, call->entry_rank);
	pack_count(out, call->name_rank - call->entry_rank);
	pack_integer(out, call->entry_ns);
	for (size_t i = 0; i < G_N_ELEMENTS(call->arguments); i++)
		pack_argument(out, call->arguments[i]);
	for (size_t i = 0; i < G_N_ELEMENTS(call->files); i++)
		pack_file(packer, call->files[i]);
}

static void unpack_call(Unpacker *unpacker, FileCall *call)
{
	Cursor *bytes = &unpacker->bytes;
	call->operation = operation_numbered(unpack_count(bytes) % (operation_count + 1));
	if (!call->operation)
		return;
	call->entry_rank = unpack_count(bytes);
	call->name_rank = call->entry_rank + unpack_count(bytes);
	call->entry_ns = (int64_t)unpack_integer(bytes);
	for (size_t i = 0; i < G_N_ELEMENTS(call->arguments); i++)
		call->arguments[i] = unpack_argument(bytes);
	for (size_t i = 0; i < G_N_ELEMENTS(call->files); i++)
		call->files[i] = file_hold(unpack_file(unpacker));
}

static void pack_user(const Packer *packer, const FileUser *user)
{
	pack_integer(packer->out, user->tid);
	pack_integer(packer->out, user->pid - (uint64_t)user->tid);
	pack_table(packer, user->table);
	pack_text(packer->out, user->comm);
	pack_count(packer->out, user->thread_index);
	pack_call(packer, &user->call);
}

static void unpack_user(Unpacker *unpacker)
{
	Cursor *bytes = &unpacker->bytes;
	uint64_t tid = unpack_integer(bytes), pid = tid + unpack_integer(bytes);
	FileUser *user = tables_add_user(unpacker->into, (int64_t)tid, (int64_t)pid, unpack_table(unpacker));
	size_t length;
	const char *comm = unpack_string(bytes, &length);
	file_user_rename(user, comm, length);
	tables_note_thread(unpacker->into, user, unpack_count(bytes));
	unpack_call(unpacker, &user->call);
}

void tables_pack(const FileTables *tables, GString *out)
{
	g_autoptr(GHashTable) table_numbers = g_hash_table_new(NULL, NULL);
	g_autoptr(GHashTable) file_numbers = g_hash_table_new(NULL, NULL);
	pack_count(out, tables->table_count);
	GHashTableIter users;
	g_hash_table_iter_init(&users, tables->users);
	for (void *user; g_hash_table_iter_next(&users, NULL, &user);)
		pack_user(&(Packer){ out, table_numbers, file_numbers }, user);
}

void tables_unpack(FileTables *into, Cursor bytes)
{
	g_autoptr(GPtrArray) tables = g_ptr_array_new(), files = g_ptr_array_new();
	Unpacker unpacker = { bytes, into, tables, files };
	uint64_t table_count = unpack_count(&unpacker.bytes);
	while (unpacker.bytes.at < unpacker.bytes.end)
		unpack_user(&unpacker);
	into->table_count = table_count;
	for (unsigned i = 0; i < files->len; i++)
		file_release(into, files->pdata[i]);
}
