/* How both readers describe an event class to the store. Each function takes over the JSON it is given. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

json_t *class_json_plain(const char *kind);
json_t *class_json_integer(bool is_signed, int bits, int base, json_t *labels); /* labels may be NULL */
json_t *class_json_bit_array(int bits, json_t *flags);                          /* and so may flags */
json_t *class_json_real(int bits);
json_t *class_json_container(const char *kind, json_t *item);
json_t *class_json_compound(const char *kind, json_t *members);

/* These two append to a list that stays the caller's. */
void class_json_add_label(json_t *labels, const char *name, uint64_t low, uint64_t high);
void class_json_add_member(json_t *members, const char *name, json_t *type);

/* The text for event_class_new(), from the members of the context and of the fields. */
char *class_json_event(const char *name, const char *uri, json_t *context, json_t *fields);
