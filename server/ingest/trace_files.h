/* What a TRACE argument names: the CTF traces below a folder or in an archive. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
	char *folder;       /* absolute */
	GPtrArray *streams; /* absolute paths of the files that are not empty, by name */
} CtfTrace;

typedef struct {
	char *name;        /* for people */
	char *folder;      /* absolute; for an archive, where it is unpacked in the cache */
	GPtrArray *traces; /* of CtfTrace, by path; at least one */
	uint32_t stream_count;
	uint64_t stream_bytes;
	char *id;
	char *fingerprint;   /* changes whenever a metadata or stream file does */
	char *unread_folder; /* a sentence about the first folder that could not be searched, or NULL */
} TraceFiles;

TraceFiles *trace_files_find(const char *path, GError **error);
void trace_files_free(TraceFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TraceFiles, trace_files_free)
