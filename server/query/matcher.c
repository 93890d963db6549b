#include "base/text.h"
#include "query/expression.h"

typedef enum {
	VERDICT_NEVER,
	VERDICT_ALWAYS,
	VERDICT_DEPENDS,
} Verdict;

struct Matcher {
	const Filter *filter;
	const Store *store;
	uint32_t class_count;
	uint8_t *verdicts;  /* for each class */
	const Node **trees; /* for each class, with all that the class decides already worked out */
	GPtrArray *allocations;
};

static Node *keep(Matcher *matcher, Node node)
{
	g_ptr_array_add(matcher->allocations, g_memdup2(&node, sizeof node));
	return matcher->allocations->pdata[matcher->allocations->len - 1];
}

static Node *constant(Matcher *matcher, Operand value)
{
	return keep(matcher, (Node){ NODE_CONSTANT, .constant = value });
}

static Node *truth(Matcher *matcher, bool holds)
{
	return constant(matcher, (Operand){ OPERAND_INTEGER, .integer = holds });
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

static Node *bind_path(Matcher *matcher, const Node *node, const EventClass *class)
{
	g_autoptr(GArray) steps = resolve_path(node, root_type(node, class));
	if (!steps)
		return constant(matcher, (Operand){ .kind = OPERAND_MISSING });
	Node *bound = keep(matcher, (Node){ node->kind, .step_count = steps->len });
	bound->steps = g_array_steal(steps, NULL);
	const Type *member = root_type(node, class)->members[bound->steps[0].position].type;
	bound->is_always_there =
	        bound->step_count == 1 && member->kind != TYPE_OPTION && member->kind != TYPE_VARIANT;
	g_ptr_array_add(matcher->allocations, bound->steps);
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

/* Works out an operator whose result its constant operands decide. */
static Node *fold(Matcher *matcher, Node node)
{
	if (is_constant(node.left) && is_constant(node.right))
		return constant(matcher, node_evaluate(&node, NULL));
	if (node.kind == NODE_AND || node.kind == NODE_OR) {
		const Node *known = is_constant(node.left)    ? node.left
		                    : is_constant(node.right) ? node.right
		                                              : NULL;
		if (known && node_holds(known, NULL) == (node.kind == NODE_OR))
			return truth(matcher, node.kind == NODE_OR);
	} else if (is_missing(node.left) || is_missing(node.right)) {
		return node.kind >= NODE_BIT_AND ? constant(matcher, (Operand){ .kind = OPERAND_MISSING })
		                                 : truth(matcher, false);
	} else if (node.kind == NODE_PRESENT && node.left->is_always_there) {
		return truth(matcher, true);
	}
	return keep(matcher, node);
}

static Node *bind(Matcher *matcher, Node *node, const EventClass *class)
{
	if (node->kind == NODE_NAME || node->kind == NODE_SITE)
		return constant(matcher,
		                text_operand(node->kind == NODE_NAME ? class->name
		                                                     : site_kind_name(class->site.kind)));
	if (node->kind == NODE_FIELD || node->kind == NODE_CONTEXT)
		return bind_path(matcher, node, class);
	if (node->kind == NODE_SEARCH && names_fit(class, node->literal->glob))
		return truth(matcher, true);
	if (!node->left)
		return node;
	return fold(matcher, (Node){ node->kind, bind(matcher, node->left, class),
	                             .right = node->right ? bind(matcher, node->right, class) : NULL });
}

Matcher *matcher_new(const Filter *filter, const Store *store)
{
	uint32_t count = store_class_count(store);
	Matcher *matcher = g_new(Matcher, 1);
	*matcher = (Matcher){ filter,
		              store,
		              count,
		              g_new(uint8_t, count),
		              g_new(const Node *, count),
		              g_ptr_array_new_with_free_func(g_free) };
	for (uint32_t i = 0; i < count; i++) {
		const Node *tree = matcher->trees[i] = bind(matcher, filter->root, store_class(store, i));
		matcher->verdicts[i] = !is_constant(tree)       ? VERDICT_DEPENDS
		                       : node_holds(tree, NULL) ? VERDICT_ALWAYS
		                                                : VERDICT_NEVER;
	}
	return matcher;
}

void matcher_free(Matcher *matcher)
{
	if (!matcher)
		return;
	g_free(matcher->verdicts);
	g_free(matcher->trees);
	g_ptr_array_unref(matcher->allocations);
	g_free(matcher);
}

static Verdict verdict_of(const Matcher *matcher, uint64_t class_index)
{
	return class_index < matcher->class_count ? matcher->verdicts[class_index] : VERDICT_NEVER;
}

bool matcher_test(const Matcher *matcher, const Event *event)
{
	Verdict verdict = verdict_of(matcher, event->class->index);
	return verdict == VERDICT_DEPENDS ? node_holds(matcher->trees[event->class->index], event)
	                                  : verdict == VERDICT_ALWAYS;
}

bool matcher_admits_class(const Matcher *matcher, uint32_t class_index)
{
	return verdict_of(matcher, class_index) != VERDICT_NEVER;
}

/* The matches that the block's classes alone tell of. False if events have to be looked at. */
static bool count_by_class(const Matcher *matcher, const Block *block, uint32_t *count)
{
	*count = 0;
	for (uint32_t i = 0; i < block->class_count; i++) {
		Verdict verdict = verdict_of(matcher, block->class_counts[i].class_index);
		if (verdict == VERDICT_DEPENDS)
			return false;
		*count += verdict == VERDICT_ALWAYS ? block->class_counts[i].event_count : 0;
	}
	return true;
}

static bool cannot_match(const Matcher *matcher, const Block *block)
{
	uint32_t count;
	return count_by_class(matcher, block, &count) && count == 0;
}

static inline bool test_at(const Matcher *matcher, const Block *block, uint32_t i)
{
	Verdict verdict = verdict_of(matcher, column_at(block->classes, i));
	if (verdict != VERDICT_DEPENDS)
		return verdict == VERDICT_ALWAYS;
	Event event = block_event(block, i);
	return node_holds(matcher->trees[event.class->index], &event);
}

uint32_t matcher_scan_block(const Matcher *matcher, const Block *block, uint16_t hits[BLOCK_MAX_EVENTS])
{
	uint32_t count = 0;
	if (cannot_match(matcher, block))
		return 0;
	for (uint32_t i = 0; i < block->event_count; i++) {
		hits[count] = i;
		count += test_at(matcher, block, i);
	}
	return count;
}

uint32_t matcher_count_block(const Matcher *matcher, const Block *block)
{
	uint16_t hits[BLOCK_MAX_EVENTS];
	uint32_t count;
	return count_by_class(matcher, block, &count) ? count : matcher_scan_block(matcher, block, hits);
}

/* Unsigned wrapping ends the loops at either end of a block and of the store. */
static bool find(const Matcher *matcher, uint64_t rank, int direction, Event *event)
{
	while (rank < store_event_count(matcher->store)) {
		Block block = store_block(matcher->store, store_block_of(matcher->store, rank));
		if (cannot_match(matcher, &block))
			rank = direction > 0 ? block.first_rank + block.event_count : block.first_rank - 1;
		for (; rank - block.first_rank < block.event_count; rank += direction) {
			if (test_at(matcher, &block, rank - block.first_rank)) {
				*event = block_event(&block, rank - block.first_rank);
				return true;
			}
		}
	}
	return false;
}

bool matcher_next(const Matcher *matcher, uint64_t rank, Event *event)
{
	return find(matcher, rank, 1, event);
}

bool matcher_previous(const Matcher *matcher, uint64_t rank, Event *event)
{
	return find(matcher, MIN(rank, store_event_count(matcher->store) - 1), -1, event);
}

static char *describe_unknown(const Matcher *matcher, const Node *node)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	for (uint32_t i = 0; i < matcher->class_count; i++) {
		const Type *type = root_type(node, store_class(matcher->store, i));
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
	                       (int)(node->end - node->start), matcher->filter->text + node->start, hint);
}

static char *find_unknown(const Matcher *matcher, const Node *node)
{
	if (!node)
		return NULL;
	if (node->kind == NODE_FIELD || node->kind == NODE_CONTEXT)
		return describe_unknown(matcher, node);
	char *sentence = find_unknown(matcher, node->left);
	return sentence ? sentence : find_unknown(matcher, node->right);
}

char *matcher_doubt(const Matcher *matcher)
{
	return find_unknown(matcher, matcher->filter->root);
}
