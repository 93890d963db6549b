#include "recorder/spec/draft.h"

#include "base/markup.h"
#include "recorder/spec/expression.h"

enum {
	MAX_MARKED_FIELDS = 255
};

void draft_init(Draft *draft, Kernel *kernel, const Location *location, xmlNode *element, GPtrArray *warnings)
{
	*draft = (Draft){
		.location = location,
		.warnings = warnings,
		.tsdl = g_string_new(NULL),
		.dictionary = g_string_new(NULL),
		.marked = g_ptr_array_new_with_free_func(g_free),
		.names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.prefix = g_string_new(NULL),
		.made_fields = xmlNewDocNode(element->doc, NULL, (const xmlChar *)"parameters", NULL),
	};
	draft->made_fields->line = element->line;
	scope_init(&draft->scope, kernel, location ? location->module : NULL, element->doc);
}

void draft_clear(Draft *draft)
{
	if (!draft->tsdl)
		return;
	scope_clear(&draft->scope);
	g_string_free(draft->tsdl, true);
	g_string_free(draft->dictionary, true);
	g_string_free(draft->prefix, true);
	g_ptr_array_unref(draft->marked);
	g_hash_table_unref(draft->names);
	g_clear_pointer(&draft->retries, g_ptr_array_unref);
	xmlFreeNode(draft->made_fields);
}

bool draft_require(Scope *scope, const xmlNode *element, GError **error)
{
	const char *text = dom_get(element, "if");
	Operand condition;
	if (!text)
		return true;
	if (!expression_compile_scalar(scope, text, &condition, error))
		return node_blame(element, error);
	emit(&scope->emitter,
	     (Instruction){ .op = TD_OP_REQUIRE, .a = operand_to_source(&scope->emitter, condition) });
	return true;
}

void draft_add_caller(Draft *draft)
{
	draft->has_caller = true;
	emit(&draft->scope.emitter, (Instruction){ .op = TD_OP_SYMBOL, .a = TD_CALLER });
}

bool draft_has_field(Draft *draft, const char *name)
{
	g_autofree char *dotted = g_strconcat(draft->prefix->str, name, NULL);
	return g_hash_table_contains(draft->names, dotted);
}

bool draft_claim(Draft *draft, const char *name, GError **error)
{
	if (!draft->prefix->len && g_str_equal(name + (*name == '_'), "marks"))
		return td_fail(error, TD_ERROR_INPUT,
		               "the name 'marks' is kept for the event's own marks; choose another");
	if (*name == '_' && g_str_has_suffix(name, "_length"))
		return td_fail(error, TD_ERROR_INPUT,
		               "names like '%s' are kept for the lengths of lists; choose another", name);
	return g_hash_table_add(draft->names, g_strconcat(draft->prefix->str, name, NULL)) ||
	       td_fail(error, TD_ERROR_INPUT, "this event already has a field '%s'; choose another name",
	               name);
}

uint8_t draft_mark(Draft *draft, const char *name)
{
	g_ptr_array_add(draft->marked, g_strconcat(draft->prefix->str, name, NULL));
	return MIN(draft->marked->len, MAX_MARKED_FIELDS);
}

static bool is_keyword(const char *name)
{
	static const char *const keywords[] = {
		"align",   "callsite", "char",    "clock",          "const",  "double",  "enum",
		"env",     "event",    "float",   "floating_point", "int",    "integer", "long",
		"short",   "signed",   "stream",  "string",         "struct", "trace",   "typealias",
		"typedef", "unsigned", "variant", "void",           NULL
	};
	return g_strv_contains(keywords, name) || g_str_has_prefix(name, "td_");
}

/*
 * Readers drop a first underscore, which keeps a name from being taken for a keyword. But Babeltrace takes
 * `_x` for a duplicate of an earlier `__x`, so there x goes bare, or else gets an underscore at its end.
 */
static void append_name(GString *tsdl, const char *name)
{
	g_autofree char *plain = g_strconcat(" __", name, ";", NULL),
	                *array = g_strconcat(" __", name, "[", NULL);
	bool clashes = strstr(tsdl->str, plain) || strstr(tsdl->str, array);
	if (clashes && (*name == '_' || is_keyword(name))) {
		g_autofree char *longer = g_strconcat(name, "_", NULL);
		append_name(tsdl, longer);
		return;
	}
	g_string_append(g_string_append(tsdl, clashes ? " " : " _"), name);
}

void draft_declare(Draft *draft, const char *tsdl_type, const char *name, const char *suffix)
{
	g_string_append(g_string_append(draft->tsdl, "\t\t"), tsdl_type);
	append_name(draft->tsdl, name);
	g_string_append(g_string_append(draft->tsdl, suffix), ";\n");
}

void draft_begin_sequence(Draft *draft, const char *name)
{
	g_string_append_printf(draft->tsdl, "\t\ttd_u16 __%s_length;\n", name);
}

void draft_end_sequence(Draft *draft, const char *tsdl_type, const char *name)
{
	g_autofree char *length = g_strdup_printf("[__%s_length]", name);
	draft_declare(draft, tsdl_type, name, length);
}

/* The types that the compiler makes up say no more than the trace's metadata does. */
static bool is_telling(const CType *type)
{
	return type && type != &ctype_address && type != &ctype_text &&
	       type != ctype_integer(type->size, type->is_signed);
}

void draft_describe(Draft *draft, const char *name, FieldNotes notes)
{
	GString *out = draft->dictionary;
	bool has_children = notes.description || (notes.labels && *notes.labels);
	if (!has_children && !notes.as && !is_telling(notes.type))
		return;
	g_string_append_printf(out, "    <field name=\"%s%s\"", draft->prefix->str, name);
	if (notes.type) {
		g_autofree char *type = ctype_declare(notes.type, "");
		markup_append(out, " type=\"%s\"", type);
	}
	if (notes.base)
		g_string_append_printf(out, " base=\"%d\"", notes.base);
	if (notes.as)
		g_string_append_printf(out, " as=\"%s\"", notes.as);
	g_string_append(out, has_children ? ">\n" : "/>\n");
	if (notes.description)
		markup_append(out, "      <description>%s</description>\n", notes.description);
	if (has_children)
		g_string_append_printf(out, "%s    </field>\n", notes.labels ? notes.labels : "");
}

static char *marked_fields_tsdl(const Draft *draft)
{
	if (!draft->marked->len)
		return NULL;
	g_autoptr(GString) labels = g_string_new(NULL);
	for (guint i = 0; i < draft->marked->len; i++)
		g_string_append_printf(labels, "%s\"%s\" = %u", i ? ", " : "",
		                       (char *)draft->marked->pdata[i], i + 1);
	GString *tsdl = g_string_new(draft->tsdl->str);
	plan_append_marks_tsdl(tsdl, labels->str);
	return g_string_free(tsdl, false);
}

static char *dictionary_entry(const Draft *draft, const char *name, const char *description)
{
	GString *entry = g_string_new(NULL);
	if (description || draft->dictionary->len) {
		g_string_append_printf(entry, "  <event name=\"%s\">\n", name);
		if (description)
			markup_append(entry, "    <description>%s</description>\n", description);
		g_string_append_printf(entry, "%s  </event>\n", draft->dictionary->str);
	}
	return g_string_free(entry, false);
}

PlanEvent *draft_finish(Draft *draft, char *name, char *uri, const char *description, GError **error)
{
	PlanEvent *event = g_new0(PlanEvent, 1);
	event->name = name;
	event->uri = uri;
	if (draft->marked->len > MAX_MARKED_FIELDS)
		td_fail(error, TD_ERROR_LIMIT,
		        "%s reads %u fields from memory, and the limit is %d; use fewer", name,
		        draft->marked->len, MAX_MARKED_FIELDS);
	else
		event->program = emitter_finish(&draft->scope.emitter, error);
	if (!event->program) {
		plan_event_free(event);
		return NULL;
	}
	event->context_tsdl = g_strdup(draft->has_caller ? "\t\ttd_x64 _caller;\n" : "");
	event->fields_tsdl = g_strdup(draft->tsdl->str);
	event->marked_fields_tsdl = marked_fields_tsdl(draft);
	event->dictionary = dictionary_entry(draft, name, description);
	return event;
}
