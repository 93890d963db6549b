#include "view/render/number.h"

#include "analysis/explain.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

bool number_parse(const char *text, Wide *value)
{
	text += strspn(text, " \t\n");
	bool is_negative = *text == '-';
	text += is_negative;
	if (!g_ascii_isdigit(*text))
		return false;
	char *end;
	errno = 0;
	uint64_t magnitude = g_ascii_strtoull(text, &end, g_ascii_strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
	*value = is_negative ? -(Wide)magnitude : magnitude;
	return errno == 0 && !end[strspn(end, " \t\n")];
}

char *number_decimal(const char *text)
{
	Wide value;
	if (!number_parse(text, &value))
		return g_strdup(text);
	return g_strdup_printf("%s%" PRIu64, value < 0 ? "-" : "", (uint64_t)ABS(value));
}

char *number_hex(const char *text)
{
	Wide value;
	return number_parse(text, &value) ? g_strdup_printf("0x%" PRIx64, (uint64_t)value) : g_strdup(text);
}

char *number_octal(const char *text)
{
	Wide value;
	return number_parse(text, &value) ? g_strdup_printf("%#" PRIo64, (uint64_t)value) : g_strdup(text);
}

static char *scaled(const char *text, double step, const char *const *units)
{
	char *end;
	double value = g_ascii_strtod(text, &end);
	if (end == text || *end || !isfinite(value))
		return g_strdup(isnan(value) ? "" : text);
	size_t unit = 0;
	for (; fabs(value) >= step - 0.5 && units[unit + 1]; unit++)
		value /= step;
	int decimals = unit == 0 || fabs(value) >= 99.95 ? 0 : fabs(value) >= 9.995 ? 1 : 2;
	return g_strdup_printf("%.*f %s", decimals, value, units[unit]);
}

char *number_duration(const char *nanoseconds)
{
	return scaled(nanoseconds, 1000, (const char *const[]){ "ns", "µs", "ms", "s", NULL });
}

char *number_size(const char *bytes)
{
	return scaled(bytes, 1024,
	              (const char *const[]){ "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", NULL });
}

char *number_errno(const char *text)
{
	Wide value;
	const char *name = number_parse(text, &value) ? explain_errno((int64_t)value) : NULL;
	return g_strdup(name ? name : text);
}

char *number_errno_text(const char *text)
{
	Wide value;
	const char *name = number_parse(text, &value) ? explain_errno((int64_t)value) : NULL;
	if (!name)
		return g_strdup("");
	const char *sentence = strerrordesc_np(-(int)value);
	return g_strdup(sentence                             ? sentence
	                : g_str_has_prefix(name, "ERESTART") ? "Interrupted by a signal"
	                                                     : "An error within the kernel");
}

char *number_flags(const char *text, const char *names)
{
	Wide value;
	if (!number_parse(text, &value))
		return g_strdup(text);
	uint64_t unnamed = value;
	GString *out = g_string_new(NULL);
	g_auto(GStrv) words = g_strsplit_set(names, " \t\n", -1);
	for (char **word = words; *word; word++) {
		g_auto(GStrv) parts = g_strsplit_set(*word, "=/", 3);
		Wide bits, mask;
		if (g_strv_length(parts) < 2 || !number_parse(parts[1], &bits) ||
		    !number_parse(parts[2] ? parts[2] : parts[1], &mask) ||
		    (mask ? value & mask : value) != bits)
			continue;
		g_string_append_printf(out, "%s%s", out->len ? "|" : "", parts[0]);
		unnamed &= ~mask;
	}
	if (unnamed || !out->len)
		g_string_append_printf(out, "%s%#" PRIx64, out->len ? "|" : "", unnamed);
	return g_string_free(out, false);
}
