#include "recorder/spec/point.h"

#include "module/arch.h"
#include "recorder/spec/body.h"
#include "recorder/spec/expression.h"
#include "recorder/spec/field.h"

#define MIN_PERIOD_NS UINT64_C(100000)
#define MAX_PERIOD_NS (UINT64_C(86400) * 1000000000)

enum {
	MAX_TRACEPOINT_ARGUMENTS = 12
};

static PlanPoint *point_new(const PointRequest *request, PointKind kind, const Location *location)
{
	PlanPoint *point = g_new0(PlanPoint, 1);
	point->kind = kind;
	point->system_wide = node_is_true(request->element, "system-wide");
	point->input_count = TD_ARCH_REGS_WORDS;
	point->prologue = g_array_new(false, false, sizeof(Instruction));
	point->events = g_ptr_array_new_with_free_func((GDestroyNotify)plan_event_free);
	if (location) {
		point->symbol = g_strdup(location->symbol);
		point->module = g_strdup(location->module);
		point->offset = location->offset;
		point->address = location->address;
	}
	return point;
}

static void append_uri_part(GString *uri, const char *name, const char *value)
{
	if (!value)
		return;
	g_string_append(g_string_append(g_string_append_c(uri, strchr(uri->str, '?') ? '&' : '?'), name),
	                "=");
	g_string_append_uri_escaped(uri, value, "/", false);
}

static char *site_uri(const char *kind, const Location *location)
{
	GString *uri = g_string_append(g_string_new("tracedeck:"), kind);
	if (location) {
		append_uri_part(uri, "symbol", location->function);
		append_uri_part(uri, "module", location->module);
		append_uri_part(uri, "file", location->file);
		if (location->file)
			g_string_append_printf(uri, "&line=%u", location->line);
	}
	return g_string_free(uri, false);
}

typedef struct {
	char *name; /* taken */
	const char *site_kind;
	xmlNode *element;
	bool at_return;
} EventHead;

static bool add_event(const PointRequest *request, PlanPoint *point, Draft *draft, EventHead head,
                      GError **error)
{
	g_autofree char *description = node_description(head.element);
	if (!description)
		description = node_description(request->element);
	bool has_site = !g_str_equal(head.site_kind, "other") && point->syscall_number != PLAN_OTHER_SYSCALLS;
	PlanEvent *event =
	        draft_finish(draft, head.name, site_uri(head.site_kind, has_site ? draft->location : NULL),
	                     description, error);
	if (!event)
		return node_blame(head.element, error);
	const char *channel = dom_get(request->element, "channel");
	event->channel = g_strdup(channel ? channel : dom_get(request->element->parent, "channel"));
	event->at_return = head.at_return;
	g_ptr_array_add(point->events, event);
	return true;
}

static const char *event_name_or(const PointRequest *request, const char *fallback)
{
	const char *name = dom_get(request->element, "event");
	return name ? name : fallback;
}

/* A function or a system call: something with an entry and a return. */
typedef struct {
	PointRequest *request;
	PlanPoint *point;
	const Location *at_entry;
	const Location *at_return;
	Scope *prologue; /* NULL unless it is a function that can be followed to its return */
	bool is_automatic;
} Call;

static bool is_syscall(const Call *call)
{
	return call->point->kind == POINT_SYSCALL;
}

static char *call_event_name(const Call *call, const char *for_function, const char *for_syscall)
{
	const char *name = event_name_or(call->request, call->at_entry->function);
	return is_syscall(call) ? g_strconcat("syscall_", for_syscall, "_", name, NULL)
	                        : g_strconcat(name, "_", for_function, NULL);
}

static void bind_entry(const Call *call, Scope *scope)
{
	scope_bind_variables(scope, call->at_entry);
	if (!is_syscall(call))
		scope_bind_registers(scope, call->at_entry->is_entry);
	if (call->prologue)
		scope_bind(scope, "$caller", operand_in(TD_CALLER, &ctype_address));
}

static void begin_return(const Call *call, Draft *draft, xmlNode *element)
{
	const CType *result = call->at_return->result ? call->at_return->result : ctype_integer(8, true);
	Variable variable = { .type = result, .home = HOME_INPUT, .word = TD_ARCH_RESULT };
	draft_init(draft, call->request->kernel, call->at_return, element, call->request->warnings);
	draft->scope.entry = call->prologue;
	if (is_syscall(call))
		scope_bind_variables(&draft->scope, call->at_return);
	if (result->size && result->size <= 8)
		scope_bind(&draft->scope, "$return", operand_of_variable(&variable));
}

static void add_unknown_arguments(Draft *draft, bool at_return)
{
	static const uint8_t words[2][6] = { TD_ARCH_SYSCALL_ARGUMENTS, TD_ARCH_SYSCALL_EXIT_ARGUMENTS };
	for (size_t i = 0; i < G_N_ELEMENTS(words[0]); i++)
		emit_put(&draft->scope.emitter, TD_OPERAND(TD_BANK_INPUT, words[at_return][i]), 8, 0);
	draft_declare(draft, "td_x64", "args", "[6]");
}

static bool add_usual_fields(const Call *call, Draft *draft, bool at_return, GError **error)
{
	bool is_unknown = call->point->syscall_number == PLAN_OTHER_SYSCALLS;
	if ((!at_return || is_unknown) && !body_add_parameters(draft, NULL, error))
		return false;
	if (at_return && !body_add_result(draft, error))
		return false;
	if (is_unknown)
		add_unknown_arguments(draft, at_return);
	return true;
}

static bool fill(const Call *call, Draft *draft, xmlNode *element, bool at_return, GError **error)
{
	if (!call->prologue && !draft_require(&draft->scope, call->request->element, error))
		return false;
	if (!call->is_automatic && !draft_require(&draft->scope, element, error))
		return false;
	if (call->prologue)
		draft_add_caller(draft);
	if (call->is_automatic ? !add_usual_fields(call, draft, at_return, error)
	                       : !body_add(draft, element, error))
		return false;
	return !call->request->wants_user_caller || body_add_user_caller(draft, error);
}

/* The event that gives a string after all, if its page was not in memory at the entry. */
static bool add_reread(const Call *call, xmlNode *field, uint8_t tag, GError **error)
{
	g_auto(Draft) draft;
	begin_return(call, &draft, field);
	Emitter *emitter = &draft.scope.emitter;
	const char *from = field_expression(field);
	g_autofree char *text = is_syscall(call) || scope_has(&draft.scope, from)
	                                ? g_strdup(from)
	                                : g_strdup_printf("$entry(%s)", from);
	Operand address;
	if (!expression_compile_scalar(&draft.scope, text, &address, error))
		return node_blame(field, error);
	address = operand_load(emitter, address);
	emitter_pin(emitter, address.source);
	Instruction unread = { .op = TD_OP_UNREAD, .a = address.source, .size = tag, .imm = address.offset };
	emit(emitter, (Instruction){ .op = TD_OP_REQUIRE, .a = emit_result(emitter, unread) });
	xmlNode *head = node_add(draft.made_fields, "return", NULL);
	xmlNewTextChild(
	        head, NULL, (const xmlChar *)"description",
	        (const xmlChar *)"A string whose page was not in memory at the entry, read at the return.");
	return field_add_value(&draft, field, address, error) &&
	       add_event(call->request, call->point, &draft,
	                 (EventHead){ call_event_name(call, "reread", "reread"), "other", head, true },
	                 error);
}

/* After a successful exec, the address would be one of the new program. */
static bool can_reread(const Call *call)
{
	return (call->prologue || is_syscall(call)) && !strstr(call->at_entry->function, "execve");
}

static bool add_entry(const Call *call, xmlNode *element, bool has_return, GError **error)
{
	g_auto(Draft) draft;
	draft_init(&draft, call->request->kernel, call->at_entry, element, call->request->warnings);
	bind_entry(call, &draft.scope);
	draft.retries = can_reread(call) ? g_ptr_array_new() : NULL;
	draft.first_tag = 1 + 8 * (call->request->calls_compiled++ % 31);
	const char *site_kind = is_syscall(call) ? "syscall-entry"
	                        : call->prologue ? "function-entry"
	                                         : "function-body";
	if (!fill(call, &draft, element, false, error) ||
	    !add_event(call->request, call->point, &draft,
	               (EventHead){ call_event_name(call, "entry", "entry"), site_kind, element, false },
	               error))
		return false;
	for (guint i = 0; draft.retries && i < draft.retries->len; i++) {
		xmlNode *field = draft.retries->pdata[i];
		/* A return probe is costly, so only a string that is known to be the user's gets one of its
		 * own. */
		bool is_wanted =
		        has_return || is_syscall(call) || !g_strcmp0(dom_get(field, "as"), "user-string");
		if (is_wanted && !add_reread(call, field, draft.first_tag + i, error))
			return false;
	}
	return true;
}

static bool add_return(const Call *call, xmlNode *element, GError **error)
{
	g_auto(Draft) draft;
	begin_return(call, &draft, element);
	const char *site_kind = is_syscall(call) ? "syscall-exit" : "function-return";
	return fill(call, &draft, element, true, error) &&
	       add_event(call->request, call->point, &draft,
	                 (EventHead){ call_event_name(call, "return", "exit"), site_kind, element, true },
	                 error);
}

static bool add_call_events(Call *call, GError **error)
{
	xmlNode *element = call->request->element;
	call->is_automatic = body_is_empty(element);
	xmlNode *entry = call->is_automatic ? element : dom_child(element, "entry");
	xmlNode *exit = call->is_automatic ? element : dom_child(element, "return");
	if (!call->prologue && !is_syscall(call))
		exit = NULL;
	return (!entry || add_entry(call, entry, exit != NULL, error)) &&
	       (!exit || add_return(call, exit, error));
}

PlanPoint *point_for_function(PointRequest *request, const Location *location, GError **error)
{
	g_autoptr(PlanPoint) point =
	        point_new(request, location->is_entry ? POINT_FUNCTION : POINT_OFFSET, location);
	g_auto(Scope) prologue;
	scope_init(&prologue, request->kernel, location->module, request->element->doc);
	Call call = { request, point, location, location, location->is_entry ? &prologue : NULL, false };
	bind_entry(&call, &prologue);
	if ((call.prologue && !draft_require(&prologue, request->element, error)) ||
	    !add_call_events(&call, error))
		return NULL;
	GArray *code = emitter_finish(&prologue.emitter, error);
	if (!code) {
		node_blame(request->element, error);
		return NULL;
	}
	g_array_unref(point->prologue);
	point->prologue = code;
	point->saved_count = prologue.saved_count;
	return g_steal_pointer(&point);
}

PlanPoint *point_for_syscall(PointRequest *request, const Syscall *syscall, GError **error)
{
	g_assert(syscall->entry);
	g_autoptr(PlanPoint) point = point_new(request, POINT_SYSCALL, syscall->entry);
	point->syscall_number = syscall->number;
	Call call = { request, point, syscall->entry, syscall->exit, NULL, false };
	return add_call_events(&call, error) ? g_steal_pointer(&point) : NULL;
}

/* Takes the point, and gives it its one event. */
static PlanPoint *complete(PointRequest *request, PlanPoint *taken, Draft *draft, const char *name,
                           const char *site_kind, GError **error)
{
	g_autoptr(PlanPoint) point = taken;
	xmlNode *element = request->element;
	if (draft->location)
		scope_bind_variables(&draft->scope, draft->location);
	bool is_automatic = draft->location && body_is_empty(element);
	if (!draft_require(&draft->scope, element, error) ||
	    !(is_automatic ? body_add_parameters(draft, NULL, error) : body_add(draft, element, error)))
		return NULL;
	EventHead head = { g_strdup(event_name_or(request, name)), site_kind, element, false };
	return add_event(request, point, draft, head, error) ? g_steal_pointer(&point) : NULL;
}

PlanPoint *point_for_tracepoint(PointRequest *request, const Location *location, GError **error)
{
	if (location->variables->len > MAX_TRACEPOINT_ARGUMENTS) {
		td_fail(error, TD_ERROR_LIMIT,
		        "the tracepoint %s has more than %d arguments; probe a function near it",
		        location->function, MAX_TRACEPOINT_ARGUMENTS);
		node_blame(request->element, error);
		return NULL;
	}
	g_auto(Draft) draft;
	draft_init(&draft, request->kernel, location, request->element, request->warnings);
	PlanPoint *point = point_new(request, POINT_TRACEPOINT, location);
	point->input_count = location->variables->len;
	return complete(request, point, &draft, location->function, "tracepoint", error);
}

PlanPoint *point_for_place(PointRequest *request, const Location *location, const char *event_name,
                           GError **error)
{
	g_auto(Draft) draft;
	draft_init(&draft, request->kernel, location, request->element, request->warnings);
	scope_bind_registers(&draft.scope, !location->offset);
	return complete(request, point_new(request, POINT_OFFSET, location), &draft, event_name,
	                "function-body", error);
}

/* The schema has checked the form: a number, then us, ms or s. */
static bool parse_period(const xmlNode *element, uint64_t *period_ns, GError **error)
{
	char *unit;
	const char *text = dom_get(element, "period");
	double ns = g_ascii_strtod(text, &unit);
	ns *= *unit == 'u' ? 1e3 : *unit == 'm' ? 1e6 : 1e9;
	if (ns < MIN_PERIOD_NS || ns > MAX_PERIOD_NS) {
		td_fail(error, TD_ERROR_LIMIT, "period is '%s', but must be from 100us to 86400s", text);
		return node_blame(element, error);
	}
	*period_ns = (uint64_t)ns;
	return true;
}

PlanPoint *point_for_time(PointRequest *request, GError **error)
{
	xmlNode *element = request->element;
	PointKind kind = dom_is(element, "timer")   ? POINT_TIMER
	                 : dom_is(element, "start") ? POINT_START
	                                            : POINT_END;
	g_autoptr(PlanPoint) point = point_new(request, kind, NULL);
	g_auto(Draft) draft;
	draft_init(&draft, request->kernel, NULL, element, request->warnings);
	if (kind == POINT_TIMER) {
		if (!parse_period(element, &point->period_ns, error))
			return NULL;
		scope_bind_registers(&draft.scope, false);
	} else {
		point->each_thread = dom_get(element, "each") != NULL;
		point->input_count = point->each_thread;
	}
	Operand task;
	if (point->each_thread && scope_look_up(&draft.scope, "$current", &task, NULL))
		scope_bind(&draft.scope, "$task", operand_in(TD_OPERAND(TD_BANK_INPUT, 0), task.type));
	return complete(request, g_steal_pointer(&point), &draft, NULL, "other", error);
}
