#include "ingest/ctf/family.h"

#include "base/paths.h"
#include "ingest/ctf/metadata.h"

#include <inttypes.h>

void plan_set_init(PlanSet *set)
{
	*set = (PlanSet){ g_ptr_array_new_with_free_func((GDestroyNotify)trace_plan_free),
		          g_ptr_array_new() };
}

void plan_set_clear(PlanSet *set)
{
	g_ptr_array_unref(set->plans);
	g_ptr_array_unref(set->events);
}

static void family_free(void *data)
{
	Family *family = data;
	g_ptr_array_unref(family->traces);
	g_free(family->metadata_path);
	ctf_description_free(family->description);
	g_free(family);
}

static bool compile(Family *family, PlanSet *set, GError **error)
{
	TracePlan *plan = trace_plan_new(g_steal_pointer(&family->description), error);
	if (!plan)
		return false;
	family->plan = plan;
	family->first_class_number = set->events->len;
	g_ptr_array_add(set->plans, plan);
	for (uint32_t i = 0; i < plan->event_count; i++)
		g_ptr_array_add(set->events, &plan->events[i]);
	return true;
}

static void refuse(const Family *family, const GError *cause, GArray *refusals)
{
	bool is_declined = cause->code == CTF_DECLINED;
	const char *remedy = is_declined                     ? "leave out --reader direct"
	                     : cause->code == TD_ERROR_LIMIT ? "that is past one of tracedeck's limits"
	                                                     : "mend that file or copy the trace again";
	for (unsigned i = 0; i < family->traces->len; i++) {
		Refusal refusal = { family->traces->pdata[i], NULL, is_declined };
		td_fail(&refusal.error, is_declined ? TD_ERROR_INPUT : cause->code, "cannot read %s (%s); %s",
		        family->metadata_path, cause->message, remedy);
		g_array_append_val(refusals, refusal);
	}
}

static Family *family_new(const CtfTrace *trace)
{
	Family *family = g_new0(Family, 1);
	family->traces = g_ptr_array_new();
	g_ptr_array_add(family->traces, (void *)trace);
	family->metadata_path = g_build_filename(trace->folder, "metadata", NULL);
	stat(family->metadata_path, &family->metadata_status);
	return family;
}

static unsigned class_count(const Family *family)
{
	return family->description->stream_classes->len + family->description->event_classes->len;
}

/* Metadata only grows, so the chunk that declares the most speaks for all. Frees chunk. */
static void adopt(Family *family, Family *chunk)
{
	g_ptr_array_add(family->traces, chunk->traces->pdata[0]);
	if (class_count(chunk) > class_count(family)) {
		Family earlier = *family;
		*family = *chunk;
		family->traces = earlier.traces;
		earlier.traces = chunk->traces;
		*chunk = earlier;
	}
	family_free(chunk);
}

static GPtrArray *read_families(const TraceFiles *files, const ReadOptions *options, GArray *refusals)
{
	GPtrArray *families = g_ptr_array_new_with_free_func(family_free);
	g_autoptr(GHashTable) by_uid = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (unsigned i = 0; i < files->traces->len; i++) {
		Family *family = family_new(files->traces->pdata[i]);
		g_autoptr(GError) cause = NULL;
		bool is_awaited = options->follow && family->metadata_status.st_size == 0;
		if (!is_awaited &&
		    !(family->description = ctf_metadata_read(family->metadata_path, &cause))) {
			refuse(family, cause, refusals);
			family_free(family);
			continue;
		}
		const char *uid = is_awaited ? NULL : family->description->uid;
		g_autofree char *key = uid ? g_strdup_printf("%s %" PRId64, uid,
		                                             options->offsets_ns ? options->offsets_ns[i] : 0)
		                           : NULL;
		Family *earlier = key ? g_hash_table_lookup(by_uid, key) : NULL;
		if (earlier)
			adopt(earlier, family);
		else
			g_ptr_array_add(families, family);
		if (key && !earlier)
			g_hash_table_insert(by_uid, g_steal_pointer(&key), family);
	}
	return families;
}

GPtrArray *families_open(const TraceFiles *files, const ReadOptions *options, PlanSet *set, GArray *refusals,
                         GPtrArray *remarks)
{
	GPtrArray *families = read_families(files, options, refusals);
	for (unsigned i = 0; i < families->len;) {
		Family *family = families->pdata[i];
		g_autoptr(GError) cause = NULL;
		if (family->description && !compile(family, set, &cause)) {
			refuse(family, cause, refusals);
			g_ptr_array_remove_index(families, i);
			continue;
		}
		const GPtrArray *phrases = family->plan ? family->plan->description->remarks : NULL;
		const char *name = family->metadata_path + strlen(files->folder);
		for (unsigned j = 0; phrases && j < phrases->len; j++)
			g_ptr_array_add(remarks, g_strdup_printf("in %s at %s", name + strspn(name, "/"),
			                                         (char *)phrases->pdata[j]));
		i++;
	}
	return families;
}

bool family_reload(Family *family, PlanSet *set)
{
	struct stat now, *then = &family->metadata_status;
	if (stat(family->metadata_path, &now) != 0 ||
	    (now.st_ino == then->st_ino && now.st_size == then->st_size &&
	     timespec_ns(now.st_mtim) == timespec_ns(then->st_mtim)))
		return false;
	*then = now;
	return (family->description = ctf_metadata_read(family->metadata_path, NULL)) &&
	       compile(family, set, NULL);
}

bool families_admit(GPtrArray *families, const CtfTrace *trace, PlanSet *set)
{
	Family *family = family_new(trace);
	family->description = ctf_metadata_read(family->metadata_path, NULL);
	const char *uid = family->description ? family->description->uid : NULL;
	for (unsigned i = 0; uid && i < families->len; i++) {
		Family *earlier = families->pdata[i];
		if (!earlier->plan || g_strcmp0(earlier->plan->description->uid, uid) != 0)
			continue;
		/* From now on it is this chunk's metadata that grows. */
		g_ptr_array_add(earlier->traces, (void *)trace);
		g_free(earlier->metadata_path);
		earlier->metadata_path = g_steal_pointer(&family->metadata_path);
		family_free(family);
		return true;
	}
	bool is_read = family->description && compile(family, set, NULL);
	if (is_read)
		g_ptr_array_add(families, family);
	else
		family_free(family);
	return is_read;
}
