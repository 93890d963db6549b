#include "analysis/files/checkpoints.h"

/* Checkpoints lie further apart when the tables are large, so that they take under a byte an event. */
#define MIN_CHECKPOINT_EVENTS 65536
#define EVENTS_PER_USER 256
#define EVENTS_PER_DESCRIPTOR 32

struct FileCheckpoints {
	GArray *replays; /* by rank; the first is at 0 */
};

FileCheckpoints *file_checkpoints_new(void)
{
	FileCheckpoints *checkpoints = g_new(FileCheckpoints, 1);
	checkpoints->replays = g_array_new(false, false, sizeof(FileReplay));
	g_array_set_clear_func(checkpoints->replays, (GDestroyNotify)file_replay_clear);
	g_array_append_vals(checkpoints->replays, &(FileReplay){ .tables = tables_new() }, 1);
	return checkpoints;
}

void file_checkpoints_free(FileCheckpoints *checkpoints)
{
	g_array_unref(checkpoints->replays);
	g_free(checkpoints);
}

static uint64_t rank_of_next(const FileReplay *checkpoint)
{
	const FileTables *tables = checkpoint->tables;
	return checkpoint->walk.rank + MIN_CHECKPOINT_EVENTS +
	       (uint64_t)g_hash_table_size(tables->users) * EVENTS_PER_USER +
	       tables->descriptor_count * EVENTS_PER_DESCRIPTOR;
}

static FileReplay replay_from(const FileReplay *checkpoint, const Store *store, const FileRules *rules,
                              uint64_t end_rank)
{
	FileReplay replay = file_replay_resume(checkpoint, store, rules, end_rank);
	while (file_replay_next(&replay))
		;
	return replay;
}

FileReplay file_checkpoints_seek(FileCheckpoints *checkpoints, const Store *store, const FileRules *rules,
                                 uint64_t rank)
{
	GArray *replays = checkpoints->replays;
	const FileReplay *checkpoint = &g_array_index(replays, FileReplay, replays->len - 1);
	while (rank_of_next(checkpoint) <= rank) {
		FileReplay next = replay_from(checkpoint, store, rules, rank_of_next(checkpoint));
		checkpoint = &g_array_index(g_array_append_val(replays, next), FileReplay, replays->len - 1);
	}
	while (checkpoint->walk.rank > rank)
		checkpoint--;
	return replay_from(checkpoint, store, rules, rank);
}
