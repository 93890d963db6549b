#include "view/uml/mapping.h"

#include "base/markup.h"
#include "view/scaffold.h"

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static const char *without_module(const char *function)
{
	const char *colon = strchr(function, ':');
	return colon ? colon + 1 : function;
}

/* The last word of each argument, which is its name in "struct urb *urb" and in "fd". */
static char *argument_names(const char *arguments)
{
	g_auto(GStrv) names = g_strsplit(arguments, ",", -1);
	for (char **name = names; *name; name++) {
		(*name)[strcspn(*name, ":=")] = '\0';
		const char *start = *name + strlen(g_strchomp(*name));
		while (start > *name && (g_ascii_isalnum(start[-1]) || start[-1] == '_'))
			start--;
		memmove(*name, start, strlen(start) + 1);
	}
	return g_strstrip(g_strjoinv(" ", names));
}

static void write_message(GString *out, const Item *message, int indent)
{
	g_autofree char *arguments = NULL;
	g_autofree char *label = message_label(message, &arguments);
	g_autofree char *function = message_function(message);
	g_autofree char *fields = argument_names(arguments ?: "");
	bool is_reply = message->kind == ITEM_REPLY;
	g_string_append_printf(out, "%*s", indent, "");
	markup_append(out, "<%s id=\"m%u\"", is_reply ? "reply" : "message", message->number);
	if (*label)
		markup_append(out, " name=\"%s\"", label);
	markup_append(out, " event=\"%s%s\"", function ? without_module(function) : "",
	              !function  ? ""
	              : is_reply ? "_return"
	                         : "_entry");
	if (*fields)
		markup_append(out, " fields=\"%s\"", fields);
	g_string_append(out, "/>\n");
}

/* The returns of the calls that the diagram gives no reply, and that are over once item is. */
static void write_results(GString *out, const Diagram *diagram, const Item *item, int indent)
{
	for (guint i = diagram->messages->len; i-- > 0;) {
		const Item *call = diagram->messages->pdata[i], *end = call->last ?: call;
		while (end->parent != call->parent && end->parent)
			end = end->parent;
		g_autofree char *function = end == item && call->kind != ITEM_REPLY && !call->has_reply
		                                    ? message_function(call)
		                                    : NULL;
		if (function)
			g_string_append_printf(out, "%*s<result of=\"m%u\" event=\"%s_return\"/>\n", indent,
			                       "", call->number, without_module(function));
	}
}

static void write_item(GString *out, const Diagram *diagram, const Item *item, int indent)
{
	bool is_loop = item->kind == ITEM_FRAME && g_str_equal(item->name, "loop");
	if (item_is_message(item))
		write_message(out, item, indent);
	if (is_loop)
		g_string_append_printf(out, "%*s<loop>\n", indent, "");
	for (guint i = 0; i < item->children->len; i++)
		write_item(out, diagram, item->children->pdata[i], indent + (is_loop ? 2 : 0));
	if (is_loop)
		g_string_append_printf(out, "%*s</loop>\n", indent, "");
	write_results(out, diagram, item, indent);
}

char *mapping_write(const Diagram *diagram)
{
	GString *out = g_string_new(
	        XML_DECLARATION
	        "<!--\n"
	        "  Which event each message of template.svg stands for, in the order in which they happen.\n"
	        "  fields chooses the values to show. An event named here must also be listed in view.xml.\n"
	        "-->\n<mapping>\n");
	write_item(out, diagram, diagram->body, 2);
	return g_string_free(g_string_append(out, "</mapping>\n"), false);
}

static GPtrArray *functions_of(const Diagram *diagram)
{
	GPtrArray *functions = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < diagram->messages->len; i++) {
		g_autofree char *function = message_function(diagram->messages->pdata[i]);
		if (function && !g_ptr_array_find_with_equal_func(functions, function, g_str_equal, NULL))
			g_ptr_array_add(functions, g_steal_pointer(&function));
	}
	return functions;
}

char *mapping_write_view(const Diagram *diagram, const char *id)
{
	g_autoptr(GPtrArray) functions = functions_of(diagram);
	GString *out = g_string_new(XML_DECLARATION "<!DOCTYPE view [\n"
	                                            "  <!-- The events that mapping.xml names. -->\n"
	                                            "  <!ENTITY events '\n");
	for (guint i = 0; i < functions->len; i++) {
		const char *name = without_module(functions->pdata[i]);
		markup_append(out, "    %s$name == \"%s_entry\" or $name == \"%s_return\"\n", i ? "or " : "",
		              name, name);
	}
	if (functions->len == 0)
		g_string_append(out, "    $name == \"*_entry\" or $name == \"*_return\"\n");
	markup_append(out,
	              "  '>\n]>\n"
	              "<view id=\"%s\" title=\"%s\">\n"
	              "  <match priority=\"" SCAFFOLD_PRIORITY "\" filter='&events;'/>\n"
	              "  <template href=\"template.svg\"/>\n"
	              "  <transform href=\"transform.xsl\"/>\n"
	              "  <history name=\"messages\" filter='&events;' before=\"250\"/>\n"
	              "  <latest name=\"messages\" filter='&events;' key=\"$name\" max=\"2000\"/>\n"
	              "</view>\n",
	              id, diagram->name);
	return g_string_free(out, false);
}

char *mapping_write_probes(const Diagram *diagram, const char *id)
{
	g_autoptr(GPtrArray) functions = functions_of(diagram);
	if (functions->len == 0)
		return NULL;
	GString *out =
	        g_string_new(XML_DECLARATION
	                     "<!-- Each function is recorded with all its parameters and its result. -->\n");
	markup_append(out, "<probes name=\"%s\">\n", id);
	for (guint i = 0; i < functions->len; i++)
		markup_append(out, "  <function name=\"%s\"/>\n", (char *)functions->pdata[i]);
	return g_string_free(g_string_append(out, "</probes>\n"), false);
}
