/* The memory that has been allocated and not yet freed, over time and by who asked for it. */
#include "analysis/allocations.h"
#include "analysis/gaps.h"
#include "analysis/reports/rows.h"
#include "analysis/walk.h"
#include "source/names.h"

#define STEPS 200

/* The key of a pool, of a site and of a block. */
typedef struct {
	uint64_t scope, number;
} Pair;

typedef struct {
	int64_t bytes, blocks;
} Amount;

typedef struct {
	Pair key; /* its MemoryPool and its owner */
	const char *comm;
	Amount outstanding;
	int64_t peak_bytes; /* within the step */
	int64_t step, time_ns;
	uint64_t rank; /* of its last event; RANK_NONE once that is in a row */
} Pool;

typedef struct {
	Pair key; /* its Pool, and the caller's address or else the thread */
	bool has_caller;
	Amount outstanding, allocated;
	uint64_t first_rank, oldest_rank;
} Origin;

typedef struct {
	Pair key; /* its Pool and its address */
	Origin *origin;
	int64_t bytes;
	uint64_t rank;
} Held;

typedef struct {
	const Store *store;
	const ReportRequest *request;
	Table *steps; /* NULL unless it goes by time */
	int64_t begin_ns, step_ns;
	GHashTable *by_key[2]; /* pools and origins */
	GPtrArray *in_order[2];
	GHashTable *held;
} Tally;

enum {
	POOLS,
	ORIGINS
};

static guint hash_pair(const void *key)
{
	const Pair *pair = key;
	return (guint)((pair->number + pair->scope * 0x10001) * 0x9e3779b97f4a7c15 >> 32);
}

static gboolean equal_pairs(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(Pair)) == 0;
}

/* The entry with the key that fresh starts with; if there is none, a copy of fresh. */
static void *find_or_add(const Tally *tally, int which, const void *fresh, size_t size)
{
	void *found = g_hash_table_lookup(tally->by_key[which], fresh);
	if (!found) {
		g_ptr_array_add(tally->in_order[which], found = g_memdup2(fresh, size));
		g_hash_table_add(tally->by_key[which], found);
	}
	return found;
}

static Cell pool_name(const Pool *pool)
{
	static const char *const names[] = {
		[POOL_KERNEL] = "kernel", [POOL_PAGES] = "pages", [POOL_MALLOC] = "malloc"
	};
	return cell_text(names[pool->key.scope]);
}

static const TableColumn time_columns[] = {
	COLUMN("time", CELL_TIME),        COLUMN("pool", CELL_TEXT),   COLUMN("pid", CELL_ID),
	COLUMN("comm", CELL_TEXT),        COLUMN("bytes", CELL_BYTES), COLUMN("blocks", CELL_COUNT),
	COLUMN("peak_bytes", CELL_BYTES), COLUMN("rank", CELL_RANK),   { 0 },
};

static void end_step(const Tally *tally, Pool *pool)
{
	if (tally->steps && pool->rank != RANK_NONE)
		table_add(tally->steps, (Cell[]){ { pool->time_ns },
		                                  pool_name(pool),
		                                  cell_id((int64_t)pool->key.number),
		                                  cell_text(pool->comm),
		                                  { pool->outstanding.bytes },
		                                  { pool->outstanding.blocks },
		                                  { pool->peak_bytes },
		                                  { (int64_t)pool->rank } });
	pool->rank = RANK_NONE;
	pool->peak_bytes = 0;
}

static void change(const Tally *tally, const Held *block, int sign, const Event *event)
{
	Pool *pool = (Pool *)(uintptr_t)block->key.scope;
	int64_t step = (int64_t)(((uint64_t)event->time_ns - tally->begin_ns) / tally->step_ns);
	if (step != pool->step)
		end_step(tally, pool);
	Amount *amounts[] = { &pool->outstanding, &block->origin->outstanding };
	for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++) {
		rows_add(&amounts[i]->bytes, sign * block->bytes);
		amounts[i]->blocks += sign;
	}
	pool->peak_bytes = MAX(pool->peak_bytes, pool->outstanding.bytes);
	pool->step = step;
	pool->time_ns = event->time_ns;
	pool->rank = event->rank;
}

static void release(const Tally *tally, const Pool *pool, uint64_t address, const Event *event)
{
	const Held *block =
	        address ? g_hash_table_lookup(tally->held, &(Pair){ (uintptr_t)pool, address }) : NULL;
	if (!block)
		return;
	change(tally, block, -1, event);
	g_hash_table_remove(tally->held, block);
}

static void note_event(const Tally *tally, const Event *event)
{
	Allocation allocation = allocation_read(event);
	Pool fresh = { { allocation_pool(event->class), allocation.owner }, .rank = RANK_NONE };
	Pool *pool = find_or_add(tally, POOLS, &fresh, sizeof fresh);
	if (allocation.owner != ID_NONE && (!pool->comm || event->thread->tid == allocation.owner))
		pool->comm = event->thread->comm;
	release(tally, pool, allocation.freed, event);
	/* An address that is given out again has been freed unseen. */
	release(tally, pool, allocation.address, event);
	if (!allocation.address || !request_takes_thread(tally->request, event->thread->tid))
		return;
	Origin asker = { { (uintptr_t)pool, allocation.caller ? allocation.caller : event->thread->index },
		         allocation.caller != 0,
		         .first_rank = event->rank,
		         .oldest_rank = RANK_NONE };
	Held block = { { (uintptr_t)pool, allocation.address },
		       find_or_add(tally, ORIGINS, &asker, sizeof asker),
		       (int64_t)MIN(allocation.bytes, INT64_MAX),
		       event->rank };
	rows_add(&block.origin->allocated.bytes, block.bytes);
	block.origin->allocated.blocks++;
	change(tally, &block, 1, event);
	g_hash_table_add(tally->held, g_memdup2(&block, sizeof block));
}

/* Any block may have been freed among lost events, so the count starts again. */
static void forget(const Tally *tally)
{
	g_hash_table_remove_all(tally->held);
	for (unsigned i = 0; i < tally->in_order[POOLS]->len; i++) {
		Pool *pool = tally->in_order[POOLS]->pdata[i];
		end_step(tally, pool);
		pool->outstanding = (Amount){ 0 };
	}
	for (unsigned i = 0; i < tally->in_order[ORIGINS]->len; i++)
		((Origin *)tally->in_order[ORIGINS]->pdata[i])->outstanding = (Amount){ 0 };
}

static void follow(const Tally *tally)
{
	const Store *store = tally->store;
	g_autofree bool *wanted = g_new0(bool, store_class_count(store) + 1);
	for (uint32_t i = 0; i < store_class_count(store); i++)
		wanted[i] = allocation_pool(store_class(store, i)) != POOL_NONE;
	Pass pass = request_pass(tally->request, store_rank_at(store, tally->begin_ns),
	                         request_end_rank(tally->request, store));
	Gaps gaps = { 0 };
	Walk walk;
	walk_start(&walk, store, wanted, pass.begin_rank, pass.end_rank);
	for (const Event *event; (event = walk_next(&walk)) && pass_note(&pass, event->rank);) {
		if (gaps_reach(&gaps, store, event->rank + 1))
			forget(tally);
		note_event(tally, event);
	}
	if (gaps_reach(&gaps, store, pass.end_rank))
		forget(tally);
	for (unsigned i = 0; i < tally->in_order[POOLS]->len; i++)
		end_step(tally, tally->in_order[POOLS]->pdata[i]);
}

static char *filter_for(const Origin *origin, const Event *first)
{
	g_autofree char *class = rows_filter_equal("$name", first->class->name);
	int32_t member = first->class->meaning.role_slots.members[SLOT_CALLER];
	if (!origin->has_caller)
		return first->thread->tid == ID_NONE
		               ? g_steal_pointer(&class)
		               : g_strdup_printf("%s && $tid == %jd", class, (intmax_t)first->thread->tid);
	return g_strdup_printf("%s && %s == 0x%jx", class,
	                       member < 0 ? "$ctx.ip" : first->class->fields->members[member].name,
	                       (uintmax_t)origin->key.number);
}

static const TableColumn caller_columns[] = {
	COLUMN("pool", CELL_TEXT),
	COLUMN("pid", CELL_ID),
	COLUMN("comm", CELL_TEXT),
	COLUMN("caller", CELL_TEXT),
	COLUMN("bytes", CELL_BYTES),
	COLUMN("blocks", CELL_COUNT),
	COLUMN("allocations", CELL_COUNT),
	COLUMN("allocated_bytes", CELL_BYTES),
	COLUMN("rank", CELL_RANK),
	FILTER_COLUMN,
	{ 0 },
};

static void add_origins(const Tally *tally, Table *table)
{
	GHashTableIter blocks;
	g_hash_table_iter_init(&blocks, tally->held);
	for (void *key; g_hash_table_iter_next(&blocks, &key, NULL);) {
		const Held *block = key;
		block->origin->oldest_rank = MIN(block->origin->oldest_rank, block->rank);
	}
	g_autoptr(Names) names = names_new();
	for (unsigned i = 0; i < tally->in_order[ORIGINS]->len; i++) {
		const Origin *origin = tally->in_order[ORIGINS]->pdata[i];
		const Pool *pool = (const Pool *)(uintptr_t)origin->key.scope;
		Event first = store_event(tally->store, origin->first_rank);
		g_autofree char *filter = filter_for(origin, &first);
		const char *caller =
		        origin->has_caller ? names_of_address(names, tally->store, &first, origin->key.number)
		                           : NULL;
		table_add(table, (Cell[]){ pool_name(pool),
		                           cell_id((int64_t)pool->key.number),
		                           cell_text(caller ? pool->comm : first.thread->comm),
		                           cell_text(caller),
		                           { origin->outstanding.bytes },
		                           { origin->outstanding.blocks },
		                           { origin->allocated.blocks },
		                           { origin->allocated.bytes },
		                           { (int64_t)(origin->outstanding.blocks ? origin->oldest_rank
		                                                                  : origin->first_rank) },
		                           cell_text(filter) });
	}
}

static bool fill(const Store *store, const ReportRequest *request, Table *table, G_GNUC_UNUSED GError **error)
{
	g_autoptr(GHashTable) pools = g_hash_table_new(hash_pair, equal_pairs);
	g_autoptr(GHashTable) origins = g_hash_table_new(hash_pair, equal_pairs);
	g_autoptr(GHashTable) held = g_hash_table_new_full(hash_pair, equal_pairs, g_free, NULL);
	g_autoptr(GPtrArray) pool_list = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) origin_list = g_ptr_array_new_with_free_func(g_free);
	Tally tally = {
		.store = store,
		.request = request,
		.steps = table_columns(table) == time_columns ? table : NULL,
		.begin_ns = MAX(request->begin_ns, store_begin_ns(store)),
		.step_ns =
		        request_overlap_ns(request, store_begin_ns(store), store_end_ns(store)) / STEPS + 1,
		.by_key = { pools, origins },
		.in_order = { pool_list, origin_list },
		.held = held,
	};
	follow(&tally);
	if (!tally.steps)
		add_origins(&tally, table);
	return true;
}

static bool check(const Store *store, GError **error)
{
	return rows_have_role(store, ROLE_KERNEL_MEMORY) || rows_have_role(store, ROLE_KERNEL_PAGES) ||
	       rows_have_role(store, ROLE_USER_MEMORY) ||
	       rows_lack_events("kmem_kmalloc and kmem_kfree, kmem_mm_page_* or lttng_ust_libc:*",
	                        "--probes memory", error);
}

const Report reports_memory[] = {
	{ "memory", "time", time_columns, "time", check, fill },
	{ "memory", "caller", caller_columns, "bytes", check, fill },
	{ 0 },
};
