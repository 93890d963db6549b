/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* The one recording. It is all zeros while the device is closed. */
#ifndef TRACEDECK_SESSION_H
#define TRACEDECK_SESSION_H

#include "abi.h"

#include <linux/atomic.h>
#include <linux/mutex.h>
#include <linux/wait.h>

struct td_session {
	int state;
	pid_t recorder;
	struct td_event *events; /* by id; NULL before TD_SETUP */
	u8 *occurred;		 /* likewise */
	unsigned long *followed; /* a bit for each process id */
	struct td_addresses *addresses;
	u32 channel_count;
	u32 stop_reason;
	u32 started;
	bool limited;
	bool frozen;
	bool snapshot_wanted;
	bool needs_recorder;

	atomic64_t bytes_left ____cacheline_aligned;
	atomic64_t unbuffered_events;
};

extern struct td_session td_session;

/* Held by every request to the device and while probed modules come and go. Handlers take no lock. */
extern struct mutex td_lock;

/* Makes poll() on the device return. Any context, the scheduler included. */
void td_wake_recorder(void);

#endif
