/*
 * Finds the thread of each event while indexing: from its own context if it has one, else from the last
 * sched_switch on its CPU. Forks, execs and the state dump supply the process and the name.
 */
#pragma once

#include "store/writer.h"

#define THREAD_UNTOLD UINT32_MAX

typedef struct Attribution Attribution;

Attribution *attribution_new(StoreWriter *writer);
void attribution_free(Attribution *attribution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attribution, attribution_free)

/* Takes the events in time order and returns each one's thread index. Sets *cpu if the event names its own.
 */
uint32_t attribution_add(Attribution *attribution, const EventClass *class, Cursor payload, int32_t *cpu);

/* Whether events of this class say nothing about threads, and so have that of the last one on their CPU. */
static inline bool attribution_ignores(const EventClass *class)
{
	Role role = class->meaning.role;
	return class->meaning.runner_slots.last_member < 0 && role != ROLE_SWITCH && role != ROLE_FORK &&
	       role != ROLE_EXEC && role != ROLE_THREAD_DUMP;
}

/*
 * Where the thread index of such events on a CPU, or on ID_NONE, can always be read, through two pointers.
 * While it is THREAD_UNTOLD, attribution_add() must be asked.
 */
const uint32_t *const *attribution_runner(Attribution *attribution, int32_t cpu);

/* A switch may have been lost, so who runs there is unknown until the next one. */
void attribution_forget_cpu(Attribution *attribution, int32_t cpu);
