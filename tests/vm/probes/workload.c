/* Makes system calls with known arguments, and prints what the kernel says about its mappings. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

static void ignore(int number)
{
	(void)number;
}

int main(void)
{
	int named = open("name", O_RDWR | O_CREAT, 0640);
	dprintf(named, "/etc/passwd");
	const char *untouched = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, named, 0);
	dup2(open(untouched, O_RDONLY | O_CLOEXEC), 20);
	lseek(20, 5, SEEK_SET);

	int ends[2];
	if (pipe(ends) || socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
		return 1;
	eventfd(0, 0);
	open("/dev/null", O_WRONLY);
	open("/no/such/file", O_RDONLY);
	syscall(999, 1, 2, 3, 4, 5, 6);
	prctl(PR_SET_NAME, "renamed");
	signal(SIGUSR1, ignore);
	raise(SIGUSR1);
	usleep(50000);

	/* Enough mappings, with gaps, for a tree of several levels. */
	char *area = mmap(NULL, 600L * 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	for (int i = 0; i < 300; i++)
		munmap(area + 2L * i * 4096, 4096);
	static char maps[65536];
	size_t size = 0;
	int file = open("/proc/self/maps", O_RDONLY);
	getppid();
	for (ssize_t got; (got = read(file, maps + size, sizeof(maps) - size)) > 0;)
		size += got;
	return write(1, maps, size) < 0;
}
