#include "export/tracks.h"

#include "base/text.h"

/* Linux gives out ids below 2^22. */
#define STATE_TIDS (1 << 30)
#define CPU_PID (1 << 29)
#define TIDS_PER_CPU 8

struct Tracks {
	GHashTable *pids; /* by tid, for threads whose process the model has yet to learn */
	GHashTable *all;  /* a set of Track */
};

static guint hash_track(const void *track)
{
	return ((const Track *)track)->tid * 31 + ((const Track *)track)->pid;
}

static gboolean is_same_track(const void *a, const void *b)
{
	const Track *left = a, *right = b;
	return left->tid == right->tid && left->pid == right->pid;
}

Tracks *tracks_new(const Store *store)
{
	Tracks *tracks = g_new(Tracks, 1);
	tracks->pids = g_hash_table_new(g_int64_hash, g_int64_equal);
	tracks->all = g_hash_table_new_full(hash_track, is_same_track, g_free, NULL);
	for (uint32_t i = store_thread_count(store); i-- > 0;) {
		const Thread *thread = store_thread(store, i);
		if (thread->pid != ID_NONE)
			g_hash_table_insert(tracks->pids, (void *)&thread->tid, (void *)&thread->pid);
	}
	return tracks;
}

void tracks_free(Tracks *tracks)
{
	g_hash_table_unref(tracks->pids);
	g_hash_table_unref(tracks->all);
	g_free(tracks);
}

static Track *find(Tracks *tracks, Track wanted)
{
	Track *track = g_hash_table_lookup(tracks->all, &wanted);
	if (!track)
		g_hash_table_add(tracks->all, track = g_memdup2(&wanted, sizeof wanted));
	return track;
}

const Track *tracks_of_task(Tracks *tracks, TrackKind kind, const Task *task)
{
	const int64_t *pid =
	        task->pid != ID_NONE ? &task->pid : g_hash_table_lookup(tracks->pids, &task->tid);
	int64_t tid = task->tid + (kind == TRACK_THREAD_STATE ? STATE_TIDS : 0);
	Track *track = find(tracks, (Track){ pid ? *pid : task->tid, tid, kind, task->tid, "" });
	memcpy(track->comm, task->comm, sizeof track->comm);
	return track;
}

const Track *tracks_of_cpu(Tracks *tracks, TrackKind kind, int32_t cpu)
{
	return find(tracks, (Track){ CPU_PID, CPU_PID + (cpu + 1) * TIDS_PER_CPU + kind, kind, cpu, "" });
}

static char *name_of(const Track *track)
{
	static const char *const suffixes[] = {
		[TRACK_THREAD] = "",
		[TRACK_THREAD_STATE] = " state",
		[TRACK_CPU_RUNNING] = "",
		[TRACK_CPU_EVENTS] = " events",
		[TRACK_CPU_SOFTIRQ] = " softirq",
		[TRACK_CPU_HARDIRQ] = " irq",
		[TRACK_CPU_NMI] = " nmi",
	};
	const char *suffix = suffixes[track->kind];
	if (track->kind == TRACK_THREAD && *track->comm)
		return g_strdup(track->comm);
	if (track->kind <= TRACK_THREAD_STATE)
		return g_strdup_printf("%s %jd%s", *track->comm ? track->comm : "thread",
		                       (intmax_t)track->number, suffix);
	return track->number == ID_NONE ? g_strconcat("Other", suffix, NULL)
	                                : g_strdup_printf("CPU %jd%s", (intmax_t)track->number, suffix);
}

static void begin_metadata(GString *out, const char *what, const Track *track)
{
	g_string_append_printf(out, ",\n{\"ph\":\"M\",\"name\":\"%s\",\"pid\":%jd,\"tid\":%jd,\"args\":{",
	                       what, (intmax_t)track->pid, (intmax_t)track->tid);
}

static void append_name(GString *out, const char *what, const Track *track, const char *name)
{
	begin_metadata(out, what, track);
	text_append_json(g_string_append(out, "\"name\":"), name, strlen(name));
	g_string_append(out, "}}");
}

static void append_order(GString *out, const char *what, const Track *track, int64_t index)
{
	begin_metadata(out, what, track);
	g_string_append_printf(out, "\"sort_index\":%jd}}", (intmax_t)index);
}

/* By process, with its main thread first and each thread's state after the thread. */
static int compare_tracks(const void *a, const void *b)
{
	const Track *left = a, *right = b;
	const int64_t keys[][2] = {
		{ left->pid, right->pid },
		{ left->number != left->pid, right->number != right->pid },
		{ left->number, right->number },
		{ left->kind, right->kind },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		if (keys[i][0] != keys[i][1])
			return keys[i][0] < keys[i][1] ? -1 : 1;
	return 0;
}

void tracks_append_names(const Tracks *tracks, GString *out)
{
	g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(tracks->all), compare_tracks);
	int64_t index = 0;
	for (const GList *each = sorted; each; each = each->next) {
		const Track *track = each->data;
		bool is_first = !each->prev || ((const Track *)each->prev->data)->pid != track->pid;
		if (is_first && track->pid == CPU_PID) {
			append_name(out, "process_name", track, "CPUs");
			append_order(out, "process_sort_index", track, -1);
		} else if (is_first && *track->comm) {
			append_name(out, "process_name", track, track->comm);
		}
		g_autofree char *name = name_of(track);
		append_name(out, "thread_name", track, name);
		append_order(out, "thread_sort_index", track, index++);
	}
}
