/* Writes files in the working folder as programs do, and prints how many do not hold what was written. */
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROUNDS 20
#define PAUSE_US 15000

static const char text[] = "written\n";
static const size_t length = sizeof text - 1;

static bool holds_text(const char *name)
{
	char found[sizeof text] = "";
	int fd = open(name, O_RDONLY);
	bool is_whole = read(fd, found, length) == (ssize_t)length && strcmp(found, text) == 0;
	close(fd);
	return is_whole;
}

static bool write_while_watched(const char *name)
{
	int fd = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0644);
	pid_t watcher = fork();
	if (watcher == 0)
		for (struct stat status;;)
			fstat(fd, &status);
	usleep(PAUSE_US);
	bool is_written = write(fd, text, length) == (ssize_t)length;
	usleep(PAUSE_US);
	kill(watcher, SIGKILL);
	waitpid(watcher, NULL, 0);
	is_written = is_written && holds_text(name);
	close(fd);
	return is_written;
}

static bool write_through_mapping(const char *name)
{
	int fd = open(name, O_RDWR | O_CREAT, 0644);
	void *mapped = ftruncate(fd, (off_t)length) == 0 ? mmap(NULL, length, PROT_WRITE, MAP_SHARED, fd, 0)
	                                                 : MAP_FAILED;
	close(fd);
	if (mapped == MAP_FAILED)
		return false;
	memcpy(mapped, text, length);
	munmap(mapped, length);
	return holds_text(name);
}

int main(void)
{
	int lost = !write_through_mapping("mapped");
	for (int round = 0; round < ROUNDS; round++)
		lost += !write_while_watched("watched");
	printf("%d lost\n", lost);
	return 0;
}
