/* What the two ends of the guest's virtio port say to each other. Both ends are the same program. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <sys/ioctl.h>
#include <termios.h>

/* Exists only in the guest. */
#define GUEST_FOLDER "/run/tracedeck-guest"
#define GUEST_RECORDER_MODULE GUEST_FOLDER "/tracedeck.ko"

/* Set for the guest's first process. A container's has the same pid, and must not be taken for it. */
#define GUEST_INIT_VARIABLE "TRACEDECK_GUEST_INIT"

/* The 9p tag of the writable folder with this index, and what every 9p mount needs. */
#define GUEST_WRITABLE_TAG "writable%u"
#define GUEST_9P_OPTIONS "trans=virtio,version=9p2000.L,msize=512000"

enum {
	FRAME_CHUNK_BYTES = 32 << 10,
	STATUS_SIGNALLED = 128, /* plus the signal, as a shell reports it */
};

typedef enum {
	/* From the guest. */
	FRAME_BOOTED,
	FRAME_STARTED,
	FRAME_OUTPUT,     /* value: 1 or 2; bytes */
	FRAME_WANT_INPUT, /* One chunk of input at a time, so that a signal never queues behind it. */
	FRAME_HEARD,      /* the answer to FRAME_SIGNAL */
	FRAME_EXITED,     /* value: the exit status */
	FRAME_FAILED,     /* bytes: a sentence */
	/* From the host. */
	FRAME_JOB,
	FRAME_INPUT,        /* bytes; none at the end of the input */
	FRAME_CLOSE_OUTPUT, /* value: 1 or 2 */
	FRAME_SIGNAL,       /* value */
	FRAME_WINDOW,       /* bytes: struct winsize */
} FrameKind;

typedef struct {
	uint32_t kind;
	int32_t value;
	uint32_t size;
} FrameHeader;

bool frame_send(int fd, FrameKind kind, int value, const void *data, size_t size);

/* Waits for a whole frame and returns its bytes with a NUL after them; NULL once the other end has gone. */
char *frame_receive(int fd, FrameHeader *header);

typedef struct {
	int64_t time_us;
	mode_t umask;
	unsigned devices;     /* how many the user added */
	unsigned usb_devices; /* how many of those to wait for */
	bool terminal;        /* input and output are a terminal, with these modes and this window */
	bool terminal_errors; /* and so is standard error */
	struct termios modes;
	struct winsize window;
} JobSettings;

/* Every member is set, and every path is absolute and free of links. */
typedef struct {
	GStrv argv;
	GStrv environment;
	char *working_folder;
	char *cache_folder;
	char *modules_folder;  /* becomes /lib/modules/RELEASE */
	char *headers_folder;  /* becomes its build/ */
	char *recorder_module; /* empty if there is none */
	GStrv writable;        /* a folder comes before those within it */
	GStrv modules;         /* pairs of a file and its parameters, in the order of loading */
	JobSettings settings;
} Job;

void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

bool job_send(int fd, const Job *job);
bool job_receive(int fd, Job *job);
