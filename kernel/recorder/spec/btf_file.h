/* The BTF of vmlinux or of one module. Lookups give NULL or false for a name that this file lacks. */
#pragma once

#include "recorder/spec/location.h"

typedef struct BtfFile BtfFile;

/* path is raw BTF or an ELF file. A module's needs vmlinux's as its base. NULL if there is none. */
BtfFile *btf_file_open(const char *path, BtfFile *base, Arena *arena);
void btf_file_free(BtfFile *file);

/* name is a typedef's, or a tag with its keyword: "struct file". */
const CType *btf_file_type(BtfFile *file, const char *name);
bool btf_file_constant(BtfFile *file, const char *name, int64_t *value);
const CType *btf_file_variable(BtfFile *file, const char *name, bool *is_per_cpu);

/* Fills in the result and the parameters, without their homes. */
bool btf_file_prototype(BtfFile *file, const char *name, Location *location);
