#include "base/text.h"
#include "query/lexer.h"
#include "query/position.h"

#define MAX_FILTER_BYTES 8192
#define MAX_NESTING 100

typedef struct {
	Filter *filter;
	const char *text;
	Token token;
	unsigned nesting;
	FilterSpan *fault;
	GError **error;
} Parser;

/* As in LTTng, and unlike C, the bit operators bind tighter than comparisons. */
enum {
	LEVEL_OR,
	LEVEL_AND,
	LEVEL_COMPARE,
	LEVEL_BIT_OR,
	LEVEL_BIT_XOR,
	LEVEL_BIT_AND,
	LEVEL_SHIFT,
	LEVEL_UNARY,
};

static const struct Infix {
	const char *spelling;
	NodeKind kind;
	int level;
} infixes[] = {
	{ "||", NODE_OR, LEVEL_OR },
	{ "or", NODE_OR, LEVEL_OR },
	{ "&&", NODE_AND, LEVEL_AND },
	{ "and", NODE_AND, LEVEL_AND },
	{ "==", NODE_EQUAL, LEVEL_COMPARE },
	{ "!=", NODE_UNEQUAL, LEVEL_COMPARE },
	{ "<", NODE_LESS, LEVEL_COMPARE },
	{ "<=", NODE_AT_MOST, LEVEL_COMPARE },
	{ ">", NODE_GREATER, LEVEL_COMPARE },
	{ ">=", NODE_AT_LEAST, LEVEL_COMPARE },
	{ "contains", NODE_CONTAINS, LEVEL_COMPARE },
	{ "matches", NODE_MATCHES, LEVEL_COMPARE },
	{ "present", NODE_PRESENT, LEVEL_COMPARE },
	{ "|", NODE_BIT_OR, LEVEL_BIT_OR },
	{ "^", NODE_BIT_XOR, LEVEL_BIT_XOR },
	{ "&", NODE_BIT_AND, LEVEL_BIT_AND },
	{ "<<", NODE_SHIFT_LEFT, LEVEL_SHIFT },
	{ ">>", NODE_SHIFT_RIGHT, LEVEL_SHIFT },
};

/* In the order of their NodeKinds. */
static const char *const builtins[] = { "$name", "$site", "$rank", "$time", "$cpu", "$pid", "$tid", "$comm" };

static G_GNUC_PRINTF(4, 5) Node *fail(Parser *parser, size_t start, size_t end, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *what = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	FilterSpan span = { g_utf8_strlen(parser->text, (ssize_t)start),
		            g_utf8_strlen(parser->text + start, (ssize_t)(end - start)) };
	if (parser->fault)
		*parser->fault = span;
	td_fail(parser->error, TD_ERROR_USAGE, "bad filter at column %zu: %s", span.position + 1, what);
	return NULL;
}

#define fail_at_token(parser, ...) fail(parser, (parser)->token.start, (parser)->token.end, __VA_ARGS__)
#define SPAN(parser, spanned) (int)((spanned).end - (spanned).start), (parser)->text + (spanned).start

static void advance(Parser *parser)
{
	parser->token = lexer_next(parser->text, parser->token.end);
}

static bool is_at(const Parser *parser, const char *spelling)
{
	return parser->token.end - parser->token.start == strlen(spelling) &&
	       g_str_has_prefix(parser->text + parser->token.start, spelling);
}

static const struct Infix *infix_at(const Parser *parser)
{
	for (size_t i = 0; i < G_N_ELEMENTS(infixes); i++)
		if (is_at(parser, infixes[i].spelling))
			return &infixes[i];
	return NULL;
}

static Node *new_node(Parser *parser, Node node)
{
	g_ptr_array_add(parser->filter->nodes, g_memdup2(&node, sizeof node));
	return parser->filter->nodes->pdata[parser->filter->nodes->len - 1];
}

static Literal *new_literal(Parser *parser, size_t start, size_t end, bool quoted)
{
	Literal *literal = g_new0(Literal, 1);
	g_ptr_array_add(parser->filter->literals, literal);
	lexer_read_text(literal, parser->text + start + quoted, end - start - 2 * quoted, quoted);
	Operand number;
	literal->is_number = lexer_read_number(literal->text, &number) && number.kind == OPERAND_INTEGER;
	literal->number = literal->is_number ? number.integer : 0;
	literal->may_be_in_number = !literal->text[strspn(literal->text, "0123456789abcdefABCDEFxX+-.*")];
	unsigned digits = 0;
	for (const char *at = literal->text; *at; at++)
		if (g_ascii_isalnum(*at) && ++digits > 1 && digits < 20)
			literal->least_decimal = MAX(literal->least_decimal, 1) * 10;
	return literal;
}

static void set_glob(Literal *literal, GlobMode mode)
{
	literal->glob = glob_new((const char *const *)literal->pieces, mode);
}

static bool is_single_word(const Parser *parser, const Node *node)
{
	Token first = lexer_next(parser->text, node->start);
	return first.kind == TOKEN_WORD && first.end == node->end;
}

/* Where true or false is called for, a lone word or string is text to search for. */
static Node *as_condition(Parser *parser, Node *node)
{
	if (!node)
		return NULL;
	if (node->kind >= NODE_NAME && node->kind <= NODE_CONTEXT && node->kind != NODE_FIELD)
		return fail(parser, node->start, node->end,
		            "%.*s needs a comparison, such as == or 'present', after it",
		            SPAN(parser, *node));
	if (!node->literal && !is_single_word(parser, node))
		return node;
	Literal *literal = node->literal ? node->literal : new_literal(parser, node->start, node->end, false);
	if (!literal->glob)
		set_glob(literal, GLOB_WITHIN_ANY_CASE);
	return new_node(parser,
	                (Node){ NODE_SEARCH, .literal = literal, .start = node->start, .end = node->end });
}

static Node *as_value(Parser *parser, Node *node)
{
	if (!node || node->kind != NODE_SEARCH)
		return node;
	if (g_ascii_isdigit(node->literal->text[*node->literal->text == '-']))
		return fail(parser, node->start, node->end,
		            "'%.*s' is not a number that fits 64 bits; put text in quotes",
		            SPAN(parser, *node));
	return fail(parser, node->start, node->end, "'%.*s' is not a field's name; put text in quotes",
	            SPAN(parser, *node));
}

static void step_clear(void *step)
{
	g_free(((Step *)step)->name);
}

static bool read_path(Node *node, NodeKind kind, const char *path)
{
	g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));
	g_array_set_clear_func(steps, step_clear);
	if (!lexer_read_path(path, steps))
		return false;
	node->kind = kind;
	node->step_count = steps->len;
	node->steps = g_array_steal(steps, NULL);
	return true;
}

static Node *read_builtin(Parser *parser, Node *node, const char *word)
{
	for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
		if (g_str_equal(g_str_equal(word, "$ctx.cpu_id") ? "$cpu" : word, builtins[i])) {
			node->kind = NODE_NAME + i;
			return node;
		}
	}
	if (g_str_has_prefix(word, "$ctx.") && read_path(node, NODE_CONTEXT, word + strlen("$ctx.")))
		return node;
	const char *nearest = text_nearest(word, builtins, G_N_ELEMENTS(builtins));
	if (nearest)
		return fail(parser, node->start, node->end, "there is no %s; did you mean %s?", word,
		            nearest);
	return fail(parser, node->start, node->end,
	            "there is no %s; use $name, $site, $rank, $time, $cpu, $pid, $tid, $comm or $ctx.NAME",
	            word);
}

static Node *parse_word(Parser *parser)
{
	Node *node = new_node(
	        parser, (Node){ NODE_CONSTANT, .start = parser->token.start, .end = parser->token.end });
	g_autofree char *word = g_strndup(parser->text + node->start, node->end - node->start);
	if (g_utf8_strchr("“”„‘’«", -1, g_utf8_get_char(word)))
		return fail_at_token(parser, "this is a typographic quote; write a plain \" for it");
	advance(parser);
	if (*word == '$')
		return read_builtin(parser, node, word);
	if (lexer_read_number(word, &node->constant) || read_path(node, NODE_FIELD, word))
		return node;
	if (*word == '-' && read_path(node, NODE_FIELD, word + 1))
		return new_node(parser, (Node){ NODE_NEGATE, node, .start = node->start, .end = node->end });
	node->kind = NODE_SEARCH;
	node->literal = new_literal(parser, node->start, node->end, false);
	return node;
}

static Node *parse_string(Parser *parser)
{
	Token token = parser->token;
	Literal *literal = new_literal(parser, token.start, token.end, true);
	const uint8_t *text = (const uint8_t *)literal->text;
	advance(parser);
	return new_node(parser, (Node){ NODE_CONSTANT,
	                                .constant = { OPERAND_STRING,
	                                              .bytes = { text, text + strlen(literal->text) } },
	                                .literal = literal, .start = token.start, .end = token.end });
}

static Node *unexpected(Parser *parser)
{
	if (parser->token.kind == TOKEN_OPEN_STRING)
		return fail_at_token(parser, "this string has no closing quote");
	if (is_at(parser, "="))
		return fail_at_token(parser, "write == to compare");
	if (is_at(parser, ")"))
		return fail_at_token(parser, "this ')' closes nothing");
	return fail_at_token(parser,
	                     "an operator such as == or && must come before '%.*s'; to search for several "
	                     "words, put them in quotes",
	                     SPAN(parser, parser->token));
}

static Node *parse_level(Parser *parser, int level);

static Node *parse_nested(Parser *parser, int level)
{
	if (++parser->nesting > MAX_NESTING)
		return fail_at_token(parser, "it is nested more than %d deep", MAX_NESTING);
	advance(parser);
	Node *node = parse_level(parser, level);
	parser->nesting--;
	return node;
}

static Node *parse_group(Parser *parser)
{
	Token open = parser->token;
	Node *inner = parse_nested(parser, LEVEL_OR);
	if (!inner)
		return NULL;
	if (parser->token.kind == TOKEN_END)
		return fail(parser, open.start, open.end, "this '(' is never closed");
	if (!is_at(parser, ")"))
		return unexpected(parser);
	advance(parser);
	return inner;
}

/* Whether the word is followed by what only a value can be followed by, which makes even a keyword a field.
 */
static bool is_at_operand(const Parser *parser)
{
	Parser scan = *parser;
	advance(&scan);
	const struct Infix *infix = infix_at(&scan);
	if (parser->token.kind != TOKEN_WORD || !infix || infix->level < LEVEL_COMPARE)
		return false;
	if (scan.token.kind == TOKEN_OPERATOR)
		return true;
	/* In `not matches == 1`, the second word is the field. */
	advance(&scan);
	const struct Infix *next = infix_at(&scan);
	return infix->kind == NODE_PRESENT ? !next || next->level < LEVEL_COMPARE
	                                   : !next && scan.token.kind != TOKEN_END && !is_at(&scan, ")");
}

static Node *parse_unary(Parser *parser)
{
	size_t start = parser->token.start;
	if (is_at_operand(parser))
		return parse_word(parser);
	/* "not" takes the whole comparison, since `not a == b` could mean nothing else to a reader. */
	if (is_at(parser, "!") || is_at(parser, "not")) {
		Node *operand = as_condition(parser, parse_nested(parser, LEVEL_COMPARE));
		return operand ? new_node(parser,
		                          (Node){ NODE_NOT, operand, .start = start, .end = operand->end })
		               : NULL;
	}
	if (is_at(parser, "~") || is_at(parser, "-")) {
		NodeKind kind = is_at(parser, "~") ? NODE_COMPLEMENT : NODE_NEGATE;
		Node *operand = as_value(parser, parse_nested(parser, LEVEL_UNARY));
		return operand ? new_node(parser,
		                          (Node){ kind, operand, .start = start, .end = operand->end })
		               : NULL;
	}
	if (is_at(parser, "("))
		return parse_group(parser);
	if (parser->token.kind == TOKEN_STRING)
		return parse_string(parser);
	if (parser->token.kind == TOKEN_WORD && !is_at(parser, "and") && !is_at(parser, "or"))
		return parse_word(parser);
	if (parser->token.kind == TOKEN_OPEN_STRING)
		return unexpected(parser);
	if (parser->token.kind == TOKEN_END)
		return fail_at_token(parser, "it ends where a field, a number or a string must follow");
	return fail_at_token(parser, "a field, a number or a string must come before '%.*s'",
	                     SPAN(parser, parser->token));
}

static Node *compile_regex(Parser *parser, Node *node)
{
	Node *pattern = node->right;
	if (!pattern->literal)
		return fail(parser, pattern->start, pattern->end,
		            "'matches' takes a regular expression in quotes");
	/* The limit keeps a pattern that backtracks without end from holding up a scan. */
	g_autofree char *limited = g_strconcat("(*LIMIT_MATCH=20000)", pattern->literal->regex_text, NULL);
	g_autoptr(GError) cause = NULL;
	if ((pattern->literal->regex = g_regex_new(limited, G_REGEX_RAW, 0, &cause)))
		return node;
	const char *reason = g_strrstr(cause->message, ": ");
	return fail(parser, pattern->start, pattern->end, "this regular expression is wrong (%s)",
	            reason ? reason + 2 : cause->message);
}

/* Beside $time, a number with a point is seconds, as the text format prints them. */
static void read_seconds(const Parser *parser, const Node *other, Node *number)
{
	if (other->kind != NODE_TIME || number->kind != NODE_CONSTANT ||
	    number->constant.kind != OPERAND_REAL)
		return;
	g_autofree char *text = g_strndup(parser->text + number->start, number->end - number->start);
	int64_t time_ns;
	if (position_parse_nanoseconds(text, &time_ns))
		number->constant = (Operand){ OPERAND_INTEGER, .integer = time_ns };
}

/* The comparison that holds with the operands swapped. */
static NodeKind mirror(NodeKind kind)
{
	switch (kind) {
	case NODE_LESS:
		return NODE_GREATER;
	case NODE_GREATER:
		return NODE_LESS;
	case NODE_AT_MOST:
		return NODE_AT_LEAST;
	case NODE_AT_LEAST:
		return NODE_AT_MOST;
	default:
		return kind;
	}
}

/* Prepares the strings that a comparison holds. */
static Node *finish_infix(Parser *parser, Node *node)
{
	if (node->kind == NODE_MATCHES)
		return compile_regex(parser, node);
	if (node->kind == NODE_CONTAINS && node->right->kind == NODE_CONSTANT && !node->right->literal)
		node->right->literal = new_literal(parser, node->right->start, node->right->end, false);
	if (node->kind == NODE_CONTAINS && node->right->literal)
		set_glob(node->right->literal, GLOB_WITHIN);
	if (node->kind < NODE_EQUAL || node->kind > NODE_AT_LEAST)
		return node;
	read_seconds(parser, node->left, node->right);
	read_seconds(parser, node->right, node->left);
	if (node->left->literal && !node->right->literal)
		*node = (Node){ mirror(node->kind), node->right, node->left, .start = node->start,
			        .end = node->end };
	if (node->right->literal && (node->kind == NODE_EQUAL || node->kind == NODE_UNEQUAL))
		set_glob(node->right->literal, GLOB_WHOLE);
	return node;
}

static Node *parse_level(Parser *parser, int level)
{
	if (level == LEVEL_UNARY)
		return parse_unary(parser);
	Node *(*check)(Parser *, Node *) = level <= LEVEL_AND ? as_condition : as_value;
	Node *left = parse_level(parser, level + 1);
	for (const struct Infix *infix; left && (infix = infix_at(parser)) && infix->level == level;) {
		if (!(left = check(parser, left)))
			return NULL;
		Node node = { infix->kind, left, .start = left->start, .end = parser->token.end };
		advance(parser);
		if (infix->kind != NODE_PRESENT) {
			if (!(node.right = check(parser, parse_level(parser, level + 1))))
				return NULL;
			node.end = node.right->end;
		}
		left = finish_infix(parser, new_node(parser, node));
		if (left && level == LEVEL_COMPARE && (infix = infix_at(parser)) && infix->level == level)
			return fail_at_token(parser, "comparisons do not chain; join them with &&");
	}
	return left;
}

/* Several words with no operator, keyword or quote among them are one piece of text. */
static Node *parse_phrase(Parser *parser)
{
	Parser scan = *parser;
	size_t end = 0;
	for (; scan.token.kind != TOKEN_END; advance(&scan)) {
		if (scan.token.kind != TOKEN_WORD || scan.text[scan.token.start] == '$' || infix_at(&scan) ||
		    is_at(&scan, "not"))
			return NULL;
		end = scan.token.end;
	}
	if (end == 0)
		return new_node(parser,
		                (Node){ NODE_CONSTANT, .constant = { OPERAND_INTEGER, .integer = 1 } });
	return as_condition(parser, &(Node){ NODE_SEARCH, .literal = new_literal(parser, parser->token.start,
	                                                                         end, false) });
}

static Node *parse_all(Parser *parser)
{
	const char *valid_end;
	if (!g_utf8_validate(parser->text, -1, &valid_end))
		return fail(parser, valid_end - parser->text, valid_end - parser->text,
		            "this is not UTF-8; write such a byte as \\xNN in a string");
	if (valid_end - parser->text > MAX_FILTER_BYTES)
		return fail(parser, 0, 0, "it is longer than %d bytes", MAX_FILTER_BYTES);
	advance(parser);
	Node *root = parse_phrase(parser);
	if (root)
		return root;
	root = parse_level(parser, LEVEL_OR);
	return root && parser->token.kind != TOKEN_END ? unexpected(parser) : as_condition(parser, root);
}

static void node_free(void *data)
{
	Node *node = data;
	for (uint32_t i = 0; i < node->step_count; i++)
		step_clear(&node->steps[i]);
	g_free(node->steps);
	g_free(node);
}

static void literal_free(void *data)
{
	Literal *literal = data;
	g_free(literal->text);
	g_strfreev(literal->pieces);
	g_free(literal->regex_text);
	glob_free(literal->glob);
	g_clear_pointer(&literal->regex, g_regex_unref);
	g_free(literal);
}

Filter *filter_parse(const char *text, FilterSpan *fault, GError **error)
{
	g_autoptr(Filter) filter = g_new0(Filter, 1);
	filter->text = g_strdup(text);
	filter->nodes = g_ptr_array_new_with_free_func(node_free);
	filter->literals = g_ptr_array_new_with_free_func(literal_free);
	filter->root = parse_all(
	        &(Parser){ .filter = filter, .text = filter->text, .fault = fault, .error = error });
	return filter->root ? g_steal_pointer(&filter) : NULL;
}

void filter_free(Filter *filter)
{
	if (!filter)
		return;
	g_free(filter->text);
	g_ptr_array_unref(filter->nodes);
	g_ptr_array_unref(filter->literals);
	g_free(filter);
}
