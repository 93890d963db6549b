/* Sorts the files beside a trace's metadata into streams: drops strays, and chains rotated files and
 * snapshots. */
#pragma once

#include "ingest/ctf/walk.h"

typedef struct {
	StreamFile *file;
	Packet first;
} Candidate;

typedef enum {
	FILE_STREAM,
	FILE_EMPTY,
	FILE_TEXT,
	FILE_UNFINISHED, /* it may yet become a stream */
	FILE_UNDECLARED, /* with more metadata, it would be one */
	FILE_OTHER,
} FileKind;

/* Takes the path, of which the first prefix_length bytes are no part of the name. */
StreamFile *stream_file_new(char *path, size_t prefix_length);
void stream_file_measure(StreamFile *file);
void stream_file_free(StreamFile *file);

/* Looks at the candidate's file, and reads its first packet if it is a stream. */
FileKind candidate_examine(Candidate *candidate, Bench *bench, const TracePlan *trace);

/* What the files of one stream have in common; NULL if this one stands alone. */
char *candidate_key(const Candidate *candidate);

/* By time, and then by name. */
int candidate_compare(const void *a, const void *b);

typedef struct {
	GPtrArray *files;           /* owns them */
	const StreamFile *furthest; /* the one that reaches the latest time */
	Packet first;
} FileChain;

FileChain file_chain_new(const Candidate *candidate);
uint64_t file_chain_bytes(const FileChain *chain);

/* Adds the candidate's file if it carries on from the chain's, perhaps after repeating some packets. */
bool file_chain_extend(FileChain *chain, const Candidate *candidate, Bench *bench, const TracePlan *trace);

/* Whether a file that was just found is one of the chain's in a renamed folder. If so, takes its path. */
bool file_chain_note_move(FileChain *chain, StreamFile *found);
