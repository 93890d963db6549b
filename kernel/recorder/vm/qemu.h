/* One QEMU process. It makes no files but the QMP socket, and it ends when this process does. */
#pragma once

#include "recorder/vm/job.h"
#include "recorder/vm/kernel.h"
#include "recorder/vm/options.h"

typedef struct {
	const VmOptions *options;
	const GuestKernel *kernel;
	const char *program; /* QEMU */
	char *const *writable;
	int initramfs;
	bool kvm;
} QemuSetup;

typedef struct {
	GPid pid;
	int port;     /* our end of the guest's virtio port */
	int console;  /* a file in memory with what the kernel printed */
	int messages; /* the same for QEMU itself */
} Qemu;

Qemu *qemu_start(const QemuSetup *setup, GError **error);

/* Ends QEMU and waits for it. */
void qemu_free(Qemu *qemu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Qemu, qemu_free)

/* Sets the error for a guest that has gone before its command ended. */
void qemu_explain_end(const Qemu *qemu, GError **error);

/* A sentence about an oops that the guest survived, or NULL. */
char *qemu_find_oops(const Qemu *qemu);

/* How many of these --vm-device values plug into a USB port. */
unsigned qemu_count_usb_devices(char *const *devices);
