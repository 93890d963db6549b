#include "analysis/details.h"

#include "analysis/explain.h"
#include "analysis/marks.h"
#include "base/text.h"
#include "query/format.h"

#define MAX_DETAILS 5000
#define MAX_SUMMARY_TEXT_BYTES 200
#define MAX_FILTER_TEXT_BYTES 1000

typedef struct {
	const Dictionary *dictionary;
	const EventClass *class;
	bool in_context;
	GString *expression;  /* the value's place as a filter writes it: fds[2].pos */
	GString *path;        /* and as a dictionary does: fds.pos */
	GHashTable *problems; /* of marks_read() */
	unsigned count;
} Walk;

/* The return address that our recorder puts in the context of a function's events. */
static const FieldEntry *caller_entry(void)
{
	static GArray none;
	static const FieldEntry entry = { .description = "Where the function was called from.",
		                          .as = FIELD_AS_SYMBOL,
		                          .enums = &none,
		                          .flags = &none };
	return &entry;
}

/* CTF puts a list's length before it as _NAME_length, which tells people nothing that the list does not. */
static bool is_length_of_next(const Children *child)
{
	if (child->parent->kind != TYPE_STRUCT || child->index + 1 >= child->count || child->name[0] != '_')
		return false;
	const char *next = child->parent->members[child->index + 1].name;
	return g_str_has_prefix(child->name + 1, next) &&
	       g_str_equal(child->name + 1 + strlen(next), "_length");
}

/* Marks are shown on the fields that they name. */
static bool is_bookkeeping(const Children *child)
{
	return is_length_of_next(child) || (child->name && marks_is_list(child->name, child->value.type));
}

static bool is_filter_path(const char *expression)
{
	return g_regex_match_simple("^(\\$ctx\\.)?[A-Za-z_]\\w*(\\[\\d+\\]|\\.[A-Za-z_]\\w*)*$", expression,
	                            0, 0);
}

static void append_string_literal(GString *out, const char *text, size_t length)
{
	g_string_append_c(out, '"');
	for (const char *at = text, *end = text + length; at < end;) {
		gunichar character = g_utf8_get_char_validated(at, end - at);
		bool is_shown = g_unichar_validate(character) && !text_is_control(character);
		if (is_shown)
			g_string_append_unichar(strchr("\\\"*", *at) ? g_string_append_c(out, '\\') : out,
			                        character);
		else
			g_string_append_printf(out, "\\x%02x", (unsigned char)*at);
		at = is_shown ? g_utf8_next_char(at) : at + 1;
	}
	g_string_append_c(out, '"');
}

/* An expression that matches the events with this value in this place. */
static json_t *filter_for(const Walk *walk, const FieldEntry *entry, Value value)
{
	const Type *type = value.type;
	size_t length = 0;
	const char *text = type->kind == TYPE_STRING ? value_string(value, &length) : NULL;
	if (type->kind == TYPE_REAL || length > MAX_FILTER_TEXT_BYTES ||
	    !is_filter_path(walk->expression->str))
		return json_null();
	g_autoptr(GString) out = g_string_append(g_string_new(walk->expression->str), " == ");
	uint64_t bits = type->kind == TYPE_STRING ? 0 : value_bits(value);
	if (type->kind == TYPE_STRING)
		append_string_literal(out, text, length);
	else if (type->is_signed && (int64_t)bits < 0)
		text_append_signed(out, (int64_t)bits);
	else if ((entry && entry->base ? entry->base : type->base) == 16)
		text_append_hex(out, bits);
	else
		text_append_unsigned(out, bits);
	return json_string(out->str);
}

static json_t *list_children(Walk *walk, Value parent);

static json_t *describe(Walk *walk, const char *name, Value value)
{
	const FieldEntry *entry = !walk->in_context
	                                  ? dictionary_field(walk->dictionary, walk->class, walk->path->str)
	                          : g_str_equal(walk->path->str, "caller") ? caller_entry()
	                                                                   : NULL;
	g_autofree char *note = explain_note(walk->dictionary, entry, value);
	json_t *detail = json_pack("{ss sn so ss? ss? sn}", "name", name, "text", "note", text_to_json(note),
	                           "type", entry ? entry->c_type : NULL, "description",
	                           entry ? entry->description : NULL, "filter");
	const char *problem = g_hash_table_lookup(walk->problems, walk->expression->str);
	if (problem)
		json_object_set_new(detail, "problem", json_string(problem));
	if (value.type->kind >= TYPE_STRUCT) {
		json_object_set_new(detail, "children", list_children(walk, value));
		return detail;
	}
	g_autoptr(GString) text = g_string_new(NULL);
	explain_text(text, entry, value);
	json_object_set_new(detail, "text", json_string(text->str));
	json_object_set_new(detail, "filter", filter_for(walk, entry, value));
	return detail;
}

static json_t *list_children(Walk *walk, Value parent)
{
	json_t *list = json_array();
	size_t expression_length = walk->expression->len, path_length = walk->path->len;
	for (Children child = value_children(parent); children_next(&child);) {
		if (is_bookkeeping(&child))
			continue;
		if (walk->count++ >= MAX_DETAILS) {
			json_array_append_new(
			        list,
			        json_pack("{ss so}", "name", "…", "text",
			                  json_sprintf("%ju more", (uintmax_t)(child.count - child.index))));
			break;
		}
		g_autofree char *name =
		        child.name ? g_strdup(child.name) : g_strdup_printf("[%ju]", (uintmax_t)child.index);
		if (child.name) {
			g_string_append_printf(walk->expression, "%s%s", expression_length ? "." : "", name);
			g_string_append_printf(walk->path, "%s%s", path_length ? "." : "", name);
		} else if (parent.type->kind == TYPE_ARRAY) {
			g_string_append(walk->expression, name);
		}
		json_array_append_new(list, describe(walk, name, child.value));
		g_string_truncate(walk->expression, expression_length);
		g_string_truncate(walk->path, path_length);
	}
	return list;
}

static json_t *list_scope(const Dictionary *dictionary, const Event *event, bool in_context)
{
	g_autoptr(GString) expression = g_string_new(in_context ? "$ctx" : "");
	g_autoptr(GString) path = g_string_new(NULL);
	g_autoptr(GHashTable) problems = marks_read(event);
	Walk walk = { dictionary, event->class, in_context, expression, path, problems, 0 };
	return list_children(&walk, in_context ? event->context : event->fields);
}

json_t *details_of(const Dictionary *dictionary, const Event *event)
{
	const Site *site = &event->class->site;
	return json_pack("{s{ss so so} ss? s{so so}}", "site", "kind", site_kind_name(site->kind), "symbol",
	                 text_to_json(site->symbol), "module", text_to_json(site->module), "description",
	                 dictionary_describe_event(dictionary, event->class), "details", "context",
	                 list_scope(dictionary, event, true), "fields", list_scope(dictionary, event, false));
}

struct Summariser {
	const Dictionary *dictionary;
	GHashTable *entries; /* for each EventClass, a FieldEntry or NULL for each of its fields */
	GString *text;
};

Summariser *summariser_new(const Dictionary *dictionary)
{
	Summariser *summariser = g_new(Summariser, 1);
	*summariser = (Summariser){ dictionary, g_hash_table_new_full(NULL, NULL, NULL, g_free),
		                    g_string_new(NULL) };
	return summariser;
}

void summariser_free(Summariser *summariser)
{
	g_hash_table_unref(summariser->entries);
	g_string_free(summariser->text, true);
	g_free(summariser);
}

static const FieldEntry **entries_of(Summariser *summariser, const EventClass *class)
{
	const FieldEntry **entries = g_hash_table_lookup(summariser->entries, class);
	if (entries)
		return entries;
	entries = g_new0(const FieldEntry *, class->fields->member_count + 1);
	for (uint32_t i = 0; i < class->fields->member_count; i++)
		entries[i] = dictionary_field(summariser->dictionary, class, class->fields->members[i].name);
	g_hash_table_insert(summariser->entries, (void *)class, entries);
	return entries;
}

static GString *summarise_field(Summariser *summariser, const FieldEntry *entry, Value value)
{
	GString *text = g_string_truncate(summariser->text, 0);
	g_autofree char *note = explain_note(summariser->dictionary, entry, value);
	if (note && entry->as != FIELD_AS_ERRNO)
		text_append_visible(text, note);
	else
		explain_text(text, entry, value);
	if (note && entry->as == FIELD_AS_ERRNO)
		g_string_append_printf(text, " (%s)", note);
	if (text->len > MAX_SUMMARY_TEXT_BYTES) {
		const char *cut = g_utf8_find_prev_char(text->str, text->str + MAX_SUMMARY_TEXT_BYTES);
		g_string_append(g_string_truncate(text, cut - text->str), "…");
	}
	return text;
}

void summariser_append_json(Summariser *summariser, GString *out, const Event *event)
{
	const FieldEntry **entries = entries_of(summariser, event->class);
	g_autoptr(GHashTable) problems = marks_read(event);
	size_t start = g_string_append_c(out, '[')->len;
	for (Children field = value_children(event->fields); children_next(&field);) {
		if (is_bookkeeping(&field))
			continue;
		GString *text = summarise_field(summariser, entries[field.index], field.value);
		const char *problem = g_hash_table_lookup(problems, field.name);
		if (problem)
			g_string_append_printf(text, " (%s)", problem);
		text_append_json(g_string_append(out, out->len > start ? ",[" : "["), field.name,
		                 strlen(field.name));
		text_append_json(g_string_append_c(out, ','), text->str, text->len);
		g_string_append_c(out, ']');
	}
	g_string_append_c(out, ']');
}
