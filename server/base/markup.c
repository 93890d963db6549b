#include "base/markup.h"

#include "base/text.h"

void markup_append_text(GString *out, const char *text, size_t length)
{
	static const char *const escapes[] = {
		['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;", ['"'] = "&quot;",
		['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",
	};
	for (const char *end = text + length; text < end;) {
		unsigned char byte = *text;
		size_t size = 1;
		if (byte >= 0x80) {
			gunichar c = g_utf8_get_char_validated(text, end - text);
			bool is_valid = c <= 0x10ffff;
			size = is_valid ? (size_t)g_utf8_skip[byte] : 1;
			bool is_shown = is_valid && c != 0xfffe && c != 0xffff && !text_is_control(c);
			g_string_append_unichar(out, is_shown ? c : 0xfffd);
		} else if (byte < G_N_ELEMENTS(escapes) && escapes[byte]) {
			g_string_append(out, escapes[byte]);
		} else if (g_ascii_iscntrl(byte)) {
			g_string_append_unichar(out, 0xfffd);
		} else {
			g_string_append_c(out, byte);
		}
		text += size;
	}
}

void markup_append_attribute(GString *out, const char *name, const char *text)
{
	if (!text)
		return;
	g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
	markup_append_text(out, text, strlen(text));
	g_string_append_c(out, '"');
}

void markup_append(GString *out, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
	va_end(arguments);
	g_string_append(out, text);
}
