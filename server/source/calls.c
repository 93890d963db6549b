#include "source/calls.h"

#include "base/cleanup.h"
#include "base/json.h"
#include "source/beneath.h"

#define MAX_TABLE_BYTES (16 << 20)

bool user_stack_read(const Event *event, UserStack *stack)
{
	Value program, words;
	if (!value_member(event->fields, "user_program", &program) || program.type->kind != TYPE_STRING ||
	    !value_member(event->fields, "user_stack", &words) || words.type->kind != TYPE_ARRAY ||
	    words.type->item->kind != TYPE_INTEGER)
		return false;
	stack->count = 0;
	for (Children word = value_children(words); stack->count < CALLS_MAX_STACK && children_next(&word);)
		stack->offsets[stack->count++] = value_bits(word.value);
	size_t length;
	const char *path = value_string(program, &length);
	stack->program = stack->count && length ? g_strndup(path, length) : NULL;
	return stack->program != NULL;
}

char *calls_key(const char *program)
{
	g_autofree char *name = g_path_get_basename(program);
	g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, program, -1);
	g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
	return g_strdup_printf("%.64s-%.8s", name, hash);
}

static json_t *load_table(const Store *store, const char *program)
{
	g_autofree char *key = calls_key(program);
	g_autoptr(GPtrArray) folders = beneath_trace_folders(store, "symbols");
	for (guint i = 0; i < folders->len; i++) {
		g_autofree char *path =
		        g_strdup_printf("%s/programs/%s.json", (char *)folders->pdata[i], key);
		g_autoptr(GBytes) text = beneath_read(store_trace_folder(store), path, MAX_TABLE_BYTES);
		if (text)
			return json_loadb(g_bytes_get_data(text, NULL), g_bytes_get_size(text), 0, NULL);
	}
	return NULL;
}

char *calls_function_at(const Store *store, const char *program, uint32_t offset)
{
	g_autoptr(json_t) table = load_table(store, program);
	g_autofree char *key = g_strdup_printf("%u", offset);
	return g_strdup(json_get_text(json_object_get(json_object_get(table, "calls"), key), "in"));
}

static bool calls_holder_of(const json_t *outer, const json_t *inner)
{
	return json_get_text(outer, "callee") &&
	       g_strcmp0(json_get_text(outer, "callee"), json_get_text(inner, "in")) == 0;
}

/* Whether the library function called has a part in the event's name, as dup2 has in do_dup2_return. */
static bool suits_event(const json_t *call, const Event *event)
{
	const char *callee = json_get_text(call, "callee");
	const char *name = callee ? callee + strspn(callee, "_") : "";
	return *name && strstr(event->class->name, name);
}

/*
 * A call is under way only if the function that holds it was itself called: by a call further out that is
 * under way, or from outside the program. Words that fail this are stale, and become NULL.
 */
static void drop_stale(json_t **calls, uint32_t count)
{
	bool cut_short = count == CALLS_MAX_STACK;
	for (uint32_t i = count; i-- > 0;) {
		if (!calls[i])
			continue;
		bool live = cut_short || json_is_true(json_object_get(calls[i], "root"));
		/* A call through a pointer may lead anywhere, but only to the frame next to it. */
		bool is_next = true;
		for (uint32_t j = i + 1; j < count && !live; j++) {
			if (!calls[j])
				continue;
			live = calls_holder_of(calls[j], calls[i]) ||
			       (is_next && !json_get_text(calls[j], "callee"));
			is_next = false;
		}
		cut_short = false;
		if (!live)
			calls[i] = NULL;
	}
}

/* Of neighbouring calls in one function that is not recursive, only one can be under way. */
static void add_call(json_t *chain, json_t *call, const Event *event)
{
	size_t size = json_array_size(chain);
	const json_t *inner = size ? json_array_get(chain, size - 1) : NULL;
	/* What seems to run within the very call that the event is about is left over from a callback. */
	if (inner && suits_event(call, event) && !calls_holder_of(call, inner) &&
	    !suits_event(json_array_get(chain, 0), event)) {
		json_array_clear(chain);
		inner = NULL;
	}
	if (!inner || g_strcmp0(json_get_text(inner, "in"), json_get_text(call, "in")) != 0 ||
	    calls_holder_of(call, inner))
		json_array_append(chain, call);
	else if (size == 1 && !json_object_get(inner, "here") && !suits_event(inner, event))
		json_array_set(chain, 0, call);
}

json_t *calls_under_way(const Store *store, const Event *event)
{
	json_t *chain = json_array();
	UserStack stack;
	if (!user_stack_read(event, &stack))
		return chain;
	g_autofree char *program = stack.program;
	g_autoptr(json_t) table = load_table(store, program);
	json_t *calls[CALLS_MAX_STACK];
	for (uint32_t i = 0; i < stack.count; i++) {
		g_autofree char *offset = g_strdup_printf("%u", stack.offsets[i]);
		calls[i] = json_object_get(json_object_get(table, "calls"), offset);
		if (i > 0 && json_object_get(calls[i], "here"))
			calls[i] = NULL;
	}
	drop_stale(calls, stack.count);
	bool past_main = false;
	for (uint32_t i = 0; i < stack.count; i++) {
		bool in_main = g_strcmp0(json_get_text(calls[i], "in"), "main") == 0;
		/* Further out than main lie only the remains of constructors. */
		if (json_get_text(calls[i], "file") && (in_main || !past_main))
			add_call(chain, calls[i], event);
		past_main |= in_main;
	}
	return chain;
}
