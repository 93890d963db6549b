/* An input is read as C, as assembly, as a Makefile and as a .config, and its hits are put to their uses. */
#include "fuzz.h"
#include "recorder/spec/prototype.h"
#include "source/config.h"
#include "source/fit.h"
#include "source/scan.h"

#define CONFIG "#\nCONFIG_ON=y\nCONFIG_MODULE=m\n# CONFIG_OFF is not set\n"
#define MAX_PROTOTYPES 2

static void check_span(Span span, Span text)
{
	g_assert(text.at <= span.at && span.at <= span.end && span.end <= text.end);
}

static void check_hit(const Hit *hit, Span text)
{
	check_span(hit->name, text);
	check_span(hit->function, text);
	check_span(hit->head, text);
	check_span(hit->arguments, text);
	check_span((Span){ hit->end, hit->end + 1 }, text);
	for (Span rest = hit->arguments; span_length(rest);)
		check_span(scan_take_argument(&rest), hit->arguments);
}

static void read_prototype(const char *text)
{
	g_autoptr(Kernel) kernel = kernel_new(&(KernelFiles){ .root = "/nonexistent" });
	Location *location = location_new(kernel_arena(kernel), "f", NULL);
	if (!prototype_parse(kernel, text, location))
		return;
	for (guint i = 0; i < location->variables->len; i++) {
		const Variable *parameter = &g_array_index(location->variables, Variable, i);
		g_free(prototype_argument(parameter));
		g_free(prototype_cast(parameter->type));
	}
}

static void use_hits(const GArray *hits, Span text, const Store *store)
{
	FitContext context = { .header = text, .declaration = span_of(""), .file = text };
	for (guint i = 0, prototypes = 0; i < hits->len; i++) {
		const Hit *hit = &g_array_index(hits, Hit, i);
		check_hit(hit, text);
		g_autofree char *flat = scan_flatten(hit->head);
		Value fields = store_event(store, 2 * i % store_event_count(store)).fields;
		if (hit->kind == HIT_TRACE_DEFINITION)
			context.declaration = hit->arguments;
		else if (hit->kind == HIT_TRACE_CALL)
			fit_call(fields, hit->arguments, &context);
		else if (hit->kind != HIT_FUNCTION)
			fit_syscall(fields, hit->arguments);
		else if (prototypes++ < MAX_PROTOTYPES)
			read_prototype(flat);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	static Store *store;
	store = store ?: fuzz_store(1);
	Span text = { (const char *)bytes, (const char *)bytes + size };
	g_autoptr(GArray) in_c = scan_source("a.c", text, span_of(CONFIG));
	g_autoptr(GArray) in_assembly = scan_source("a.S", text, span_of(CONFIG));
	use_hits(in_c, text, store);
	use_hits(in_assembly, text, store);
	config_builds(span_of(CONFIG), text, "a.o");
	config_evaluate(text, span_of("IS_ENABLED(CONFIG_ON)"));
	return 0;
}
