#include "base/conveyor.h"

#include "base/parallel.h"

struct Conveyor {
	ConveyorMake make;
	void *data;
	GThread *helpers[CONVEYOR_SLOTS];
	GMutex lock; /* for all below */
	GCond has_room, has_piece;
	uint32_t count, begun, taken, returned; /* pieces */
	bool is_made[CONVEYOR_SLOTS];
};

static uint32_t free_slots(const Conveyor *conveyor)
{
	return CONVEYOR_SLOTS - (conveyor->begun - conveyor->returned);
}

/* Leaves the lock meanwhile. Where there is no piece to begin, waits for the condition instead. */
static void make_or_wait(Conveyor *conveyor, GCond *condition)
{
	if (conveyor->begun >= conveyor->count || !free_slots(conveyor)) {
		g_cond_wait(condition, &conveyor->lock);
		return;
	}
	uint32_t piece = conveyor->begun++;
	g_mutex_unlock(&conveyor->lock);
	conveyor->make(piece, piece % CONVEYOR_SLOTS, conveyor->data);
	g_mutex_lock(&conveyor->lock);
	conveyor->is_made[piece % CONVEYOR_SLOTS] = true;
	if (piece == conveyor->taken)
		g_cond_signal(&conveyor->has_piece);
}

static void *help(void *data)
{
	Conveyor *conveyor = data;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&conveyor->lock);
	while (conveyor->begun < conveyor->count)
		make_or_wait(conveyor, &conveyor->has_room);
	return NULL;
}

Conveyor *conveyor_new(uint32_t count, ConveyorMake make, void *data)
{
	Conveyor *conveyor = g_memdup2(&(Conveyor){ make, data, .count = count }, sizeof *conveyor);
	g_mutex_init(&conveyor->lock);
	g_cond_init(&conveyor->has_room);
	g_cond_init(&conveyor->has_piece);
	for (uint32_t i = 1; i < MIN(MIN(parallel_workers(), count), CONVEYOR_SLOTS); i++)
		conveyor->helpers[i] = g_thread_try_new("conveyor", help, conveyor, NULL);
	return conveyor;
}

void conveyor_free(Conveyor *conveyor)
{
	if (!conveyor)
		return;
	g_mutex_lock(&conveyor->lock);
	conveyor->count = 0;
	g_cond_broadcast(&conveyor->has_room);
	g_mutex_unlock(&conveyor->lock);
	for (uint32_t i = 0; i < CONVEYOR_SLOTS; i++)
		if (conveyor->helpers[i])
			g_thread_join(conveyor->helpers[i]);
	g_mutex_clear(&conveyor->lock);
	g_cond_clear(&conveyor->has_room);
	g_cond_clear(&conveyor->has_piece);
	g_free(conveyor);
}

bool conveyor_next(Conveyor *conveyor, uint32_t *slot)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&conveyor->lock);
	conveyor->returned = conveyor->taken;
	if (conveyor->taken == conveyor->count)
		return false;
	/* Waking the helpers for each piece would cost this thread more than it gains. */
	if (free_slots(conveyor) >= CONVEYOR_SLOTS / 2)
		g_cond_broadcast(&conveyor->has_room);
	*slot = conveyor->taken % CONVEYOR_SLOTS;
	while (!conveyor->is_made[*slot])
		make_or_wait(conveyor, &conveyor->has_piece);
	conveyor->is_made[*slot] = false;
	conveyor->taken++;
	return true;
}
