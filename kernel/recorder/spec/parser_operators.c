/* Values, casts and the prefix, infix and conditional operators, by precedence climbing. */
#include "recorder/spec/parser.h"

static bool parse_unary(Parser *parser, Operand *result);

static bool parse_primary(Parser *parser, Operand *result)
{
	Lexer token = parser->lexer;
	if (token.kind == TOKEN_STRING)
		return td_fail(parser->error, TD_ERROR_INPUT, "a string can only follow == or !=");
	if (token.kind != TOKEN_NAME && token.kind != TOKEN_NUMBER)
		return lexer_fail(&token, "a value", parser->error);
	lexer_advance(&parser->lexer);
	if (token.kind == TOKEN_NUMBER) {
		*result = operand_constant((int64_t)token.number);
		result->type = ctype_integer(8, token.number <= INT64_MAX);
		return true;
	}
	if (lexer_accept(&parser->lexer, "("))
		return parse_call(parser, token.text, result);
	return scope_look_up(parser->scope, token.text, result, parser->error);
}

static bool parse_parenthesised(Parser *parser, Operand *result)
{
	if (!parser_is_at_type(parser))
		return parse_expression(parser, result) && expect(parser, ")") &&
		       parse_postfixes(parser, result);
	const CType *type = parse_type(parser);
	if (!type || !expect(parser, ")") || !parse_unary(parser, result) || !need_scalar(parser, result))
		return false;
	if (!ctype_is_scalar(type))
		return ctype_fail(parser->error, type, "cannot be cast to; cast to a pointer to it");
	*result = operand_cast(emitter_of(parser), *result, type);
	return true;
}

static bool apply_prefix(Parser *parser, char prefix, Operand *operand)
{
	Emitter *emitter = emitter_of(parser);
	if (prefix == '&') {
		if (!operand->in_memory || operand->bit_size)
			return td_fail(parser->error, TD_ERROR_INPUT,
			               "'&' needs something that has an address");
		*operand = operand_address(arena_of(parser), *operand);
		return true;
	}
	if (prefix == '*' ? !need_pointer(parser, operand) : !need_scalar(parser, operand))
		return false;
	if (prefix == '*')
		*operand = operand_dereference(emitter, *operand);
	else if (prefix == '!')
		*operand = operand_binary(emitter, TD_OP_EQUAL, *operand, operand_constant(0));
	else
		*operand = operand_binary(emitter, prefix == '-' ? TD_OP_MULTIPLY : TD_OP_XOR, *operand,
		                          operand_constant(-1));
	return true;
}

static bool descend(Parser *parser, bool (*parse)(Parser *parser, Operand *result), Operand *result)
{
	if (parser->depth == PARSER_MAX_DEPTH)
		return td_fail(parser->error, TD_ERROR_LIMIT, "the expression nests too deeply; simplify it");
	parser->depth++;
	bool is_parsed = parse(parser, result);
	parser->depth--;
	return is_parsed;
}

static bool parse_unary(Parser *parser, Operand *result)
{
	Lexer *lexer = &parser->lexer;
	char prefix = *lexer->text;
	if (lexer_accept(lexer, "("))
		return descend(parser, parse_parenthesised, result);
	if (lexer->kind != TOKEN_OTHER || lexer->text[1] || !strchr("*&-!~", prefix))
		return parse_primary(parser, result) && parse_postfixes(parser, result);
	lexer_advance(lexer);
	return descend(parser, parse_unary, result) && apply_prefix(parser, prefix, result);
}

typedef struct {
	const char *text;
	int precedence;
	enum td_op op; /* TD_OP_JUMP_IF for && and || */
	bool is_swapped;
} Operator;

static const Operator *find_operator(const Lexer *lexer)
{
	static const Operator operators[] = {
		{ "||", 1, TD_OP_JUMP_IF, false },     { "&&", 2, TD_OP_JUMP_IF, false },
		{ "|", 3, TD_OP_OR, false },           { "^", 4, TD_OP_XOR, false },
		{ "&", 5, TD_OP_AND, false },          { "==", 6, TD_OP_EQUAL, false },
		{ "!=", 6, TD_OP_NOT_EQUAL, false },   { "<", 7, TD_OP_LESS, false },
		{ ">", 7, TD_OP_LESS, true },          { ">=", 7, TD_OP_NOT_LESS, false },
		{ "<=", 7, TD_OP_NOT_LESS, true },     { "<<", 8, TD_OP_SHIFT_LEFT, false },
		{ ">>", 8, TD_OP_SHIFT_RIGHT, false }, { "+", 9, TD_OP_ADD, false },
		{ "-", 9, TD_OP_SUBTRACT, false },     { "*", 10, TD_OP_MULTIPLY, false },
		{ "/", 10, TD_OP_DIVIDE, false },      { "%", 10, TD_OP_REMAINDER, false },
	};
	for (size_t i = 0; lexer->kind == TOKEN_OTHER && i < G_N_ELEMENTS(operators); i++)
		if (lexer_is(lexer, operators[i].text))
			return &operators[i];
	return NULL;
}

static bool compare_string(Parser *parser, const Operator *infix, Operand *operand)
{
	const CType *type = operand->type;
	if (infix->op != TD_OP_EQUAL && infix->op != TD_OP_NOT_EQUAL)
		return td_fail(parser->error, TD_ERROR_INPUT, "a string can only follow == or !=");
	if (type->kind != CTYPE_POINTER || type->target->size > 1)
		return ctype_fail(parser->error, type, "is no string; cast it to 'char *'");
	*operand = operand_compare_string(emitter_of(parser), infix->op, *operand, parser->lexer.text);
	lexer_advance(&parser->lexer);
	return true;
}

static bool parse_binary(Parser *parser, int lowest, Operand *left);

static void move_truth(Emitter *emitter, Operand operand, uint8_t destination)
{
	emit(emitter, (Instruction){ .op = TD_OP_NOT_EQUAL,
	                             .dst = destination,
	                             .a = operand_to_source(emitter, operand) });
}

static bool parse_logical(Parser *parser, const Operator *infix, Operand *left)
{
	Emitter *emitter = emitter_of(parser);
	uint8_t answer = emitter_new_pinned(emitter);
	move_truth(emitter, *left, answer);
	guint decided = emit_jump(emitter, *infix->text == '&' ? TD_IF_ZERO : TD_IF_NOT_ZERO, answer);
	Operand right = { 0 };
	if (!parse_binary(parser, infix->precedence + 1, &right) || !need_scalar(parser, &right))
		return false;
	move_truth(emitter, right, answer);
	emitter_land(emitter, decided);
	emitter_unpin(emitter, answer);
	*left = operand_in(answer, &ctype_bool);
	return true;
}

static bool parse_right_side(Parser *parser, const Operator *infix, Operand *left)
{
	if (infix->op == TD_OP_JUMP_IF)
		return parse_logical(parser, infix, left);
	if (parser->lexer.kind == TOKEN_STRING)
		return compare_string(parser, infix, left);
	Operand right = { 0 };
	if (!parse_binary(parser, infix->precedence + 1, &right) || !need_scalar(parser, &right))
		return false;
	if (infix->op == TD_OP_ADD && left->type->kind == CTYPE_POINTER && right.type->kind == CTYPE_POINTER)
		return td_fail(parser->error, TD_ERROR_INPUT,
		               "two pointers cannot be added; cast one to a number");
	*left = operand_binary(emitter_of(parser), infix->op, infix->is_swapped ? right : *left,
	                       infix->is_swapped ? *left : right);
	return true;
}

static bool parse_binary(Parser *parser, int lowest, Operand *left)
{
	if (!parse_unary(parser, left))
		return false;
	for (const Operator *infix; (infix = find_operator(&parser->lexer)) && infix->precedence >= lowest;) {
		lexer_advance(&parser->lexer);
		if (!need_scalar(parser, left) || !parse_right_side(parser, infix, left))
			return false;
	}
	return true;
}

static bool parse_conditional(Parser *parser, Operand *result)
{
	if (!parse_binary(parser, 1, result))
		return false;
	if (!lexer_accept(&parser->lexer, "?"))
		return true;
	if (!need_scalar(parser, result))
		return false;
	Emitter *emitter = emitter_of(parser);
	guint to_else = emit_jump(emitter, TD_IF_ZERO, operand_to_source(emitter, *result));
	uint8_t answer = emitter_new_pinned(emitter);
	Operand yes = { 0 }, no = { 0 };
	if (!parse_scalar(parser, &yes) || !expect(parser, ":"))
		return false;
	operand_move(emitter, yes, answer);
	guint to_end = emit_jump(emitter, TD_IF_ZERO, TD_ZERO);
	emitter_land(emitter, to_else);
	if (!parse_scalar(parser, &no))
		return false;
	operand_move(emitter, no, answer);
	emitter_land(emitter, to_end);
	emitter_unpin(emitter, answer);
	*result = operand_in(answer, yes.type == no.type ? yes.type : operand_common_type(yes.type, no.type));
	return true;
}

bool parse_expression(Parser *parser, Operand *result)
{
	return descend(parser, parse_conditional, result);
}

bool parse_scalar(Parser *parser, Operand *result)
{
	return parse_expression(parser, result) && need_scalar(parser, result);
}
