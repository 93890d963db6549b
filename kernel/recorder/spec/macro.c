#include "recorder/spec/macro.h"

#include "recorder/spec/lexer.h"

enum {
	MAX_DEPTH = 16,
	MAX_BYTES = 65536
};

/* One use of a definition. Its arguments are expanded already. */
typedef struct {
	xmlDoc *document;
	GStrv parameters;
	GPtrArray *arguments;
	int depth;
} Frame;

static bool expand(const Frame *frame, const char *text, GString *out, GError **error);

static xmlNode *find_definition(xmlDoc *document, const char *name)
{
	dom_foreach(element, xmlDocGetRootElement(document)) {
		const char *head = dom_is(element, "define") ? dom_get(element, "name") : "";
		if (strcspn(head, "(") == strlen(name) && g_str_has_prefix(head, name))
			return element;
	}
	return NULL;
}

static bool read_arguments(const Frame *frame, Lexer *lexer, GPtrArray *arguments, GError **error)
{
	const char *start = lexer->rest;
	for (int depth = 0; depth >= 0;) {
		const char *end = lexer->rest;
		lexer_advance(lexer);
		if (lexer->kind == TOKEN_END)
			return lexer_fail(lexer, "')'", error);
		depth += lexer_is(lexer, "(") - lexer_is(lexer, ")");
		if (depth > 0 || (depth == 0 && !lexer_is(lexer, ",")))
			continue;
		g_autofree char *argument = g_strndup(start, end - start);
		g_autoptr(GString) expanded = g_string_new(NULL);
		Frame deeper = *frame;
		deeper.depth++;
		if (!expand(&deeper, argument, expanded, error))
			return false;
		g_ptr_array_add(arguments, g_string_free(g_steal_pointer(&expanded), false));
		start = lexer->rest;
	}
	return true;
}

/* Begins at the name, and ends on the last token of the use. */
static bool expand_use(const Frame *frame, Lexer *lexer, xmlNode *definition, GString *out, GError **error)
{
	const char *head = dom_get(definition, "name"), *opening = strchr(head, '(');
	g_autofree char *list =
	        opening ? g_strndup(opening + 1, strlen(opening) - strlen("()")) : g_strdup("");
	g_auto(GStrv) parameters = g_strsplit(list, ",", 0);
	g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
	if (opening) {
		lexer_advance(lexer);
		if (lexer_is(lexer, "(") && !read_arguments(frame, lexer, arguments, error))
			return false;
	}
	if (arguments->len != g_strv_length(parameters))
		return td_fail(error, TD_ERROR_INPUT, "%s is given %u arguments; give it %u", head,
		               arguments->len, g_strv_length(parameters));
	Frame inner = { frame->document, parameters, arguments, frame->depth + 1 };
	g_string_append_c(out, '(');
	if (!expand(&inner, dom_get(definition, "as"), out, error))
		return false;
	g_string_append_c(out, ')');
	return true;
}

static const char *argument_for(const Frame *frame, const char *name)
{
	for (guint i = 0; frame->parameters && frame->parameters[i]; i++)
		if (g_str_equal(g_strstrip(frame->parameters[i]), name))
			return frame->arguments->pdata[i];
	return NULL;
}

static bool expand(const Frame *frame, const char *text, GString *out, GError **error)
{
	Lexer lexer = { .rest = text };
	for (bool is_member = false; frame->depth <= MAX_DEPTH && out->len <= MAX_BYTES;) {
		const char *start = lexer.rest;
		lexer_advance(&lexer);
		if (lexer.kind == TOKEN_END)
			return true;
		bool is_name = lexer.kind == TOKEN_NAME && !is_member;
		const char *argument = is_name ? argument_for(frame, lexer.text) : NULL;
		xmlNode *definition = is_name ? find_definition(frame->document, lexer.text) : NULL;
		if (argument)
			g_string_append_printf(out, "(%s)", argument);
		else if (!definition)
			g_string_append_len(out, start, lexer.rest - start);
		else if (!expand_use(frame, &lexer, definition, out, error))
			return false;
		is_member = lexer_is(&lexer, ".") || lexer_is(&lexer, "->") || lexer_is(&lexer, "struct");
	}
	return td_fail(error, TD_ERROR_LIMIT,
	               "the expression is over %d bytes long, or its definitions nest over %d deep; check "
	               "that none uses itself",
	               MAX_BYTES, MAX_DEPTH);
}

char *macro_expand(xmlDoc *document, const char *text, GError **error)
{
	g_autoptr(GString) out = g_string_new(NULL);
	if (!expand(&(Frame){ .document = document }, text, out, error))
		return NULL;
	return g_string_free(g_steal_pointer(&out), false);
}
