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

/* Of the first descriptor that is not below fd. */
static unsigned place_of(const FileTable *table, int64_t fd)
{
	unsigned low = 0, high = table->descriptor_count;
	if (high && table->descriptors[high - 1].fd < fd)
		return high;
	while (low < high) {
		unsigned middle = low + (high - low) / 2;
		if (table->descriptors[middle].fd < fd)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

Descriptor *file_table_search(const FileTable *table, int64_t fd)
{
	unsigned place = place_of(table, fd);
	return place < table->descriptor_count && table->descriptors[place].fd == fd
	               ? &table->descriptors[place]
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
	Descriptor *descriptor = file_table_find(table, fd);
	if (!descriptor)
		return;
	drop_descriptor(tables, descriptor);
	memmove(descriptor, descriptor + 1,
	        (table->descriptors + --table->descriptor_count - descriptor) * sizeof *descriptor);
}

static void insert_descriptor(FileTable *table, Descriptor descriptor)
{
	if (table->descriptor_count == table->room)
		table->descriptors =
		        g_renew(Descriptor, table->descriptors, table->room = MAX(2 * table->room, 4));
	unsigned place = place_of(table, descriptor.fd);
	memmove(&table->descriptors[place + 1], &table->descriptors[place],
	        (table->descriptor_count++ - place) * sizeof descriptor);
	table->descriptors[place] = descriptor;
}

bool file_table_install(FileTables *tables, FileTable *table, int64_t fd, OpenFile *file, Cloexec cloexec)
{
	if (fd < 0 || fd > INT32_MAX)
		return false;
	if (table->descriptor_count == MAX_DESCRIPTORS && !file_table_find(table, fd))
		return table->is_complete = false;
	Descriptor descriptor = { (int32_t)fd, cloexec, file_hold(file) };
	file_table_close(tables, table, fd);
	insert_descriptor(table, descriptor);
	file->descriptor_count++;
	tables->descriptor_count++;
	return true;
}

FileTable *tables_add_table(FileTables *tables, const FileTable *original, uint64_t rank)
{
	FileTable *table = g_new(FileTable, 1);
	*table = (FileTable){ .id = tables->table_count++, .since_rank = rank, .active_rank = rank };
	if (!original)
		return table;
	table->folder = original->folder ? g_ref_string_acquire(original->folder) : NULL;
	table->is_complete = original->is_complete;
	for (unsigned i = 0; i < original->descriptor_count; i++) {
		const Descriptor *descriptor = &original->descriptors[i];
		file_table_install(tables, table, descriptor->fd, descriptor->file, descriptor->cloexec);
	}
	return table;
}

static void release_table(FileTables *tables, FileTable *table)
{
	if (!table || --table->user_count)
		return;
	for (unsigned i = 0; i < table->descriptor_count; i++)
		drop_descriptor(tables, &table->descriptors[i]);
	if (table->address)
		g_hash_table_remove(tables->dumped_tables, &table->address);
	g_free(table->descriptors);
	g_clear_pointer(&table->folder, g_ref_string_release);
	g_free(table);
}

void tables_move_user(FileTables *tables, FileUser *user, FileTable *table)
{
	table->user_count++;
	release_table(tables, user->table);
	user->table = table;
}

FileUser *tables_find_user(const FileTables *tables, int64_t tid)
{
	return g_hash_table_lookup(tables->users, &tid);
}

static void forget_guess(FileTables *tables, const FileUser *user)
{
	tables->by_thread[user->thread_index % USERS_BY_THREAD] = NULL;
}

void tables_note_thread(FileTables *tables, FileUser *user, uint32_t thread_index)
{
	forget_guess(tables, user);
	user->thread_index = thread_index;
	tables->by_thread[thread_index % USERS_BY_THREAD] = user;
}

void file_user_rename(FileUser *user, const char *comm, size_t length)
{
	if (!comm)
		return;
	length = MIN(length, sizeof user->comm - 1);
	memcpy(user->comm, comm, length);
	user->comm[length] = '\0';
}

static gboolean free_user(G_GNUC_UNUSED void *key, void *value, void *tables)
{
	FileUser *user = value;
	forget_guess(tables, user);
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
