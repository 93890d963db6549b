#include "ingest/reader.h"

void batch_add_stream(GString *batch, const char *name, const json_t *environment)
{
	g_autofree char *text = json_dumps(environment, JSON_COMPACT);
	pack_count(batch, BATCH_STREAM);
	pack_text(batch, name);
	pack_text(batch, text);
}

void batch_add_loss(GString *batch, uint64_t events, uint64_t packets, int64_t begin_ns, int64_t end_ns)
{
	pack_count(batch, BATCH_LOSS);
	pack_count(batch, events);
	pack_count(batch, packets);
	pack_integer(batch, begin_ns);
	pack_integer(batch, end_ns);
}
