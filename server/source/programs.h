/* Makes a trace carry the lines of the user's programs, so that it needs neither the binaries nor their
 * source. */
#pragma once

#include "store/store.h"

/*
 * For the recorder, once a trace with user_program and user_stack fields is complete: writes
 * symbols/programs/ and source/programs/ in its folder. Programs without debug information are passed over.
 * Sentences about what could not be saved are appended to warnings, an array that frees its items with
 * g_free().
 */
bool source_save_programs(const Store *store, GPtrArray *warnings, GError **error);
