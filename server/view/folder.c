#include "view/folder.h"

#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>
#include <sys/stat.h>

/* libxml2 takes quadratic time to join the text of entities, so a small file may not expand to much. */
#define ENTITIES_MAX_BYTES(file_bytes) MIN((32 << 10) + 4 * (file_bytes), 4 << 20)
#define ENTITY_USE_BYTES 64 /* so that many uses of a short one count too */

static int open_below(const char *folder, const char *name, GError **error)
{
	g_autofree char *top = realpath(folder, NULL);
	g_autofree char *wanted = g_canonicalize_filename(name, top ? top : "/");
	g_autofree char *prefix = g_strconcat(top ? top : folder, "/", NULL);
	g_autofree char *path = g_str_has_prefix(wanted, prefix) ? realpath(wanted, NULL) : g_strdup(wanted);
	if (path && !g_str_has_prefix(path, prefix)) {
		td_fail(error, TD_ERROR_INPUT,
		        "%s is outside the view's folder, and a view may read only its own files", name);
		return -1;
	}
	int fd = path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW) : -1;
	if (fd < 0)
		td_fail(error, TD_ERROR_INPUT, "cannot read %s in the view's folder: %s", name,
		        g_strerror(errno));
	return fd;
}

GBytes *folder_read(const char *folder, const char *name, size_t max_bytes, GError **error)
{
	g_auto(Fd) fd = open_below(folder, name, error);
	if (fd < 0)
		return NULL;
	struct stat status;
	if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
		td_fail(error, TD_ERROR_INPUT, "%s is not a regular file", name);
		return NULL;
	}
	if ((size_t)status.st_size > max_bytes) {
		td_fail(error, TD_ERROR_LIMIT, "%s is larger than the limit of %zu KiB", name,
		        max_bytes >> 10);
		return NULL;
	}
	g_autofree char *text = g_malloc(status.st_size + 1);
	if (!fd_read_all(fd, text, status.st_size)) {
		td_fail(error, TD_ERROR_INPUT, "%s changed while it was being read; try again", name);
		return NULL;
	}
	return g_bytes_new_take(g_steal_pointer(&text), status.st_size);
}

/* The parser of an entity's text is a context of its own, which shares only its parent's _private. */
typedef struct {
	const char *name;
	xmlParserCtxt *parser;
	int skipped_lines;
	size_t entity_bytes, max_entity_bytes;
	GError *error;
} Parse;

static void refuse(xmlParserCtxt *parser, const char *problem)
{
	Parse *parse = parser->_private;
	if (!parse->error)
		td_fail(&parse->error, TD_ERROR_INPUT, "%s:%d: %s", parse->name,
		        xmlSAX2GetLineNumber(parse->parser) + parse->skipped_lines, problem);
}

static void on_error(void *parser, xmlError *cause)
{
	g_autofree char *message = g_utf8_make_valid(cause->message ? cause->message : "not XML", -1);
	message[strcspn(message, "\n")] = '\0';
	bool is_harmless = cause->level < XML_ERR_ERROR || cause->code == XML_WAR_NS_URI ||
	                   cause->domain == XML_FROM_VALID;
	if (cause->code == XML_ERR_ENTITY_LOOP)
		refuse(parser, "its entities expand too far; write their text out instead");
	else if (cause->code == XML_ERR_LT_IN_ATTRIBUTE)
		refuse(parser, "an attribute may not hold '<'; write &lt; for it, and check that its quotes "
		               "are closed");
	else if (cause->code == XML_ERR_NAME_REQUIRED && strstr(message, "EntityRef"))
		refuse(parser, "XML does not allow a bare '&'; write &amp; for it, or 'and' for &&");
	else if (strstr(message, "AttValue length too long"))
		refuse(parser, "an attribute is longer than 10 MB; make the embedded image smaller");
	else if (!is_harmless)
		refuse(parser, message);
}

static void on_entity_declaration(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                                  const xmlChar *system_id, xmlChar *content)
{
	if (type == XML_INTERNAL_GENERAL_ENTITY) {
		xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
		return;
	}
	refuse(parser, "a view may not declare external or parameter entities; remove the declaration");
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

xmlDoc *folder_parse_xml(GBytes *text, const char *name, GError **error)
{
	size_t size;
	const char *bytes = g_bytes_get_data(text, &size);
	Parse parse = { .name = name, .max_entity_bytes = ENTITIES_MAX_BYTES(size) };
	/* People paste a blank line above the XML declaration. */
	size_t blank = 0;
	while (blank < size && g_ascii_isspace(bytes[blank]))
		blank++;
	if (blank == size) {
		td_fail(error, TD_ERROR_INPUT, "%s is empty", name);
		return NULL;
	}
	if (size - blank < 5 || memcmp(bytes + blank, "<?xml", 5) != 0)
		blank = 0;
	for (size_t i = 0; i < blank; i++)
		parse.skipped_lines += bytes[i] == '\n';

	xmlParserCtxt *parser = parse.parser = xmlNewParserCtxt();
	parser->_private = &parse;
	parser->sax->serror = (xmlStructuredErrorFunc)on_error;
	parser->sax->entityDecl = on_entity_declaration;
	parser->sax->getEntity = on_entity_use;
	parser->sax->externalSubset = NULL;
	g_autoptr(xmlDoc) doc = xmlCtxtReadMemory(parser, bytes + blank, size - blank, name, NULL,
	                                          XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOCDATA |
	                                                  XML_PARSE_BIG_LINES);
	if (!doc)
		refuse(parser, "this is not well-formed XML");
	xmlFreeParserCtxt(parser);
	if (parse.error) {
		g_propagate_error(error, parse.error);
		return NULL;
	}
	return g_steal_pointer(&doc);
}

xmlDoc *folder_read_xml(const char *folder, const char *name, size_t max_bytes, GError **error)
{
	g_autoptr(GBytes) text = folder_read(folder, name, max_bytes, error);
	return text ? folder_parse_xml(text, name, error) : NULL;
}

bool fail_at(GError **error, const xmlNode *node, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_autofree char *name =
	        node->doc->URL ? g_uri_unescape_string((const char *)node->doc->URL, NULL) : NULL;
	return td_fail(error, TD_ERROR_INPUT, "%s:%ld: %s", name ? name : "the view", xmlGetLineNo(node),
	               message);
}
