/*
 * An input is a list of Edits to the files of an index, made as a failing disk would: their times stay. The
 * catalog's checksums are then mended. Whatever opens must be readable, and a changed model must not load.
 * The last byte also chooses a report.
 */
#include "analysis/reports/report.h"
#include "analysis/rewind.h"
#include "analysis/timeline/timeline.h"
#include "base/cleanup.h"
#include "fuzz.h"
#include "query/format.h"
#include "query/summary.h"
#include "store/layout.h"

#include <fcntl.h>
#include <sys/stat.h>

#define ROUNDS 4
#define MAX_LANES 40
#define MAX_EVENTS_READ 256

enum {
	FILE_CATALOG,
	FILE_BLOCKS,
	FILE_MODEL,
	FILE_COUNT
};

typedef struct __attribute__((packed)) {
	uint8_t file : 2, action : 2;
	uint16_t place; /* as a share of the file */
	uint8_t value;
} Edit;

static struct Original {
	const char *name;
	char *bytes;
	size_t size;
	struct timespec modified;
} originals[FILE_COUNT] = { { .name = "index/" STORE_CATALOG },
	                    { .name = "index/" STORE_BLOCKS },
	                    { .name = "index/" STORE_DERIVED "/model" } };

static Store *make_originals(void)
{
	Store *store = fuzz_store(ROUNDS);
	model_close(model_open(store));
	for (struct Original *file = originals; file < originals + FILE_COUNT; file++) {
		g_autofree char *path = fuzz_path(file->name);
		struct stat status;
		g_assert(g_file_get_contents(path, &file->bytes, &file->size, NULL) &&
		         stat(path, &status) == 0);
		file->modified = status.st_mtim;
	}
	return store;
}

static void apply(GString *bytes, Edit edit)
{
	size_t at = bytes->len * edit.place >> 16;
	if (edit.action == 0)
		bytes->str[at] = (char)(bytes->str[at] + edit.value);
	else if (edit.action == 1)
		bytes->str[at] = (char)edit.value;
	else if (edit.action == 2)
		memset(bytes->str + at, edit.value, MIN(bytes->len - at, sizeof(uint64_t)));
	else
		g_string_truncate(bytes, at + 1);
}

static GString *edited(unsigned file, const Edit *edits, size_t count)
{
	GString *bytes = g_string_new_len(originals[file].bytes, (gssize)originals[file].size);
	for (const Edit *edit = edits; edit < edits + count; edit++)
		if (edit->file == file)
			apply(bytes, *edit);
	return bytes;
}

static void save(unsigned file, const GString *bytes)
{
	fuzz_write(originals[file].name, bytes->str, bytes->len);
	g_autofree char *path = fuzz_path(originals[file].name);
	utimensat(AT_FDCWD, path, (struct timespec[]){ originals[file].modified, originals[file].modified },
	          0);
}

static void mend_checksums(GString *catalog)
{
	CommitHeader commit;
	for (size_t at = sizeof(FileHeader); at + sizeof commit <= catalog->len;
	     at += sizeof commit + commit.size) {
		memcpy(&commit, catalog->str + at, sizeof commit);
		if (commit.size > catalog->len - at - sizeof commit)
			return;
		commit.checksum = layout_checksum((uint8_t *)catalog->str + at + sizeof commit, commit.size);
		memcpy(catalog->str + at, &commit, sizeof commit);
	}
}

/* The process keeps a model for each generation, and this index must get one of its own. */
static void set_generation(GString *bytes, unsigned number)
{
	if (bytes->len >= sizeof(FileHeader))
		g_snprintf(((FileHeader *)bytes->str)->generation, sizeof((FileHeader *)0)->generation, "%u",
		           number);
}

static void read_events(const Store *store, const Filter *filter)
{
	g_autoptr(GString) text = g_string_new(NULL);
	json_decref(summary_full(store));
	for (uint64_t rank = 0; rank < MIN(store_event_count(store), MAX_EVENTS_READ); rank++) {
		Event event = store_event(store, rank);
		(rank % 2 ? format_event_json : format_event_text)(g_string_truncate(text, 0), &event);
		g_assert_cmpuint(store_rank_at(store, event.time_ns), <=, store_event_count(store));
	}
	g_autoptr(Matcher) matcher = matcher_new(filter, store);
	for (uint32_t i = 0; i < store_block_count(store); i++) {
		Block block = store_block(store, i);
		uint16_t hits[BLOCK_MAX_EVENTS];
		g_assert_cmpuint(matcher_scan_block(matcher, &block, hits), <=, block.event_count);
	}
}

static void read_lanes(const Store *store, const Filter *filter)
{
	g_autoptr(Model) model = model_open(store);
	g_autoptr(GPtrArray) definitions = g_ptr_array_new();
	Timeline timeline = { model, definitions, INT64_MAX, false };
	g_autoptr(json_t) list = timeline_list(&timeline);
	const char *ids[MAX_LANES + 1] = { 0 };
	for (size_t i = 0; i < MAX_LANES; i++)
		ids[i] = json_string_value(
		        json_object_get(json_array_get(json_object_get(list, "lanes"), i), "id"));
	g_autoptr(GString) out = g_string_new(NULL);
	timeline_draw(&timeline, &(DrawRequest){ grid_make(0, ROUNDS << 8, 16), ids, filter, "filter", true },
	              out);
	for (size_t i = 0; ids[i]; i++)
		json_decref(timeline_point(&timeline, &(PointRequest){ ids[i], 0, 3, 1, (int)(i % 3) - 1 },
		                           NULL));
}

static void make_report(const Store *store, unsigned choice)
{
	g_autoptr(GPtrArray) reports = g_ptr_array_new();
	for (const Report *const *kind = report_kinds; *kind; kind++)
		for (const Report *report = *kind; report->name; report++)
			g_ptr_array_add(reports, (void *)report);
	ReportRequest request = { INT64_MIN + 1, INT64_MAX, .tid = choice & 128 ? 7 : ID_NONE,
		                  .start = "filename present", .stop = "ret present" };
	GError *error = NULL;
	g_autoptr(Table) table = report_make(reports->pdata[choice % reports->len], store, &request, &error);
	fuzz_outcome(table, &error);
}

static void read_index(unsigned report)
{
	g_autofree char *index = fuzz_path("index"), *trace = fuzz_path("trace");
	GError *error = NULL;
	g_autoptr(Store) store = store_open(index, trace, &error);
	if (!fuzz_outcome(store, &error))
		return;
	g_autoptr(Filter) filter = filter_parse("$cpu == 0 && $tid == 7 && (ret < 0 || tty)", NULL, NULL);
	read_events(store, filter);
	read_lanes(store, filter);
	make_report(store, report);
	if (store_event_count(store))
		g_array_unref(model_calls_at(store, store_event_count(store) / 2, &(Context){ 0 }));
}

static void check_model(const Store *store, const GString *bytes)
{
	const struct Original *original = &originals[FILE_MODEL];
	save(FILE_MODEL, bytes);
	Chronicle *chronicle = chronicle_load(store);
	g_assert(!chronicle ==
	         (bytes->len != original->size || memcmp(bytes->str, original->bytes, bytes->len) != 0));
	chronicle_free(chronicle);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	static Store *whole;
	static unsigned generation;
	whole = whole ?: make_originals();
	const Edit *edits = (const Edit *)bytes;
	g_autoptr(GString) model = edited(FILE_MODEL, edits, size / sizeof(Edit));
	g_autoptr(GString) catalog = edited(FILE_CATALOG, edits, size / sizeof(Edit));
	g_autoptr(GString) blocks = edited(FILE_BLOCKS, edits, size / sizeof(Edit));
	check_model(whole, model);
	mend_checksums(catalog);
	set_generation(catalog, ++generation);
	set_generation(blocks, generation);
	save(FILE_CATALOG, catalog);
	save(FILE_BLOCKS, blocks);
	read_index(size ? bytes[size - 1] : 0);
	return 0;
}
