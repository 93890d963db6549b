/* Waits for a USB mouse to be plugged in, and prints its reports until it is unplugged. */
#include <fcntl.h>
#include <glob.h>
#include <linux/input.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int open_mouse(void)
{
	for (;; usleep(50000)) {
		glob_t found;
		if (glob("/sys/bus/usb/drivers/usbmouse/*/input/input*/event*", 0, NULL, &found) != 0)
			continue;
		char path[64];
		snprintf(path, sizeof path, "/dev/input%s", strrchr(found.gl_pathv[0], '/'));
		globfree(&found);
		/* The node appears a moment before the driver's probe is over. */
		usleep(500000);
		return open(path, O_RDONLY);
	}
}

int main(void)
{
	setlinebuf(stdout);
	puts("waiting");
	int mouse = open_mouse();
	if (mouse < 0) {
		perror("cannot open the mouse");
		return 1;
	}
	puts("open");

	struct pollfd wanted = { .fd = mouse, .events = POLLIN };
	while (poll(&wanted, 1, -1) > 0 && !(wanted.revents & POLLHUP)) {
		/* A pause lets the interrupt finish on the other CPU, which keeps the story in order. */
		usleep(20000);
		struct input_event events[10];
		ssize_t size = read(mouse, events, sizeof events);
		printf("report");
		for (ssize_t i = 0; i < size / (ssize_t)sizeof *events; i++)
			printf(" %d:%d=%d", events[i].type, events[i].code, events[i].value);
		putchar('\n');
	}
	usleep(500000);
	puts("unplugged");
	return 0;
}
