#include "recorder/spec/btf_file.h"

#include <bpf/btf.h>
#include <bpf/libbpf.h>

enum {
	BUCKETS = 1 << 16,
	MAX_NESTING = 64
};

struct BtfFile {
	struct btf *btf;
	BtfFile *base;
	Arena *arena;
	uint32_t first_id;
	uint32_t end_id;
	/* Chains of ids by the hash of their names: a GHashTable takes several times as long to fill. */
	uint32_t *buckets;
	uint32_t *chain;
	GHashTable *types; /* id to CType */
	int nesting;
};

static const char *name_at(const BtfFile *file, uint32_t offset)
{
	const char *name = btf__name_by_offset(file->btf, offset);
	return name ? name : "";
}

BtfFile *btf_file_open(const char *path, BtfFile *base, Arena *arena)
{
	libbpf_set_print(NULL);
	struct btf *btf = base ? btf__parse_split(path, base->btf) : btf__parse(path, NULL);
	if (!btf)
		return NULL;
	BtfFile *file = g_new(BtfFile, 1);
	*file = (BtfFile){
		.btf = btf,
		.base = base,
		.arena = arena,
		.first_id = base ? base->end_id : 1,
		.end_id = btf__type_cnt(btf),
		.buckets = g_new0(uint32_t, BUCKETS),
		.types = g_hash_table_new(NULL, NULL),
	};
	file->chain = g_new0(uint32_t, file->end_id - file->first_id + 1);
	for (uint32_t id = file->end_id - 1; id >= file->first_id; id--) {
		uint32_t offset = btf__type_by_id(btf, id)->name_off;
		if (!offset)
			continue;
		uint32_t *bucket = &file->buckets[g_str_hash(name_at(file, offset)) % BUCKETS];
		file->chain[id - file->first_id] = *bucket;
		*bucket = id;
	}
	return file;
}

void btf_file_free(BtfFile *file)
{
	if (!file)
		return;
	btf__free(file->btf);
	g_hash_table_unref(file->types);
	g_free(file->buckets);
	g_free(file->chain);
	g_free(file);
}

/* kinds has a bit for each kind that will do. Returns 0 if there is none. */
static uint32_t find(const BtfFile *file, const char *name, uint32_t kinds)
{
	uint32_t id = file->buckets[g_str_hash(name) % BUCKETS];
	for (; id; id = file->chain[id - file->first_id]) {
		const struct btf_type *type = btf__type_by_id(file->btf, id);
		if ((kinds >> btf_kind(type) & 1) && g_str_equal(name_at(file, type->name_off), name))
			break;
	}
	return id;
}

static const CType *type_at(BtfFile *file, uint32_t id);

static CMember enumerator(const BtfFile *file, const struct btf_type *type, int i)
{
	if (btf_is_enum64(type))
		return (CMember){ .name = name_at(file, btf_enum64(type)[i].name_off),
			          .value = (int64_t)btf_enum64_value(&btf_enum64(type)[i]) };
	int32_t value = btf_enum(type)[i].val;
	return (CMember){ .name = name_at(file, btf_enum(type)[i].name_off),
		          .value = btf_kflag(type) ? (int64_t)value : (int64_t)(uint32_t)value };
}

static GArray *load_members(void *source, uint64_t id)
{
	BtfFile *file = source;
	const struct btf_type *type = btf__type_by_id(file->btf, id);
	GArray *members = arena_array(file->arena, sizeof(CMember));
	for (int i = 0; i < btf_vlen(type); i++) {
		CMember member;
		if (btf_is_any_enum(type))
			member = enumerator(file, type, i);
		else
			member = (CMember){
				.name = name_at(file, btf_members(type)[i].name_off),
				.type = type_at(file, btf_members(type)[i].type),
				.bit_offset = btf_member_bit_offset(type, i),
				.bit_size = btf_member_bitfield_size(type, i),
			};
		g_array_append_val(members, member);
	}
	return members;
}

static const CType *convert_tagged(BtfFile *file, uint32_t id, const struct btf_type *type, const char *name)
{
	bool is_enum = btf_is_any_enum(type);
	bool is_union = btf_is_union(type) || (btf_is_fwd(type) && btf_kflag(type));
	const char *keyword = is_enum ? "enum" : is_union ? "union" : "struct";
	const char *tag = arena_printf(file->arena, "%s %s", keyword, *name ? name : "{...}");
	CType converted = { .kind = is_enum ? CTYPE_ENUM : CTYPE_RECORD, .name = tag, .tag = tag };
	if (!btf_is_fwd(type)) {
		converted.size = type->size;
		converted.is_signed = is_enum && btf_kflag(type);
		converted.load_members = load_members;
		converted.source = file;
		converted.id = id;
	}
	return ctype_copy(file->arena, &converted);
}

static const CType *convert(BtfFile *file, uint32_t id, const struct btf_type *type)
{
	const char *name = name_at(file, type->name_off);
	CType plain = { .kind = CTYPE_INTEGER, .name = name, .size = type->size };
	switch (btf_kind(type)) {
	case BTF_KIND_INT:
		plain.is_signed = btf_int_encoding(type) & BTF_INT_SIGNED;
		plain.is_char = g_str_equal(name, "char");
		break;
	case BTF_KIND_FLOAT:
		break;
	case BTF_KIND_PTR:
		return ctype_pointer_to(file->arena, type_at(file, type->type));
	case BTF_KIND_ARRAY:
		return ctype_array_of(file->arena, type_at(file, btf_array(type)->type),
		                      btf_array(type)->nelems);
	case BTF_KIND_STRUCT:
	case BTF_KIND_UNION:
	case BTF_KIND_FWD:
	case BTF_KIND_ENUM:
	case BTF_KIND_ENUM64:
		return convert_tagged(file, id, type, name);
	case BTF_KIND_TYPEDEF:
		plain = *type_at(file, type->type);
		plain.name = name;
		break;
	case BTF_KIND_CONST:
		plain = *type_at(file, type->type);
		plain.is_const = true;
		break;
	case BTF_KIND_FUNC_PROTO:
		plain = (CType){ .kind = CTYPE_FUNCTION, .target = type_at(file, type->type) };
		break;
	default:
		return type_at(file, type->type);
	}
	return ctype_copy(file->arena, &plain);
}

static const CType *type_at(BtfFile *file, uint32_t id)
{
	if (!id || id >= file->end_id || file->nesting == MAX_NESTING)
		return &ctype_void;
	if (id < file->first_id)
		return type_at(file->base, id);
	const CType *type = g_hash_table_lookup(file->types, GUINT_TO_POINTER(id));
	if (!type) {
		file->nesting++;
		type = convert(file, id, btf__type_by_id(file->btf, id));
		file->nesting--;
		g_hash_table_insert(file->types, GUINT_TO_POINTER(id), (CType *)type);
	}
	return type;
}

const CType *btf_file_type(BtfFile *file, const char *name)
{
	uint32_t kinds = 1 << BTF_KIND_TYPEDEF;
	if (g_str_has_prefix(name, "struct "))
		kinds = 1 << BTF_KIND_STRUCT;
	else if (g_str_has_prefix(name, "union "))
		kinds = 1 << BTF_KIND_UNION;
	else if (g_str_has_prefix(name, "enum "))
		kinds = 1 << BTF_KIND_ENUM | 1 << BTF_KIND_ENUM64;
	const char *space = strchr(name, ' ');
	uint32_t id = find(file, space ? space + 1 : name, kinds);
	return id ? type_at(file, id) : NULL;
}

bool btf_file_constant(BtfFile *file, const char *name, int64_t *value)
{
	for (uint32_t id = file->first_id; id < file->end_id; id++) {
		const struct btf_type *type = btf__type_by_id(file->btf, id);
		for (int i = 0; btf_is_any_enum(type) && i < btf_vlen(type); i++) {
			CMember constant = enumerator(file, type, i);
			if (g_str_equal(constant.name, name)) {
				*value = constant.value;
				return true;
			}
		}
	}
	return false;
}

const CType *btf_file_variable(BtfFile *file, const char *name, bool *is_per_cpu)
{
	uint32_t id = find(file, name, 1 << BTF_KIND_VAR);
	if (!id)
		return NULL;
	uint32_t section_id = find(file, ".data..percpu", 1 << BTF_KIND_DATASEC);
	const struct btf_type *section = btf__type_by_id(file->btf, section_id);
	for (int i = 0; section_id && i < btf_vlen(section); i++)
		*is_per_cpu |= btf_var_secinfos(section)[i].type == id;
	return type_at(file, id);
}

bool btf_file_prototype(BtfFile *file, const char *name, Location *location)
{
	uint32_t id = find(file, name, 1 << BTF_KIND_FUNC);
	const struct btf_type *prototype =
	        id ? btf__type_by_id(file->btf, btf__type_by_id(file->btf, id)->type) : NULL;
	if (!prototype || !btf_is_func_proto(prototype))
		return false;
	location->result = type_at(file, prototype->type);
	/* A last parameter of type 0 stands for "...". */
	for (int i = 0; i < btf_vlen(prototype) && btf_params(prototype)[i].type; i++) {
		const struct btf_param *declared = &btf_params(prototype)[i];
		Variable parameter = { .name = name_at(file, declared->name_off),
			               .type = type_at(file, declared->type) };
		if (!*parameter.name)
			parameter.name = arena_printf(file->arena, "arg%d", i + 1);
		g_array_append_val(location->variables, parameter);
	}
	return true;
}
