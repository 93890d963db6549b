/*
 * Compiles a view and runs it through libxslt, which may read the view's folder and the library and nothing
 * else. libxslt's hooks are global, so this is for the worker process alone.
 */
#pragma once

#include "base/error.h"

#include <libxml/tree.h>

typedef struct Transform Transform;

/* Once, before the rest. */
void transform_init(void);

/* An empty stylesheet_name leaves the template to the library. */
Transform *transform_compile(const char *template_name, const char *stylesheet_name, GError **error);
void transform_free(Transform *transform);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transform, transform_free)

/* The result has an <svg> root, and is neither laid out nor cleaned. */
xmlDoc *transform_run(const Transform *transform, const char *data, GError **error);
