/* The key of an event or list item: the values of one or more fields, such as "table" or "$pid fd". */
#pragma once

#include "store/store.h"

typedef struct Key Key;

Key *key_parse(const char *text, GError **error);
void key_free(Key *key);

typedef enum {
	KEY_IDENTITY, /* equal for equal values, whatever their type or base */
	KEY_DISPLAY,  /* as the fields' own text, joined by colons */
} KeyForm;

/*
 * Replaces out with the key's text; false if a field is missing. A field is looked for in item, unless that
 * is NULL, and then in the event. A NULL key gives empty text.
 */
bool key_text(const Key *key, const Event *event, const Value *item, KeyForm form, GString *out);

/* The name of its first part, if that is a built-in number or a field at the top; else NULL. */
const char *key_plain_name(const Key *key);

/* The value of the key's first field, whatever its type. */
bool key_value(const Key *key, const Event *event, Value *value);
