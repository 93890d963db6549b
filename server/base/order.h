/* Comparisons for sorting. */
#pragma once

#include <stdint.h>
#include <string.h>

/* -1, 0 or 1, as a sort's comparison gives. Each argument is evaluated twice. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* For sorting an array of strings. */
static inline int order_strings(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

/* For sorting an array of uint64_t. */
static inline int order_words(const void *a, const void *b)
{
	return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}
