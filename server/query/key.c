#include "query/key.h"

#include "base/text.h"
#include "query/format.h"

typedef enum {
	FROM_FIELDS,
	FROM_CONTEXT,
	FROM_NAME,
	FROM_RANK,
	FROM_CPU,
	FROM_PID,
	FROM_TID,
	FROM_COMM,
} Source;

static const char *const builtins[] = {
	[FROM_CONTEXT] = "$ctx", [FROM_NAME] = "$name", [FROM_RANK] = "$rank", [FROM_CPU] = "$cpu",
	[FROM_PID] = "$pid",     [FROM_TID] = "$tid",   [FROM_COMM] = "$comm",
};

typedef struct {
	Source source;
	char **steps; /* member names and item numbers; a built-in's name comes first */
} Part;

struct Key {
	GArray *parts;
};

static void clear_part(void *part)
{
	g_strfreev(((Part *)part)->steps);
}

static bool add_part(Key *key, const char *text)
{
	if (!g_regex_match_simple("^(\\$ctx\\.)?\\w+(\\.\\w+|\\[\\d+\\])*$|^\\$(name|rank|cpu|pid|tid|comm)$",
	                          text, 0, 0))
		return false;
	g_autoptr(GString) dotted = g_string_new(text);
	g_string_replace(dotted, "]", "", 0);
	Part part = { .steps = g_strsplit_set(dotted->str, ".[", -1) };
	for (Source source = FROM_CONTEXT; source < G_N_ELEMENTS(builtins); source++)
		if (g_str_equal(part.steps[0], builtins[source]))
			part.source = source;
	g_array_append_val(key->parts, part);
	return true;
}

Key *key_parse(const char *text, GError **error)
{
	Key *key = g_new(Key, 1);
	key->parts = g_array_new(false, false, sizeof(Part));
	g_array_set_clear_func(key->parts, clear_part);
	g_auto(GStrv) words = g_strsplit_set(text, " ,", -1);
	bool is_valid = true;
	for (char **word = words; *word; word++)
		is_valid &= !**word || add_part(key, *word);
	if (is_valid && key->parts->len > 0)
		return key;
	key_free(key);
	td_fail(error, TD_ERROR_INPUT, "'%s' does not name fields; write, say, file, fildes[0] or $pid fd",
	        text);
	return NULL;
}

void key_free(Key *key)
{
	if (!key)
		return;
	g_array_unref(key->parts);
	g_free(key);
}

static bool step_into(Value *value, const char *step)
{
	TypeKind kind = value->type->kind;
	if (kind == TYPE_STRUCT || kind == TYPE_VARIANT)
		return value_member(*value, step, value);
	if ((kind != TYPE_ARRAY && kind != TYPE_OPTION) || !g_ascii_isdigit(*step))
		return false;
	uint64_t left = g_ascii_strtoull(step, NULL, 10);
	for (Children child = value_children(*value); children_next(&child); left--)
		if (left == 0) {
			*value = child.value;
			return true;
		}
	return false;
}

static bool follow(Value start, char *const *steps, Value *value)
{
	for (*value = start; *steps; steps++)
		if (!step_into(value, *steps))
			return false;
	return true;
}

static bool find_value(const Part *part, const Event *event, const Value *item, Value *value)
{
	if (part->source == FROM_CONTEXT)
		return follow(event->context, part->steps + 1, value);
	return part->source == FROM_FIELDS &&
	       ((item && follow(*item, part->steps, value)) || follow(event->fields, part->steps, value));
}

bool key_value(const Key *key, const Event *event, Value *value)
{
	return find_value(&g_array_index(key->parts, Part, 0), event, NULL, value);
}

const char *key_plain_name(const Key *key)
{
	const Part *part = &g_array_index(key->parts, Part, 0);
	bool is_id = part->source == FROM_CPU || part->source == FROM_PID || part->source == FROM_TID;
	return is_id || (part->source == FROM_FIELDS && !part->steps[1]) ? part->steps[0] : NULL;
}

static bool append_id(GString *out, int64_t id)
{
	text_append_signed(out, id);
	return id != ID_NONE;
}

static bool append_part(const Part *part, const Event *event, const Value *item, KeyForm form, GString *out)
{
	switch (part->source) {
	case FROM_NAME:
		return g_string_append(out, event->class->name);
	case FROM_RANK:
		return append_id(out, event->rank);
	case FROM_CPU:
		return append_id(out, event->cpu);
	case FROM_PID:
		return append_id(out, event->thread->pid);
	case FROM_TID:
		return append_id(out, event->thread->tid);
	case FROM_COMM:
		return event->thread->comm && g_string_append(out, event->thread->comm);
	default:
		break;
	}
	Value value;
	if (!find_value(part, event, item, &value))
		return false;
	if (form == KEY_IDENTITY && value.type->kind == TYPE_INTEGER) {
		text_append_signed(out, value_bits(value));
		return true;
	}
	return format_value_exact(out, value);
}

bool key_text(const Key *key, const Event *event, const Value *item, KeyForm form, GString *out)
{
	g_string_truncate(out, 0);
	for (unsigned i = 0; key && i < key->parts->len; i++) {
		if (i > 0)
			g_string_append_c(out, form == KEY_IDENTITY ? '\x1f' : ':');
		if (!append_part(&g_array_index(key->parts, Part, i), event, item, form, out))
			return false;
	}
	return true;
}
