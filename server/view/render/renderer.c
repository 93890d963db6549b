#include "view/render/renderer.h"

#include "base/cache.h"
#include "base/cleanup.h"
#include "base/clock.h"
#include "base/worker.h"
#include "view/render/clean.h"
#include "view/render/layout.h"
#include "view/render/protocol.h"
#include "view/render/sandbox.h"
#include "view/render/transform.h"

#include <libxml/xmlmemory.h>
#include <signal.h>
#include <sys/time.h>

#define MAX_COMPILED_VIEWS 16

/* Of processor time, so that other work on the machine does not count against a view. */
#define TIME_LIMIT_US 1000000
#define RECHECK_US 50000

static int64_t started_cpu_us;

static void on_time_limit(G_GNUC_UNUSED int signal)
{
	static char reply[] =
	        "?the view took too long and was stopped; look for an endless loop or a huge output";
	if (clock_thread_us() - started_cpu_us < TIME_LIMIT_US)
		return;
	reply[0] = REPLY_LIMIT;
	worker_send_to_parent(reply, sizeof reply - 1);
	_exit(EXIT_FAILURE);
}

static void set_timer(int64_t microseconds)
{
	struct itimerval timer = { .it_value = { microseconds / G_USEC_PER_SEC,
		                                 microseconds % G_USEC_PER_SEC },
		                   .it_interval = { 0, RECHECK_US } };
	started_cpu_us = clock_thread_us();
	setitimer(ITIMER_REAL, &timer, NULL);
}

/* libxslt does not always survive a failed allocation. GLib's end the process, in words the parent knows. */
static void *allocate(size_t size)
{
	return g_malloc(MAX(size, 1));
}

static void *reallocate(void *memory, size_t size)
{
	return g_realloc(memory, MAX(size, 1));
}

static bool render(Cache *compiled, const Theme *theme, GBytes *message, GString *out, GError **error)
{
	g_autoptr(GVariant) request = g_variant_ref_sink(
	        g_variant_new_from_bytes(G_VARIANT_TYPE(RENDER_REQUEST_TYPE), message, true));
	const char *name, *template_name, *stylesheet_name, *data;
	uint32_t choice;
	g_variant_get(request, "(^&ay^&ay^&ayu^&ay)", &name, &template_name, &stylesheet_name, &choice,
	              &data);

	g_autoptr(CacheSlot) slot = cache_hold(compiled, name);
	if (!slot->value)
		*slot = (CacheSlot){ transform_compile(template_name, stylesheet_name, error),
			             (GDestroyNotify)transform_free };
	if (!slot->value || !*data)
		return slot->value;
	g_autoptr(xmlDoc) picture = transform_run(slot->value, data, error);
	if (!picture)
		return false;
	layout_picture(xmlDocGetRootElement(picture), theme_css(theme, VIEW_THEME_LIGHT));
	return clean_write(out, xmlDocGetRootElement(picture), theme, choice, error);
}

static bool answer(Cache *compiled, const Theme *theme, GBytes *message)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GString) reply = g_string_append_c(g_string_new(NULL), REPLY_DONE);
	set_timer(TIME_LIMIT_US);
	if (!render(compiled, theme, message, reply, &error))
		g_string_printf(reply, "%c%.1000s",
		                error->code == TD_ERROR_LIMIT ? REPLY_LIMIT : REPLY_FAULTY, error->message);
	set_timer(0);
	return worker_send_to_parent(reply->str, reply->len);
}

bool renderer_serve(GError **error)
{
	xmlMemSetup(g_free, allocate, reallocate, g_strdup);
	transform_init();
	g_autoptr(Theme) theme = theme_load(error);
	if (!theme)
		return false;
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = on_time_limit, .sa_flags = SA_RESTART }, NULL);
	sandbox_enter();

	Cache *compiled = cache_new(MAX_COMPILED_VIEWS);
	for (bool is_wanted = true; is_wanted;) {
		g_autoptr(GBytes) message = worker_receive_from_parent();
		is_wanted = message && answer(compiled, theme, message);
	}
	cache_free(compiled);
	return true;
}
