/* Six processes of twenty descriptors, and then the rarer ways of changing a table. */
#include "../../samples/fd-tables/show.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	PROCESSES = 6,
	DESCRIPTORS = 20
};

static void open_own_files(int process)
{
	SHOW(close_range(3, ~0U, 0));
	for (int fd = 3; fd < DESCRIPTORS; fd++) {
		char name[64];
		snprintf(name, sizeof name, fd % 5 ? "%d-%d.log" : "a <long> & awkward name %d-%d", process,
		         fd);
		SHOW(open(name, O_CREAT | (fd % 2 ? O_RDWR : O_WRONLY | O_APPEND | O_CLOEXEC), 0600));
	}
	SHOW(lseek(3, 1000000000L + process, SEEK_SET));
}

/* First all six share seventeen files; then each has seventeen of its own. */
static void crowd(void)
{
	pid_t children[PROCESSES];
	open_own_files(0);
	for (int i = 1; i < PROCESSES; i++) {
		if ((children[i] = fork()) == 0) {
			raise(SIGSTOP);
			open_own_files(i);
			raise(SIGSTOP);
		}
		waitpid(children[i], NULL, WUNTRACED);
	}
	for (int i = 1; i < PROCESSES; i++) {
		kill(children[i], SIGCONT);
		waitpid(children[i], NULL, WUNTRACED);
	}
	for (int i = 1; i < PROCESSES; i++) {
		kill(children[i], SIGKILL);
		waitpid(children[i], NULL, 0);
	}
	SHOW(close_range(3, ~0U, 0));
}

static void rare_calls(void)
{
	int ends[2];
	int fd = SHOW(open("data", O_CREAT | O_RDWR, 0600));
	SHOW(writev(fd, &(struct iovec){ "0123456789", 10 }, 1));
	SHOW(fcntl(fd, F_DUPFD_CLOEXEC, 30));
	SHOW(fcntl(fd, F_SETFL, O_NONBLOCK));
	SHOW(ioctl(30, FIONCLEX));
	SHOW(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	SHOW(lseek(30, 2, SEEK_SET));
	SHOW(sendfile(ends[0], fd, NULL, 3));
	SHOW(dup2(fd, ends[1]));
	SHOW(eventfd(0, EFD_CLOEXEC));
	SHOW(open("missing", O_RDONLY) < 0);
	SHOW(close(25) < 0);
	void *mapping = mmap(NULL, 10, PROT_READ, MAP_SHARED, fd, 0);
	SHOW(close_range(3, ~0U, 0));
	munmap(mapping, 10);
}

static void *leave_and_exec(void *unused)
{
	unshare(CLONE_FILES);
	open("data", O_RDONLY);
	execl("/bin/true", "true", NULL);
	return unused;
}

static void overflow(void)
{
	for (int fd = 3; fd < 70; fd++)
		dup2(0, fd);
	closefrom(3);
}

int main(void)
{
	pthread_t thread;
	char folder[] = "/dev/shm/XXXXXX";
	if (!mkdtemp(folder) || chdir(folder) != 0)
		return 1;
	crowd();
	rare_calls();
	overflow();
	pthread_create(&thread, NULL, leave_and_exec, NULL);
	pause();
}
