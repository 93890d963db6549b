#include "source/lookup.h"

#include "base/paths.h"
#include "source/fit.h"
#include "source/rank.h"

#define MAX_FILES 24 /* read for one name */
#define MAX_CANDIDATES 50
#define MAX_EVENTS_IN_SYSCALL 100000
#define COMPILED 5000 /* the score for what DWARF says, which outweighs every guess */
#define CLEAR_LEAD 20

typedef struct {
	uint32_t file;
	int score;
	const char *path;
} RankedFile;

static int compare_files(const void *a, const void *b)
{
	const RankedFile *left = a, *right = b;
	return left->score != right->score ? right->score - left->score : strcmp(left->path, right->path);
}

/* Other architectures' files are left out unless there are no others. */
static GArray *likeliest_files(const Search *search, SourceIndex *index, const Target *target, HitKind kind,
                               const char *name)
{
	g_autoptr(GArray) numbers = source_index_files_with(index, kind, name);
	GArray *files = g_array_new(false, false, sizeof(RankedFile));
	for (guint i = 0; i < numbers->len; i++) {
		RankedFile file = { .file = g_array_index(numbers, uint32_t, i) };
		file.path = source_index_path(index, file.file);
		file.score = rank_path(search, target, file.path);
		if (!g_str_has_prefix(file.path, SEARCH_PROGRAMS_FOLDER))
			g_array_append_val(files, file);
	}
	g_array_sort(files, compare_files);
	const RankedFile *ranked = (const RankedFile *)files->data;
	guint kept = 0;
	while (kept < MIN(files->len, MAX_FILES) &&
	       (ranked[kept].score > RANK_FOREIGN || ranked[0].score <= RANK_FOREIGN))
		kept++;
	return g_array_set_size(files, kept);
}

/* A tracepoint's declaration, which names the arguments of its calls. */
typedef struct {
	GBytes *header;
	Span arguments;
} Declaration;

static Declaration find_declaration(const Search *search, SourceIndex *index, const Target *target,
                                    const char *name)
{
	g_autoptr(GArray) files = likeliest_files(search, index, target, HIT_TRACE_DEFINITION, name);
	const RankedFile *file = files->len ? &g_array_index(files, RankedFile, 0) : NULL;
	Declaration declaration = { file ? search_read(search, index, file->file) : NULL, span_of("") };
	if (!declaration.header)
		return declaration;
	g_autoptr(GArray) hits = finder_scan(search->finder, file->path, &declaration.header, span_of(""));
	for (guint i = 0; i < hits->len; i++) {
		const Hit *hit = &g_array_index(hits, Hit, i);
		if (hit->kind == HIT_TRACE_DEFINITION && span_is(hit->name, name))
			declaration.arguments = hit->arguments;
	}
	return declaration;
}

static int fit_of(const Search *search, const Hit *hit, Span text, const Declaration *declaration)
{
	if (!search->event || hit->kind == HIT_FUNCTION || hit->kind == HIT_TRACE_DEFINITION)
		return 0;
	if (hit->kind != HIT_TRACE_CALL)
		return fit_syscall(search->event->fields, hit->arguments);
	FitContext context = { declaration->header ? span_of_bytes(declaration->header) : span_of(""),
		               declaration->arguments, text };
	return fit_call(search->event->fields, hit->arguments, &context);
}

static Candidate *add_hit(Search *search, SourceIndex *index, uint32_t file, GBytes *bytes, const Hit *hit)
{
	Span text = span_of_bytes(bytes);
	uint32_t line = span_line_of(text, hit->name.at);
	Candidate *candidate = search_add(search, index, file, bytes, line);
	candidate->end_line =
	        line - 1 + span_line_of((Span){ hit->name.at, text.end }, MAX(hit->end, hit->name.at));
	g_autofree char *function = span_copy(hit->function);
	candidate->function = g_strconcat(hit->in_syscall ? "sys_" : "", function, NULL);
	candidate->is_declaration = hit->kind == HIT_TRACE_DEFINITION;
	if (hit->kind != HIT_TRACE_CALL)
		candidate->prototype = scan_flatten(hit->head);
	return candidate;
}

static bool collect(Search *search, SourceIndex *index, const Target *target, HitKind kind, const char *name)
{
	g_autoptr(GArray) files = likeliest_files(search, index, target, kind, name);
	Declaration declaration = { NULL, span_of("") };
	if (kind == HIT_TRACE_CALL && files->len)
		declaration = find_declaration(search, index, target, name);
	G_GNUC_UNUSED g_autoptr(GBytes) header = declaration.header;
	guint before = search->candidates->len;
	for (guint i = 0; i < files->len; i++) {
		const RankedFile *file = &g_array_index(files, RankedFile, i);
		g_autoptr(GBytes) bytes = search_read(search, index, file->file);
		if (!bytes)
			continue;
		int score = file->score + (files->len > 1 ? rank_build(search, index, file->path) : 0);
		g_autoptr(GArray) hits =
		        finder_scan(search->finder, file->path, &bytes, search_config(search));
		Span text = span_of_bytes(bytes);
		for (guint j = 0, taken = 0; j < hits->len && taken < MAX_CANDIDATES; j++) {
			const Hit *hit = &g_array_index(hits, Hit, j);
			if (hit->kind != kind || !span_is(hit->name, name))
				continue;
			add_hit(search, index, file->file, bytes, hit)->score =
			        score + rank_hit(search, hit, hits) + fit_of(search, hit, text, &declaration);
			taken++;
		}
	}
	return search->candidates->len > before;
}

static bool collect_any_name(Search *search, SourceIndex *index, const Target *target, HitKind kind)
{
	for (guint i = 0; i < target->names->len; i++) {
		/* A function of the tracer may be called trace_NAME too; a tracepoint is also declared. */
		g_autoptr(GArray) declared =
		        source_index_files_with(index, HIT_TRACE_DEFINITION, target->names->pdata[i]);
		g_autoptr(GArray) next = i + 1 < target->names->len
		                                 ? source_index_files_with(index, HIT_TRACE_DEFINITION,
		                                                           target->names->pdata[i + 1])
		                                 : NULL;
		if (kind == HIT_TRACE_CALL && !declared->len && next && next->len)
			continue;
		if (collect(search, index, target, kind, target->names->pdata[i]))
			return true;
	}
	return false;
}

static bool visit_for_name(Search *search, SourceIndex *index, void *context)
{
	const Target *target = context;
	return collect_any_name(search, index, target, target->kind) ||
	       (target->kind == HIT_COMPAT_SYSCALL && collect_any_name(search, index, target, HIT_SYSCALL));
}

static bool visit_for_declaration(Search *search, SourceIndex *index, void *context)
{
	return collect_any_name(search, index, context, HIT_TRACE_DEFINITION);
}

/* A module's file may have a hyphen wherever its name has an underscore. */
static DebugFile *debug_file_in_tree(const Search *search, const SourceIndex *index, const char *name)
{
	g_autofree char *hyphenated = g_strdelimit(g_strdup(name), "_", '-');
	int shared;
	int64_t file = source_index_match(index, name, &shared);
	if (file < 0)
		file = source_index_match(index, hyphenated, &shared);
	return file >= 0 ? finder_debug_file(search->finder, source_index_open_file(index, file)) : NULL;
}

static DebugFile *installed_debug_file(const Search *search, const char *name)
{
	const char *release = search->kernel.release;
	g_autofree char *built = paths_system("lib/modules/%s/build/%s", release, name);
	g_autofree char *boot = paths_system("usr/lib/debug/boot/%s-%s", name, release);
	g_autofree char *package = paths_system("usr/lib/debug/lib/modules/%s", release);
	DebugFile *file = finder_debug_path(search->finder, built) ?: finder_debug_path(search->finder, boot);
	SourceRoot *root = file ? NULL : finder_root_at(search->finder, package);
	g_autoptr(SourceIndex) index =
	        root ? source_root_index(root, &(Patience){ .wait = true }, NULL) : NULL;
	return index ? debug_file_in_tree(search, index, name) : file;
}

static DebugFile *kernel_debug_file(const Search *search, const char *module)
{
	if (module && strchr(module, '/'))
		return NULL;
	g_autofree char *name = module ? g_strconcat(module, ".ko", NULL) : g_strdup("vmlinux");
	DebugFile *file = search->store ? finder_debug_in_trace(search->finder, search->store, name) : NULL;
	for (guint i = 0; !file && i < search->indexes->len; i++)
		file = debug_file_in_tree(search, search->indexes->pdata[i], name);
	return file || !*search->kernel.release ? file : installed_debug_file(search, name);
}

/* Favours the scanned definition nearest to the line, which stays right when the source has moved a little.
 */
static bool confirm(Search *search, const DebugLine *line)
{
	Candidate *nearest = NULL;
	for (guint i = 0; i < search->candidates->len; i++) {
		Candidate *candidate = search->candidates->pdata[i];
		int shared;
		int64_t file = source_index_match(candidate->index, line->file, &shared);
		if (file >= 0 && g_str_equal(source_index_path(candidate->index, file), candidate->file) &&
		    (!nearest ||
		     ABS((int64_t)candidate->line - line->line) < ABS((int64_t)nearest->line - line->line)))
			nearest = candidate;
	}
	if (nearest && nearest->score < COMPILED / 2)
		nearest->score += COMPILED;
	return nearest != NULL;
}

static bool apply_line(Search *search, const DebugLine *line, GError **error)
{
	if (confirm(search, line))
		return true;
	if (!search_add_line(search, true, line, error))
		return false;
	confirm(search, line);
	return true;
}

/* The recorder's, if it had any; else this machine's. */
static bool apply_debug_information(Search *search, const Site *site, const Target *target, GError **error)
{
	if (site->file && site->line)
		return apply_line(search, &(DebugLine){ site->file, site->line, NULL }, error);
	DebugFile *file = kernel_debug_file(search, target->module);
	g_autoptr(GArray) lines = file ? debug_file_definitions(file, target->names->pdata[0]) : NULL;
	for (guint i = 0; lines && i < MIN(lines->len, MAX_FILES); i++)
		if (!apply_line(search, &g_array_index(lines, DebugLine, i), error))
			return false;
	return true;
}

static const SourceIndex *whole_kernel(const Search *search)
{
	for (guint i = 0; i < search->indexes->len; i++)
		if (source_index_version(search->indexes->pdata[i]))
			return search->indexes->pdata[i];
	return NULL;
}

static bool fail_to_find(const Search *search, const Site *site, const char *wanted, GError **error)
{
	const SourceIndex *index = whole_kernel(search);
	if (!index)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "there is no kernel source here to find %s in (header packages hold none); "
		               "install it with "
		               "'sudo apt install linux-source', or name a tree or archive with --source",
		               wanted);
	const char *place = source_index_place(index)->name, *version = source_index_version(index);
	if (site->module)
		return td_fail(
		        error, TD_ERROR_NOT_FOUND,
		        "%s (Linux %s) does not have %s; name the source of the module %s with --source",
		        place, version, wanted, site->module);
	if (!traced_kernel_has_version(&search->kernel, version))
		return td_fail(
		        error, TD_ERROR_NOT_FOUND,
		        "%s (Linux %s) does not have %s; the trace is from Linux %s, so name that version's "
		        "source with --source",
		        place, version, wanted, search->kernel.version);
	return td_fail(error, TD_ERROR_NOT_FOUND,
	               "%s (Linux %s) does not have %s; if a macro defines it, name a build tree that has "
	               "vmlinux with "
	               "--source, and if it is a module's, that module's source",
	               place, version, wanted);
}

static bool lookup_name(Search *search, const Site *site, GError **error)
{
	g_auto(Target) target;
	target_init(&target, site, search->event ? search->event->class->name : NULL);
	if (!search_roots(search, true, visit_for_name, &target, error))
		return false;
	if (target.kind == HIT_FUNCTION && !apply_debug_information(search, site, &target, error))
		return false;
	if (target.kind == HIT_TRACE_CALL && !search->candidates->len &&
	    !search_roots(search, true, visit_for_declaration, &target, error))
		return false;
	search_sort(search);
	g_ptr_array_set_size(search->candidates, MIN(search->candidates->len, MAX_CANDIDATES));

	const char *what = target.kind == HIT_FUNCTION     ? "function"
	                   : target.kind == HIT_TRACE_CALL ? "tracepoint"
	                                                   : "system call";
	g_autofree char *wanted = g_strdup_printf("the %s %s", what, site->symbol);
	if (!search->candidates->len)
		return fail_to_find(search, site, wanted, error);
	const Candidate *const *best = (const Candidate *const *)search->candidates->pdata;
	if (search->candidates->len > 1 && best[0]->score - best[1]->score < CLEAR_LEAD)
		search_note(search,
		            "The source has %s in %u places, and the event does not tell which one ran.",
		            wanted, search->candidates->len);
	return true;
}

/* Old tracers give every system call the same exit event. */
static const Site *entry_site(const Search *search)
{
	const Event *exit = search->event;
	uint64_t first = exit->rank - MIN(exit->rank, MAX_EVENTS_IN_SYSCALL);
	for (uint64_t rank = exit->rank; exit->thread->tid != ID_NONE && rank-- > first;) {
		Event earlier = store_event(search->store, rank);
		SiteKind kind = earlier.class->site.kind;
		if (earlier.thread->tid == exit->thread->tid &&
		    (kind == SITE_SYSCALL_ENTRY || kind == SITE_SYSCALL_EXIT))
			return kind == SITE_SYSCALL_ENTRY ? &earlier.class->site : NULL;
	}
	return NULL;
}

bool lookup_site(Search *search, const Site *site, GError **error)
{
	bool is_marker = site->kind == SITE_MARKER;
	bool is_call =
	        site->symbol && (site->kind == SITE_FUNCTION_ENTRY || site->kind == SITE_FUNCTION_RETURN);
	if (site->file && site->line && !is_call) {
		DebugLine line = { site->file, site->line, NULL };
		if (!search_add_line(search, true, &line, error))
			return false;
		if (search->candidates->len)
			return true;
		if (is_marker || !site->symbol)
			return td_fail(error, TD_ERROR_NOT_FOUND,
			               "the event comes from %s:%u, which is in no source folder; name its "
			               "folder with --source",
			               site->file, site->line);
	}
	if (is_marker)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "this marker does not say which file and line it is on");
	if (site->kind == SITE_SYSCALL_EXIT && !site->symbol)
		site = entry_site(search);
	if (!site || !site->symbol)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "the trace does not say which call this event belongs to");
	return lookup_name(search, site, error);
}
