#include "recorder/session/metadata.h"

#include "config.h"
#include "recorder/vm/arch.h"

#include <inttypes.h>
#include <sys/utsname.h>

static void append_text(GString *out, const char *key, const char *text)
{
	g_string_append_printf(out, "\t%s = \"", key);
	for (const char *at = text; *at; at++) {
		if (*at == '"' || *at == '\\')
			g_string_append_c(out, '\\');
		g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : *at);
	}
	g_string_append(out, "\";\n");
}

static void append_trace(GString *out)
{
	g_autofree char *uuid = g_uuid_string_random();
	g_string_append(out, "/* CTF 1.8 */\n\n");
	for (int bits = 8; bits <= 64; bits *= 2)
		g_string_append_printf(
		        out, "typealias integer { size = %d; align = 8; signed = false; } := uint%d_t;\n",
		        bits, bits);
	g_string_append(out, "typealias integer { size = 32; align = 8; signed = true; } := int32_t;\n\n"
	                     "trace {\n\tmajor = 1;\n\tminor = 8;\n");
	append_text(out, "uuid", uuid);
	g_string_append_printf(out,
	                       "\tbyte_order = %s;\n"
	                       "\tpacket.header := struct { uint32_t magic; uint32_t stream_id; };\n"
	                       "};\n\n",
	                       G_BYTE_ORDER == G_LITTLE_ENDIAN ? "le" : "be");
}

static void append_environment(GString *out)
{
	struct utsname system = { 0 };
	uname(&system);
	g_string_append(out, "env {\n");
	append_text(out, "tracer_name", "tracedeck");
	append_text(out, "tracer_version", TD_VERSION);
	append_text(out, "domain", "kernel");
	append_text(out, "sysname", system.sysname);
	append_text(out, "kernel_release", system.release);
	append_text(out, "kernel_version", system.version);
	append_text(out, "architecture", system.machine);
	append_text(out, "hostname", system.nodename);
	if (arch_is_emulated())
		g_string_append(out, "\temulated = 1;\n");
	g_string_append(out, "};\n\n");
}

static void append_clock(GString *out, int64_t offset_ns)
{
	const int64_t second = 1000000000;
	int64_t fraction = (offset_ns % second + second) % second;
	g_autofree char *boot = NULL;
	g_string_append(out, "clock {\n\tname = monotonic;\n");
	if (g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL))
		append_text(out, "uuid", g_strstrip(boot));
	g_string_append_printf(out,
	                       "\tfreq = 1000000000;\n\toffset_s = %" PRId64 ";\n\toffset = %" PRId64 ";\n"
	                       "\tabsolute = true;\n};\n\n"
	                       "typealias integer { size = 64; align = 8; signed = false; "
	                       "map = clock.monotonic.value; } := timestamp_t;\n\n",
	                       (offset_ns - fraction) / second, fraction);
}

static const char stream_layout[] = "\tpacket.context := struct {\n"
                                    "\t\tuint32_t cpu_id;\n"
                                    "\t\tinteger { size = 64; align = 64; signed = false; map = "
                                    "clock.monotonic.value; } timestamp_begin;\n"
                                    "\t\ttimestamp_t timestamp_end;\n"
                                    "\t\tuint64_t events_discarded;\n"
                                    "\t\tuint32_t content_size;\n"
                                    "\t\tuint32_t packet_size;\n"
                                    "\t};\n"
                                    "\tevent.header := struct { uint16_t id; timestamp_t timestamp; };\n"
                                    "\tevent.context := struct {\n"
                                    "\t\tint32_t _pid;\n"
                                    "\t\tint32_t _tid;\n"
                                    "\t\tstring _procname;\n"
                                    "\t\tenum : uint8_t { task, softirq, hardirq, nmi } _context;\n"
                                    "\t};\n";

void metadata_append_start(GString *out, unsigned channel_count, int64_t clock_offset_ns)
{
	append_trace(out);
	append_environment(out);
	append_clock(out, clock_offset_ns);
	g_string_append_printf(out, "%s\n", plan_tsdl_types());
	for (unsigned channel = 0; channel < channel_count; channel++)
		g_string_append_printf(out, "stream {\n\tid = %u;\n%s};\n\n", channel, stream_layout);
}

static void append_scope(GString *out, const char *scope, const char *members)
{
	if (members && *members)
		g_string_append_printf(out, "\t%s := struct {\n%s%s\t};\n", scope, members,
		                       g_str_has_suffix(members, "\n") ? "" : "\n");
}

void metadata_append_event(GString *out, const PlanEvent *event, unsigned id, unsigned channel)
{
	g_string_append(out, "event {\n");
	append_text(out, "name", event->name);
	g_string_append_printf(out, "\tid = %u;\n\tstream_id = %u;\n", id, channel);
	append_text(out, "model.emf.uri", event->uri);
	append_scope(out, "context", event->context_tsdl);
	append_scope(out, "fields", event->fields_tsdl);
	g_string_append(out, "};\n\n");
}
