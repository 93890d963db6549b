#include "view/render/stylesheet.h"

#include "base/xml.h"
#include "view/render/draw.h"
#include "view/render/expression.h"
#include "view/render/svg.h"

#include <libxslt/xslt.h>

#define XSL_NAMESPACE ((const char *)XSLT_NAMESPACE)

#define INSTRUCTIONS                                                                                         \
	"apply-imports apply-templates attribute attribute-set call-template choose comment copy copy-of "   \
	"decimal-format element fallback for-each if import include key message namespace-alias number "     \
	"otherwise output param preserve-space processing-instruction sort strip-space stylesheet template " \
	"text transform value-of variable when with-param"
#define NEWER_INSTRUCTIONS                                                                                   \
	"analyze-string character-map document for-each-group function import-schema namespace next-match "  \
	"perform-sort result-document sequence accumulator assert evaluate fork iterate map merge mode try"
#define NEWER_ATTRIBUTES "as separator tunnel required xpath-default-namespace use-when expand-text"

static const char *advice_for(const char *instruction)
{
	return g_str_equal(instruction, "function")         ? "; use func:function"
	       : g_str_equal(instruction, "for-each-group") ? "; group with xsl:key or set:distinct()"
	       : g_str_equal(instruction, "sequence")       ? "; use xsl:copy-of or func:result"
	                                                    : "";
}

static bool check_element(const xmlNode *element, GError **error)
{
	const char *name = dom_name(element);
	if (dom_in(element->ns, TD_NAMESPACE) && !dom_word_in(name, "draw table column"))
		return fail_at(error, element,
		               "the library has no td:%s; it has td:draw, td:table and td:column", name);
	if (!dom_in(element->ns, XSL_NAMESPACE) || dom_word_in(name, INSTRUCTIONS))
		return true;
	if (dom_word_in(name, NEWER_INSTRUCTIONS))
		return fail_at(error, element,
		               "xsl:%s is XSLT 2.0 or later, and views are XSLT 1.0 with EXSLT%s", name,
		               advice_for(name));
	return fail_at(error, element, "there is no xsl:%s in XSLT 1.0, which views are written in", name);
}

static bool check_value_template(const xmlNode *element, const char *text, GError **error)
{
	for (const char *at = text; (at = strchr(at, '{'));) {
		if (at[1] == '{') {
			at += 2;
			continue;
		}
		const char *start = ++at;
		for (char quote = 0; *at && (quote || *at != '}'); at++)
			if (*at == quote || (!quote && (*at == '"' || *at == '\'')))
				quote = quote ? 0 : *at;
		g_autofree char *expression = g_strndup(start, at - start);
		if (!expression_check(element, expression, error))
			return false;
	}
	return true;
}

static bool check_attribute(const xmlNode *element, const xmlAttr *attribute, GError **error)
{
	const char *name = (const char *)attribute->name;
	const char *value = dom_value(attribute);
	if (!dom_in(element->ns, XSL_NAMESPACE)) {
		bool is_svg = !element->ns || dom_in(element->ns, SVG_NAMESPACE);
		bool is_xpath =
		        !attribute->ns && !is_svg && (g_str_equal(name, "select") || draw_takes_xpath(name));
		return is_xpath ? expression_check(element, value, error)
		                : check_value_template(element, value, error);
	}
	if (dom_word_in(name, NEWER_ATTRIBUTES) ||
	    (g_str_equal(name, "select") && dom_word_in(dom_name(element), "attribute comment message")))
		return fail_at(error, element,
		               "%s= on xsl:%s is XSLT 2.0 or later, and views are XSLT 1.0 with EXSLT", name,
		               dom_name(element));
	return !dom_word_in(name, "select test match use") || expression_check(element, value, error);
}

/* $data is the <data> element. Those who take it for the document write $data/data, and mean the same. */
static void accept_document_paths(xmlNode *element, xmlAttr *attribute)
{
	if (!strstr(dom_value(attribute), "$data/data"))
		return;
	g_autoptr(GRegex) path = g_regex_new("\\$data/data(?![\\w.-])", 0, 0, NULL);
	g_autofree char *value =
	        g_regex_replace_literal(path, dom_value(attribute), -1, 0, "$data/self::data", 0, NULL);
	xmlSetNsProp(element, attribute->ns, attribute->name, BAD_CAST value);
}

char *stylesheet_uri_of(const char *name)
{
	return g_uri_escape_string(name, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "%#", false);
}

static void accept_file_name(xmlNode *element)
{
	const char *href = dom_get(element, "href");
	if (!href || !dom_in(element->ns, XSL_NAMESPACE))
		return;
	g_autofree char *uri = stylesheet_uri_of(href);
	dom_set(element, "href", uri);
}

static void declare_extension_prefix(xmlNode *root)
{
	const xmlNs *ns = xmlSearchNsByHref(root->doc, root, BAD_CAST TD_NAMESPACE);
	const char *prefixes = dom_get(root, "extension-element-prefixes");
	if (!ns || !ns->prefix || dom_word_in((const char *)ns->prefix, prefixes))
		return;
	g_autofree char *all = g_strjoin(" ", (const char *)ns->prefix, prefixes, NULL);
	dom_set(root, "extension-element-prefixes", all);
}

bool stylesheet_prepare(xmlDoc *doc, GError **error)
{
	xmlNode *root = xmlDocGetRootElement(doc);
	if (!dom_in(root->ns, XSL_NAMESPACE) && !dom_get_in(root, XSL_NAMESPACE, "version"))
		return fail_at(
		        error, root,
		        "this is not a stylesheet; it must start with <xsl:stylesheet xmlns:xsl=\"%s\">",
		        XSL_NAMESPACE);
	for (xmlNode *element = root; element; element = dom_next(element, root)) {
		if (!check_element(element, error))
			return false;
		accept_file_name(element);
		for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
			if (!check_attribute(element, attribute, error))
				return false;
			accept_document_paths(element, attribute);
		}
	}
	if (dom_in(root->ns, XSL_NAMESPACE)) {
		/* Under a later version number libxslt would pass over faults in silence. */
		dom_set(root, "version", "1.0");
		declare_extension_prefix(root);
	}
	return true;
}
