#include "analysis/files/tables.h"

#define MAX_DESCRIPTORS 65536

uint64_t file_hash(const char *name, int64_t flags)
{
	uint64_t hash = (uint64_t)flags;
	for (; *name; name++)
		hash = (hash ^ (uint8_t)*name) * 0x100000001b3;
	return FILE_ID_DUMPED | hash >> 2;
}

FileKind file_kind_of(const char *name)
{
	return g_str_has_prefix(name, "pipe:")         ? FILE_PIPE
	       : g_str_has_prefix(name, "socket:")     ? FILE_SOCKET
	       : g_str_has_prefix(name, "anon_inode:") ? FILE_ANONYMOUS
	                                               : FILE_PATH;
}

const char *file_kind_name(FileKind kind)
{
	static const char *const names[] = { "unknown", "file", "pipe", "socket", "anonymous" };
	return names[kind];
}

OpenFile *file_new(uint64_t id, uint64_t rank, FileKind kind, const char *name)
{
	OpenFile *file = g_new(OpenFile, 1);
	*file = (OpenFile){ .id = id,
		            .node = name && kind != FILE_ANONYMOUS ? file_hash(name, 0) : id,
		            .since_rank = rank,
		            .kind = kind,
		            .name = name ? g_ref_string_new(name) : NULL,
		            .flags = ARGUMENT_NONE,
		            .position = ARGUMENT_NONE,
		            .hold_count = 1 };
	return file;
}

void file_free(FileTables *tables, OpenFile *file)
{
	if (file->id & FILE_ID_DUMPED)
		g_hash_table_remove(tables->dumped_files, &file->id);
	g_clear_pointer(&file->name, g_ref_string_release);
	g_free(file);
}

static Descriptor *descriptor_at(const FileTable *table, unsigned place)
{
	return &g_array_index(table->descriptors, Descriptor, place);
}

/* Of the first descriptor that is not below fd. */
static unsigned place_of(const FileTable *table, int64_t fd)
{
	unsigned low = 0, high = table->descriptors->len;
	if (fd >= 0 && fd < high && descriptor_at(table, fd)->fd == fd)
		return fd;
	while (low < high) {
		unsigned middle = low + (high - low) / 2;
		if (descriptor_at(table, middle)->fd < fd)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

Descriptor *file_table_find(const FileTable *table, int64_t fd)
{
	unsigned place = place_of(table, fd);
	return place < table->descriptors->len && descriptor_at(table, place)->fd == fd
	               ? descriptor_at(table, place)
	               : NULL;
}

static void drop_descriptor(FileTables *tables, const Descriptor *descriptor)
{
	tables->descriptor_count--;
	descriptor->file->descriptor_count--;
	file_release(tables, descriptor->file);
}

void file_table_close(FileTables *tables, FileTable *table, int64_t fd)
{
	const Descriptor *descriptor = file_table_find(table, fd);
	if (!descriptor)
		return;
	drop_descriptor(tables, descriptor);
	g_array_remove_index(table->descriptors, descriptor - descriptor_at(table, 0));
}

bool file_table_install(FileTables *tables, FileTable *table, int64_t fd, OpenFile *file, Cloexec cloexec)
{
	if (fd < 0 || fd > INT32_MAX)
		return false;
	if (table->descriptors->len == MAX_DESCRIPTORS && !file_table_find(table, fd))
		return table->is_complete = false;
	Descriptor descriptor = { (int32_t)fd, cloexec, file_hold(file) };
	file_table_close(tables, table, fd);
	g_array_insert_val(table->descriptors, place_of(table, fd), descriptor);
	file->descriptor_count++;
	tables->descriptor_count++;
	return true;
}

static FileTable *copy_without_descriptors(const FileTable *original)
{
	FileTable *table = g_memdup2(original, sizeof *original);
	table->descriptors = g_array_new(false, false, sizeof(Descriptor));
	table->folder = original->folder ? g_ref_string_acquire(original->folder) : NULL;
	return table;
}

FileTable *tables_add_table(FileTables *tables, const FileTable *original, uint64_t rank)
{
	FileTable *table = copy_without_descriptors(original ? original : &(FileTable){ 0 });
	table->id = tables->table_count++;
	table->since_rank = table->active_rank = rank;
	table->address = table->user_count = 0;
	for (unsigned i = 0; original && i < original->descriptors->len; i++) {
		const Descriptor *descriptor = descriptor_at(original, i);
		file_table_install(tables, table, descriptor->fd, descriptor->file, descriptor->cloexec);
	}
	return table;
}

static void release_table(FileTables *tables, FileTable *table)
{
	if (!table || --table->user_count)
		return;
	for (unsigned i = 0; i < table->descriptors->len; i++)
		drop_descriptor(tables, descriptor_at(table, i));
	if (table->address)
		g_hash_table_remove(tables->dumped_tables, &table->address);
	g_array_unref(table->descriptors);
	g_clear_pointer(&table->folder, g_ref_string_release);
	g_free(table);
}

void tables_move_user(FileTables *tables, FileUser *user, FileTable *table)
{
	table->user_count++;
	release_table(tables, user->table);
	user->table = table;
}

static FileUser **recent_user(FileTables *tables, int64_t tid)
{
	return &tables->recent_users[(uint64_t)tid % G_N_ELEMENTS(tables->recent_users)];
}

FileUser *tables_find_user(FileTables *tables, int64_t tid)
{
	FileUser **recent = recent_user(tables, tid);
	if (!*recent || (*recent)->tid != tid)
		*recent = g_hash_table_lookup(tables->users, &tid);
	return *recent;
}

static gboolean free_user(G_GNUC_UNUSED void *key, void *value, void *tables)
{
	FileUser *user = value;
	*recent_user(tables, user->tid) = NULL;
	file_call_clear(tables, &user->call);
	release_table(tables, user->table);
	g_free(user);
	return true;
}

void tables_remove_user(FileTables *tables, int64_t tid)
{
	void *user;
	if (g_hash_table_steal_extended(tables->users, &tid, NULL, &user))
		free_user(NULL, user, tables);
}

FileUser *tables_add_user(FileTables *tables, int64_t tid, int64_t pid, FileTable *table)
{
	FileUser *user = g_new(FileUser, 1);
	*user = (FileUser){ .tid = tid, .pid = pid, .thread_index = UINT32_MAX };
	tables_move_user(tables, user, table);
	tables_remove_user(tables, tid);
	g_hash_table_insert(tables->users, &user->tid, user);
	return user;
}

FileTables *tables_new(void)
{
	FileTables *tables = g_new0(FileTables, 1);
	tables->users = g_hash_table_new(g_int64_hash, g_int64_equal);
	tables->dumped_tables = g_hash_table_new(g_int64_hash, g_int64_equal);
	tables->dumped_files = g_hash_table_new(g_int64_hash, g_int64_equal);
	return tables;
}

void tables_clear(FileTables *tables)
{
	g_hash_table_foreach_steal(tables->users, free_user, tables);
}

void tables_free(FileTables *tables)
{
	if (!tables)
		return;
	tables_clear(tables);
	g_hash_table_unref(tables->users);
	g_hash_table_unref(tables->dumped_tables);
	g_hash_table_unref(tables->dumped_files);
	g_free(tables);
}

/* twins leads from each original to its copy. */
static OpenFile *hold_twin_file(FileTables *copy, GHashTable *twins, const OpenFile *original)
{
	OpenFile *file = original ? g_hash_table_lookup(twins, original) : NULL;
	if (file || !original)
		return file_hold(file);
	file = g_memdup2(original, sizeof *original);
	file->name = file->name ? g_ref_string_acquire(file->name) : NULL;
	file->hold_count = 1;
	file->mark = NULL;
	if (file->id & FILE_ID_DUMPED)
		g_hash_table_insert(copy->dumped_files, &file->id, file);
	g_hash_table_insert(twins, (void *)original, file);
	return file;
}

static FileTable *twin_table(FileTables *copy, GHashTable *twins, const FileTable *original)
{
	FileTable *table = g_hash_table_lookup(twins, original);
	if (table)
		return table;
	table = copy_without_descriptors(original);
	g_array_append_vals(table->descriptors, original->descriptors->data, original->descriptors->len);
	for (unsigned i = 0; i < table->descriptors->len; i++)
		descriptor_at(table, i)->file = hold_twin_file(copy, twins, descriptor_at(table, i)->file);
	if (table->address)
		g_hash_table_insert(copy->dumped_tables, &table->address, table);
	g_hash_table_insert(twins, (void *)original, table);
	return table;
}

FileTables *tables_copy(const FileTables *tables)
{
	FileTables *copy = tables_new();
	copy->table_count = tables->table_count;
	copy->descriptor_count = tables->descriptor_count;
	g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
	GHashTableIter users;
	g_hash_table_iter_init(&users, tables->users);
	for (void *original; g_hash_table_iter_next(&users, NULL, &original);) {
		FileUser *user = g_memdup2(original, sizeof *user);
		user->table = twin_table(copy, twins, user->table);
		for (size_t i = 0; i < G_N_ELEMENTS(user->call.files); i++)
			user->call.files[i] = hold_twin_file(copy, twins, user->call.files[i]);
		g_hash_table_insert(copy->users, &user->tid, user);
	}
	return copy;
}
