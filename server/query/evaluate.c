#include "query/expression.h"

#include "base/order.h"
#include "base/text.h"

#include <math.h>

#define MISSING ((Operand){ .kind = OPERAND_MISSING })
#define UNORDERED 2

static Operand integer_operand(Wide value)
{
	return (Operand){ OPERAND_INTEGER, .integer = value };
}

static Operand id_operand(int64_t value, int64_t none)
{
	return value == none ? MISSING : integer_operand(value);
}

Operand text_operand(const char *text)
{
	const uint8_t *bytes = (const uint8_t *)text;
	return text ? (Operand){ OPERAND_STRING, .bytes = { bytes, bytes + strlen(text) } } : MISSING;
}

static Operand operand_of(Value value)
{
	const Type *type = value.type;
	switch (type->kind) {
	case TYPE_BOOL:
	case TYPE_INTEGER:
		return (Operand){ OPERAND_INTEGER, type,
			          .integer = type->is_signed ? (Wide)(int64_t)value_bits(value)
			                                     : (Wide)value_bits(value) };
	case TYPE_REAL:
		return (Operand){ OPERAND_REAL, type, .real = value_real(value) };
	case TYPE_STRING:
		return (Operand){ OPERAND_STRING, type,
			          .bytes = unpack_bytes(&value.bytes, unpack_count(&value.bytes)) };
	case TYPE_VARIANT:
	case TYPE_OPTION: {
		Children child = value_children(value);
		return children_next(&child) ? operand_of(child.value) : MISSING;
	}
	default:
		return (Operand){ OPERAND_CONTAINER, type, .bytes = value.bytes };
	}
}

static Operand follow_path(const Node *node, Value value)
{
	for (uint32_t i = 0; i < node->step_count; i++) {
		uint64_t position = node->steps[i].position;
		if (value.type->kind == TYPE_STRUCT) {
			value = value_member_at(value, position);
			continue;
		}
		Children child = value_children(value);
		bool found;
		while ((found = children_next(&child)) && child.index < position)
			;
		if (!found || child.index != position)
			return MISSING;
		value = child.value;
	}
	return operand_of(value);
}

static bool text_fits(const Literal *literal, const char *text, size_t length)
{
	if (literal->regex)
		return g_regex_match_full(literal->regex, text, (ssize_t)length, 0, 0, NULL, NULL);
	return glob_matches(literal->glob, text, length);
}

static bool is_enum(const Operand *operand)
{
	return operand->kind == OPERAND_INTEGER && operand->type && operand->type->is_enum;
}

/* Whether a string, or a label of an enumeration, fits the pattern. */
static bool fits(const Operand *operand, const Literal *literal)
{
	if (operand->kind == OPERAND_STRING)
		return text_fits(literal, (const char *)operand->bytes.at,
		                 operand->bytes.end - operand->bytes.at);
	uint32_t position = 0;
	for (const char *label;
	     is_enum(operand) && (label = type_next_label(operand->type, operand->integer, &position));)
		if (text_fits(literal, label, strlen(label)))
			return true;
	return false;
}

static bool is_number(const Operand *operand)
{
	return operand->kind == OPERAND_INTEGER || operand->kind == OPERAND_REAL;
}

/* A single-precision field equals the constant that rounds to it. A long double holds any 64-bit integer. */
static long double real_of(const Operand *operand, const Operand *other)
{
	if (operand->kind == OPERAND_INTEGER)
		return (long double)operand->integer;
	bool rounds = !operand->type && other->kind == OPERAND_REAL && other->type && other->type->bits == 32;
	return rounds ? (float)operand->real : operand->real;
}

/* -1, 0, 1 or UNORDERED. */
static int order(const Operand *a, const Operand *b)
{
	if (a->kind == OPERAND_INTEGER && b->kind == OPERAND_INTEGER)
		return ORDER(a->integer, b->integer);
	if (is_number(a) && is_number(b)) {
		long double x = real_of(a, b), y = real_of(b, a);
		return isunordered(x, y) ? UNORDERED : ORDER(x, y);
	}
	if (a->kind != OPERAND_STRING || b->kind != OPERAND_STRING)
		return UNORDERED;
	size_t a_length = a->bytes.end - a->bytes.at, b_length = b->bytes.end - b->bytes.at;
	int difference = memcmp(a->bytes.at, b->bytes.at, MIN(a_length, b_length));
	return difference ? ORDER(difference, 0) : ORDER(a_length, b_length);
}

static bool compare(NodeKind kind, const Operand *left, Operand right, const Literal *literal)
{
	if (literal && literal->glob && (left->kind == OPERAND_STRING || is_enum(left))) {
		bool is_equal = fits(left, literal) ||
		                (is_enum(left) && literal->is_number && left->integer == literal->number);
		return is_equal == (kind == NODE_EQUAL);
	}
	if (literal && literal->is_number && is_number(left))
		right = integer_operand(literal->number);
	switch (order(left, &right)) {
	case -1:
		return kind == NODE_LESS || kind == NODE_AT_MOST || kind == NODE_UNEQUAL;
	case 0:
		return kind == NODE_EQUAL || kind == NODE_AT_MOST || kind == NODE_AT_LEAST;
	case 1:
		return kind == NODE_GREATER || kind == NODE_AT_LEAST || kind == NODE_UNEQUAL;
	default:
		return kind == NODE_UNEQUAL && is_number(left) && is_number(&right);
	}
}

/* Text within a string; or, anywhere in a list or structure, that text or an equal number. */
static bool contains(const Operand *whole, const Operand *part, const Literal *literal)
{
	if (whole->kind == OPERAND_CONTAINER) {
		if (is_number(part))
			literal = NULL;
		for (Children child = value_children((Value){ whole->type, whole->bytes });
		     children_next(&child);) {
			Operand item = operand_of(child.value);
			if (contains(&item, part, literal) || order(&item, part) == 0)
				return true;
		}
		return false;
	}
	if (literal)
		return fits(whole, literal);
	return whole->kind == OPERAND_STRING && part->kind == OPERAND_STRING &&
	       memmem(whole->bytes.at, whole->bytes.end - whole->bytes.at, part->bytes.at,
	              part->bytes.end - part->bytes.at);
}

static bool integer_fits(const Type *type, uint64_t bits, const Literal *literal)
{
	char digits[32], *end = digits + sizeof digits, *start;
	if (type->base == 16) {
		start = text_hex_before(end, bits & (UINT64_MAX >> (64 - type->bits)));
		if (text_fits(literal, start, end - start))
			return true;
	}
	bool is_negative = type->is_signed && (int64_t)bits < 0;
	uint64_t magnitude = is_negative ? -bits : bits;
	if (magnitude < literal->least_decimal)
		return false;
	start = text_decimal_before(end, magnitude);
	if (is_negative)
		*--start = '-';
	return text_fits(literal, start, end - start);
}

static bool real_fits(double real, const Literal *literal)
{
	char digits[G_ASCII_DTOSTR_BUF_SIZE];
	return text_fits(literal, digits, strlen(g_ascii_formatd(digits, sizeof digits, "%.15g", real)));
}

/* Moves past the value, unless it finds the text. */
static bool search(const Type *type, Cursor *bytes, const Literal *literal)
{
	size_t length;
	if (type->kind == TYPE_BOOL || type->kind == TYPE_INTEGER) {
		uint64_t bits = unpack_integer(bytes);
		return (type->is_enum &&
		        fits(&(Operand){ OPERAND_INTEGER, type, .integer = bits }, literal)) ||
		       (literal->may_be_in_number && integer_fits(type, bits, literal));
	}
	if (type->kind == TYPE_REAL) {
		double real = unpack_real(bytes);
		return literal->may_be_in_number && real_fits(real, literal);
	}
	if (type->kind == TYPE_STRING) {
		const char *text = unpack_string(bytes, &length);
		return text_fits(literal, text, length);
	}
	if (type->kind == TYPE_STRUCT) {
		for (uint32_t i = 0; i < type->member_count; i++)
			if (search(type->members[i].type, bytes, literal))
				return true;
		return false;
	}
	Children child = value_children((Value){ type, *bytes });
	while (children_next(&child))
		if (search(child.value.type, &(Cursor){ child.value.bytes.at, child.value.bytes.end },
		           literal))
			return true;
	*bytes = child.value.bytes;
	return false;
}

static inline bool search_in(const Value *structure, SearchScope scope, const Literal *literal)
{
	Cursor bytes = structure->bytes;
	if (scope == SEARCH_NOTHING ||
	    (scope == SEARCH_STRINGS &&
	     !glob_matches(literal->glob, (const char *)bytes.at, bytes.end - bytes.at)))
		return false;
	return search(structure->type, &bytes, literal);
}

bool search_finds_thread(const Node *node, const Thread *thread)
{
	return thread->comm && glob_matches(node->literal->glob, thread->comm, strlen(thread->comm));
}

bool search_finds_values(const Node *node, const Value *context, const Value *fields)
{
	return search_in(fields, node->scopes.fields, node->literal) ||
	       search_in(context, node->scopes.context, node->literal);
}

static Operand calculate(NodeKind kind, const Operand *a, const Operand *b)
{
	if (a->kind != OPERAND_INTEGER || b->kind != OPERAND_INTEGER)
		return MISSING;
	if (kind == NODE_BIT_AND)
		return integer_operand(a->integer & b->integer);
	if (kind == NODE_BIT_OR)
		return integer_operand(a->integer | b->integer);
	if (kind == NODE_BIT_XOR)
		return integer_operand(a->integer ^ b->integer);
	if (b->integer < 0 || b->integer > 63)
		return MISSING;
	return integer_operand(kind == NODE_SHIFT_LEFT ? (Wide)((uint64_t)a->integer << b->integer)
	                                               : a->integer >> b->integer);
}

static Operand apply_unary(NodeKind kind, Operand operand)
{
	if (operand.kind == OPERAND_INTEGER)
		return integer_operand(kind == NODE_NEGATE ? -operand.integer : ~operand.integer);
	if (operand.kind == OPERAND_REAL && kind == NODE_NEGATE)
		return (Operand){ OPERAND_REAL, operand.type, .real = -operand.real };
	return MISSING;
}

Operand node_evaluate(const Node *node, const Event *event)
{
	switch (node->kind) {
	case NODE_CONSTANT:
		return node->constant;
	case NODE_RANK:
		return integer_operand(event->rank);
	case NODE_TIME:
		return id_operand(event->time_ns, TIME_NONE);
	case NODE_CPU:
		return id_operand(event->cpu, ID_NONE);
	case NODE_PID:
		return id_operand(event->thread->pid, ID_NONE);
	case NODE_TID:
		return id_operand(event->thread->tid, ID_NONE);
	case NODE_COMM:
		return text_operand(event->thread->comm);
	case NODE_FIELD:
		return follow_path(node, event->fields);
	case NODE_CONTEXT:
		return follow_path(node, event->context);
	case NODE_NEGATE:
	case NODE_COMPLEMENT:
		return apply_unary(node->kind, node_evaluate(node->left, event));
	case NODE_BIT_AND ... NODE_SHIFT_RIGHT: {
		Operand left = node_evaluate(node->left, event), right = node_evaluate(node->right, event);
		return calculate(node->kind, &left, &right);
	}
	default:
		return integer_operand(node_holds(node, event));
	}
}

bool node_holds(const Node *node, const Event *event)
{
	Operand left, right;
	switch (node->kind) {
	case NODE_AND:
		return node_holds(node->left, event) && node_holds(node->right, event);
	case NODE_OR:
		return node_holds(node->left, event) || node_holds(node->right, event);
	case NODE_NOT:
		return !node_holds(node->left, event);
	case NODE_PRESENT:
		return node_evaluate(node->left, event).kind != OPERAND_MISSING;
	case NODE_SEARCH:
		return search_finds_thread(node, event->thread) ||
		       search_finds_values(node, &event->context, &event->fields);
	case NODE_WITHIN:
		return within_holds(node, event->fields);
	case NODE_EQUAL ... NODE_AT_LEAST:
		left = node_evaluate(node->left, event);
		return compare(node->kind, &left, node_evaluate(node->right, event), node->right->literal);
	case NODE_CONTAINS:
	case NODE_MATCHES:
		left = node_evaluate(node->left, event);
		right = node_evaluate(node->right, event);
		return contains(&left, &right, node->right->literal);
	default:
		left = node_evaluate(node, event);
		return (left.kind == OPERAND_INTEGER && left.integer != 0) ||
		       (left.kind == OPERAND_REAL && left.real != 0);
	}
}
