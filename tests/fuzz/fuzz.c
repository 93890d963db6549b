#include "fuzz.h"

#include "base/cleanup.h"
#include "base/fd.h"
#include "base/paths.h"
#include "ingest/ctf/metadata.h"
#include "recorder/session/metadata.h"

#include <fcntl.h>

static char *scratch;

bool fuzz_outcome(bool is_accepted, GError **error)
{
	g_assert(is_accepted ? !*error : *error && *(*error)->message);
	g_clear_error(error);
	return is_accepted;
}

static void remove_scratch(void)
{
	paths_remove_tree(scratch);
}

char *fuzz_path(const char *name)
{
	if (!scratch) {
		scratch = g_dir_make_tmp("tracedeck-fuzz-XXXXXX", NULL);
		g_assert(scratch && atexit(remove_scratch) == 0);
	}
	return g_build_filename(scratch, name, NULL);
}

void fuzz_write(const char *name, const void *bytes, size_t size)
{
	g_autofree char *path = fuzz_path(name), *folder = g_path_get_dirname(path);
	g_mkdir_with_parents(folder, 0700);
	unlink(path);
	g_auto(Fd) fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	g_assert(fd_write_all(fd, bytes, size));
}

TracePlan *fuzz_plan(const uint8_t *bytes, size_t size)
{
	GError *error = NULL;
	CtfDescription *description = ctf_metadata_parse(bytes, size, &error);
	TracePlan *plan = description ? trace_plan_new(description, &error) : NULL;
	fuzz_outcome(plan, &error);
	return plan;
}

int fuzz_metadata(const uint8_t *bytes, size_t size, bool is_json)
{
	if (size == 0 || (memchr(bytes, '\x1e', size) != NULL) != is_json)
		return 0;
	g_autoptr(TracePlan) plan = fuzz_plan(bytes, size);
	for (uint32_t i = 0; plan && i < plan->event_count; i++) {
		g_autofree char *description = event_plan_describe(&plan->events[i]);
		g_assert(description);
	}
	return 0;
}

/* Reading the metadata costs far more than making it, and most inputs declare what an earlier one did. */
static bool is_new(const char *fields)
{
	static guint seen[1 << 16];
	guint hash = g_str_hash(fields), *slot = &seen[hash % G_N_ELEMENTS(seen)];
	bool was_seen = *slot == hash;
	*slot = hash;
	return !was_seen;
}

void fuzz_check_declaration(const PlanEvent *event)
{
	PlanEvent whole = *event;
	whole.fields_tsdl = event->marked_fields_tsdl ?: event->fields_tsdl;
	if (!is_new(whole.fields_tsdl))
		return;
	g_autoptr(GString) text = g_string_new(NULL);
	metadata_append_start(text, 1, 0);
	metadata_append_event(text, &whole, 0, 0);
	g_autoptr(TracePlan) plan = fuzz_plan((uint8_t *)text->str, text->len);
	if (!plan)
		g_error("these fields cannot be read:\n%s", whole.fields_tsdl);
}
