/* An event class in the store's terms, exactly as the libbabeltrace2 reader would describe it. */
#include "ingest/class_json.h"
#include "ingest/ctf/plan.h"

static json_t *describe_field(const CtfField *field);

static json_t *add_members(json_t *members, const CtfField *field, bool (*is_wanted)(const CtfMember *))
{
	for (uint32_t i = 0; field && i < field->member_count; i++)
		if (!is_wanted || is_wanted(&field->members[i]))
			class_json_add_member(members, field->members[i].name,
			                      describe_field(field->members[i].field));
	return members;
}

static json_t *labels_of(const CtfField *field)
{
	json_t *labels = field->is_enum ? json_array() : NULL;
	for (uint32_t i = 0; labels && i < field->labels.count; i++) {
		const CtfRange *label = &field->labels.items[i];
		class_json_add_label(labels, label->name, label->low, label->high);
	}
	return labels;
}

static json_t *describe_field(const CtfField *field)
{
	switch (field->kind) {
	case CTF_INTEGER:
	case CTF_VARINT:
		return class_json_integer(field->is_signed, field->bits, field->base, labels_of(field));
	case CTF_BIT_ARRAY:
		return class_json_bit_array(field->bits, labels_of(field));
	case CTF_REAL:
		return class_json_real(MAX(field->bits, 32));
	case CTF_BOOL:
		return class_json_plain("bool");
	case CTF_STRING:
	case CTF_TEXT:
		return class_json_plain("string");
	case CTF_ARRAY:
	case CTF_OPTION:
		return class_json_container(field->kind == CTF_ARRAY ? "array" : "option",
		                            describe_field(field->item));
	default:
		return class_json_compound(field->kind == CTF_STRUCT ? "struct" : "variant",
		                           add_members(json_array(), field, NULL));
	}
}

char *event_plan_describe(const EventPlan *plan)
{
	const CtfEventClass *class = plan->class;
	json_t *context =
	        add_members(json_array(), plan->stream->class->packet_context, plan_shows_in_context);
	add_members(context, plan->stream->class->common_context, NULL);
	add_members(context, class->own_context, NULL);
	return class_json_event(class->name, class->uri, context,
	                        add_members(json_array(), class->payload, NULL));
}
