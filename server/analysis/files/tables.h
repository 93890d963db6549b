/*
 * The descriptor tables of the system at one moment, as far as they are known: a descriptor that is not
 * listed is closed only in a table that is complete.
 */
#pragma once

#include "analysis/files/flags.h"
#include "analysis/files/operations.h"

#define FILE_ID_DUMPED (UINT64_C(1) << 62)
#define USERS_BY_THREAD 16384

/* What dup and fork share. */
typedef struct {
	uint64_t id; /* twice the rank that first showed it, plus 1 for a pair's second; or FILE_ID_DUMPED and
	                a hash */
	void *mark;  /* for whoever replays the trace; not packed */
	int64_t flags; /* ARGUMENT_NONE if not known, as for the position */
	int64_t position;
	uint32_t hold_count;
	FileKind kind;
	bool is_paired; /* a socket whose peer has the id ^ 1 */
	uint32_t descriptor_count;
	uint64_t node; /* the same for both ends of a pipe or a pair of sockets, and for files of one name */
	uint64_t since_rank;
	char *name; /* a GRefString; NULL if it has none or if that is not known */
} OpenFile;

typedef enum {
	CLOEXEC_UNKNOWN,
	CLOEXEC_NO,
	CLOEXEC_YES,
} Cloexec;

typedef struct {
	int32_t fd;
	Cloexec cloexec;
	OpenFile *file;
} Descriptor;

typedef struct {
	Descriptor *descriptors; /* by fd */
	uint32_t descriptor_count, room;
	uint64_t active_rank, since_rank;
	uint64_t id;      /* counts the tables of the whole trace */
	uint64_t address; /* as the state dump gave it; else 0 */
	char *folder;     /* the working folder, as a GRefString; NULL if not known */
	bool is_complete;
	uint32_t user_count;
} FileTable;

/* A system call that is under way, or has just ended. It holds its files, as the kernel does. */
typedef struct {
	const Operation *operation; /* NULL for none */
	uint64_t entry_rank, name_rank;
	int64_t entry_ns;
	int64_t arguments[ARGUMENT_NAME];
	OpenFile *files[2]; /* by ARGUMENT_FROM and ARGUMENT_TO; NULL if not known */
} FileCall;

typedef struct {
	uint32_t thread_index; /* the store's Thread that pid and comm were last taken from */
	FileTable *table;
	FileCall call;
	int64_t tid, pid;
	char comm[16];
} FileUser;

typedef struct {
	GHashTable *users;         /* by tid */
	GHashTable *dumped_tables; /* by address */
	GHashTable *dumped_files;  /* by id */
	uint64_t table_count;      /* so far */
	size_t descriptor_count;
	FileUser *by_thread[USERS_BY_THREAD]; /* some of them, by the low bits of thread_index */
} FileTables;

FileTables *tables_new(void);
void tables_free(FileTables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileTables, tables_free)

/* Forgets every thread, table and file. */
void tables_clear(FileTables *tables);

/* NULL if there is none. */
FileUser *tables_find_user(const FileTables *tables, int64_t tid);

/* Much quicker, but may be NULL even where there is one. */
static inline FileUser *tables_guess_user(const FileTables *tables, uint32_t thread_index)
{
	FileUser *user = tables->by_thread[thread_index % USERS_BY_THREAD];
	return G_LIKELY(user && user->thread_index == thread_index) ? user : NULL;
}

/* Sets its thread_index. */
void tables_note_thread(FileTables *tables, FileUser *user, uint32_t thread_index);

/* Does nothing if comm is NULL. */
void file_user_rename(FileUser *user, const char *comm, size_t length);

/* Replaces any thread of that tid. */
FileUser *tables_add_user(FileTables *tables, int64_t tid, int64_t pid, FileTable *table);
void tables_remove_user(FileTables *tables, int64_t tid);
void tables_move_user(FileTables *tables, FileUser *user, FileTable *table);

/* A copy of original, or with NULL an empty table. It must be given to a user. */
FileTable *tables_add_table(FileTables *tables, const FileTable *original, uint64_t rank);

Descriptor *file_table_search(const FileTable *table, int64_t fd);

/* NULL if it is not listed. */
static inline Descriptor *file_table_find(const FileTable *table, int64_t fd)
{
	bool is_in_place = (uint64_t)fd < table->descriptor_count && table->descriptors[fd].fd == fd;
	return G_LIKELY(is_in_place) ? &table->descriptors[fd] : file_table_search(table, fd);
}

/* Does nothing, and returns false, for a negative fd or in a table that is full. */
bool file_table_install(FileTables *tables, FileTable *table, int64_t fd, OpenFile *file, Cloexec cloexec);
void file_table_close(FileTables *tables, FileTable *table, int64_t fd);

/* The caller holds the new file. name may be NULL. */
OpenFile *file_new(uint64_t id, uint64_t rank, FileKind kind, const char *name);
void file_free(FileTables *tables, OpenFile *file);

static inline OpenFile *file_hold(OpenFile *file)
{
	if (file)
		file->hold_count++;
	return file;
}

static inline void file_release(FileTables *tables, OpenFile *file)
{
	if (file && --file->hold_count == 0)
		file_free(tables, file);
}

/* The place of its first file, if it has any. Reads and writes then take the same branches. */
static inline Argument file_call_first(const FileCall *call)
{
	return call->files[ARGUMENT_FROM] ? ARGUMENT_FROM : ARGUMENT_TO;
}

static inline void file_call_clear(FileTables *tables, FileCall *call)
{
	Argument first = file_call_first(call);
	file_release(tables, call->files[first]);
	file_release(tables, call->files[!first]);
	call->files[ARGUMENT_FROM] = call->files[ARGUMENT_TO] = NULL;
	call->operation = NULL;
}

/* How many bytes a transfer with this result has moved. */
static inline int64_t file_call_bytes(const FileCall *call, int64_t result)
{
	return call->arguments[ARGUMENT_FLAGS] & RECEIVE_PEEK ? 0 : MAX(result, 0);
}

/* The same in every run, and apart from the ids that ranks give. */
uint64_t file_hash(const char *name, int64_t flags);

/* The kind that the kernel's name for a file shows. */
FileKind file_kind_of(const char *name);
const char *file_kind_name(FileKind kind);
