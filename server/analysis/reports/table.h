/* A report's rows, in order. With a limit it holds only the first so many, however many are added. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

typedef enum {
	CELL_TEXT,
	CELL_ID, /* of a thread, process or CPU */
	CELL_RANK,
	CELL_TIME,
	CELL_COUNT,
	CELL_BYTES,
	CELL_DURATION,
	CELL_SHARE,
	CELL_LIST, /* JSON text */
} CellKind;

typedef struct {
	const char *member; /* NULL ends a list of columns */
	CellKind kind;
	bool is_detail; /* left out of text and CSV; such columns come last */
} TableColumn;

// clang-format off
#define COLUMN(name, cells) { .member = (name), .kind = (cells) }
#define DETAIL(name, cells) { .member = (name), .kind = (cells), .is_detail = true }
// clang-format on

#define CELL_NONE INT64_MIN

typedef union {
	int64_t number; /* CELL_NONE if it is not known */
	double share;
	const char *text; /* NULL if it is not known */
} Cell;

typedef struct {
	const char *member; /* NULL keeps the order in which rows are added, as equal rows do */
	bool is_reversed;   /* else amounts go from the largest down, and all else goes up */
	uint64_t limit;     /* 0 for none */
} TableOrder;

typedef struct Table Table;

/* Fails if there is no column to sort by. columns must outlive the table. */
Table *table_new(const TableColumn *columns, TableOrder order, GError **error);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* A cell for each column. Text is copied. */
void table_add(Table *table, const Cell *cells);

/* The same from an object's members, which it frees. */
void table_add_json(Table *table, json_t *row);

/*
 * An empty table for rows that come after those of whole so far. Any thread may make and fill one, while
 * another adds to whole.
 */
Table *table_new_part(const Table *whole);

/* Adds its rows, and frees it. */
void table_add_part(Table *table, Table *part);

/* A sentence about what the rows leave out or should be read with. */
void table_note(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts the rows in order. The functions below come after it. */
void table_finish(Table *table);

const TableColumn *table_columns(const Table *table);
const GPtrArray *table_notes(const Table *table);
uint64_t table_added_count(const Table *table);
size_t table_row_count(const Table *table);
const Cell *table_row(const Table *table, size_t index);

/* NULL if there is no such column. */
const Cell *table_cell(const Table *table, size_t index, const char *member);

const char *cell_kind_name(CellKind kind);

static inline bool cell_is_text(CellKind kind)
{
	return kind == CELL_TEXT || kind == CELL_LIST;
}

static inline bool cell_is_known(Cell cell, CellKind kind)
{
	return cell_is_text(kind) ? cell.text != NULL : kind == CELL_SHARE || cell.number != CELL_NONE;
}
