#include "ingest/trace_clock.h"

#include "ingest/ctf/metadata.h"

bool trace_clock_read(const char *folder, TraceClock *clock)
{
	*clock = (TraceClock){ 0 };
	g_autofree char *path = g_build_filename(folder, "metadata", NULL);
	g_autoptr(CtfDescription) description = ctf_metadata_read(path, NULL);
	for (unsigned i = 0; description && i < description->stream_classes->len; i++) {
		const CtfClock *own = g_array_index(description->stream_classes, CtfStreamClass, i).clock;
		if (!own)
			continue;
		*clock = (TraceClock){ g_strdup(own->name), g_strdup(own->uid), own->is_absolute,
			               own->frequency,      own->offset_ns,     g_strdup(description->uid) };
		return true;
	}
	return false;
}

void trace_clock_clear(TraceClock *clock)
{
	g_free(clock->name);
	g_free(clock->uid);
	g_free(clock->trace_uid);
}
