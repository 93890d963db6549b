#include "source/gather.h"

#include "source/lookup.h"
#include "source/user.h"
#include "store/block.h"

#define MAX_ADDRESSES 20000

typedef struct {
	SourceFinder *finder;
	const Store *store;
	Gatherer gatherer;
	bool *is_wanted;       /* by class: whether its next event may lead to another file */
	GHashTable *addresses; /* a set */
	unsigned misses;
	GError *first_miss;
} Gathering;

/* These two make the copy a kernel's source of a known version, and the configuration ranks its candidates.
 */
static void gather_kernel(Search *search, SourceIndex *index)
{
	static const char *const landmarks[] = { "Makefile", "kernel/fork.c" };
	for (size_t i = 0; i < G_N_ELEMENTS(landmarks); i++)
		g_bytes_unref(search_read(search, index, source_index_find(index, landmarks[i])));
	Span config = search_config(search);
	g_autoptr(GBytes) bytes = g_bytes_new(config.at, span_length(config));
	g_autofree char *member = g_strconcat(FINDER_CONFIG_PREFIX, search->kernel.release, NULL);
	if (span_length(config))
		search->gatherer->add(member, bytes, search->gatherer->data);
}

/* A lookup reads the files of all candidates, so one event stands for its class. site is NULL for an address.
 */
static void gather_event(Gathering *gathering, const Event *event, const Site *site)
{
	g_auto(Search) search;
	search_init(&search, gathering->finder, true);
	traced_kernel_from_environment(&search.kernel, event->class->environment);
	search.store = gathering->store;
	search.event = event;
	search.gatherer = &gathering->gatherer;
	search.patience.thorough = true;
	GError **miss = gathering->misses ? NULL : &gathering->first_miss;
	if (!(site ? lookup_site(&search, site, miss) : user_lookup(&search, miss))) {
		gathering->misses++;
		return;
	}
	for (guint i = 0; i < search.indexes->len; i++)
		if (source_index_version(search.indexes->pdata[i]))
			gather_kernel(&search, search.indexes->pdata[i]);
}

static void consider(Gathering *gathering, const Event *event)
{
	uint64_t address;
	if (user_code_address(event, &address)) {
		if (g_hash_table_size(gathering->addresses) < MAX_ADDRESSES &&
		    g_hash_table_add(gathering->addresses, GSIZE_TO_POINTER(address)))
			gather_event(gathering, event, NULL);
		return;
	}
	gathering->is_wanted[event->class->index] = false;
	const Site *site = &event->class->site;
	if (site->kind != SITE_OTHER && (site->symbol || site->file))
		gather_event(gathering, event, site);
}

char *source_gather(SourceFinder *finder, const Store *store, Gatherer gatherer)
{
	g_autofree bool *is_wanted = g_new(bool, store_class_count(store));
	for (uint32_t i = 0; i < store_class_count(store); i++)
		is_wanted[i] = true;
	g_autoptr(GHashTable) addresses = g_hash_table_new(NULL, NULL);
	Gathering gathering = { finder, store, gatherer, is_wanted, addresses, 0, NULL };
	for (uint32_t number = 0; number < store_block_count(store); number++) {
		Block block = store_block(store, number);
		uint32_t count = block_holds_any(&block, is_wanted) ? block.event_count : 0;
		for (uint32_t i = 0; i < count; i++) {
			if (!is_wanted[block_class_index(&block, i)])
				continue;
			Event event = block_event(&block, i);
			consider(&gathering, &event);
		}
	}
	g_autoptr(GError) miss = gathering.first_miss;
	return miss ? g_strdup_printf("%u kind%s of event will have no source; for one, %s", gathering.misses,
	                              gathering.misses == 1 ? "" : "s", miss->message)
	            : NULL;
}
