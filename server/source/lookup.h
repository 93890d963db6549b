/* Finds the kernel's source for a site. */
#pragma once

#include "source/search.h"

/* Adds at least one candidate, best first, or fails as search_roots() does. */
bool lookup_site(Search *search, const Site *site, GError **error);
