/* The guest's first file system: busybox, which mounts this machine's files and starts `tracedeck
 * guest-init`. */
#pragma once

#include "recorder/vm/kernel.h"

/* A descriptor of the archive, which exists only in memory; -1 on failure. */
int initramfs_create(const GuestKernel *kernel, const char *program, GError **error);

/* The path of a busybox that needs no libraries. */
char *initramfs_find_busybox(GError **error);
