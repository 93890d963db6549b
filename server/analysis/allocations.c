#include "analysis/allocations.h"

#define PAGE_BYTES 4096
#define MAX_ORDER 32

MemoryPool allocation_pool(const EventClass *class)
{
	Role role = class->meaning.role;
	return role == ROLE_KERNEL_MEMORY  ? POOL_KERNEL
	       : role == ROLE_KERNEL_PAGES ? POOL_PAGES
	       : role == ROLE_USER_MEMORY  ? POOL_MALLOC
	                                   : POOL_NONE;
}

Allocation allocation_read(const Event *event)
{
	Slots slots;
	slots_read(&slots, &event->class->meaning.role_slots, event->fields);
	Allocation allocation = {
		.owner = ID_NONE,
		.freed = slot_integer(&slots, SLOT_FREED, 0),
		.address = slot_integer(&slots, SLOT_ADDRESS, 0),
		.bytes = (uint64_t)slot_integer(&slots, SLOT_NUMBER, 0) * slot_integer(&slots, SLOT_ITEMS, 1),
		.caller = slot_integer(&slots, SLOT_CALLER, 0),
	};
	MemoryPool pool = allocation_pool(event->class);
	if (pool == POOL_PAGES)
		allocation.bytes = (uint64_t)PAGE_BYTES << MIN(allocation.bytes, MAX_ORDER);
	if (pool != POOL_MALLOC)
		return allocation;

	allocation.owner = event->thread->pid == ID_NONE ? event->thread->tid : event->thread->pid;
	Value caller;
	if (value_member(event->context, "ip", &caller) && caller.type->kind == TYPE_INTEGER)
		allocation.caller = value_bits(caller);
	/* A realloc that fails keeps the old block. */
	if (!allocation.address && allocation.bytes)
		allocation.freed = 0;
	return allocation;
}
