#include "view/query.h"

#include "base/dom.h"
#include "base/xml.h"

#define DEFAULT_BEFORE 10
#define DEFAULT_MAX 500

Filter *query_parse_filter(const xmlNode *element, GError **error)
{
	const char *text = dom_get(element, "filter");
	g_autoptr(GError) cause = NULL;
	Filter *filter = filter_parse(text ? text : "", NULL, &cause);
	if (!filter)
		fail_at(error, element, "in the filter of <%s>: %s", dom_name(element), cause->message);
	return filter;
}

bool query_parse_key(const xmlNode *element, const char *attribute, Key **key, GError **error)
{
	const char *text = dom_get(element, attribute);
	g_autoptr(GError) cause = NULL;
	return !text || (*key = key_parse(text, &cause)) ||
	       fail_at(error, element, "in %s: %s", attribute, cause->message);
}

static void sign(GString *signature, const xmlNode *element)
{
	static const char *const attributes[] = { "filter", "key", "same", "each", "max" };
	g_string_append(signature, dom_name(element));
	for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
		const char *value = dom_get(element, attributes[i]);
		g_string_append_printf(signature, "\x1f%s", value ? value : "");
	}
	dom_foreach(child, element)
		sign(signature, child);
}

static bool parse_selector(const xmlNode *element, const char *key_attribute, Selector *selector,
                           GError **error)
{
	selector->filter = query_parse_filter(element, error);
	return selector->filter && query_parse_key(element, key_attribute, &selector->key, error);
}

static void clear_selector(void *data)
{
	Selector *selector = data;
	if (selector->filter)
		filter_free(selector->filter);
	key_free(selector->key);
}

static bool parse_latest(const xmlNode *element, Query *query, GError **error)
{
	query->kind = QUERY_LATEST;
	query->each_path = g_strdup(dom_get(element, "each"));
	query->max = dom_number(element, "max", DEFAULT_MAX);
	if (!parse_selector(element, "key", &query->selector, error) ||
	    !query_parse_key(element, "each", &query->each, error))
		return false;
	dom_foreach(until, element) {
		if (query->untils->len == QUERY_MAX_UNTILS)
			return fail_at(error, until, "a <latest> may have at most %d <until> elements",
			               QUERY_MAX_UNTILS);
		g_array_set_size(query->untils, query->untils->len + 1);
		Selector *selector = &g_array_index(query->untils, Selector, query->untils->len - 1);
		if (!parse_selector(until, "key", selector, error))
			return false;
		if (!selector->key && !query_parse_key(element, "key", &selector->key, error))
			return false;
	}
	return true;
}

Query *query_parse(const xmlNode *element, GError **error)
{
	g_autoptr(Query) query = g_new0(Query, 1);
	GString *signature = g_string_new(NULL);
	sign(signature, element);
	query->signature = g_string_free(signature, false);
	query->name = g_strdup(dom_get(element, "name"));
	query->fields = g_strdup(dom_get(element, "fields"));
	query->untils = g_array_new(false, true, sizeof(Selector));
	g_array_set_clear_func(query->untils, clear_selector);

	bool parsed = true;
	if (dom_is(element, "latest")) {
		parsed = parse_latest(element, query, error);
	} else if (dom_is(element, "history")) {
		query->kind = QUERY_HISTORY;
		query->before = dom_number(element, "before", DEFAULT_BEFORE);
		query->after = dom_number(element, "after", 0);
		const char *key = dom_get(element, "key") ? "key" : "same";
		parsed = parse_selector(element, key, &query->selector, error) &&
		         query_parse_key(element, dom_get(element, "same") ? "same" : key, &query->same,
		                         error);
	} else {
		query->kind = QUERY_MODEL;
	}
	return parsed ? g_steal_pointer(&query) : NULL;
}

void query_free(Query *query)
{
	if (!query)
		return;
	g_free(query->name);
	g_free(query->fields);
	g_free(query->signature);
	clear_selector(&query->selector);
	key_free(query->same);
	key_free(query->each);
	g_free(query->each_path);
	g_array_unref(query->untils);
	g_free(query);
}
