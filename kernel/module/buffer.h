/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* A ring of CTF packets for each CPU and channel. */
#ifndef TRACEDECK_BUFFER_H
#define TRACEDECK_BUFFER_H

#include "abi.h"

/* These need td_lock. After a failure, as after success, call td_buffers_destroy(). */
int td_buffers_create(const struct td_setup *setup);
void td_buffers_destroy(void);
void td_buffers_flush(void);
int td_buffers_read(struct td_read *request);

/* Writes an event to this CPU's ring, or counts it as lost. Any context, with preemption off; re-entrant. */
void td_buffer_write(struct td_event event, enum td_context context, const void *payload, u32 size);

#endif
