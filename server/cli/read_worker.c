#include "cli/cli.h"
#include "ingest/reader.h"

int cli_read_worker(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
	return babeltrace_worker_main();
}
