/* What a system call does to the descriptor tables. */
#pragma once

#include "analysis/files/tables.h"

/*
 * Applies the user's call, which ends at rank with this result. If its entry is not in the trace, its
 * entry_rank is that too. Afterwards the call holds, as FROM, any file that it opened.
 */
void effects_apply(FileTables *tables, FileUser *user, const Store *store, uint64_t rank, int64_t result);

/* The user runs a new program. */
void effects_exec(FileTables *tables, FileUser *user, uint64_t rank);
