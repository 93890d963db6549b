#include "source/scan.h"

#include "source/config.h"

#define MAX_CONDITIONS 64
#define MAX_HEADS 8
#define MAX_CALL_BYTES 2048

typedef struct {
	int depth;          /* at the #if: each branch starts from there */
	Truth branch, past; /* whether this branch is compiled; whether an earlier one was */
} Condition;

typedef struct {
	Span text, config;
	const char *at;
	GArray *hits;
	int depth; /* of the braces or parentheses being skipped */
	Condition conditions[MAX_CONDITIONS];
	int condition_count; /* may exceed the array */

	/* The declaration being read at file level. Branches of an #if may give one body several heads. */
	const char *start;
	Hit head, other_heads[MAX_HEADS];
	int other_head_count;
	bool has_head, in_initialiser;
} Scanner;

static bool is_excluded(const Scanner *scanner)
{
	for (int i = 0; i < MIN(scanner->condition_count, MAX_CONDITIONS); i++)
		if (scanner->conditions[i].branch == TRUTH_NO)
			return true;
	return false;
}

/* The newline that ends the line, past any that a backslash continues. */
static const char *logical_line_end(const char *at, const char *end)
{
	for (const char *start = at; (at = memchr(at, '\n', end - at)); at++) {
		const char *last = at > start && at[-1] == '\r' ? at - 1 : at;
		if (last == start || last[-1] != '\\')
			return at;
	}
	return end;
}

/* Past the comment or literal that starts at at; else past that one character. */
static const char *skip_token(const char *at, const char *end)
{
	char first = *at++;
	if (first == '"' || first == '\'') {
		while (at < end && *at != first && *at != '\n')
			at += *at == '\\' && at + 1 < end ? 2 : 1;
		return at < end && *at == first ? at + 1 : at;
	}
	if (first != '/' || at == end)
		return at;
	if (*at == '/')
		return logical_line_end(at, end);
	if (*at != '*')
		return at;
	for (const char *slash = at + 2; slash < end && (slash = memchr(slash, '/', end - slash)); slash++)
		if (slash[-1] == '*')
			return slash + 1;
	return end;
}

/* The first comma, if wanted, or closing bracket that is not within brackets of the text's own. */
static const char *find_separator(Span text, bool comma)
{
	int depth = 0;
	for (const char *at = text.at; at < text.end; at = skip_token(at, text.end)) {
		if (*at == '(' || *at == '{')
			depth++;
		else if ((*at == ')' || *at == '}') ? depth-- == 0 : *at == ',' && comma && depth == 0)
			return at;
	}
	return text.end;
}

Span scan_take_argument(Span *rest)
{
	Span argument = { rest->at, find_separator(*rest, true) };
	rest->at = argument.end < rest->end && *argument.end == ',' ? argument.end + 1 : rest->end;
	return span_trim(argument);
}

/* Notes a tracepoint call if the underscore is that of "trace_NAME(". */
static void note_call(Scanner *scanner, const char *underscore, const Hit *holder)
{
	size_t before = underscore - scanner->text.at;
	if (before < 6 || memcmp(underscore - 5, "trace", 5) != 0)
		return;
	const char *start = underscore - 5;
	if (is_word_character(start[-1]) || start[-1] == '.')
		return;
	const char *limit = underscore + MIN(MAX_CALL_BYTES, scanner->text.end - underscore);
	Span name = span_first_word((Span){ underscore + 1, limit });
	const char *open = span_first_word((Span){ name.end, limit }).at;
	if (name.at != underscore + 1 || !span_length(name) || open == limit || *open != '(')
		return;
	if (span_ends(name, "_rcuidle"))
		name.end -= strlen("_rcuidle");
	const char *close = find_separator((Span){ open + 1, limit }, false);
	const char *last = MIN(close, limit - 1);
	Hit hit = {
		.kind = HIT_TRACE_CALL,
		.name = name,
		.function = holder->name,
		.head = { start, last + 1 },
		.arguments = { open + 1, close },
		.end = last,
		.in_syscall = holder->kind != HIT_FUNCTION,
		.excluded = is_excluded(scanner),
	};
	g_array_append_val(scanner->hits, hit);
}

static void scan_macro(Scanner *scanner, Span definition)
{
	Hit macro = { .name = span_first_word(definition) };
	if (macro.name.end == definition.end || *macro.name.end != '(')
		return;
	for (const char *at = macro.name.end; at < definition.end; at = skip_token(at, definition.end))
		if (*at == '_')
			note_call(scanner, at, &macro);
}

static void enter_branch(Condition *condition, Truth truth)
{
	condition->branch = MIN(truth, truth_not(condition->past));
	condition->past = MAX(condition->past, truth);
}

static void scan_conditional(Scanner *scanner, Span keyword, Span expression)
{
	if (span_starts(keyword, "if")) {
		if (scanner->condition_count++ >= MAX_CONDITIONS)
			return;
		Condition *condition = &scanner->conditions[scanner->condition_count - 1];
		*condition = (Condition){ .depth = scanner->depth, .past = TRUTH_NO };
		Truth truth = config_evaluate(scanner->config, expression);
		enter_branch(condition, span_is(keyword, "ifndef") ? truth_not(truth) : truth);
	} else if (span_is(keyword, "endif")) {
		scanner->condition_count = MAX(scanner->condition_count - 1, 0);
	} else if ((span_is(keyword, "else") || span_is(keyword, "elif")) && scanner->condition_count > 0 &&
	           scanner->condition_count <= MAX_CONDITIONS) {
		Condition *condition = &scanner->conditions[scanner->condition_count - 1];
		enter_branch(condition, span_is(keyword, "else")
		                                ? TRUTH_YES
		                                : config_evaluate(scanner->config, expression));
		if (scanner->depth > 0) {
			scanner->depth = condition->depth;
		} else if (scanner->has_head && scanner->other_head_count < MAX_HEADS) {
			scanner->other_heads[scanner->other_head_count++] = scanner->head;
			scanner->has_head = false;
			scanner->start = NULL;
		}
	}
}

/* A comment that starts within a directive may carry it over several lines. */
static const char *directive_end(const char *at, const char *end)
{
	const char *line_end = logical_line_end(at, end);
	if (!memchr(at, '/', line_end - at))
		return line_end;
	while (at < line_end) {
		at = skip_token(at, end);
		if (at > line_end)
			line_end = logical_line_end(at, end);
	}
	return line_end;
}

static void scan_directive(Scanner *scanner)
{
	Span line = { scanner->at + 1, directive_end(scanner->at, scanner->text.end) };
	Span keyword = span_first_word(line), rest = { keyword.end, line.end };
	if (span_is(keyword, "define"))
		scan_macro(scanner, rest);
	else
		scan_conditional(scanner, keyword, rest);
	scanner->at = line.end;
}

/* From an opening brace to past its partner. A brace in the first column ends a body whatever the count. */
static void scan_body(Scanner *scanner, const Hit *holder)
{
	static const bool matters[256] = {
		['{'] = true, ['}'] = true, ['"'] = true, ['\''] = true,
		['/'] = true, ['#'] = true, ['_'] = true,
	};
	const char *end = scanner->text.end, *at = scanner->at + 1;
	for (scanner->depth = 1; scanner->depth > 0;) {
		while (at < end && !matters[(uint8_t)*at])
			at++;
		if (at == end)
			break;
		if (*at == '_') {
			if (at[-1] == 'e' && holder)
				note_call(scanner, at, holder);
			at++;
		} else if (*at == '#') {
			scanner->at = at;
			scan_directive(scanner);
			at = scanner->at;
		} else {
			if (*at == '{')
				scanner->depth++;
			else if (*at == '}')
				scanner->depth = at[-1] == '\n' ? 0 : scanner->depth - 1;
			at = skip_token(at, end);
		}
	}
	scanner->at = at;
	scanner->depth = 0;
}

/* From an opening parenthesis to past its partner; returns what is between them. */
static Span scan_parentheses(Scanner *scanner)
{
	Span inside = { scanner->at + 1, scanner->at + 1 };
	scanner->at++;
	for (scanner->depth = 1; scanner->depth > 0 && scanner->at < scanner->text.end;) {
		char c = *scanner->at;
		inside.end = scanner->at;
		if (c == '{' && scanner->at[-1] == '\n')
			break;
		if (c == '#') {
			scan_directive(scanner);
			continue;
		}
		scanner->depth += (c == '(') - (c == ')');
		scanner->at = skip_token(scanner->at, scanner->text.end);
	}
	scanner->depth = 0;
	return inside;
}

static bool is_one_of(Span word, const char *const *words)
{
	for (; *words; words++)
		if (**words == *word.at && span_is(word, *words))
			return true;
	return false;
}

static bool is_annotation(Span word)
{
	static const char *const words[] = {
		"__acquires",    "__aligned",       "__alloc_size",   "__attribute",
		"__attribute__", "__cond_acquires", "__diagnose_as",  "__must_hold",
		"__printf",      "__releases",      "__scanf",        "__section",
		"__typeof__",    "typeof",          "__realloc_size", "if",
		"for",           "while",           "switch",         NULL,
	};
	return is_one_of(word, words);
}

static bool is_macro_name(Span word)
{
	for (const char *at = word.at; at < word.end; at++)
		if (g_ascii_islower(*at))
			return false;
	return true;
}

/* What MACRO(arguments) at the start of a declaration would define. */
static void interpret_macro(Span macro, Hit *hit)
{
	Span rest = hit->arguments;
	if (span_starts(macro, "DEFINE_EVENT"))
		scan_take_argument(&rest);
	hit->name = span_first_word(rest);
	if (span_starts(macro, "SYSCALL_DEFINE"))
		hit->kind = HIT_SYSCALL;
	else if (span_starts(macro, "COMPAT_SYSCALL_DEFINE") || span_starts(macro, "SYSCALL32_DEFINE"))
		hit->kind = HIT_COMPAT_SYSCALL;
	else if (span_starts(macro, "TRACE_EVENT") || span_starts(macro, "DEFINE_EVENT") ||
	         span_starts(macro, "DECLARE_TRACE"))
		hit->kind = span_is(macro, "TRACE_EVENT_FLAGS") ? HIT_FUNCTION : HIT_TRACE_DEFINITION;
}

static void end_declaration(Scanner *scanner)
{
	scanner->start = NULL;
	scanner->has_head = scanner->in_initialiser = false;
	scanner->other_head_count = 0;
}

static void scan_head(Scanner *scanner, Span word)
{
	bool excluded = is_excluded(scanner);
	Span arguments = scan_parentheses(scanner);
	if (is_annotation(word) || scanner->in_initialiser)
		return;
	Hit hit = {
		.kind = HIT_FUNCTION,
		.name = word,
		.head = { scanner->start, scanner->at },
		.arguments = arguments,
		.end = scanner->at - 1,
		.excluded = excluded,
	};
	if (scanner->start == word.at && is_macro_name(word))
		interpret_macro(word, &hit);
	hit.function = hit.name;
	hit.in_syscall = hit.kind == HIT_SYSCALL || hit.kind == HIT_COMPAT_SYSCALL;
	scanner->head = hit;
	scanner->has_head = span_length(hit.name) > 0;
	if (hit.kind == HIT_TRACE_DEFINITION) {
		if (scanner->has_head)
			g_array_append_val(scanner->hits, hit);
		end_declaration(scanner);
	}
}

/* Whether the parenthesis is that of "(*name", which a function that returns a pointer has around its name.
 */
static bool opens_pointer(const Scanner *scanner, const char *open)
{
	return open + 1 < scanner->text.end && open[1] == '*';
}

static void scan_word(Scanner *scanner)
{
	Span word = span_first_word((Span){ scanner->at, scanner->text.end });
	/* After a macro that needs no semicolon, a new declaration begins. */
	if (scanner->has_head && !span_starts(word, "__")) {
		scanner->has_head = false;
		scanner->start = NULL;
	}
	if (!scanner->start)
		scanner->start = word.at;
	for (scanner->at = word.end; scanner->at < scanner->text.end && g_ascii_isspace(*scanner->at);)
		scanner->at++;
	if (scanner->at < scanner->text.end && *scanner->at == '(' && !opens_pointer(scanner, scanner->at))
		scan_head(scanner, word);
}

static void scan_braces(Scanner *scanner)
{
	guint first = scanner->hits->len;
	g_array_append_vals(scanner->hits, scanner->other_heads, scanner->other_head_count);
	if (scanner->has_head)
		g_array_append_val(scanner->hits, scanner->head);
	guint end = scanner->hits->len;
	if (first == end) {
		scan_body(scanner, NULL);
		return;
	}
	Hit holder = g_array_index(scanner->hits, Hit, end - 1);
	scan_body(scanner, &holder);
	for (guint i = first; i < end; i++)
		g_array_index(scanner->hits, Hit, i).end = scanner->at - 1;
	end_declaration(scanner);
}

static void scan_c(Scanner *scanner)
{
	while (scanner->at < scanner->text.end) {
		char c = *scanner->at;
		if (c == '#') {
			scan_directive(scanner);
		} else if (is_word_character(c)) {
			scan_word(scanner);
		} else if (c == '(' && !opens_pointer(scanner, scanner->at)) {
			scan_parentheses(scanner);
		} else if (c == '{') {
			scan_braces(scanner);
		} else if (c == '"' && span_starts((Span){ scanner->at, scanner->text.end }, "\"C\" {")) {
			scanner->at += strlen("\"C\" {");
			end_declaration(scanner);
		} else {
			if (c == ';' || c == '}' || c == '=')
				end_declaration(scanner);
			scanner->in_initialiser |= c == '=';
			scanner->at = skip_token(scanner->at, scanner->text.end);
		}
	}
}

static void scan_assembly(Scanner *scanner)
{
	for (Span rest = scanner->text; span_length(rest);) {
		Span line = span_take_line(&rest), macro = span_first_word(line);
		if (macro.end == line.end || *macro.end != '(')
			continue;
		Span name = span_first_word((Span){ macro.end + 1, line.end });
		bool is_symbol = span_starts(macro, "SYM_FUNC_") || span_starts(macro, "SYM_CODE_") ||
		                 span_starts(macro, "SYM_TYPED_FUNC_");
		if (span_length(name) &&
		    (span_is(macro, "ENTRY") || (is_symbol && span_find(macro, "_START")))) {
			Hit hit = { HIT_FUNCTION, name, name, line, name, name.at, false, false };
			g_array_append_val(scanner->hits, hit);
		} else if (scanner->hits->len &&
		           (span_is(macro, "ENDPROC") || (is_symbol && span_ends(macro, "_END")))) {
			g_array_index(scanner->hits, Hit, scanner->hits->len - 1).end = macro.at;
		}
	}
}

GArray *scan_source(const char *path, Span text, Span config)
{
	Scanner scanner = {
		.text = text,
		.config = config,
		.at = text.at,
		.hits = g_array_new(false, false, sizeof(Hit)),
	};
	if (g_str_has_suffix(path, ".S"))
		scan_assembly(&scanner);
	else if (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h"))
		scan_c(&scanner);
	return scanner.hits;
}

char *scan_flatten(Span text)
{
	GString *flat = g_string_new(NULL);
	for (const char *at = text.at, *next; at < text.end; at = next) {
		next = *at == '#' ? directive_end(at, text.end) : skip_token(at, text.end);
		bool is_blank = g_ascii_isspace(*at) || *at == '#' || (*at == '/' && next > at + 1);
		if (!is_blank)
			g_string_append_len(flat, at, next - at);
		else if (flat->len && !strchr(" (", flat->str[flat->len - 1]))
			g_string_append_c(flat, ' ');
	}
	return g_strchomp(g_string_free(flat, false));
}
