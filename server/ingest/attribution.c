#include "ingest/attribution.h"

#define COMM_MAX_BYTES 15 /* the kernel's limit on a task's name */
#define RECENT_TASKS 16384
#define SHORT_COMM_BYTES 16

typedef struct {
	int64_t key; /* the tid; each CPU's idle task gets a negative key, since they all have tid 0 */
	int64_t pid, tid;
	char *comm; /* NULL, short_comm or its own memory */
	uint32_t comm_length;
	uint32_t index; /* in the store; THREAD_UNTOLD until an event needs it */
	char short_comm[SHORT_COMM_BYTES];
} Task;

/* Who runs on a CPU. */
typedef struct {
	Task *task;             /* NULL if it is not known who runs */
	const uint32_t *thread; /* the index of that task, or of the unknown one */
} Seat;

struct Attribution {
	StoreWriter *writer;
	GHashTable *tasks;
	Task *recent[RECENT_TASKS]; /* by the low bits of the key: far quicker than the table */
	Task unknown;
	uint32_t seat_count;       /* of those that were ever used */
	Seat seats[CPU_LIMIT + 1]; /* by CPU, from ID_NONE on */
};

static void clear_comm(Task *task)
{
	if (task->comm != task->short_comm)
		g_free(task->comm);
	task->comm = NULL;
}

static void task_free(void *task)
{
	clear_comm(task);
	g_free(task);
}

Attribution *attribution_new(StoreWriter *writer)
{
	Attribution *attribution = g_new0(Attribution, 1);
	attribution->writer = writer;
	attribution->tasks = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, task_free);
	attribution->unknown = (Task){ .pid = ID_NONE, .tid = ID_NONE, .index = THREAD_UNTOLD };
	return attribution;
}

void attribution_free(Attribution *attribution)
{
	g_hash_table_unref(attribution->tasks);
	g_free(attribution);
}

static Seat *seat_of(Attribution *attribution, int32_t cpu)
{
	while (attribution->seat_count <= (uint32_t)(cpu - ID_NONE))
		attribution->seats[attribution->seat_count++].thread = &attribution->unknown.index;
	return &attribution->seats[cpu - ID_NONE];
}

static Task *find_task(Attribution *attribution, int64_t tid, int32_t cpu)
{
	int64_t key = tid > 0 ? tid : tid == 0 ? -2 - cpu : 0;
	Task **recent = &attribution->recent[(uint64_t)key % RECENT_TASKS];
	if (*recent && (*recent)->key == key)
		return *recent;
	Task *task = g_hash_table_lookup(attribution->tasks, &key);
	if (!task) {
		task = g_new(Task, 1);
		*task = (Task){ key, tid == 0 ? 0 : ID_NONE, MAX(tid, ID_NONE), .index = THREAD_UNTOLD };
		g_hash_table_add(attribution->tasks, task);
	}
	return *recent = task;
}

static void set_pid(Task *task, int64_t pid)
{
	if (task->pid != pid)
		task->index = THREAD_UNTOLD;
	task->pid = pid;
}

static void set_comm(Task *task, const char *comm, size_t length)
{
	if (!comm || (task->comm && task->comm_length == length && memcmp(task->comm, comm, length) == 0))
		return;
	clear_comm(task);
	task->comm = length < SHORT_COMM_BYTES ? task->short_comm : g_malloc(length + 1);
	*(char *)mempcpy(task->comm, comm, length) = '\0';
	task->comm_length = length;
	task->index = THREAD_UNTOLD;
}

/* The task that three slots from first on describe, brought up to date. */
static Task *learn(Attribution *attribution, const Slots *slots, Slot first, int32_t cpu)
{
	Task *task = find_task(attribution, slot_integer(slots, first, ID_NONE), cpu);
	size_t length;
	const char *comm = slot_string(slots, first + SLOT_COMM, &length);
	set_comm(task, comm, length);
	set_pid(task, slot_integer(slots, first + SLOT_PID, task->pid));
	return task;
}

static void learn_program(Task *task, const Slots *slots)
{
	size_t length;
	const char *path = slot_string(slots, SLOT_NAME, &length);
	const char *slash = path ? memrchr(path, '/', length) : NULL;
	const char *name = slash ? slash + 1 : path;
	if (path)
		set_comm(task, name, MIN(length - (name - path), COMM_MAX_BYTES));
	set_pid(task, task->tid);
}

/* Learns what a scheduler event tells, and returns the task that it shows to be running, if any. */
static Task *follow_role(Attribution *attribution, const Meaning *meaning, Value fields, int32_t cpu)
{
	Role role = meaning->role;
	if (role != ROLE_SWITCH && role != ROLE_FORK && role != ROLE_EXEC && role != ROLE_THREAD_DUMP)
		return NULL;
	Slots slots;
	slots_read(&slots, &meaning->role_slots, fields);
	Task *subject = learn(attribution, &slots, SLOT_TID, cpu);
	if (role == ROLE_THREAD_DUMP)
		return NULL;
	if (role == ROLE_EXEC) {
		learn_program(subject, &slots);
		return subject;
	}
	Task *other = learn(attribution, &slots, SLOT_OTHER_TID, cpu);
	if (role == ROLE_FORK) /* the tid may have had another owner */
		set_pid(other, slot_integer(&slots, SLOT_OTHER_PID, ID_NONE));
	if (role == ROLE_SWITCH && cpu != ID_NONE)
		*seat_of(attribution, cpu) = (Seat){ other, &other->index };
	return subject;
}

/* An event with a process or a name but no tid says that much, and no more. */
static Task *partial_task(Attribution *attribution, const Slots *slots)
{
	size_t length;
	const char *comm = slot_string(slots, SLOT_COMM, &length);
	Task *task = find_task(attribution, ID_NONE, ID_NONE);
	set_pid(task, slot_integer(slots, SLOT_PID, ID_NONE));
	if (!comm && task->comm) {
		clear_comm(task);
		task->index = THREAD_UNTOLD;
	}
	set_comm(task, comm, length);
	return task;
}

__attribute__((flatten)) uint32_t attribution_add(Attribution *attribution, const EventClass *class,
                                                  Cursor payload, int32_t *cpu)
{
	const Meaning *meaning = &class->meaning;
	bool names_runner = meaning->runner_slots.last_member >= 0;
	Task *task = NULL;
	Slots runner;
	if (!attribution_ignores(class)) {
		Value context, fields;
		event_class_unpack(class, payload, &context, &fields);
		runner.filled = 0;
		if (names_runner)
			slots_read(&runner, &meaning->runner_slots,
			           meaning->runner_in_fields ? fields : context);
		*cpu = store_cpu_number(slot_integer(&runner, SLOT_CPU, *cpu));
		task = follow_role(attribution, meaning, fields, *cpu);
		if (slot_integer(&runner, SLOT_TID, ID_NONE) >= 0)
			task = learn(attribution, &runner, SLOT_TID, *cpu);
	}
	task = task ?: seat_of(attribution, *cpu)->task;
	if (!task)
		task = names_runner ? partial_task(attribution, &runner) : &attribution->unknown;
	if (task->index == THREAD_UNTOLD)
		task->index = store_writer_thread(attribution->writer, task->pid, task->tid, task->comm);
	return task->index;
}

const uint32_t *const *attribution_runner(Attribution *attribution, int32_t cpu)
{
	return &seat_of(attribution, cpu)->thread;
}

void attribution_forget_cpu(Attribution *attribution, int32_t cpu)
{
	*seat_of(attribution, cpu) = (Seat){ NULL, &attribution->unknown.index };
}
