#include "recorder/spec/scope.h"

#include "base/text.h"
#include "module/arch.h"

#include <unistd.h>

typedef struct {
	const char *name;
	Operand operand;
	uint8_t failure; /* a saved value that says whether reading this one failed, or TD_ZERO */
} Binding;

void scope_init(Scope *scope, Kernel *kernel, const char *module, xmlDoc *document)
{
	*scope = (Scope){
		.kernel = kernel,
		.module = module,
		.document = document,
		.bindings = g_array_new(false, false, sizeof(Binding)),
		.saved = g_array_new(false, false, sizeof(Binding)),
	};
	emitter_init(&scope->emitter);
}

void scope_clear(Scope *scope)
{
	emitter_clear(&scope->emitter);
	g_clear_pointer(&scope->bindings, g_array_unref);
	g_clear_pointer(&scope->saved, g_array_unref);
}

void scope_bind(Scope *scope, const char *name, Operand operand)
{
	Binding binding = { .name = name, .operand = operand };
	g_array_append_val(scope->bindings, binding);
}

void scope_bind_variables(Scope *scope, const Location *location)
{
	for (guint i = 0; i < location->variables->len; i++) {
		const Variable *variable = &g_array_index(location->variables, Variable, i);
		scope_bind(scope, variable->name, operand_of_variable(variable));
	}
}

void scope_bind_registers(Scope *scope, bool with_arguments)
{
	static const char *const names[] = { "$arg1", "$arg2", "$arg3", "$arg4", "$arg5", "$arg6" };
	static const uint8_t words[] = TD_ARCH_ARGUMENTS;
	scope_bind(scope, "$ip", operand_in(TD_OPERAND(TD_BANK_INPUT, TD_ARCH_IP), &ctype_address));
	scope_bind(scope, "$sp", operand_in(TD_OPERAND(TD_BANK_INPUT, TD_ARCH_SP), &ctype_address));
	for (size_t i = 0; with_arguments && i < G_N_ELEMENTS(names); i++)
		scope_bind(scope, names[i],
		           operand_in(TD_OPERAND(TD_BANK_INPUT, words[i]), ctype_integer(8, false)));
}

static const Binding *find_binding(const GArray *bindings, const char *name)
{
	for (guint i = bindings->len; i-- > 0;)
		if (g_str_equal(g_array_index(bindings, Binding, i).name, name))
			return &g_array_index(bindings, Binding, i);
	return NULL;
}

bool scope_has(const Scope *scope, const char *name)
{
	return find_binding(scope->bindings, name) || (scope->entry && scope_has(scope->entry, name));
}

static uint8_t save(Scope *entry, uint8_t op, uint8_t source)
{
	uint8_t slot = TD_OPERAND(TD_BANK_SAVED, entry->saved_count++);
	emit(&entry->emitter, (Instruction){ .op = op, .dst = slot, .a = source });
	return slot;
}

/* What a pointer points to is not saved, and neither is a structure in memory: only where it is. */
static bool save_binding(Scope *entry, Binding *binding, GError **error)
{
	Operand *operand = &binding->operand;
	if (entry->saved_count + 2 > TD_MAX_SAVED)
		return td_fail(error, TD_ERROR_LIMIT,
		               "a return can use at most %d values from the entry; use fewer",
		               TD_MAX_SAVED - 1);
	if (operand->in_memory && ctype_is_scalar(operand->type))
		*operand = operand_load(&entry->emitter, *operand);
	if (operand->source != TD_ZERO)
		operand->source = save(entry, TD_OP_ADD, operand->source);
	if (!operand->in_memory && operand->type->size > 8)
		operand->high_source = save(entry, TD_OP_ADD, operand->high_source);
	else if (entry->emitter.may_fail)
		binding->failure = save(entry, TD_OP_TAKE_FAILED, TD_ZERO);
	return true;
}

static Operand use_binding(Scope *scope, const Binding *binding)
{
	if (binding->failure != TD_ZERO)
		emit(&scope->emitter, (Instruction){ .op = TD_OP_FAIL_IF, .a = binding->failure });
	return binding->operand;
}

bool scope_carry(Scope *scope, Operand *operand, GError **error)
{
	Binding binding = { .operand = *operand };
	if (!save_binding(scope->entry, &binding, error))
		return false;
	*operand = use_binding(scope, &binding);
	return true;
}

static bool resolve_at_entry(Scope *scope, const char *name, Operand *operand, GError **error)
{
	Scope *entry = scope->entry;
	if (!find_binding(entry->saved, name)) {
		Binding binding = *find_binding(entry->bindings, name);
		if (!save_binding(entry, &binding, error))
			return false;
		g_array_append_val(entry->saved, binding);
	}
	*operand = use_binding(scope, find_binding(entry->saved, name));
	return true;
}

static bool fail_unknown(const Scope *scope, const char *name, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	for (const Scope *outer = scope; outer; outer = outer->entry) {
		for (guint i = 0; i < outer->bindings->len; i++) {
			const char *known = g_array_index(outer->bindings, Binding, i).name;
			if ((*known == '$') == (*name == '$') &&
			    !g_ptr_array_find_with_equal_func(names, known, g_str_equal, NULL))
				g_ptr_array_add(names, (char *)known);
		}
	}
	if (*name == '$') {
		g_ptr_array_add(names, "$current");
		g_ptr_array_add(names, "$cpu");
		g_ptr_array_add(names, "$context");
	}
	g_autofree char *hint = text_suggestion(name, (const char *const *)names->pdata, names->len);
	g_ptr_array_add(names, NULL);
	g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
	if (*name == '$')
		return td_fail(error, TD_ERROR_INPUT, "there is no %s here%s; this probe has %s", name, hint,
		               list);
	return td_fail(error, TD_ERROR_INPUT, "'%s' is no variable, constant or symbol%s; this probe has %s",
	               name, hint, *list ? list : "no variables");
}

static bool resolve_global(Scope *scope, const char *name, KernelGlobal *global, Operand *operand,
                           GError **error)
{
	if (*name == '$' || !kernel_global(scope->kernel, scope->module, name, global))
		return fail_unknown(scope, name, error);
	if (!global->address && !global->is_per_cpu && geteuid() == 0)
		return td_fail(error, TD_ERROR_SYSTEM,
		               "the kernel hides the address of '%s'; run 'sysctl kernel.kptr_restrict=1'",
		               name);
	*operand = (Operand){ .type = global->type ? global->type : ctype_integer(8, false),
		              .offset = (int64_t)global->address,
		              .in_memory = true };
	return true;
}

bool scope_look_up_per_cpu(Scope *scope, const char *name, Operand *operand, GError **error)
{
	KernelGlobal global;
	return resolve_global(scope, name, &global, operand, error);
}

Operand scope_cpu_copy(Scope *scope, Operand pointer, Operand cpu)
{
	pointer = operand_load(&scope->emitter, pointer);
	Instruction instruction = { .op = TD_OP_PER_CPU,
		                    .a = pointer.source,
		                    .b = operand_to_source(&scope->emitter, cpu),
		                    .imm = pointer.offset };
	return operand_in(emit_result(&scope->emitter, instruction), pointer.type);
}

static Operand query(Scope *scope, enum td_op op)
{
	return operand_in(emit_result(&scope->emitter, (Instruction){ .op = op }), ctype_integer(4, false));
}

static bool resolve_builtin(Scope *scope, const char *name, Operand *operand)
{
	if (g_str_equal(name, "$current") || g_str_equal(name, "$task")) {
		const CType *task = kernel_type(scope->kernel, NULL, "struct task_struct");
		*operand = operand_in(TD_CURRENT,
		                      task ? ctype_pointer_to(scope_arena(scope), task) : &ctype_address);
	} else if (g_str_equal(name, "$cpu")) {
		*operand = query(scope, TD_OP_CPU);
	} else if (g_str_equal(name, "$context")) {
		*operand = query(scope, TD_OP_CONTEXT);
	} else if (g_str_equal(name, "NULL")) {
		*operand = operand_in(TD_ZERO, &ctype_address);
	} else {
		return false;
	}
	return true;
}

bool scope_look_up(Scope *scope, const char *name, Operand *operand, GError **error)
{
	const Binding *binding = find_binding(scope->bindings, name);
	if (binding) {
		*operand = binding->operand;
		return true;
	}
	if (scope_has(scope, name))
		return resolve_at_entry(scope, name, operand, error);
	if (resolve_builtin(scope, name, operand))
		return true;
	int64_t value;
	if (kernel_constant(scope->kernel, scope->module, name, &value)) {
		*operand = operand_constant(value);
		return true;
	}
	KernelGlobal global = { 0 };
	if (!resolve_global(scope, name, &global, operand, error))
		return false;
	if (global.is_per_cpu) {
		Operand pointer = operand_address(scope_arena(scope), *operand);
		*operand = operand_dereference(&scope->emitter,
		                               scope_cpu_copy(scope, pointer, query(scope, TD_OP_CPU)));
	}
	return true;
}
