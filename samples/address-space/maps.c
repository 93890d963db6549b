/* The program that the child becomes. It prints its own mappings. */
#include <fcntl.h>
#include <unistd.h>

int main(void)
{
	char text[4096];
	ssize_t length = read(open("/proc/self/maps", O_RDONLY), text, sizeof text);
	_exit(length < 0 || write(STDOUT_FILENO, text, length) != length);
}
