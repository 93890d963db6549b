/* Tables that answer where the time went. docs/reports.md describes each. */
#pragma once

#include "store/store.h"

typedef struct {
	int64_t begin_ns, end_ns; /* both included */
	int64_t tid;              /* ID_NONE for all threads */
	const char *start, *stop,
	        *key; /* for latency: two filters, and the fields that join them (may be NULL) */
} ReportRequest;

typedef enum {
	CELL_TEXT,
	CELL_NUMBER,
	CELL_DURATION,
	CELL_SHARE,
} CellKind;

typedef struct {
	const char *member; /* of each row; NULL ends a list of columns */
	CellKind kind;
} ReportColumn;

typedef struct {
	const char *name;
	const ReportColumn *columns; /* what text and CSV show; JSON rows may hold more */
	/* A list of objects. If the trace lacks the events that it needs, the error names them. */
	json_t *(*make)(const Store *store, const ReportRequest *request, GError **error);
} Report;

extern const Report report_events, report_cpu, report_syscalls, report_irq, report_wakeup, report_latency,
        report_blocking, report_critical_path;

const Report *report_find(const char *name, GError **error);

void report_write_text(GString *out, const Report *report, const json_t *rows);
void report_write_csv(GString *out, const Report *report, const json_t *rows);
