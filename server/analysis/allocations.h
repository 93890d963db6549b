/* What an event of kmalloc, the page allocator or malloc does to the memory in use. */
#pragma once

#include "store/store.h"

typedef enum {
	POOL_NONE,
	POOL_KERNEL, /* kmalloc and the slab caches */
	POOL_PAGES,
	POOL_MALLOC, /* one for each process */
} MemoryPool;

/* A realloc both frees and allocates. An address of 0 stands for none. */
typedef struct {
	int64_t owner; /* for malloc the pid, else the tid if that alone is known; otherwise ID_NONE */
	uint64_t freed, address, bytes;
	uint64_t caller; /* the code that asked; 0 if not known */
} Allocation;

MemoryPool allocation_pool(const EventClass *class);

/* The event's class must have a pool. */
Allocation allocation_read(const Event *event);
