/* Writes to standard output, and neither knows nor cares where that leads. */
#include "show.h"

#include <stdlib.h>
#include <unistd.h>

int main(void)
{
	SHOW_AFTER("exec");
	SHOW(write(1, "hello\n", 6));
	exit(0);
}
