#include "ingest/ctf/tsdl.h"

#include "base/text.h"
#include "ingest/ctf/metadata.h"

#define NO_STREAM_CLASS UINT64_MAX
#define ENVIRONMENT_ENTRY_PARTS 8 /* it is copied several times on its way into the index */

/* What a block such as event { ... } has said so far. */
typedef struct {
	const char *keyword;
	CtfStreamClass stream;
	CtfEventClass event;
	CtfClock clock;
	int64_t offset_seconds;
	__int128 offset_cycles;
} Statement;

static bool is(const Statement *block, const char *keyword, const char *key, const char *wanted)
{
	return g_str_equal(key, wanted) && g_str_equal(block->keyword, keyword);
}

static void read_uuid(CtfDescription *description, const char *text)
{
	if (!text || !g_uuid_string_is_valid(text))
		return;
	uint8_t uuid[16];
	for (size_t i = 0; i < sizeof uuid; i++, text += 2) {
		text += *text == '-';
		uuid[i] = g_ascii_xdigit_value(text[0]) * 16 + g_ascii_xdigit_value(text[1]);
	}
	ctf_set_uuid(description, uuid);
}

static bool set_clock_value(Tsdl *tsdl, Statement *block, const char *key, TsdlValue value)
{
	if (g_str_equal(key, "name"))
		block->clock.name = value.text;
	else if (g_str_equal(key, "uuid"))
		block->clock.uid = value.text;
	else if (g_str_equal(key, "absolute"))
		block->clock.is_absolute = tsdl_is_true(value);
	else if (g_str_equal(key, "offset_s"))
		block->offset_seconds =
		        (int64_t)(value.is_negative ? value.bits : MIN(value.bits, INT64_MAX));
	else if (g_str_equal(key, "offset"))
		block->offset_cycles = value.is_negative ? -(__int128)-value.bits : (__int128)value.bits;
	else if (g_str_equal(key, "freq"))
		return tsdl_number(tsdl, key, value, UINT64_MAX, &block->clock.frequency);
	return true;
}

static bool set_value(Tsdl *tsdl, Statement *block, const char *key, TsdlValue value)
{
	CtfDescription *description = tsdl->description;
	CtfByteOrder order;
	if (g_str_equal(block->keyword, "clock"))
		return set_clock_value(tsdl, block, key, value);
	if (g_str_equal(block->keyword, "env")) {
		description->part_count += ENVIRONMENT_ENTRY_PARTS;
		json_object_set_new(description->environment, key,
		                    value.text ? text_to_json(value.text)
		                               : json_integer((json_int_t)value.bits));
	} else if (is(block, "trace", key, "uuid")) {
		read_uuid(description, value.text);
	} else if (is(block, "trace", key, "byte_order")) {
		if (!tsdl_byte_order(tsdl, value, &order))
			return false;
		description->is_big_endian = order == CTF_BIG_ENDIAN;
	} else if (is(block, "stream", key, "id")) {
		return tsdl_number(tsdl, key, value, INT64_MAX, &block->stream.id);
	} else if (is(block, "event", key, "id")) {
		return tsdl_number(tsdl, key, value, UINT64_MAX, &block->event.id);
	} else if (is(block, "event", key, "stream_id")) {
		return tsdl_number(tsdl, key, value, INT64_MAX, &block->event.stream_class_id);
	} else if (is(block, "event", key, "name")) {
		block->event.name = value.text;
	} else if (is(block, "event", key, "model.emf.uri")) {
		block->event.uri = value.text;
	}
	return true;
}

static void set_type(Tsdl *tsdl, Statement *block, const char *key, const CtfField *field)
{
	if (is(block, "trace", key, "packet.header"))
		tsdl->description->packet_header = field;
	else if (is(block, "stream", key, "packet.context"))
		block->stream.packet_context = field;
	else if (is(block, "stream", key, "event.header"))
		block->stream.event_header = field;
	else if (is(block, "stream", key, "event.context"))
		block->stream.common_context = field;
	else if (is(block, "event", key, "context"))
		block->event.own_context = field;
	else if (is(block, "event", key, "fields"))
		block->event.payload = field;
}

static bool read_entry(Tsdl *tsdl, Statement *block)
{
	if (tsdl_at_declaration(tsdl))
		return tsdl_declaration(tsdl, NULL);
	const char *key = tsdl_dotted_words(tsdl);
	if (!key || !ctf_count_part(tsdl->description, tsdl->line, tsdl->error))
		return false;
	if (tsdl_take(tsdl, ":=")) {
		const CtfField *field = tsdl_type(tsdl);
		set_type(tsdl, block, key, field);
		return field && tsdl_expect(tsdl, ";");
	}
	TsdlValue value;
	return tsdl_expect(tsdl, "=") && tsdl_value(tsdl, &value) && set_value(tsdl, block, key, value) &&
	       tsdl_expect(tsdl, ";");
}

static bool read_block(Tsdl *tsdl)
{
	uint32_t line = tsdl->line;
	Statement block = { .keyword = tsdl_take_text(tsdl),
		            .stream.line = line,
		            .event = { .stream_class_id = NO_STREAM_CLASS, .line = line },
		            .clock.frequency = NS_PER_SECOND };
	unsigned mark = tsdl->shadowed->len;
	if (!tsdl_expect(tsdl, "{") || !ctf_count_part(tsdl->description, line, tsdl->error))
		return false;
	while (!tsdl_take(tsdl, "}"))
		if (!read_entry(tsdl, &block))
			return false;
	tsdl_leave_scope(tsdl, mark);
	if (g_str_equal(block.keyword, "stream"))
		g_array_append_val(tsdl->description->stream_classes, block.stream);
	if (g_str_equal(block.keyword, "event"))
		g_array_append_val(tsdl->description->event_classes, block.event);
	if (g_str_equal(block.keyword, "clock") &&
	    !ctf_add_clock(tsdl->description, block.clock.name, block.clock, block.offset_seconds,
	                   block.offset_cycles, line, tsdl->error))
		return false;
	return tsdl_expect(tsdl, ";");
}

static bool at_block(const Tsdl *tsdl)
{
	return tsdl_is(tsdl, "event") || tsdl_is(tsdl, "stream") || tsdl_is(tsdl, "trace") ||
	       tsdl_is(tsdl, "env") || tsdl_is(tsdl, "clock") || tsdl_is(tsdl, "callsite");
}

/* Whether an event block follows, which tells a mistake in the middle from junk at the end. */
static bool has_later_event(const Tsdl *tsdl)
{
	for (const char *at = tsdl->token_start; (at = memmem(at, tsdl->end - at, "event", 5));) {
		at += 5;
		if (at[strspn(at, " \t\r\n")] == '{')
			return true;
	}
	return false;
}

static bool read_statement(Tsdl *tsdl)
{
	if (at_block(tsdl))
		return read_block(tsdl);
	if (tsdl_at_declaration(tsdl))
		return tsdl_declaration(tsdl, NULL);
	return tsdl_take(tsdl, ";") ? ctf_count_part(tsdl->description, tsdl->line, tsdl->error)
	                            : tsdl_unexpected(tsdl, "a block or a declaration");
}

static bool read_statements(Tsdl *tsdl, GError **error)
{
	bool has_trace = false;
	for (tsdl_next(tsdl); tsdl->token != TSDL_END;) {
		uint32_t line = tsdl->line;
		bool is_trace = tsdl_is(tsdl, "trace"),
		     is_junk = !at_block(tsdl) && !tsdl_at_declaration(tsdl);
		if (read_statement(tsdl)) {
			has_trace |= is_trace;
			continue;
		}
		bool is_cut = tsdl->token == TSDL_END || (tsdl->token == TSDL_SIGN && !tsdl->text->str[0]);
		if (!has_trace || (*tsdl->error)->code == TD_ERROR_LIMIT || !(is_junk || is_cut) ||
		    has_later_event(tsdl)) {
			g_propagate_error(error, g_steal_pointer(tsdl->error));
			return false;
		}
		ctf_remark(tsdl->description, line, "%s, and was ignored",
		           is_junk ? "what follows the last declaration is not TSDL"
		                   : "the last declaration is cut short");
		break;
	}
	return has_trace || ctf_fail(error, TD_ERROR_INPUT, tsdl->line, "there is no trace block");
}

static void fill_in_defaults(CtfDescription *description)
{
	if (description->stream_classes->len == 0)
		g_array_append_val(description->stream_classes, (CtfStreamClass){ 0 });
	for (unsigned i = 0; i < description->event_classes->len; i++) {
		CtfEventClass *class = &g_array_index(description->event_classes, CtfEventClass, i);
		if (class->stream_class_id == NO_STREAM_CLASS)
			class->stream_class_id =
			        g_array_index(description->stream_classes, CtfStreamClass, 0).id;
	}

	/* LTTng's clocks count from the epoch without saying so. */
	const char *tracer = json_string_value(json_object_get(description->environment, "tracer_name"));
	GHashTableIter clocks;
	g_hash_table_iter_init(&clocks, description->clocks);
	for (void *clock; g_hash_table_iter_next(&clocks, NULL, &clock);)
		((CtfClock *)clock)->is_absolute |= tracer && g_str_has_prefix(tracer, "lttng");
}

bool tsdl_parse(CtfDescription *description, const char *text, size_t length, GError **error)
{
	g_autoptr(GError) fault = NULL;
	g_autoptr(GString) token = g_string_new(NULL);
	g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GArray) shadowed = g_array_new(false, false, sizeof(TsdlName));
	while (length > 0 && text[length - 1] == '\0')
		length--;
	Tsdl tsdl = { .description = description,
		      .error = &fault,
		      .at = text,
		      .end = text + length,
		      .line = 1,
		      .text = token,
		      .types = types,
		      .shadowed = shadowed };
	if (!read_statements(&tsdl, error))
		return false;
	fill_in_defaults(description);
	return tsdl_assign_roles(description, error);
}
