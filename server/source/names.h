/* The functions that addresses lie in, from the trace's symbols or from the ELF files that ran. Any thread.
 */
#pragma once

#include "store/store.h"

typedef struct Names Names;

/* Serves any snapshots of one index. Nothing is read until it is needed. */
Names *names_new(void);
void names_free(Names *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Names, names_free)

/*
 * The function at a kernel address, or at an address of the event's process. Failing that, FILE+0xOFFSET or
 * 0xADDRESS. Valid UTF-8 that lives as long as names; equal names are one pointer. Cached.
 */
const char *names_of_address(Names *names, const Store *store, const Event *event, uint64_t address);
