#include "recorder/spec/labels.h"

#include "base/markup.h"
#include "module/arch.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>

/* These come from the C library's headers, since their values differ between architectures. */
typedef struct {
	const char *text;
	int64_t value;
	int64_t mask; /* 0 for a plain value */
} Label;

/* clang-format off */
#define VALUE(name) { #name, name, 0 }
#define FLAG(name) { #name, name, name }
#define UNDER(mask, name) { #name, name, mask }

static const Label open_flags[] = {
	UNDER(O_ACCMODE, O_RDONLY), UNDER(O_ACCMODE, O_WRONLY), UNDER(O_ACCMODE, O_RDWR), FLAG(O_CREAT), FLAG(O_EXCL),
	FLAG(O_NOCTTY), FLAG(O_TRUNC), FLAG(O_APPEND), FLAG(O_NONBLOCK), UNDER(O_SYNC, O_DSYNC), FLAG(O_SYNC),
	FLAG(O_ASYNC), FLAG(O_DIRECT), { "O_LARGEFILE", TD_ARCH_O_LARGEFILE, TD_ARCH_O_LARGEFILE },
	UNDER(O_TMPFILE, O_DIRECTORY), FLAG(O_TMPFILE), FLAG(O_NOFOLLOW), FLAG(O_NOATIME), FLAG(O_CLOEXEC), FLAG(O_PATH),
	{ 0 },
};
static const Label descriptor_flags[] = { FLAG(O_NONBLOCK), FLAG(O_DIRECT), FLAG(O_CLOEXEC), { 0 } };
static const Label directory_descriptor[] = { VALUE(AT_FDCWD), { 0 } };
static const Label file_types[] = {
	UNDER(S_IFMT, S_IFREG), UNDER(S_IFMT, S_IFDIR), UNDER(S_IFMT, S_IFCHR), UNDER(S_IFMT, S_IFBLK),
	UNDER(S_IFMT, S_IFIFO), UNDER(S_IFMT, S_IFLNK), UNDER(S_IFMT, S_IFSOCK), { 0 },
};
static const Label seek_origins[] = {
	VALUE(SEEK_SET), VALUE(SEEK_CUR), VALUE(SEEK_END), VALUE(SEEK_DATA), VALUE(SEEK_HOLE), { 0 },
};
static const Label fcntl_commands[] = {
	VALUE(F_DUPFD), VALUE(F_GETFD), VALUE(F_SETFD), VALUE(F_GETFL), VALUE(F_SETFL), VALUE(F_GETLK), VALUE(F_SETLK),
	VALUE(F_SETLKW), VALUE(F_SETOWN), VALUE(F_GETOWN), VALUE(F_DUPFD_CLOEXEC), VALUE(F_SETPIPE_SZ),
	VALUE(F_GETPIPE_SZ), { 0 },
};
static const Label protections[] = {
	UNDER(PROT_READ | PROT_WRITE | PROT_EXEC, PROT_NONE), FLAG(PROT_READ), FLAG(PROT_WRITE), FLAG(PROT_EXEC), { 0 },
};
static const Label mmap_flags[] = {
	UNDER(MAP_TYPE, MAP_SHARED), UNDER(MAP_TYPE, MAP_PRIVATE), UNDER(MAP_TYPE, MAP_SHARED_VALIDATE), FLAG(MAP_FIXED),
	FLAG(MAP_ANONYMOUS), FLAG(MAP_GROWSDOWN), FLAG(MAP_DENYWRITE), FLAG(MAP_LOCKED), FLAG(MAP_NORESERVE),
	FLAG(MAP_POPULATE), FLAG(MAP_STACK), FLAG(MAP_HUGETLB), FLAG(MAP_FIXED_NOREPLACE), { 0 },
};
static const Label clone_flags[] = {
	UNDER(CSIGNAL, SIGCHLD), FLAG(CLONE_VM), FLAG(CLONE_FS), FLAG(CLONE_FILES), FLAG(CLONE_SIGHAND),
	FLAG(CLONE_PIDFD), FLAG(CLONE_PTRACE), FLAG(CLONE_VFORK), FLAG(CLONE_PARENT), FLAG(CLONE_THREAD),
	FLAG(CLONE_NEWNS), FLAG(CLONE_SYSVSEM), FLAG(CLONE_SETTLS), FLAG(CLONE_PARENT_SETTID),
	FLAG(CLONE_CHILD_CLEARTID), FLAG(CLONE_UNTRACED), FLAG(CLONE_CHILD_SETTID), FLAG(CLONE_NEWCGROUP),
	FLAG(CLONE_NEWUTS), FLAG(CLONE_NEWIPC), FLAG(CLONE_NEWUSER), FLAG(CLONE_NEWPID), FLAG(CLONE_NEWNET), { 0 },
};
static const Label signals[] = {
	VALUE(SIGHUP), VALUE(SIGINT), VALUE(SIGQUIT), VALUE(SIGILL), VALUE(SIGTRAP), VALUE(SIGABRT), VALUE(SIGBUS),
	VALUE(SIGFPE), VALUE(SIGKILL), VALUE(SIGUSR1), VALUE(SIGSEGV), VALUE(SIGUSR2), VALUE(SIGPIPE), VALUE(SIGALRM),
	VALUE(SIGTERM), VALUE(SIGCHLD), VALUE(SIGCONT), VALUE(SIGSTOP), VALUE(SIGTSTP), VALUE(SIGTTIN), VALUE(SIGTTOU),
	VALUE(SIGURG), VALUE(SIGXCPU), VALUE(SIGXFSZ), VALUE(SIGVTALRM), VALUE(SIGPROF), VALUE(SIGWINCH), VALUE(SIGIO),
	VALUE(SIGSYS), { 0 },
};
static const Label clocks[] = {
	VALUE(CLOCK_REALTIME), VALUE(CLOCK_MONOTONIC), VALUE(CLOCK_PROCESS_CPUTIME_ID), VALUE(CLOCK_THREAD_CPUTIME_ID),
	VALUE(CLOCK_MONOTONIC_RAW), VALUE(CLOCK_BOOTTIME), VALUE(CLOCK_TAI), { 0 },
};
/* clang-format on */

static const struct {
	const char *name;
	const Label *labels;
} built_in[] = {
	{ "clocks", clocks },
	{ "clone-flags", clone_flags },
	{ "descriptor-flags", descriptor_flags },
	{ "directory-descriptor", directory_descriptor },
	{ "fcntl-commands", fcntl_commands },
	{ "file-types", file_types },
	{ "mmap-flags", mmap_flags },
	{ "open-flags", open_flags },
	{ "protections", protections },
	{ "seek-origins", seek_origins },
	{ "signals", signals },
};

/* Its text is a C name, so it needs no escaping. */
static void append_label(GString *out, Label label)
{
	if (!label.mask)
		g_string_append_printf(out, "      <enum value=\"%" PRId64 "\"", label.value);
	else if (label.mask == label.value)
		g_string_append_printf(out, "      <flag value=\"0x%" PRIx64 "\"", label.value);
	else
		g_string_append_printf(out, "      <flag mask=\"0x%" PRIx64 "\" value=\"0x%" PRIx64 "\"",
		                       label.mask, label.value);
	g_string_append_printf(out, " label=\"%s\"/>\n", label.text);
}

void labels_append_children(GString *out, xmlNode *parent)
{
	dom_foreach(child, parent) {
		if (!dom_is(child, "enum") && !dom_is(child, "flag"))
			continue;
		g_string_append_printf(out, "      <%s", child->name);
		if (dom_get(child, "mask"))
			markup_append(out, " mask=\"%s\"", dom_get(child, "mask"));
		markup_append(out, " value=\"%s\" label=\"%s\"/>\n", dom_get(child, "value"),
		              dom_get(child, "label"));
	}
}

void labels_append_constants(GString *out, const CType *enumeration, bool as_flags)
{
	const GArray *constants = ctype_members(enumeration);
	for (guint i = 0; i < constants->len; i++) {
		const CMember *constant = &g_array_index(constants, CMember, i);
		if (!as_flags || constant->value)
			append_label(out, (Label){ constant->name, constant->value,
			                           as_flags ? constant->value : 0 });
	}
}

bool labels_append_set(GString *out, xmlDoc *document, const char *name, GError **error)
{
	dom_foreach(set, xmlDocGetRootElement(document)) {
		if (dom_is(set, "labels") && g_str_equal(dom_get(set, "name"), name)) {
			labels_append_children(out, set);
			return true;
		}
	}
	g_autoptr(GString) names = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
		g_string_append_printf(names, "%s%s", i ? ", " : "", built_in[i].name);
		if (!g_str_equal(built_in[i].name, name))
			continue;
		for (const Label *label = built_in[i].labels; label->text; label++)
			append_label(out, *label);
		return true;
	}
	return td_fail(error, TD_ERROR_INPUT,
	               "this file has no <labels name=\"%s\">; add it, or use one of %s", name, names->str);
}
