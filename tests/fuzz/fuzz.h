/* What the libFuzzer targets share. */
#pragma once

#include "ingest/ctf/plan.h"
#include "recorder/spec/plan.h"
#include "store/store.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A refusal must come with a reason, and only a refusal. Returns whether it was accepted. */
bool fuzz_outcome(bool is_accepted, GError **error);

/* A path in a folder of this process's own, which goes when it ends. The caller frees it. */
char *fuzz_path(const char *name);

/* Writes such a file, and its folder. */
void fuzz_write(const char *name, const void *bytes, size_t size);

/* Parses and compiles metadata. NULL if it is refused. */
TracePlan *fuzz_plan(const uint8_t *bytes, size_t size);

/* Inputs in the other language are turned away, so that each target keeps to its own parser. */
int fuzz_metadata(const uint8_t *bytes, size_t size, bool is_json);

/* Asserts that a recording with this event can be read. */
void fuzz_check_declaration(const PlanEvent *event);

/* Indexes a trace with every kind of field, a dozen events a round, into fuzz_path("index"). */
Store *fuzz_store(unsigned rounds);

#define FUZZ_FUNCTION "probed"

/* Writes a KernelFiles.root that has this one function, and returns it. */
char *fuzz_kernel_root(void);
