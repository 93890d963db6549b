#include "recorder/session/status.h"

#include "recorder/session/metadata.h"

#define REASON "\t\tenum : uint8_t { request, \"event\", signal, exit, duration, size, error } _reason;\n"
#define CHANNEL "\t\tchannel_t _channel;\n"

static const struct {
	const char *name;
	const char *fields;
	const char *description;
} classes[TD_STATUS_EVENTS] = {
	[TD_EVENT_START] = { "tracedeck_start", REASON, "The recording starts." },
	[TD_EVENT_STOP] = { "tracedeck_stop", REASON, "The recording stops." },
	[TD_EVENT_OVERFLOW] = { "tracedeck_overflow", CHANNEL,
	                        "This CPU's buffer for the channel is full: its events are lost from here "
	                        "on." },
	[TD_EVENT_RESUME] = { "tracedeck_resume", CHANNEL "\t\tuint64_t _lost;\n",
	                      "This CPU's buffer for the channel has room again, after losing this many "
	                      "events." },
	[TD_EVENT_ERROR] = { "tracedeck_error", "\t\tstring _message;\n",
	                     "Something went wrong with the recording." },
	[TD_EVENT_FLUSH] = { "tracedeck_flush", REASON, "What the buffers hold is written to the disk." },
	[TD_EVENT_FILTER] = { "tracedeck_filter", "\t\tstring _change;\n\t\tstring _subject;\n",
	                      "From here on, a process or some events are recorded, or no longer are." },
	[TD_EVENT_MISSED] = { "tracedeck_missed", "\t\tuint64_t _count;\n\t\tstring _probe;\n",
	                      "A probe could not run on this many hits since it was last reported." },
};

void status_declare(GString *metadata, const GPtrArray *channels)
{
	g_string_append(metadata, "typealias enum : uint8_t {");
	for (guint i = 0; i < channels->len; i++)
		g_string_append_printf(metadata, "%s \"%s\"", i ? "," : "", (const char *)channels->pdata[i]);
	g_string_append(metadata, " } := channel_t;\n\n");

	for (unsigned id = 0; id < TD_STATUS_EVENTS; id++) {
		PlanEvent event = { .name = (char *)classes[id].name,
			            .uri = "tracedeck:other",
			            .fields_tsdl = (char *)classes[id].fields };
		metadata_append_event(metadata, &event, id, TD_STATUS_CHANNEL);
	}
}

bool status_save_dictionary(Output *output, GError **error)
{
	g_autoptr(GString) text = g_string_new("<dictionary>\n");
	for (unsigned id = 0; id < TD_STATUS_EVENTS; id++)
		g_string_append_printf(
		        text, "  <event name=\"%s\">\n    <description>%s</description>\n  </event>\n",
		        classes[id].name, classes[id].description);
	g_string_append(text, "</dictionary>\n");
	return output_save(output, "dictionary/recorder.xml", text, error);
}

static void add_bytes(struct td_status_request *request, const void *bytes, size_t size)
{
	memcpy(request->payload + request->size, bytes, size);
	request->size += size;
}

static void add_text(struct td_status_request *request, const char *text)
{
	add_bytes(request, text, strnlen(text, TD_MAX_STATUS_BYTES / 2 - 1));
	add_bytes(request, "", 1);
}

void status_error(Device *device, const char *message)
{
	struct td_status_request request = { .event = TD_EVENT_ERROR };
	add_text(&request, message);
	device_must(device, TD_WRITE_STATUS, (uintptr_t)&request);
}

void status_flush(Device *device, enum td_reason reason)
{
	struct td_status_request request = { .event = TD_EVENT_FLUSH, .size = 1, .payload = { reason } };
	device_must(device, TD_WRITE_STATUS, (uintptr_t)&request);
}

void status_filter(Device *device, const char *change, const char *subject)
{
	struct td_status_request request = { .event = TD_EVENT_FILTER };
	add_text(&request, change);
	add_text(&request, subject);
	device_must(device, TD_WRITE_STATUS, (uintptr_t)&request);
}

void status_missed(Device *device, const char *probe, uint64_t count)
{
	struct td_status_request request = { .event = TD_EVENT_MISSED };
	add_bytes(&request, &count, sizeof count);
	add_text(&request, probe);
	device_must(device, TD_WRITE_STATUS, (uintptr_t)&request);
}
