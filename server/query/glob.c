#include "query/glob.h"

#include <stdint.h>
#include <string.h>

struct Glob {
	char **pieces;
	size_t *lengths;
	unsigned count;
	GlobMode mode;
	bool is_ascii;
};

static char *fold_case(const char *text, ssize_t length)
{
	g_autofree char *valid = g_utf8_make_valid(text, length);
	return g_utf8_casefold(valid, -1);
}

Glob *glob_new(const char *const *pieces, GlobMode mode)
{
	Glob *glob = g_new(Glob, 1);
	unsigned count = g_strv_length((char **)pieces);
	*glob = (Glob){ g_new0(char *, count + 1), g_new(size_t, count), count, mode, true };
	for (unsigned i = 0; i < count; i++) {
		glob->pieces[i] =
		        mode == GLOB_WITHIN_ANY_CASE ? fold_case(pieces[i], -1) : g_strdup(pieces[i]);
		glob->lengths[i] = strlen(glob->pieces[i]);
		glob->is_ascii &= g_str_is_ascii(pieces[i]);
	}
	return glob;
}

void glob_free(Glob *glob)
{
	if (!glob)
		return;
	g_strfreev(glob->pieces);
	g_free(glob->lengths);
	g_free(glob);
}

static inline char lower(char c)
{
	return c >= 'A' && c <= 'Z' ? (char)(c | 0x20) : c;
}

static const char *find_bytewise(const char *text, const char *end, const char *piece, size_t length)
{
	for (; (size_t)(end - text) >= length; text++) {
		if (length && (*text | 0x20) != (*piece | 0x20))
			continue;
		size_t same = 0;
		while (same < length && lower(text[same]) == piece[same])
			same++;
		if (same == length)
			return text;
	}
	return NULL;
}

typedef char Chunk __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t ChunkWords __attribute__((vector_size(sizeof(Chunk))));

/* Of the places in a chunk at text, those where the piece's byte at offset may fit. */
static inline ChunkWords places_of(const char *text, const char *piece, size_t offset)
{
	return (ChunkWords)((*(const Chunk *)(text + offset) | 0x20) == (char)(piece[offset] | 0x20));
}

/* Looks closer only at the chunks in which its first, middle and last bytes fit at one place. */
static const char *find_any_case(const char *text, const char *end, const char *piece, size_t length)
{
	for (size_t reach = sizeof(Chunk) + length - 1; length && (size_t)(end - text) >= reach;
	     text += sizeof(Chunk)) {
		ChunkWords places = places_of(text, piece, 0) & places_of(text, piece, length / 2) &
		                    places_of(text, piece, length - 1);
		const char *found =
		        places[0] | places[1] ? find_bytewise(text, text + reach, piece, length) : NULL;
		if (found)
			return found;
	}
	return find_bytewise(text, end, piece, length);
}

/* Taking each piece at its first place never rules out a match. */
static bool holds_pieces(const Glob *glob, unsigned first, unsigned last, const char *text, const char *end)
{
	for (unsigned i = first; i < last; i++) {
		text = glob->mode == GLOB_WITHIN_ANY_CASE
		               ? find_any_case(text, end, glob->pieces[i], glob->lengths[i])
		               : memmem(text, end - text, glob->pieces[i], glob->lengths[i]);
		if (!text)
			return false;
		text += glob->lengths[i];
	}
	return true;
}

bool glob_matches(const Glob *glob, const char *text, size_t length)
{
	if (glob->mode == GLOB_WITHIN_ANY_CASE && !glob->is_ascii) {
		g_autofree char *folded = fold_case(text, (ssize_t)length);
		return holds_pieces(glob, 0, glob->count, folded, folded + strlen(folded));
	}
	if (glob->mode != GLOB_WHOLE)
		return holds_pieces(glob, 0, glob->count, text, text + length);

	unsigned last = glob->count - 1;
	size_t head = glob->lengths[0], tail = glob->lengths[last];
	if (last == 0)
		return length == head && memcmp(text, glob->pieces[0], head) == 0;
	return length >= head + tail && memcmp(text, glob->pieces[0], head) == 0 &&
	       memcmp(text + length - tail, glob->pieces[last], tail) == 0 &&
	       holds_pieces(glob, 1, last, text + head, text + length - tail);
}
