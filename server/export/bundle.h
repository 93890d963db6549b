/* A set of files to be written as one archive. Of two members with one name, the first stays. */
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct Bundle Bundle;

Bundle *bundle_new(void);
void bundle_free(Bundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, bundle_free)

bool bundle_has(const Bundle *bundle, const char *member);
void bundle_add_file(Bundle *bundle, const char *member, const char *path); /* read when it is written */
void bundle_add_bytes(Bundle *bundle, const char *member, GBytes *content);

/* All members go below the folder top. archive_name's suffix chooses the format; the default is .tar.zst. */
bool bundle_write(const Bundle *bundle, const char *archive_name, const char *top, FILE *out,
                  void (*progress)(double fraction), GError **error);
