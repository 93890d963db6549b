#include "view/render/condition.h"

#include "base/order.h"
#include "view/render/fields.h"
#include "view/render/number.h"

#define MAX_DEPTH 32

typedef struct {
	const char *at;
	Resolver resolve;
	void *context;
	int depth;
	const char *expected; /* at the first fault */
	const char *fault;
} Parser;

static void clear_operand(Operand *operand)
{
	g_free(operand->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Operand, clear_operand)

static void expect(Parser *parser, const char *what)
{
	if (!parser->expected) {
		parser->expected = what;
		parser->fault = parser->at;
	}
	parser->at = "";
}

static bool accept(Parser *parser, const char *token)
{
	parser->at += strspn(parser->at, " \t\n");
	size_t length = strlen(token);
	if (strncmp(parser->at, token, length) != 0)
		return false;
	char next = parser->at[length];
	if ((g_ascii_isalpha(*token) && (g_ascii_isalnum(next) || next == '_')) ||
	    (g_str_equal(token, "&") && next == '&'))
		return false;
	parser->at += length;
	return true;
}

static char *take_until(Parser *parser, const char *closer, const char *what)
{
	const char *start = parser->at;
	const char *end = strstr(start, closer);
	if (!end) {
		expect(parser, what);
		return g_strdup("");
	}
	parser->at = end + strlen(closer);
	return g_strndup(start, end - start);
}

static Operand resolve(Parser *parser, const char *expression)
{
	return parser->resolve && !parser->expected ? parser->resolve(parser->context, expression)
	                                            : (Operand){ 0 };
}

static Operand parse_operand(Parser *parser)
{
	if (accept(parser, "\"") || accept(parser, "'"))
		return (Operand){ .text = take_until(parser, parser->at[-1] == '"' ? "\"" : "'",
			                             "a closing quote") };
	/* Editors curl the quotes that are typed into them. */
	if (accept(parser, "“"))
		return (Operand){ .text = take_until(parser, "”", "a closing quote") };
	if (accept(parser, "{{")) {
		g_autofree char *expression = take_until(parser, "}}", "}}");
		return resolve(parser, g_strstrip(expression));
	}
	g_autofree char *word = g_strndup(parser->at, strcspn(parser->at, " \t\n()=!<>&|"));
	bool is_number = g_ascii_isdigit(word[*word == '-']);
	if (!is_number && !fields_is_path(word)) {
		expect(parser, "a field, a number or quoted text");
		return (Operand){ 0 };
	}
	parser->at += strlen(word);
	return is_number ? (Operand){ .text = g_steal_pointer(&word) } : resolve(parser, word);
}

static bool parse_real(const char *text, double *value)
{
	char *end;
	*value = g_ascii_strtod(text, &end);
	return end != text && !*end;
}

static int order(const Operand *left, const Operand *right)
{
	Wide a, b;
	double x, y;
	if (number_parse(left->text, &a) && number_parse(right->text, &b))
		return ORDER(a, b);
	if (parse_real(left->text, &x) && parse_real(right->text, &y))
		return ORDER(x, y);
	const char *label = dom_get(left->node, "label");
	const char *text = label ? label : left->text;
	return g_pattern_match_simple(right->text, text) && !strchr(right->text, '?')
	               ? 0
	               : strcmp(text, right->text);
}

/* An operand, with the mask that may follow it. */
static Operand parse_masked(Parser *parser)
{
	Operand value = parse_operand(parser);
	if (!accept(parser, "&"))
		return value;
	g_auto(Operand) bits = value;
	g_auto(Operand) mask = parse_operand(parser);
	Wide a, b;
	if (!bits.text || !mask.text || !number_parse(bits.text, &a) || !number_parse(mask.text, &b))
		return (Operand){ 0 };
	return (Operand){ .text = g_strdup_printf("%" G_GUINT64_FORMAT, (uint64_t)(a & b)) };
}

static bool is_true(const Operand *operand)
{
	Wide value;
	if (!operand->text)
		return false;
	return number_parse(operand->text, &value) ? value != 0 : *operand->text != '\0';
}

static bool parse_comparison(Parser *parser)
{
	static const struct {
		const char *token;
		bool if_less, if_equal, if_greater;
	} operators[] = {
		{ "==", 0, 1, 0 }, { "!=", 1, 0, 1 }, { "<=", 1, 1, 0 }, { ">=", 0, 1, 1 },
		{ "<", 1, 0, 0 },  { ">", 0, 0, 1 },  { "=", 0, 1, 0 },
	};
	bool is_about_item = accept(parser, "changed");
	g_auto(Operand) left = is_about_item ? resolve(parser, ".") : parse_masked(parser);
	if (is_about_item || accept(parser, "changed"))
		return left.node && fields_changed(left.node);
	if (accept(parser, "present"))
		return left.text;
	if (accept(parser, "contains")) {
		g_auto(Operand) right = parse_operand(parser);
		return left.text && right.text && strstr(left.text, right.text);
	}
	for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
		if (!accept(parser, operators[i].token))
			continue;
		g_auto(Operand) right = parse_masked(parser);
		if (!left.text || !right.text)
			return false;
		int sign = order(&left, &right);
		return sign < 0   ? operators[i].if_less
		       : sign > 0 ? operators[i].if_greater
		                  : operators[i].if_equal;
	}
	return is_true(&left);
}

static bool parse_any(Parser *parser);

static bool parse_term(Parser *parser)
{
	bool is_negated = false;
	while (accept(parser, "!") || accept(parser, "not"))
		is_negated = !is_negated;
	if (!accept(parser, "("))
		return parse_comparison(parser) != is_negated;
	if (++parser->depth > MAX_DEPTH)
		expect(parser, "fewer parentheses");
	bool holds = parse_any(parser);
	parser->depth--;
	if (!accept(parser, ")"))
		expect(parser, "a closing parenthesis");
	return holds != is_negated;
}

static bool parse_all(Parser *parser)
{
	bool holds = parse_term(parser);
	while (accept(parser, "&&") || accept(parser, "and"))
		holds &= parse_term(parser);
	return holds;
}

static bool parse_any(Parser *parser)
{
	bool holds = parse_all(parser);
	while (accept(parser, "||") || accept(parser, "or"))
		holds |= parse_all(parser);
	return holds;
}

bool condition_test(const char *text, Resolver resolver, void *context, GError **error)
{
	Parser parser = { .at = text, .resolve = resolver, .context = context };
	bool holds = parse_any(&parser);
	if (*parser.at)
		expect(&parser, "a comparison, 'and' or 'or'");
	if (!parser.expected)
		return holds;
	return td_fail(error, TD_ERROR_INPUT, "in the condition '%s', expected %s %s%s%s", text,
	               parser.expected, *parser.fault ? "at '" : "at the end", parser.fault,
	               *parser.fault ? "'" : "");
}
