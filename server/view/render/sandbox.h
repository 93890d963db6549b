/* The worker's confinement. libxslt runs strangers' code, so even a flaw in it must reach no file or socket.
 */
#pragma once

#include "base/error.h"

/* From here on the process can only compute and talk to its parent. Without seccomp, nothing changes. */
void sandbox_enter(void);

/* Asks the parent for a file, by a name as view/render/protocol.h describes. */
GBytes *sandbox_read(const char *name, GError **error);
