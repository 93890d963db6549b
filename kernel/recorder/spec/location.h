/* A place in the kernel's code that can be probed, and the variables that are known there. */
#pragma once

#include "recorder/spec/ctype.h"

typedef enum {
	HOME_NONE,     /* optimised out */
	HOME_INPUT,    /* the value is input `word` plus offset */
	HOME_MEMORY,   /* that is its address */
	HOME_CONSTANT, /* the value is offset */
} HomeKind;

typedef struct {
	const char *name;
	const CType *type;
	HomeKind home;
	uint8_t word;
	uint8_t high_word; /* the second half of a structure that is passed in two registers */
	int64_t offset;
	bool is_output; /* a system call's pointer that its exit event repeats */
} Variable;

/* Lives in the kernel's arena. */
typedef struct {
	const char *function; /* as the source names it */
	const char *symbol;   /* as the symbol table names the code that holds this place */
	const char *module;   /* NULL for vmlinux */
	uint64_t offset;
	uint64_t address;    /* of the symbol; 0 unless its name is ambiguous */
	uint32_t namesake;   /* how many symbols of this name come before it in its file */
	bool is_entry;       /* the start of real code for the function, so that its return can be probed */
	bool is_inlined;     /* the start of an inlined copy */
	const CType *result; /* NULL if the prototype is not known */
	GArray *variables;   /* Variable: the parameters at an entry, else all that are in scope */
	const char *file;    /* NULL if not known */
	uint32_t line;
} Location;

Location *location_new(Arena *arena, const char *function, const char *module);

/* For sorting an array of Location pointers by function. */
int location_compare(const void *a, const void *b);

/* Gives each variable the home that the calling convention has for it at the function's entry. */
void location_assign_parameters(Location *location);

/* "long do_dup2(struct file *file, int fd)". The caller frees it. */
char *location_prototype(const Location *location);
