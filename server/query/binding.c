#include "query/binding.h"

#include "base/text.h"

Node *node_keep(GPtrArray *kept, Node node)
{
	g_ptr_array_add(kept, g_memdup2(&node, sizeof node));
	return kept->pdata[kept->len - 1];
}

static Node *constant(GPtrArray *kept, Operand value)
{
	return node_keep(kept, (Node){ NODE_CONSTANT, .constant = value });
}

static Node *truth(GPtrArray *kept, bool holds)
{
	return constant(kept, (Operand){ OPERAND_INTEGER, .integer = holds });
}

/* The path as positions within type, or NULL if the type has no such field. */
static GArray *resolve_path(const Node *node, const Type *type)
{
	g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));
	for (uint32_t i = 0; i < node->step_count; i++) {
		for (; type->kind == TYPE_OPTION; type = type->item)
			g_array_append_vals(steps, &(Step){ .position = 0 }, 1);
		const Step *step = &node->steps[i];
		int member = step->name ? type_member_index(type, step->name) : -1;
		if (step->name ? member < 0 : type->kind != TYPE_ARRAY)
			return NULL;
		g_array_append_vals(steps,
		                    &(Step){ .position = step->name ? (uint64_t)member : step->position }, 1);
		type = step->name ? type->members[member].type : type->item;
	}
	return g_steal_pointer(&steps);
}

static const Type *root_type(const Node *node, const EventClass *class)
{
	return node->kind == NODE_FIELD ? class->fields : class->context;
}

static Node *bind_path(GPtrArray *kept, const Node *node, const EventClass *class)
{
	g_autoptr(GArray) steps = resolve_path(node, root_type(node, class));
	if (!steps)
		return constant(kept, (Operand){ .kind = OPERAND_MISSING });
	Node *bound = node_keep(kept, (Node){ node->kind, .step_count = steps->len });
	bound->steps = g_array_steal(steps, NULL);
	const Type *member = root_type(node, class)->members[bound->steps[0].position].type;
	bound->is_always_there =
	        bound->step_count == 1 && member->kind != TYPE_OPTION && member->kind != TYPE_VARIANT;
	g_ptr_array_add(kept, bound->steps);
	return bound;
}

static bool names_fit(const EventClass *class, const Glob *glob)
{
	for (uint32_t i = 0; i < class->fields->member_count; i++)
		if (glob_matches(glob, class->fields->members[i].name,
		                 strlen(class->fields->members[i].name)))
			return true;
	return glob_matches(glob, class->name, strlen(class->name));
}

static bool is_constant(const Node *node)
{
	return !node || node->kind == NODE_CONSTANT;
}

static bool is_missing(const Node *node)
{
	return node && node->kind == NODE_CONSTANT && node->constant.kind == OPERAND_MISSING;
}

static bool is_test(const Node *node)
{
	return node->kind == NODE_SEARCH || node->kind == NODE_NOT || node->kind == NODE_PRESENT ||
	       node->kind == NODE_WITHIN || (node->kind >= NODE_AND && node->kind <= NODE_MATCHES);
}

static Node *within(GPtrArray *kept, uint32_t member, Wide low, Wide high)
{
	return low > high ? truth(kept, false)
	                  : node_keep(kept, (Node){ NODE_WITHIN, .range = { member, low, high - low } });
}

/* The commonest test, an integer field against an integer, as one that needs no operands. NULL for any other.
 */
static Node *as_range(GPtrArray *kept, const Node *node, const EventClass *class)
{
	const Node *field = node->left, *bound = node->right;
	if (node->kind < NODE_EQUAL || node->kind > NODE_AT_LEAST || field->kind != NODE_FIELD ||
	    !field->is_always_there || !bound || bound->kind != NODE_CONSTANT ||
	    bound->constant.kind != OPERAND_INTEGER)
		return NULL;
	const Type *type = class->fields->members[field->steps[0].position].type;
	if (type->kind != TYPE_INTEGER)
		return NULL;
	Wide low = type->is_signed ? INT64_MIN : 0, high = low + UINT64_MAX, value = bound->constant.integer;
	if (node->kind != NODE_LESS && node->kind != NODE_AT_MOST)
		low = MAX(low, value + (node->kind == NODE_GREATER));
	if (node->kind != NODE_GREATER && node->kind != NODE_AT_LEAST)
		high = MIN(high, value - (node->kind == NODE_LESS));
	if (low > high)
		return truth(kept, node->kind == NODE_UNEQUAL);
	Node *range = within(kept, field->steps[0].position, low, high);
	return node->kind == NODE_UNEQUAL ? node_keep(kept, (Node){ NODE_NOT, .left = range }) : range;
}

static Wide lowest_within(const Node *node, const EventClass *class)
{
	bool is_signed = class->fields->members[node->range.member].type->is_signed;
	return is_signed ? (Wide)(int64_t)node->range.low : (Wide)node->range.low;
}

/* Two ranges of one field that must both hold, as one. NULL for any other test. */
static Node *as_overlap(GPtrArray *kept, const Node *node, const EventClass *class)
{
	const Node *a = node->left, *b = node->right;
	if (node->kind != NODE_AND || a->kind != NODE_WITHIN || b->kind != NODE_WITHIN ||
	    a->range.member != b->range.member)
		return NULL;
	Wide a_low = lowest_within(a, class), b_low = lowest_within(b, class);
	return within(kept, a->range.member, MAX(a_low, b_low),
	              MIN(a_low + a->range.span, b_low + b->range.span));
}

static SearchScope search_scope(const Type *type, const Literal *literal)
{
	if (literal->may_be_in_number)
		return SEARCH_VALUES;
	SearchScope scope = type->kind == TYPE_STRING ? SEARCH_STRINGS
	                    : type->item              ? search_scope(type->item, literal)
	                                              : SEARCH_NOTHING;
	if (type->kind == TYPE_STRING && !g_str_is_ascii(literal->text))
		return SEARCH_VALUES;
	for (uint32_t i = 0; i < type->label_count; i++)
		if (glob_matches(literal->glob, type->labels[i].name, strlen(type->labels[i].name)))
			return SEARCH_VALUES;
	for (uint32_t i = 0; i < type->member_count; i++) {
		SearchScope inner = search_scope(type->members[i].type, literal);
		scope = MAX(scope, inner);
	}
	return scope;
}

static Node *bind_search(GPtrArray *kept, Literal *literal, const EventClass *class)
{
	if (names_fit(class, literal->glob))
		return truth(kept, true);
	return node_keep(kept, (Node){ NODE_SEARCH, .literal = literal,
	                               .scopes = { search_scope(class->fields, literal),
	                                           search_scope(class->context, literal) } });
}

/* Works out an operator whose result its constant operands decide. */
static Node *fold(GPtrArray *kept, Node node, const EventClass *class)
{
	if (is_constant(node.left) && is_constant(node.right))
		return constant(kept, node_evaluate(&node, NULL));
	if (node.kind == NODE_AND || node.kind == NODE_OR) {
		const Node *known = is_constant(node.left)    ? node.left
		                    : is_constant(node.right) ? node.right
		                                              : NULL;
		if (known && node_holds(known, NULL) == (node.kind == NODE_OR))
			return truth(kept, node.kind == NODE_OR);
		Node *other = known == node.left ? node.right : node.left;
		if (known && is_test(other))
			return other;
	} else if (is_missing(node.left) || is_missing(node.right)) {
		return node.kind >= NODE_BIT_AND ? constant(kept, (Operand){ .kind = OPERAND_MISSING })
		                                 : truth(kept, false);
	} else if (node.kind == NODE_PRESENT && node.left->is_always_there) {
		return truth(kept, true);
	}
	return as_range(kept, &node, class) ?: as_overlap(kept, &node, class) ?: node_keep(kept, node);
}

Node *node_bind(GPtrArray *kept, Node *node, const EventClass *class)
{
	if (node->kind == NODE_NAME || node->kind == NODE_SITE)
		return constant(kept,
		                text_operand(node->kind == NODE_NAME ? class->name
		                                                     : site_kind_name(class->site.kind)));
	if (node->kind == NODE_FIELD || node->kind == NODE_CONTEXT)
		return bind_path(kept, node, class);
	if (node->kind == NODE_SEARCH)
		return bind_search(kept, node->literal, class);
	if (!node->left)
		return node;
	return fold(kept,
	            (Node){ node->kind, node_bind(kept, node->left, class),
	                    .right = node->right ? node_bind(kept, node->right, class) : NULL },
	            class);
}

static char *describe_unknown(const Filter *filter, const Store *store, const Node *node)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		const Type *type = root_type(node, store_class(store, i));
		g_autoptr(GArray) steps = resolve_path(node, type);
		if (steps)
			return NULL;
		for (uint32_t member = 0; member < type->member_count; member++)
			g_ptr_array_add(names, type->members[member].name);
	}
	const char *nearest = node->step_count == 1 ? text_nearest(node->steps[0].name,
	                                                           (const char **)names->pdata, names->len)
	                                            : NULL;
	g_autofree char *hint = nearest ? g_strdup_printf("did you mean '%s'? Text needs quotes", nearest)
	                                : g_strdup("text needs quotes");
	return g_strdup_printf("no event of this trace has the field '%.*s'; %s",
	                       (int)(node->end - node->start), filter->text + node->start, hint);
}

static char *find_unknown(const Filter *filter, const Store *store, const Node *node)
{
	if (!node)
		return NULL;
	if (node->kind == NODE_FIELD || node->kind == NODE_CONTEXT)
		return describe_unknown(filter, store, node);
	char *sentence = find_unknown(filter, store, node->left);
	return sentence ? sentence : find_unknown(filter, store, node->right);
}

char *filter_doubt(const Filter *filter, const Store *store)
{
	return find_unknown(filter, store, filter->root);
}
