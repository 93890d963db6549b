/*
 * Every list compiles to the same frame:
 *
 *           set up the cursor; LIST
 *     top:  leave if the cursor is at the end; skip unless the item is wanted; ITEM; the fields
 *     skip: advance the cursor and the index; AGAIN top
 *           END_LIST
 */
#include "recorder/spec/list.h"

#include "recorder/spec/expression.h"
#include "recorder/spec/field.h"

enum {
	DEFAULT_ITEMS = 64,
	MAX_ITEMS = 16384
};

typedef enum {
	OVER_NUMBERS,
	OVER_ARRAY,
	OVER_LINKS, /* list_head and hlist_head, whose first member points to the next node */
	OVER_CHAIN,
	OVER_TREE,
	OVER_MAPPINGS,
} Over;

typedef struct {
	Draft *draft;
	Scope *scope;
	Emitter *emitter;
	xmlNode *element;
	Over over;
	uint8_t index;
	uint8_t cursor; /* an array's start, else the current node */
	uint8_t end;    /* the count, the list's head or the mm_struct */
	const CType *item_type;
	int64_t node_offset; /* of the node within the item */
	uint8_t mark;
	GArray *exits; /* jumps to patch */
	GArray *skips;
} List;

static Operand word_in(uint8_t source)
{
	return operand_in(source, ctype_integer(8, true));
}

static Operand word_at(uint8_t source, int64_t offset)
{
	return (Operand){ .type = &ctype_address, .source = source, .offset = offset, .in_memory = true };
}

static void add_jump(List *list, GArray *jumps, enum td_test test, Operand operand)
{
	guint jump = emit_jump(list->emitter, test, operand_to_source(list->emitter, operand));
	g_array_append_val(jumps, jump);
}

static void land_all(List *list, GArray *jumps)
{
	for (guint i = 0; i < jumps->len; i++)
		emitter_land(list->emitter, g_array_index(jumps, guint, i));
}

static bool start_count(List *list, Operand count, GError **error)
{
	const char *text = dom_get(list->element, "count");
	if (text && !expression_compile_scalar(list->scope, text, &count, error))
		return false;
	operand_move(list->emitter, count, list->end);
	return true;
}

static bool start_array(List *list, Operand from, GError **error)
{
	Operand count = operand_constant(from.type->count);
	if (!operand_need_scalar(scope_arena(list->scope), &from, error))
		return false;
	if (from.type->kind != CTYPE_POINTER || !from.type->target->size)
		return td_fail(error, TD_ERROR_INPUT,
		               "a list with a count needs an array or a typed pointer; cast its from");
	list->over = OVER_ARRAY;
	list->item_type = from.type->target;
	operand_move(list->emitter, from, list->cursor);
	return start_count(list, count, error);
}

static bool start_chain(List *list, Operand from, GError **error)
{
	if (!operand_need_scalar(scope_arena(list->scope), &from, error))
		return false;
	list->over = OVER_CHAIN;
	list->item_type = from.type;
	operand_move(list->emitter, from, list->cursor);
	return true;
}

static bool find_container(List *list, GError **error)
{
	const char *type = dom_get(list->element, "type"), *member = dom_get(list->element, "member");
	if (!type || !member)
		return td_fail(error, TD_ERROR_INPUT,
		               "this list needs the type of its items and the member that links them, as in "
		               "type=\"struct task_struct\" member=\"sibling\"");
	const CType *record = expression_parse_type(list->scope, type, error);
	if (!record || !expression_parse_member(list->scope, record, member, &list->node_offset, error))
		return false;
	list->item_type = ctype_pointer_to(scope_arena(list->scope), record);
	return true;
}

static void emit_step(List *list, enum td_op op, uint8_t a, uint8_t b)
{
	emit(list->emitter, (Instruction){ .op = op, .dst = list->cursor, .a = a, .b = b });
}

static bool start_structure(List *list, Operand from, GError **error)
{
	const CType *type = from.type;
	Arena *arena = scope_arena(list->scope);
	if (ctype_refers_to(type, "struct mm_struct"))
		list->over = OVER_MAPPINGS;
	else if (ctype_refers_to(type, "struct list_head") || ctype_refers_to(type, "struct hlist_head"))
		list->over = OVER_LINKS;
	else if (ctype_refers_to(type, "struct rb_root") || ctype_refers_to(type, "struct rb_root_cached"))
		list->over = OVER_TREE;
	if (list->over == OVER_NUMBERS || (type->kind == CTYPE_RECORD && !from.in_memory)) {
		g_autofree char *name = ctype_declare(type, "");
		return td_fail(error, TD_ERROR_INPUT,
		               "a list over a '%s' needs a count or a next; only an array, a list_head, an "
		               "hlist_head, an "
		               "rb_root and an mm_struct do without",
		               name);
	}
	operand_move(list->emitter, type->kind == CTYPE_RECORD ? operand_address(arena, from) : from,
	             list->end);
	if (list->over == OVER_MAPPINGS) {
		list->item_type = ctype_pointer_to(
		        arena, kernel_type(list->scope->kernel, NULL, "struct vm_area_struct"));
		emit_step(list, TD_OP_NEXT_MAPPING, list->end, TD_ZERO);
		return true;
	}
	operand_move(list->emitter, word_at(list->end, 0), list->cursor);
	if (list->over == OVER_TREE)
		emit_step(list, TD_OP_TREE_FIRST, list->cursor, TD_ZERO);
	return find_container(list, error);
}

static bool start(List *list, GError **error)
{
	const char *text = dom_get(list->element, "from");
	bool has_count = dom_get(list->element, "count") != NULL;
	Operand from;
	operand_move(list->emitter, operand_constant(0), list->index);
	if (!text && !has_count)
		return td_fail(error, TD_ERROR_INPUT, "<list> needs the attribute 'from' or 'count'");
	if (!text)
		return start_count(list, operand_constant(0), error);
	if (!expression_compile(list->scope, text, &from, error))
		return false;
	if (dom_get(list->element, "next"))
		return has_count ? td_fail(error, TD_ERROR_INPUT,
		                           "a list takes a count or a next, not both; drop one")
		                 : start_chain(list, from, error);
	return has_count || from.type->count ? start_array(list, from, error)
	                                     : start_structure(list, from, error);
}

/* An item that is a structure is given as a pointer, so that $item->member always works. */
static Operand fetch_element(List *list)
{
	Operand array = operand_in(list->cursor, ctype_pointer_to(scope_arena(list->scope), list->item_type));
	Operand address = operand_binary(list->emitter, TD_OP_ADD, array, word_in(list->index));
	emitter_pin(list->emitter, address.source);
	if (list->item_type->kind == CTYPE_RECORD)
		return address;
	Operand item = operand_dereference(list->emitter, address);
	if (list->item_type->kind != CTYPE_POINTER)
		return item;
	operand_move(list->emitter, item, address.source);
	item = operand_in(address.source, list->item_type);
	add_jump(list, list->exits, TD_IF_FAILED, operand_constant(0));
	if (!node_is_true(list->element, "nulls"))
		add_jump(list, list->skips, TD_IF_ZERO, item);
	return item;
}

static void bind(List *list, const char *built_in, const char *attribute, Operand operand)
{
	scope_bind(list->scope, built_in, operand);
	if (dom_get(list->element, attribute))
		scope_bind(list->scope, dom_get(list->element, attribute), operand);
}

static void begin_item(List *list)
{
	Emitter *emitter = list->emitter;
	bind(list, "$index", "index", operand_in(list->index, ctype_integer(4, false)));
	if (list->over == OVER_NUMBERS || list->over == OVER_ARRAY) {
		add_jump(list, list->exits, TD_IF_ZERO,
		         operand_binary(emitter, TD_OP_LESS, word_in(list->index), word_in(list->end)));
		if (list->over == OVER_ARRAY)
			bind(list, "$item", "item", fetch_element(list));
		return;
	}
	add_jump(list, list->exits, TD_IF_ZERO, word_in(list->cursor));
	if (list->over == OVER_LINKS)
		add_jump(list, list->exits, TD_IF_ZERO,
		         operand_binary(emitter, TD_OP_XOR, word_in(list->cursor), word_in(list->end)));
	bind(list, "$item", "item",
	     (Operand){ .type = list->item_type, .source = list->cursor, .offset = -list->node_offset });
}

/* An item whose condition cannot be read is left out, as an event is. */
static bool filter_item(List *list, GError **error)
{
	const char *text = dom_get(list->element, "if");
	Operand condition;
	if (!text)
		return true;
	if (!expression_compile_scalar(list->scope, text, &condition, error))
		return false;
	uint8_t answer = operand_to_source(list->emitter, condition);
	if (list->emitter->may_fail)
		add_jump(list, list->skips, TD_IF_NOT_ZERO,
		         word_in(emit_result(list->emitter, (Instruction){ .op = TD_OP_TAKE_FAILED })));
	add_jump(list, list->skips, TD_IF_ZERO, word_in(answer));
	return true;
}

static bool advance(List *list, GError **error)
{
	Operand next;
	CMember end = { 0 };
	if (list->over == OVER_CHAIN) {
		if (!expression_compile_scalar(list->scope, dom_get(list->element, "next"), &next, error))
			return false;
		operand_move(list->emitter, next, list->cursor);
	} else if (list->over == OVER_LINKS) {
		operand_move(list->emitter, word_at(list->cursor, 0), list->cursor);
	} else if (list->over == OVER_TREE) {
		emit_step(list, TD_OP_TREE_NEXT, list->cursor, TD_ZERO);
	} else if (list->over == OVER_MAPPINGS) {
		ctype_find_member(list->item_type->target, "vm_end", &end);
		operand_move(list->emitter, word_at(list->cursor, end.bit_offset / 8), list->cursor);
		add_jump(list, list->exits, TD_IF_FAILED, operand_constant(0));
		emit_step(list, TD_OP_NEXT_MAPPING, list->end, list->cursor);
	}
	emit(list->emitter, (Instruction){ .op = TD_OP_ADD, .dst = list->index, .a = list->index, .imm = 1 });
	return true;
}

/* Each item is one value. The field that is made for it has the list's name, and so declares its type. */
static bool add_value(List *list, const char *name, GError **error)
{
	Draft *draft = list->draft;
	xmlNode *field = node_add(draft->made_fields, "field", "name", name, "from",
	                          dom_get(list->element, "value"), NULL);
	field->line = list->element->line;
	if (dom_child(list->element, "field") || dom_child(list->element, "list")) {
		td_fail(error, TD_ERROR_INPUT, "a list has a value or fields, not both; drop one");
		return node_blame(field, error);
	}
	g_autofree char *dotted = g_strconcat(draft->prefix->str, name, NULL);
	g_hash_table_remove(draft->names, dotted);
	draft_begin_sequence(draft, name);
	if (!field_add(draft, field, error))
		return false;
	if (g_str_has_suffix(draft->tsdl->str, "];\n")) {
		td_fail(error, TD_ERROR_INPUT,
		        "a list's value cannot be an array; give the list a <field> instead");
		return node_blame(field, error);
	}
	g_string_truncate(draft->tsdl, draft->tsdl->len - strlen(";\n"));
	g_string_append_printf(draft->tsdl, "[__%s_length];\n", name);
	return true;
}

static bool add_fields(List *list, const char *name, GError **error)
{
	Draft *draft = list->draft;
	size_t outer_length = draft->prefix->len;
	draft_begin_sequence(draft, name);
	g_string_append(draft->tsdl, "\t\tstruct {\n");
	g_string_append_printf(draft->prefix, "%s.", name);
	size_t declared = draft->tsdl->len;
	dom_foreach(child, list->element) {
		if (dom_is(child, "field") && !field_add(draft, child, error))
			return false;
		if (dom_is(child, "list") && !list_add(draft, child, error))
			return false;
	}
	if (draft->tsdl->len == declared) {
		td_fail(error, TD_ERROR_INPUT, "the list '%s' has no fields; add some, or value=\"$item\"",
		        name);
		return node_blame(list->element, error);
	}
	g_string_truncate(draft->prefix, outer_length);
	draft_end_sequence(draft, "}", name);
	return true;
}

static guint emit_list_op(List *list, enum td_op op, guint target, uint32_t max)
{
	return emit(list->emitter, (Instruction){ .op = op,
	                                          .size = list->draft->list_depth,
	                                          .mark = list->mark,
	                                          .n = target,
	                                          .imm = max });
}

static bool add_loop(List *list, const char *name, uint32_t max, GError **error)
{
	list->mark = draft_mark(list->draft, name);
	/* A start that could not be read gives no items, rather than items at made-up addresses. */
	if (list->emitter->may_fail) {
		uint8_t failed = emit_result(list->emitter, (Instruction){ .op = TD_OP_TAKE_FAILED });
		emitter_pin(list->emitter, failed);
		emit(list->emitter, (Instruction){ .op = TD_OP_FAIL_IF, .a = failed });
		emit_list_op(list, TD_OP_LIST, 0, 0);
		emitter_unpin(list->emitter, failed);
		add_jump(list, list->exits, TD_IF_NOT_ZERO, word_in(failed));
	} else {
		emit_list_op(list, TD_OP_LIST, 0, 0);
	}
	guint top = emitter_label(list->emitter);
	begin_item(list);
	list->emitter->may_fail = false;
	if (!filter_item(list, error))
		return node_blame(list->element, error);
	guint item = emit_list_op(list, TD_OP_ITEM, 0, max);
	g_array_append_val(list->exits, item);
	list->draft->list_depth++;
	if (dom_get(list->element, "value") ? !add_value(list, name, error) : !add_fields(list, name, error))
		return false;
	list->draft->list_depth--;
	land_all(list, list->skips);
	if (!advance(list, error))
		return node_blame(list->element, error);
	emit_list_op(list, TD_OP_AGAIN, top, 0);
	land_all(list, list->exits);
	emit_list_op(list, TD_OP_END_LIST, 0, 0);
	return true;
}

bool list_add(Draft *draft, xmlNode *element, GError **error)
{
	const char *name = dom_get(element, "name");
	Emitter *emitter = &draft->scope.emitter;
	uint32_t pinned = emitter->pinned, max = DEFAULT_ITEMS;
	guint bindings = draft->scope.bindings->len;
	g_autoptr(GArray) exits = g_array_new(false, false, sizeof(guint));
	g_autoptr(GArray) skips = g_array_new(false, false, sizeof(guint));
	List list = { .draft = draft,
		      .scope = &draft->scope,
		      .emitter = emitter,
		      .element = element,
		      .exits = exits,
		      .skips = skips };
	list.index = emitter_new_pinned(emitter);
	list.cursor = emitter_new_pinned(emitter);
	list.end = emitter_new_pinned(emitter);
	if (draft->list_depth == TD_MAX_LIST_DEPTH) {
		td_fail(error, TD_ERROR_LIMIT, "lists nest at most %d deep; move this one out",
		        TD_MAX_LIST_DEPTH);
		return node_blame(element, error);
	}
	if (!draft_claim(draft, name, error) || !node_get_count(element, "max", MAX_ITEMS, &max, error) ||
	    !start(&list, error))
		return node_blame(element, error);
	g_autofree char *description = node_description(element);
	draft_describe(draft, name, (FieldNotes){ .description = description });
	if (!add_loop(&list, name, max, error))
		return false;
	g_array_set_size(draft->scope.bindings, bindings);
	emitter_keep_only(emitter, pinned);
	return true;
}
