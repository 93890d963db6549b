#include "source/loaded.h"

#include "store/block.h"

static bool tells_of_loading(const EventClass *class)
{
	return g_str_has_prefix(class->name, "lttng_ust_") && type_member_index(class->fields, "baddr") >= 0;
}

static bool same_process(const Event *a, const Event *b)
{
	uint64_t left, right;
	return !value_integer_member(a->context, "vpid", &left) ||
	       !value_integer_member(b->context, "vpid", &right) || left == right;
}

static void take_build_id(const Event *load, LoadedFile *file)
{
	Value id;
	if (!value_member(load->fields, "build_id", &id) || id.type->kind != TYPE_ARRAY)
		return;
	g_byte_array_set_size(file->build_id, 0);
	for (Children byte = value_children(id); file->build_id->len < 64 && children_next(&byte);)
		g_byte_array_append(file->build_id, &(uint8_t){ value_bits(byte.value) }, 1);
}

/* False once nothing later can matter. A state dump may come after the first events that it explains. */
static bool consider(const Event *load, const Event *event, uint64_t address, LoadedFile *file)
{
	uint64_t base, size;
	Value path;
	if (!same_process(load, event) || !value_integer_member(load->fields, "baddr", &base))
		return true;
	if (file->path && base == file->base && !value_integer_member(load->fields, "memsz", &size))
		take_build_id(load, file);
	if (!value_integer_member(load->fields, "memsz", &size) || address - base >= size ||
	    !(value_member(load->fields, "path", &path) || value_member(load->fields, "sopath", &path)) ||
	    path.type->kind != TYPE_STRING)
		return true;
	if (file->path && load->rank > event->rank)
		return false;
	size_t length;
	const char *text = value_string(path, &length);
	g_free(file->path);
	file->path = g_strndup(text, length);
	file->base = base;
	g_byte_array_set_size(file->build_id, 0);
	return true;
}

bool loaded_file_find(const Store *store, const Event *event, uint64_t address, LoadedFile *file)
{
	*file = (LoadedFile){ .build_id = g_byte_array_new() };
	g_autofree bool *telling = g_new0(bool, store_class_count(store));
	for (uint32_t i = 0; i < store_class_count(store); i++)
		telling[i] = tells_of_loading(store_class(store, i));
	for (uint32_t b = 0; b < store_block_count(store); b++) {
		Block block = store_block(store, b);
		if (!block_holds_any(&block, telling))
			continue;
		for (uint32_t i = 0; i < block.event_count; i++) {
			if (!telling[block_class_index(&block, i)])
				continue;
			Event load = block_event(&block, i);
			if (!consider(&load, event, address, file))
				return true;
		}
	}
	return file->path != NULL;
}

void loaded_file_clear(LoadedFile *file)
{
	g_free(file->path);
	g_clear_pointer(&file->build_id, g_byte_array_unref);
}
