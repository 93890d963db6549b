/*
 * Each line of an input is a letter, which says where in a probe its expressions go, and those expressions
 * with tabs between them. A probe that compiles must pass the module's verifier and give readable metadata.
 */
#include "fuzz.h"
#include "module/interpreter.h"
#include "recorder/spec/locate.h"
#include "recorder/spec/point.h"

#define RUNS_PER_KERNEL 500 /* its arena only grows */

static const struct Form {
	char letter;
	const char *element, *attributes[4];
	const char *setting, *value;
} forms[] = {
	{ 'f', "field", { "from", "type" }, NULL, NULL },
	{ 'o', "field", { "from" }, "optional", "true" },
	{ 's', "field", { "from" }, "as", "user-string" },
	{ 'p', "field", { "from" }, "as", "path" },
	{ 'y', "field", { "from" }, "as", "symbol" },
	{ 'b', "field", { "from", "count" }, "as", "bytes" },
	{ 'e', "field", { "from", "enum", "flags" }, NULL, NULL },
	{ 'a', "list", { "from", "count", "if", "value" }, NULL, NULL },
	{ 'c', "list", { "from", "next", "if", "value" }, NULL, NULL },
	{ 'l', "list", { "from", "type", "member", "value" }, NULL, NULL },
	{ 'd', "define", { "as" }, "name", "k" },
	{ 'm', "define", { "as" }, "name", "m(x, y)" },
};

/* Returns the element that the next line goes into. */
static xmlNode *add_element(xmlNode *holder, const struct Form *form, const char *text, unsigned number)
{
	bool is_definition = g_str_equal(form->element, "define");
	g_autofree char *name = g_strdup_printf("f%u", number);
	xmlNode *element = node_add(is_definition ? xmlDocGetRootElement(holder->doc) : holder, form->element,
	                            "name", name, form->attributes[0], "", NULL);
	g_auto(GStrv) parts = g_strsplit(text, "\t", 0);
	for (size_t i = 0; i < G_N_ELEMENTS(form->attributes) && form->attributes[i] && parts[i]; i++) {
		if (*parts[i])
			dom_set(element, form->attributes[i], parts[i]);
		else if (!is_definition)
			xmlUnsetProp(element, BAD_CAST form->attributes[i]);
	}
	if (form->setting)
		dom_set(element, form->setting, form->value);
	return dom_is(element, "list") && !dom_get(element, "value") ? element : holder;
}

/* Beside the forms: i and I are conditions, r goes on to the return, and ] ends a list. */
static xmlNode *add_line(xmlNode *function, xmlNode *holder, const char *line, unsigned number)
{
	for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
		if (*line == forms[i].letter)
			return add_element(holder, &forms[i], line + 1, number);
	if (*line == 'i' || *line == 'I')
		dom_set(*line == 'i' ? holder : function, "if", line + 1);
	if (*line == 'r')
		return dom_child(function, "return") ?: node_add(function, "return", NULL);
	return *line == ']' && dom_is(holder, "list") ? holder->parent : holder;
}

static void verify(const PlanPoint *point, const GArray *code)
{
	struct td_program program = { .code = (Instruction *)code->data, .length = code->len };
	g_assert_cmpstr(td_program_verify(&program, point->input_count, point->saved_count), ==, NULL);
}

static void compile(xmlNode *function)
{
	static char *root;
	static Kernel *kernel;
	static Location *location;
	static unsigned runs;
	if (runs++ % RUNS_PER_KERNEL == 0) {
		root = root ?: fuzz_kernel_root();
		kernel_free(kernel);
		kernel = kernel_new(&(KernelFiles){ .root = root });
		g_autoptr(GPtrArray) found = place_locate(kernel, &(Place){ .name = FUZZ_FUNCTION }, NULL);
		location = found->pdata[0];
		g_assert(location->result);
	}
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	PointRequest request = { .kernel = kernel, .element = function, .warnings = warnings };
	GError *error = NULL;
	g_autoptr(PlanPoint) point = point_for_function(&request, location, &error);
	if (!fuzz_outcome(point, &error))
		return;
	verify(point, point->prologue);
	for (guint i = 0; i < point->events->len; i++) {
		verify(point, ((PlanEvent *)point->events->pdata[i])->program);
		fuzz_check_declaration(point->events->pdata[i]);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	g_autofree char *raw = g_strndup((const char *)bytes, size), *text = g_utf8_make_valid(raw, -1);
	g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
	g_autoptr(xmlDoc) document = xmlNewDoc(NULL);
	xmlDocSetRootElement(document, xmlNewDocNode(document, NULL, BAD_CAST "probes", NULL));
	xmlNode *function = node_add(xmlDocGetRootElement(document), "function", "name", FUZZ_FUNCTION, NULL);
	xmlNode *holder = node_add(function, "entry", NULL);
	for (unsigned i = 0; lines[i]; i++)
		holder = add_line(function, holder, lines[i], i);
	compile(function);
	return 0;
}
