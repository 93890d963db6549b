#include "view/render/clean.h"

#include "base/markup.h"
#include "view/render/css.h"
#include "view/render/protocol.h"
#include "view/render/svg.h"

#define MAX_ELEMENTS 200000
#define MAX_DEPTH 250

/* Each list is searched from its start, so the commonest words come first. */
static const char svg_elements[] =
        "g rect text tspan path title svg a circle ellipse line polygon polyline defs desc style symbol "
        "use image switch foreignObject textPath "
        "marker clipPath mask pattern linearGradient radialGradient stop filter "
        "feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting "
        "feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR "
        "feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight "
        "feSpecularLighting feSpotLight feTile feTurbulence";

static const char svg_attributes[] =
        "x y id class width height transform d fill stroke rx ry font-size text-anchor style cx cy r x1 "
        "y1 x2 y2 dx dy points viewBox preserveAspectRatio version role lang requiredFeatures "
        "requiredExtensions systemLanguage "
        "alignment-baseline baseline-shift clip clip-path clip-rule color color-interpolation "
        "color-interpolation-filters color-rendering direction display dominant-baseline fill-opacity "
        "fill-rule filter flood-color flood-opacity font-family font-size-adjust font-stretch "
        "font-style font-variant font-weight image-rendering letter-spacing lighting-color marker-end "
        "marker-mid marker-start mask opacity overflow paint-order pointer-events shape-rendering "
        "stop-color stop-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin "
        "stroke-miterlimit stroke-opacity stroke-width text-decoration text-rendering transform-origin "
        "unicode-bidi vector-effect visibility word-spacing writing-mode "
        "rotate textLength lengthAdjust startOffset method spacing side pathLength offset fx fy fr "
        "gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits patternTransform "
        "clipPathUnits maskUnits maskContentUnits markerUnits markerWidth markerHeight refX refY orient "
        "media filterUnits primitiveUnits in in2 result mode type values tableValues slope intercept "
        "amplitude exponent operator k1 k2 k3 k4 order kernelMatrix divisor bias targetX targetY "
        "edgeMode preserveAlpha surfaceScale diffuseConstant specularConstant specularExponent scale "
        "xChannelSelector yChannelSelector azimuth elevation z pointsAtX pointsAtY pointsAtZ "
        "limitingConeAngle stdDeviation radius baseFrequency numOctaves seed stitchTiles";

static const char html_elements[] =
        "div span font br p a b i u s em strong small big sub sup strike code tt pre blockquote center "
        "hr img h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table thead tbody tfoot tr th td caption body";

static const char html_attributes[] =
        "id class style color face size align valign dir lang title alt width height "
        "border bgcolor cellpadding cellspacing colspan rowspan start";

typedef struct {
	GString *out;
	const Theme *theme;
	ViewTheme choice;
	bool is_themed;
	GHashTable *by_id; /* the first element with each */
	size_t element_count;
	bool is_too_deep;
} Cleaner;

static void write_text(Cleaner *cleaner, const char *text)
{
	markup_append_text(cleaner->out, text, strlen(text));
}

static void write_css(Cleaner *cleaner, const char *name, const char *text)
{
	bool resolves = cleaner->is_themed && strstr(text, "var(");
	g_autofree char *resolved = resolves ? theme_resolve(cleaner->theme, cleaner->choice, text) : NULL;
	g_autofree char *safe = css_clean(resolved ? resolved : text);
	if (name)
		markup_append_attribute(cleaner->out, name, safe);
	else
		write_text(cleaner, safe);
}

static bool is_inert_reference(const xmlNode *element, const char *target)
{
	if (dom_word_in(dom_name(element), "image feImage img") && g_str_has_prefix(target, "data:image/"))
		return true;
	return *target == '#' && !dom_word_in(dom_name(element), "a image img");
}

static bool is_annotation(const char *name)
{
	return (g_str_has_prefix(name, "data-") || g_str_has_prefix(name, "aria-")) &&
	       !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")];
}

static const char *reference_of(const xmlNode *element)
{
	const char *target = dom_get(element, "href");
	return target ? target : dom_get_in(element, XLINK_NAMESPACE, "href");
}

static void write_reference(Cleaner *cleaner, const xmlNode *element, bool is_html)
{
	const char *target = is_html ? dom_get(element, "src") : reference_of(element);
	if (target && is_inert_reference(element, target))
		markup_append_attribute(cleaner->out, is_html ? "src" : "xlink:href", target);
	/* The link is gone, and its text keeps the look that it had in the editor. */
	if (is_html && dom_is(element, "a") && reference_of(element))
		markup_append_attribute(cleaner->out, "data-td-link", "");
}

static void write_attributes(Cleaner *cleaner, const xmlNode *element, bool is_html)
{
	for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
		const char *name = (const char *)attribute->name, *value = dom_value(attribute);
		if (attribute->ns) {
			if (dom_in(attribute->ns, (const char *)XML_XML_NAMESPACE) &&
			    g_str_equal(name, "space"))
				markup_append_attribute(cleaner->out, "xml:space", value);
		} else if (g_str_equal(name, "id")) {
			if (g_hash_table_lookup(cleaner->by_id, value) == element)
				markup_append_attribute(cleaner->out, name, value);
		} else if (is_annotation(name)) {
			if (!g_str_equal(name, "data-td-link"))
				markup_append_attribute(cleaner->out, name, value);
		} else if (dom_word_in(name, is_html ? html_attributes : svg_attributes) &&
		           !strchr(name, ' ')) {
			write_css(cleaner, name, value);
		}
	}
	write_reference(cleaner, element, is_html);
}

static bool is_allowed(const xmlNode *element, bool is_html)
{
	if (is_html)
		return dom_word_in(dom_name(element), html_elements);
	if (dom_is(element, "path") && !g_strcmp0(dom_get(element, "d"), ""))
		return false;
	return (!element->ns || dom_in(element->ns, SVG_NAMESPACE)) &&
	       dom_word_in(dom_name(element), svg_elements);
}

static void write_element(Cleaner *cleaner, const xmlNode *element, bool is_in_html);

static void write_children(Cleaner *cleaner, const xmlNode *element, bool is_html)
{
	if (dom_is(element, "style")) {
		g_autofree char *css = svg_text(element);
		write_css(cleaner, NULL, css);
		return;
	}
	for (const xmlNode *child = element->children; child; child = child->next)
		if (child->type == XML_ELEMENT_NODE)
			write_element(cleaner, child, is_html);
		else if ((child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE) &&
		         child->content)
			write_text(cleaner, (const char *)child->content);
}

static void write_element(Cleaner *cleaner, const xmlNode *element, bool is_in_html)
{
	GString *out = cleaner->out;
	bool is_html = dom_in(element->ns, XHTML_NAMESPACE);
	if (!is_allowed(element, is_html) || out->len > RENDER_MAX_BYTES)
		return;
	const char *name = dom_is(element, "body") ? "div" : dom_name(element);
	g_string_append(g_string_append_c(out, '<'), name);
	if (is_html != is_in_html)
		markup_append_attribute(cleaner->out, "xmlns", is_html ? XHTML_NAMESPACE : SVG_NAMESPACE);
	write_attributes(cleaner, element, is_html);
	if (!element->children) {
		g_string_append(out, "/>");
		return;
	}
	g_string_append_c(out, '>');
	write_children(cleaner, element, is_html);
	g_string_append_c(g_string_append(g_string_append(out, "</"), name), '>');
}

/* Counts what a browser would build, where each <use> copies its target. Stops soon after a limit. */
static void count_elements(Cleaner *cleaner, const xmlNode *element, int depth)
{
	cleaner->is_too_deep |= depth > MAX_DEPTH;
	if (++cleaner->element_count > MAX_ELEMENTS || cleaner->is_too_deep)
		return;
	const char *target = dom_is(element, "use") ? reference_of(element) : NULL;
	g_autofree char *id = target && *target == '#' ? g_uri_unescape_string(target + 1, NULL) : NULL;
	const xmlNode *used = id ? g_hash_table_lookup(cleaner->by_id, id) : NULL;
	if (used)
		count_elements(cleaner, used, depth + 1);
	dom_foreach(child, element)
		count_elements(cleaner, child, depth + 1);
}

static void write_root(Cleaner *cleaner, const xmlNode *root)
{
	GString *out = cleaner->out;
	g_string_append(out, "<svg xmlns=\"" SVG_NAMESPACE "\" xmlns:xlink=\"" XLINK_NAMESPACE "\"");
	write_attributes(cleaner, root, false);
	g_string_append(out, "><style>");
	write_text(cleaner, theme_css(cleaner->theme, cleaner->choice));
	g_string_append(out, "</style>");
	write_children(cleaner, root, false);
	g_string_append(out, "</svg>\n");
}

bool clean_write(GString *out, const xmlNode *root, const Theme *theme, ViewTheme choice, GError **error)
{
	g_autoptr(GHashTable) by_id = svg_index_ids(root);
	/* A drawing that knows nothing of themes has black lines, so it is shown as on paper. */
	bool is_themed = dom_word_in("td-view", dom_get(root, "class"));
	Cleaner cleaner = { .out = out,
		            .theme = theme,
		            .choice = is_themed ? choice : VIEW_THEME_LIGHT,
		            .is_themed = is_themed,
		            .by_id = by_id };
	count_elements(&cleaner, root, 0);
	if (cleaner.element_count > MAX_ELEMENTS || cleaner.is_too_deep)
		return td_fail(
		        error, TD_ERROR_LIMIT,
		        "the view's picture is too large: it may have %d elements, nested %d deep; draw less",
		        MAX_ELEMENTS, MAX_DEPTH);
	write_root(&cleaner, root);
	return out->len <= RENDER_MAX_BYTES ||
	       td_fail(error, TD_ERROR_LIMIT,
	               "the view's picture is too large: it may have %d MiB; draw less",
	               RENDER_MAX_BYTES >> 20);
}
