#include "recorder/vm/job.h"

#include "base/fd.h"

enum {
	MAX_FRAME_BYTES = 16 << 20
};

/* Byte strings throughout, since paths, arguments and variables need not be UTF-8. */
#define JOB_TYPE "(aayaayayayayayayaayaayay)"
#define JOB_FORMAT "(^aay^aay^ay^ay^ay^ay^ay^aay^aay@ay)"

bool frame_send(int fd, FrameKind kind, int value, const void *data, size_t size)
{
	FrameHeader header = { kind, value, size };
	g_autoptr(GByteArray) frame = g_byte_array_sized_new(sizeof header + size);
	g_byte_array_append(frame, (const guint8 *)&header, sizeof header);
	g_byte_array_append(frame, data, size);
	return fd_write_all(fd, frame->data, frame->len);
}

char *frame_receive(int fd, FrameHeader *header)
{
	if (!fd_read_all(fd, header, sizeof *header) || header->size > MAX_FRAME_BYTES)
		return NULL;
	g_autofree char *data = g_malloc0(header->size + 1);
	return fd_read_all(fd, data, header->size) ? g_steal_pointer(&data) : NULL;
}

void job_clear(Job *job)
{
	g_strfreev(job->argv);
	g_strfreev(job->environment);
	g_free(job->working_folder);
	g_free(job->cache_folder);
	g_free(job->modules_folder);
	g_free(job->headers_folder);
	g_free(job->recorder_module);
	g_strfreev(job->writable);
	g_strfreev(job->modules);
}

bool job_send(int fd, const Job *job)
{
	GVariant *settings =
	        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, &job->settings, sizeof job->settings, 1);
	g_autoptr(GVariant) packed = g_variant_ref_sink(
	        g_variant_new(JOB_FORMAT, job->argv, job->environment, job->working_folder, job->cache_folder,
	                      job->modules_folder, job->headers_folder, job->recorder_module, job->writable,
	                      job->modules, settings));
	return frame_send(fd, FRAME_JOB, 0, g_variant_get_data(packed), g_variant_get_size(packed));
}

bool job_receive(int fd, Job *job)
{
	FrameHeader header;
	g_autofree char *data = frame_receive(fd, &header);
	if (!data || header.kind != FRAME_JOB)
		return false;
	g_autoptr(GVariant) packed = g_variant_ref_sink(
	        g_variant_new_from_data(G_VARIANT_TYPE(JOB_TYPE), data, header.size, false, NULL, NULL));
	g_autoptr(GVariant) settings = NULL;
	g_variant_get(packed, JOB_FORMAT, &job->argv, &job->environment, &job->working_folder,
	              &job->cache_folder, &job->modules_folder, &job->headers_folder, &job->recorder_module,
	              &job->writable, &job->modules, &settings);
	if (g_variant_get_size(settings) != sizeof job->settings)
		return false;
	g_variant_store(settings, &job->settings);
	return true;
}
