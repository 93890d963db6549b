#include "ingest/ctf/compiler.h"

#define FIRST_OWN_SLOT (CTF_SLOT_COUNT / 2) /* every event class numbers its slots from here again */
#define MAX_SEARCHES 50000000
#define CPU_FIELD "cpu_id"

struct Node {
	const CtfField *field;
	const CtfMember *member; /* NULL for a scope or an item */
	Node *parent, *last_child, *previous;
	Node *root;
	CtfScope scope;
	uint32_t step;
	Step *steps; /* in a root: all of the scope's, once it is compiled */
};

/* Every field that a path leads to: more than one if it passes through a variant. */
typedef struct {
	const CtfPath *path;
	const CtfField *field;
	uint16_t slot;
	bool is_at_odds;
} Binding;

static bool compile_field(Compiler *compiler, Node *node, bool is_shown);

void compiler_init(Compiler *compiler, CtfDescription *description, GError **error)
{
	*compiler = (Compiler){ .description = description,
		                .error = error,
		                .nodes = g_ptr_array_new_with_free_func(g_free),
		                .next_shared_slot = CTF_ROLE_COUNT,
		                .steps = g_array_new(false, false, sizeof(Step)) };
}

void compiler_clear(Compiler *compiler)
{
	g_ptr_array_unref(compiler->nodes);
	g_array_unref(compiler->steps);
}

static Node *add_node(Compiler *compiler, Node *parent, const CtfMember *member, const CtfField *field)
{
	Node *node = g_new(Node, 1);
	*node = (Node){ .field = field,
		        .member = member,
		        .parent = parent,
		        .previous = parent ? parent->last_child : NULL,
		        .root = parent ? parent->root : node,
		        .scope = compiler->scope };
	if (parent)
		parent->last_child = node;
	g_ptr_array_add(compiler->nodes, node);
	return node;
}

static Step *step_at(const Compiler *compiler, uint32_t index)
{
	return &g_array_index(compiler->steps, Step, index);
}

static void bind_number(Compiler *compiler, const Node *node, Binding *binding)
{
	Step *step = node->root->steps ? &node->root->steps[node->step] : step_at(compiler, node->step);
	bool is_shared = node->scope < CTF_OWN_CONTEXT;
	uint32_t *next = is_shared ? &compiler->next_shared_slot : &compiler->next_own_slot;
	if (!step->slot && !binding->slot && *next < (is_shared ? FIRST_OWN_SLOT : CTF_SLOT_COUNT))
		binding->slot = (*next)++;
	step->slot = step->slot ? step->slot : binding->slot;
	binding->is_at_odds |= !step->slot || (binding->slot && binding->slot != step->slot);
	binding->slot = step->slot;
	binding->field = node->field;
}

static const Node *child_named(Compiler *compiler, const Node *node, const char *name)
{
	const Node *near = NULL;
	for (const Node *child = node->last_child; name && child && child->member; child = child->previous) {
		compiler->searches++;
		if (g_str_equal(child->member->spelling, name))
			return child;
		if (g_str_equal(child->member->name, name + (name[0] == '_')))
			near = child;
	}
	return near;
}

static const Node *structure_around(const Node *node)
{
	do
		node = node->parent;
	while (node && node->field->kind != CTF_STRUCT);
	return node;
}

static void follow(Compiler *compiler, const Node *node, uint32_t position, Binding *binding)
{
	if (!node || ++compiler->searches > MAX_SEARCHES)
		return;
	CtfKind kind = node->field->kind;
	bool has_name = position < binding->path->name_count;
	const char *name = has_name ? binding->path->names[position] : NULL;
	/* TSDL names a variant's member on the way; CTF 2 does not. */
	const Node *named =
	        kind == CTF_STRUCT || kind == CTF_VARIANT ? child_named(compiler, node, name) : NULL;
	if (kind == CTF_STRUCT && has_name)
		follow(compiler, name ? named : structure_around(node), position + 1, binding);
	else if (named && named->field->kind == CTF_STRUCT && position + 1 < binding->path->name_count)
		follow(compiler, named, position + 1, binding);
	else if (!has_name && (kind == CTF_INTEGER || kind == CTF_VARINT || kind == CTF_BOOL))
		bind_number(compiler, node, binding);
	else if (kind != CTF_STRUCT)
		for (const Node *child = node->last_child; child; child = child->previous)
			follow(compiler, child, position, binding);
}

static bool check_searches(const Compiler *compiler, const CtfField *field)
{
	return compiler->searches <= MAX_SEARCHES ||
	       ctf_fail(compiler->error, TD_ERROR_LIMIT, field->line,
	                "there are too many lengths and selectors among too many fields");
}

/* Finds the node's length or selector. */
static bool bind(Compiler *compiler, const Node *node, Binding *binding)
{
	const CtfPath *path = node->field->path;
	*binding = (Binding){ .path = path };
	if (!path)
		return ctf_fail(compiler->error, TD_ERROR_INPUT, node->field->line,
		                "a variant has no selector");
	const Node *start =
	        path->origin < CTF_SCOPE_COUNT ? compiler->roots[path->origin] : structure_around(node);
	follow(compiler, start, 0, binding);
	while (path->origin == CTF_NEAREST && !binding->field && start && (start = structure_around(start)))
		follow(compiler, start, 0, binding);
	for (int scope = (int)compiler->scope - 1;
	     path->origin == CTF_NEAREST && !binding->field && scope >= 0; scope--)
		follow(compiler, compiler->roots[scope], 0, binding);
	if (!check_searches(compiler, node->field))
		return false;
	const char *name = path->name_count ? path->names[path->name_count - 1] : NULL;
	return (binding->field && !binding->is_at_odds) ||
	       ctf_fail(compiler->error, TD_ERROR_INPUT, node->field->line,
	                "the length or selector '%.80s' is not one earlier integer", name ? name : "");
}

static uint32_t add_step(Compiler *compiler, StepKind kind, const CtfField *field, bool is_shown)
{
	CtfByteOrder order = field->byte_order;
	Step step = { .kind = kind,
		      .bits = field->bits,
		      .is_shown = is_shown,
		      .is_signed = field->is_signed,
		      .is_big_endian = order == CTF_TRACE_ORDER ? compiler->description->is_big_endian
		                                                : order == CTF_BIG_ENDIAN,
		      .has_reversed_bits = field->has_reversed_bits,
		      .align_mask = field->align_bits - 1,
		      .amount = field->length };
	g_array_append_val(compiler->steps, step);
	return compiler->steps->len - 1;
}

/* A step that is no part of a run, and so ends the present one. */
static uint32_t add_lone_step(Compiler *compiler, StepKind kind, const CtfField *field, bool is_shown)
{
	compiler->run = -1;
	return add_step(compiler, kind, field, is_shown);
}

/* Offsets within a run are fixed only while nothing in it is more strictly aligned than its start. */
static Step *aligned_run(Compiler *compiler, const CtfField *field)
{
	uint32_t mask = field->align_bits - 1;
	Step *run = compiler->run < 0 ? NULL : step_at(compiler, compiler->run);
	if (!run || (run->align_mask < mask && run->count > 0)) {
		compiler->run = add_step(compiler, STEP_RUN, field, false);
		return step_at(compiler, compiler->run);
	}
	run->align_mask |= mask;
	run->amount = (run->amount + mask) & ~(uint64_t)mask;
	return run;
}

static bool is_cpu(const CtfMember *member)
{
	return g_str_equal(member->name, CPU_FIELD);
}

bool plan_shows_in_context(const CtfMember *member)
{
	return member->field->role == CTF_ROLE_NONE && !is_cpu(member);
}

static bool take_role(Compiler *compiler, const Node *node)
{
	const CtfField *field = node->field;
	bool is_header = compiler->scope <= CTF_EVENT_HEADER;
	if (field->clock_name && field->role == CTF_ROLE_NONE)
		return ctf_fail(compiler->error, CTF_DECLINED, field->line,
		                "the direct reader declines a clock's value outside the headers");
	bool names_cpu =
	        compiler->scope == CTF_PACKET_CONTEXT && node->parent == node->root && is_cpu(node->member);
	CtfRole role = names_cpu                                   ? CTF_ROLE_CPU
	               : is_header && field->role != CTF_ROLE_UUID ? field->role
	                                                           : CTF_ROLE_NONE;
	step_at(compiler, node->step)->role = role;
	compiler->role_bits[role] = MAX(compiler->role_bits[role], field->bits);
	return true;
}

static bool compile_fixed(Compiler *compiler, Node *node, StepKind kind, bool is_shown)
{
	Step *run = aligned_run(compiler, node->field);
	uint64_t offset = run->amount;
	run->amount += node->field->bits;
	run->count++;
	node->step = add_step(compiler, kind, node->field, is_shown);
	step_at(compiler, node->step)->amount = offset;
	return kind != STEP_INTEGER || take_role(compiler, node);
}

static bool compile_struct(Compiler *compiler, Node *node, bool is_shown)
{
	if (node->field->align_bits > 1)
		aligned_run(compiler, node->field);
	bool is_packet_context = compiler->scope == CTF_PACKET_CONTEXT && !node->parent;
	for (uint32_t i = 0; i < node->field->member_count; i++) {
		const CtfMember *member = &node->field->members[i];
		if (!compile_field(compiler, add_node(compiler, node, member, member->field),
		                   is_shown && (!is_packet_context || plan_shows_in_context(member))))
			return false;
	}
	return true;
}

static bool compile_sized(Compiler *compiler, Node *node, StepKind kind, bool is_shown)
{
	const CtfField *field = node->field;
	Binding length = { 0 };
	if (field->path && !bind(compiler, node, &length))
		return false;
	if (field->role == CTF_ROLE_UUID && compiler->scope == CTF_PACKET_HEADER && field->length == 16) {
		uint32_t place = add_lone_step(compiler, STEP_PLACE, field, false);
		step_at(compiler, place)->role = CTF_ROLE_UUID;
	}
	uint32_t index = add_lone_step(compiler, kind, field, is_shown);
	if (field->item && !compile_field(compiler, add_node(compiler, node, NULL, field->item), is_shown))
		return false;
	compiler->run = -1;
	step_at(compiler, index)->slot = length.slot;
	step_at(compiler, index)->count = compiler->steps->len - index - 1;
	return true;
}

static void add_choices(Compiler *compiler, GArray *choices, CtfRanges ranges, const char *label,
                        Choice choice)
{
	compiler->searches += ranges.count;
	for (uint32_t i = 0; i < ranges.count; i++) {
		if (label && !g_str_equal(ranges.items[i].name, label))
			continue;
		choice.low = ranges.items[i].low;
		choice.high = ranges.items[i].high;
		g_array_append_val(choices, choice);
		compiler->weight++;
	}
}

static bool compile_alternative(Compiler *compiler, Node *node, uint32_t step, Choice *choice)
{
	choice->first = compiler->steps->len - step;
	bool is_compiled = compile_field(compiler, node, step_at(compiler, step)->is_shown);
	choice->stop = compiler->steps->len - step;
	compiler->run = -1;
	return is_compiled;
}

static bool compile_options(Compiler *compiler, Node *node, CtfRanges labels, uint32_t step, GArray *choices)
{
	for (uint32_t i = 0; i < node->field->member_count; i++) {
		const CtfMember *member = &node->field->members[i];
		Choice choice = { .index = i };
		if (!compile_alternative(compiler, add_node(compiler, node, member, member->field), step,
		                         &choice))
			return false;
		unsigned earlier = choices->len;
		if (member->selectors.items)
			add_choices(compiler, choices, member->selectors, NULL, choice);
		else
			add_choices(compiler, choices, labels, member->spelling, choice);
		if (choices->len == earlier)
			add_choices(compiler, choices, labels, member->name, choice);
		if (!check_searches(compiler, node->field))
			return false;
		if (compiler->weight > CTF_MAX_PARTS)
			break;
	}
	return true;
}

static bool compile_choice(Compiler *compiler, Node *node, bool is_shown)
{
	const CtfField *field = node->field;
	Binding selector;
	if (!bind(compiler, node, &selector))
		return false;
	g_assert(selector.field);
	g_autoptr(GArray) choices = g_array_new(false, false, sizeof(Choice));
	uint32_t index = add_lone_step(compiler, STEP_CHOICE, field, is_shown);
	Choice present = { .index = 1 };
	if (field->item ? !compile_alternative(compiler, add_node(compiler, node, NULL, field->item), index,
	                                       &present)
	                : !compile_options(compiler, node, selector.field->labels, index, choices))
		return false;
	if (field->item) {
		add_choices(compiler, choices, field->labels, NULL, present);
		g_array_append_val(choices, ((Choice){ .high = UINT64_MAX }));
	}
	Step *step = step_at(compiler, index);
	step->slot = selector.slot;
	step->count = compiler->steps->len - index - 1;
	step->amount = choices->len;
	step->choices = ctf_keep(compiler->description, choices->data, choices->len * sizeof(Choice));
	return true;
}

static bool compile_field(Compiler *compiler, Node *node, bool is_shown)
{
	switch (node->field->kind) {
	case CTF_INTEGER:
	case CTF_BIT_ARRAY:
		return compile_fixed(compiler, node, STEP_INTEGER, is_shown);
	case CTF_BOOL:
		return compile_fixed(compiler, node, STEP_BOOL, is_shown);
	case CTF_REAL:
		return compile_fixed(compiler, node, STEP_REAL, is_shown);
	case CTF_VARINT:
		node->step = add_lone_step(compiler, STEP_VARINT, node->field, is_shown);
		return take_role(compiler, node);
	case CTF_STRING:
		add_lone_step(compiler, STEP_STRING, node->field, is_shown);
		return true;
	case CTF_TEXT:
		return compile_sized(compiler, node, STEP_TEXT, is_shown);
	case CTF_ARRAY:
		return compile_sized(compiler, node, STEP_ARRAY, is_shown);
	case CTF_STRUCT:
		return compile_struct(compiler, node, is_shown);
	default:
		return compile_choice(compiler, node, is_shown);
	}
}

static bool check_weight(const Compiler *compiler, const CtfField *field)
{
	return compiler->weight <= CTF_MAX_PARTS ||
	       ctf_fail(compiler->error, TD_ERROR_LIMIT, field->line,
	                "the events have more than %d fields and labels in all", CTF_MAX_PARTS);
}

bool compile_scope(Compiler *compiler, CtfScope scope, const CtfField *field, Steps *steps)
{
	for (CtfScope later = scope; later < CTF_SCOPE_COUNT; later++)
		compiler->roots[later] = NULL;
	if (scope == CTF_OWN_CONTEXT)
		compiler->next_own_slot = FIRST_OWN_SLOT;
	if (!field)
		return true;
	if (field->kind != CTF_STRUCT)
		return ctf_fail(compiler->error, TD_ERROR_INPUT, field->line,
		                "a header, context or payload is not a structure");
	compiler->weight += field->weight;
	compiler->scope = scope;
	compiler->role_bits = steps->role_bits;
	compiler->run = -1;
	g_array_set_size(compiler->steps, 0);
	Node *root = compiler->roots[scope] = add_node(compiler, NULL, NULL, field);
	if (!check_weight(compiler, field) ||
	    !compile_field(compiler, root, scope != CTF_PACKET_HEADER && scope != CTF_EVENT_HEADER) ||
	    !check_weight(compiler, field))
		return false;
	root->steps =
	        ctf_keep(compiler->description, compiler->steps->data, compiler->steps->len * sizeof(Step));
	steps->first = root->steps;
	steps->stop = root->steps + compiler->steps->len;
	return true;
}
