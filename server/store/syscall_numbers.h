/* Names the system calls that a trace gives by number. Any thread. */
#pragma once

#include <stdint.h>

/*
 * machine is the trace's processor as uname gives it, or NULL. A number that is not known for it is called
 * "syscall_N", and one that no processor uses gives NULL. The text is never freed.
 */
const char *syscall_number_name(int64_t number, const char *machine);
