#include "cli/cli.h"
#include "ingest/relay.h"

int cli_relay_worker(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
	return babeltrace_relay_main();
}
