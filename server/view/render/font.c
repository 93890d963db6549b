#include "view/render/font.h"

#include <stdint.h>

#define MONO_EM 0.603
#define BOLD_FACTOR 1.14

/* In hundredths of an em, from the space to the tilde. */
static const uint8_t ascii_widths[] = {
	32, 40, 46, 84, 64, 95, 78, 27, 39,  39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
	64, 64, 34, 34, 84, 84, 84, 53, 100, 68, 69, 70, 77, 63, 58, 77, 75, 29, 29, 66, 56, 86, 75, 79,
	60, 79, 69, 63, 61, 73, 68, 99, 69,  61, 69, 39, 34, 39, 84, 50, 50, 61, 63, 55, 63, 62, 35, 63,
	63, 28, 28, 58, 28, 97, 63, 61, 63,  63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84,
};

double font_character_width(const Font *font, gunichar character)
{
	if (character >= 0x80 && g_unichar_iszerowidth(character))
		return 0;
	if (character >= 0x80 && g_unichar_iswide(character))
		return font->size * 1.2;
	if (font->is_mono)
		return font->size * MONO_EM;
	double em = character < 0x7f     ? ascii_widths[MAX(character, ' ') - ' '] / 100.0
	            : character < 0x2000 ? 0.66
	                                 : 1;
	return font->size * em * (font->is_bold ? BOLD_FACTOR : 1);
}

double font_width(const Font *font, const char *text)
{
	double width = 0;
	for (; *text; text = g_utf8_find_next_char(text, NULL))
		width += font_character_width(font, g_utf8_get_char_validated(text, -1));
	return width;
}

double font_length(const char *text, double em)
{
	static const struct {
		const char *unit;
		double pixels;
	} units[] = {
		{ "pt", 96 / 72.0 }, { "pc", 16 }, { "mm", 96 / 25.4 }, { "cm", 96 / 2.54 }, { "in", 96 }
	};
	char *unit;
	double number = g_ascii_strtod(text ? text : "", &unit);
	if (number == 0)
		return 0;
	for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
		if (g_str_has_prefix(unit, units[i].unit))
			return number * units[i].pixels;
	return g_str_has_prefix(unit, "em") ? number * em : *unit == '%' ? number * em / 100 : number;
}

static void set_size(Font *font, const char *value, double em)
{
	double size = font_length(value, em);
	font->size = size > 0 ? size : font->size;
}

static void apply_property(Font *font, const char *name, const char *value, double em)
{
	bool is_shorthand = g_str_equal(name, "font");
	if (g_str_equal(name, "font-size"))
		set_size(font, value, em);
	if (is_shorthand || g_str_equal(name, "font-family"))
		font->is_mono = strcasestr(value, "mono") || strcasestr(value, "courier") ||
		                strcasestr(value, "consolas");
	if (is_shorthand || g_str_equal(name, "font-weight"))
		font->is_bold = strstr(value, "bold") || g_ascii_strtod(value, NULL) >= 600;
	if (g_str_equal(name, "text-anchor"))
		font->anchor = strstr(value, "end") ? 1 : strstr(value, "middle") ? 0.5 : 0;
	for (const char *word = value; is_shorthand && word; word = strchr(word + 1, ' ')) {
		char *unit;
		if (g_ascii_strtod(word, &unit) > 0 && g_ascii_isalpha(*unit))
			set_size(font, word, em);
	}
}

static void apply_declarations(Font *font, const char *declarations, double em)
{
	if (!declarations || (!strstr(declarations, "font") && !strstr(declarations, "text-anchor")))
		return;
	g_auto(GStrv) list = g_strsplit(declarations, ";", -1);
	for (char **declaration = list; *declaration; declaration++) {
		char *colon = strchr(*declaration, ':');
		if (colon) {
			*colon = '\0';
			apply_property(font, g_strstrip(*declaration), colon + 1, em);
		}
	}
}

typedef struct {
	char *selector, *declarations;
} Rule;

struct FontRules {
	GArray *rules; /* element names first, as they are less specific */
	unsigned name_count;
};

static void clear_rule(void *rule)
{
	g_free(((Rule *)rule)->selector);
	g_free(((Rule *)rule)->declarations);
}

FontRules *font_rules_new(void)
{
	FontRules *rules = g_new0(FontRules, 1);
	rules->rules = g_array_new(false, false, sizeof(Rule));
	g_array_set_clear_func(rules->rules, clear_rule);
	return rules;
}

static void add_rule(FontRules *rules, const char *selectors, const char *declarations)
{
	const char *comment_end = g_strrstr(selectors, "*/");
	g_auto(GStrv) list = g_strsplit(comment_end ? comment_end + 2 : selectors, ",", -1);
	for (char **selector = list; *selector; selector++) {
		if (strpbrk(g_strstrip(*selector), " >:["))
			continue;
		const char *dot = strchr(*selector, '.');
		Rule rule = { g_strdup(dot ? dot : *selector), g_strdup(declarations) };
		g_array_insert_val(rules->rules, dot ? rules->rules->len : rules->name_count++, rule);
	}
}

void font_rules_add(FontRules *rules, const char *css)
{
	g_auto(GStrv) blocks = g_strsplit(css, "}", -1);
	for (char **block = blocks; *block; block++) {
		char *brace = strchr(*block, '{');
		if (brace && (strstr(brace, "font") || strstr(brace, "text-anchor")) &&
		    !strstr(brace, "--font-sans:")) {
			*brace = '\0';
			add_rule(rules, *block, brace + 1);
		}
	}
}

void font_rules_free(FontRules *rules)
{
	g_array_unref(rules->rules);
	g_free(rules);
}

Font font_of(const FontRules *rules, const xmlNode *element, Font inherited)
{
	Font font = inherited;
	for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
		if (attribute->name[0] == 'f' || attribute->name[0] == 't')
			apply_property(&font, (const char *)attribute->name, dom_value(attribute),
			               inherited.size);
	const char *classes = dom_get(element, "class");
	for (unsigned i = 0; i < rules->rules->len; i++) {
		const Rule *rule = &g_array_index(rules->rules, Rule, i);
		if (*rule->selector == '.' ? dom_word_in(rule->selector + 1, classes)
		                           : dom_is(element, rule->selector))
			apply_declarations(&font, rule->declarations, inherited.size);
	}
	apply_declarations(&font, dom_get(element, "style"), inherited.size);
	return font;
}
