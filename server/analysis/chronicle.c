#include "analysis/chronicle.h"

#include "analysis/plain.h"

/* Raise it when the tables, the tracks or the State change their layout, or events their meaning. */
#define CHRONICLE_VERSION 8
#define CHRONICLE_FILE "model"

static const unsigned item_bytes[TABLE_COUNT] = {
	[TABLE_LIFETIMES] = sizeof(Lifetime),     [TABLE_CPUS] = sizeof(CpuRecord),
	[TABLE_ROWS] = sizeof(StackRow),          [TABLE_CALLEES] = sizeof(Callee),
	[TABLE_CHECKPOINTS] = sizeof(Checkpoint), [TABLE_BLOCKS] = sizeof(BlockStreams),
};

static Chronicle *chronicle_in(Heap *heap)
{
	Chronicle *chronicle = g_new0(Chronicle, 1);
	chronicle->heap = heap;
	chronicle->end_ns = TIME_NONE;
	chronicle->owners = g_hash_table_new(NULL, NULL);
	for (ChronicleTable table = 0; table < TABLE_COUNT; table++)
		chronicle->tables[table] = g_array_new(false, true, item_bytes[table]);
	return chronicle;
}

Chronicle *chronicle_new(const Store *store)
{
	Chronicle *chronicle = chronicle_in(heap_new(store_derived_folder(store)));
	g_array_set_size(chronicle->tables[TABLE_ROWS], 1);
	g_array_set_size(chronicle->tables[TABLE_CALLEES], 1);
	return chronicle;
}

static void for_each_track(Chronicle *chronicle, void (*visit)(Track *, Heap *))
{
	for (uint32_t i = 0; i < chronicle_count(chronicle, TABLE_LIFETIMES); i++)
		visit(&chronicle_lifetime(chronicle, i)->states, chronicle->heap);
	for (uint32_t i = 0; i < chronicle_count(chronicle, TABLE_CPUS); i++)
		visit(&chronicle_cpu(chronicle, i)->states, chronicle->heap);
	for (uint32_t i = 0; i < chronicle_count(chronicle, TABLE_ROWS); i++)
		visit(&chronicle_row(chronicle, i)->calls, chronicle->heap);
	visit(&chronicle->long_calls, chronicle->heap);
}

static void clear_track(Track *track, G_GNUC_UNUSED Heap *heap)
{
	track_clear(track);
}

void chronicle_free(Chronicle *chronicle)
{
	if (!chronicle)
		return;
	for_each_track(chronicle, clear_track);
	for (ChronicleTable table = 0; table < TABLE_COUNT; table++)
		g_array_unref(chronicle->tables[table]);
	g_hash_table_unref(chronicle->owners);
	heap_free(chronicle->heap);
	g_free(chronicle);
}

void chronicle_note_owners(Chronicle *chronicle)
{
	while (chronicle->owners_known < chronicle_count(chronicle, TABLE_LIFETIMES)) {
		Lifetime *lifetime = chronicle_lifetime(chronicle, chronicle->owners_known++);
		uint32_t previous = lifetime->previous_owner =
		        chronicle_latest_owner(chronicle, lifetime->tid);
		lifetime->turn =
		        previous == INDEX_NONE ? 1 : chronicle_lifetime(chronicle, previous)->turn + 1;
		if (lifetime->tid > 0)
			g_hash_table_insert(chronicle->owners, GSIZE_TO_POINTER(lifetime->tid),
			                    GUINT_TO_POINTER(chronicle->owners_known));
	}
}

static char *signature_of(const Store *store)
{
	return g_strdup_printf("%d %zu %zu %zu %zu %s", CHRONICLE_VERSION, sizeof(State), sizeof(Task),
	                       sizeof(Frame), sizeof(Lifetime), store_generation(store));
}

void chronicle_save(Chronicle *chronicle, const Store *store)
{
	for_each_track(chronicle, track_close);
	g_autofree char *signature = signature_of(store);
	g_autoptr(GString) summary = g_string_new(NULL);
	pack_text(summary, signature);
	pack_count(summary, chronicle->event_count);
	pack_integer(summary, chronicle->end_ns);
	pack_bytes(summary, &chronicle->long_calls, sizeof(Track));
	for (ChronicleTable table = 0; table < TABLE_COUNT; table++)
		pack_array(summary, chronicle->tables[table]);
	g_autofree char *path = g_build_filename(store_derived_folder(store), CHRONICLE_FILE, NULL);
	heap_save(chronicle->heap, path, summary);
}

Chronicle *chronicle_load(const Store *store)
{
	g_autofree char *path = g_build_filename(store_derived_folder(store), CHRONICLE_FILE, NULL);
	Cursor summary = { 0 };
	Heap *heap = heap_load(path, &summary);
	g_autofree char *signature = signature_of(store), *found = heap ? unpack_text(&summary) : NULL;
	if (g_strcmp0(found, signature) != 0 || unpack_count(&summary) != store_event_count(store)) {
		heap_free(heap);
		return NULL;
	}
	Chronicle *chronicle = chronicle_in(heap);
	chronicle->event_count = store_event_count(store);
	chronicle->end_ns = (int64_t)unpack_integer(&summary);
	unpack_plain(&summary, &chronicle->long_calls, sizeof(Track));
	for (ChronicleTable table = 0; table < TABLE_COUNT; table++)
		unpack_array(&summary, chronicle->tables[table]);
	chronicle_note_owners(chronicle);
	return chronicle;
}
