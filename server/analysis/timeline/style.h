/* What a state is called, and how it is coloured. */
#pragma once

#include "analysis/timeline/lane.h"

typedef struct {
	char *label; /* NULL for a value that is not drawn; the caller frees it */
	const char *tone;
} Style;

Style style_of(const Model *model, const Lane *lane, uint64_t value);

/* "comm tid". The caller frees it. */
char *style_thread_label(const Lifetime *lifetime);

/* Numbers the styles of one reply. 0 is not drawn. */
typedef struct {
	const Model *model;
	GString *text; /* the JSON member, with a comma after each style and without its closing bracket */
	GHashTable *by_value;
	struct {
		uint64_t key;
		uint32_t index;
	} recent[256];
} Styles;

void styles_init(Styles *styles, const Model *model);
void styles_clear(Styles *styles);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Styles, styles_clear)

/* Lanes with states of their own must differ in their number. */
uint32_t styles_find(Styles *styles, const Lane *lane, uint32_t lane_number, uint32_t value);
