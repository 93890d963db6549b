/*
 * A quick way to the events of a history whose key begins with a number. The number becomes part of the
 * filter; and if it names a thread in the scheduler's events, the times when that thread sleeps go unread.
 */
#pragma once

#include "view/query.h"

typedef struct Shortcut Shortcut;

/* NULL if there is none for this key. matcher is of the selector's filter. */
Shortcut *shortcut_new(const Selector *selector, const char *key, const Matcher *matcher, const Store *store);
void shortcut_free(Shortcut *shortcut);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shortcut, shortcut_free)

/* Matches the selector's events with that key, and those that differ only in the key's later parts. */
const Matcher *shortcut_matcher(const Shortcut *shortcut);

/* True if the block is known to have no match. Quickest for one block after another. */
bool shortcut_skips(Shortcut *shortcut, const Block *block);
