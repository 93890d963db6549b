/* Tables that answer where the time went. docs/reports.md describes each. Any thread. */
#pragma once

#include "analysis/reports/table.h"
#include "base/progress.h"
#include "store/store.h"

typedef struct {
	int64_t begin_ns, end_ns; /* both included */
	int64_t tid;              /* ID_NONE for all threads */
	TableOrder order;         /* without a member, the report's own */
	const char *start, *stop; /* for latency: two filters */
	const char *key;          /* and the fields that join them; may be NULL */
	const char *stop_key;     /* where the stop names them otherwise; may be NULL */
	const char *from;         /* for profile: "calls", "samples" or NULL */
	uint32_t width;     /* for critical-path: join what is under this part of the span; 0 for nothing */
	Progress *progress; /* may be NULL; a report that it stops is not whole */
} ReportRequest;

typedef struct {
	const char *name;
	const char *by; /* tells it from the others of its name; may be NULL */
	const TableColumn *columns;
	const char *order; /* the member to sort by; NULL to keep the rows as they are added */
	/* Fails, naming them, if the trace lacks the events that it needs. NULL if any trace will do. */
	bool (*check)(const Store *store, GError **error);
	bool (*fill)(const Store *store, const ReportRequest *request, Table *table, GError **error);
} Report;

/* Each is a list of the reports of one name that ends with an empty entry. The first is the default. */
extern const Report reports_events[], reports_cpu[], reports_syscalls[], reports_irq[], reports_wakeup[],
        reports_latency[], reports_blocking[], reports_critical_path[], reports_ipc[], reports_profile[],
        reports_memory[], reports_files[];

/* All of those; NULL-terminated. */
extern const Report *const report_kinds[];

/* by may be NULL. */
const Report *report_find(const char *name, const char *by, GError **error);

/* A finished table. */
Table *report_make(const Report *report, const Store *store, const ReportRequest *request, GError **error);
