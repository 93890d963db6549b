// SPDX-License-Identifier: MIT OR GPL-2.0
/* A second function of the same name, which a probe can only tell apart by its address. */
#include "twin.h"

#include <linux/module.h>

static PROBED long workload_twin(long number)
{
	return -number;
}

long call_other_twin(long number)
{
	return workload_twin(number);
}
