/* A kernel for the guest, from a Debian package or a build tree, made ready in the cache. */
#pragma once

#include "base/error.h"

typedef struct {
	char *release;
	char *folder;  /* has lib/modules/RELEASE; differs between any two kernels */
	char *image;   /* what QEMU boots */
	char *headers; /* what modules are built with */
} GuestKernel;

/* choice is the value of --vm-kernel, or NULL. The first call for a package downloads it. */
GuestKernel *guest_kernel_open(const char *choice, GError **error);
void guest_kernel_free(GuestKernel *kernel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GuestKernel, guest_kernel_free)

/* Appends to files, in the order of loading, those that the named module needs and that are not there yet. */
bool guest_kernel_find_module(const GuestKernel *kernel, const char *name, GPtrArray *files, GError **error);

/* data without its compression, if it has any; NULL if it is damaged. */
GBytes *guest_kernel_decompress(const void *data, size_t size);
