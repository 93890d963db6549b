#include "recorder/spec/expression.h"

#include "recorder/spec/lexer.h"
#include "recorder/spec/macro.h"

enum {
	MAX_DEPTH = 64
};

typedef struct {
	Scope *scope;
	Lexer lexer;
	int depth;
	GError **error;
} Parser;

static bool parse_expression(Parser *parser, Operand *result);
static bool parse_unary(Parser *parser, Operand *result);

static Emitter *emitter_of(Parser *parser)
{
	return &parser->scope->emitter;
}

static Arena *arena_of(Parser *parser)
{
	return kernel_arena(parser->scope->kernel);
}

static bool expect(Parser *parser, const char *text)
{
	return lexer_expect(&parser->lexer, text, parser->error);
}

static bool fail_type(GError **error, const CType *type, const char *complaint)
{
	g_autofree char *name = ctype_declare(type, "");
	return td_fail(error, TD_ERROR_INPUT, "'%s' %s", name, complaint);
}

bool expression_need_scalar(Scope *scope, Operand *operand, GError **error)
{
	*operand = operand_decay(kernel_arena(scope->kernel), *operand);
	return ctype_is_scalar(operand->type) ||
	       fail_type(error, operand->type,
	                 "is no number or pointer; name a member, cast it, or take its address");
}

static bool need_scalar(Parser *parser, Operand *operand)
{
	return expression_need_scalar(parser->scope, operand, parser->error);
}

static bool need_pointer(Parser *parser, Operand *operand)
{
	*operand = operand_decay(arena_of(parser), *operand);
	return operand->type->kind == CTYPE_POINTER ||
	       fail_type(parser->error, operand->type,
	                 operand->type->kind == CTYPE_RECORD ? "is no pointer; write '.' for its members"
	                                                     : "is no pointer; cast it to one");
}

static bool parse_scalar(Parser *parser, Operand *result)
{
	return parse_expression(parser, result) && need_scalar(parser, result);
}

static bool is_tag_keyword(const Lexer *lexer)
{
	return lexer_is(lexer, "struct") || lexer_is(lexer, "union") || lexer_is(lexer, "enum");
}

static bool is_qualifier(const Lexer *lexer)
{
	return lexer_is(lexer, "const") || lexer_is(lexer, "volatile") || lexer_is(lexer, "__user");
}

static bool begins_type(Parser *parser)
{
	const Lexer *lexer = &parser->lexer;
	if (lexer->kind != TOKEN_NAME || *lexer->text == '$' || scope_has(parser->scope, lexer->text))
		return false;
	return is_tag_keyword(lexer) || is_qualifier(lexer) ||
	       kernel_type(parser->scope->kernel, parser->scope->module, lexer->text);
}

static const CType *parse_type(Parser *parser)
{
	g_autoptr(GString) name = g_string_new(NULL);
	for (; parser->lexer.kind == TOKEN_NAME; lexer_advance(&parser->lexer))
		if (!is_qualifier(&parser->lexer))
			g_string_append_printf(name, "%s%s", name->len ? " " : "", parser->lexer.text);
	const CType *type = kernel_type(parser->scope->kernel, parser->scope->module, name->str);
	if (!name->len)
		lexer_fail(&parser->lexer, "a type", parser->error);
	else if (!type)
		td_fail(parser->error, TD_ERROR_INPUT,
		        "the kernel has no type '%s'; check the name, or load its module", name->str);
	for (int stars = 0; type && stars < MAX_DEPTH && lexer_accept(&parser->lexer, "*"); stars++)
		type = ctype_pointer_to(arena_of(parser), type);
	return type;
}

/* A structure that was only declared where the pointer to it was may be defined elsewhere. */
static const CType *complete(Parser *parser, const CType *type)
{
	if (type->kind != CTYPE_RECORD || type->load_members)
		return type;
	const CType *defined = kernel_type(parser->scope->kernel, parser->scope->module, type->tag);
	return defined ? defined : type;
}

static bool parse_member(Parser *parser, Operand *operand)
{
	const CType *record = complete(parser, operand->type);
	const char *name = parser->lexer.text;
	CMember member;
	if (parser->lexer.kind != TOKEN_NAME)
		return lexer_fail(&parser->lexer, "the name of a member", parser->error);
	if (record->kind != CTYPE_RECORD)
		return fail_type(parser->error, record,
		                 record->kind == CTYPE_POINTER
		                         ? "is a pointer; write '->' for its members"
		                         : "has no members; cast it to the structure that it is");
	if (!ctype_find_member(record, name, &member)) {
		g_autofree char *hint = ctype_suggest_member(record, name);
		return td_fail(parser->error, TD_ERROR_INPUT, "%s has no member '%s'%s", record->name, name,
		               hint);
	}
	*operand = operand_member(*operand, &member);
	lexer_advance(&parser->lexer);
	return true;
}

static bool parse_subscript(Parser *parser, Operand *operand)
{
	Operand index = { 0 };
	if (!need_pointer(parser, operand) || !parse_scalar(parser, &index) || !expect(parser, "]"))
		return false;
	if (index.type->kind == CTYPE_POINTER)
		return fail_type(parser->error, index.type, "cannot be an index; cast it to a number");
	*operand = operand_dereference(emitter_of(parser),
	                               operand_binary(emitter_of(parser), TD_OP_ADD, *operand, index));
	return true;
}

static bool parse_postfixes(Parser *parser, Operand *operand)
{
	for (bool is_fine = true; is_fine;) {
		if (lexer_accept(&parser->lexer, "[")) {
			is_fine = parse_subscript(parser, operand);
		} else if (lexer_accept(&parser->lexer, ".")) {
			is_fine = parse_member(parser, operand);
		} else if (lexer_accept(&parser->lexer, "->")) {
			if (!need_pointer(parser, operand))
				return false;
			*operand = operand_dereference(emitter_of(parser), *operand);
			is_fine = parse_member(parser, operand);
		} else {
			return true;
		}
	}
	return false;
}

static bool parse_member_offset(Parser *parser, const CType *record, int64_t *offset)
{
	Operand member = { .type = record, .in_memory = true };
	if (!parse_member(parser, &member) || !parse_postfixes(parser, &member))
		return false;
	*offset = member.offset;
	return member.source == TD_ZERO ||
	       td_fail(parser->error, TD_ERROR_INPUT, "the member must lie within %s itself", record->name);
}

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

static bool parse_call(Parser *parser, const char *name, Operand *result)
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
	if (!begins_type(parser))
		return parse_expression(parser, result) && expect(parser, ")") &&
		       parse_postfixes(parser, result);
	const CType *type = parse_type(parser);
	if (!type || !expect(parser, ")") || !parse_unary(parser, result) || !need_scalar(parser, result))
		return false;
	if (!ctype_is_scalar(type))
		return fail_type(parser->error, type, "cannot be cast to; cast to a pointer to it");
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
	if (parser->depth == MAX_DEPTH)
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
	if (infix->precedence != 6)
		return td_fail(parser->error, TD_ERROR_INPUT, "a string can only follow == or !=");
	if (type->kind != CTYPE_POINTER || type->target->size > 1)
		return fail_type(parser->error, type, "is no string; cast it to 'char *'");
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

static bool parse_expression(Parser *parser, Operand *result)
{
	return descend(parser, parse_conditional, result);
}

static Parser start(Scope *scope, const char *text, GError **error)
{
	Parser parser = { .scope = scope, .error = error };
	lexer_init(&parser.lexer, text);
	return parser;
}

static bool finish(Parser *parser)
{
	return parser->lexer.kind == TOKEN_END ||
	       lexer_fail(&parser->lexer, "an operator or the end", parser->error);
}

bool expression_compile(Scope *scope, const char *text, Operand *result, GError **error)
{
	/* Most expressions are one variable, and the ready sets have a thousand of those. */
	if (scope_has(scope, text))
		return scope_look_up(scope, text, result, error);
	g_autofree char *expanded = macro_expand(scope->document, text, error);
	if (!expanded)
		return false;
	Emitter before = scope->emitter;
	Parser parser = start(scope, expanded, error);
	if (parse_expression(&parser, result) && finish(&parser))
		return true;
	emitter_rewind(&scope->emitter, &before);
	return false;
}

bool expression_compile_scalar(Scope *scope, const char *text, Operand *result, GError **error)
{
	return expression_compile(scope, text, result, error) && expression_need_scalar(scope, result, error);
}

const CType *expression_parse_type(Scope *scope, const char *text, GError **error)
{
	Parser parser = start(scope, text, error);
	const CType *type = parse_type(&parser);
	return type && finish(&parser) ? type : NULL;
}

bool expression_parse_member(Scope *scope, const CType *record, const char *text, int64_t *offset,
                             GError **error)
{
	Parser parser = start(scope, text, error);
	return parse_member_offset(&parser, record, offset) && finish(&parser);
}
