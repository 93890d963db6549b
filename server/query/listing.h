/* The matching events of a range as lines of text, made on all cores and handed out a piece at a time. */
#pragma once

#include "query/filter.h"

typedef struct Listing Listing;

typedef struct {
	uint64_t first_rank, end_rank, limit;
} ListingRange;

/* One of format.h's. */
typedef void (*ListingFormat)(GString *out, const Event *event);

/* The filter and the store must outlive it. One thread at a time. */
Listing *listing_new(const Store *store, const Filter *filter, ListingRange range, ListingFormat format);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

/* The next lines, valid until the next call; NULL at the end. May be empty, so that no call takes long. */
const GString *listing_next(Listing *listing);
