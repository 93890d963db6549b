/* The worker processes that run views' stylesheets. Any thread. */
#pragma once

#include "view/view.h"

typedef struct Pool Pool;

Pool *pool_new(void);
void pool_free(Pool *pool);

/* With NULL data the view's files are only checked, and the result is empty. */
GBytes *pool_render(Pool *pool, const View *view, const char *data, ViewTheme theme, GError **error);
