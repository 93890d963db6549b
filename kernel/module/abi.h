/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/*
 * What the recorder and the module say to each other through /dev/tracedeck.
 *
 * One process at a time opens the device, calls TD_SETUP, declares events, attaches points and calls
 * TD_START. It then takes packets out with TD_READ whenever poll() says so. Closing the device removes every
 * probe. Pointers travel as __u64, and everything is in native byte order.
 */
#ifndef TRACEDECK_ABI_H
#define TRACEDECK_ABI_H

#include "program.h"

#include <linux/ioctl.h>
#include <linux/types.h>

#define TD_ABI_VERSION 1

#define TD_PACKET_BYTES 65536
#define TD_MIN_PACKETS 4
#define TD_MAX_PACKETS 16384
#define TD_MAX_CHANNELS 16
#define TD_MAX_EVENTS 65536
#define TD_MAX_POINTS 32768
#define TD_MAX_ACTIONS 64
#define TD_MAX_CALLS 4096
#define TD_MAX_TRACEPOINT_ARGUMENTS 12
#define TD_MIN_PERIOD_NS 100000
#define TD_MAX_PERIOD_NS 86400000000000ULL
#define TD_NAME_BYTES 256
#define TD_MODULE_BYTES 56
#define TD_MAX_STATUS_BYTES 1024

#define TD_CTF_MAGIC 0xc1fc1fc1

/* The CTF packet header and context. Packets have no padding. Times are those of CLOCK_MONOTONIC. */
struct td_packet {
	__u32 magic;
	__u32 channel;
	__u32 cpu;
	__u32 event_count; /* for the recorder; the metadata declares it as padding */
	__u64 begin_ns;
	__u64 end_ns;
	__u64 lost_events; /* in this stream so far; always lost between packets, never within one */
	__u32 content_bits;
	__u32 packet_bits;
};

enum td_context {
	TD_IN_TASK,
	TD_IN_SOFTIRQ,
	TD_IN_HARDIRQ,
	TD_IN_NMI,
	TD_CONTEXTS
};

/* An event is this, the task's name with its NUL, an 8-bit enum td_context, and what its program wrote. */
struct td_event_header {
	__u16 id;
	__u64 time_ns;
	__s32 pid;
	__s32 tid;
} __attribute__((packed));

/* What the entry event of a point with min_duration_ns has before its program's bytes. */
struct td_late_entry {
	__u64 time_ns;
	__u32 cpu;
	__u32 size; /* of the bytes that follow */
} __attribute__((packed));

/* The events in which the recording describes itself. They go to TD_STATUS_CHANNEL. */
enum td_status_event {
	TD_EVENT_START,	   /* 8-bit enum td_reason */
	TD_EVENT_STOP,	   /* the same */
	TD_EVENT_OVERFLOW, /* 8-bit channel */
	TD_EVENT_RESUME,   /* 8-bit channel, 64-bit count of the events lost since the overflow */
	TD_EVENT_ERROR,	   /* a string */
	/* Only the recorder writes these. */
	TD_EVENT_FLUSH,
	TD_EVENT_FILTER,
	TD_EVENT_MISSED,
	TD_STATUS_EVENTS,
};

#define TD_STATUS_CHANNEL 0

enum td_reason {
	TD_BY_REQUEST,
	TD_BY_EVENT,
	TD_BY_SIGNAL,
	TD_BY_EXIT,
	TD_BY_DURATION,
	TD_BY_SIZE,
	TD_BY_ERROR,
	TD_REASONS,
};

enum td_state {
	TD_PREPARING,
	TD_WAITING,
	TD_RECORDING,
	TD_STOPPED
};

struct td_channel_setup {
	__u32 packets;	 /* for each CPU; a power of two */
	__u32 overwrite; /* when full, give up the oldest events instead of the newest */
};

struct td_setup {
	__u32 version;
	__u32 channel_count;
	struct td_channel_setup channels[TD_MAX_CHANNELS];
	__u64 max_bytes;  /* stop before the packets add up to more; 0 for no limit */
	__u32 follow_all; /* every process but the caller */
	/* Answers. */
	__u32 cpu_limit; /* CPU numbers are below this */
	__u64 now_ns;
	__s64 clock_offset_ns; /* from the events' clock to the time of day */
};

#define TD_EVENT_ENABLED 0x1
#define TD_EVENT_STARTS 0x2
#define TD_EVENT_STOPS 0x4
#define TD_EVENT_SNAPSHOTS 0x8
#define TD_EVENT_FLAGS 0xf

struct td_event {
	__u16 id;
	__u8 channel;
	__u8 flags;
} __attribute__((aligned(4)));

enum td_point_kind {
	TD_POINT_FUNCTION,
	TD_POINT_OFFSET,
	TD_POINT_TRACEPOINT,
	TD_POINT_SYSCALL,
	TD_POINT_TIMER,
	TD_POINT_ONCE,	      /* runs on TD_FIRE */
	TD_POINT_EACH_THREAD, /* runs on TD_FIRE, for each thread */
	TD_POINT_KINDS,
};

/* Whose hits in task context count. Those in interrupt context always do. */
enum td_scope {
	TD_SCOPE_FOLLOWED,
	TD_SCOPE_ALL_BUT_RECORDER,
	TD_SCOPE_ALL,
	TD_SCOPES
};

#define TD_POINT_MAY_WAIT 0x1  /* its module is not loaded: attach when it is */
#define TD_POINT_TRACEABLE 0x2 /* refuse a function that was compiled not to be traced */
#define TD_POINT_FLAGS 0x3

#define TD_OTHER_SYSCALLS (-1)

struct td_code {
	__u64 instructions; /* struct td_instruction[length] */
	__u64 length;
};

struct td_action_request {
	struct td_code code;
	__u32 event;
	__u32 at_return;
};

struct td_point_request {
	__u32 id; /* below TD_MAX_POINTS, and not in use */
	__u32 kind;
	__u32 scope;
	__u32 flags;
	char symbol[TD_NAME_BYTES];
	char module[TD_MODULE_BYTES];
	__u64 address; /* instead of the symbol, if not 0 */
	__u64 offset;
	__u64 period_ns;
	/* If not 0, shorter calls give no events, and entry events are run and written at the return. */
	__u64 min_duration_ns;
	__s32 syscall;
	__u32 input_count; /* of a tracepoint */
	__u32 saved_count;
	__u32 max_calls; /* that can wait for their return at once */
	struct td_code prologue;
	__u64 actions; /* struct td_action_request[action_count] */
	__u64 action_count;
	char refusal[96]; /* answer: why a program was refused, with ENOEXEC */
};

struct td_point_report {
	__u64 missed; /* hits on which the probe could not run */
	__u64 was_attached;
};

struct td_array {
	__u64 items;
	__u64 count;
};

struct td_follow {
	__s32 pid;
	__u32 followed;
};

struct td_fire {
	__u32 point;
	__s32 next_tid; /* begin with 0; until the answer is 0 again, read packets and repeat */
};

struct td_status {
	__u32 state;
	__u32 stop_reason;
	__u32 snapshot_wanted;
	__u32 reserved;
	__u64 now_ns;
	__u64 unbuffered_events; /* lost on CPUs that were plugged in after TD_SETUP */
};

struct td_read {
	__u32 channel;
	__u32 cpu; /* ENODEV if it has no buffers */
	__u64 bytes;
	__u64 size;		  /* of bytes, at least TD_PACKET_BYTES; answer: how many were filled */
	__u64 overwritten_events; /* answer: in this stream so far */
};

struct td_status_request {
	__u32 event;
	__u32 size;
	__u8 payload[TD_MAX_STATUS_BYTES];
};

struct td_symbol {
	__u64 address;
	char text[1024]; /* answer: "name+0xOFFSET/0xSIZE [module]", or the address in hexadecimal */
};

#define TD_IOCTL 0xdc

#define TD_SETUP _IOWR(TD_IOCTL, 0, struct td_setup)
#define TD_SET_EVENT _IOW(TD_IOCTL, 1, struct td_event) /* at any time */
#define TD_ATTACH _IOWR(TD_IOCTL, 2, struct td_point_request)
#define TD_FOLLOW _IOW(TD_IOCTL, 3, struct td_follow) /* a process, and those that it forks from now on */
#define TD_START _IO(TD_IOCTL, 4)		      /* takes TD_RECORDING or TD_WAITING */
#define TD_STOP _IO(TD_IOCTL, 5)		      /* takes an enum td_reason */
#define TD_FIRE _IOWR(TD_IOCTL, 6, struct td_fire)
#define TD_STATUS _IOR(TD_IOCTL, 7, struct td_status) /* also resets what poll() says */
#define TD_FLUSH _IO(TD_IOCTL, 8)  /* ends a packet, empty or not, in each readable stream */
#define TD_FREEZE _IO(TD_IOCTL, 9) /* takes 1 or 0; overwriting channels are readable while 1 */
#define TD_READ _IOWR(TD_IOCTL, 10, struct td_read) /* whole packets */
#define TD_WRITE_STATUS _IOW(TD_IOCTL, 11, struct td_status_request)
#define TD_REPORT _IOW(TD_IOCTL, 12, struct td_array) /* fills struct td_point_report, by point id */
#define TD_ADDRESSES _IO(TD_IOCTL, 13)		      /* takes a struct td_addresses to fill */
#define TD_SYMBOL _IOWR(TD_IOCTL, 14, struct td_symbol)
#define TD_OCCURRED _IO(TD_IOCTL, 15) /* takes __u8[TD_MAX_EVENTS] to fill: 1 for each event that was hit */

#endif
