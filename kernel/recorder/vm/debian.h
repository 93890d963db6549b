/* Debian's kernel packages, downloaded and unpacked without root and without installing them. */
#pragma once

#include "base/error.h"

/*
 * The release ("6.1.0-59-amd64") meant by a version ("6.12"), a release or a package name; NULL means
 * Debian's default. The answer is remembered until this machine's packages change, so it needs no network.
 */
char *debian_release(const char *choice, GError **error);

/* Unpacks the image package into folder, which then has boot/ and lib/modules/. */
bool debian_unpack_image(const char *release, const char *folder, GError **error);

/* The folder to build modules with: the installed headers, or else a copy in the cache. */
char *debian_headers(const char *release, GError **error);
