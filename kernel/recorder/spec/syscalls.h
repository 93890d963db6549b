/* The system calls of this architecture. */
#pragma once

#include "recorder/spec/location.h"

typedef struct {
	int number;
	Location *entry; /* its variables are the parameters */
	Location *exit;  /* the same, with the homes that they have at the exit */
} Syscall;

/* Of Syscall, by name. A call matches by the name of its events ("newstat") or its usual one ("stat"). */
GArray *syscalls_match(Arena *arena, const char *pattern);

/* Stands for every call that has no name: its one variable is `id`. */
Syscall syscalls_unknown(Arena *arena);

/* text_suggestion() among their names. */
char *syscalls_suggest(const char *name);
