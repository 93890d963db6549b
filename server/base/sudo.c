#include "base/sudo.h"

#include <grp.h>
#include <pwd.h>
#include <unistd.h>

bool sudo_user(uid_t *uid, gid_t *gid)
{
	const char *user = g_getenv("SUDO_UID"), *group = g_getenv("SUDO_GID");
	guint64 user_id, group_id;
	if (geteuid() != 0 || !user || !group ||
	    !g_ascii_string_to_unsigned(user, 10, 1, G_MAXUINT32 - 1, &user_id, NULL) ||
	    !g_ascii_string_to_unsigned(group, 10, 0, G_MAXUINT32 - 1, &group_id, NULL))
		return false;
	*uid = user_id;
	*gid = group_id;
	return true;
}

bool sudo_give_up(GError **error)
{
	uid_t uid;
	gid_t gid;
	if (!sudo_user(&uid, &gid))
		return true;
	const struct passwd *user = getpwuid(uid);
	return ((user ? initgroups(user->pw_name, gid) : setgroups(0, NULL)) == 0 && setgid(gid) == 0 &&
	        setuid(uid) == 0) ||
	       td_fail_errno(error, "cannot give up root");
}
