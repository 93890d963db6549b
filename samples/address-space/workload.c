/* Grows its heap, maps four pages, and shares them with a child until each of the two writes. */
#include <fcntl.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	PAGE = 4096,
	PAGES = 4
};

/* Prints the physical frame of each page, or 0, as the kernel reports it to root. */
static void show(const char *step, const volatile char *pages)
{
	uint64_t entries[PAGES] = { 0 };
	int pagemap = open("/proc/self/pagemap", O_RDONLY);
	pread(pagemap, entries, sizeof entries, (uintptr_t)pages / PAGE * sizeof *entries);
	close(pagemap);
	char line[128];
	int length = sprintf(line, "frames %s:", step);
	for (int i = 0; i < PAGES; i++)
		length += sprintf(line + length, " %lx", entries[i] & ((UINT64_C(1) << 55) - 1));
	line[length++] = '\n';
	write(STDOUT_FILENO, line, length);
}

int main(void)
{
	int to_parent[2], to_child[2];
	char turn = 0;
	if (pipe(to_parent) < 0 || pipe(to_child) < 0)
		return 1;

	/* Another CPU's cache of new pages would count as a user of them, and force a needless copy. */
	cpu_set_t one = { 0 };
	CPU_SET(0, &one);
	sched_setaffinity(0, sizeof one, &one);

	volatile char *heap = sbrk(2 * PAGE);
	heap[PAGE] = 1;

	volatile char *pages =
	        mmap(NULL, PAGES * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	pages[0] = 1;           /* a new frame */
	pages[PAGE] = 1;        /* another */
	turn = pages[2 * PAGE]; /* only read: the zero page */

	if (fork() == 0) {
		pages[0] = 2; /* shared with the parent, so it is copied */
		show("child", pages);
		write(to_parent[1], &turn, 1);
		read(to_child[0], &turn, 1);
		execl("./maps", "maps", NULL);
		_exit(1);
	}

	read(to_parent[0], &turn, 1);
	pages[0] = 3;    /* the child has its own by now, so nothing is copied */
	pages[PAGE] = 3; /* still shared: copied */
	show("parent", pages);
	write(to_child[1], &turn, 1);
	wait(NULL);

	mprotect((char *)pages, PAGE, PROT_READ);
	munmap((char *)pages, PAGES * PAGE);
	_exit(0);
}
