/* Replays the model from its checkpoints. Any thread. */
#pragma once

#include "analysis/model.h"
#include "analysis/replay.h"

/* At the start of the stretch. The caller clears it. */
Replay rewind_to_stretch(const Model *model, uint32_t stretch);

/* The rank after its last event. */
uint64_t rewind_stretch_end(const Model *model, uint32_t stretch);
