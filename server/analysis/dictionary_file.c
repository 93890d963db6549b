#include "analysis/dictionary_file.h"

#include "base/cleanup.h"

#include <errno.h>
#include <libxml/parser.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)

static G_GNUC_PRINTF(3, 4) bool fail_at(const xmlNode *node, GError **error, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *what = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return td_fail(error, TD_ERROR_INPUT, "%s:%ld: %s", (const char *)node->doc->_private,
	               xmlGetLineNo(node), what);
}

static bool is_element(const xmlNode *node, const char *name)
{
	return xmlStrEqual(node->name, (const xmlChar *)name);
}

/* Only the text itself, so that an entity of the file's own is never expanded. */
static char *text_of(const xmlNode *first)
{
	GString *text = g_string_new(NULL);
	for (const xmlNode *node = first; node; node = node->next) {
		if (node->type != XML_TEXT_NODE && node->type != XML_CDATA_SECTION_NODE)
			continue;
		for (const char *at = (const char *)node->content; *at; at++)
			if (!g_ascii_isspace(*at) || (text->len && text->str[text->len - 1] != ' '))
				g_string_append_c(text, g_ascii_isspace(*at) ? ' ' : *at);
	}
	return g_strchomp(g_string_free(text, false));
}

static char *attribute(const xmlNode *node, const char *name)
{
	for (const xmlAttr *property = node->properties; property; property = property->next)
		if (xmlStrEqual(property->name, (const xmlChar *)name))
			return text_of(property->children);
	return NULL;
}

static bool read_number(const xmlNode *node, const char *name, uint64_t *number, GError **error)
{
	g_autofree char *text = attribute(node, name);
	char *end = NULL;
	errno = 0;
	if (text)
		*number = g_ascii_strtoull(text, &end, 0);
	return !text || (*text && !*end && errno == 0) ||
	       fail_at(node, error,
	               "%s=\"%s\" is not a number that fits 64 bits; write it as 64, 0x40 or 0100", name,
	               text);
}

static bool read_named_bits(const xmlNode *node, GArray *list, GError **error)
{
	g_autofree char *label = attribute(node, "label");
	g_autofree char *value = attribute(node, "value");
	if (!label || !value)
		return fail_at(node, error, "<%s> needs a value and a label", node->name);
	NamedBits bits = { 0 };
	if (!read_number(node, "value", &bits.value, error))
		return false;
	bits.mask = is_element(node, "flag") && bits.value ? bits.value : UINT64_MAX;
	if (!read_number(node, "mask", &bits.mask, error))
		return false;
	bits.label = g_steal_pointer(&label);
	g_array_append_val(list, bits);
	return true;
}

static void named_bits_clear(void *bits)
{
	g_free(((NamedBits *)bits)->label);
}

static GArray *named_bits_list(void)
{
	GArray *list = g_array_new(false, false, sizeof(NamedBits));
	g_array_set_clear_func(list, named_bits_clear);
	return list;
}

static void field_entry_free(void *data)
{
	FieldEntry *field = data;
	g_free(field->path);
	g_free(field->description);
	g_free(field->c_type);
	g_array_unref(field->enums);
	g_array_unref(field->flags);
	g_free(field);
}

static bool read_field_attributes(const xmlNode *node, FieldEntry *field, GError **error)
{
	uint64_t base = 0;
	g_autofree char *as = attribute(node, "as");
	if (!field->path)
		return fail_at(node, error, "<field> needs a name");
	if (!read_number(node, "base", &base, error))
		return false;
	if (base != 0 && base != 2 && base != 8 && base != 10 && base != 16)
		return fail_at(node, error, "base must be 2, 8, 10 or 16");
	if (as && !g_str_equal(as, "symbol") && !g_str_equal(as, "errno"))
		return fail_at(node, error, "as=\"%s\" is unknown; write symbol or errno", as);
	field->base = base;
	field->as = !as ? FIELD_AS_NUMBER : g_str_equal(as, "symbol") ? FIELD_AS_SYMBOL : FIELD_AS_ERRNO;
	return true;
}

static bool read_field(xmlNode *node, GPtrArray *fields, GError **error)
{
	FieldEntry *field = g_new(FieldEntry, 1);
	*field = (FieldEntry){ .path = attribute(node, "name"),
		               .c_type = attribute(node, "type"),
		               .enums = named_bits_list(),
		               .flags = named_bits_list() };
	g_ptr_array_add(fields, field);
	bool ok = read_field_attributes(node, field, error);
	for (xmlNode *child = xmlFirstElementChild(node); ok && child; child = xmlNextElementSibling(child)) {
		if (is_element(child, "description") && !field->description)
			field->description = text_of(child->children);
		else if (is_element(child, "enum") || is_element(child, "flag"))
			ok = read_named_bits(child, is_element(child, "enum") ? field->enums : field->flags,
			                     error);
		else
			ok = fail_at(child, error,
			             "<field> holds one <description>, <enum> and <flag>, not this <%s>",
			             child->name);
	}
	return ok;
}

static void event_entry_free(void *data)
{
	EventEntry *event = data;
	g_free(event->name);
	g_free(event->description);
	g_ptr_array_unref(event->fields);
	g_free(event);
}

static bool read_event(xmlNode *node, GPtrArray *events, GError **error)
{
	if (!is_element(node, "event"))
		return fail_at(node, error, "<dictionary> holds <event>, not <%s>", node->name);
	EventEntry *event = g_new(EventEntry, 1);
	*event = (EventEntry){ attribute(node, "name"), NULL,
		               g_ptr_array_new_with_free_func(field_entry_free) };
	g_ptr_array_add(events, event);
	bool ok = event->name || fail_at(node, error, "<event> needs a name");
	for (xmlNode *child = xmlFirstElementChild(node); ok && child; child = xmlNextElementSibling(child)) {
		if (is_element(child, "description") && !event->description)
			event->description = text_of(child->children);
		else if (is_element(child, "field"))
			ok = read_field(child, event->fields, error);
		else
			ok = fail_at(child, error,
			             "<event> holds one <description> and <field>, not this <%s>",
			             child->name);
	}
	return ok;
}

GPtrArray *dictionary_file_parse(const char *path, GBytes *text, GError **error)
{
	size_t size;
	const char *bytes = g_bytes_get_data(text, &size);
	g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();
	g_autoptr(xmlDoc) document = xmlCtxtReadMemory(parser, size ? bytes : "", (int)size, NULL, NULL,
	                                               XML_PARSE_NONET | XML_PARSE_NOERROR |
	                                                       XML_PARSE_NOWARNING | XML_PARSE_BIG_LINES);
	if (!document) {
		const xmlError *fault = xmlCtxtGetLastError(parser);
		const char *cause = fault && fault->message ? fault->message : "it is empty";
		td_fail(error, TD_ERROR_INPUT, "%s:%d: this is not well-formed XML (%.*s)", path,
		        fault ? fault->line : 1, (int)strcspn(cause, "\n"), cause);
		return NULL;
	}
	document->_private = (void *)path;
	xmlNode *root = xmlDocGetRootElement(document);
	g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func(event_entry_free);
	bool ok = is_element(root, "dictionary") ||
	          fail_at(root, error, "a dictionary starts with <dictionary>, not <%s>", root->name);
	for (xmlNode *child = xmlFirstElementChild(root); ok && child; child = xmlNextElementSibling(child))
		ok = read_event(child, events, error);
	return ok ? g_steal_pointer(&events) : NULL;
}
