/* An input is an XMI file. The view that is made of it must load. */
#include "base/dom.h"
#include "base/paths.h"
#include "fuzz.h"
#include "view/folder.h"
#include "view/render/template.h"
#include "view/uml/uml.h"

static void check_files(const char *folder)
{
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	for (guint i = 0; i < names->len; i++) {
		GError *error = NULL;
		g_autoptr(xmlDoc) doc = folder_read_xml(folder, names->pdata[i], VIEW_FILE_MAX_BYTES, &error);
		if (doc && g_str_has_suffix(names->pdata[i], ".svg"))
			template_free(template_new(g_steal_pointer(&doc), &error));
		g_assert_no_error(error);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	g_autofree char *path = fuzz_path("model.xmi"), *folder = fuzz_path("view");
	fuzz_write("model.xmi", bytes, size);
	GError *error = NULL;
	if (fuzz_outcome(uml_import(path, NULL, folder, &error), &error))
		check_files(folder);
	paths_remove_tree(folder);
	return 0;
}

/* Weak, since only libFuzzer has it. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed);

static void *pick(GRand *random, const GPtrArray *items)
{
	return items->pdata[g_rand_int_range(random, 0, (int)items->len)];
}

static void change_value(xmlAttr *attribute, const char *from, bool is_mutated)
{
	char value[256];
	g_strlcpy(value, from, sizeof value);
	if (is_mutated)
		value[LLVMFuzzerMutate((uint8_t *)value, strlen(value), sizeof value - 1)] = '\0';
	g_autofree char *valid = g_utf8_make_valid(value, -1);
	xmlSetNsProp(attribute->parent, attribute->ns, attribute->name, BAD_CAST valid);
}

static void change_tree(xmlNode *root, GRand *random)
{
	g_autoptr(GPtrArray) elements = g_ptr_array_new(), attributes = g_ptr_array_new();
	for (xmlNode *element = root; element; element = dom_next(element, root)) {
		g_ptr_array_add(elements, element);
		for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
			g_ptr_array_add(attributes, attribute);
	}
	xmlNode *element = pick(random, elements), *other = pick(random, elements);
	int choice = g_rand_int_range(random, 0, attributes->len ? 8 : 4);
	xmlAttr *attribute = choice >= 4 ? pick(random, attributes) : NULL;
	if (choice == 0 && element != root)
		dom_remove(element);
	else if (choice <= 2 && other != root)
		xmlAddNextSibling(other, xmlCopyNode(element, true));
	else if (choice <= 3)
		xmlAddChild(other, xmlCopyNode(element, true));
	else if (choice == 4)
		xmlRemoveProp(attribute);
	else
		change_value(attribute, dom_value(choice == 5 ? pick(random, attributes) : attribute),
		             choice > 5);
}

/* Most changes to the bytes would stop at the XML parser, so most are made to the tree. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
	g_autoptr(GBytes) text = g_bytes_new_static(bytes, size);
	g_autoptr(xmlDoc) doc = seed % 4 ? xml_parse(text, "input", NULL) : NULL;
	if (!doc)
		return LLVMFuzzerMutate(bytes, size, max_size);
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	change_tree(xmlDocGetRootElement(doc), random);
	g_autoptr(xmlChar) changed = NULL;
	int length;
	xmlDocDumpMemoryEnc(doc, &changed, &length, "UTF-8");
	if (!changed || (size_t)length > max_size)
		return size;
	memcpy(bytes, changed, length);
	return length;
}
