#include "view/render/transform.h"

#include "base/xml.h"
#include "view/render/functions.h"
#include "view/render/protocol.h"
#include "view/render/sandbox.h"
#include "view/render/scope.h"
#include "view/render/stylesheet.h"

#include <libexslt/exslt.h>
#include <libxml/xpathInternals.h>
#include <libxslt/documents.h>
#include <libxslt/functions.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/xsltutils.h>

#define LIBRARY_URI LIBRARY_SCHEME "library"
#define DATA_URI "tracedeck:data"
#define LOG_MAX_BYTES 4096

struct Transform {
	Template *template;
	xsltStylesheet *stylesheet;
	char *name; /* of its file */
	bool knows_previous;
};

/* What the hooks need of the job in hand. */
static struct {
	xmlDoc *data; /* until libxslt takes it */
	GError *load_error;
	bool knows_previous; /* a file that was read names <previous>, or the library, which reads it */
	GString *log;
	xsltSecurityPrefs *security;
} job;

static G_GNUC_PRINTF(2, 3) void log_text(G_GNUC_UNUSED void *context, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	if (job.log->len > LOG_MAX_BYTES && !strstr(job.log->str, " error"))
		g_string_truncate(job.log, 0);
	if (job.log->len <= LOG_MAX_BYTES)
		g_string_append_vprintf(job.log, format, arguments);
	va_end(arguments);
}

static void log_error(void *context, xmlError *cause)
{
	log_text(context, "%s", cause->message ? cause->message : "");
}

static char *file_name_of(const char *uri)
{
	return g_uri_unescape_string(uri, NULL) ?: g_strdup(uri);
}

/* libxslt logs a line that says where, then a line that says what. XPath's own line comes before both. */
static char *logged_cause(char **place)
{
	g_autofree char *log = g_utf8_make_valid(job.log->str, -1);
	g_autoptr(GRegex) pattern = g_regex_new(
	        "(?:(.*)\\n)?(?:runtime|compilation) error(?:: file (\\S+) line (\\d+))?.*\\n(.*)", 0, 0,
	        NULL);
	g_auto(GStrv) parts = g_regex_split_full(pattern, log, -1, 0, 0, 2, NULL);
	if (g_strv_length(parts) < 5) {
		const char *last = strrchr(g_strchomp(log), '\n');
		return g_utf8_substring(last ? last + 1 : log, 0,
		                        MIN(300, g_utf8_strlen(last ? last + 1 : log, -1)));
	}
	g_autofree char *name = file_name_of(parts[2]);
	if (*name)
		*place = g_strdup_printf("%s:%s", name, parts[3]);
	if (strstr(parts[4], "recursion"))
		return g_strdup(
		        "templates or functions call each other too deeply; look for an endless loop");
	if (strstr(parts[4], " write for ") || strstr(parts[4], "creation for "))
		return g_strdup("a view may not write files; remove the instruction that does");
	return g_strdup_printf("%s%s%s", parts[1], *parts[1] ? "; " : "", parts[4]);
}

static void fail_from_log(const GError *own, const char *file, GError **error)
{
	g_autofree char *place = NULL;
	g_autofree char *cause = logged_cause(&place);
	if (job.load_error)
		g_propagate_error(error, g_steal_pointer(&job.load_error));
	else if (own)
		td_fail(error, TD_ERROR_INPUT, "%s%s%s", own->message, *cause ? ": " : "", cause);
	else
		td_fail(error, TD_ERROR_INPUT, "%s: %s", place ? place : file,
		        *cause ? cause : "the stylesheet stopped");
}

static bool knows_previous(const xmlNode *root)
{
	for (const xmlNode *element = root; element; element = dom_next(element, root)) {
		for (const xmlNs *ns = element->nsDef; ns; ns = ns->next)
			if (dom_in(ns, TD_NAMESPACE))
				return true;
		for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
			if (strstr(dom_value(attribute), "previous"))
				return true;
	}
	return false;
}

static xmlDoc *read_xml(const char *name, GError **error)
{
	g_autoptr(GBytes) text = sandbox_read(name, error);
	return text ? xml_parse(text, name, error) : NULL;
}

static xmlDoc *read_document(const char *uri, GError **error)
{
	g_autofree char *name = file_name_of(uri);
	g_autofree char *scheme = g_uri_parse_scheme(uri);
	if (!scheme || g_str_has_prefix(uri, LIBRARY_SCHEME))
		return read_xml(name, error);
	td_fail(error, TD_ERROR_INPUT,
	        "%s is outside the view's folder, and a view may read only its own files", uri);
	return NULL;
}

/* libxslt compares the names of variables by address, so every part of a stylesheet needs the same
 * dictionary. */
static xmlDoc *copy_into_dictionary(xmlDoc *doc, xmlDict *dict)
{
	xmlDoc *copy = xmlNewDoc(doc->version);
	copy->URL = xmlStrdup(doc->URL);
	copy->dict = dict;
	xmlDictReference(dict);
	xmlDocSetRootElement(copy, xmlDocCopyNode(xmlDocGetRootElement(doc), copy, 1));
	return copy;
}

static xmlDoc *load(const xmlChar *uri, xmlDict *dict, G_GNUC_UNUSED int options, G_GNUC_UNUSED void *context,
                    xsltLoadType type)
{
	if (job.data && g_str_equal(uri, DATA_URI))
		return g_steal_pointer(&job.data);
	if (job.load_error)
		return NULL;
	g_autoptr(xmlDoc) doc = read_document((const char *)uri, &job.load_error);
	if (doc && type != XSLT_LOAD_DOCUMENT && !stylesheet_prepare(doc, &job.load_error))
		return NULL;
	job.knows_previous |= doc && type != XSLT_LOAD_DOCUMENT && knows_previous(xmlDocGetRootElement(doc));
	return doc && type == XSLT_LOAD_STYLESHEET ? copy_into_dictionary(doc, dict) : g_steal_pointer(&doc);
}

static xmlParserInput *refuse_entity(G_GNUC_UNUSED const char *url, G_GNUC_UNUSED const char *id,
                                     G_GNUC_UNUSED xmlParserCtxt *parser)
{
	return NULL;
}

void transform_init(void)
{
	job.log = g_string_new(NULL);
	xmlSetExternalEntityLoader(refuse_entity);
	xmlSetGenericErrorFunc(NULL, log_text);
	xmlSetStructuredErrorFunc(NULL, (xmlStructuredErrorFunc)log_error);
	xsltSetGenericErrorFunc(NULL, log_text);
	xsltSetLoaderFunc(load);

	job.security = xsltNewSecurityPrefs();
	xsltSetSecurityPrefs(job.security, XSLT_SECPREF_WRITE_FILE, xsltSecurityForbid);
	xsltSetSecurityPrefs(job.security, XSLT_SECPREF_CREATE_DIRECTORY, xsltSecurityForbid);
	xsltSetSecurityPrefs(job.security, XSLT_SECPREF_WRITE_NETWORK, xsltSecurityForbid);
	xsltSetDefaultSecurityPrefs(job.security);

	xsltInit();
	exsltCommonRegister();
	exsltMathRegister();
	exsltSetsRegister();
	exsltFuncRegister();
	exsltStrRegister();
	exsltDateRegister();
	exsltDynRegister();
	functions_register();
}

static void begin_job(void)
{
	g_clear_error(&job.load_error);
	g_string_truncate(job.log, 0);
	job.knows_previous = false;
}

Transform *transform_compile(const char *template_name, const char *stylesheet_name, GError **error)
{
	begin_job();
	g_autoptr(Transform) transform = g_new0(Transform, 1);
	xmlDoc *drawing = read_xml(template_name, error);
	if (!drawing || !(transform->template = template_new(drawing, error)))
		return NULL;

	const char *name = *stylesheet_name ? stylesheet_name : LIBRARY_URI;
	transform->name = g_strdup(name);
	xmlDoc *text = load(BAD_CAST name, NULL, 0, NULL, XSLT_LOAD_START);
	transform->stylesheet = text ? xsltParseStylesheetDoc(text) : NULL;
	transform->knows_previous = job.knows_previous;
	if (!transform->stylesheet)
		xmlFreeDoc(text);
	if (transform->stylesheet && !transform->stylesheet->errors && !job.load_error)
		return g_steal_pointer(&transform);
	fail_from_log(NULL, name, error);
	return NULL;
}

void transform_free(Transform *transform)
{
	if (!transform)
		return;
	template_free(transform->template);
	xsltFreeStylesheet(transform->stylesheet);
	g_free(transform->name);
	g_free(transform);
}

/* libxslt's own finds nothing, and says nothing, if the name is no URI. */
static void call_document(xmlXPathParserContext *parser, int count)
{
	xmlXPathObject *name =
	        count > 0 && count <= parser->valueNr ? parser->valueTab[parser->valueNr - count] : NULL;
	if (name && name->type == XPATH_STRING) {
		g_autofree char *uri = stylesheet_uri_of((const char *)name->stringval);
		xmlFree(name->stringval);
		name->stringval = xmlStrdup(BAD_CAST uri);
	}
	xsltDocumentFunction(parser, count);
}

static xmlDoc *apply(const Transform *transform, xmlNode *data, GError **error)
{
	xmlDoc *drawing = transform->template->doc;
	g_autoptr(GHashTable) compiled =
	        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)xmlXPathFreeCompExpr);
	Frame outermost = { .item = xmlFirstElementChild(data), .position = 1, .size = 1, .suffix = "" };
	Scope scope = { .xslt = xsltNewTransformContext(transform->stylesheet, drawing),
		        .template = transform->template,
		        .data = data,
		        .frame = &outermost,
		        .compiled = compiled };
	scope.xslt->_private = &scope;
	xmlXPathRegisterFunc(scope.xslt->xpathCtxt, BAD_CAST "document", NULL);
	xmlXPathRegisterFunc(scope.xslt->xpathCtxt, BAD_CAST "document", call_document);
	xsltSetCtxtSecurityPrefs(job.security, scope.xslt);
	srand(0); /* NOLINT(cert-msc32-c): math:random() must give the same picture every time */

	const char *parameters[] = { "data", "document('" DATA_URI "')/data", NULL };
	xmlDoc *result =
	        xsltApplyStylesheetUser(transform->stylesheet, drawing, parameters, NULL, NULL, scope.xslt);
	if (!result || scope.xslt->state != XSLT_STATE_OK || job.load_error) {
		g_clear_pointer(&result, xmlFreeDoc);
		fail_from_log(scope.error, transform->name, error);
	}
	g_clear_error(&scope.error);
	xsltFreeTransformContext(scope.xslt);
	return result;
}

xmlDoc *transform_run(const Transform *transform, const char *data, GError **error)
{
	begin_job();
	job.data = xmlReadMemory(data, strlen(data), DATA_URI, "UTF-8", XML_PARSE_HUGE | XML_PARSE_COMPACT);
	if (!job.data) {
		fail_from_log(NULL, "$data", error);
		return NULL;
	}
	/* A stylesheet that has not heard of <previous> would find everything twice under $data//latest. */
	xmlNode *last = xmlLastElementChild(xmlDocGetRootElement(job.data));
	if (!transform->knows_previous && dom_is(last, "previous"))
		dom_remove(last);
	g_autoptr(xmlDoc) result = apply(transform, xmlDocGetRootElement(job.data), error);
	g_clear_pointer(&job.data, xmlFreeDoc);
	if (!result || dom_is(xmlDocGetRootElement(result), "svg"))
		return g_steal_pointer(&result);
	td_fail(error, TD_ERROR_INPUT,
	        "%s: the result has no <svg> root; start with <xsl:import href=\"" LIBRARY_URI "\"/>",
	        transform->name);
	return NULL;
}
