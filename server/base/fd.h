/* Whole transfers. On failure errno tells why; it is 0 after a read that met the end of the file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool fd_write_all(int fd, const void *data, size_t size);
bool fd_read_all(int fd, void *data, size_t size);
