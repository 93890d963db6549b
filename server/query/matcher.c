#include "query/binding.h"

#include "query/gate.h"

/* To test fewer one by one is quicker than to search all of a block's bytes. */
#define MIN_SEARCHED_CANDIDATES 256

typedef enum {
	VERDICT_NEVER,
	VERDICT_ALWAYS,
	VERDICT_DEPENDS,
} Verdict;

struct Matcher {
	const Store *store;
	Gates gates;
	uint32_t class_count;
	uint8_t *verdicts; /* for each class, on the events that pass the gates */
	Sieve class_sieve;
	const Node **trees; /* for each class */
	const EventClass **classes;
	bool *found_threads; /* if the filter is a search: whether it finds each thread's name */
	uint32_t thread_count;
	const Glob *text; /* if the search can find a value only where the packed bytes hold this */
	GPtrArray *allocations;
};

static void search_threads(Matcher *matcher, const Node *search)
{
	matcher->thread_count = store_thread_count(matcher->store);
	matcher->found_threads = g_new(bool, matcher->thread_count);
	for (uint32_t i = 0; i < matcher->thread_count; i++)
		matcher->found_threads[i] = search_finds_thread(search, store_thread(matcher->store, i));
}

static bool searches_only_strings(const Matcher *matcher)
{
	for (uint32_t i = 0; i < matcher->class_count; i++)
		if (matcher->verdicts[i] == VERDICT_DEPENDS &&
		    MAX(matcher->trees[i]->scopes.fields, matcher->trees[i]->scopes.context) > SEARCH_STRINGS)
			return false;
	return true;
}

/* Takes over the allocations. */
static Matcher *matcher_of_tree(Node *root, GPtrArray *allocations, const Store *store)
{
	uint32_t count = store_class_count(store);
	Matcher *matcher = g_new(Matcher, 1);
	*matcher = (Matcher){
		.store = store,
		.class_count = count,
		.verdicts = g_new(uint8_t, count),
		.trees = g_new(const Node *, count),
		.classes = g_new(const EventClass *, count),
		.allocations = allocations,
	};
	Node *rest = gates_init(&matcher->gates, root, store, matcher->allocations);
	if (rest && rest->kind == NODE_SEARCH)
		search_threads(matcher, rest);
	for (uint32_t i = 0; i < count; i++) {
		matcher->classes[i] = store_class(store, i);
		const Node *tree = rest ? node_bind(matcher->allocations, rest, matcher->classes[i]) : NULL;
		matcher->trees[i] = tree;
		matcher->verdicts[i] = tree && tree->kind != NODE_CONSTANT ? VERDICT_DEPENDS
		                       : !tree || node_holds(tree, NULL)   ? VERDICT_ALWAYS
		                                                           : VERDICT_NEVER;
	}
	if (rest && rest->kind == NODE_SEARCH && searches_only_strings(matcher))
		matcher->text = rest->literal->glob;
	matcher->class_sieve = sieve_make(matcher->verdicts, count);
	return matcher;
}

Matcher *matcher_new(const Filter *filter, const Store *store)
{
	return matcher_of_tree(filter->root, g_ptr_array_new_with_free_func(g_free), store);
}

Matcher *matcher_new_where(const Filter *filter, const char *name, int64_t number, const Store *store)
{
	GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
	Step step = { .name = (char *)name };
	NodeKind kind = g_str_equal(name, "$cpu")   ? NODE_CPU
	                : g_str_equal(name, "$pid") ? NODE_PID
	                : g_str_equal(name, "$tid") ? NODE_TID
	                                            : NODE_FIELD;
	Node *subject = node_keep(kept, (Node){ kind, .steps = &step, .step_count = 1 });
	Node *value =
	        node_keep(kept, (Node){ NODE_CONSTANT, .constant = { OPERAND_INTEGER, .integer = number } });
	Node *equal = node_keep(kept, (Node){ NODE_EQUAL, subject, .right = value });
	return matcher_of_tree(node_keep(kept, (Node){ NODE_AND, equal, .right = filter->root }), kept,
	                       store);
}

void matcher_free(Matcher *matcher)
{
	if (!matcher)
		return;
	g_free(matcher->verdicts);
	g_free(matcher->trees);
	g_free(matcher->classes);
	g_free(matcher->found_threads);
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
	return verdict != VERDICT_NEVER && gates_admit(&matcher->gates, event) &&
	       (verdict == VERDICT_ALWAYS || node_holds(matcher->trees[event->class->index], event));
}

bool matcher_admits_class(const Matcher *matcher, uint32_t class_index)
{
	return verdict_of(matcher, class_index) != VERDICT_NEVER;
}

bool matcher_tally(const Matcher *matcher, uint64_t *count)
{
	*count = 0;
	for (uint32_t i = 0; i < matcher->class_count; i++) {
		if (matcher->verdicts[i] == VERDICT_DEPENDS)
			return false;
		*count += matcher->verdicts[i] == VERDICT_ALWAYS ? store_class(matcher->store, i)->event_count
		                                                 : 0;
	}
	return *count == 0 || gates_are_open(&matcher->gates) ||
	       (*count == store_event_count(matcher->store) && gates_tally(&matcher->gates, count));
}

bool matcher_is_empty(const Matcher *matcher)
{
	uint64_t count;
	return matcher->gates.admit_none || (matcher_tally(matcher, &count) && count == 0);
}

/* How many of the block's events have each verdict. */
typedef struct {
	uint32_t events[VERDICT_DEPENDS + 1];
} Census;

static Census take_census(const Matcher *matcher, const Block *block)
{
	Census census = { 0 };
	if (!gates_reach(&matcher->gates, block))
		return census;
	for (uint32_t i = 0; i < block->class_count; i++)
		census.events[verdict_of(matcher, block->class_counts[i].class_index)] +=
		        block->class_counts[i].event_count;
	return census;
}

static inline bool finds_thread_at(const Matcher *matcher, const Block *block, uint32_t i)
{
	uint64_t thread = column_at(block->threads, i);
	return thread < matcher->thread_count && matcher->found_threads[thread];
}

/* For a candidate. The two commonest tests read only the columns that they need. */
static inline bool test_at(const Matcher *matcher, const Block *block, uint32_t i)
{
	uint64_t class = column_at(block->classes, i);
	Verdict verdict = verdict_of(matcher, class);
	if (verdict != VERDICT_DEPENDS)
		return verdict == VERDICT_ALWAYS;
	const Node *tree = matcher->trees[class];
	if (tree->kind != NODE_WITHIN && !matcher->found_threads) {
		Event event = block_event(block, i);
		return node_holds(tree, &event);
	}
	Value context, fields;
	event_class_unpack(matcher->classes[class], block_payload(block, i), &context, &fields);
	if (tree->kind == NODE_WITHIN)
		return within_holds(tree, fields);
	return finds_thread_at(matcher, block, i) || search_finds_values(tree, &context, &fields);
}

static bool lacks_text(const Matcher *matcher, const Block *block)
{
	return matcher->text && !glob_matches(matcher->text, (const char *)block->payloads.at,
	                                      block->payloads.end - block->payloads.at);
}

/* The candidates that a search finds by the names of their class or thread. */
static uint32_t keep_named(const Matcher *matcher, const Block *block, uint16_t *hits, uint32_t candidates)
{
	uint32_t count = 0;
	for (uint32_t i = 0; i < candidates; i++) {
		uint32_t at = hits[count] = hits[i];
		count += verdict_of(matcher, column_at(block->classes, at)) == VERDICT_ALWAYS ||
		         finds_thread_at(matcher, block, at);
	}
	return count;
}

/* The events that are not ruled out by a gate, their class or the lack of the text that is searched for. */
static uint32_t select_candidates(const Matcher *matcher, const Block *block, Census census, uint16_t *hits)
{
	if (!census.events[VERDICT_ALWAYS] && !census.events[VERDICT_DEPENDS])
		return 0;
	Selection selection = { .count = block->event_count, .is_whole = true };
	selection.positions = hits;
	gates_sift(&matcher->gates, block, &selection);
	if (census.events[VERDICT_NEVER] || selection.is_whole)
		selection_sift(&selection, block->classes, &matcher->class_sieve);
	if (selection.count >= MIN_SEARCHED_CANDIDATES && lacks_text(matcher, block))
		return keep_named(matcher, block, hits, selection.count);
	return selection.count;
}

uint32_t matcher_select_candidates(const Matcher *matcher, const Block *block,
                                   uint16_t hits[BLOCK_MAX_EVENTS])
{
	return select_candidates(matcher, block, take_census(matcher, block), hits);
}

bool matcher_test_candidate(const Matcher *matcher, const Block *block, uint32_t position)
{
	return test_at(matcher, block, position);
}

static uint32_t scan(const Matcher *matcher, const Block *block, Census census, uint16_t *hits)
{
	uint32_t candidates = select_candidates(matcher, block, census, hits), count = 0;
	if (!census.events[VERDICT_DEPENDS])
		return candidates;
	for (uint32_t i = 0; i < candidates; i++) {
		hits[count] = hits[i];
		count += test_at(matcher, block, hits[i]);
	}
	return count;
}

uint32_t matcher_scan_block(const Matcher *matcher, const Block *block, uint16_t hits[BLOCK_MAX_EVENTS])
{
	return scan(matcher, block, take_census(matcher, block), hits);
}

uint32_t matcher_count_block(const Matcher *matcher, const Block *block)
{
	uint16_t hits[BLOCK_MAX_EVENTS];
	Census census = take_census(matcher, block);
	if (!census.events[VERDICT_DEPENDS] && gates_are_open(&matcher->gates))
		return census.events[VERDICT_ALWAYS];
	return scan(matcher, block, census, hits);
}

/* Unsigned wrapping ends the loop at either end of the store. */
static bool find(const Matcher *matcher, uint64_t rank, int direction, Event *event)
{
	if (matcher_is_empty(matcher))
		return false;
	while (rank < store_event_count(matcher->store)) {
		Block block = store_block(matcher->store, store_block_of(matcher->store, rank));
		uint16_t hits[BLOCK_MAX_EVENTS];
		uint32_t count = matcher_select_candidates(matcher, &block, hits);
		for (uint32_t i = 0; i < count; i++) {
			uint32_t at = hits[direction > 0 ? i : count - 1 - i];
			bool is_beyond =
			        direction > 0 ? block.first_rank + at >= rank : block.first_rank + at <= rank;
			if (is_beyond && test_at(matcher, &block, at)) {
				*event = block_event(&block, at);
				return true;
			}
		}
		rank = direction > 0 ? block.first_rank + block.event_count : block.first_rank - 1;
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
