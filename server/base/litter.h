/*
 * Temporary files and folders that must not stay when the process exits or a signal ends it. A signal that is
 * ignored or that has a handler already is left alone. Any thread.
 */
#pragma once

/* The text is borrowed until litter_forget(). It may be a template that mkstemp() has yet to fill in. */
void litter_add(const char *path);

/* Takes the same pointer, or NULL. Removes nothing. */
void litter_forget(const char *path);
