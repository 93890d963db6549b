/* An input is a marker's format, and its lines are the arguments of `tracedeck mark`. */
#include "fuzz.h"
#include "recorder/markers/format.h"

static void check_format(const char *text, bool in_program)
{
	g_auto(MarkerFormat) format = { 0 };
	GError *error = NULL;
	if (!fuzz_outcome(marker_format_parse(&format, text, in_program, &error), &error))
		return;
	g_assert_cmpuint(format.layout.field_count, <=, TD_MAX_MARKER_FIELDS);
	for (unsigned i = 0; i < format.layout.field_count; i++)
		g_assert(format.layout.fields[i].kind != TD_MARKER_REAL || in_program);
	fuzz_check_declaration(&(PlanEvent){ .name = "mark", .uri = "", .fields_tsdl = format.fields_tsdl });
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	g_autofree char *text =
	        g_strndup((const char *)bytes, MIN(size, sizeof((struct td_marker_site){ 0 }.format) - 1));
	check_format(text, true);
	check_format(text, false);

	GError *error = NULL;
	fuzz_outcome(marker_check_name(text, &error), &error);
	g_auto(GStrv) pairs = g_strsplit(text, "\n", 0);
	__u64 values[TD_MAX_MARKER_FIELDS];
	g_autofree char *made = marker_format_from_pairs(pairs, values, &error);
	if (fuzz_outcome(made, &error))
		check_format(made, true);
	return 0;
}
