/* For whoever writes an index, and wants to read it meanwhile. */
#pragma once

#include "store/store.h"

/*
 * A snapshot with what was published since the earlier one, which is all that it reads; or another reference
 * to that one. Only one thread may reopen the snapshots that come from one store_open().
 */
Store *store_reopen(const Store *earlier, GError **error);
