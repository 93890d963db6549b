/* static/handout.html with all that it loads put inside it. */
#pragma once

#include "base/error.h"

#include <jansson.h>

/* content is what static/handout/main.js shows. */
GBytes *handout_page(const char *title, const json_t *content, GError **error);
