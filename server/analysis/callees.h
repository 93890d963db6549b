/* Gives each function, system call and interrupt that is entered a number in a chronicle. */
#pragma once

#include "analysis/chronicle.h"

typedef struct {
	GArray *by_class; /* for the classes that name one callee; 0 until it is entered */
	GHashTable *by_fields;
} Callees;

void callees_init(Callees *callees);
void callees_clear(Callees *callees);

uint32_t callees_look_up(Callees *callees, Chronicle *chronicle, const Frame *frame, const Event *entry);

static inline uint32_t callees_find(Callees *callees, Chronicle *chronicle, const Frame *frame,
                                    const Event *entry)
{
	uint32_t known = frame->class_index < callees->by_class->len
	                         ? g_array_index(callees->by_class, uint32_t, frame->class_index)
	                         : 0;
	return known ? known : callees_look_up(callees, chronicle, frame, entry);
}
