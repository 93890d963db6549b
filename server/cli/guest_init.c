#include "cli/cli.h"
#include "recorder/vm/init.h"

int cli_guest_init(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
	g_autoptr(GError) error = NULL;
	init_run(&error);
	return cli_fail(error);
}
