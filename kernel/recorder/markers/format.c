#include "recorder/markers/format.h"

#include "recorder/spec/plan_point.h"

#include <stdint.h>

/* One conversion with the words before it, as in "port #n%hu". */
typedef struct {
	char *name;
	bool network_order;
	int precision; /* NO_PRECISION, COUNTED or a number */
	unsigned size; /* in bytes, from the length modifier */
	char letter;
	char extension; /* what follows %p in the kernel's printk, or 0 */
} Conversion;

enum {
	NO_PRECISION = -1,
	COUNTED = -2
};

static void conversion_clear(Conversion *conversion)
{
	g_free(conversion->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Conversion, conversion_clear)

void marker_format_clear(MarkerFormat *format)
{
	g_free(format->fields_tsdl);
}

static bool is_word_character(char character)
{
	return g_ascii_isalnum(character) || character == '_';
}

static bool is_identifier(const char *text, size_t length)
{
	for (size_t i = 0; i < length; i++)
		if (!is_word_character(text[i]))
			return false;
	return length > 0 && !g_ascii_isdigit(text[0]);
}

bool marker_check_name(const char *name, GError **error)
{
	size_t longest = sizeof((struct td_marker_site){ 0 }.name) - 1;
	if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_.-]*\\z", name, G_REGEX_RAW, 0) ||
	    strlen(name) > longest)
		return td_fail(
		        error, TD_ERROR_USAGE,
		        "a marker's name begins with a letter and has up to %zu letters, digits, _, . and -",
		        longest);
	if (g_str_has_prefix(name, "tracedeck_"))
		return td_fail(error, TD_ERROR_USAGE,
		               "names that begin with tracedeck_ are the recorder's; choose another");
	return true;
}

/* The last word in [start, end), passing over punctuation and a "0x". */
static char *last_word(const char *start, const char *end)
{
	if (end - start >= 2 && strncmp(end - 2, "0x", 2) == 0 &&
	    (end - start == 2 || !is_word_character(end[-3])))
		end -= 2;
	while (end > start && !is_word_character(end[-1]))
		end--;
	const char *word = end;
	while (word > start && is_word_character(word[-1]))
		word--;
	return is_identifier(word, end - word) ? g_strndup(word, end - word) : NULL;
}

static unsigned read_length_modifier(const char **at)
{
	static const struct {
		const char *text;
		unsigned size;
	} modifiers[] = {
		{ "hh", 1 }, { "h", 2 }, { "ll", 8 }, { "l", 8 }, { "z", 8 }, { "j", 8 }, { "t", 8 }
	};
	for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++) {
		if (g_str_has_prefix(*at, modifiers[i].text)) {
			*at += strlen(modifiers[i].text);
			return modifiers[i].size;
		}
	}
	return sizeof(int);
}

static int read_precision(const char **at)
{
	if (**at != '.')
		return NO_PRECISION;
	if (*++*at == '*') {
		++*at;
		return COUNTED;
	}
	int precision = 0;
	for (; g_ascii_isdigit(**at); ++*at)
		precision = MIN(precision * 10 + (**at - '0'), UINT16_MAX);
	return precision;
}

/* Reads the conversion at percent, whose words begin at words, and returns what follows it. */
static const char *read_conversion(Conversion *conversion, const char *words, const char *percent,
                                   bool in_program)
{
	conversion->network_order = percent - words >= 2 && strncmp(percent - 2, "#n", 2) == 0;
	conversion->name = last_word(words, percent - (conversion->network_order ? 2 : 0));
	const char *at = percent + 1 + strspn(percent + 1, "#0- +'123456789");
	conversion->precision = read_precision(&at);
	conversion->size = read_length_modifier(&at);
	conversion->letter = *at;
	if (*at)
		at++;
	if (conversion->letter == 'p' && !in_program && g_ascii_isalnum(*at))
		conversion->extension = *at++;
	return at;
}

static void append_integer(GString *tsdl, unsigned size, char letter, bool network_order)
{
	unsigned base = strchr("xXp", letter) ? 16 : letter == 'o' ? 8 : 10;
	g_string_append_printf(tsdl, "integer { size = %u; align = 8; signed = %s; base = %u;%s }", size * 8,
	                       strchr("di", letter) ? "true" : "false", base,
	                       network_order ? " byte_order = be;" : "");
}

/* Fills field and appends its type. False if a marker cannot record such a value. */
static bool choose_type(const Conversion *conversion, bool in_program, struct td_marker_field *field,
                        GString *tsdl)
{
	char letter = conversion->letter;
	bool plain = conversion->size == sizeof(int), counted = conversion->precision == COUNTED;
	if (!letter || (counted && letter != 's'))
		return false;
	if (strchr("diuxXo", letter)) {
		*field = (struct td_marker_field){ TD_MARKER_INTEGER, conversion->size };
		append_integer(tsdl, conversion->size, letter, conversion->network_order);
	} else if (letter == 'p' && (!conversion->extension || strchr("xKSs", conversion->extension))) {
		field->kind = TD_MARKER_POINTER;
		append_integer(tsdl, sizeof(__u64), letter, false);
	} else if (strchr("eEfFgG", letter) && in_program) {
		field->kind = TD_MARKER_REAL;
		g_string_append(tsdl, "floating_point { exp_dig = 11; mant_dig = 53; align = 8; }");
	} else if (strchr("cs", letter) && plain) {
		field->kind = letter == 'c' ? TD_MARKER_CHARACTER
		              : counted     ? TD_MARKER_COUNTED_STRING
		                            : TD_MARKER_STRING;
		if (field->kind == TD_MARKER_STRING)
			field->size = conversion->precision >= 0 ? conversion->precision : UINT16_MAX;
		g_string_append(tsdl, "string");
	} else {
		return false;
	}
	return true;
}

typedef struct {
	struct td_marker_layout *layout;
	bool in_program;
	GPtrArray *names;
	GString *tsdl;
} Fields;

/* Babeltrace takes _a and a for the same field, and then refuses the whole trace. */
static bool is_taken(const Fields *fields, const char *name)
{
	for (guint i = 0; i < fields->names->len; i++) {
		const char *other = fields->names->pdata[i];
		if (g_str_equal(other + strspn(other, "_"), name + strspn(name, "_")))
			return true;
	}
	return false;
}

static const char *add_field(Fields *fields, const char *words, const char *percent, GError **error)
{
	g_auto(Conversion) conversion = { 0 };
	const char *end = read_conversion(&conversion, words, percent, fields->in_program);
	int length = (int)(end - percent);
	struct td_marker_field field = { 0 };
	g_string_append(fields->tsdl, "\t\t");
	if (!choose_type(&conversion, fields->in_program, &field, fields->tsdl))
		td_fail(error, TD_ERROR_INPUT, "%.*s cannot be recorded; use an integer, %%p, %%c%s or %%s",
		        length, percent, fields->in_program ? ", %f" : "");
	else if (conversion.network_order && field.kind != TD_MARKER_INTEGER)
		td_fail(error, TD_ERROR_INPUT, "%.*s is no integer, so it has no byte order; take out the #n",
		        length, percent);
	else if (!conversion.name)
		td_fail(error, TD_ERROR_INPUT, "%.*s has no name; put a word before it", length, percent);
	else if (is_taken(fields, conversion.name))
		td_fail(error, TD_ERROR_INPUT,
		        "two fields are named %s, leading underscores aside; rename one", conversion.name);
	else if (g_regex_match_simple("^_*marks(_length)?$", conversion.name, 0, 0))
		td_fail(error, TD_ERROR_INPUT, "the field name %s is the recorder's; choose another",
		        conversion.name);
	else if (fields->names->len == TD_MAX_MARKER_FIELDS)
		td_fail(error, TD_ERROR_LIMIT, "it has more than %d fields; split it", TD_MAX_MARKER_FIELDS);
	else {
		/* Readers drop one leading underscore, which keeps a name apart from the keywords. */
		g_string_append_printf(fields->tsdl, " _%s;\n", conversion.name);
		fields->layout->fields[fields->layout->field_count++] = field;
		g_ptr_array_add(fields->names, g_steal_pointer(&conversion.name));
		return end;
	}
	return NULL;
}

/* The notes on text that was cut or unreadable, declared as a probe's are. Only an event with text has them.
 */
static void add_problems(Fields *fields)
{
	g_autoptr(GString) labels = g_string_new(NULL);
	for (guint i = 0; i < fields->names->len; i++) {
		enum td_marker_kind kind = fields->layout->fields[i].kind;
		if (kind == TD_MARKER_STRING || kind == TD_MARKER_COUNTED_STRING)
			g_string_append_printf(labels, "%s\"%s\" = %u", labels->len ? ", " : "",
			                       (char *)fields->names->pdata[i], i + 1);
	}
	if (labels->len)
		plan_append_marks_tsdl(fields->tsdl, labels->str);
}

bool marker_format_parse(MarkerFormat *format, const char *text, bool in_program, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GString) tsdl = g_string_new(NULL);
	Fields fields = { &format->layout, in_program, names, tsdl };
	const char *words = text;
	for (const char *at = text; (at = strchr(at, '%'));) {
		if (at[1] == '%')
			at += 2;
		else if (!(words = at = add_field(&fields, words, at, error)))
			return false;
	}
	add_problems(&fields);
	format->fields_tsdl = g_string_free(g_steal_pointer(&tsdl), false);
	return true;
}

/* The conversion that keeps a script's value exactly: 007 and 1.10 stay text. */
static const char *convert_value(const char *text, __u64 *value)
{
	gint64 number;
	guint64 bits;
	if (g_regex_match_simple("^(0|-?[1-9][0-9]*)\\z", text, G_REGEX_RAW, 0)) {
		if (g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL)) {
			*value = number;
			return "%lld";
		}
		if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &bits, NULL)) {
			*value = bits;
			return "%llu";
		}
	} else if (g_regex_match_simple("^0x[0-9a-fA-F]{1,16}\\z", text, G_REGEX_RAW, 0)) {
		*value = g_ascii_strtoull(text, NULL, 16);
		return "%llx";
	}
	*value = (uintptr_t)text;
	return "%s";
}

char *marker_format_from_pairs(char *const *pairs, __u64 values[TD_MAX_MARKER_FIELDS], GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t i = 0; pairs[i]; i++) {
		int length = (int)strcspn(pairs[i], "=");
		if (i == TD_MAX_MARKER_FIELDS) {
			td_fail(error, TD_ERROR_USAGE, "a mark has at most %d fields; split it",
			        TD_MAX_MARKER_FIELDS);
			return NULL;
		}
		if (!pairs[i][length] || !is_identifier(pairs[i], length)) {
			td_fail(error, TD_ERROR_USAGE,
			        "'%s' is not key=value; a key begins with a letter and has letters, digits "
			        "and _",
			        pairs[i]);
			return NULL;
		}
		g_string_append_printf(text, "%s%.*s %s", i ? " " : "", length, pairs[i],
		                       convert_value(pairs[i] + length + 1, &values[i]));
	}
	g_auto(MarkerFormat) format = { 0 };
	g_autoptr(GError) cause = NULL;
	if (text->len >= sizeof((struct td_marker_site){ 0 }.format))
		td_fail(error, TD_ERROR_USAGE, "the keys are too long together; shorten them");
	else if (!marker_format_parse(&format, text->str, true, &cause))
		td_fail(error, TD_ERROR_USAGE, "%s", cause->message);
	else
		return g_string_free(g_steal_pointer(&text), false);
	return NULL;
}
