#include "recorder/session/summary.h"

#include <inttypes.h>

static uint64_t lost_events(const Summary *summary)
{
	return summary->totals.overflowed + summary->totals.dropped + summary->unbuffered;
}

static char *describe(const Summary *summary)
{
	g_autofree char *size = g_format_size_full(summary->totals.bytes, G_FORMAT_SIZE_IEC_UNITS);
	GString *text = g_string_new(NULL);
	g_string_printf(text, "%" PRIu64 " events, %s, %" PRIu64 " lost", summary->totals.events, size,
	                lost_events(summary));
	if (summary->missed)
		g_string_append_printf(text, ", %" PRIu64 " missed", summary->missed);
	if (summary->totals.overwritten)
		g_string_append_printf(text, ", %" PRIu64 " overwritten", summary->totals.overwritten);
	return g_string_free(text, false);
}

char *summary_so_far(const Summary *summary)
{
	g_autofree char *figures = describe(summary);
	return g_strdup_printf("%s: %s", summary->started ? "Recording" : "Waiting for the --start-on event",
	                       figures);
}

static void advise(const Summary *summary, const SessionOptions *options)
{
	if (!summary->started)
		options->warn("the --start-on event never came, so nothing was recorded");
	if (summary->totals.overflowed)
		options->warn(
		        "%" PRIu64
		        " events found their buffer full, most in the channel '%s'; to lose fewer, raise "
		        "--buffer-size (now %" PRIu64
		        "K), record fewer events or processes, or write to a faster "
		        "disk; --channel keeps a flood away from rare events",
		        summary->totals.overflowed, summary->totals.worst_channel,
		        options->buffer_bytes / 1024);
	if (summary->unbuffered)
		options->warn("%" PRIu64
		              " events were lost on CPUs that were plugged in while recording; start after "
		              "adding them",
		              summary->unbuffered);
	if (summary->missed)
		options->warn(
		        "probes could not run on %" PRIu64
		        " hits: a timer was late, as on a busy or emulated machine, or they came within "
		        "another probe or among too many calls at once; the tracedeck_missed events name "
		        "the probes",
		        summary->missed);
}

void summary_tell(const Summary *summary, const SessionOptions *options)
{
	static const char *const endings[TD_REASONS] = {
		[TD_BY_EVENT] = " up to the --stop-on event",
		[TD_BY_SIZE] = " up to --max-size",
		[TD_BY_ERROR] = " up to an error",
	};
	const char *ending = endings[summary->end_reason];
	g_autofree char *figures = describe(summary);
	g_autofree char *sentence =
	        g_strdup_printf("Recorded %s%s: %s.", options->folder, ending ? ending : "", figures);
	options->inform(sentence);
	advise(summary, options);
}
