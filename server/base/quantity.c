#include "base/quantity.h"

const Unit quantity_bytes[] = { { "", 1 },         { "K", KIB },      { "M", MIB },
	                        { "G", KIB *MIB }, { "T", MIB *MIB }, { 0 } };
const Unit quantity_nanoseconds[] = { { "ns", 1 }, { "us", 1e3 }, { "ms", 1e6 },   { "s", 1e9 },
	                              { "", 1e9 }, { "m", 60e9 }, { "h", 3600e9 }, { 0 } };

bool quantity_parse(const Quantity *quantity, const char *text, uint64_t *value, GError **error)
{
	if (!text)
		return true;
	char *suffix;
	double number = g_ascii_strtod(text, &suffix);
	for (const Unit *unit = quantity->units; unit->suffix; unit++) {
		double scaled = number * unit->factor;
		if (g_ascii_strcasecmp(suffix, unit->suffix) == 0 && scaled >= quantity->least &&
		    scaled <= quantity->most) {
			*value = scaled;
			return true;
		}
	}
	return td_fail(error, TD_ERROR_USAGE, "%s takes %s, not '%s'", quantity->setting, quantity->advice,
	               text);
}
