#include "cli/cli.h"

int cli_probes(G_GNUC_UNUSED int argc, char **argv)
{
	cli_warn("%s is not built yet", argv[0]);
	return CLI_FAILED;
}
