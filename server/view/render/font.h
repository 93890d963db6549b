/*
 * How wide text will be. The browser's font is not known here, so widths are those of DejaVu, the widest
 * of the common ones: text that fits by them fits everywhere.
 */
#pragma once

#include "base/dom.h"

typedef struct {
	double size;
	bool is_mono, is_bold;
	double anchor; /* the part of the text that lies left of x: 0, 0.5 or 1 */
} Font;

double font_character_width(const Font *font, gunichar character);
double font_width(const Font *font, const char *text);

/* The rules of style sheets whose selector is one class or one element name. Others are passed over. */
typedef struct FontRules FontRules;

FontRules *font_rules_new(void);
void font_rules_add(FontRules *rules, const char *css);
void font_rules_free(FontRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FontRules, font_rules_free)

/* An element's font, given its parent's. */
Font font_of(const FontRules *rules, const xmlNode *element, Font inherited);

/* A CSS length in user units; 0 if it is none. */
double font_length(const char *text, double em);
