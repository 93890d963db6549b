#include "base/xml.h"

#include "base/spaces.h"

#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>

/* libxml2 takes quadratic time to join the text of entities, so a small file may not expand to much. */
#define ENTITIES_MAX_BYTES(file_bytes) MIN((32 << 10) + 4 * (file_bytes), 4 << 20)
#define ENTITY_USE_BYTES 64 /* so that many uses of a short one count too */
#define GLIMPSE_BYTES 3

/* The parser of an entity's text is a context of its own, which shares only its parent's _private. */
typedef struct {
	const char *name;
	xmlParserCtxt *parser;
	size_t entity_bytes, max_entity_bytes;
	GError *error;
} Parse;

static void refuse(xmlParserCtxt *parser, const char *problem)
{
	Parse *parse = parser->_private;
	if (!parse->error)
		td_fail(&parse->error, TD_ERROR_INPUT, "%s:%d: %s", parse->name,
		        xmlSAX2GetLineNumber(parse->parser), problem);
}

static char *first_line_of(const xmlError *cause)
{
	const char *message = cause->message ? cause->message : "";
	return g_strchomp(g_utf8_make_valid(message, strcspn(message, "\n")));
}

/* For the slips that people make most, which libxml2 explains badly. */
static const char *advice_for(const xmlError *cause, const char *message, const char *at)
{
	if (cause->code == XML_I18N_CONV_FAILED || strstr(message, "not proper UTF-8"))
		return "the text is not in the encoding that it declares; save the file as UTF-8";
	if (cause->code == XML_ERR_DOCUMENT_EMPTY && g_str_has_prefix(at, "\x1f\x8b"))
		return "the file is compressed; save it without compression";
	if (cause->code == XML_ERR_RESERVED_XML_NAME)
		return "nothing may come before <?xml ...?>; move that to the first line";
	if (cause->code == XML_ERR_ENTITY_LOOP)
		return "its entities expand too far; write their text out instead";
	if (cause->code == XML_ERR_LT_IN_ATTRIBUTE)
		return "an attribute may not hold '<'; write &lt; for it, and check that its quotes are "
		       "closed";
	if (cause->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
	    (cause->code == XML_ERR_NAME_REQUIRED && strstr(message, "EntityRef")))
		return "XML does not allow a bare '&'; write &amp; for it, or 'and' for &&";
	if (strstr(message, "AttValue length too long"))
		return "an attribute is longer than 10 MB; make the embedded image smaller";
	if (g_str_has_prefix(at, NO_BREAK_SPACE))
		return "there is a no-break space within a tag; type a plain space for it";
	if (g_str_has_prefix(at, "“") || g_str_has_prefix(at, "”") || g_str_has_prefix(at, "‘"))
		return "there is a typographic quote within a tag; type a plain \" for it";
	return NULL;
}

/* Where the parser stopped at a wrong character. While it converts an encoding, its place is not valid. */
static const char *culprit_of(const xmlParserCtxt *parser, const xmlError *cause)
{
	bool is_behind = cause->code == XML_ERR_TAG_NAME_MISMATCH ||
	                 cause->code == XML_ERR_UNDECLARED_ENTITY ||
	                 cause->code == XML_WAR_UNDECLARED_ENTITY || cause->code == XML_ERR_INVALID_CHAR;
	bool is_there = cause->domain == XML_FROM_PARSER && !is_behind && parser->input;
	return is_there ? (const char *)parser->input->cur : "";
}

static void on_error(void *parser, xmlError *cause)
{
	if (cause->level < XML_ERR_ERROR || cause->code == XML_WAR_NS_URI || cause->domain == XML_FROM_VALID)
		return;
	g_autofree char *message = first_line_of(cause);
	g_autofree char *general = g_strdup_printf("this is not well-formed XML (%s)", message);
	g_autofree char *at = g_strndup(culprit_of(parser, cause), GLIMPSE_BYTES);
	refuse(parser, advice_for(cause, message, at) ?: general);
}

static void on_entity_declaration(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                                  const xmlChar *system_id, xmlChar *content)
{
	if (type == XML_INTERNAL_GENERAL_ENTITY) {
		xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
		return;
	}
	refuse(parser, "external and parameter entities are not allowed; remove the declaration");
	xmlStopParser(parser);
}

static xmlEntity *on_entity_use(void *context, const xmlChar *name)
{
	xmlParserCtxt *parser = context;
	Parse *parse = parser->_private;
	xmlEntity *entity = xmlSAX2GetEntity(parser, name);
	parse->entity_bytes += entity ? entity->length + ENTITY_USE_BYTES : 0;
	if (parse->entity_bytes <= parse->max_entity_bytes)
		return entity;
	refuse(parser, "its entities expand too far; write their text out instead");
	parser->wellFormed = false;
	parser->disableSAX = true;
	parser->instate = XML_PARSER_EOF;
	return NULL;
}

/* People paste a blank line above the XML declaration. It moves below, so that the lines keep their numbers.
 */
static GBytes *with_declaration_first(GBytes *text, size_t blank_bytes)
{
	size_t size;
	const char *bytes = g_bytes_get_data(text, &size), *start = bytes + blank_bytes;
	size_t rest = size - blank_bytes;
	bool is_declared = rest > strlen("<?xml") && memcmp(start, "<?xml", strlen("<?xml")) == 0;
	const char *close = blank_bytes && is_declared ? memmem(start, rest, "?>", strlen("?>")) : NULL;
	if (!close)
		return g_bytes_ref(text);
	size_t declaration_bytes = close + strlen("?>") - start;
	GString *moved = g_string_append_len(g_string_new_len(start, declaration_bytes), bytes, blank_bytes);
	g_string_append_len(moved, start + declaration_bytes, rest - declaration_bytes);
	return g_string_free_to_bytes(moved);
}

static xmlDoc *read_document(xmlParserCtxt *parser, GBytes *text, const char *name)
{
	size_t size;
	const char *bytes = g_bytes_get_data(text, &size);
	int options = XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_BIG_LINES;
	/* An editor that saves a file as UTF-8 leaves its declaration as it was. */
	if (g_utf8_validate_len(bytes, size, NULL))
		options |= XML_PARSE_IGNORE_ENC;
	/* Faults of encoding go to the thread's handler instead of the parser's. */
	xmlStructuredErrorFunc handler = xmlStructuredError;
	void *context = xmlStructuredErrorContext;
	xmlSetStructuredErrorFunc(parser, (xmlStructuredErrorFunc)on_error);
	xmlDoc *doc = xmlCtxtReadMemory(parser, bytes, (int)size, name, NULL, options);
	xmlSetStructuredErrorFunc(context, handler);
	return doc;
}

xmlDoc *xml_parse(GBytes *text, const char *name, GError **error)
{
	size_t size, blank_bytes = 0;
	const char *bytes = g_bytes_get_data(text, &size);
	while (blank_bytes < size && g_ascii_isspace(bytes[blank_bytes]))
		blank_bytes++;
	if (blank_bytes == size) {
		td_fail(error, TD_ERROR_INPUT, "%s is empty", name);
		return NULL;
	}
	g_autoptr(GBytes) tidied = with_declaration_first(text, blank_bytes);
	Parse parse = { .name = name, .max_entity_bytes = ENTITIES_MAX_BYTES(size) };
	xmlParserCtxt *parser = parse.parser = xmlNewParserCtxt();
	parser->_private = &parse;
	parser->sax->serror = (xmlStructuredErrorFunc)on_error;
	parser->sax->entityDecl = on_entity_declaration;
	parser->sax->getEntity = on_entity_use;
	parser->sax->externalSubset = NULL;
	g_autoptr(xmlDoc) doc = read_document(parser, tidied, name);
	if (!doc)
		refuse(parser, "this is not well-formed XML");
	xmlFreeParserCtxt(parser);
	if (parse.error) {
		g_propagate_error(error, parse.error);
		return NULL;
	}
	return g_steal_pointer(&doc);
}

bool fail_at(GError **error, const xmlNode *node, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_autofree char *name =
	        node->doc->URL ? g_uri_unescape_string((const char *)node->doc->URL, NULL) : NULL;
	return td_fail(error, TD_ERROR_INPUT, "%s:%ld: %s", name ? name : "the file", xmlGetLineNo(node),
	               message);
}

xmlRelaxNG *xml_compile_schema(xmlDoc *text)
{
	/* libxml2 sets up its types at the first use, with no lock of its own. */
	static GMutex lock;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	xmlRelaxNGParserCtxt *parser = xmlRelaxNGNewDocParserCtxt(text);
	xmlRelaxNG *schema = xmlRelaxNGParse(parser);
	xmlRelaxNGFreeParserCtxt(parser);
	return schema;
}

typedef struct {
	char *message;
	int line;
} Complaint;

static void on_invalid(void *data, xmlError *cause)
{
	Complaint *first = data;
	if (first->message)
		return;
	g_autofree char *message = first_line_of(cause);
	const char *hint =
	        cause->code == XML_RELAXNG_ERR_TEXTWRONG ? " (a no-break space counts as text)" : "";
	*first = (Complaint){ g_strconcat(message, hint, NULL), cause->line };
}

char *xml_complaint(xmlRelaxNG *schema, xmlDoc *doc, int *line)
{
	Complaint first = { 0 };
	xmlRelaxNGValidCtxt *validator = xmlRelaxNGNewValidCtxt(schema);
	xmlRelaxNGSetValidStructuredErrors(validator, (xmlStructuredErrorFunc)on_invalid, &first);
	bool is_valid = xmlRelaxNGValidateDoc(validator, doc) == 0;
	xmlRelaxNGFreeValidCtxt(validator);
	if (line)
		*line = MAX(first.line, 1);
	g_autofree char *message = first.message;
	return is_valid ? NULL : g_strdup(message ? message : "this is not valid");
}
