#include "source/root.h"

#include "base/cleanup.h"
#include "base/paths.h"
#include "source/archive.h"
#include "source/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/file.h>

#define LARGE_TREE_FILES 5000 /* listing more takes longer than an answer may */
#define LARGE_TREE_TRUST_US (2 * G_USEC_PER_SEC)
#define RETRY_US (30 * G_USEC_PER_SEC)
#define BRIEF_WAIT_US 100000
#define LOCK_POLL_US 50000

struct SourceRoot {
	Place place;
	atomic_bool cancelled;
	atomic_int permille;

	GMutex lock;
	GCond refreshed;
	GThread *thread;
	bool busy;
	SourceIndex *index;
	GError *failure;
	int64_t checked_us;

	/* The thread's own: a failed scan is not repeated for every request. */
	GError *scan_failure;
	uint64_t failed_stamp;
	int64_t failed_us;
};

SourceRoot *source_root_new(const char *base, const char *folder)
{
	SourceRoot *root = g_new0(SourceRoot, 1);
	root->place = place_of(base, folder);
	g_mutex_init(&root->lock);
	g_cond_init(&root->refreshed);
	return root;
}

void source_root_cancel(SourceRoot *root)
{
	root->cancelled = true;
}

void source_root_free(SourceRoot *root)
{
	source_root_cancel(root);
	if (root->thread)
		g_thread_join(root->thread);
	source_index_unref(root->index);
	g_clear_error(&root->failure);
	g_clear_error(&root->scan_failure);
	g_mutex_clear(&root->lock);
	g_cond_clear(&root->refreshed);
	place_clear(&root->place);
	g_free(root);
}

const char *source_root_name(const SourceRoot *root)
{
	return root->place.name;
}

typedef struct {
	SourceRoot *root;
	const char *path; /* of the index */
	uint64_t stamp;
	const SourceTree *tree; /* NULL for an archive */
	int lock;               /* also tells waiting processes how far the scan has come */
} Scan;

static bool may_continue(const SourceRoot *root, GError **error)
{
	return !root->cancelled ||
	       td_fail(error, TD_ERROR_SYSTEM, "the scan of %s was stopped", root->place.name);
}

static bool report_progress(void *context, double fraction, GError **error)
{
	const Scan *scan = context;
	int permille = 1000 * fraction;
	if (atomic_exchange(&scan->root->permille, permille) != permille &&
	    pwrite(scan->lock, &permille, sizeof permille, 0) < 0)
		g_debug("cannot share the scan's progress");
	return may_continue(scan->root, error);
}

static bool wait_for_lock(const Scan *scan, GError **error)
{
	while (flock(scan->lock, LOCK_EX | LOCK_NB) != 0) {
		if (errno != EWOULDBLOCK && errno != EINTR)
			return td_fail_errno(error, "cannot lock the source cache %s", scan->path);
		int permille;
		if (pread(scan->lock, &permille, sizeof permille, 0) == sizeof permille)
			scan->root->permille = CLAMP(permille, 0, 1000);
		if (!may_continue(scan->root, error))
			return false;
		g_usleep(LOCK_POLL_US);
	}
	return true;
}

static bool is_current(const SourceIndex *index, uint64_t stamp)
{
	return index && source_index_stamp(index) == stamp && !source_index_is_damaged(index);
}

static SourceIndex *scan_under_lock(Scan *scan, bool distrust_cache, GError **error)
{
	const Place *place = &scan->root->place;
	g_autofree char *lock_path = g_strconcat(scan->path, ".lock", NULL);
	g_auto(Fd) lock = scan->lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (lock < 0) {
		td_fail_errno(error, "cannot create %s", lock_path);
		return NULL;
	}
	if (!wait_for_lock(scan, error))
		return NULL;
	g_autoptr(SourceIndex) earlier = distrust_cache ? NULL : source_index_open(scan->path, place);
	if (is_current(earlier, scan->stamp))
		return g_steal_pointer(&earlier);

	ScanProgress progress = { report_progress, scan };
	g_autoptr(IndexWriter) writer = index_writer_new(scan->path, place, error);
	if (!writer ||
	    !(scan->tree ? source_tree_scan(scan->tree, earlier, writer, progress, error)
	                 : source_archive_scan(place->base, writer, progress, error)) ||
	    !index_writer_finish(writer, scan->stamp, error))
		return NULL;
	SourceIndex *index = source_index_open(scan->path, place);
	if (!index)
		td_fail(error, TD_ERROR_SYSTEM, "cannot read back the source cache %s; check its disk",
		        scan->path);
	return index;
}

static SourceIndex *scan_unless_hopeless(Scan *scan, bool distrust_cache, GError **error)
{
	SourceRoot *root = scan->root;
	if (scan->stamp != root->failed_stamp || g_get_monotonic_time() - root->failed_us > RETRY_US)
		g_clear_error(&root->scan_failure);
	if (!root->scan_failure) {
		SourceIndex *index = scan_under_lock(scan, distrust_cache, &root->scan_failure);
		if (index)
			return index;
		root->failed_stamp = scan->stamp;
		root->failed_us = g_get_monotonic_time();
	}
	g_propagate_error(error, g_error_copy(root->scan_failure));
	return NULL;
}

static char *cache_path(const Place *place, GError **error)
{
	g_autofree char *folder = paths_cache("source", error);
	g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, place->name, -1);
	return folder ? g_strdup_printf("%s/%.32s", folder, hash) : NULL;
}

/* Only the root's thread writes root->index, so it may read it without the lock. */
static SourceIndex *current_index(SourceRoot *root, GError **error)
{
	g_autoptr(SourceTree) tree = NULL;
	struct stat status = { 0 };
	if (root->place.folder) {
		tree = source_tree_list(&root->place, error);
		if (!tree)
			return NULL;
	} else if (stat(root->place.base, &status) != 0) {
		td_fail_errno(error, "cannot read the source archive %s", root->place.base);
		return NULL;
	}
	uint64_t stamp = tree ? source_tree_stamp(tree) : index_stamp(&status);
	if (is_current(root->index, stamp))
		return source_index_ref(root->index);

	g_autofree char *path = cache_path(&root->place, error);
	if (!path)
		return NULL;
	bool damaged = root->index && source_index_is_damaged(root->index);
	g_autoptr(SourceIndex) cached = damaged ? NULL : source_index_open(path, &root->place);
	if (is_current(cached, stamp))
		return g_steal_pointer(&cached);
	Scan scan = { root, path, stamp, tree, -1 };
	return scan_unless_hopeless(&scan, damaged || (cached && source_index_is_damaged(cached)), error);
}

static void *refresh(void *data)
{
	SourceRoot *root = data;
	GError *failure = NULL;
	SourceIndex *index = current_index(root, &failure);

	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&root->lock);
	source_index_unref(root->index);
	g_clear_error(&root->failure);
	root->index = index;
	root->failure = failure;
	root->checked_us = g_get_monotonic_time();
	root->busy = false;
	g_cond_broadcast(&root->refreshed);
	return NULL;
}

static bool is_large_tree(const SourceRoot *root)
{
	return root->place.folder && root->index && source_index_file_count(root->index) > LARGE_TREE_FILES;
}

static void start_refresh(SourceRoot *root)
{
	bool is_slow = is_large_tree(root) || g_error_matches(root->failure, TD_ERROR, TD_ERROR_LIMIT);
	if (root->busy || (is_slow && g_get_monotonic_time() - root->checked_us < LARGE_TREE_TRUST_US))
		return;
	if (root->thread)
		g_thread_join(root->thread);
	root->busy = true;
	root->permille = 0;
	root->thread = g_thread_new("source scan", refresh, root);
}

void source_root_prepare(SourceRoot *root)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&root->lock);
	start_refresh(root);
}

SourceIndex *source_root_index(SourceRoot *root, Patience *patience, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&root->lock);
	start_refresh(root);
	if (is_large_tree(root) && !patience->thorough)
		return source_index_ref(root->index);

	/* Other callers may start the next refresh before this one wakes, so wait for one to end, not for
	 * rest. */
	int64_t checked_us = root->checked_us, deadline_us = g_get_monotonic_time() + BRIEF_WAIT_US;
	while (root->busy && root->checked_us == checked_us) {
		if (patience->wait) {
			g_cond_wait(&root->refreshed, &root->lock);
		} else if (!g_cond_wait_until(&root->refreshed, &root->lock, deadline_us)) {
			patience->scanning = root;
			patience->fraction = root->permille / 1000.0;
			return NULL;
		}
	}
	if (root->index)
		return source_index_ref(root->index);
	g_propagate_error(error, g_error_copy(root->failure));
	return NULL;
}
