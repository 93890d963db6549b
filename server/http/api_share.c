#include "http/access.h"
#include "http/routes.h"

Reply route_session(const Subject *subject)
{
	const Access *access = subject->request->access;
	json_t *session = json_pack("{sb sb si ss?}", "owner", subject->request->visitor == VISITOR_OWNER,
	                            "shared", access->address->is_shared, "port", access->address->port,
	                            "door", access->door_url);
	return access_remember(access, reply_json(session));
}
