#include "view/files_xml.h"

#include "analysis/files/checkpoints.h"
#include "base/order.h"

#define MAX_TABLES 16
#define MAX_DESCRIPTORS 256
#define MAX_USERS 16

/* The same tables and files are written before the event and after it. */
typedef struct {
	DataWriter *writer;
	FileTables *tables;
	GArray *table_ids;
	GPtrArray *files; /* held, in the order in which they were met */
	GHashTable *is_listed;
} Listing;

typedef struct {
	const FileTable *table;
	unsigned closeness;
} Neighbour;

static int by_tid(const void *a, const void *b)
{
	return ORDER(((const FileUser *)a)->tid, ((const FileUser *)b)->tid);
}

static int closest_first(const void *a, const void *b)
{
	const Neighbour *x = a, *y = b;
	if (x->closeness != y->closeness)
		return ORDER(y->closeness, x->closeness);
	return x->table->active_rank != y->table->active_rank
	               ? ORDER(y->table->active_rank, x->table->active_rank)
	               : ORDER(x->table->id, y->table->id);
}

/* The same for all that passes bytes to one place. */
static uint64_t bond_of(const OpenFile *file)
{
	return file->kind == FILE_PIPE ? file->node : file->is_paired ? file->id & ~UINT64_C(1) : file->id;
}

/* 2 for a shared pipe or socket pair; 1 for any other shared file, if the table has been used; else 0. */
static unsigned closeness_of(const FileTable *table, GHashTable *bonds)
{
	unsigned closeness = 0;
	for (unsigned i = 0; i < MIN(table->descriptor_count, MAX_DESCRIPTORS); i++) {
		const OpenFile *file = table->descriptors[i].file;
		if (g_hash_table_contains(bonds, GSIZE_TO_POINTER(bond_of(file))))
			closeness = MAX(closeness, file->kind == FILE_PIPE || file->is_paired
			                                   ? 2U
			                                   : table->active_rank > table->since_rank);
	}
	return closeness;
}

static void choose_tables(Listing *listing, const FileTable *own)
{
	g_autoptr(GHashTable) bonds = g_hash_table_new(NULL, NULL), seen = g_hash_table_new(NULL, NULL);
	for (unsigned i = 0; i < own->descriptor_count; i++)
		g_hash_table_add(bonds, GSIZE_TO_POINTER(bond_of(own->descriptors[i].file)));
	g_autoptr(GArray) neighbours = g_array_new(false, false, sizeof(Neighbour));
	GHashTableIter users;
	g_hash_table_iter_init(&users, listing->tables->users);
	for (void *user; g_hash_table_iter_next(&users, NULL, &user);) {
		FileTable *table = ((FileUser *)user)->table;
		if (!g_hash_table_add(seen, table))
			continue;
		Neighbour neighbour = { table, table == own ? UINT_MAX : closeness_of(table, bonds) };
		if (neighbour.closeness)
			g_array_append_val(neighbours, neighbour);
	}
	g_array_sort(neighbours, closest_first);
	for (unsigned i = 0; i < MIN(neighbours->len, MAX_TABLES); i++)
		g_array_append_val(listing->table_ids, g_array_index(neighbours, Neighbour, i).table->id);
}

static void write_known(DataWriter *writer, const char *name, int64_t value)
{
	if (value != ARGUMENT_NONE)
		data_write_number(writer, name, value);
}

static void write_descriptor(Listing *listing, const Descriptor *descriptor)
{
	static const char *const cloexecs[] = { NULL, "false", "true" };
	DataWriter *writer = listing->writer;
	g_string_append(writer->out, "<descriptor");
	data_write_number(writer, "fd", descriptor->fd);
	data_write_number(writer, "file", (int64_t)descriptor->file->id);
	data_write_attribute(writer, "cloexec", cloexecs[descriptor->cloexec]);
	g_string_append(writer->out, "/>");
	if (g_hash_table_add(listing->is_listed, descriptor->file))
		g_ptr_array_add(listing->files, file_hold(descriptor->file));
}

static void write_user(DataWriter *writer, const FileUser *user)
{
	g_string_append(writer->out, "<thread");
	data_write_number(writer, "tid", user->tid);
	data_write_number(writer, "pid", user->pid);
	data_write_attribute(writer, "comm", *user->comm ? user->comm : NULL);
	g_string_append(writer->out, "/>");
}

/* Nothing, if no thread uses it any more. users are by tid. */
static void write_table(Listing *listing, uint64_t id, const GList *users, const FileTable *current)
{
	DataWriter *writer = listing->writer;
	while (users && ((FileUser *)users->data)->table->id != id)
		users = users->next;
	if (!users)
		return;
	const FileTable *table = ((FileUser *)users->data)->table;
	unsigned count = MIN(table->descriptor_count, MAX_DESCRIPTORS);
	g_string_append(writer->out, "<table");
	data_write_number(writer, "id", (int64_t)id);
	data_write_number(writer, "since", (int64_t)table->since_rank);
	data_write_attribute(writer, "current", table == current ? "true" : NULL);
	data_write_attribute(writer, "complete", table->is_complete ? "true" : "false");
	data_write_number(writer, "threads", table->user_count);
	data_write_number(writer, "omitted", table->descriptor_count - count);
	g_string_append_c(writer->out, '>');
	for (unsigned written = 0; users && written < MAX_USERS; users = users->next) {
		if (((FileUser *)users->data)->table == table) {
			write_user(writer, users->data);
			written++;
		}
	}
	for (unsigned i = 0; i < count; i++)
		write_descriptor(listing, &table->descriptors[i]);
	g_string_append(writer->out, "</table>");
}

static void write_file(DataWriter *writer, const OpenFile *file)
{
	g_string_append(writer->out, "<file");
	data_write_number(writer, "id", (int64_t)file->id);
	data_write_number(writer, "node", (int64_t)file->node);
	data_write_number(writer, "since", (int64_t)file->since_rank);
	data_write_attribute(writer, "kind", file_kind_name(file->kind));
	data_write_attribute(writer, "name", file->name);
	write_known(writer, "flags", file->flags);
	write_known(writer, "position", file->position);
	data_write_number(writer, "descriptors", file->descriptor_count);
	g_string_append(writer->out, "/>");
}

static bool has_id(const GArray *ids, uint64_t id)
{
	for (unsigned i = 0; i < ids->len; i++)
		if (g_array_index(ids, uint64_t, i) == id)
			return true;
	return false;
}

/* By tid. The caller frees the list. */
static GList *users_of_listed(const Listing *listing)
{
	GList *listed = NULL;
	GHashTableIter users;
	g_hash_table_iter_init(&users, listing->tables->users);
	for (void *user; g_hash_table_iter_next(&users, NULL, &user);)
		if (has_id(listing->table_ids, ((FileUser *)user)->table->id))
			listed = g_list_prepend(listed, user);
	return g_list_sort(listed, by_tid);
}

static void write_moment(Listing *listing, const char *tag, const FileTable *current)
{
	g_autoptr(GList) users = users_of_listed(listing);
	g_string_append_printf(listing->writer->out, "<%s>", tag);
	for (unsigned i = 0; i < listing->table_ids->len; i++)
		write_table(listing, g_array_index(listing->table_ids, uint64_t, i), users, current);
	for (unsigned i = 0; i < listing->files->len; i++)
		if (((OpenFile *)listing->files->pdata[i])->descriptor_count)
			write_file(listing->writer, listing->files->pdata[i]);
	g_string_append_printf(listing->writer->out, "</%s>", tag);
}

/* The thread that the event is about: for a fork, the parent before it and the child after it. */
static const FileUser *subject_of(FileTables *tables, const Event *event, bool is_after)
{
	Role role = event->class->meaning.role;
	if (role != ROLE_FORK && role != ROLE_EXEC && role != ROLE_EXIT)
		return tables_find_user(tables, event->thread->tid);
	Slots slots;
	slots_read(&slots, &event->class->meaning.role_slots, event->fields);
	return tables_find_user(
	        tables, slot_integer(&slots, role == ROLE_FORK && is_after ? SLOT_OTHER_TID : SLOT_TID, 0));
}

static void write_call(DataWriter *writer, const FileCall *call)
{
	Event entry = store_event(writer->store, call->entry_rank),
	      named = store_event(writer->store, call->name_rank);
	g_autofree char *name = operation_name(&named);
	g_string_append(writer->out, "<call");
	data_write_attribute(writer, "name", entry.class->site.symbol);
	data_write_attribute(writer, "path", name);
	g_string_append_c(writer->out, '>');
	data_write_event(writer, &entry, " role=\"entry\"");
	g_string_append(writer->out, "</call>");
}

void files_xml_write(DataWriter *writer, const Event *event)
{
	g_auto(FileRules) rules = file_rules_make(writer->store);
	g_auto(FileReplay) replay = file_checkpoints_seek(writer->store, &rules, event->rank);
	g_autoptr(GArray) table_ids = g_array_new(false, false, sizeof(uint64_t));
	g_autoptr(GPtrArray) files = g_ptr_array_new();
	g_autoptr(GHashTable) is_listed = g_hash_table_new(NULL, NULL);
	Listing listing = { writer, replay.tables, table_ids, files, is_listed };
	const FileUser *user = subject_of(replay.tables, event, false);
	if (user)
		choose_tables(&listing, user->table);
	g_string_append(writer->out, "<files inferred=\"true\">");
	write_moment(&listing, "before", user ? user->table : NULL);

	file_replay_aim(&replay, event->rank + 1);
	file_replay_next(&replay);
	user = subject_of(replay.tables, event, true);
	if (user && !has_id(table_ids, user->table->id))
		g_array_prepend_val(table_ids, user->table->id);
	write_moment(&listing, "after", user ? user->table : NULL);
	if (replay.has_ended && replay.user->call.entry_rank != event->rank)
		write_call(writer, &replay.user->call);
	g_string_append(writer->out, "</files>");
	for (unsigned i = 0; i < files->len; i++)
		file_release(replay.tables, files->pdata[i]);
}
