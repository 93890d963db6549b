/* Shorthands for jansson. Each takes a NULL object, and borrows what it returns. */
#pragma once

#include <jansson.h>

/* NULL if the member is missing or no string. */
static inline const char *json_get_text(const json_t *object, const char *name)
{
	return json_string_value(json_object_get(object, name));
}

/* 0 if the member is missing or no integer. */
static inline json_int_t json_get_integer(const json_t *object, const char *name)
{
	return json_integer_value(json_object_get(object, name));
}
