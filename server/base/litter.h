/*
 * Temporary files and folders that must not stay when the process exits or a signal ends it. A signal that is
 * ignored or that has a handler already is left alone. Any thread.
 */
#pragma once

#include <sys/types.h>

/* The text is borrowed until litter_forget(). It may be a template that mkstemp() has yet to fill in. */
void litter_add(const char *path);

/* The same for one folder at a time that stays if anything is in it. */
void litter_add_if_empty(const char *folder);

/* Takes the same pointer, or NULL. Removes nothing. */
void litter_forget(const char *path);

/* The wait status of a child that may be writing into such a folder. It is ended before they are removed. */
int litter_wait_for_writer(pid_t child);
