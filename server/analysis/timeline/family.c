#include "analysis/timeline/family.h"

#include "base/order.h"

/* How far up a thread's line is searched for one that has a lane. */
#define MAX_UNSHOWN_ANCESTORS 64

typedef struct {
	uint32_t parent, first_child, next_sibling;
	bool is_listed;
	uint64_t activity; /* the changes of state of those at and below it that ran */
} Kin;

typedef struct {
	const Chronicle *chronicle;
	Kin *members;
} Family;

static bool is_shown(const Lifetime *lifetime, bool with_states)
{
	return lifetime->tid > 0 && (lifetime->top_row || (with_states && lifetime->states.count));
}

static bool leads_process(const Lifetime *lifetime)
{
	return lifetime->pid == ID_NONE || lifetime->pid == lifetime->tid;
}

/* Of the owners of the parent's tid, the last that came before the thread, or else the first. */
static uint32_t parent_of(const Chronicle *chronicle, uint32_t serial)
{
	const Lifetime *lifetime = chronicle_lifetime(chronicle, serial);
	uint32_t owner = chronicle_latest_owner(chronicle, leads_process(lifetime) ? lifetime->parent_pid
	                                                                           : lifetime->pid);
	while (owner != INDEX_NONE && owner >= serial &&
	       chronicle_lifetime(chronicle, owner)->previous_owner != INDEX_NONE)
		owner = chronicle_lifetime(chronicle, owner)->previous_owner;
	return owner;
}

static uint32_t shown_parent_of(const Chronicle *chronicle, uint32_t serial, bool with_states)
{
	for (unsigned steps = 0; steps < MAX_UNSHOWN_ANCESTORS; steps++) {
		serial = parent_of(chronicle, serial);
		if (serial == INDEX_NONE || is_shown(chronicle_lifetime(chronicle, serial), with_states))
			return serial;
	}
	return INDEX_NONE;
}

/* At the top and below init, the busier come first; elsewhere just those that ran at all. */
static unsigned prominence(const Family *family, uint32_t serial)
{
	const Kin *kin = &family->members[serial];
	bool is_high =
	        kin->parent == INDEX_NONE || chronicle_lifetime(family->chronicle, kin->parent)->tid == 1;
	return !kin->activity ? 0 : is_high ? g_bit_storage(kin->activity) : 1;
}

static int compare_siblings(const void *a, const void *b, void *data)
{
	const Family *family = data;
	uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
	const Lifetime *x = chronicle_lifetime(family->chronicle, first),
	               *y = chronicle_lifetime(family->chronicle, second);
	if (family->members[first].parent != family->members[second].parent)
		return ORDER(family->members[first].parent, family->members[second].parent);
	if (family->members[first].parent != INDEX_NONE && leads_process(x) != leads_process(y))
		return ORDER(leads_process(x), leads_process(y));
	if (prominence(family, first) != prominence(family, second))
		return ORDER(prominence(family, second), prominence(family, first));
	return x->tid != y->tid ? ORDER(x->tid, y->tid) : ORDER(x->turn, y->turn);
}

/* Without recursion, since a line of forks may be as long as the trace. */
static void list_from(GArray *tree, Kin *members, uint32_t top)
{
	members[top].parent = INDEX_NONE;
	for (uint32_t serial = top; serial != INDEX_NONE;) {
		Kin *member = &members[serial];
		if (!member->is_listed)
			g_array_append_vals(tree, &(Relative){ serial, member->parent }, 1);
		member->is_listed = true;
		uint32_t child = member->first_child;
		if (child != INDEX_NONE)
			member->first_child = members[child].next_sibling;
		serial = child == INDEX_NONE ? member->parent : child == top ? serial : child;
	}
}

/* Reused pids can make a thread its own ancestor. */
static uint32_t member_of_loop(const Kin *members, uint32_t descendant, uint32_t count)
{
	while (count--)
		descendant = members[descendant].parent;
	return descendant;
}

static GArray *arrange(Family *family, GArray *shown)
{
	Kin *members = family->members;
	g_array_sort_with_data(shown, compare_siblings, family);
	const uint32_t *order = (const uint32_t *)shown->data;
	for (uint32_t i = shown->len; i-- > 0;) {
		Kin *member = &members[order[i]];
		member->is_listed = false;
		if (member->parent == INDEX_NONE)
			continue;
		member->next_sibling = members[member->parent].first_child;
		members[member->parent].first_child = order[i];
	}
	GArray *tree = g_array_new(false, false, sizeof(Relative));
	for (uint32_t i = 0; i < shown->len; i++)
		if (members[order[i]].parent == INDEX_NONE)
			list_from(tree, members, order[i]);
	for (uint32_t i = 0; i < shown->len; i++)
		if (!members[order[i]].is_listed)
			list_from(tree, members, member_of_loop(members, order[i], shown->len));
	return tree;
}

GArray *family_tree(const Chronicle *chronicle, bool with_states)
{
	uint32_t count = chronicle_count(chronicle, TABLE_LIFETIMES);
	g_autofree Kin *members = g_new(Kin, count);
	g_autoptr(GArray) shown = g_array_new(false, false, sizeof(uint32_t));
	for (uint32_t serial = 0; serial < count; serial++) {
		const Lifetime *lifetime = chronicle_lifetime(chronicle, serial);
		members[serial] = (Kin){ shown_parent_of(chronicle, serial, with_states), INDEX_NONE,
			                 INDEX_NONE, false, lifetime->has_run ? lifetime->states.count : 0 };
		if (is_shown(lifetime, with_states))
			g_array_append_val(shown, serial);
	}
	/* A first arrangement gives an order in which to sum up the activity. */
	Family family = { chronicle, members };
	g_autoptr(GArray) draft = arrange(&family, shown);
	for (uint32_t i = draft->len; i-- > 0;) {
		Relative relative = g_array_index(draft, Relative, i);
		if (relative.parent != INDEX_NONE)
			members[relative.parent].activity += members[relative.serial].activity;
	}
	return arrange(&family, shown);
}
