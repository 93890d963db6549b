#include "cli/record_control.h"

#include "cli/cli.h"
#include "recorder/session/control.h"

#include <stdio.h>

bool record_control(int argc, char **argv, GError **error)
{
	const CliSyntax syntax = {
		.operands = "REQUEST",
		.summary = "Changes the recording that is running. A request is one of:\n\n"
		           "  status               Print its events, size and losses so far\n"
		           "  flush                Write what is in memory, also for a flight recorder\n"
		           "  stop                 End it\n"
		           "  add-pid N...         Record these processes too\n"
		           "  remove-pid N...      Record them no longer\n"
		           "  enable EVENT...      Switch these events on\n"
		           "  disable EVENT...     Switch them off",
		.example = "tracedeck record control disable 'syscall_*'",
	};
	argv[0] = "record control";
	if (!cli_parse(&syntax, &argc, &argv, error))
		return false;
	int verb = cli_choice("record control", argc > 1 ? argv[1] : "", control_verbs, error);
	if (verb < 0)
		return false;
	bool takes_subjects = verb >= CONTROL_ADD_PID;
	if (takes_subjects != (argc > 2))
		return td_fail(error, TD_ERROR_USAGE, "%s %s; see 'tracedeck record control --help'", argv[1],
		               takes_subjects ? "needs something to act on" : "takes nothing more");

	for (int i = takes_subjects ? 2 : 1; i < argc; i++) {
		g_autofree char *reply = control_send(verb, takes_subjects ? argv[i] : "", error);
		if (!reply)
			return false;
		if (*reply)
			puts(reply);
	}
	return true;
}
