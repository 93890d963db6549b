#include "store/syscall_numbers.h"

#include <glib.h>
#include <seccomp.h>

#define NUMBER_COUNT 8192
/* Since Linux 5.1, a new call has the same number on every processor. */
#define FIRST_COMMON_NUMBER 424

/* 0 if libseccomp does not know it. */
static uint32_t processor_of(const char *machine)
{
	return g_str_has_prefix(machine, "armv")         ? SCMP_ARCH_ARM
	       : g_pattern_match_simple("i?86", machine) ? SCMP_ARCH_X86
	                                                 : seccomp_arch_resolve_name(machine);
}

const char *syscall_number_name(int64_t number, const char *machine)
{
	if (number < 0 || number >= NUMBER_COUNT)
		return NULL;
	uint32_t processor = machine ? processor_of(machine) : 0;
	if (!processor && number >= FIRST_COMMON_NUMBER)
		processor = SCMP_ARCH_AARCH64;
	g_autofree char *name = processor ? seccomp_syscall_resolve_num_arch(processor, (int)number) : NULL;
	if (!name)
		name = g_strdup_printf("syscall_%d", (int)number);
	return g_intern_string(name);
}
