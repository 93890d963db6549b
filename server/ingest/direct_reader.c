#include "base/paths.h"
#include "ingest/ctf/crew.h"
#include "ingest/ctf/family.h"
#include "ingest/ctf/streams.h"

#define MAX_CHAINS_TRIED 4
#define SEARCH_REST_FACTOR 20 /* the pause after a search for new CTF traces, in lengths of that search */
#define FOLLOW_READ_BYTES (64 << 10)
#define SETTLING_US 200000 /* after a new stream, since a tracer makes its streams one by one */

typedef struct {
	Family *family;
	FileChain chain;
	bool is_introduced;
	Walk walk;             /* these two only serve a trace that is followed; else the crew has copies */
	int64_t undeclared_us; /* since when it has waited for metadata; or 0 */
} Stream;

/* A file that is not known to be a stream or a stray. */
typedef struct {
	Family *family;
	StreamFile *file;
	int64_t found_us;
} Newcomer;

typedef struct {
	Reader reader;
	const TraceFiles *files;
	PlanSet plans;
	GPtrArray *families, *streams;
	GHashTable *chains; /* a family and a candidate's key, to a list of Streams */
	GHashTable *known_paths;
	GPtrArray
	        *later_files; /* of TraceFiles; they own the CTF traces that have appeared since the start */
	int64_t search_us;    /* when to look for more of those */
	GArray *newcomers;
	Bench *bench;
	Crew *crew; /* NULL if the trace is followed */
	bool is_growing;
	int64_t settled_us;
} DirectReader;

static void stream_free(void *data)
{
	g_ptr_array_unref(((Stream *)data)->chain.files);
	g_free(data);
}

static void add_to_stream(DirectReader *self, Family *family, const Candidate *candidate)
{
	g_autofree char *own_key = candidate_key(candidate);
	g_autofree char *key = own_key ? g_strdup_printf("%p %s", (void *)family, own_key) : NULL;
	GPtrArray *alike = key ? g_hash_table_lookup(self->chains, key) : NULL;
	for (unsigned i = 0; alike && i < MIN(alike->len, MAX_CHAINS_TRIED); i++)
		if (file_chain_extend(&((Stream *)alike->pdata[alike->len - 1 - i])->chain, candidate,
		                      self->bench, family->plan))
			return;

	Stream *stream = g_new(Stream, 1);
	*stream = (Stream){ .family = family, .chain = file_chain_new(candidate) };
	stream->walk = (Walk){ .trace = family->plan,
		               .first_class_number = family->first_class_number,
		               .files = stream->chain.files,
		               .packets_left = UINT64_MAX };
	g_ptr_array_add(self->streams, stream);
	self->reader.stream_count++;
	self->settled_us = g_get_monotonic_time() + SETTLING_US;
	if (key && !alike)
		g_hash_table_insert(self->chains, g_steal_pointer(&key), alike = g_ptr_array_new());
	if (alike)
		g_ptr_array_add(alike, stream);
}

/* Frees the file. */
static void leave_out(DirectReader *self, StreamFile *file, FileKind kind, const char *cause)
{
	const char *base = strrchr(file->path, '/') + 1;
	bool is_ours =
	        kind == FILE_TEXT && (g_str_equal(base, "README.md") || g_str_equal(base, "tour.json"));
	if (kind != FILE_EMPTY && !is_ours)
		g_ptr_array_add(kind == FILE_TEXT ? self->reader.remarks : self->reader.warnings,
		                g_strdup_printf("%s was left out: %s", file->name, cause));
	window_turn_to(&self->bench->window, NULL);
	stream_file_free(file);
}

static const char *cause_of(const DirectReader *self, FileKind kind)
{
	if (self->bench->window.failure)
		return g_strerror(self->bench->window.failure);
	if (kind == FILE_UNDECLARED)
		return "the stream id at byte 0 is not in the metadata";
	return kind == FILE_UNFINISHED ? "it has no whole packet header at byte 0, or after"
	       : kind == FILE_TEXT     ? "it is text, not a stream"
	                               : "it is not a stream, since no packet starts at byte 0, or after";
}

static FileKind examine(DirectReader *self, Family *family, Candidate *candidate)
{
	window_turn_to(&self->bench->window, NULL);
	stream_file_measure(candidate->file);
	if (!family->plan)
		return FILE_UNDECLARED;
	FileKind kind = candidate_examine(candidate, self->bench, family->plan);
	if (kind == FILE_UNDECLARED && !self->crew && family_reload(family, &self->plans))
		return examine(self, family, candidate);
	return kind;
}

static void add_candidates(DirectReader *self, Family *family, GArray *candidates)
{
	g_array_sort(candidates, candidate_compare);
	/* If no stream has the metadata's UUID, it is the metadata that was made anew. */
	bool has_own = false;
	for (unsigned i = 0; i < candidates->len; i++)
		has_own |= !g_array_index(candidates, Candidate, i).first.is_foreign;
	for (unsigned i = 0; i < candidates->len; i++) {
		const Candidate *candidate = &g_array_index(candidates, Candidate, i);
		if (has_own && candidate->first.is_foreign)
			leave_out(self, candidate->file, FILE_OTHER, "its UUID is that of another trace");
		else
			add_to_stream(self, family, candidate);
	}
	g_array_set_size(candidates, 0);
}

/* Those of one family are neighbours, but for some that had to wait. */
static void sort_out_newcomers(DirectReader *self)
{
	g_autoptr(GArray) newcomers = self->newcomers;
	g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
	self->newcomers = g_array_new(false, false, sizeof(Newcomer));
	for (unsigned i = 0; i < newcomers->len; i++) {
		const Newcomer *newcomer = &g_array_index(newcomers, Newcomer, i);
		Candidate candidate = { .file = newcomer->file };
		FileKind kind = examine(self, newcomer->family, &candidate);
		if (kind == FILE_STREAM)
			g_array_append_val(candidates, candidate);
		else if (self->is_growing && kind != FILE_OTHER)
			g_array_append_val(self->newcomers, *newcomer);
		else
			leave_out(self, candidate.file, kind, cause_of(self, kind));
		if (i + 1 == newcomers->len || newcomer[1].family != newcomer->family)
			add_candidates(self, newcomer->family, candidates);
	}
}

/* LTTng moves a chunk into archives/ when it begins the next. */
static bool has_moved(DirectReader *self, StreamFile *found)
{
	stream_file_measure(found);
	for (unsigned i = 0; i < self->streams->len; i++)
		if (file_chain_note_move(&((Stream *)self->streams->pdata[i])->chain, found))
			return true;
	return false;
}

static void add_newcomer(DirectReader *self, Family *family, const char *path)
{
	if (!g_hash_table_add(self->known_paths, g_strdup(path)))
		return;
	Newcomer newcomer = { family, stream_file_new(g_strdup(path), strlen(self->files->folder)),
		              g_get_monotonic_time() };
	if (self->streams->len > 0 && has_moved(self, newcomer.file))
		stream_file_free(newcomer.file);
	else
		g_array_append_val(self->newcomers, newcomer);
}

static void look_in(DirectReader *self, Family *family, const char *folder)
{
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	for (unsigned i = 0;
	     names && i < names->len && self->streams->len + self->newcomers->len < READER_MAX_STREAMS; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = g_build_filename(folder, name, NULL);
		/* A writer may make metadata.SOMETHING, and then rename it. */
		if (name[0] != '.' && !g_str_has_prefix(name, "metadata") &&
		    !g_hash_table_contains(self->known_paths, path) &&
		    g_file_test(path, G_FILE_TEST_IS_REGULAR))
			add_newcomer(self, family, path);
	}
}

static void look_for_traces(DirectReader *self)
{
	int64_t start_us = g_get_monotonic_time();
	if (self->is_growing && start_us < self->search_us)
		return;
	g_autoptr(TraceFiles) files = trace_files_find(self->files->folder, NULL);
	bool is_used = false;
	for (unsigned i = 0; files && i < files->traces->len; i++) {
		const CtfTrace *trace = files->traces->pdata[i];
		if (g_hash_table_contains(self->known_paths, trace->folder) ||
		    !families_admit(self->families, trace, &self->plans))
			continue;
		g_hash_table_add(self->known_paths, g_strdup(trace->folder));
		is_used = true;
	}
	if (is_used)
		g_ptr_array_add(self->later_files, g_steal_pointer(&files));
	self->search_us = start_us + (g_get_monotonic_time() - start_us) * SEARCH_REST_FACTOR;
}

static bool look_again(Reader *reader, bool is_growing)
{
	DirectReader *self = (DirectReader *)reader;
	self->is_growing = is_growing;
	look_for_traces(self);
	for (unsigned i = 0; i < self->families->len; i++) {
		Family *family = self->families->pdata[i];
		if (!family->plan)
			family_reload(family, &self->plans);
		for (unsigned j = 0; j < family->traces->len; j++)
			look_in(self, family, ((const CtfTrace *)family->traces->pdata[j])->folder);
	}
	sort_out_newcomers(self);
	int64_t settled_us = self->settled_us;
	for (unsigned i = 0; i < self->newcomers->len; i++) {
		const Newcomer *newcomer = &g_array_index(self->newcomers, Newcomer, i);
		if (newcomer->file->size == 0)
			settled_us = MAX(settled_us, newcomer->found_us + READER_PATIENCE_US);
	}
	return g_get_monotonic_time() >= settled_us;
}

static WalkStatus walk_on(DirectReader *self, Stream *stream, GString *batch)
{
	Walk *walk = &stream->walk;
	window_turn_to(&self->bench->window, NULL);
	for (unsigned i = walk->file; i < stream->chain.files->len; i++)
		stream_file_measure(stream->chain.files->pdata[i]);
	walk->trace = stream->family->plan;
	walk->first_class_number = stream->family->first_class_number;
	walk->is_growing = self->is_growing;
	return walk_read(walk, self->bench, FOLLOW_READ_BYTES, batch);
}

/* A tracer may write an event a moment before its declaration. */
static WalkStatus await_metadata(DirectReader *self, Stream *stream, GString *batch)
{
	int64_t now_us = g_get_monotonic_time();
	if (family_reload(stream->family, &self->plans) || stream->walk.trace != stream->family->plan)
		return WALK_PAUSED;
	stream->undeclared_us = stream->undeclared_us ? stream->undeclared_us : now_us;
	if (self->is_growing && now_us < stream->undeclared_us + READER_PATIENCE_US)
		return WALK_WAITS;
	stream->walk.may_await_metadata = false;
	return walk_on(self, stream, batch);
}

static GBytes *next_followed_batch(DirectReader *self, Stream *stream)
{
	GString *batch = g_string_new(NULL);
	const TracePlan *earlier = stream->walk.trace;
	stream->walk.may_await_metadata = true;
	WalkStatus status = walk_on(self, stream, batch);
	if (stream->walk.trace != earlier)
		stream->undeclared_us = 0;
	if (status == WALK_AWAITS_METADATA)
		status = await_metadata(self, stream, batch);
	if (status == WALK_WAITS) {
		pack_count(batch, BATCH_WAIT);
		pack_integer(batch, walk_reached_ns(&stream->walk));
	}
	if (status == WALK_ENDED)
		pack_count(batch, BATCH_END);
	return g_string_free_to_bytes(batch);
}

static GBytes *next_batch(Reader *reader, uint32_t index, GError **error)
{
	DirectReader *self = (DirectReader *)reader;
	Stream *stream = self->streams->pdata[index];
	if (stream->is_introduced)
		return self->crew ? crew_next_batch(self->crew, index, error)
		                  : next_followed_batch(self, stream);
	stream->is_introduced = true;
	GString *batch = g_string_new(NULL);
	batch_add_stream(batch, ((const StreamFile *)stream->chain.files->pdata[0])->name,
	                 stream->family->plan->description->environment);
	return g_string_free_to_bytes(batch);
}

static char *describe_class(Reader *reader, uint32_t number)
{
	return event_plan_describe(((DirectReader *)reader)->plans.events->pdata[number]);
}

static void free_reader(Reader *reader)
{
	DirectReader *self = (DirectReader *)reader;
	g_clear_pointer(&self->crew, crew_free);
	bench_free(self->bench);
	for (unsigned i = 0; i < self->newcomers->len; i++)
		stream_file_free(g_array_index(self->newcomers, Newcomer, i).file);
	g_array_unref(self->newcomers);
	g_hash_table_unref(self->known_paths);
	g_hash_table_unref(self->chains);
	g_ptr_array_unref(self->streams);
	g_ptr_array_unref(self->families);
	g_ptr_array_unref(self->later_files);
	plan_set_clear(&self->plans);
	g_ptr_array_unref(reader->warnings);
	g_ptr_array_unref(reader->remarks);
	g_free(self);
}

static void start_crew(DirectReader *self, const ReadOptions *options)
{
	self->crew = crew_new(options->other_threads);
	for (unsigned i = 0; i < self->families->len; i++) {
		Family *family = self->families->pdata[i];
		for (unsigned j = 0; j < family->traces->len; j++) {
			const GPtrArray *paths = ((const CtfTrace *)family->traces->pdata[j])->streams;
			for (unsigned k = 0; k < paths->len; k++)
				add_newcomer(self, family, paths->pdata[k]);
		}
	}
	sort_out_newcomers(self);
	uint64_t total = 1;
	for (unsigned i = 0; i < self->streams->len; i++)
		total += file_chain_bytes(&((Stream *)self->streams->pdata[i])->chain);
	for (unsigned i = 0; i < self->streams->len; i++) {
		const Stream *stream = self->streams->pdata[i];
		crew_add_stream(self->crew, &stream->walk, walk_can_split(&stream->chain.first),
		                (double)file_chain_bytes(&stream->chain) / total);
	}
}

Reader *direct_reader_open(const TraceFiles *files, const ReadOptions *options, GArray *refusals)
{
	DirectReader *self = g_new0(DirectReader, 1);
	self->reader = (Reader){ .name = "direct",
		                 .warnings = g_ptr_array_new_with_free_func(g_free),
		                 .remarks = g_ptr_array_new_with_free_func(g_free),
		                 .next_batch = next_batch,
		                 .describe_class = describe_class,
		                 .look_again = options->follow ? look_again : NULL,
		                 .free = free_reader };
	self->files = files;
	plan_set_init(&self->plans);
	self->families = families_open(files, options, &self->plans, refusals, self->reader.remarks);
	self->streams = g_ptr_array_new_with_free_func(stream_free);
	self->chains =
	        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
	self->known_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (unsigned i = 0; i < files->traces->len; i++)
		g_hash_table_add(self->known_paths,
		                 g_strdup(((const CtfTrace *)files->traces->pdata[i])->folder));
	self->later_files = g_ptr_array_new_with_free_func((GDestroyNotify)trace_files_free);
	self->newcomers = g_array_new(false, false, sizeof(Newcomer));
	self->bench = bench_new();
	if (!options->follow)
		start_crew(self, options);
	return &self->reader;
}
