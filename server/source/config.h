/* What a kernel's .config says about which source was compiled. config is its text; it may be empty. */
#pragma once

#include "source/span.h"

/* In this order "and" is the minimum and "or" the maximum. */
typedef enum {
	TRUTH_NO,
	TRUTH_UNKNOWN,
	TRUTH_YES,
} Truth;

static inline Truth truth_not(Truth truth)
{
	return TRUTH_YES - truth;
}

/* The condition of an #if, or the name after #ifdef. All but CONFIG_ names, 0 and 1 is unknown. */
Truth config_evaluate(Span config, Span condition);

/* Whether a Makefile builds object ("slub.o"). */
Truth config_builds(Span config, Span makefile, const char *object);
