/* What needs the kernel's types: their names, members and subscripts. */
#include "recorder/spec/parser.h"

static bool is_tag_keyword(const Lexer *lexer)
{
	return lexer_is(lexer, "struct") || lexer_is(lexer, "union") || lexer_is(lexer, "enum");
}

static bool is_qualifier(const Lexer *lexer)
{
	return lexer_is(lexer, "const") || lexer_is(lexer, "volatile") || lexer_is(lexer, "__user");
}

bool parser_is_at_type(Parser *parser)
{
	const Lexer *lexer = &parser->lexer;
	if (lexer->kind != TOKEN_NAME || *lexer->text == '$' || scope_has(parser->scope, lexer->text))
		return false;
	return is_tag_keyword(lexer) || is_qualifier(lexer) ||
	       kernel_type(parser->scope->kernel, parser->scope->module, lexer->text);
}

const CType *parse_type(Parser *parser)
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
	for (int stars = 0; type && stars < PARSER_MAX_DEPTH && lexer_accept(&parser->lexer, "*"); stars++)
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
		return ctype_fail(parser->error, record,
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
		return ctype_fail(parser->error, index.type, "cannot be an index; cast it to a number");
	*operand = operand_dereference(emitter_of(parser),
	                               operand_binary(emitter_of(parser), TD_OP_ADD, *operand, index));
	return true;
}

bool parse_postfixes(Parser *parser, Operand *operand)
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

bool parse_member_offset(Parser *parser, const CType *record, int64_t *offset)
{
	Operand member = { .type = record, .in_memory = true };
	if (!parse_member(parser, &member) || !parse_postfixes(parser, &member))
		return false;
	*offset = member.offset;
	return member.source == TD_ZERO ||
	       td_fail(parser->error, TD_ERROR_INPUT, "the member must lie within %s itself", record->name);
}
