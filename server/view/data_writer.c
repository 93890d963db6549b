#include "view/data_writer.h"

#include "analysis/explain.h"
#include "base/dom.h"
#include "base/markup.h"
#include "base/text.h"
#include "query/format.h"
#include "source/symbols.h"

#define MAX_ITEMS 4096

bool data_is_full(const DataWriter *writer)
{
	return writer->out->len > DATA_MAX_BYTES;
}

void data_write_attribute(DataWriter *writer, const char *name, const char *text)
{
	markup_append_attribute(writer->out, name, text);
}

void data_write_number(DataWriter *writer, const char *name, int64_t value)
{
	text_append(text_append(g_string_append_c(writer->out, ' '), name), "=\"");
	text_append_signed(writer->out, value);
	g_string_append_c(writer->out, '"');
}

void data_write_id(DataWriter *writer, const char *name, int64_t id)
{
	if (id != ID_NONE)
		data_write_number(writer, name, id);
}

static void write_labels(DataWriter *writer, Value value)
{
	g_autoptr(GString) labels = g_string_new(NULL);
	uint32_t position = 0;
	for (const char *label; (label = type_next_label(value.type, value_bits(value), &position));)
		g_string_append_printf(labels, "%s%s", labels->len ? "|" : "", label);
	data_write_attribute(writer, "label", labels->len ? labels->str : NULL);
}

/* Where a value lies in its event: a member's name, after those of the structures around it. */
typedef struct Path {
	const struct Path *outer;
	const char *name; /* NULL for an item, and for the event itself */
	const EventClass *class;
} Path;

static const FieldEntry *find_entry(DataWriter *writer, const Path *path, const Type *type)
{
	void *entry;
	if (g_hash_table_lookup_extended(writer->entries, type, NULL, &entry))
		return entry;
	g_autoptr(GString) dotted = g_string_new(NULL);
	for (const Path *step = path; step; step = step->outer)
		if (step->name)
			g_string_prepend(g_string_prepend(dotted, dotted->len ? "." : ""), step->name);
	const FieldEntry *found = dictionary_field(writer->dictionary, path->class, dotted->str);
	g_hash_table_insert(writer->entries, (void *)type, (void *)found);
	return found;
}

static void write_integer_attributes(DataWriter *writer, const Path *path, Value value)
{
	const FieldEntry *entry = find_entry(writer, path, value.type);
	int base = entry && entry->base ? entry->base : value.type->base;
	bool is_symbol = entry && entry->as == FIELD_AS_SYMBOL;
	if (value.type->is_enum)
		write_labels(writer, value);
	if (base != 10 && (base != 16 || value.type->base != 16))
		data_write_number(writer, "base", base);
	g_autofree char *note = is_symbol ? NULL : explain_note(writer->dictionary, entry, value);
	data_write_attribute(writer, "note", note);
	if (is_symbol || value.type->base == 16) {
		g_autofree char *symbol =
		        symbols_describe(dictionary_symbols(writer->dictionary), value_bits(value));
		data_write_attribute(writer, "symbol", symbol);
	}
}

static void write_value(DataWriter *writer, const Path *path, Value value);

static void write_children(DataWriter *writer, const Path *path, Value parent)
{
	size_t count = 0;
	for (Children child = value_children(parent);
	     count++ < MAX_ITEMS && !data_is_full(writer) && children_next(&child);) {
		if (writer->fields && child.name && !dom_word_in(child.name, writer->fields))
			continue;
		g_string_append(writer->out, child.name ? "<field" : "<item");
		data_write_attribute(writer, "name", child.name);
		write_value(writer, &(Path){ path, child.name, path->class }, child.value);
		g_string_append(writer->out, child.name ? "</field>" : "</item>");
	}
}

/* The rest of the start tag, and the content. */
static void write_value(DataWriter *writer, const Path *path, Value value)
{
	size_t length;
	const char *text;
	switch (value.type->kind) {
	case TYPE_STRING:
		g_string_append(writer->out, " type=\"string\">");
		text = value_string(value, &length);
		markup_append_text(writer->out, text, MIN(length, DATA_MAX_BYTES));
		break;
	case TYPE_ARRAY:
	case TYPE_OPTION:
		data_write_number(writer, "count", value_children(value).count);
		g_string_append(writer->out, " type=\"list\">");
		write_children(writer, path, value);
		break;
	case TYPE_STRUCT:
	case TYPE_VARIANT:
		g_string_append(writer->out, " type=\"structure\">");
		write_children(writer, path, value);
		break;
	default:
		if (value.type->kind == TYPE_INTEGER)
			write_integer_attributes(writer, path, value);
		g_string_append_c(writer->out, '>');
		format_value_exact(writer->out, value);
	}
}

static void open_element(DataWriter *writer, const char *tag, const Event *event, const char *attributes)
{
	g_string_append(writer->out, tag);
	g_string_append(writer->out, attributes ? attributes : "");
	data_write_number(writer, "rank", event->rank);
	if (event->time_ns != TIME_NONE)
		data_write_number(writer, "time", event->time_ns);
}

void data_write_event(DataWriter *writer, const Event *event, const char *attributes)
{
	if (data_is_full(writer))
		return;
	open_element(writer, "<event", event, attributes);
	data_write_attribute(writer, "name", event->class->name);
	data_write_id(writer, "cpu", event->cpu);
	data_write_id(writer, "pid", event->thread->pid);
	data_write_id(writer, "tid", event->thread->tid);
	data_write_attribute(writer, "comm", event->thread->comm);
	const Site *site = &event->class->site;
	data_write_attribute(writer, "site", site_kind_name(site->kind));
	data_write_attribute(writer, "symbol", site->symbol);
	data_write_attribute(writer, "module", site->module);
	g_string_append_c(writer->out, '>');
	const Path top = { .class = event->class };
	write_children(writer, &top, event->fields);
	if (event->context.type->member_count > 0) {
		g_string_append(writer->out, "<context>");
		write_children(writer, &top, event->context);
		g_string_append(writer->out, "</context>");
	}
	g_string_append(writer->out, "</event>");
}

void data_write_item(DataWriter *writer, const Event *event, const char *path, Value item,
                     const char *attributes)
{
	if (data_is_full(writer))
		return;
	open_element(writer, "<item", event, attributes);
	write_value(writer, &(Path){ NULL, path, event->class }, item);
	g_string_append(writer->out, "</item>");
}
