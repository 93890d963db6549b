#include "store/class.h"

#include "base/cleanup.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EventClass, event_class_free)

static Type *read_structure(const json_t *description, const char *key, GError **error)
{
	g_autoptr(Type) type = type_from_json(json_object_get(description, key), error);
	if (type && type->kind != TYPE_STRUCT) {
		td_fail(error, TD_ERROR_INPUT, "an event's %s is not a structure", key);
		return NULL;
	}
	return g_steal_pointer(&type);
}

static const char *text_of(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

EventClass *event_class_new(uint32_t index, Cursor description, const json_t *environment, GError **error)
{
	g_autoptr(json_t) json =
	        json_loadb((const char *)description.at, description.end - description.at, 0, NULL);
	g_autoptr(EventClass) class = g_new0(EventClass, 1);
	if (!(class->context = read_structure(json, "context", error)) ||
	    !(class->fields = read_structure(json, "fields", error)))
		return NULL;

	const char *name = text_of(json, "name");
	class->index = index;
	class->name = g_strdup(name ? name : "");
	class->environment = environment;
	class->meaning = dialect_meaning(class->name, class->context, class->fields);
	site_init(&class->site, class->name, text_of(json, "uri"), text_of(environment, "tracer_name"),
	          text_of(environment, "domain"));
	return g_steal_pointer(&class);
}

void event_class_free(EventClass *class)
{
	if (!class)
		return;
	g_free(class->name);
	site_clear(&class->site);
	type_free(class->context);
	type_free(class->fields);
	g_free(class);
}
