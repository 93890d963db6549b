/* One lookup in progress: what is wanted, and the lines found so far. */
#pragma once

#include "source/finder.h"

/* Where the recorder keeps the files of the user's programs, below a trace's source/. */
#define SEARCH_PROGRAMS_FOLDER "programs/"

typedef struct {
	SourceIndex *index;
	char *file;
	GBytes *text;
	uint32_t line, end_line;
	char *function;      /* NULL if not known */
	char *prototype;     /* NULL unless this is a definition */
	bool is_declaration; /* of a tracepoint, for want of a call */
	int score;
} Candidate;

typedef struct {
	SourceFinder *finder;
	const Store *store; /* NULL, like event, in a lookup by name */
	const Event *event;
	TracedKernel kernel;
	Patience patience;
	GPtrArray *indexes; /* of the roots looked at so far */
	GPtrArray *candidates;
	json_t *notes;
	const Gatherer *gatherer; /* is given the files that are read; may be NULL */
} Search;

/* Leaves search->kernel for the caller to fill. */
void search_init(Search *search, SourceFinder *finder, bool wait);
void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* A file's text, as source_index_read(). */
GBytes *search_read(const Search *search, SourceIndex *index, uint32_t file);

/* Hands the gatherer, if there is one, a program on this machine whose lines were used. */
void search_gather_program(const Search *search, const char *path);

/* The traced kernel's configuration; empty if there is none. */
Span search_config(const Search *search);

void search_note(Search *search, const char *format, ...) G_GNUC_PRINTF(2, 3);

/*
 * Calls visit with the index of each root, until it returns true: the trace's, those of --source, then with
 * installed_too the machine's kernel source, unless a whole kernel came before. False on failure, and when
 * patience.scanning has been set.
 */
typedef bool (*RootVisitor)(Search *search, SourceIndex *index, void *context);
bool search_roots(Search *search, bool installed_too, RootVisitor visit, void *context, GError **error);

Candidate *search_add(Search *search, SourceIndex *index, uint32_t file, GBytes *text, uint32_t line);

/*
 * Adds the line of a file that a compiler named, from the first root that has it. True even if none has; as
 * search_roots() otherwise.
 */
bool search_add_line(Search *search, bool installed_too, const DebugLine *line, GError **error);

/* Best first; equals by file and line. */
void search_sort(Search *search);
