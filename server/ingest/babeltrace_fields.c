#include "ingest/babeltrace.h"
#include "ingest/class_json.h"

typedef enum {
	PLAN_NOTHING,
	PLAN_BOOL,
	PLAN_BIT_ARRAY,
	PLAN_UNSIGNED,
	PLAN_SIGNED,
	PLAN_FLOAT,
	PLAN_DOUBLE,
	PLAN_STRING,
	PLAN_BLOB,
	PLAN_STRUCT,
	PLAN_VARIANT,
	PLAN_ARRAY,
	PLAN_OPTION,
} PlanKind;

struct FieldPlan {
	PlanKind kind;
	uint32_t bits;
	uint32_t child_count;
	FieldPlan *children;
};

static json_t *plan_field(FieldPlan *plan, const bt_field_class *class);

static void add_signed_labels(json_t *labels, const bt_field_class *class, uint64_t index)
{
	const bt_field_class_enumeration_signed_mapping *mapping =
	        bt_field_class_enumeration_signed_borrow_mapping_by_index_const(class, index);
	const bt_integer_range_set_signed *ranges =
	        bt_field_class_enumeration_signed_mapping_borrow_ranges_const(mapping);
	for (uint64_t i = 0;
	     i < bt_integer_range_set_get_range_count(bt_integer_range_set_signed_as_range_set_const(ranges));
	     i++) {
		const bt_integer_range_signed *range =
		        bt_integer_range_set_signed_borrow_range_by_index_const(ranges, i);
		class_json_add_label(
		        labels,
		        bt_field_class_enumeration_mapping_get_label(
		                bt_field_class_enumeration_signed_mapping_as_mapping_const(mapping)),
		        bt_integer_range_signed_get_lower(range), bt_integer_range_signed_get_upper(range));
	}
}

static void add_unsigned_ranges(json_t *labels, const char *name, const bt_integer_range_set_unsigned *ranges)
{
	for (uint64_t i = 0; i < bt_integer_range_set_get_range_count(
	                                 bt_integer_range_set_unsigned_as_range_set_const(ranges));
	     i++) {
		const bt_integer_range_unsigned *range =
		        bt_integer_range_set_unsigned_borrow_range_by_index_const(ranges, i);
		class_json_add_label(labels, name, bt_integer_range_unsigned_get_lower(range),
		                     bt_integer_range_unsigned_get_upper(range));
	}
}

static void add_unsigned_labels(json_t *labels, const bt_field_class *class, uint64_t index)
{
	const bt_field_class_enumeration_unsigned_mapping *mapping =
	        bt_field_class_enumeration_unsigned_borrow_mapping_by_index_const(class, index);
	add_unsigned_ranges(labels,
	                    bt_field_class_enumeration_mapping_get_label(
	                            bt_field_class_enumeration_unsigned_mapping_as_mapping_const(mapping)),
	                    bt_field_class_enumeration_unsigned_mapping_borrow_ranges_const(mapping));
}

static json_t *flags_of(G_GNUC_UNUSED const bt_field_class *class)
{
	json_t *flags = NULL;
#if BABELTRACE_READS_CTF2
	for (uint64_t i = 0; i < bt_field_class_bit_array_get_flag_count(class); i++) {
		const bt_field_class_bit_array_flag *flag =
		        bt_field_class_bit_array_borrow_flag_by_index_const(class, i);
		flags = flags ? flags : json_array();
		add_unsigned_ranges(flags, bt_field_class_bit_array_flag_get_label(flag),
		                    bt_field_class_bit_array_flag_borrow_index_ranges_const(flag));
	}
#endif
	return flags;
}

static bool is_a(const bt_field_class *class, bt_field_class_type type)
{
	return bt_field_class_type_is(bt_field_class_get_type(class), type);
}

static json_t *plan_integer(FieldPlan *plan, const bt_field_class *class)
{
	bool is_signed = is_a(class, BT_FIELD_CLASS_TYPE_SIGNED_INTEGER);
	plan->kind = is_signed ? PLAN_SIGNED : PLAN_UNSIGNED;
	plan->bits = bt_field_class_integer_get_field_value_range(class);
	json_t *labels = is_a(class, BT_FIELD_CLASS_TYPE_ENUMERATION) ? json_array() : NULL;
	for (uint64_t i = 0; labels && i < bt_field_class_enumeration_get_mapping_count(class); i++)
		(is_signed ? add_signed_labels : add_unsigned_labels)(labels, class, i);
	return class_json_integer(is_signed, plan->bits,
	                          bt_field_class_integer_get_preferred_display_base(class), labels);
}

static void add_children(FieldPlan *plan, PlanKind kind, uint64_t count)
{
	*plan = (FieldPlan){ .kind = kind, .child_count = count, .children = g_new0(FieldPlan, count) };
}

static void plan_member(FieldPlan *plan, const char *name, const bt_field_class *class, json_t *members)
{
	class_json_add_member(members, name, plan_field(plan, class));
}

static void plan_structure(FieldPlan *plan, const bt_field_class *class, const char *left_out,
                           json_t *members)
{
	add_children(plan, PLAN_STRUCT, bt_field_class_structure_get_member_count(class));
	for (uint32_t i = 0; i < plan->child_count; i++) {
		const bt_field_class_structure_member *member =
		        bt_field_class_structure_borrow_member_by_index_const(class, i);
		const char *name = bt_field_class_structure_member_get_name(member);
		if (g_strcmp0(name, left_out) != 0)
			plan_member(&plan->children[i], name,
			            bt_field_class_structure_member_borrow_field_class_const(member),
			            members);
	}
}

static void plan_variant(FieldPlan *plan, const bt_field_class *class, json_t *members)
{
	add_children(plan, PLAN_VARIANT, bt_field_class_variant_get_option_count(class));
	for (uint32_t i = 0; i < plan->child_count; i++) {
		const bt_field_class_variant_option *option =
		        bt_field_class_variant_borrow_option_by_index_const(class, i);
		plan_member(&plan->children[i], bt_field_class_variant_option_get_name(option),
		            bt_field_class_variant_option_borrow_field_class_const(option), members);
	}
}

static json_t *plan_container(FieldPlan *plan, const bt_field_class *class)
{
	if (is_a(class, BT_FIELD_CLASS_TYPE_ARRAY)) {
		add_children(plan, PLAN_ARRAY, 1);
		return class_json_container(
		        "array", plan_field(plan->children,
		                            bt_field_class_array_borrow_element_field_class_const(class)));
	}
	if (is_a(class, BT_FIELD_CLASS_TYPE_OPTION)) {
		add_children(plan, PLAN_OPTION, 1);
		return class_json_container(
		        "option",
		        plan_field(plan->children, bt_field_class_option_borrow_field_class_const(class)));
	}
	json_t *members = json_array();
	bool is_variant = is_a(class, BT_FIELD_CLASS_TYPE_VARIANT);
	if (is_variant)
		plan_variant(plan, class, members);
	else
		plan_structure(plan, class, NULL, members);
	return class_json_compound(is_variant ? "variant" : "struct", members);
}

static json_t *plan_field(FieldPlan *plan, const bt_field_class *class)
{
	if (is_a(class, BT_FIELD_CLASS_TYPE_INTEGER))
		return plan_integer(plan, class);
#if BABELTRACE_READS_CTF2
	if (is_a(class, BT_FIELD_CLASS_TYPE_BLOB)) {
		*plan = (FieldPlan){ .kind = PLAN_BLOB };
		return class_json_container("array", class_json_integer(false, 8, 16, NULL));
	}
#endif
	switch (bt_field_class_get_type(class)) {
	case BT_FIELD_CLASS_TYPE_BOOL:
		*plan = (FieldPlan){ .kind = PLAN_BOOL, .bits = 8 };
		return class_json_plain("bool");
	case BT_FIELD_CLASS_TYPE_BIT_ARRAY:
		*plan = (FieldPlan){ .kind = PLAN_BIT_ARRAY,
			             .bits = bt_field_class_bit_array_get_length(class) };
		return class_json_bit_array(plan->bits, flags_of(class));
	case BT_FIELD_CLASS_TYPE_SINGLE_PRECISION_REAL:
		*plan = (FieldPlan){ .kind = PLAN_FLOAT, .bits = 32 };
		return class_json_real(32);
	case BT_FIELD_CLASS_TYPE_DOUBLE_PRECISION_REAL:
		*plan = (FieldPlan){ .kind = PLAN_DOUBLE, .bits = 64 };
		return class_json_real(64);
	case BT_FIELD_CLASS_TYPE_STRING:
		*plan = (FieldPlan){ .kind = PLAN_STRING };
		return class_json_plain("string");
	default:
		return plan_container(plan, class);
	}
}

FieldPlan *field_plan_new(const bt_field_class *structure, const char *left_out, json_t *members)
{
	if (!structure)
		return NULL;
	FieldPlan *plan = g_new(FieldPlan, 1);
	plan_structure(plan, structure, left_out, members);
	return plan;
}

static void free_children(FieldPlan *plan)
{
	for (uint32_t i = 0; i < plan->child_count; i++)
		free_children(&plan->children[i]);
	g_free(plan->children);
}

void field_plan_free(FieldPlan *plan)
{
	if (plan)
		free_children(plan);
	g_free(plan);
}

static uint64_t pack_children(const FieldPlan *plan, const bt_field *field, GString *out)
{
	uint64_t bits = 0;
	if (plan->kind == PLAN_STRUCT) {
		for (uint32_t i = 0; i < plan->child_count; i++)
			bits += field_plan_pack(
			        &plan->children[i],
			        bt_field_structure_borrow_member_field_by_index_const(field, i), out);
	} else if (plan->kind == PLAN_ARRAY) {
		uint64_t length = bt_field_array_get_length(field);
		pack_count(out, length);
		for (uint64_t i = 0; i < length; i++)
			bits += field_plan_pack(plan->children,
			                        bt_field_array_borrow_element_field_by_index_const(field, i),
			                        out);
	} else if (plan->kind == PLAN_VARIANT) {
		uint64_t chosen = bt_field_variant_get_selected_option_index(field);
		pack_count(out, chosen);
		bits = field_plan_pack(&plan->children[chosen],
		                       bt_field_variant_borrow_selected_option_field_const(field), out);
	} else if (plan->kind == PLAN_OPTION) {
		const bt_field *inner = bt_field_option_borrow_field_const(field);
		pack_count(out, inner != NULL);
		bits = inner ? field_plan_pack(plan->children, inner, out) : 0;
	}
	return bits;
}

uint64_t field_plan_pack(const FieldPlan *plan, const bt_field *field, GString *out)
{
	if (!plan)
		return 0;
	switch (plan->kind) {
	case PLAN_UNSIGNED:
		pack_integer(out, bt_field_integer_unsigned_get_value(field));
		break;
	case PLAN_SIGNED:
		pack_integer(out, bt_field_integer_signed_get_value(field));
		break;
	case PLAN_BOOL:
		pack_integer(out, bt_field_bool_get_value(field) != 0);
		break;
	case PLAN_BIT_ARRAY:
		pack_integer(out, bt_field_bit_array_get_value_as_integer(field));
		break;
	case PLAN_FLOAT:
		pack_real(out, bt_field_real_single_precision_get_value(field));
		break;
	case PLAN_DOUBLE:
		pack_real(out, bt_field_real_double_precision_get_value(field));
		break;
	case PLAN_STRING: {
		/* For an empty string, version 2.0 returns an earlier event's text. The length is right. */
		uint64_t length = bt_field_string_get_length(field);
		pack_string(out, length ? bt_field_string_get_value(field) : "", length);
		return (length + 1) * 8;
	}
#if BABELTRACE_READS_CTF2
	case PLAN_BLOB: {
		uint64_t length = bt_field_blob_get_length(field);
		pack_count(out, length);
		for (uint64_t i = 0; i < length; i++)
			pack_integer(out, bt_field_blob_get_data_const(field)[i]);
		return length * 8;
	}
#endif
	default:
		return pack_children(plan, field, out);
	}
	return plan->bits;
}
