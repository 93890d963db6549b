/*
 * Child processes for work that may abort, loop or eat memory: this program again, as a hidden subcommand,
 * exchanging length-prefixed messages with its parent. One thread at a time uses a Worker.
 */
#pragma once

#include "base/error.h"

typedef struct Worker Worker;

/* Runs `tracedeck subcommand` with at most memory_bytes of heap. The worker ends when its parent does. */
Worker *worker_start(const char *subcommand, size_t memory_bytes, GError **error);

/* Kills the worker and waits for it. */
void worker_free(Worker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worker, worker_free)

/* Whether it has died while idle. If so it has been waited for. */
bool worker_has_ended(Worker *worker);

/* For a process that is ending: from now on, each wait for a worker kills it instead. Any thread. */
void worker_dismiss_all(void);

/*
 * After either call fails, the worker is dead. The error is TD_ERROR_LIMIT when it ran out of time or memory
 * or its message was too large, TD_ERROR_SYSTEM when it was killed from outside, else TD_ERROR_INPUT. The
 * message is a phrase without a subject, such as "aborted: <its last words>", for the caller to put into a
 * sentence.
 */
bool worker_send(Worker *worker, const void *message, size_t size, GError **error);
GBytes *worker_receive(Worker *worker, size_t max_size, int timeout_ms, GError **error);

/* Sends without waiting to hear of a failure: the answers still unread come first, and then the cause. */
void worker_post(Worker *worker, const void *message, size_t size);

/* The worker's side. Receiving gives NULL once the parent has gone. */
GBytes *worker_receive_from_parent(void);
bool worker_send_to_parent(const void *message, size_t size);
