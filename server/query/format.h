/* Events and values as JSON, text and CSV. The CLI and the HTTP API both print through these. */
#pragma once

#include "store/store.h"

/* One object, as docs/api.md specifies it, with no line end. */
void format_event_json(GString *out, const Event *event);
void format_value_json(GString *out, Value value);

/* For people: safe on a terminal, integers in the base that the trace asks for, strings in quotes. */
void format_event_text(GString *out, const Event *event);
void format_value_text(GString *out, Value value);

#define FORMAT_CSV_HEADER "rank,time,name,cpu,pid,tid,comm,context,fields"
void format_event_csv(GString *out, const Event *event);

/* Seconds with nine decimals. */
void format_seconds(GString *out, int64_t time_ns);

/* The exact text of a number, as XPath would spell it, or of a string, not escaped. False for any other
 * value. */
bool format_value_exact(GString *out, Value value);
