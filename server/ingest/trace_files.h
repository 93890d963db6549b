/* What a TRACE argument names: the CTF traces below a folder or in an archive. */
#pragma once

#include "ingest/unpack.h"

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
	char *omission;      /* a sentence about the first folder or stream that was not taken in, or NULL */
	int64_t *offsets_ns; /* for each of traces; 0 until ingest/offsets.h sets them */
} TraceFiles;

/* path is a folder, its file "metadata", or an archive, which is unpacked first. */
TraceFiles *trace_files_find(const char *path, GError **error);
TraceFiles *trace_files_find_with_progress(const char *path, UnpackProgress progress, void *data,
                                           GError **error);
void trace_files_free(TraceFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TraceFiles, trace_files_free)

/* Whether finding path's files means unpacking a readable archive, which may take long. */
bool trace_files_are_packed(const char *path);

/* Looks at every file again. */
bool trace_files_have_changed(const TraceFiles *files);

/* The path of one of the traces below the folder; "." for the folder itself. Borrowed. */
const char *trace_files_part_name(const TraceFiles *files, unsigned index);
