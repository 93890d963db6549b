/* A parent sleeps in read() until its child writes to their pipe, and then waits for the child. */
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
	int ends[2];
	char text[16];
	if (pipe(ends) < 0)
		return 1;

	if (fork() == 0) {
		usleep(50000);
		write(ends[1], "hello", 5);
		_exit(0);
	}

	read(ends[0], text, sizeof text);
	read(ends[1], text, sizeof text); /* the wrong end: EBADF */
	usleep(50000);                    /* meanwhile the child is a zombie */
	wait(NULL);
	_exit(0);
}
