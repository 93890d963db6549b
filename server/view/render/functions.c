#include "view/render/functions.h"

#include "view/render/draw.h"
#include "view/render/fields.h"
#include "view/render/font.h"
#include "view/render/number.h"
#include "view/render/table.h"

#include <inttypes.h>
#include <libxml/xpathInternals.h>
#include <libxslt/extensions.h>
#include <math.h>

#define MAX_ARGUMENTS 3

typedef struct {
	Scope *scope;
	int count;
	xmlXPathObject *values[MAX_ARGUMENTS];
	char *texts[MAX_ARGUMENTS]; /* made when asked for */
} Call;

static const char *text_at(Call *call, int i)
{
	const xmlXPathObject *value = call->values[i];
	g_assert(value);
	if (call->texts[i])
		return call->texts[i];
	/* libxml2 would write a number above a billion with an exponent. */
	if (value->type == XPATH_NUMBER && value->floatval == trunc(value->floatval) &&
	    isfinite(value->floatval))
		return call->texts[i] = g_strdup_printf("%.0f", value->floatval);
	g_autoptr(xmlChar) text = xmlXPathCastToString(call->values[i]);
	return call->texts[i] = g_strdup((const char *)text);
}

static xmlNode *node_at(const Call *call, int i)
{
	const xmlXPathObject *value = call->values[i];
	xmlNode *node = value->type == XPATH_NODESET ? xmlXPathNodeSetItem(value->nodesetval, 0) : NULL;
	return node && node->type != XML_NAMESPACE_DECL ? node : NULL;
}

static xmlXPathObject *take_string(char *text)
{
	g_autofree char *owned = text;
	return xmlXPathNewCString(owned);
}

static xmlXPathObject *call_item(Call *call)
{
	return xmlXPathNewNodeSet(call->scope->frame->item);
}

static xmlXPathObject *call_field(Call *call)
{
	const char *path = text_at(call, 0);
	const xmlNode *item = call->count > 1 ? node_at(call, 1) : NULL;
	if (!fields_is_path(path))
		return xmlXPathNewNodeSet(NULL);
	return xmlXPathNewNodeSet(call->count == 1 ? scope_find(call->scope, path) : fields_find(item, path));
}

static xmlXPathObject *call_before(Call *call)
{
	return xmlXPathNewNodeSet(node_at(call, 0) ? fields_before(node_at(call, 0)) : NULL);
}

static xmlXPathObject *call_changed(Call *call)
{
	return xmlXPathNewBoolean(node_at(call, 0) && fields_changed(node_at(call, 0)));
}

static xmlXPathObject *call_display(Call *call)
{
	const xmlNode *node = node_at(call, 0);
	return take_string(node ? fields_display(node, true) : g_strdup(text_at(call, 0)));
}

static xmlXPathObject *call_fill(Call *call)
{
	return take_string(scope_fill(call->scope, text_at(call, 0)));
}

static xmlXPathObject *call_flags(Call *call)
{
	return take_string(number_flags(text_at(call, 0), text_at(call, 1)));
}

static xmlXPathObject *call_number(Call *call)
{
	Wide value;
	return xmlXPathNewFloat(number_parse(text_at(call, 0), &value)
	                                ? (double)value
	                                : xmlXPathCastToNumber(call->values[0]));
}

static bool parse_both(Call *call, Wide *a, Wide *b)
{
	return number_parse(text_at(call, 0), a) && number_parse(text_at(call, 1), b);
}

static xmlXPathObject *call_subtract(Call *call)
{
	Wide a, b;
	return xmlXPathNewFloat(parse_both(call, &a, &b) ? (double)(a - b) : NAN);
}

static xmlXPathObject *call_add(Call *call)
{
	Wide a, b;
	return take_string(parse_both(call, &a, &b) ? g_strdup_printf("%" PRIu64, (uint64_t)(a + b))
	                                            : g_strdup(""));
}

static xmlXPathObject *call_and(Call *call)
{
	Wide a, b;
	return xmlXPathNewFloat(parse_both(call, &a, &b) ? (double)(uint64_t)(a & b) : 0);
}

static xmlXPathObject *call_choose(Call *call)
{
	return g_steal_pointer(&call->values[xmlXPathCastToBoolean(call->values[0]) ? 1 : 2]);
}

static xmlXPathObject *call_join(Call *call)
{
	const xmlNodeSet *nodes = call->values[0]->type == XPATH_NODESET ? call->values[0]->nodesetval : NULL;
	GString *out = g_string_new(NULL);
	for (int i = 0; i < xmlXPathNodeSetGetLength(nodes); i++) {
		g_autoptr(xmlChar) text = xmlXPathCastNodeToString(nodes->nodeTab[i]);
		g_string_append_printf(out, "%s%s", i ? text_at(call, 1) : "", text);
	}
	return take_string(g_string_free(out, false));
}

static xmlXPathObject *call_width(Call *call)
{
	const char *style = call->count > 2 ? text_at(call, 2) : "";
	Font font = { .size = xmlXPathCastToNumber(call->values[1]),
		      .is_mono = dom_word_in("mono", style),
		      .is_bold = dom_word_in("bold", style) };
	return xmlXPathNewFloat(ceil(font_width(&font, text_at(call, 0))));
}

typedef struct {
	const char *name;
	int min_arguments, max_arguments;
	xmlXPathObject *(*run)(Call *call);
	char *(*format)(const char *text); /* instead of run */
} Function;

static const Function functions[] = {
	{ "item", 0, 0, call_item, NULL },
	{ "field", 1, 2, call_field, NULL },
	{ "before", 1, 1, call_before, NULL },
	{ "changed", 1, 1, call_changed, NULL },
	{ "display", 1, 1, call_display, NULL },
	{ "fill", 1, 1, call_fill, NULL },
	{ "flags", 2, 2, call_flags, NULL },
	{ "number", 1, 1, call_number, NULL },
	{ "subtract", 2, 2, call_subtract, NULL },
	{ "add", 2, 2, call_add, NULL },
	{ "and", 2, 2, call_and, NULL },
	{ "choose", 3, 3, call_choose, NULL },
	{ "join", 2, 2, call_join, NULL },
	{ "width", 2, 3, call_width, NULL },
	{ "decimal", 1, 1, NULL, number_decimal },
	{ "hex", 1, 1, NULL, number_hex },
	{ "octal", 1, 1, NULL, number_octal },
	{ "errno", 1, 1, NULL, number_errno },
	{ "errno-text", 1, 1, NULL, number_errno_text },
	{ "duration", 1, 1, NULL, number_duration },
	{ "size", 1, 1, NULL, number_size },
};

static const Function *find_function(const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
		if (g_str_equal(functions[i].name, name))
			return &functions[i];
	return NULL;
}

bool functions_has(const char *name)
{
	return find_function(name);
}

static void dispatch(xmlXPathParserContext *parser, int count)
{
	const Function *function = find_function((const char *)parser->context->function);
	if (count < function->min_arguments || count > function->max_arguments) {
		xmlXPathErr(parser, XPATH_INVALID_ARITY);
		return;
	}
	Call call = { .scope = scope_of(xsltXPathGetTransformContext(parser)), .count = count };
	bool is_complete = true;
	for (int i = count; i-- > 0;)
		is_complete &= (call.values[i] = valuePop(parser)) != NULL;
	if (is_complete)
		valuePush(parser, function->run ? function->run(&call)
		                                : take_string(function->format(text_at(&call, 0))));
	for (int i = 0; i < count; i++) {
		xmlXPathFreeObject(call.values[i]);
		g_free(call.texts[i]);
	}
}

void functions_register(void)
{
	for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
		xsltRegisterExtModuleFunction(BAD_CAST functions[i].name, BAD_CAST TD_NAMESPACE, dispatch);
	xsltRegisterExtModuleElement(BAD_CAST "draw", BAD_CAST TD_NAMESPACE, NULL, draw_instruction);
	xsltRegisterExtModuleElement(BAD_CAST "table", BAD_CAST TD_NAMESPACE, NULL, table_instruction);
}
