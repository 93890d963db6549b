/* Spreads numbered pieces of work over the cores. Any thread, any number at once. */
#pragma once

#include <stdint.h>

#define PARALLEL_MAX_WORKERS 32

/* How many workers parallel_for() uses at most, for sizing what each keeps to itself. */
uint32_t parallel_workers(void);

/* worker is below parallel_workers(), and no two calls that run at once share it. */
typedef void (*ParallelWork)(uint32_t piece, uint32_t worker, void *data);

/* Does the pieces 0 to count - 1, starting them in order, and returns when all are done. */
void parallel_for(uint32_t count, ParallelWork work, void *data);
