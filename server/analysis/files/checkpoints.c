#include "analysis/files/checkpoints.h"

#include "analysis/files/packing.h"
#include "analysis/plain.h"
#include "analysis/timeline/heap.h"
#include "base/cache.h"

/* Raise it when the packing or the list of operations changes, or what any event does to the tables. */
#define CHECKPOINTS_VERSION 1
#define CHECKPOINTS_FILE "descriptors"

/* Checkpoints lie further apart when the tables are large, so that they take under a byte an event. */
#define MIN_CHECKPOINT_EVENTS 65536
#define EVENTS_PER_USER 48
#define EVENTS_PER_DESCRIPTOR 16

/* A request within the first of so many parts of a trace does not wait for the rest. */
#define NEAR_PARTS 16

/* For fewer, making them on first need takes no time to speak of. */
#define MIN_PREPARED_EVENTS 250000

#define TRACES_KEPT 16

/* The tables before the event at rank. */
typedef struct {
	uint64_t rank;
	Gaps gaps;
	uint64_t offset, bytes;
} FileCheckpoint;

typedef struct {
	Heap *heap;
	GArray *list;  /* by rank; the first is at 0, and empty */
	bool is_whole; /* they cover a complete index */
} Checkpoints;

static Checkpoints *checkpoints_in(Heap *heap)
{
	Checkpoints checkpoints = { heap, g_array_new(false, true, sizeof(FileCheckpoint)), false };
	g_array_set_size(checkpoints.list, 1);
	return g_memdup2(&checkpoints, sizeof checkpoints);
}

static void checkpoints_free(void *data)
{
	Checkpoints *checkpoints = data;
	if (!checkpoints)
		return;
	heap_free(checkpoints->heap);
	g_array_unref(checkpoints->list);
	g_free(checkpoints);
}

static char *signature_of(const Store *store)
{
	return g_strdup_printf("%d %s %ju", CHECKPOINTS_VERSION, store_generation(store),
	                       (uintmax_t)store_event_count(store));
}

static char *path_of(const Store *store)
{
	return g_build_filename(store_derived_folder(store), CHECKPOINTS_FILE, NULL);
}

static void save(const Checkpoints *checkpoints, const Store *store)
{
	g_autofree char *signature = signature_of(store), *path = path_of(store);
	g_autoptr(GString) summary = g_string_new(NULL);
	pack_text(summary, signature);
	pack_array(summary, checkpoints->list);
	heap_save(checkpoints->heap, path, summary);
}

/* NULL unless they were saved, by this version, for this index, and have not been changed since. */
static Checkpoints *load(const Store *store)
{
	g_autofree char *signature = signature_of(store), *path = path_of(store);
	Cursor summary = { 0 };
	Heap *heap = heap_load(path, &summary);
	g_autofree char *found = heap ? unpack_text(&summary) : NULL;
	if (g_strcmp0(found, signature) != 0) {
		heap_free(heap);
		return NULL;
	}
	Checkpoints *checkpoints = checkpoints_in(heap);
	unpack_array(&summary, checkpoints->list);
	checkpoints->is_whole = true;
	return checkpoints;
}

static const FileCheckpoint *last_of(const Checkpoints *checkpoints)
{
	return &g_array_index(checkpoints->list, FileCheckpoint, checkpoints->list->len - 1);
}

static uint64_t rank_of_next(const FileReplay *replay)
{
	return replay->next_rank + MIN_CHECKPOINT_EVENTS +
	       (uint64_t)g_hash_table_size(replay->tables->users) * EVENTS_PER_USER +
	       replay->tables->descriptor_count * EVENTS_PER_DESCRIPTOR;
}

/* Replays from the last one up to end_rank, and adds more on the way. is_stopped may be NULL. */
static bool extend(Checkpoints *checkpoints, FileReplay *replay, uint64_t end_rank,
                   const atomic_bool *is_stopped)
{
	g_autoptr(GString) packed = g_string_new(NULL);
	file_replay_aim(replay, end_rank);
	for (uint64_t next_rank = rank_of_next(replay); file_replay_next(replay);) {
		if (G_LIKELY(replay->next_rank < next_rank))
			continue;
		if (is_stopped && *is_stopped)
			return false;
		file_replay_settle(replay);
		tables_pack(replay->tables, g_string_truncate(packed, 0));
		FileCheckpoint checkpoint = { replay->next_rank, replay->gaps,
			                      heap_add(checkpoints->heap, packed->str, packed->len),
			                      packed->len };
		g_array_append_val(checkpoints->list, checkpoint);
		next_rank = rank_of_next(replay);
	}
	return true;
}

static Checkpoints *make_whole(const Store *store, const FileRules *rules, const atomic_bool *is_stopped)
{
	Checkpoints *checkpoints = checkpoints_in(heap_new(store_derived_folder(store)));
	g_auto(FileReplay) replay = file_replay_new(store, rules);
	checkpoints->is_whole = extend(checkpoints, &replay, store_event_count(store), is_stopped);
	if (checkpoints->is_whole)
		save(checkpoints, store);
	return checkpoints;
}

void file_checkpoints_prepare(const Store *store, const atomic_bool *is_stopped)
{
	if (store_event_count(store) < MIN_PREPARED_EVENTS || !file_rules_cover(store, ACTION_TRANSFER))
		return;
	g_auto(FileRules) rules = file_rules_make(store);
	checkpoints_free(load(store) ?: make_whole(store, &rules, is_stopped));
}

static bool is_far(const Checkpoints *known, const Store *store, uint64_t rank)
{
	return rank > (known ? last_of(known)->rank : 0) +
	                      MAX(store_event_count(store) / NEAR_PARTS, MIN_CHECKPOINT_EVENTS);
}

/* Those of a trace that grows, or of its start alone, last only as long as the process. */
static Checkpoints *best_known(CacheSlot *slot, const Store *store, const FileRules *rules, uint64_t rank)
{
	Checkpoints *known = slot->value, *better = NULL;
	if (store_is_complete(store) && !(known && known->is_whole))
		better = load(store) ?: is_far(known, store, rank) ? make_whole(store, rules, NULL) : NULL;
	if (!known && !better)
		better = checkpoints_in(heap_new_unnamed(store_derived_folder(store)));
	if (better) {
		checkpoints_free(known);
		*slot = (CacheSlot){ better, checkpoints_free };
	}
	return slot->value;
}

/* Moves a new replay to the last checkpoint at or before rank, and returns that. */
static const FileCheckpoint *resume(FileReplay *replay, const Checkpoints *checkpoints, uint64_t rank)
{
	const FileCheckpoint *checkpoint = last_of(checkpoints);
	while (checkpoint->rank > rank)
		checkpoint--;
	if (checkpoint->rank == 0)
		return checkpoint;
	const uint8_t *bytes = heap_at(checkpoints->heap, checkpoint->offset);
	tables_unpack(replay->tables, (Cursor){ bytes, bytes + checkpoint->bytes });
	replay->next_rank = checkpoint->rank;
	replay->gaps = checkpoint->gaps;
	return checkpoint;
}

static CacheSlot *hold_slot(const Store *store)
{
	static Cache *by_index;
	if (g_once_init_enter(&by_index))
		g_once_init_leave(&by_index, cache_new(TRACES_KEPT));
	return cache_hold(by_index, store_generation(store));
}

FileReplay file_checkpoints_seek(const Store *store, const FileRules *rules, uint64_t rank)
{
	FileReplay replay = file_replay_new(store, rules);
	CacheSlot *slot = hold_slot(store);
	Checkpoints *checkpoints = best_known(slot, store, rules, rank);
	if (resume(&replay, checkpoints, rank) == last_of(checkpoints) && !checkpoints->is_whole)
		extend(checkpoints, &replay, rank, NULL);
	cache_release(slot);
	file_replay_aim(&replay, rank);
	while (file_replay_next(&replay))
		;
	return replay;
}
