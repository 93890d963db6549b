#include "ingest/class_json.h"

#include "base/cleanup.h"
#include "base/text.h"

json_t *class_json_plain(const char *kind)
{
	return json_pack("{ss}", "kind", kind);
}

static int compare_labels(const void *left, const void *right)
{
	const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
	return strcmp(json_string_value(json_array_get(a, 0)), json_string_value(json_array_get(b, 0)));
}

/* libbabeltrace2 2.1 forgets the order of their declaration, so every reader gives them by name. */
static void sort_labels(json_t *labels)
{
	g_autoptr(GPtrArray) sorted = g_ptr_array_new();
	for (size_t i = 0; i < json_array_size(labels); i++)
		g_ptr_array_add(sorted, json_incref(json_array_get(labels, i)));
	g_ptr_array_sort(sorted, compare_labels);
	for (unsigned i = 0; i < sorted->len; i++)
		json_array_set_new(labels, i, sorted->pdata[i]);
}

json_t *class_json_integer(bool is_signed, int bits, int base, json_t *labels)
{
	sort_labels(labels);
	return json_pack("{ss sb si si so*}", "kind", "integer", "signed", is_signed, "bits", bits, "base",
	                 base, "labels", labels);
}

json_t *class_json_bit_array(int bits, json_t *flags)
{
	json_t *type = class_json_integer(false, bits, 16, flags);
	if (flags)
		json_object_set_new(type, "flags", json_true());
	return type;
}

json_t *class_json_real(int bits)
{
	return json_pack("{ss si}", "kind", "real", "bits", bits);
}

json_t *class_json_container(const char *kind, json_t *item)
{
	return json_pack("{ss so}", "kind", kind, "item", item);
}

json_t *class_json_compound(const char *kind, json_t *members)
{
	return json_pack("{ss so}", "kind", kind, "members", members);
}

void class_json_add_label(json_t *labels, const char *name, uint64_t low, uint64_t high)
{
	json_array_append_new(labels,
	                      json_pack("[oII]", text_to_json(name), (json_int_t)low, (json_int_t)high));
}

void class_json_add_member(json_t *members, const char *name, json_t *type)
{
	json_array_append_new(members, json_pack("[oo]", text_to_json(name ? name : ""), type));
}

char *class_json_event(const char *name, const char *uri, json_t *context, json_t *fields)
{
	g_autoptr(json_t) class = json_pack(
	        "{so so so so}", "name", text_to_json(name), "uri", text_to_json(uri), "context",
	        class_json_compound("struct", context), "fields", class_json_compound("struct", fields));
	return json_dumps(class, JSON_COMPACT);
}
