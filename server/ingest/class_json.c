#include "ingest/class_json.h"

#include "base/cleanup.h"
#include "base/text.h"

json_t *class_json_plain(const char *kind)
{
	return json_pack("{ss}", "kind", kind);
}

json_t *class_json_integer(bool is_signed, int bits, int base, json_t *labels)
{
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
