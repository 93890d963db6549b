/*
 * The server of 'record --serve'. It is a process of its own, so that it runs without root, and outlives the
 * Ctrl-C that ends the recording.
 */
#pragma once

#include "cli/serving.h"

typedef struct {
	pid_t pid;
	int line; /* a socket: the server says on it that it listens, and hears when the trace is whole */
} RecordServer;

/* Returns CLI_DONE once the links are printed, or else the exit status, having said why. Before any thread.
 */
int record_server_start(RecordServer *server, const ServingOptions *options, const char *folder);

/* Serves the whole trace until a signal comes. Without a trace, it stops at once. */
void record_server_finish(RecordServer *server, bool has_trace);
