// SPDX-License-Identifier: MIT OR GPL-2.0
/* Data of every shape that a probe can read, with known values. Writing to the parameter `run` uses it all.
 */
#include <linux/list.h>
#include <linux/module.h>
#include <linux/percpu.h>
#include <linux/rbtree.h>

#define PROBED __attribute__((noipa)) static

enum colour {
	RED = -1,
	GREEN = 5,
	BLUE
};
enum trim {
	ROUND = 1,
	SHINY = 4
};

struct pair {
	int x;
	short y;
	long z;
};

struct leaf {
	int key;
	struct list_head link;
	struct hlist_node bucket;
	struct rb_node node;
	struct leaf *next;
	u8 digits[3];
};

struct shape {
	char name[8];
	const char *title;
	enum colour colour;
	u32 trim;
	unsigned int sides : 3;
	int tilt : 11;
	union {
		__be16 port;
		u8 raw[2];
	};
	atomic_t users;
	struct pair corner;
	int (*draw)(int n);
	struct leaf *slots[4];
	struct list_head leaves;
	struct hlist_head bucket;
	struct rb_root tree;
	struct list_head broken;
};

static struct leaf leaves[100];
static struct shape square;
static volatile long shapes_total = 77;
static DEFINE_PER_CPU(long, shapes_per_cpu);
static volatile int sink;

static __always_inline void note(int amount)
{
	sink = amount;
}

PROBED void shapes_fill(int *value)
{
	*value += 1000;
}

PROBED int shapes_lines(int n)
{
	int on_stack = n;
	int in_register = n * 3;

	note(n + 1);
	shapes_fill(&on_stack);
	sink = in_register; /* probed line */
	note(in_register);
	return on_stack;
}

PROBED int shapes_show(struct shape *shape, struct leaf *leaf)
{
	shape->corner.x++;
	return -ENOENT;
}

PROBED long shapes_many(s8 tiny, struct pair pair, const char *name, enum colour colour, bool yes,
                        u16 seventh, long eighth)
{
	return eighth - 1;
}

PROBED void shapes_wild(void *pointer)
{
	sink = 0;
}

static int run(const char *text, const struct kernel_param *parameter)
{
	static const unsigned long wild[] = {
		0,    8, 0x10000, 0x7ffffffffff8, 0xdead000000000100, 0xffff800000000000, 0xffffffffff600000,
		-4UL,
	};

	square.corner.x = 3;
	sink = shapes_show(&square, &leaves[2]);
	sink = shapes_many(-3, square.corner, "many", BLUE, true, 65535, -8);
	sink = shapes_lines(7);
	for (int i = 0; i < ARRAY_SIZE(wild); i++)
		shapes_wild((void *)wild[i]);
	/* Readable, but not what the probe takes them for. */
	shapes_wild(&square);
	shapes_wild(current);
	return 0;
}

static const struct kernel_param_ops run_operations = { .set = run };
module_param_cb(run, &run_operations, NULL, 0200);

static bool is_less(struct rb_node *a, const struct rb_node *b)
{
	return rb_entry(a, struct leaf, node)->key < rb_entry(b, struct leaf, node)->key;
}

static int __init shapes_init(void)
{
	int cpu;

	square = (struct shape){
		.name = "square",
		.title = "a fine square",
		.colour = RED,
		.trim = ROUND | SHINY,
		.sides = 4,
		.tilt = -700,
		.port = cpu_to_be16(8080),
		.users = ATOMIC_INIT(2),
		.corner = { 3, -4, 1L << 40 },
		.draw = shapes_lines,
		.slots = { &leaves[1], NULL, &leaves[3] },
		.broken = { .next = LIST_POISON1 },
	};
	INIT_LIST_HEAD(&square.leaves);
	for (int i = 0; i < ARRAY_SIZE(leaves); i++) {
		leaves[i] = (struct leaf){ .key = i * 37 % 100, .digits = { i, i + 1, i + 2 } };
		leaves[i].next = &leaves[(i + 1) % ARRAY_SIZE(leaves)];
		rb_add(&leaves[i].node, &square.tree, is_less);
		if (i < 3) {
			list_add_tail(&leaves[i].link, &square.leaves);
			hlist_add_head(&leaves[i].bucket, &square.bucket);
		}
	}
	for_each_possible_cpu(cpu) per_cpu(shapes_per_cpu, cpu) = shapes_total + cpu;
	return 0;
}

static void __exit shapes_exit(void)
{
}

module_init(shapes_init);
module_exit(shapes_exit);
MODULE_DESCRIPTION("Known data for the tests of tracedeck's probes");
MODULE_LICENSE("Dual MIT/GPL");
