/* Where in the code an event class is emitted: the one place that knows how tracers name their events. */
#pragma once

#include <stdint.h>

typedef enum {
	SITE_OTHER, /* a user-space event, a state dump, the recorder's own events, anything not from Linux */
	SITE_FUNCTION_ENTRY,
	SITE_FUNCTION_RETURN,
	SITE_FUNCTION_BODY, /* an offset or a source line within a function */
	SITE_SYSCALL_ENTRY,
	SITE_SYSCALL_EXIT,
	SITE_TRACEPOINT,
	SITE_MARKER,
} SiteKind;

typedef struct {
	SiteKind kind;
	/*
	 * The function; the system call ("openat", NULL if the name does not tell); the marker; or the
	 * tracepoint. LTTng's tracepoint names keep the subsystem prefix that LTTng gives them.
	 */
	char *symbol;
	char *module;  /* NULL if not known */
	char *file;    /* NULL if not known */
	uint32_t line; /* 0 if not known */
} Site;

/*
 * Our recorder states the site in the class's model.emf.uri:
 *     tracedeck:KIND?symbol=NAME&module=NAME&file=PATH&line=N        (percent-encoded; all but KIND optional)
 * KIND is function-entry, function-return, function-body, syscall-entry, syscall-exit, tracepoint, marker or
 * other. Without such a URI, the name and the trace's tracer_name and domain decide. Each may be NULL.
 */
void site_init(Site *site, const char *name, const char *uri, const char *tracer_name, const char *domain);
void site_clear(Site *site);

/* The kind as the URI spells it. */
const char *site_kind_name(SiteKind kind);
