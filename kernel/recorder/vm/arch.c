#include "recorder/vm/arch.h"

#ifdef __x86_64__

#include <cpuid.h>
#include <stdint.h>

enum {
	HYPERVISOR_LEAF = 0x40000000,
	CALIBRATION_US = 20000,
	CLOCK_TRIES = 8
};

typedef struct {
	int64_t us;
	uint64_t cycles;
} Instant;

bool arch_check(G_GNUC_UNUSED GError **error)
{
	return true;
}

/* Both clocks at once: of a few tries, the one that was interrupted least. */
static Instant now(void)
{
	Instant best = { 0 };
	uint64_t shortest = UINT64_MAX;
	for (int i = 0; i < CLOCK_TRIES; i++) {
		uint64_t before = __builtin_ia32_rdtsc();
		int64_t us = g_get_monotonic_time();
		uint64_t taken = __builtin_ia32_rdtsc() - before;
		if (taken < shortest) {
			shortest = taken;
			best = (Instant){ us, before };
		}
	}
	return best;
}

/* The emulated counter is the host's. The guest's own calibration fails on a busy host, so it is told the
 * rate. */
char *arch_emulation_parameters(void)
{
	Instant start = now();
	g_usleep(CALIBRATION_US);
	Instant end = now();
	uint64_t khz = (end.cycles - start.cycles) * 1000 / (end.us - start.us);
	return g_strdup_printf("tsc=reliable tsc_early_khz=%ju no_timer_check noreplace-smp mitigations=off",
	                       (uintmax_t)khz);
}

bool arch_is_emulated(void)
{
	unsigned highest, vendor[3];
	__cpuid(HYPERVISOR_LEAF, highest, vendor[0], vendor[1], vendor[2]);
	return memcmp(vendor, "TCGTCGTCGTCG", sizeof vendor) == 0;
}

#else

bool arch_check(GError **error)
{
	return td_fail(error, TD_ERROR_SYSTEM, "the guest needs an x86-64 machine; record without --vm here");
}

char *arch_emulation_parameters(void)
{
	return g_strdup("");
}

bool arch_is_emulated(void)
{
	return false;
}

#endif
