/* One probe element at one place, compiled into a PlanPoint. */
#pragma once

#include "recorder/spec/draft.h"
#include "recorder/spec/syscalls.h"

typedef struct {
	Kernel *kernel;
	xmlNode *element;
	GPtrArray *warnings;
	bool wants_user_caller;
	uint32_t calls_compiled; /* keeps the retry tags of nested calls apart */
} PointRequest;

/* The caller sets origin and optional. */
PlanPoint *point_for_function(PointRequest *request, const Location *location, GError **error);
PlanPoint *point_for_syscall(PointRequest *request, const Syscall *call, GError **error);
PlanPoint *point_for_tracepoint(PointRequest *request, const Location *location, GError **error);

/* <at>; event_name is used unless the element has its own. */
PlanPoint *point_for_place(PointRequest *request, const Location *location, const char *event_name,
                           GError **error);

/* <timer>, <start> and <end>. */
PlanPoint *point_for_time(PointRequest *request, GError **error);
