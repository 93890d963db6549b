/* What a CTF trace's metadata says, whether it was written in TSDL (CTF 1.8) or in JSON (CTF 2). */
#pragma once

#include "base/error.h"
#include "ingest/ctf/clock.h"

#include <jansson.h>

#define CTF_MAX_DEPTH 100
#define CTF_MAX_TYPE_WEIGHT 200000 /* fields and labels in one type, with every alias spelled out */
#define CTF_MAX_PARTS 500000       /* declared in one metadata file; and again once spelled out */

#define CTF_DECLINED TD_ERROR_USAGE /* the error for valid metadata that needs the other reader */

typedef enum {
	CTF_INTEGER,
	CTF_BOOL,
	CTF_BIT_ARRAY, /* a bit map if it has labels, whose ranges are then of bit numbers */
	CTF_REAL,
	CTF_VARINT,
	CTF_STRING, /* up to a zero */
	CTF_TEXT,   /* of a given number of bytes */
	CTF_STRUCT,
	CTF_VARIANT,
	CTF_ARRAY,
	CTF_OPTION,
} CtfKind;

/* What a field of a header tells the reader. */
typedef enum {
	CTF_ROLE_NONE,
	CTF_ROLE_MAGIC,
	CTF_ROLE_UUID,
	CTF_ROLE_STREAM_CLASS,
	CTF_ROLE_STREAM,
	CTF_ROLE_PACKET_BITS,
	CTF_ROLE_CONTENT_BITS,
	CTF_ROLE_CLOCK,
	CTF_ROLE_END_CLOCK,
	CTF_ROLE_LOST_EVENTS,
	CTF_ROLE_SEQUENCE,
	CTF_ROLE_EVENT_CLASS,
	CTF_ROLE_CPU,
	CTF_ROLE_COUNT,
} CtfRole;

/* In the order in which they are read. */
typedef enum {
	CTF_PACKET_HEADER,
	CTF_PACKET_CONTEXT,
	CTF_EVENT_HEADER,
	CTF_COMMON_CONTEXT,
	CTF_OWN_CONTEXT,
	CTF_PAYLOAD,
	CTF_SCOPE_COUNT,
	CTF_RELATIVE = CTF_SCOPE_COUNT, /* from the structure that holds the field */
	CTF_NEAREST,                    /* from the nearest structure that has the first name */
} CtfScope;

typedef enum {
	CTF_TRACE_ORDER,
	CTF_LITTLE_ENDIAN,
	CTF_BIG_ENDIAN,
} CtfByteOrder;

/* Where an earlier field is. A NULL name goes up one structure. */
typedef struct {
	CtfScope origin;
	const char **names;
	uint32_t name_count;
} CtfPath;

typedef struct {
	const char *name;
	uint64_t low, high; /* inclusive; two's complement if signed */
} CtfRange;

typedef struct {
	const CtfRange *items;
	uint32_t count;
} CtfRanges;

typedef struct CtfField CtfField;

typedef struct {
	const char *name;
	const char *spelling; /* in TSDL, the name with any leading underscore */
	const CtfField *field;
	CtfRanges selectors; /* of a variant's member; if there are no items, its name is the selector's label
	                      */
} CtfMember;

struct CtfField {
	CtfKind kind;
	CtfRole role;
	CtfByteOrder byte_order;
	bool is_signed, is_enum, is_character, has_reversed_bits;
	uint8_t bits; /* of a number, or of a string's code unit */
	uint8_t base;
	uint32_t align_bits;
	uint32_t line;
	const char *clock_name;
	CtfRanges labels; /* those of one name are neighbours; for an option, the values that select it */
	const CtfMember *members;
	uint32_t member_count;
	const CtfField *item;
	uint64_t length;
	const CtfPath *path; /* to the length or the selector; NULL if the length is fixed */
	uint32_t depth, weight;
};

typedef struct {
	uint64_t id;
	const CtfClock *clock;
	const CtfField *packet_context, *event_header, *common_context;
	uint32_t line;
} CtfStreamClass;

typedef struct {
	uint64_t id, stream_class_id;
	const char *name, *uri;
	const CtfField *own_context, *payload;
	uint32_t line;
} CtfEventClass;

/* Owns all that it points to. Any field of a scope may be NULL. */
typedef struct {
	bool is_big_endian, has_uuid;
	uint8_t uuid[16];
	const char *uid; /* what the chunks of one trace share, or NULL */
	json_t *environment;
	const CtfField *packet_header;
	GHashTable *clocks; /* by what the metadata calls them */
	GArray *stream_classes, *event_classes;
	GPtrArray *remarks; /* phrases about what was wrong but could be made good */
	GPtrArray *memory;
	GStringChunk *texts;
	uint64_t part_count;
} CtfDescription;

CtfDescription *ctf_description_new(void);
void ctf_description_free(CtfDescription *description);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfDescription, ctf_description_free)

/* The rest is for the parsers. Their errors and remarks are phrases that start with the line. */

bool ctf_fail(GError **error, TdError code, uint32_t line, const char *format, ...) G_GNUC_PRINTF(4, 5);
void ctf_remark(CtfDescription *description, uint32_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Copies that live as long as the description. */
void *ctf_keep(CtfDescription *description, const void *bytes, size_t size);
const char *ctf_keep_text(CtfDescription *description, const char *text);

/* Counts one more declared thing, and fails past the limit. */
bool ctf_count_part(CtfDescription *description, uint32_t line, GError **error);
bool ctf_check_depth(uint32_t depth, uint32_t line, GError **error);

/* Checks a field whose parts are complete, works out its alignment, and keeps it. */
const CtfField *ctf_add_field(CtfDescription *description, CtfField field, GError **error);

/* Keeps a clock. An offset that 64 bits of nanoseconds cannot hold is dropped, with a remark. */
const CtfClock *ctf_add_clock(CtfDescription *description, const char *id, CtfClock clock, int64_t seconds,
                              __int128 cycles, uint32_t line, GError **error);

void ctf_set_uuid(CtfDescription *description, const uint8_t uuid[16]);
