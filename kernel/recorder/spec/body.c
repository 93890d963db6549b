#include "recorder/spec/body.h"

#include "recorder/spec/expression.h"
#include "recorder/spec/field.h"
#include "recorder/spec/list.h"
#include "recorder/spec/parameters.h"

enum {
	DEFAULT_FRAMES = 32,
	USER_FRAMES = 16
};

bool body_is_empty(xmlNode *element)
{
	dom_foreach(child, element)
		if (!dom_is(child, "description"))
			return false;
	return true;
}

static xmlNode *find_override(xmlNode *overrides, const char *name)
{
	dom_foreach(field, overrides)
		if (g_str_equal(dom_get(field, "name"), name))
			return field;
	return NULL;
}

static bool add_raw_parameters(Draft *draft, GError **error)
{
	xmlNode *raw = node_add(draft->made_fields, "parameters", NULL);
	parameters_add_raw(raw);
	return body_add(draft, raw, error);
}

static bool check_overrides(const Location *location, xmlNode *overrides, GError **error)
{
	dom_foreach(field, overrides) {
		guint i = 0;
		while (i < location->variables->len &&
		       !g_str_equal(g_array_index(location->variables, Variable, i).name,
		                    dom_get(field, "name")))
			i++;
		if (i == location->variables->len && !node_is_true(field, "optional")) {
			td_fail(error, TD_ERROR_INPUT,
			        "%s has no parameter '%s'; move this field out of <parameters>",
			        location->function, dom_get(field, "name"));
			return node_blame(field, error);
		}
	}
	return true;
}

bool body_add_parameters(Draft *draft, xmlNode *overrides, GError **error)
{
	const Location *location = draft->location;
	if (!location->result)
		return !scope_has(&draft->scope, "$arg1") || add_raw_parameters(draft, error);
	if (!check_overrides(location, overrides, error))
		return false;
	bool is_function_start = location->is_entry || location->is_inlined;
	for (guint i = 0; i < location->variables->len; i++) {
		const Variable *variable = &g_array_index(location->variables, Variable, i);
		xmlNode *field = find_override(overrides, variable->name);
		if (!field && (variable->home != HOME_NONE || is_function_start))
			field = parameters_add_field(draft->made_fields, location, i);
		if (field && !field_add(draft, field, error))
			return false;
	}
	return true;
}

bool body_add_result(Draft *draft, GError **error)
{
	const Location *location = draft->location;
	xmlNode *field = parameters_add_result(draft->made_fields, location);
	if (field && !field_add(draft, field, error))
		return false;
	for (guint i = 0; i < location->variables->len; i++)
		if (g_array_index(location->variables, Variable, i).is_output &&
		    !field_add(draft, parameters_add_field(draft->made_fields, location, i), error))
			return false;
	return true;
}

static bool add_stack(Draft *draft, xmlNode *element, GError **error)
{
	uint32_t max = DEFAULT_FRAMES;
	if (!node_get_count(element, "max", TD_MAX_FRAMES, &max, error) ||
	    !draft_claim(draft, "stack", error))
		return node_blame(element, error);
	emit(&draft->scope.emitter,
	     (Instruction){ .op = TD_OP_STACK, .mark = draft_mark(draft, "stack"), .n = max });
	draft_begin_sequence(draft, "stack");
	draft_end_sequence(draft, "td_x64", "stack");
	draft_describe(draft, "stack",
	               (FieldNotes){ .base = 16,
	                             .as = "symbol",
	                             .description = "The kernel stack, innermost first." });
	return true;
}

bool body_add_user_caller(Draft *draft, GError **error)
{
	if (draft->has_user_caller)
		return true;
	draft->has_user_caller = true;
	xmlNode *program =
	        node_add(draft->made_fields, "field", "name", "user_program", "from",
	                 "$context || !$current->mm ? 0 : $current->mm->exe_file", "as", "path", NULL);
	if (!field_add(draft, program, error))
		return false;
	if (!draft_claim(draft, "user_stack", error))
		return node_blame(program, error);
	emit(&draft->scope.emitter, (Instruction){ .op = TD_OP_USER_STACK, .n = USER_FRAMES });
	draft_begin_sequence(draft, "user_stack");
	draft_end_sequence(draft, "td_x32", "user_stack");
	return true;
}

/* Binds $task until the caller restores the scope. A task that cannot be read is NULL, so each field fails.
 */
static bool bind_task(Scope *scope, const xmlNode *use, GError **error)
{
	Operand task, current;
	if (!dom_get(use, "task"))
		return true;
	if (!scope_look_up(scope, "$current", &current, error) ||
	    !expression_compile_scalar(scope, dom_get(use, "task"), &task, error))
		return node_blame(use, error);
	uint8_t holder = emitter_new_pinned(&scope->emitter);
	operand_move(&scope->emitter, task, holder);
	if (scope->emitter.may_fail)
		emitter_release(&scope->emitter,
		                emit_result(&scope->emitter, (Instruction){ .op = TD_OP_TAKE_FAILED }));
	scope_bind(scope, "$task", operand_in(holder, current.type));
	return true;
}

static bool use_group(Draft *draft, xmlNode *use, xmlNode *group, GError **error)
{
	Scope *scope = &draft->scope;
	uint32_t pinned = scope->emitter.pinned;
	guint bindings = scope->bindings->len;
	if (!bind_task(scope, use, error) || !body_add(draft, group, error))
		return false;
	g_array_set_size(scope->bindings, bindings);
	emitter_keep_only(&scope->emitter, pinned);
	return true;
}

static bool add_group(Draft *draft, xmlNode *use, GError **error)
{
	const char *name = dom_get(use, "group");
	dom_foreach(group, xmlDocGetRootElement(use->doc))
		if (dom_is(group, "group") && g_str_equal(dom_get(group, "name"), name))
			return use_group(draft, use, group, error);
	td_fail(error, TD_ERROR_INPUT, "this file has no <group name=\"%s\">; add it, or correct the name",
	        name);
	return node_blame(use, error);
}

static bool add_child(Draft *draft, xmlNode *child, GError **error)
{
	if (dom_is(child, "field"))
		return field_add(draft, child, error);
	if (dom_is(child, "list"))
		return list_add(draft, child, error);
	if (dom_is(child, "parameters"))
		return body_add_parameters(draft, child, error);
	if (dom_is(child, "result"))
		return body_add_result(draft, error);
	if (dom_is(child, "use"))
		return add_group(draft, child, error);
	if (dom_is(child, "stack"))
		return add_stack(draft, child, error);
	return !dom_is(child, "user-caller") || body_add_user_caller(draft, error);
}

bool body_add(Draft *draft, xmlNode *element, GError **error)
{
	dom_foreach(child, element)
		if (!add_child(draft, child, error))
			return false;
	return true;
}
