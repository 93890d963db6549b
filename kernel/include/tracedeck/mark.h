/* SPDX-License-Identifier: MIT */
/*
 * Markers for programs, in C or C++. There is no library to link: copy this header and mark_abi.h.
 *
 *     tracedeck_mark(request_done, "id %d path %s seconds %f", id, path, seconds);
 *
 * The word before each conversion names a field. Under `tracedeck record -- PROGRAM` each mark is an event
 * among the kernel's. Otherwise it costs one test, after the first time. Any thread; errno is kept.
 */
#ifndef TRACEDECK_MARK_H
#define TRACEDECK_MARK_H

#include "mark_abi.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum {
	TRACEDECK_SITE_NEW,
	TRACEDECK_SITE_FILLING,
	TRACEDECK_SITE_ON,
	TRACEDECK_SITE_OFF
};

struct tracedeck_site {
	int state;
	int fd;
	struct tracedeck_mark_declaration declaration;
};

/* Asks the recorder about a marker. Returns the descriptor to mark through, or -1 with errno set. */
static inline int tracedeck_mark_declare(struct tracedeck_mark_declaration *declaration, const char *name,
                                         const char *format, const char *file, unsigned line)
{
	const char *variable = getenv(TRACEDECK_MARK_VARIABLE);
	int fd = variable && *variable ? (int)strtol(variable, NULL, 10) : -1;
	memset(declaration, 0, sizeof *declaration);
	declaration->name = (uintptr_t)name;
	declaration->format = (uintptr_t)format;
	declaration->file = (uintptr_t)file;
	declaration->line = line;
	errno = EBADF;
	return fd >= 0 && ioctl(fd, TRACEDECK_MARK_DECLARE, declaration) == 0 ? fd : -1;
}

static inline void tracedeck_mark_write(const struct tracedeck_site *site, va_list values)
{
	struct tracedeck_mark_event event = { site->declaration.handle, { 0 } };
	int i;
	for (i = 0; i < TRACEDECK_MARK_MAX_VALUES && site->declaration.types[i] != TRACEDECK_MARK_END; i++) {
		if (site->declaration.types[i] == TRACEDECK_MARK_INT) {
			event.values[i] = va_arg(values, unsigned);
		} else if (site->declaration.types[i] == TRACEDECK_MARK_DOUBLE) {
			double real = va_arg(values, double);
			memcpy(&event.values[i], &real, sizeof real);
		} else if (site->declaration.types[i] == TRACEDECK_MARK_POINTER) {
			event.values[i] = (uintptr_t)va_arg(values, const void *);
		} else {
			event.values[i] = va_arg(values, unsigned long long);
		}
	}
	ioctl(site->fd, TRACEDECK_MARK_WRITE, &event);
}

__attribute__((format(printf, 5, 6))) static inline void tracedeck_mark_call(struct tracedeck_site *site,
                                                                             const char *name,
                                                                             const char *file, unsigned line,
                                                                             const char *format, ...)
{
	int saved_errno = errno, fresh = TRACEDECK_SITE_NEW;
	struct tracedeck_site own;
	va_list values;

	/* Threads that meet a marker at once all declare it, and the first keeps the answer for the rest. */
	if (__atomic_load_n(&site->state, __ATOMIC_ACQUIRE) != TRACEDECK_SITE_ON) {
		own.fd = tracedeck_mark_declare(&own.declaration, name, format, file, line);
		if ((own.fd >= 0 || errno != ETIMEDOUT) &&
		    __atomic_compare_exchange_n(&site->state, &fresh, TRACEDECK_SITE_FILLING, 0,
		                                __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
			site->fd = own.fd;
			site->declaration = own.declaration;
			__atomic_store_n(&site->state, own.fd >= 0 ? TRACEDECK_SITE_ON : TRACEDECK_SITE_OFF,
			                 __ATOMIC_RELEASE);
		}
		site = &own;
	}
	va_start(values, format);
	if (site->fd >= 0)
		tracedeck_mark_write(site, values);
	va_end(values);
	errno = saved_errno;
}

#define tracedeck_mark(event, ...)                                                                           \
	do {                                                                                                 \
		static struct tracedeck_site tracedeck_this_site;                                            \
		if (__atomic_load_n(&tracedeck_this_site.state, __ATOMIC_RELAXED) != TRACEDECK_SITE_OFF)     \
			tracedeck_mark_call(&tracedeck_this_site, #event, __FILE__, __LINE__,                \
			                    " " __VA_ARGS__);                                                \
	} while (0)

#endif
