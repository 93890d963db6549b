#include "recorder/spec/plan_point.h"

void plan_event_free(PlanEvent *event)
{
	g_free(event->name);
	g_free(event->uri);
	g_free(event->channel);
	g_free(event->context_tsdl);
	g_free(event->fields_tsdl);
	g_free(event->marked_fields_tsdl);
	g_free(event->dictionary);
	g_clear_pointer(&event->program, g_array_unref);
	g_free(event);
}

void plan_point_free(PlanPoint *point)
{
	g_free(point->origin);
	g_free(point->symbol);
	g_free(point->module);
	g_array_unref(point->prologue);
	g_ptr_array_unref(point->events);
	g_free(point);
}

const char *plan_tsdl_types(void)
{
#define INTEGER(name, bits, is_signed, base)                                                                 \
	"typealias integer { size = " #bits "; align = 8; signed = " #is_signed "; base = " #base            \
	"; } := td_" #name #bits ";\n"
#define INTEGERS(bits)                                                                                       \
	INTEGER(u, bits, false, 10)                                                                          \
	INTEGER(s, bits, true, 10)                                                                           \
	INTEGER(x, bits, false, 16) INTEGER(o, bits, false, 8) INTEGER(b, bits, false, 2)
	/* clang-format off */
	return INTEGERS(8) INTEGERS(16) INTEGERS(32) INTEGERS(64)
	       "typealias integer { size = 8; align = 8; signed = false; encoding = UTF8; } := td_char;\n"
	       "typealias enum : td_u8 { unreadable = 0, truncated = 1, more = 2 } := td_problem;\n";
	/* clang-format on */
}

void plan_append_marks_tsdl(GString *tsdl, const char *labels)
{
	g_string_append_printf(
	        tsdl,
	        "\t\ttd_u8 __marks_length;\n"
	        "\t\tstruct { enum : td_u8 { %s } _field; td_problem _problem; "
	        "td_u8 __item_length; td_u16 _item[__item_length]; } _marks[__marks_length];\n",
	        labels);
}
