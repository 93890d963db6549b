/* Boots a planned guest, with KVM if that works and emulated otherwise. */
#pragma once

#include "recorder/vm/plan.h"

/* Returns the job's exit status, or -1. Without with_input, its standard input is empty. */
int guest_boot(const GuestPlan *plan, Job *job, bool with_input, GError **error);
