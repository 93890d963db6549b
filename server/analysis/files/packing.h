/* Descriptor tables as bytes, for this build. */
#pragma once

#include "analysis/files/tables.h"

void tables_pack(const FileTables *tables, GString *out);

/* Into empty tables. */
void tables_unpack(FileTables *into, Cursor bytes);
