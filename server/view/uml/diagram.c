#include "view/uml/diagram.h"

#include <math.h>

#define MAX_NAME_CHARACTERS 200

static char *plain_name(const char *name)
{
	GString *plain = g_string_new(NULL);
	size_t count = 0;
	for (const char *at = name ? name : ""; *at && count++ < MAX_NAME_CHARACTERS;
	     at = g_utf8_next_char(at)) {
		gunichar c = g_utf8_get_char(at);
		if (!g_unichar_isspace(c) && !g_unichar_iscntrl(c))
			g_string_append_unichar(plain, c);
		else if (plain->len && plain->str[plain->len - 1] != ' ')
			g_string_append_c(plain, ' ');
	}
	return g_strchomp(g_string_free(plain, false));
}

static void lifeline_free(void *data)
{
	Lifeline *lifeline = data;
	g_free(lifeline->name);
	g_free(lifeline);
}

static void item_free(void *data)
{
	Item *item = data;
	g_ptr_array_unref(item->children);
	g_ptr_array_unref(item->covered);
	g_free(item->name);
	g_free(item->detail);
	g_free(item->arguments);
	g_free(item);
}

Diagram *diagram_new(const char *name)
{
	Diagram *diagram = g_new0(Diagram, 1);
	diagram->name = plain_name(name);
	diagram->lifelines = g_ptr_array_new_with_free_func(lifeline_free);
	diagram->messages = g_ptr_array_new();
	diagram->body = diagram_add_item(diagram, NULL, ITEM_OPERAND, NULL, 0);
	diagram->item_count = 0;
	return diagram;
}

void diagram_free(Diagram *diagram)
{
	item_free(diagram->body);
	g_ptr_array_unref(diagram->lifelines);
	g_ptr_array_unref(diagram->messages);
	g_free(diagram->name);
	g_free(diagram);
}

Lifeline *diagram_add_lifeline(Diagram *diagram, const char *instance, const char *class, double order)
{
	bool has_instance = instance && *instance,
	     has_class = class && *class && g_strcmp0(instance, class) != 0;
	g_autofree char *name = has_instance && has_class ? g_strconcat(instance, " : ", class, NULL)
	                                                  : g_strdup(has_instance ? instance : class);
	Lifeline *lifeline = g_new(Lifeline, 1);
	*lifeline = (Lifeline){ .name = plain_name(name), .order = order };
	g_ptr_array_add(diagram->lifelines, lifeline);
	return lifeline;
}

Item *diagram_add_item(Diagram *diagram, Item *parent, ItemKind kind, const char *name, double order)
{
	Item *item = g_new(Item, 1);
	*item = (Item){
		.kind = kind,
		.name = plain_name(name),
		.order = order,
		.parent = parent,
		.children = g_ptr_array_new_with_free_func(item_free),
		.covered = g_ptr_array_new(),
	};
	if (parent)
		g_ptr_array_add(parent->children, item);
	diagram->item_count++;
	return item;
}

static int compare_lifelines(const void *a, const void *b)
{
	double left = (*(Lifeline *const *)a)->order, right = (*(Lifeline *const *)b)->order;
	return (left > right) - (left < right);
}

static int compare_items(const void *a, const void *b)
{
	double left = (*(Item *const *)a)->order, right = (*(Item *const *)b)->order;
	return (left > right) - (left < right);
}

/* Returns the order of the first message within the item; infinity if there is none. */
static double sort_item(Item *item)
{
	if (item_is_message(item))
		return item->order;
	double first = INFINITY;
	for (guint i = 0; i < item->children->len; i++)
		first = fmin(first, sort_item(item->children->pdata[i]));
	if (item->kind == ITEM_OPERAND)
		g_ptr_array_sort(item->children, compare_items);
	else if (isfinite(first))
		item->order = first;
	return first;
}

static void list_messages(Diagram *diagram, Item *item)
{
	if (item_is_message(item)) {
		g_ptr_array_add(diagram->messages, item);
		item->number = diagram->messages->len;
	}
	for (guint i = 0; i < item->children->len; i++)
		list_messages(diagram, item->children->pdata[i]);
}

static bool is_within(const Item *item, const Item *ancestor)
{
	while (item && item != ancestor)
		item = item->parent;
	return item != NULL;
}

static bool are_alternatives(const Item *a, const Item *b)
{
	const Item *common = a->parent;
	while (!is_within(b, common))
		common = common->parent;
	return common->kind == ITEM_FRAME;
}

static Item *call_answered_by(const Diagram *diagram, const Item *reply, bool same_caller)
{
	for (guint i = reply->number - 1; i-- > 0;) {
		Item *call = diagram->messages->pdata[i];
		bool is_open = !call->has_reply || are_alternatives(call->last, reply);
		if ((call->kind == ITEM_CALL || call->kind == ITEM_SIGNAL) && is_open &&
		    call->to == reply->from &&
		    (call->from == reply->to || (!same_caller && !call->has_reply)))
			return call;
	}
	return NULL;
}

/* Some tools do not mark replies. What goes back to the caller and is not written as a call may be one. */
static bool may_answer(const Item *message, const Item *call)
{
	return message->to == call->from && !message->detail && !strchr(message->name, '(');
}

/* Without a reply, an activation lasts while its lifeline sends. Those of later messages must be known. */
static Item *last_of_activation(const Diagram *diagram, Item *call)
{
	Item *last = call;
	while (call->to != call->from && last->number < diagram->messages->len) {
		Item *next = diagram->messages->pdata[last->number];
		if (next->from != call->to || next->kind == ITEM_REPLY || !is_within(next, call->parent))
			break;
		last = next->last && !may_answer(next, call) ? next->last : next;
	}
	return last;
}

void diagram_finish(Diagram *diagram)
{
	g_ptr_array_sort(diagram->lifelines, compare_lifelines);
	for (guint i = 0; i < diagram->lifelines->len; i++)
		((Lifeline *)diagram->lifelines->pdata[i])->column = i;
	sort_item(diagram->body);
	list_messages(diagram, diagram->body);
	for (guint i = 0; i < diagram->messages->len; i++) {
		Item *reply = diagram->messages->pdata[i];
		if (reply->kind != ITEM_REPLY)
			continue;
		reply->call =
		        call_answered_by(diagram, reply, true) ?: call_answered_by(diagram, reply, false);
		if (reply->call) {
			reply->call->has_reply = true;
			reply->call->last = reply;
		}
	}
	for (guint i = diagram->messages->len; i-- > 0;) {
		Item *call = diagram->messages->pdata[i];
		if ((call->kind == ITEM_CALL || call->kind == ITEM_SIGNAL) && call->to && !call->has_reply)
			call->last = last_of_activation(diagram, call);
	}
}

char *message_label(const Item *message, char **arguments)
{
	const char *open = g_str_has_suffix(message->name, ")") ? strchr(message->name, '(') : NULL;
	g_autofree char *name = g_strchomp(
	        g_strndup(message->name, open ? (size_t)(open - message->name) : strlen(message->name)));
	g_autofree char *operation = plain_name(message->detail);
	if (open)
		*arguments = g_strndup(open + 1, strlen(open) - 2);
	else
		*arguments = message->arguments || *operation ? plain_name(message->arguments) : NULL;
	if (*operation && !strstr(name, operation))
		return g_strconcat(name, *name ? ": " : "", operation, NULL);
	if (!*name && (message->kind == ITEM_CREATE || message->kind == ITEM_DESTROY))
		return g_strdup(message->kind == ITEM_CREATE ? "«create»" : "«destroy»");
	return g_steal_pointer(&name);
}

char *message_function(const Item *message)
{
	/* A name may come with a sequence number and a variable for the result: "1.2: fd = open(path)". */
	static const char pattern[] =
	        "^(?:[0-9.]+ ?: ?)?(?:\\w+ ?:?= ?)?((?:\\w+:)?[A-Za-z_]\\w*) ?(?:\\(.*)?$";
	if (message->kind == ITEM_REPLY)
		return message->call ? message_function(message->call) : NULL;
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	const char *name = message->detail && *message->detail ? message->detail : message->name;
	char *function = g_regex_match(regex, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
	if (function && !g_str_is_ascii(function))
		g_clear_pointer(&function, g_free);
	return function;
}
