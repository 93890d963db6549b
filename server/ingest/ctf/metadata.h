/* Reads a metadata file: CTF 1.8 or CTF 2, plain or in packets. */
#pragma once

#include "ingest/ctf/description.h"

/* Errors are phrases, and start with the line or the offset. */
CtfDescription *ctf_metadata_parse(const uint8_t *bytes, size_t size, GError **error);
CtfDescription *ctf_metadata_read(const char *path, GError **error);

/* The two languages. The text ends with a zero. */
bool tsdl_parse(CtfDescription *description, const char *text, size_t length, GError **error);
bool ctf2_parse(CtfDescription *description, const char *text, size_t length, GError **error);
