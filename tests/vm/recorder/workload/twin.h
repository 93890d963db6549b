/* SPDX-License-Identifier: MIT OR GPL-2.0 */
#pragma once

#define PROBED __attribute__((noipa))

/* Calls the workload_twin() of twin.c. */
long call_other_twin(long number);
