/* An event class: what its events are called, where they come from and what they hold. */
#pragma once

#include "store/dialect.h"
#include "store/site.h"

typedef struct {
	uint32_t index;
	char *name; /* valid UTF-8; several classes may share one */
	Site site;
	Meaning meaning;
	Type *context, *fields;    /* structures, possibly empty */
	const json_t *environment; /* its CTF trace's env block: an object of strings and integers */
	uint64_t event_count;
} EventClass;

/* From a reader's description: JSON text with name, uri, context and fields. environment is borrowed. */
EventClass *event_class_new(uint32_t index, Cursor description, const json_t *environment, GError **error);
void event_class_free(EventClass *class);

/* Splits a packed payload. */
static inline void event_class_unpack(const EventClass *class, Cursor payload, Value *context, Value *fields)
{
	uint64_t context_size = class->context->member_count ? unpack_count(&payload) : 0;
	*context = (Value){ class->context, unpack_bytes(&payload, context_size) };
	*fields = (Value){ class->fields, payload };
}
