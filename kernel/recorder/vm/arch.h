/* What the guest owes to being an x86-64 machine. */
#pragma once

#include "base/error.h"

#define ARCH_QEMU "qemu-system-x86_64"
#define ARCH_QEMU_PACKAGE "qemu-system-x86"
#define ARCH_MACHINE "q35,sata=off,smbus=off,vmport=off"
#define ARCH_EMULATED_CPU "max,la57=off"
#define ARCH_PARAMETERS "console=ttyS0 reboot=t i8042.nokbd i8042.noaux"

/* Fails on a machine whose programs such a guest cannot run. */
bool arch_check(GError **error);

/* Kernel parameters that make an emulated guest boot quickly and keep time with the cycle counter. */
char *arch_emulation_parameters(void);

/* Whether this process runs on a CPU that QEMU emulates. */
bool arch_is_emulated(void);
