/* Sizes and durations as users write them: 16M, 10s. */
#pragma once

#include "base/error.h"

#include <stdint.h>

#define KIB 1024.0
#define MIB (KIB * KIB)

typedef struct {
	const char *suffix;
	double factor;
} Unit;

extern const Unit quantity_bytes[], quantity_nanoseconds[];

/* A setting whose value is a number with a unit. */
typedef struct {
	const char *setting;
	const Unit *units;
	double least, most;
	const char *advice;
} Quantity;

/* Leaves *value alone if text is NULL. */
bool quantity_parse(const Quantity *quantity, const char *text, uint64_t *value, GError **error);
