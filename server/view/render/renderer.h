/* The worker process's side of view/pool.h. */
#pragma once

#include "base/error.h"

/* Answers the parent's requests until it goes. */
bool renderer_serve(GError **error);
