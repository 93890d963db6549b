/*
 * Finds definitions and tracepoint calls in C and assembly source, without preprocessing it. Any bytes may be
 * given; the time is linear in their number.
 */
#pragma once

#include "source/span.h"

typedef enum {
	HIT_FUNCTION,
	HIT_SYSCALL, /* SYSCALL_DEFINEn(name, ...) */
	HIT_COMPAT_SYSCALL,
	HIT_TRACE_CALL,       /* trace_name(...) */
	HIT_TRACE_DEFINITION, /* TRACE_EVENT(name, ...) and its kin */
} HitKind;

typedef struct {
	HitKind kind;
	Span name;
	Span function;   /* the function or macro that holds a call; otherwise the name again */
	Span head;       /* a definition's prototype, or a whole call */
	Span arguments;  /* between the parentheses */
	const char *end; /* the last byte of the body, or of the call */
	bool in_syscall; /* function is a system call's name */
	bool excluded;   /* by an #if that the configuration makes false */
} Hit;

/* The Hits of a file, which point into text. Its path tells the language. config is as in config.h. */
GArray *scan_source(const char *path, Span text, Span config);

/* Takes the first comma-separated argument off *rest. */
Span scan_take_argument(Span *rest);

/* The text on one line, without comments or directives. */
char *scan_flatten(Span text);
