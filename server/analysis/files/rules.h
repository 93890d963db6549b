/* What each class of a snapshot means to the descriptor tables. */
#pragma once

#include "analysis/files/operations.h"

typedef struct {
	OperationRule *rules;
	bool *wanted; /* the caller may want more, to see those events on the way */
	uint32_t class_count;
} FileRules;

FileRules file_rules_make(const Store *store);
void file_rules_clear(FileRules *rules);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileRules, file_rules_clear)

/* Whether the trace has both the entries and the exits of calls that do this. */
bool file_rules_cover(const Store *store, Action action);

static inline bool file_rules_follow_role(Role role)
{
	return role == ROLE_FORK || role == ROLE_EXEC || role == ROLE_EXIT || role == ROLE_THREAD_DUMP ||
	       role == ROLE_DESCRIPTOR_DUMP;
}
