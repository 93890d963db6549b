/* The rows of an exported timeline. The Trace Event Format knows only threads, so each row poses as one. */
#pragma once

#include "analysis/state.h"

typedef enum {
	TRACK_THREAD,
	TRACK_THREAD_STATE,
	TRACK_CPU_RUNNING,
	TRACK_CPU_EVENTS, /* those of the idle task or of no known thread */
	TRACK_CPU_SOFTIRQ,
	TRACK_CPU_HARDIRQ,
	TRACK_CPU_NMI,
} TrackKind;

typedef struct {
	int64_t pid, tid; /* in the file */
	TrackKind kind;
	int64_t number; /* of the thread or the CPU */
	char comm[TASK_COMM_BYTES];
} Track;

typedef struct Tracks Tracks;

Tracks *tracks_new(const Store *store);
void tracks_free(Tracks *tracks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tracks, tracks_free)

/* A Track lives as long as its Tracks. cpu may be ID_NONE. */
const Track *tracks_of_task(Tracks *tracks, TrackKind kind, const Task *task);
const Track *tracks_of_cpu(Tracks *tracks, TrackKind kind, int32_t cpu);

/* The metadata events that name the tracks which were asked for, each after a comma. */
void tracks_append_names(const Tracks *tracks, GString *out);
