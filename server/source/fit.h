/* How well a call or definition in the source agrees with an event's fields. Positive is for, negative
 * against. */
#pragma once

#include "source/span.h"
#include "store/value.h"

typedef struct {
	Span header;      /* the file that declares the tracepoint; may be empty */
	Span declaration; /* the arguments of its TRACE_EVENT */
	Span file;        /* the file of the call */
} FitContext;

/* Compares the constants among a tracepoint call's arguments with the fields that they become. */
int fit_call(Value fields, Span arguments, const FitContext *context);

/* Compares the parameters of a SYSCALL_DEFINE with the fields' names, in order. */
int fit_syscall(Value fields, Span arguments);
