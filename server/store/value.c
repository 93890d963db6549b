#include "store/value.h"

/* Items of an empty structure take no bytes, so the payload's size alone does not bound a count. */
#define EMPTY_ITEMS_MAX 65536

static void skip(const Type *type, Cursor *bytes);

static void skip_children(const Type *type, Cursor *bytes)
{
	Children child = value_children((Value){ type, *bytes });
	while (children_next(&child))
		;
	*bytes = child.value.bytes;
}

static inline void skip(const Type *type, Cursor *bytes)
{
	switch (type->kind) {
	case TYPE_BOOL:
	case TYPE_INTEGER:
		unpack_count(bytes);
		break;
	case TYPE_REAL:
		unpack_bytes(bytes, sizeof(double));
		break;
	case TYPE_STRING:
		unpack_bytes(bytes, unpack_count(bytes));
		break;
	default:
		skip_children(type, bytes);
	}
}

Children value_children(Value value)
{
	Children children = { .parent = value.type, .value.bytes = value.bytes };
	if (value.type->kind == TYPE_STRUCT) {
		children.count = value.type->member_count;
	} else if (value.type->kind == TYPE_VARIANT) {
		children.index = unpack_count(&children.value.bytes);
		children.count = children.index < value.type->member_count ? children.index + 1 : 0;
	} else if (value.type->item) {
		uint64_t count = unpack_count(&children.value.bytes);
		children.count = MIN(count, (uint64_t)MAX(value.bytes.end - value.bytes.at, EMPTY_ITEMS_MAX));
	}
	return children;
}

bool children_next(Children *children)
{
	if (children->value.type) {
		skip(children->value.type, &children->value.bytes);
		children->value.type = NULL;
		children->index++;
	}
	if (children->index >= children->count)
		return false;
	if (children->parent->item) {
		children->value.type = children->parent->item;
	} else {
		children->name = children->parent->members[children->index].name;
		children->value.type = children->parent->members[children->index].type;
	}
	return true;
}

Value value_member_at(Value structure, uint32_t index)
{
	const Member *members = structure.type->members;
	for (uint32_t i = 0; i < index; i++)
		skip(members[i].type, &structure.bytes);
	return (Value){ members[index].type, structure.bytes };
}

bool value_member(Value parent, const char *name, Value *member)
{
	for (Children child = value_children(parent); !parent.type->item && children_next(&child);) {
		if (g_str_equal(child.name, name)) {
			*member = child.value;
			return true;
		}
	}
	return false;
}

bool value_integer_member(Value parent, const char *name, uint64_t *bits)
{
	Value member;
	/* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every member has a type. */
	if (!value_member(parent, name, &member) || member.type->kind != TYPE_INTEGER)
		return false;
	*bits = value_bits(member);
	return true;
}
