/* What the running kernel allows a recorder. Paths are below $TRACEDECK_SYSROOT if that is set. */
#pragma once

#include "base/error.h"

typedef enum {
	LOCKDOWN_NONE,
	LOCKDOWN_INTEGRITY,       /* only signed modules */
	LOCKDOWN_CONFIDENTIALITY, /* and no probes */
} Lockdown;

Lockdown host_lockdown(void);

/* As uname -r. The caller frees it. */
char *host_release(void);

/* The folder to build its modules with. */
char *host_headers(GError **error);

/* Whether DKMS has installed our module for it, which then also signs it for Secure Boot. */
bool host_has_dkms_module(void);
