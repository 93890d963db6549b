/* Stands in for libFuzzer in any other build: runs a target once on each file that is named. */
#include "fuzz.h"

#include <stdio.h>

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		g_autofree char *text = NULL;
		size_t size;
		g_assert(g_file_get_contents(argv[i], &text, &size, NULL));
		/* With no NUL behind it, so that the sanitizer sees a read past the end. */
		g_autofree uint8_t *bytes = g_memdup2(text, MAX(size, 1));
		fprintf(stderr, "Running %s\n", argv[i]);
		LLVMFuzzerTestOneInput(bytes, size);
	}
	return 0;
}
