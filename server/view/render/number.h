/* Integers of $data, which XPath's doubles cannot hold, and the forms that people read them in. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Wide enough for signed and unsigned 64-bit values and their differences. */
typedef __int128 Wide;

/* Decimal or 0x..., with an optional sign and blanks around it. */
bool number_parse(const char *text, Wide *value);

/* Each gives back a copy of any text that is not a number. */
char *number_decimal(const char *text);
char *number_hex(const char *text);
char *number_octal(const char *text);
char *number_duration(const char *nanoseconds);
char *number_size(const char *bytes);

/* "ENOENT" for -2; any other value as it is. */
char *number_errno(const char *text);

/* "No such file or directory" for -2; empty for a value that is no error. */
char *number_errno_text(const char *text);

/* names is a list such as "O_WRONLY=1/3 O_CREAT=0x40": NAME=BITS, or NAME=VALUE/MASK. */
char *number_flags(const char *text, const char *names);
