#include "source/search.h"

#include "base/text.h"

static void candidate_free(void *data)
{
	Candidate *candidate = data;
	source_index_unref(candidate->index);
	g_bytes_unref(candidate->text);
	g_free(candidate->file);
	g_free(candidate->function);
	g_free(candidate->prototype);
	g_free(candidate);
}

void search_init(Search *search, SourceFinder *finder, bool wait)
{
	*search = (Search){
		.finder = finder,
		.patience.wait = wait,
		.indexes = g_ptr_array_new_with_free_func((GDestroyNotify)source_index_unref),
		.candidates = g_ptr_array_new_with_free_func(candidate_free),
		.notes = json_array(),
	};
}

void search_clear(Search *search)
{
	traced_kernel_clear(&search->kernel);
	g_ptr_array_unref(search->indexes);
	g_ptr_array_unref(search->candidates);
	json_decref(search->notes);
}

static void gather_file(const Gatherer *gatherer, const Store *store, const SourceIndex *index, uint32_t file,
                        GBytes *text)
{
	const Place *place = source_index_place(index);
	bool is_in_trace =
	        place->folder && *place->folder && g_str_equal(place->base, store_trace_folder(store));
	const char *path = source_index_path(index, file);
	/* All roots become one, whose Makefile has to be the kernel's. */
	if (is_in_trace || (g_str_equal(path, "Makefile") && !source_index_version(index)))
		return;
	g_autofree char *member = g_strconcat("source/", path, NULL);
	gatherer->add(member, text, gatherer->data);
}

void search_gather_program(const Search *search, const char *path)
{
	const Gatherer *gatherer = search->gatherer;
	g_autoptr(GMappedFile) file = gatherer ? g_mapped_file_new(path, false, NULL) : NULL;
	g_autoptr(GBytes) content = file ? g_mapped_file_get_bytes(file) : NULL;
	g_autofree char *member = g_strconcat("symbols/", index_base_name(path), NULL);
	if (content)
		gatherer->add(member, content, gatherer->data);
}

GBytes *search_read(const Search *search, SourceIndex *index, uint32_t file)
{
	GBytes *text = source_index_read(index, file);
	if (text && search->gatherer)
		gather_file(search->gatherer, search->store, index, file, text);
	return text;
}

Span search_config(const Search *search)
{
	return finder_config(search->finder, search->store, &search->kernel);
}

void search_note(Search *search, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *note = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	json_array_append_new(search->notes, text_to_json(note));
}

static SourceIndex *open_root(Search *search, SourceRoot *root, GError **error)
{
	SourceIndex *index = source_root_index(root, &search->patience, error);
	if (index)
		g_ptr_array_add(search->indexes, index);
	return index;
}

bool search_roots(Search *search, bool installed_too, RootVisitor visit, void *context, GError **error)
{
	g_autoptr(GPtrArray) roots = finder_roots(search->finder, search->store);
	for (guint i = 0; i < roots->len; i++) {
		SourceIndex *index = open_root(search, roots->pdata[i], error);
		if (!index || visit(search, index, context))
			return index != NULL;
		if (source_index_version(index))
			installed_too = false;
	}
	g_autofree char *path = installed_too ? traced_kernel_installed_source(&search->kernel) : NULL;
	SourceRoot *root = path ? finder_root_at(search->finder, path) : NULL;
	if (!root)
		return true;
	SourceIndex *index = open_root(search, root, error);
	if (index)
		visit(search, index, context);
	return index != NULL;
}

Candidate *search_add(Search *search, SourceIndex *index, uint32_t file, GBytes *text, uint32_t line)
{
	Candidate *candidate = g_new(Candidate, 1);
	*candidate = (Candidate){
		.index = source_index_ref(index),
		.file = g_strdup(source_index_path(index, file)),
		.text = g_bytes_ref(text),
		.line = line,
		.end_line = line,
	};
	g_ptr_array_add(search->candidates, candidate);
	return candidate;
}

static char *function_at(const char *path, Span text, uint32_t line)
{
	Span wanted = span_nth_line(text, line);
	g_autoptr(GArray) hits = scan_source(path, text, span_of(""));
	for (guint i = 0; i < hits->len; i++) {
		const Hit *hit = &g_array_index(hits, Hit, i);
		if (hit->kind != HIT_TRACE_CALL && hit->head.at <= wanted.end && hit->end >= wanted.at)
			return span_copy(hit->name);
	}
	return NULL;
}

/* NULL if this index has no such file or line. */
static Candidate *add_compiled(Search *search, SourceIndex *index, const char *path, uint32_t line)
{
	int shared;
	int64_t file = source_index_match(index, path, &shared);
	if (file < 0)
		return NULL;
	/* Linux has a main.c in a hundred folders, and none of them is the user's. */
	g_auto(GStrv) components = g_strsplit(source_index_path(index, file), "/", -1);
	if (source_index_version(index) && shared < (int)g_strv_length(components))
		return NULL;
	g_autoptr(GBytes) bytes = search_read(search, index, file);
	Span text = bytes ? span_of_bytes(bytes) : span_of("");
	if (!span_length(text) || line == 0 || line > span_line_of(text, text.end - 1))
		return NULL;
	Candidate *candidate = search_add(search, index, file, bytes, line);
	candidate->function = function_at(path, text, line);
	return candidate;
}

static bool visit_for_line(Search *search, SourceIndex *index, void *context)
{
	const DebugLine *line = context;
	Candidate *candidate = add_compiled(search, index, line->file, line->line);
	if (candidate && line->function) {
		g_free(candidate->function);
		candidate->function = g_strdup(line->function);
	}
	return candidate != NULL;
}

bool search_add_line(Search *search, bool installed_too, const DebugLine *line, GError **error)
{
	return search_roots(search, installed_too, visit_for_line, (void *)line, error);
}

static int compare_candidates(const void *a, const void *b)
{
	const Candidate *left = *(Candidate *const *)a, *right = *(Candidate *const *)b;
	if (left->score != right->score)
		return right->score - left->score;
	int order = strcmp(left->file, right->file);
	return order ? order : (int)left->line - (int)right->line;
}

void search_sort(Search *search)
{
	g_ptr_array_sort(search->candidates, compare_candidates);
}
