/* The host's end of the guest's port: hands over the job, then stands in for its command. */
#pragma once

#include "recorder/vm/job.h"

typedef enum {
	RELAY_EXITED, /* with the status given */
	RELAY_FAILED, /* with the error given */
	RELAY_SILENT, /* the guest did not boot in time */
	RELAY_UNBORN, /* the guest went away while booting */
	RELAY_LOST,   /* the guest went away later */
} RelayEnd;

/* Without with_input the command's input is empty. Takes over the signals and the terminal while it runs. */
RelayEnd relay_run(int port, Job *job, bool with_input, int boot_timeout_s, int *status, GError **error);
