/* What the libFuzzer targets share. */
#pragma once

#include "ingest/ctf/metadata.h"
#include "ingest/ctf/plan.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Parses and compiles metadata. NULL if it is refused, which must come with a reason. */
static inline TracePlan *fuzz_plan(const uint8_t *bytes, size_t size)
{
	g_autoptr(GError) error = NULL;
	CtfDescription *description = ctf_metadata_parse(bytes, size, &error);
	TracePlan *plan = description ? trace_plan_new(description, &error) : NULL;
	g_assert((plan == NULL) == (error != NULL));
	return plan;
}

/* Inputs in the other language are turned away, so that each target keeps to its own parser. */
static inline int fuzz_metadata(const uint8_t *bytes, size_t size, bool is_json)
{
	if (size == 0 || (memchr(bytes, '\x1e', size) != NULL) != is_json)
		return 0;
	g_autoptr(TracePlan) plan = fuzz_plan(bytes, size);
	for (uint32_t i = 0; plan && i < plan->event_count; i++) {
		g_autofree char *description = event_plan_describe(&plan->events[i]);
		g_assert(description);
	}
	return 0;
}
