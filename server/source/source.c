#include "source/source.h"

#include "base/cleanup.h"
#include "base/json.h"
#include "base/text.h"
#include "source/lookup.h"
#include "source/user.h"

static json_t *span_to_json(Span text)
{
	g_autofree char *valid = g_utf8_make_valid(text.at, span_length(text));
	return json_string_nocheck(valid);
}

static Span line_text(const Candidate *candidate)
{
	Span line = span_nth_line(span_of_bytes(candidate->text), candidate->line);
	return span_ends(line, "\r") ? (Span){ line.at, line.end - 1 } : line;
}

static const char *language_of(const char *path)
{
	static const char *const languages[][2] = {
		{ ".c", "c" }, { ".h", "c" }, { ".S", "asm" }, { ".rs", "rust" }, { ".go", "go" }
	};
	for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
		if (g_str_has_suffix(path, languages[i][0]))
			return languages[i][1];
	return "cpp";
}

/* A user's file is shown under its own name, not under the folder where the recorder put its copy. */
static const char *shown_path(const Candidate *candidate)
{
	bool is_copy = g_str_has_prefix(candidate->file, SEARCH_PROGRAMS_FOLDER) &&
	               g_str_has_suffix(source_index_place(candidate->index)->folder ?: "", "source");
	const char *slash = is_copy ? strchr(candidate->file + strlen(SEARCH_PROGRAMS_FOLDER), '/') : NULL;
	return slash ? slash + 1 : candidate->file;
}

static json_t *describe(const Candidate *candidate)
{
	return json_pack("{s:o, s:I, s:o}", "file", text_to_json(shown_path(candidate)), "line",
	                 (json_int_t)candidate->line, "function", text_to_json(candidate->function));
}

static void note_doubts(Search *search, const Candidate *candidate)
{
	const char *version = source_index_version(candidate->index);
	if (version && !traced_kernel_has_version(&search->kernel, version))
		search_note(search,
		            "This is the source of Linux %s, but the trace is from Linux %s, so the code may "
		            "differ.",
		            version, search->kernel.version);
	if (candidate->is_declaration)
		search_note(search,
		            "The source has no plain call of this tracepoint, so this is its declaration.");
}

static json_t *answer(Search *search, uint32_t chosen, const char *part, const json_t *parts, GError **error)
{
	if (chosen >= search->candidates->len) {
		td_fail(error, TD_ERROR_NOT_FOUND, "there is no candidate %u; choose one from 0 to %u",
		        chosen, search->candidates->len - 1);
		return NULL;
	}
	const Candidate *candidate = search->candidates->pdata[chosen];
	note_doubts(search, candidate);
	json_t *candidates = json_array();
	for (guint i = 0; i < search->candidates->len; i++)
		json_array_append_new(candidates, describe(search->candidates->pdata[i]));
	const char *kind =
	        g_str_equal(part, "user") ? "user" : site_kind_name(search->event->class->site.kind);
	json_t *object = describe(candidate);
	json_object_update_new(object, json_pack("{s:I, s:o, s:s, s:s, s:o, s:O, s:I, s:o, s:s, s:O, s:o}",
	                                         "end_line", (json_int_t)candidate->end_line, "line_text",
	                                         span_to_json(line_text(candidate)), "language",
	                                         language_of(candidate->file), "kind", kind, "origin",
	                                         text_to_json(source_index_place(candidate->index)->name),
	                                         "notes", search->notes, "candidate", (json_int_t)chosen,
	                                         "candidates", candidates, "part", part, "parts", parts,
	                                         "text", span_to_json(span_of_bytes(candidate->text))));
	return object;
}

static json_t *progress(const Patience *patience)
{
	g_autofree char *message =
	        g_strdup_printf("Indexing %s. This is done only once.", source_root_name(patience->scanning));
	return json_pack("{s:s, s:f, s:o}", "state", "scanning", "progress", patience->fraction, "message",
	                 text_to_json(message));
}

static bool look(Search *search, const Site *site, GError **error)
{
	return site ? lookup_site(search, site, error) : user_lookup(search, error);
}

/* A miss may be due to a tree that has just changed or a damaged cache, so it is checked before it is told.
 */
static bool look_twice(Search *search, const Site *site, GError **error)
{
	g_autoptr(GError) miss = NULL;
	if (look(search, site, &miss) || search->patience.scanning)
		return !search->patience.scanning;
	search->patience.thorough = true;
	g_ptr_array_set_size(search->indexes, 0);
	return look(search, site, error);
}

static bool fail_without_site(const Event *event, GError **error)
{
	const char *name = event->class->name;
	if (g_strcmp0(json_get_text(event->class->environment, "domain"), "kernel") == 0)
		return td_fail(
		        error, TD_ERROR_NOT_FOUND,
		        "%s is written by the tracer itself, so no line of the kernel's source belongs to it",
		        name);
	return td_fail(error, TD_ERROR_NOT_FOUND,
	               "%s is not a kernel event and has no code address; with LTTng-UST, record with the ip "
	               "and vpid "
	               "contexts and the lttng_ust_statedump:* events",
	               name);
}

json_t *source_find(SourceFinder *finder, const Store *store, const Event *event, SourceRequest request,
                    GError **error)
{
	const Site *site = &event->class->site;
	bool has_kernel = site->kind != SITE_OTHER, has_user = user_has_line(store, event);
	const char *part = request.part ? request.part : has_user && !has_kernel ? "user" : "kernel";
	bool wants_user = g_str_equal(part, "user");
	if (!wants_user && !g_str_equal(part, "kernel")) {
		td_fail(error, TD_ERROR_USAGE, "there is no part '%s'; choose kernel or user", part);
		return NULL;
	}
	if (!wants_user && !has_kernel) {
		fail_without_site(event, error);
		return NULL;
	}

	g_auto(Search) search;
	search_init(&search, finder, request.wait);
	traced_kernel_from_environment(&search.kernel, event->class->environment);
	search.store = store;
	search.event = event;
	g_autoptr(GError) cause = NULL;
	bool found = look_twice(&search, wants_user ? NULL : site, &cause);
	if (cause && !request.part && has_user && !wants_user && look_twice(&search, NULL, NULL)) {
		search_note(&search, "This is the program's line, because %s.", cause->message);
		found = true;
		part = "user";
	}
	if (search.patience.scanning)
		return progress(&search.patience);
	if (!found) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return NULL;
	}
	g_autoptr(json_t) parts =
	        json_pack("[s*, s*]", has_kernel ? "kernel" : NULL, has_user ? "user" : NULL);
	return answer(&search, request.candidate, part, parts, error);
}

SourceFunction *source_find_function(SourceFinder *finder, const char *release, const char *module,
                                     const char *name, GError **error)
{
	g_auto(Search) search;
	search_init(&search, finder, true);
	traced_kernel_from_release(&search.kernel, release);
	Site site = { .kind = SITE_FUNCTION_ENTRY, .symbol = (char *)name, .module = (char *)module };
	if (!look_twice(&search, &site, error))
		return NULL;
	const Candidate *best = search.candidates->pdata[0];
	SourceFunction *function = g_new(SourceFunction, 1);
	*function = (SourceFunction){ g_strdup(best->file), best->line, g_strdup(best->prototype ?: "") };
	return function;
}

void source_function_free(SourceFunction *function)
{
	if (!function)
		return;
	g_free(function->file);
	g_free(function->prototype);
	g_free(function);
}
