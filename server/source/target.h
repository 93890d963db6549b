/* What to look for in the source, given an event's site. */
#pragma once

#include "source/scan.h"
#include "store/site.h"

typedef struct {
	HitKind kind;
	GPtrArray *names;   /* what the kernel may call it, likeliest first */
	const char *module; /* borrowed from the site; NULL if not known */
} Target;

/* The site must have a symbol. event_name may be NULL. */
void target_init(Target *target, const Site *site, const char *event_name);
void target_clear(Target *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)
