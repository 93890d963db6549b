#include "base/text.h"
#include "http/parameter.h"

json_t *route_describe_views(const GPtrArray *views)
{
	json_t *list = json_array();
	for (unsigned i = 0; i < views->len; i++) {
		const View *view = views->pdata[i];
		json_array_append_new(
		        list, json_pack("{so so so so so ss ss? so si}", "id", text_to_json(view->id),
		                        "title", text_to_json(view->title), "description",
		                        text_to_json(view->description), "filter", text_to_json(view->filter),
		                        "leading_filter", text_to_json(view->leading_filter), "origin",
		                        view->origin, "revision", view->revision, "error",
		                        text_to_json(view->error), "priority", view->priority));
	}
	return list;
}

Reply route_views(const Subject *subject)
{
	g_autoptr(GPtrArray) views = views_list(subject->services->views, subject->store);
	return reply_json(json_pack("{so}", "views", route_describe_views(views)));
}

/* The presenter and all who follow get one render. A picture may show events that came after its own. */
static GBytes *render(const Subject *subject, const View *view, ViewTheme theme, GError **error)
{
	const Services *services = subject->services;
	const Store *store = subject->store;
	g_autofree char *name = g_strdup_printf(
	        "%s %ju %ju %d %s %s", store_generation(store), (uintmax_t)store_event_count(store),
	        (uintmax_t)subject->event.rank, theme, view->revision, view->folder);
	g_autoptr(CacheSlot) slot = services->pictures ? cache_hold(services->pictures, name) : NULL;
	if (slot && slot->value)
		return g_bytes_ref(slot->value);
	GBytes *picture = views_render(services->views, view, store, &subject->event, theme, error);
	if (slot && picture)
		*slot = (CacheSlot){ g_bytes_ref(picture), (GDestroyNotify)g_bytes_unref };
	return picture;
}

Reply route_picture(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	bool is_dark = false;
	if (!parameter_either(subject, "theme", "light", "dark", &is_dark, &error))
		return reply_error(error, NULL);
	ViewTheme theme = !parameter_text(subject, "theme") ? VIEW_THEME_AUTO
	                  : is_dark                         ? VIEW_THEME_DARK
	                                                    : VIEW_THEME_LIGHT;
	g_autoptr(View) view = views_find(subject->services->views, subject->store, subject->name, &error);
	GBytes *picture = view ? render(subject, view, theme, &error) : NULL;
	return picture ? reply_bytes("image/svg+xml", picture) : reply_error(error, NULL);
}

Reply route_view_data(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	Views *views = subject->services->views;
	g_autoptr(View) view = views_find(views, subject->store, subject->name, &error);
	GBytes *data = view ? views_data(views, view, subject->store, &subject->event, &error) : NULL;
	return data ? reply_bytes("application/xml; charset=utf-8", data) : reply_error(error, NULL);
}
