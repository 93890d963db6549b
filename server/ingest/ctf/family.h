/* The CTF traces that are read with one metadata file: a trace alone, or its rotated chunks and snapshots. */
#pragma once

#include "ingest/ctf/plan.h"
#include "ingest/reader.h"

#include <sys/stat.h>

typedef struct {
	GPtrArray *traces;   /* of CtfTrace, borrowed */
	char *metadata_path; /* of the chunk that declares the most */
	struct stat metadata_status;
	CtfDescription *description; /* until it is compiled */
	const TracePlan *plan;       /* NULL while a trace that is being written has no metadata yet */
	uint32_t first_class_number;
} Family;

/* Every plan that a reader has made. Together they number all its event classes. */
typedef struct {
	GPtrArray *plans;
	GPtrArray *events; /* of EventPlan, by number */
} PlanSet;

void plan_set_init(PlanSet *set);
void plan_set_clear(PlanSet *set);

/* Reads and compiles the metadata. Appends to refusals a Refusal, and to remarks a sentence, for each. */
GPtrArray *families_open(const TraceFiles *files, const ReadOptions *options, PlanSet *set, GArray *refusals,
                         GPtrArray *remarks);

/* Reads the metadata again if it has changed. False if there is no new plan. */
bool family_reload(Family *family, PlanSet *set);

/* Takes in a CTF trace that has appeared beside those being followed. False if its metadata is not whole yet.
 */
bool families_admit(GPtrArray *families, const CtfTrace *trace, PlanSet *set);
