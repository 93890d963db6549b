/* An input is a filter. Its fast paths must agree with each other on every event. */
#include "query/filter.h"

#include "fuzz.h"
#include "query/key.h"

static uint64_t check_block(const Matcher *matcher, const Block *block)
{
	uint16_t hits[BLOCK_MAX_EVENTS];
	uint32_t count = matcher_scan_block(matcher, block, hits), found = 0;
	g_assert_cmpuint(matcher_count_block(matcher, block), ==, count);
	for (uint32_t i = 0; i < block->event_count; i++) {
		Event event = block_event(block, i);
		if (matcher_test(matcher, &event))
			g_assert(found < count && hits[found++] == i);
	}
	g_assert_cmpuint(found, ==, count);
	return count;
}

static uint64_t count_matches(const Filter *filter, const Store *store)
{
	g_autoptr(Matcher) matcher = matcher_new(filter, store);
	uint64_t count = 0, tally;
	for (uint32_t i = 0; i < store_block_count(store); i++) {
		Block block = store_block(store, i);
		count += check_block(matcher, &block);
	}
	Event event;
	g_assert(!matcher_tally(matcher, &tally) || tally == count);
	g_assert(matcher_next(matcher, 0, &event) == (count > 0));
	g_assert(matcher_previous(matcher, UINT64_MAX, &event) == (count > 0));
	return count;
}

/* A negation goes through no gate, so it checks them. */
static void check_negation(const char *text, const Store *store, uint64_t count)
{
	g_autofree char *negated = g_strdup_printf("!(%s)", text);
	g_autoptr(Filter) filter = strpbrk(text, "=<>&|") ? filter_parse(negated, NULL, NULL) : NULL;
	if (filter)
		g_assert_cmpuint(count + count_matches(filter, store), ==, store_event_count(store));
}

static void try_as_key(const char *text, const Store *store)
{
	GError *error = NULL;
	Key *key = key_parse(text, &error);
	g_autoptr(GString) out = g_string_new(NULL);
	if (!fuzz_outcome(key, &error))
		return;
	for (uint64_t rank = 0; rank < store_event_count(store); rank += 2) {
		Event event = store_event(store, rank);
		key_text(key, &event, NULL, rank % 4 ? KEY_DISPLAY : KEY_IDENTITY, out);
	}
	key_free(key);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	static Store *store;
	store = store ?: fuzz_store(1);
	g_autofree char *text = g_strndup((const char *)bytes, size);
	GError *error = NULL;
	FilterSpan fault;
	g_autoptr(Filter) filter = filter_parse(text, &fault, &error);
	if (fuzz_outcome(filter, &error)) {
		g_free(filter_doubt(filter, store));
		check_negation(text, store, count_matches(filter, store));
	} else {
		g_assert_cmpuint(fault.position + fault.length, <=, strlen(text));
	}
	try_as_key(text, store);
	return 0;
}
