#include "ingest/foreign.h"

#include "base/cleanup.h"

#include <fcntl.h>

static bool starts_with(const char *start, const char *magic)
{
	return memcmp(start, magic, strlen(magic)) == 0;
}

bool foreign_refuse(const char *path, const char *shown, GError **error)
{
	char start[16] = { 0 };
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0 || read(fd, start, sizeof start) < 0)
		return true;
	g_autofree char *quoted = g_shell_quote(shown);
	if (starts_with(start, "PERFILE2") || starts_with(start, "2ELIFREP") ||
	    starts_with(start, "PERFFILE"))
		return td_fail(
		        error, TD_ERROR_INPUT,
		        "%s is a recording of perf's, not CTF; convert it with: perf data convert --all "
		        "--to-ctf perf-ctf -i %s, and open the folder perf-ctf",
		        shown, quoted);
	if (starts_with(start, "\x17\x08\x44tracing"))
		return td_fail(
		        error, TD_ERROR_INPUT,
		        "%s is an ftrace recording of trace-cmd's, not CTF; read it with KernelShark or "
		        "'trace-cmd report', or record again with 'tracedeck record' or LTTng",
		        shown);
	return true;
}
