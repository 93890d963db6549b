#include "view/render/expression.h"

#include "base/dom.h"
#include "base/spaces.h"
#include "base/xml.h"
#include "view/render/functions.h"

#include <libxml/xpath.h>

/* XPath 1.0's and XSLT 1.0's functions, and the other words that may stand before a parenthesis. */
#define KNOWN_CALLS                                                                                          \
	"last position count id local-name namespace-uri name string concat starts-with contains "           \
	"substring-before substring-after substring string-length normalize-space translate boolean not "    \
	"true "                                                                                              \
	"false lang number sum floor ceiling round document key format-number current unparsed-entity-uri "  \
	"generate-id system-property element-available function-available node text comment "                \
	"processing-instruction and or div mod"

static const char *const replacements[][2] = {
	{ "if", "xsl:choose or td:choose()" },
	{ "upper-case lower-case", "translate()" },
	{ "string-join", "td:join()" },
	{ "tokenize", "str:tokenize()" },
	{ "replace", "str:replace()" },
	{ "matches", "contains() or starts-with()" },
	{ "ends-with", "substring()" },
	{ "distinct-values", "set:distinct()" },
	{ "max min abs", "math:max(), math:min() or math:abs()" },
	{ "exists empty", "boolean() or not()" },
	{ "current-group current-grouping-key", "xsl:key" },
	{ "subsequence reverse index-of", "position()" },
	{ "doc unparsed-text", "document()" },
	{ "avg", "sum() div count()" },
	{ "current-dateTime format-dateTime format-date", "EXSLT's date functions" },
};

static bool check_call(const xmlNode *element, const char *name, GError **error)
{
	if (g_str_has_prefix(name, "td:"))
		return functions_has(name + strlen("td:")) ||
		       fail_at(error, element, "the library has no function %s(); docs/views.md lists them",
		               name);
	if (strchr(name, ':') || dom_word_in(name, KNOWN_CALLS))
		return true;
	for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++)
		if (dom_word_in(name, replacements[i][0]))
			return fail_at(error, element,
			               "%s() is XPath 2.0, and views are XSLT 1.0 with EXSLT; use %s", name,
			               replacements[i][1]);
	return fail_at(error, element, "there is no function %s() in XSLT 1.0, which views are written in",
	               name);
}

static char *without_literals(const char *text)
{
	char *code = g_strdup(text);
	char quote = 0;
	for (char *at = code; *at; at++)
		if (*at == quote)
			quote = 0;
		else if (quote)
			*at = ' ';
		else if (*at == '"' || *at == '\'')
			quote = *at;
	return code;
}

static bool check_calls(const xmlNode *element, const char *code, GError **error)
{
	static GRegex *call;
	if (!call)
		call = g_regex_new("(?<![\\w$@.-])([A-Za-z_][\\w.-]*(?::[A-Za-z_][\\w.-]*)?)\\s*\\(", 0, 0,
		                   NULL);
	g_autoptr(GMatchInfo) match = NULL;
	for (g_regex_match(call, code, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *name = g_match_info_fetch(match, 1);
		if (!check_call(element, name, error))
			return false;
	}
	return true;
}

static char *find_newer_operator(const char *code)
{
	g_autoptr(GRegex) newer =
	        g_regex_new("\\b(?:for|some|every|let)(?=\\s+\\$)|(?<=\\s)(?:to|eq|ne|lt|le|gt|ge|is|idiv|"
	                    "except|intersect|union|"
	                    "instance\\s+of|(?:cast|castable|treat)\\s+as)(?=\\s)|\\|\\||\\*:\\w+",
	                    0, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	return g_regex_match(newer, code, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

static void ignore(G_GNUC_UNUSED void *context, G_GNUC_UNUSED xmlError *cause)
{
}

static bool compiles(const char *text)
{
	xmlXPathContext *context = xmlXPathNewContext(NULL);
	context->error = (xmlStructuredErrorFunc)ignore;
	xmlXPathCompExpr *compiled = xmlXPathCtxtCompile(context, BAD_CAST text);
	bool is_valid = compiled;
	xmlXPathFreeCompExpr(compiled);
	xmlXPathFreeContext(context);
	return is_valid;
}

bool expression_check(const xmlNode *element, const char *text, GError **error)
{
	g_autofree char *code = without_literals(text);
	if (compiles(text))
		return check_calls(element, code, error);
	if (strstr(code, NO_BREAK_SPACE))
		return fail_at(error, element, "\"%s\" holds a no-break space; type a plain space for it",
		               text);
	g_autofree char *newer = find_newer_operator(code);
	if (newer)
		return fail_at(error, element,
		               "'%s' in \"%s\" is XPath 2.0 or later, and views are XSLT 1.0 with EXSLT",
		               newer, text);
	return check_calls(element, code, error) &&
	       fail_at(error, element, "\"%s\" is not an XPath 1.0 expression", text);
}
