#include "cli/tools.h"

bool tools_open(Tools *tools, const ToolOptions *options, GError **error)
{
	tools->dictionaries = dictionaries_new((const char *const *)options->dictionaries, error);
	if (tools->dictionaries)
		tools->finder = source_finder_new((const char *const *)options->sources, error);
	if (tools->finder)
		tools->views = views_new((const char *const *)options->views, tools->dictionaries, error);
	return tools->views;
}

void tools_clear(Tools *tools)
{
	g_clear_pointer(&tools->views, views_free);
	g_clear_pointer(&tools->finder, source_finder_free);
	g_clear_pointer(&tools->dictionaries, dictionaries_free);
}
