/* The guest's first process, and the steps by which it runs a job. Nothing here may run on the host. */
#pragma once

#include "recorder/vm/job.h"

/* Runs the host's job and reports on it. Returns only if this is not a guest's first process, or the host is
 * gone. */
void init_run(GError **error);

/* /proc, /sys and /dev, which come before the job. */
bool init_mount_kernel_folders(GError **error);

/* The scratch folders, the writable ones, the kernel's modules and GUEST_FOLDER. */
bool init_mount_job_folders(const Job *job, GError **error);

/* Loads the job's modules, then drivers for the added devices that those leave unclaimed. */
bool init_load_modules(const Job *job, GError **error);

/* Runs the command to its end, relaying through port. Returns its exit status, or -1. */
int init_run_command(int port, const Job *job, GError **error);
