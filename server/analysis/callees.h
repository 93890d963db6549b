/* Gives each function, system call and interrupt that is entered a number in a chronicle. */
#pragma once

#include "analysis/chronicle.h"

typedef struct {
	GArray *by_class; /* for the classes that name one callee; 0 until it is entered */
	GHashTable *by_fields;
} Callees;

void callees_init(Callees *callees);
void callees_clear(Callees *callees);

/* Tells apart the interrupts or system calls of one class. Devices that share a line differ in name. */
uint64_t callees_number(const Event *entry);

uint32_t callees_look_up(Callees *callees, Chronicle *chronicle, const Frame *frame, const Event *entry);

/* 0 unless the class names one callee, which has been entered. */
static inline uint32_t callees_of_class(const Callees *callees, uint32_t class_index)
{
	return class_index < callees->by_class->len ? g_array_index(callees->by_class, uint32_t, class_index)
	                                            : 0;
}

static inline uint32_t callees_find(Callees *callees, Chronicle *chronicle, const Frame *frame,
                                    const Event *entry)
{
	uint32_t known = callees_of_class(callees, frame->class_index);
	return known ? known : callees_look_up(callees, chronicle, frame, entry);
}
