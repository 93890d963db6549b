/* The messages between the pool and a render worker. */
#pragma once

#define RENDER_MAX_BYTES (24 << 20)
#define LIBRARY_SCHEME "tracedeck:"

typedef enum {
	VIEW_THEME_AUTO, /* follows prefers-color-scheme */
	VIEW_THEME_LIGHT,
	VIEW_THEME_DARK,
} ViewTheme;

/* A request is a GVariant: a name for this revision of the view, template, transform or "", theme, $data or
 * "". */
#define RENDER_REQUEST_TYPE "(ayayayuay)"

/* Any other message is one of these bytes and then its content. */
enum {
	REPLY_DONE,   /* the SVG; from the pool, the file that was asked for */
	REPLY_FAULTY, /* a sentence */
	REPLY_LIMIT,  /* a sentence; the worker is not used again */
	ASK_FOR_FILE, /* a name in the view's folder, or LIBRARY_SCHEME and a name in the library's */
};
