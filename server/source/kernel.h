/* Which kernel a trace came from, and what this machine has installed for it. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct {
	char *release;            /* as uname -r; safe as a file name; "" if unknown */
	char *version;            /* of its source: "6.1.195", or "6.1" if no more is known; "" if unknown */
	const char *architecture; /* its folder below arch/ */
} TracedKernel;

/* From a trace's env block, which may be NULL. */
void traced_kernel_from_environment(TracedKernel *kernel, const json_t *environment);
void traced_kernel_from_release(TracedKernel *kernel, const char *release);
void traced_kernel_clear(TracedKernel *kernel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TracedKernel, traced_kernel_clear)

/* False if source of this version is known not to be the kernel's own. */
bool traced_kernel_has_version(const TracedKernel *kernel, const char *version);

/* The installed tree or archive that comes closest to the kernel, or NULL. */
char *traced_kernel_installed_source(const TracedKernel *kernel);

/* Its .config if that is installed, else the one of another kernel for this machine, else NULL. */
GBytes *traced_kernel_config(const TracedKernel *kernel);
