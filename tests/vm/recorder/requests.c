/* Sends /dev/tracedeck malformed requests: first chosen ones, then ROUNDS sessions of seeded random ones. */
#include "../../../kernel/module/abi.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define EXPECT(cause, request, argument) expect(__LINE__, cause, request, (uintptr_t)(argument))

enum {
	EVENT = TD_STATUS_EVENTS,
	REQUESTS_PER_ROUND = 1000
};

static int device, failures;
static uint64_t seed = 1, attached, bytes_read;
static char room[sizeof(struct td_addresses)];
static struct td_instruction code[4];
static struct td_action_request action;

static const struct td_setup good_setup = {
	.version = TD_ABI_VERSION,
	.channel_count = 2,
	.channels = { { TD_MIN_PACKETS, 0 }, { TD_MIN_PACKETS, 1 } },
	.follow_all = 1,
};

static void expect(int line, int cause, unsigned long request, uintptr_t argument)
{
	int actual = ioctl(device, request, argument) == 0 ? 0 : errno;
	if (actual == cause)
		return;
	printf("line %d: expected %s, got %s\n", line, strerror(cause), strerror(actual));
	failures++;
}

static void open_device(void)
{
	device = open("/dev/tracedeck", O_RDWR);
	if (device < 0) {
		perror("/dev/tracedeck");
		exit(1);
	}
}

#define SETUP(cause, change)                                                                                 \
	do {                                                                                                 \
		struct td_setup setup = good_setup;                                                          \
		setup.change;                                                                                \
		EXPECT(cause, TD_SETUP, &setup);                                                             \
	} while (0)

static void send_bad_setups(void)
{
	EXPECT(ENXIO, TD_START, TD_RECORDING);
	EXPECT(EFAULT, TD_SETUP, NULL);
	SETUP(EPROTO, version = 0);
	SETUP(EINVAL, channel_count = 0);
	SETUP(EINVAL, channel_count = TD_MAX_CHANNELS + 1);
	SETUP(EINVAL, channels[1].packets = 5);
	SETUP(EINVAL, channels[1].packets = 2 * TD_MAX_PACKETS);
	SETUP(ENOMEM, channels[1].packets = TD_MAX_PACKETS);
	SETUP(0, max_bytes = 0);
	SETUP(EALREADY, max_bytes = 0);
}

#define ATTACH(cause, ...) EXPECT(cause, TD_ATTACH, (&(struct td_point_request){ __VA_ARGS__ }))

static void send_bad_points(void)
{
	struct td_instruction endless = { .op = TD_OP_JUMP_IF };
	struct td_action_request looping = { { (uintptr_t)&endless, 1 }, EVENT, 0 };
	struct td_action_request huge = { { (uintptr_t)room, TD_MAX_INSTRUCTIONS + 1 }, EVENT, 0 };
	struct td_action_request unknown = { .event = TD_MAX_EVENTS };
	struct td_point_request unterminated = { 0 };
	memset(unterminated.symbol, 'x', sizeof unterminated.symbol);

	EXPECT(EINVAL, TD_ATTACH, &unterminated);
	ATTACH(EINVAL, .kind = TD_POINT_KINDS);
	ATTACH(EINVAL, .id = TD_MAX_POINTS, .kind = TD_POINT_ONCE);
	ATTACH(ENOEXEC, .symbol = "vfs_read", .actions = (uintptr_t)&looping, .action_count = 1);
	ATTACH(E2BIG, .symbol = "vfs_read", .actions = (uintptr_t)&huge, .action_count = 1);
	ATTACH(EINVAL, .symbol = "vfs_read", .actions = (uintptr_t)&unknown, .action_count = 1);
	ATTACH(EFAULT, .symbol = "vfs_read", .actions = 8, .action_count = 1);
	ATTACH(EINVAL, .symbol = "vfs_read", .saved_count = TD_MAX_SAVED + 1);
	ATTACH(EINVAL, .symbol = "vfs_read", .max_calls = TD_MAX_CALLS + 1);
	ATTACH(ENOENT, .symbol = "no_such_function");
	ATTACH(EINVAL, .symbol = "td_buffer_write", .module = "tracedeck");
	ATTACH(ENOENT, .address = 0xdead000000000000);
	ATTACH(EILSEQ, .kind = TD_POINT_OFFSET, .symbol = "vfs_read", .offset = 1);
	ATTACH(EINVAL, .kind = TD_POINT_TRACEPOINT, .symbol = "sched_switch", .input_count = 13);
	ATTACH(ENOENT, .kind = TD_POINT_SYSCALL, .syscall = 100000);
	ATTACH(ERANGE, .kind = TD_POINT_TIMER, .period_ns = TD_MIN_PERIOD_NS - 1);
	ATTACH(0, .id = TD_MAX_POINTS - 1, .kind = TD_POINT_TIMER, .period_ns = 1000 * TD_MIN_PERIOD_NS);
	ATTACH(EBUSY, .id = TD_MAX_POINTS - 1, .kind = TD_POINT_ONCE);
}

static void send_other_bad_requests(void)
{
	EXPECT(ENOTTY, _IO(TD_IOCTL, 255), 0);
	EXPECT(EINVAL, TD_SET_EVENT, (&(struct td_event){ .id = EVENT, .channel = 2 }));
	EXPECT(EINVAL, TD_SET_EVENT, (&(struct td_event){ .id = TD_EVENT_START }));
	EXPECT(ESRCH, TD_FOLLOW, (&(struct td_follow){ .pid = -1 }));
	EXPECT(EDEADLK, TD_FOLLOW, (&(struct td_follow){ .pid = getpid() }));
	EXPECT(EINVAL, TD_FIRE, (&(struct td_fire){ .point = TD_MAX_POINTS - 1 }));
	EXPECT(EINVAL, TD_START, TD_STOPPED);
	EXPECT(EINVAL, TD_WRITE_STATUS, (&(struct td_status_request){ .size = TD_MAX_STATUS_BYTES + 1 }));
	EXPECT(0, TD_FLUSH, 0);
	EXPECT(EFAULT, TD_READ, (&(struct td_read){ .bytes = 8, .size = TD_PACKET_BYTES }));
	EXPECT(ENODEV, TD_READ, (&(struct td_read){ .cpu = -1, .size = TD_PACKET_BYTES }));
	EXPECT(EINVAL, TD_READ, (&(struct td_read){ .channel = 2, .size = TD_PACKET_BYTES }));
	EXPECT(EFAULT, TD_ADDRESSES, -4096L);
}

static uint32_t below(uint32_t bound)
{
	seed = seed * 6364136223846793005 + 1442695040888963407;
	return (seed >> 32) % bound;
}

static struct td_point_request random_point(void)
{
	static const char *const symbols[] = { "do_sys_openat2", "ksys_read", "sched_switch", "sys_enter",
		                               "" };
	for (size_t i = 0; i < COUNT(code); i++)
		code[i] = (struct td_instruction){
			.op = below(TD_OPS),
			.dst = TD_FIRST_FREE_REGISTER + below(2),
			.a = below(2) ? below(5) : TD_OPERAND(TD_BANK_INPUT, below(22)),
			.b = below(5),
			.size = 1 << below(4),
			.n = below(6),
			.imm = below(2) ? below(64) : seed,
		};
	action = (struct td_action_request){ { (uintptr_t)code, below(COUNT(code)) },
		                             EVENT + below(4),
		                             !below(4) };
	struct td_point_request point = {
		.id = below(48),
		.kind = below(TD_POINT_KINDS),
		.scope = below(TD_SCOPES),
		.period_ns = 20000000,
		.syscall = (int)below(32) - 1,
		.input_count = below(13),
		.actions = (uintptr_t)&action,
		.action_count = 1,
	};
	snprintf(point.symbol, sizeof point.symbol, "%s", symbols[below(COUNT(symbols))]);
	return point;
}

/* A plausible request, often with a few bytes spoiled. */
static void send_spoiled(unsigned long request, void *argument)
{
	for (int spoiled = below(2) * (1 + below(4)); spoiled > 0; spoiled--)
		((uint8_t *)argument)[below(_IOC_SIZE(request))] = below(256);
	int result = ioctl(device, request, argument);
	attached += result == 0 && request == TD_ATTACH;
}

/* Where the module writes is left whole, or it would be asked to overwrite this program. */
static void read_at_random(void)
{
	struct td_read request = { below(3), below(3), (uintptr_t)room, below(sizeof room), 0 };
	if (ioctl(device, TD_READ, &request) == 0)
		bytes_read += request.size;
	ioctl(device, TD_REPORT, &(struct td_array){ (uintptr_t)room, below(100) });
}

static void send_at_random(void)
{
	struct td_point_request point = random_point();
	switch (below(10)) {
	case 0:
		return send_spoiled(TD_SET_EVENT,
		                    &(struct td_event){ EVENT + below(4), below(2), TD_EVENT_ENABLED });
	case 1:
		return send_spoiled(TD_FIRE, &(struct td_fire){ .point = below(48) });
	case 2:
		return send_spoiled(TD_FOLLOW, &(struct td_follow){ below(200), below(2) });
	case 3:
		return send_spoiled(TD_WRITE_STATUS,
		                    &(struct td_status_request){ below(9), below(1100), "" });
	case 4:
		return send_spoiled(TD_SYMBOL, &(struct td_symbol){ .address = -(uint64_t)below(-1) });
	case 5:
		return read_at_random();
	case 6:
		ioctl(device, below(2) ? TD_FLUSH : _IOC(below(4), TD_IOCTL, below(64), below(2048)),
		      below(4));
		return;
	default:
		return send_spoiled(TD_ATTACH, &point);
	}
}

int main(int argc, char **argv)
{
	open_device();
	send_bad_setups();
	send_bad_points();
	send_other_bad_requests();
	/* Last, since so fast a timer leaves an emulated CPU little time for anything else. */
	ATTACH(0, .kind = TD_POINT_TIMER, .period_ns = TD_MIN_PERIOD_NS);
	close(device);

	for (long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0; rounds > 0; rounds--) {
		struct td_setup spoiled = good_setup, setup = good_setup;
		open_device();
		send_spoiled(TD_SETUP, &spoiled);
		ioctl(device, TD_SETUP, &setup);
		EXPECT(0, TD_START, TD_RECORDING);
		for (int i = 0; i < REQUESTS_PER_ROUND; i++)
			send_at_random();
		close(device);
	}
	printf("attached %llu read %llu\n", (unsigned long long)attached, (unsigned long long)bytes_read);
	return failures != 0;
}
