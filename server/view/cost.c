#include "view/cost.h"

#include "base/dom.h"
#include "base/xml.h"
#include "query/expression.h"

#define MAX_TESTS 32

/* A regular expression is weighed by the ways in which it could try to match at one place. */
#define MAX_WAYS 500
#define WAYS_OF_REPEAT 40
#define TOO_MANY (MAX_WAYS + 1)

static unsigned ways_of_choice(const char **at, unsigned depth);

/* False for a class whose end is not plain to see. */
static bool skip_class(const char **at)
{
	*at += **at == '^';
	for (*at += **at == ']'; **at != ']'; (*at)++) {
		if (!**at || **at == '[' || (**at == '\\' && (!*++*at || strchr("QEc", **at))))
			return false;
	}
	(*at)++;
	return true;
}

static unsigned ways_of_group(const char **at, unsigned depth)
{
	if (g_str_has_prefix(*at, "?:"))
		*at += strlen("?:");
	else if (g_str_has_prefix(*at, "?i)"))
		*at += strlen("?i");
	unsigned ways = depth < MAX_TESTS ? ways_of_choice(at, depth + 1) : TOO_MANY;
	if (**at != ')')
		return TOO_MANY;
	(*at)++;
	return ways;
}

/* What is not understood, such as a back reference or a look ahead, counts as too many. */
static unsigned ways_of_atom(const char **at, unsigned depth)
{
	char first = *(*at)++;
	if (first == '(')
		return ways_of_group(at, depth);
	if (first == '[')
		return skip_class(at) ? 1 : TOO_MANY;
	if (first != '\\')
		return strchr("?*+{", first) ? TOO_MANY : 1;
	if (!**at || (g_ascii_isalnum(**at) && !strchr("bBdDsSwWnrtx", **at)))
		return TOO_MANY;
	(*at)++;
	return 1;
}

static unsigned ways_of_piece(const char **at, unsigned depth)
{
	bool is_group = **at == '(';
	unsigned ways = ways_of_atom(at, depth);
	char quantifier = **at;
	if (!quantifier || !strchr("?*+{", quantifier))
		return ways;
	(*at)++;
	if (quantifier == '{') {
		*at += strspn(*at, "0123456789,");
		*at += **at == '}';
	}
	*at += **at == '?' || **at == '+';
	return quantifier == '?' ? ways + 1 : is_group ? TOO_MANY : ways * WAYS_OF_REPEAT;
}

static unsigned ways_of_choice(const char **at, unsigned depth)
{
	unsigned earlier = 0, ways = 1;
	while (**at && **at != ')' && earlier + ways <= MAX_WAYS) {
		if (**at == '|') {
			(*at)++;
			earlier += ways;
			ways = 1;
		} else {
			ways *= ways_of_piece(at, depth);
		}
	}
	return MIN(earlier + ways, TOO_MANY);
}

static unsigned ways_of(const char *pattern)
{
	unsigned ways = ways_of_choice(&pattern, 0);
	return *pattern ? TOO_MANY : ways;
}

typedef struct {
	unsigned tests, ways;
	bool has_regex_on_values; /* one on $name or $site runs once for each class, not for each event */
} Cost;

static void add_cost(Cost *cost, const Node *node)
{
	if (!node)
		return;
	cost->tests += node->kind == NODE_AND || node->kind == NODE_OR || node->kind >= NODE_BIT_AND;
	/* A search may compare each of its bytes with each of an event's. */
	if (node->kind == NODE_SEARCH)
		cost->tests += MAX(strlen(node->literal->text), 1) - 1;
	if (node->kind == NODE_MATCHES) {
		cost->ways += ways_of(node->right->literal->regex_text);
		cost->has_regex_on_values |= node->left->kind != NODE_NAME && node->left->kind != NODE_SITE;
	}
	add_cost(cost, node->left);
	add_cost(cost, node->right);
}

static bool check(const Filter *filter, GError **error)
{
	Cost cost = { .tests = 1 };
	add_cost(&cost, filter->root);
	if (cost.tests > MAX_TESTS)
		return td_fail(error, TD_ERROR_LIMIT,
		               "a view inside a trace may have %d tests in a filter, and each letter of bare "
		               "text is one; shorten it",
		               MAX_TESTS);
	if (cost.has_regex_on_values)
		return td_fail(error, TD_ERROR_LIMIT,
		               "a view inside a trace may use 'matches' only on $name and $site; "
		               "write == with *, or contains");
	if (cost.ways > MAX_WAYS)
		return td_fail(error, TD_ERROR_LIMIT,
		               "a view inside a trace may use only simple regular expressions; "
		               "repeat single characters, and only once in each");
	return true;
}

bool cost_check(const xmlNode *element, const Filter *filter, GError **error)
{
	g_autoptr(GError) cause = NULL;
	return check(filter, &cause) ||
	       fail_at(error, element, "in the filter of <%s>: %s", dom_name(element), cause->message);
}
