/* Writes events and trace text into a $data document. */
#pragma once

#include "analysis/dictionary.h"

typedef struct {
	GString *out;
	const Store *store;
	const Dictionary *dictionary;
	GHashTable *entries; /* the FieldEntry, or NULL, of each Type met so far */
	const char *fields;  /* NULL, or the only field names to write, separated by spaces */
} DataWriter;

/* Appends ` name="value"`. Text is escaped, and what XML cannot hold becomes U+FFFD. NULL appends nothing. */
void data_write_attribute(DataWriter *writer, const char *name, const char *text);
void data_write_number(DataWriter *writer, const char *name, int64_t value);
void data_write_id(DataWriter *writer, const char *name, int64_t id); /* nothing for ID_NONE */

/* A whole <event> element. attributes is NULL or finished markup for its start tag: ` role="entry"`. */
void data_write_event(DataWriter *writer, const Event *event, const char *attributes);

/* An <item> element for one item of the event's list at path. */
void data_write_item(DataWriter *writer, const Event *event, const char *path, Value item,
                     const char *attributes);

/* True once the document is past its limit. Writing then does nothing, and the render is refused. */
bool data_is_full(const DataWriter *writer);

#define DATA_MAX_BYTES (8 << 20)
