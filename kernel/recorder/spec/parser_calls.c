/* The few functions that an expression may call. */
#include "recorder/spec/parser.h"

static bool parse_container_of(Parser *parser, Operand *result)
{
	if (!parse_scalar(parser, result) || !expect(parser, ","))
		return false;
	const CType *record = parse_type(parser);
	int64_t offset;
	if (!record || !expect(parser, ",") || !parse_member_offset(parser, record, &offset))
		return false;
	Operand number = operand_cast(emitter_of(parser), *result, ctype_integer(8, false));
	*result = operand_binary(emitter_of(parser), TD_OP_SUBTRACT, number, operand_constant(offset));
	result->type = ctype_pointer_to(arena_of(parser), record);
	return true;
}

static bool parse_sizeof(Parser *parser, Operand *result)
{
	const CType *type = parse_type(parser);
	*result = operand_constant(type ? type->size : 0);
	return type != NULL;
}

static bool parse_per_cpu(Parser *parser, Operand *result)
{
	Operand variable = { 0 }, cpu = { 0 };
	if (parser->lexer.kind != TOKEN_NAME)
		return lexer_fail(&parser->lexer, "the name of a per-CPU variable", parser->error);
	if (!scope_look_up_per_cpu(parser->scope, parser->lexer.text, &variable, parser->error))
		return false;
	lexer_advance(&parser->lexer);
	if (!expect(parser, ",") || !parse_scalar(parser, &cpu))
		return false;
	Operand pointer = scope_cpu_copy(parser->scope, operand_address(arena_of(parser), variable), cpu);
	*result = operand_dereference(emitter_of(parser), pointer);
	return true;
}

static bool parse_per_cpu_ptr(Parser *parser, Operand *result)
{
	Operand cpu = { 0 };
	if (!parse_expression(parser, result) || !need_pointer(parser, result) || !expect(parser, ",") ||
	    !parse_scalar(parser, &cpu))
		return false;
	*result = scope_cpu_copy(parser->scope, *result, cpu);
	return true;
}

static bool parse_entry(Parser *parser, Operand *result)
{
	Scope *scope = parser->scope;
	if (!scope->entry)
		return td_fail(parser->error, TD_ERROR_INPUT, "$entry() works only in a function's <return>");
	Emitter before = scope->entry->emitter;
	parser->scope = scope->entry;
	bool is_parsed = parse_expression(parser, result);
	parser->scope = scope;
	if (is_parsed) {
		*result = operand_decay(arena_of(parser), *result);
		if (scope_carry(scope, result, parser->error))
			return true;
	}
	emitter_rewind(&scope->entry->emitter, &before);
	return false;
}

static bool parse_operation(Parser *parser, enum td_op op, uint8_t size, Operand *result)
{
	if (!parse_scalar(parser, result))
		return false;
	Instruction instruction = { .op = op,
		                    .a = operand_to_source(emitter_of(parser), *result),
		                    .size = size };
	*result = operand_in(emit_result(emitter_of(parser), instruction), ctype_integer(size, false));
	return true;
}

bool parse_call(Parser *parser, const char *name, Operand *result)
{
	static const struct {
		const char *name;
		bool (*parse)(Parser *parser, Operand *result);
		enum td_op op;
		uint8_t size;
	} functions[] = {
		{ "container_of", .parse = parse_container_of },
		{ "sizeof", .parse = parse_sizeof },
		{ "per_cpu", .parse = parse_per_cpu },
		{ "per_cpu_ptr", .parse = parse_per_cpu_ptr },
		{ "$entry", .parse = parse_entry },
		{ "fls", NULL, TD_OP_LAST_BIT, 4 },
		{ "be16_to_cpu", NULL, TD_OP_SWAP, 2 },
		{ "be32_to_cpu", NULL, TD_OP_SWAP, 4 },
		{ "be64_to_cpu", NULL, TD_OP_SWAP, 8 },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
		if (!g_str_equal(name, functions[i].name))
			continue;
		bool is_parsed = functions[i].parse ? functions[i].parse(parser, result)
		                                    : parse_operation(parser, functions[i].op,
		                                                      functions[i].size, result);
		return is_parsed && expect(parser, ")");
	}
	return td_fail(parser->error, TD_ERROR_INPUT,
	               "a probe cannot call %s(); it has container_of, sizeof, per_cpu, per_cpu_ptr, $entry, "
	               "fls and "
	               "be16_to_cpu to be64_to_cpu",
	               name);
}
