/* What TSDL leaves to convention: the meaning of some fields' names, and the types that C programmers expect.
 */
#include "ingest/ctf/tsdl.h"

#define POINTER_SIZED 0

static const struct {
	const char *names; /* each between bars */
	CtfKind kind;
	bool is_signed;
	uint8_t bits;
} c_types[] = {
	{ "|uint8_t|u8|unsigned char|bool|_Bool|", CTF_INTEGER, false, 8 },
	{ "|uint16_t|u16|unsigned short|", CTF_INTEGER, false, 16 },
	{ "|uint32_t|u32|unsigned|unsigned int|uid_t|gid_t|", CTF_INTEGER, false, 32 },
	{ "|uint64_t|u64|unsigned long long|", CTF_INTEGER, false, 64 },
	{ "|size_t|uintptr_t|unsigned long|void *|", CTF_INTEGER, false, POINTER_SIZED },
	{ "|int8_t|s8|char|signed char|", CTF_INTEGER, true, 8 },
	{ "|int16_t|s16|short|", CTF_INTEGER, true, 16 },
	{ "|int32_t|s32|int|pid_t|", CTF_INTEGER, true, 32 },
	{ "|int64_t|s64|long long|", CTF_INTEGER, true, 64 },
	{ "|ssize_t|intptr_t|ptrdiff_t|off_t|long|", CTF_INTEGER, true, POINTER_SIZED },
	{ "|float|", CTF_REAL, false, 32 },
	{ "|double|", CTF_REAL, false, 64 },
};

static const struct {
	const char *name;
	CtfScope scope;
	CtfRole role;
} named_roles[] = {
	{ "magic", CTF_PACKET_HEADER, CTF_ROLE_MAGIC },
	{ "uuid", CTF_PACKET_HEADER, CTF_ROLE_UUID },
	{ "stream_id", CTF_PACKET_HEADER, CTF_ROLE_STREAM_CLASS },
	{ "stream_instance_id", CTF_PACKET_HEADER, CTF_ROLE_STREAM },
	{ "timestamp_begin", CTF_PACKET_CONTEXT, CTF_ROLE_CLOCK },
	{ "timestamp_end", CTF_PACKET_CONTEXT, CTF_ROLE_END_CLOCK },
	{ "packet_size", CTF_PACKET_CONTEXT, CTF_ROLE_PACKET_BITS },
	{ "content_size", CTF_PACKET_CONTEXT, CTF_ROLE_CONTENT_BITS },
	{ "events_discarded", CTF_PACKET_CONTEXT, CTF_ROLE_LOST_EVENTS },
	{ "packet_seq_num", CTF_PACKET_CONTEXT, CTF_ROLE_SEQUENCE },
	{ "id", CTF_EVENT_HEADER, CTF_ROLE_EVENT_CLASS },
	{ "timestamp", CTF_EVENT_HEADER, CTF_ROLE_CLOCK },
};

static uint8_t pointer_bits(const Tsdl *tsdl)
{
	static const char *const witnesses[] = { "uintptr_t", "size_t", "unsigned long", "long" };
	for (size_t i = 0; i < G_N_ELEMENTS(witnesses); i++) {
		const CtfField *field = g_hash_table_lookup(tsdl->types, witnesses[i]);
		if (field && field->kind == CTF_INTEGER)
			return field->bits;
	}
	return 64;
}

const CtfField *tsdl_assumed_type(Tsdl *tsdl, const char *name)
{
	g_autofree char *key = g_strconcat("|", name, "|", NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(c_types); i++) {
		if (!strstr(c_types[i].names, key))
			continue;
		CtfField field = { .kind = c_types[i].kind,
			           .is_signed = c_types[i].is_signed,
			           .is_character = g_str_equal(name, "char"),
			           .bits = c_types[i].bits == POINTER_SIZED ? pointer_bits(tsdl)
			                                                    : c_types[i].bits,
			           .base = 10,
			           .align_bits = 8,
			           .line = tsdl->line };
		if (!g_hash_table_contains(tsdl->types, name))
			ctf_remark(tsdl->description, tsdl->line,
			           "the type %s is not declared, and was taken to have %d bits", name,
			           field.bits);
		return ctf_add_field(tsdl->description, field, tsdl->error);
	}
	ctf_fail(tsdl->error, TD_ERROR_INPUT, tsdl->line, "the type '%.80s' is not declared", name);
	return NULL;
}

typedef struct {
	CtfDescription *description;
	CtfScope scope;
	const CtfField *timestamp; /* one that was met; one that names its clock, if any does */
	GError **error;
} Casting;

static CtfRole role_of(const Casting *casting, const char *name, const CtfField *field)
{
	for (size_t i = 0; i < G_N_ELEMENTS(named_roles); i++)
		if (named_roles[i].scope == casting->scope && g_str_equal(named_roles[i].name, name) &&
		    field->kind == (named_roles[i].role == CTF_ROLE_UUID ? CTF_ARRAY : CTF_INTEGER))
			return named_roles[i].role;
	return field->kind == CTF_INTEGER && field->clock_name ? CTF_ROLE_CLOCK : CTF_ROLE_NONE;
}

/* Types are shared between their uses, so a field that takes a role is a copy. */
static bool cast(Casting *casting, const char *name, const CtfField **field, unsigned depth)
{
	if (!*field || (depth > 1 && casting->scope != CTF_EVENT_HEADER))
		return true;
	CtfField copy = **field;
	copy.role = role_of(casting, name, &copy);
	if ((copy.role == CTF_ROLE_CLOCK || copy.role == CTF_ROLE_END_CLOCK) &&
	    (!casting->timestamp || copy.clock_name))
		casting->timestamp = *field;
	CtfMember *members =
	        ctf_keep(casting->description, copy.members, copy.member_count * sizeof *members);
	for (uint32_t i = 0; i < copy.member_count; i++)
		if (!cast(casting, members[i].name, &members[i].field, depth + 1))
			return false;
	copy.members = members;
	return (*field = ctf_add_field(casting->description, copy, casting->error)) != NULL;
}

/* A timestamp that names no clock uses the only one there is, or else counts nanoseconds. */
static const CtfClock *clock_of(CtfDescription *description, const CtfField *timestamp, GError **error)
{
	const char *name = timestamp->clock_name;
	void *clock = name ? g_hash_table_lookup(description->clocks, name) : NULL;
	if (!clock && g_hash_table_size(description->clocks) == 1) {
		GHashTableIter only;
		g_hash_table_iter_init(&only, description->clocks);
		g_hash_table_iter_next(&only, NULL, &clock);
	}
	if (clock)
		return clock;
	if (g_hash_table_size(description->clocks) > 1) {
		ctf_fail(error, TD_ERROR_INPUT, timestamp->line,
		         "a timestamp is mapped to none of the clocks");
		return NULL;
	}
	if (name)
		ctf_remark(description, timestamp->line,
		           "the clock %.80s is not declared, and was taken to count nanoseconds", name);
	return ctf_add_clock(description, "default", (CtfClock){ .frequency = NS_PER_SECOND }, 0, 0,
	                     timestamp->line, error);
}

bool tsdl_assign_roles(CtfDescription *description, GError **error)
{
	if (!cast(&(Casting){ description, CTF_PACKET_HEADER, NULL, error }, "", &description->packet_header,
	          0))
		return false;
	for (unsigned i = 0; i < description->stream_classes->len; i++) {
		CtfStreamClass *class = &g_array_index(description->stream_classes, CtfStreamClass, i);
		Casting casting = { description, CTF_PACKET_CONTEXT, NULL, error };
		if (!cast(&casting, "", &class->packet_context, 0))
			return false;
		casting.scope = CTF_EVENT_HEADER;
		if (!cast(&casting, "", &class->event_header, 0) ||
		    (casting.timestamp && !(class->clock = clock_of(description, casting.timestamp, error))))
			return false;
	}
	return true;
}
