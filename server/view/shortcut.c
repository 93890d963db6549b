#include "view/shortcut.h"

#include "analysis/model.h"

/* The ranks from begin up to end. */
typedef struct {
	uint64_t begin, end;
} Ranks;

struct Shortcut {
	Matcher *matcher;
	int64_t number;
	Model *model; /* NULL unless the number is a thread's, and every match would wake or switch it */
	Ranks sleep;  /* the last that was found */
};

/* Only an integer's identity is the same as its value in a filter, and then only if it is not negative. */
static bool holds_integer(const EventClass *class, const char *name)
{
	int member = type_member_index(class->fields, name);
	return member < 0 || class->fields->members[member].type->kind == TYPE_INTEGER;
}

static bool names_scheduled_thread(const EventClass *class, const char *name)
{
	const int32_t *members = class->meaning.role_slots.members;
	int member = type_member_index(class->fields, name);
	Role role = class->meaning.role;
	return member < 0 || (role == ROLE_SWITCH && member == members[SLOT_OTHER_TID]) ||
	       ((role == ROLE_SWITCH || role == ROLE_WAKEUP) && member == members[SLOT_TID]);
}

static bool holds_for_matches(bool (*test)(const EventClass *class, const char *name), const char *name,
                              const Matcher *matcher, const Store *store)
{
	for (uint32_t i = 0; i < store_class_count(store); i++)
		if (matcher_admits_class(matcher, i) && !test(store_class(store, i), name))
			return false;
	return true;
}

Shortcut *shortcut_new(const Selector *selector, const char *key, const Matcher *matcher, const Store *store)
{
	const char *name = selector->key ? key_plain_name(selector->key) : NULL;
	g_autofree char *first_part = g_strndup(key, strspn(key, G_CSET_DIGITS));
	int64_t number;
	if (!name || !g_ascii_string_to_signed(first_part, 10, 0, INT64_MAX, &number, NULL) ||
	    !holds_for_matches(holds_integer, name, matcher, store))
		return NULL;
	bool is_scheduled =
	        number > 0 && *name != '$' && holds_for_matches(names_scheduled_thread, name, matcher, store);
	Shortcut *shortcut = g_new(Shortcut, 1);
	*shortcut = (Shortcut){ .matcher = matcher_new_where(selector->filter, name, number, store),
		                .number = number,
		                .model = is_scheduled ? model_open_by(store, 0) : NULL };
	return shortcut;
}

void shortcut_free(Shortcut *shortcut)
{
	matcher_free(shortcut->matcher);
	g_clear_pointer(&shortcut->model, model_close);
	g_free(shortcut);
}

const Matcher *shortcut_matcher(const Shortcut *shortcut)
{
	return shortcut->matcher;
}

/* Where events were lost, a thread is marked unknown after the fact, so only a first unknown is sure. */
static bool is_asleep(Change change, uint64_t index)
{
	return activity_is_quiet(change.value) &&
	       (index == 0 || activity_of(change.value) != ACTIVITY_UNKNOWN);
}

/* The ranks around a time at which the tid's owner is blocked, or at which it has none; else no ranks. */
static Ranks find_sleep(const Chronicle *chronicle, int64_t tid, int64_t time_ns)
{
	uint64_t end = chronicle->event_count;
	for (uint32_t serial = chronicle_latest_owner(chronicle, tid); serial != INDEX_NONE;
	     serial = chronicle_lifetime(chronicle, serial)->previous_owner) {
		const Track *track = &chronicle_lifetime(chronicle, serial)->states;
		TrackReader reader;
		track_reader_init(&reader, track, chronicle->heap);
		uint64_t count = track_count_until(&reader, time_ns);
		if (count < track->count)
			end = MIN(end, track_change(&reader, count).rank);
		if (!count)
			continue;
		Change change = track_change(&reader, count - 1);
		return is_asleep(change, count - 1) ? (Ranks){ change.rank + 1, end } : (Ranks){ 0 };
	}
	return (Ranks){ 0, end };
}

static bool lies_within(const Block *block, Ranks ranks)
{
	return block->first_rank >= ranks.begin && block->first_rank + block->event_count <= ranks.end;
}

bool shortcut_skips(Shortcut *shortcut, const Block *block)
{
	if (!shortcut->model || block->first_ns == TIME_NONE)
		return false;
	if (!lies_within(block, shortcut->sleep))
		shortcut->sleep =
		        find_sleep(model_chronicle(shortcut->model), shortcut->number, block->first_ns);
	return lies_within(block, shortcut->sleep);
}
