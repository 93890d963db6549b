/*
 * A trace's ID, which is in every link to it. It comes from the first bytes of the metadata and of one
 * stream, so that it survives a move, a copy, packing and growth. Changing how it is made breaks users'
 * links.
 */
#pragma once

#include "ingest/trace_files.h"

/* 16 hexadecimal digits for a list of CtfTrace. Fails if a metadata file cannot be read. */
char *identity_of(const GPtrArray *traces, GError **error);
