/* A finished report as the page reads it. */
#pragma once

#include "analysis/reports/report.h"

/* Appends a JSON object of the rows with their columns, order, notes and total. */
void report_write_answer(GString *out, const Report *report, const Store *store, const Table *table);
