/*
 * A report that is made in the background for as long as somebody waits for it. Those who ask for the same
 * one share it, and the last few are kept. Any thread.
 */
#pragma once

#include "analysis/reports/report.h"

typedef struct ReportJob ReportJob;

typedef struct {
	/* Guests' jobs have threads of their own, so that the owner never queues behind them. */
	bool is_guest;
	/* A job on an earlier snapshot will do until it is collected, so that polling a growing trace ends.
	 */
	bool takes_earlier;
} ReportAsker;

/* Copies the request. */
ReportJob *report_job_get(const Report *report, const Store *store, const ReportRequest *request,
                          ReportAsker asker);
void report_job_unref(ReportJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReportJob, report_job_unref)

/* The job stops unless this is called again within that time. */
void report_job_renew(ReportJob *job, int64_t duration_us);

/* True once it is done. A job that has stopped never is: get another. */
bool report_job_wait(ReportJob *job, int64_t duration_us);
bool report_job_has_stopped(const ReportJob *job);

/* From 0 to 1. */
double report_job_progress(const ReportJob *job);
const Store *report_job_store(const ReportJob *job);

/* Of a job that is done. The table lives as long as the job. */
const Table *report_job_collect(ReportJob *job, GError **error);
