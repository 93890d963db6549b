#include "recorder/spec/starter.h"

#include "base/markup.h"
#include "recorder/spec/locate.h"
#include "recorder/spec/parameters.h"
#include "recorder/spec/prototype.h"

typedef struct {
	Kernel *kernel;
	SourceFinder *finder;
	GPtrArray *warnings;
	GString *out;
	xmlNode *fields; /* the parent of the elements that are made only to be printed */
	bool lacks_source;
} Starter;

static void append_comment(GString *out, const char *before, const char *text)
{
	g_autoptr(GString) safe = g_string_new(NULL);
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	for (const char *at = valid; *at; at++)
		g_string_append_c(safe, g_ascii_iscntrl(*at) || (at[0] == '-' && at[1] == '-') ? ' ' : *at);
	g_string_append_printf(out, "%s<!-- %s -->\n", before, safe->str);
}

static void append_field(Starter *starter, const char *indent, const xmlNode *field, const CType *type)
{
	if (!field)
		return;
	g_string_append_printf(starter->out, "%s<field", indent);
	for (const xmlAttr *attribute = field->properties; attribute; attribute = attribute->next)
		markup_append(starter->out, " %s=\"%s\"", attribute->name,
		              dom_get(field, (const char *)attribute->name));
	g_autofree char *declaration = type ? ctype_declare(type, "") : g_strdup("type not known");
	append_comment(starter->out, "/> ", declaration);
}

/* For a prototype that the recorder will not know: spells out where each value is, and its type. */
static void spell_out(xmlNode *field, const char *word, const CType *type)
{
	g_autofree char *cast = prototype_cast(type);
	g_autofree char *value = g_strdup_printf("(%s)%s", cast, word);
	dom_set(field, "from", value);
	if (!g_strcmp0(dom_get(field, "as"), "kernel-string")) {
		g_autofree char *file_name = g_strdup_printf("(%s)->name", value);
		dom_set(field, "from", file_name);
	}
}

static void append_variables(Starter *starter, const char *indent, const Location *location,
                             bool is_from_source)
{
	for (guint i = 0; i < location->variables->len; i++) {
		const Variable *variable = &g_array_index(location->variables, Variable, i);
		xmlNode *field = variable->home == HOME_NONE
		                         ? NULL
		                         : parameters_add_field(starter->fields, location, i);
		g_autofree char *word = is_from_source ? prototype_argument(variable) : NULL;
		if (field && word)
			spell_out(field, word, variable->type);
		if (field && (word || !is_from_source)) {
			append_field(starter, indent, field, variable->type);
			continue;
		}
		g_autofree char *declaration = ctype_declare(variable->type, variable->name);
		g_autofree char *note = g_strconcat(declaration, " cannot be read here", NULL);
		append_comment(starter->out, indent, note);
	}
	xmlNode *raw = node_add(starter->fields, "parameters", NULL);
	if (!location->result && !location->offset)
		parameters_add_raw(raw);
	dom_foreach(field, raw)
		append_field(starter, indent, field, NULL);
}

static SourceFunction *find_source(Starter *starter, const Location *location)
{
	g_autoptr(GError) error = NULL;
	SourceFunction *found = source_find_function(starter->finder, kernel_release(starter->kernel),
	                                             location->module, location->function, &error);
	if (!found && !starter->lacks_source)
		g_ptr_array_add(starter->warnings, g_strdup(error->message));
	starter->lacks_source |= !found;
	return found;
}

static void append_heading(Starter *starter, const Location *location, bool with_prototype)
{
	g_string_append_c(starter->out, '\n');
	g_autofree char *prototype = location_prototype(location);
	if (with_prototype)
		append_comment(starter->out, "  ", prototype);
	g_autofree char *where =
	        location->file ? g_strdup_printf("%s:%u", location->file, location->line) : NULL;
	if (where)
		append_comment(starter->out, "  ", where);
}

static void append_function(Starter *starter, const char *name, Location *location)
{
	g_autoptr(SourceFunction) source = location->file ? NULL : find_source(starter, location);
	bool is_variant = !g_str_equal(location->symbol, location->function);
	bool is_from_source = source && !location->result && !is_variant &&
	                      prototype_parse(starter->kernel, source->prototype, location);
	if (source) {
		location->file = arena_printf(kernel_arena(starter->kernel), "%s", source->file);
		location->line = source->line;
	}
	append_heading(starter, location, true);
	markup_append(starter->out, "  <function name=\"%s\">\n    <entry>\n", name);
	append_variables(starter, "      ", location, is_from_source);
	g_string_append(starter->out, "    </entry>\n");
	xmlNode *result = parameters_add_result(starter->fields, location);
	if (result && is_from_source)
		spell_out(result, "$return", location->result);
	if (location->is_entry) {
		g_string_append(starter->out, result ? "    <return>\n" : "    <return/>\n");
		append_field(starter, "      ", result, location->result);
		g_string_append(starter->out, result ? "    </return>\n" : "");
	}
	g_string_append(starter->out, "  </function>\n");
}

static void append_single(Starter *starter, const char *element, const char *name, const Location *location)
{
	bool is_at = g_str_equal(element, "at");
	append_heading(starter, location, !is_at);
	markup_append(starter->out, "  <%s %s=\"%s\">\n", element, is_at ? "place" : "name", name);
	append_variables(starter, "    ", location, false);
	g_string_append_printf(starter->out, "  </%s>\n", element);
}

static bool append_named(Starter *starter, const char *name, GHashTable *written, GError **error)
{
	Place place;
	if (!place_parse(starter->kernel, name, &place, error))
		return false;
	g_autoptr(GError) failure = NULL;
	g_autoptr(GPtrArray) locations = place_locate(starter->kernel, &place, &failure);
	bool is_tracepoint = !locations && place.name && !place.file && !place.has_offset;
	if (is_tracepoint)
		locations = kernel_tracepoints(starter->kernel, place.name);
	if (!locations || !locations->len) {
		g_propagate_error(error, g_steal_pointer(&failure));
		return false;
	}
	for (guint i = 0; i < locations->len; i++) {
		Location *location = locations->pdata[i];
		g_autofree char *own_name =
		        !place.is_pattern  ? g_strdup(name)
		        : location->module ? g_strconcat(location->module, ":", location->function, NULL)
		                           : g_strdup(location->function);
		if (!g_hash_table_add(written, g_strdup(place_is_inside(&place) ? name : location->function)))
			continue;
		if (is_tracepoint || place_is_inside(&place))
			append_single(starter, is_tracepoint ? "tracepoint" : "at", own_name, location);
		else
			append_function(starter, own_name, location);
	}
	return true;
}

char *starter_write(Kernel *kernel, SourceFinder *finder, char *const *names, GPtrArray *warnings,
                    GError **error)
{
	if (!kernel_check(kernel, error))
		return NULL;
	g_autoptr(xmlDoc) document = xmlNewDoc(NULL);
	g_autoptr(GString) out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
	g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	Starter starter = {
		kernel, finder, warnings, out, xmlNewDocNode(document, NULL, (const xmlChar *)"probes", NULL),
		false
	};
	xmlDocSetRootElement(document, starter.fields);
	g_autofree char *heading = g_strdup_printf("For Linux %s.", kernel_release(kernel));
	append_comment(out, "", heading);
	g_string_append(out, "<probes>");
	for (; *names; names++)
		if (!append_named(&starter, *names, written, error))
			return NULL;
	g_string_append(out, "</probes>\n");
	return g_string_free(g_steal_pointer(&out), false);
}
