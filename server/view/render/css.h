/* CSS made unable to fetch. */
#pragma once

/*
 * A style sheet, a style attribute or any other attribute's value, without @import and without any URL but
 * #fragment and data:. The caller frees it.
 */
char *css_clean(const char *text);
