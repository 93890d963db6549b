/* The kernel module's device. The requests are those of module/abi.h. */
#pragma once

#include "base/error.h"
#include "module/abi.h"

#include <sys/ioctl.h>

typedef struct {
	int fd;
	bool loaded_by_us;
} Device;

/* Refuses a user who could not open the device, before any slow work is done. */
bool device_check_user(GError **error);

/* Builds and loads the module first, unless it is loaded already. */
Device *device_open(GError **error);

/* Removes every probe. No request can follow. */
void device_hang_up(Device *device);

/* Hangs up, and unloads the module if device_open() loaded it and nothing else uses it. */
void device_close(Device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_close)

bool device_setup(Device *device, struct td_setup *setup, GError **error);
bool device_follow(Device *device, int pid, bool followed, GError **error);

/* For the requests that fail only through a bug of ours. */
void device_must(Device *device, unsigned long request, unsigned long argument);
