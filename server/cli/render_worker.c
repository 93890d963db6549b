#include "cli/cli.h"
#include "view/render/renderer.h"

int cli_render_worker(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
	g_autoptr(GError) error = NULL;
	return renderer_serve(&error) ? CLI_DONE : cli_fail(error);
}
