#include "recorder/session/host.h"

#include "base/paths.h"

#include <stdlib.h>
#include <sys/utsname.h>

Lockdown host_lockdown(void)
{
	g_autofree char *path = paths_system("sys/kernel/security/lockdown"), *levels = NULL;
	if (!g_file_get_contents(path, &levels, NULL, NULL))
		return LOCKDOWN_NONE;
	return strstr(levels, "[confidentiality]") ? LOCKDOWN_CONFIDENTIALITY
	       : strstr(levels, "[integrity]")     ? LOCKDOWN_INTEGRITY
	                                           : LOCKDOWN_NONE;
}

char *host_release(void)
{
	struct utsname system;
	return g_strdup(uname(&system) == 0 ? system.release : "");
}

char *host_headers(GError **error)
{
	g_autofree char *release = host_release(), *link = paths_system("lib/modules/%s/build", release);
	char *headers = realpath(link, NULL);
	if (!headers)
		td_fail(error, TD_ERROR_SYSTEM,
		        "the headers of the running kernel are not in %s; for one of Debian's, run 'sudo apt "
		        "install "
		        "linux-headers-%s', or record in a guest with --vm",
		        link, release);
	return headers;
}

bool host_has_dkms_module(void)
{
	g_autofree char *release = host_release(),
	                *folder = paths_system("lib/modules/%s/updates/dkms", release);
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	for (unsigned i = 0; names && i < names->len; i++)
		if (g_str_has_prefix(names->pdata[i], "tracedeck.ko"))
			return true;
	return false;
}
