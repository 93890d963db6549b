#include "analysis/dictionary_file.h"

#include "base/dom.h"
#include "base/text.h"
#include "base/xml.h"

#include <errno.h>

static char *attribute(const xmlNode *node, const char *name)
{
	const char *value = dom_get(node, name);
	return value ? text_squeeze(value) : NULL;
}

static bool read_number(const xmlNode *node, const char *name, uint64_t *number, GError **error)
{
	g_autofree char *text = attribute(node, name);
	char *end = NULL;
	errno = 0;
	if (text)
		*number = g_ascii_strtoull(text, &end, 0);
	return !text || (*text && !*end && errno == 0) ||
	       fail_at(error, node,
	               "%s=\"%s\" is not a number that fits 64 bits; write it as 64, 0x40 or 0100", name,
	               text);
}

static bool read_named_bits(const xmlNode *node, GArray *list, GError **error)
{
	g_autofree char *label = attribute(node, "label");
	g_autofree char *value = attribute(node, "value");
	if (!label || !value)
		return fail_at(error, node, "<%s> needs a value and a label", node->name);
	NamedBits bits = { 0 };
	if (!read_number(node, "value", &bits.value, error))
		return false;
	bits.mask = dom_is(node, "flag") && bits.value ? bits.value : UINT64_MAX;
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
		return fail_at(error, node, "<field> needs a name");
	if (!read_number(node, "base", &base, error))
		return false;
	if (base != 0 && base != 2 && base != 8 && base != 10 && base != 16)
		return fail_at(error, node, "base must be 2, 8, 10 or 16");
	if (as && !g_str_equal(as, "symbol") && !g_str_equal(as, "errno"))
		return fail_at(error, node, "as=\"%s\" is unknown; write symbol or errno", as);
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
		if (dom_is(child, "description") && !field->description)
			field->description = dom_line(child);
		else if (dom_is(child, "enum") || dom_is(child, "flag"))
			ok = read_named_bits(child, dom_is(child, "enum") ? field->enums : field->flags,
			                     error);
		else
			ok = fail_at(error, child,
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
	if (!dom_is(node, "event"))
		return fail_at(error, node, "<dictionary> holds <event>, not <%s>", node->name);
	EventEntry *event = g_new(EventEntry, 1);
	*event = (EventEntry){ attribute(node, "name"), NULL,
		               g_ptr_array_new_with_free_func(field_entry_free) };
	g_ptr_array_add(events, event);
	bool ok = event->name || fail_at(error, node, "<event> needs a name");
	for (xmlNode *child = xmlFirstElementChild(node); ok && child; child = xmlNextElementSibling(child)) {
		if (dom_is(child, "description") && !event->description)
			event->description = dom_line(child);
		else if (dom_is(child, "field"))
			ok = read_field(child, event->fields, error);
		else
			ok = fail_at(error, child,
			             "<event> holds one <description> and <field>, not this <%s>",
			             child->name);
	}
	return ok;
}

GPtrArray *dictionary_file_parse(const char *path, GBytes *text, GError **error)
{
	g_autoptr(xmlDoc) document = xml_parse(text, path, error);
	if (!document)
		return NULL;
	xmlNode *root = xmlDocGetRootElement(document);
	g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func(event_entry_free);
	bool ok = dom_is(root, "dictionary") ||
	          fail_at(error, root, "a dictionary starts with <dictionary>, not <%s>", root->name);
	for (xmlNode *child = xmlFirstElementChild(root); ok && child; child = xmlNextElementSibling(child))
		ok = read_event(child, events, error);
	return ok ? g_steal_pointer(&events) : NULL;
}
