/* The worker processes that run views' stylesheets. Any thread. */
#pragma once

#include "view/view.h"

#define RENDER_MAX_BYTES (24 << 20)

/* A request is a GVariant: folder, revision, template name, transform name or "", theme, $data or "". */
#define RENDER_REQUEST_TYPE "(ayayayayuay)"

/* A reply is one of these bytes, then the SVG or the message. */
enum {
	REPLY_DONE,
	REPLY_FAULTY,
	REPLY_LIMIT,
};

typedef struct Pool Pool;

Pool *pool_new(void);
void pool_free(Pool *pool);

/* With NULL data the view's files are only checked, and the result is empty. */
GBytes *pool_render(Pool *pool, const View *view, const char *data, ViewTheme theme, GError **error);
