/* Prints, on standard error, what /proc/self/fdinfo says of each descriptor. */
#pragma once

/* Makes a call, prints the descriptors and gives the call's result. Exits if it failed. */
#define SHOW(call) show(#call, (call), __FILE__, __LINE__)

/* For the first lines of a new process, thread or program. */
#define SHOW_AFTER(name) show(name, 0, __FILE__, __LINE__)

int show(const char *call, long result, const char *file, int line);
