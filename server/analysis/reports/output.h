/* A finished table as text, CSV or JSON. */
#pragma once

#include "analysis/reports/table.h"

#include <stdio.h>

/* Where output goes: into text, which is emptied into file now and then unless that is NULL. */
typedef struct {
	GString *text;
	FILE *file;
} TableOutput;

/* Times are written from origin_ns on, as --begin takes them. */
void table_write_text(TableOutput out, const Table *table, int64_t origin_ns);

/* The histogram and the worst cases of each row that has them. */
void table_write_distributions(TableOutput out, const Table *table);

void table_write_csv(TableOutput out, const Table *table);

/* A list of objects. */
void table_write_json(TableOutput out, const Table *table);
