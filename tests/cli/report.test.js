import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hex, list, s32, s64, string, u64, writeTrace } from '../support/ctf.js';
import { simulate, switchTo, write } from '../support/system.js';
import { output, refuses, sample, seeded } from '../support/tracedeck.js';

const pipeline = sample('lttng-pipeline');
const report = (kind, trace, ...args) => JSON.parse(output(['report', kind, trace, '--format', 'json', ...args]));
const sum = (values) => values.reduce((total, value) => total + value, 0);

test('the LTTng sample gives its known answers', () => {
  assert.deepEqual(report('cpu', pipeline).slice(0, 3).map(({ tid, comm, cpu_ns }) => [tid, comm, cpu_ns]), [
    [160, 'bash', 179_001_010], [162, 'sort', 132_636_140], [163, 'gzip', 94_548_480],
  ]);
  const sleep = report('syscalls', pipeline).find((row) => row.name === 'clock_nanosleep');
  assert.deepEqual([sleep.count, sleep.total_ns, sleep.worst_rank], [1, 201_123_240, 7502]);
  const [wait] = report('blocking', pipeline, '--tid', 165);
  assert.deepEqual([wait.syscall, wait.waker], ['clock_nanosleep', 'timer']);
  const [last] = report('blocking', pipeline, '--tid', 160);
  assert.deepEqual([last.syscall, last.waker, last.waker_comm], ['wait4', 'thread', 'sleep']);
  assert.equal(report('critical-path', pipeline, '--tid', 160)[0].comm, 'sleep');

  const counts = report('events', pipeline);
  assert.equal(counts.find((row) => row.name === 'sched_switch').count, 622);
  for (const by of ['name', 'cpu', 'thread']) assert.equal(sum(counts.filter((row) => row.by === by).map((row) => row.count)), 9275);
});

test('text is for people and CSV is exact', () => {
  assert.match(output(['report', 'cpu', pipeline, '--tid', 160]), /^TID +COMM +CPU +SHARE .*\n160 +bash +179\.001 ms +20\.4% .*\n$/);
  assert.equal(output(['report', 'cpu', pipeline, '--tid', 160, '--format', 'csv']),
    'tid,comm,cpu_ns,share,pid,process_cpu_ns\n160,bash,179001010,0.203790,160,179001010\n');
});

function assertDistribution(row, durations) {
  const sorted = [...durations].sort((a, b) => a - b);
  const percentile = (hundredths) => sorted[Math.max(Math.ceil((sorted.length * hundredths) / 100), 1) - 1];
  assert.deepEqual([row.count, row.total_ns, row.min_ns, row.p50_ns, row.p90_ns, row.p99_ns, row.max_ns],
    [sorted.length, sum(sorted), ...[0, 50, 90, 99, 100].map(percentile)]);
  assert.deepEqual(row.worst.map((one) => one.duration_ns), sorted.slice(-10).reverse());
  for (const { min_ns, max_ns, count } of row.histogram) assert.equal(sorted.filter((ns) => ns >= min_ns && ns <= max_ns).length, count);
}

test('over random spans, the reports tell what a simulated system did', () => {
  const { story, truth } = simulate(30_000);
  const trace = write(story);
  const calls = [...new Set(truth.flatMap((moment) => moment.calls))].filter((call) => call.return);
  const random = seeded(5);
  for (let round = 0; round < 5; round++) {
    const [begin, tid] = [random(10_000), 1 + random(5)];
    const end = begin + 5000 + random(14_000);
    const range = ['--begin', begin, '--end', end];
    const stateAt = (time) => truth[time].states[tid - 1];
    const times = Array.from({ length: end - begin }, (_, i) => begin + i);
    assert.equal(report('cpu', trace, ...range, '--tid', tid)[0].cpu_ns, times.filter((time) => stateAt(time) === 'running').length);
    assert.equal(sum(report('critical-path', trace, ...range, '--tid', tid).map((row) => row.total_ns)), end - begin);

    const durations = (exit) => calls.filter((call) => call.exit === exit && call.entry >= begin && call.entry <= end).map((call) => call.return - call.entry);
    assertDistribution(report('syscalls', trace, ...range)[0], durations('syscall_exit_read'));
    assertDistribution(report('irq', trace, ...range)[0], durations('irq_handler_exit'));
    const joined = ['--start', '$name == "syscall_entry_read"', '--stop', '$name == "syscall_exit_read"', '--key', '$tid'];
    assertDistribution(report('latency', trace, ...range, ...joined)[0], durations('syscall_exit_read'));

    const lengthFrom = (time) => truth.slice(time, time + 5000).findIndex((_, i) => stateAt(time + i) !== stateAt(time));
    const wakeups = [...times, end].filter((time) => stateAt(time) === 'runnable' && stateAt(time - 1) === 'blocked');
    assertDistribution(report('wakeup', trace, ...range, '--tid', tid)[0], wakeups.map(lengthFrom));
    for (const wait of report('blocking', trace, ...range, '--tid', tid).slice(0, 20)) {
      assert.deepEqual([stateAt(wait.rank), wait.duration_ns], ['blocked', lengthFrom(wait.rank)]);
    }
  }
});

const kernel = (story) =>
  writeTrace({
    env: { domain: 'kernel' },
    classes: {
      sched_switch: { prev_comm: string, prev_tid: s32, prev_state: s32, next_comm: string, next_tid: s32 },
      sched_waking: { tid: s32, target_cpu: s32 },
      sched_process_fork: { parent_tid: s32, parent_pid: s32, child_tid: s32, child_pid: s32 },
      irq_softirq_entry: { vec: s32 }, irq_softirq_exit: { vec: s32 },
      timer_hrtimer_expire_entry: {}, timer_hrtimer_expire_exit: {}, work: {},
      irq_handler_entry: {}, irq_handler_exit: {}, syscall_entry_sendto: {}, syscall_exit_sendto: {},
    },
    events: story.map(([time, event]) => ({ ...(typeof event === 'string' ? { name: event } : event), time })),
  });
const waking = (tid) => ({ name: 'sched_waking', fields: { tid, target_cpu: 0 } });
const softirq = (edge, vec) => ({ name: `irq_softirq_${edge}`, fields: { vec } });

test("the critical path charges a server's work, and its wait for the disk, to the client", () => {
  const trace = kernel([
    [0, switchTo(0, 1)], [10, waking(2)], [12, switchTo(1, 2, 1)], [112, switchTo(2, 3, 2)],
    [140, softirq('entry', 4)], [142, waking(2)], [143, softirq('exit', 4)], [145, switchTo(3, 2)],
    [150, waking(1)], [151, switchTo(2, 1, 1)], [160, 'work'],
  ]);
  const rows = report('critical-path', trace, '--tid', 1);
  assert.deepEqual(rows.map((row) => [row.tid, row.running_ns, row.runnable_ns, row.blocked_ns]), [[2, 105, 3, 30], [1, 21, 1, 0]]);
  assert.deepEqual(rows[0].segments[1], { begin: '112', end: '142', state: 'blocked', waker: 'disk', rank: 3 });
});

test('a wake-up by a timer or the network is not charged to the thread that it interrupted', () => {
  const trace = kernel([
    [0, switchTo(0, 1)], [1, switchTo(1, 2, 1)], [2, switchTo(2, 3, 1)],
    [10, 'timer_hrtimer_expire_entry'], [11, waking(1)], [12, 'timer_hrtimer_expire_exit'],
    [20, softirq('entry', 3)], [21, waking(2)], [22, softirq('exit', 3)],
  ]);
  assert.deepEqual(report('blocking', trace).map((row) => [row.tid, row.waker, row.waker_tid]), [[2, 'network', null], [1, 'timer', null]]);
});

test("a packet over loopback is its sender's doing, and one from a device is not", () => {
  const receive = (tid) => [softirq('entry', 3), waking(tid), softirq('exit', 3)];
  const story = [
    switchTo(0, 1), switchTo(1, 2, 1), switchTo(2, 3, 1), 'irq_handler_entry', 'irq_handler_exit',
    'syscall_entry_sendto', ...receive(1), 'irq_handler_entry', 'irq_handler_exit', ...receive(2), 'syscall_exit_sendto',
  ];
  const trace = kernel([...story.entries()]);
  assert.deepEqual(report('blocking', trace).map((row) => [row.tid, row.waker, row.waker_tid]), [[2, 'network', null], [1, 'thread', 3]]);
  assert.equal(report('critical-path', trace, '--tid', 1).find((row) => row.tid === 3).running_ns, 5);
});

test("perf's numbered system calls get their names, and its flags tell of an interrupt", () => {
  const classes = {
    'sched:sched_switch': { perf_tid: s32, prev_pid: s32, prev_state: s32, next_pid: s32 },
    'sched:sched_wakeup': { perf_tid: s32, common_flags: s32, pid: s32 },
    'raw_syscalls:sys_enter': { perf_tid: s32, id: s64 },
    'raw_syscalls:sys_exit': { perf_tid: s32, id: s64, ret: s64 },
  };
  const enter = (id) => ['raw_syscalls:sys_enter', { perf_tid: 1, id }];
  const leave = (id) => ['raw_syscalls:sys_exit', { perf_tid: 1, id, ret: 0 }];
  const change = (prev_pid, next_pid, prev_state) => ['sched:sched_switch', { perf_tid: prev_pid, prev_pid, prev_state, next_pid }];
  const wait = (id, common_flags) => [enter(id), change(1, 2, 1), ['sched:sched_wakeup', { perf_tid: 2, common_flags, pid: 1 }], change(2, 1, 0), leave(id)];
  const events = [change(0, 1, 0), ...wait(3, 0x01), ...wait(436, 0x09), ...wait(1000, 0x11)].map(([name, fields], time) => ({ name, fields, time }));
  for (const [machine, first] of [['x86_64', 'close'], ['armv7l', 'read'], ['other', 'syscall_3']]) {
    const trace = writeTrace({ env: { tracer_name: 'perf', machine }, classes, events });
    const names = [first, 'close_range', 'syscall_1000'];
    assert.deepEqual(report('blocking', trace, '--sort', 'rank').map((row) => [row.syscall, row.waker]), names.map((name, i) => [name, i ? 'interrupt' : 'thread']));
    for (const kind of ['syscalls', 'profile']) assert.deepEqual(report(kind, trace).map((row) => row.name).sort(), [...names].sort());
    assert.equal(report('syscalls', trace, '--sort', 'worst_rank')[1].filter, '$name == "raw_syscalls:sys_enter" && id == 0x1b4');
  }
});

test('a gap of lost events is charged to nobody, and a reused tid is another thread', () => {
  const fork = { name: 'sched_process_fork', fields: { parent_tid: 1, parent_pid: 1, child_tid: 2, child_pid: 2 } };
  const trace = kernel([
    [0, switchTo(0, 2)], [7, switchTo(2, 1, 32)], [10, 'work'], [500, { lost: 9 }], [1000, switchTo(0, 1)],
    [1001, fork], [1001, waking(2)], [1002, switchTo(1, 2, 1)], [1003, 'work'],
  ]);
  assert.deepEqual(report('cpu', trace).map((row) => [row.tid, row.cpu_ns]), [[2, 7], [1, 5], [2, 1]]);
  assert.equal(report('critical-path', trace, '--tid', 1)[0].unknown_ns, 990);
});

test('a report that cannot be made says what it needs', () => {
  const plain = kernel([[1, 'work']]);
  refuses(['report', 'cpu', plain], 1, /needs sched_switch events.*--probes sched/);
  refuses(['report', 'syscalls', plain], 1, /--probes syscalls/);
  refuses(['report', 'irq', plain], 1, /--probes irq/);
  refuses(['report', 'files', plain], 1, /openat, read, write.*--probes syscalls/);
  refuses(['report', 'ipc', plain], 1, /signal_generate.*--probes default/);
  refuses(['report', 'profile', plain], 1, /--probes profile or --call-graph/);
  refuses(['report', 'memory', plain], 1, /kmem_kmalloc.*--probes memory/);
  refuses(['report', 'critical-path', pipeline], 2, /needs a thread, as --tid/);
  refuses(['report', 'latency', pipeline], 2, /--start and --stop/);
  refuses(['report', 'cpu', pipeline, '--stop', '5'], 2, /belong to the latency report/);
  refuses(['report', 'nope', pipeline], 2, /choose one of events, cpu/);
});

const during = ({ begin, duration_ns }) => ['--begin', begin, '--end', BigInt(begin) + BigInt(duration_ns)];
const edges = (trace, ...args) => report('ipc', trace, ...args).map((row) => [row.kind, row.from_tid ?? row.from_pid, row.to_tid ?? row.to_pid, row.count, row.bytes]);

test('the client of the sample waits 100 ms for the server, not for the busiest process', () => {
  const trace = sample('client-server');
  const [wait] = report('blocking', trace, '--tid', 101);
  assert.deepEqual([wait.syscall, wait.waker_comm, Math.floor(wait.duration_ns / 1e6), wait.rank, wait.end_rank], ['read', 'server', 100, 421, 647]);
  assert.deepEqual(report('critical-path', trace, '--tid', 101, ...during(wait)).map((row) => [row.comm, row.running_ns]), [['server', wait.duration_ns]]);
  assert.equal(report('critical-path', trace, '--tid', 101)[0].comm, 'server');
  assert.equal(report('cpu', trace)[0].comm, 'indexer');
  assert.deepEqual(edges(trace).slice(0, 2), [['socket', 101, 103, 5, 20], ['socket', 103, 101, 5, 30]]);
  assert.equal(report('profile', trace, '--tid', 103)[0].name, 'compute_answer');
  const stacks = report('profile', trace, '--by', 'stack').map((row) => row.stack);
  assert.ok(stacks.includes('client;entry_SYSCALL_64_after_hwframe;do_syscall_64'));
  assert.ok(!stacks.some((stack) => stack.includes('hrtimer_interrupt')), "the timer's own handler is left out");
});

test('in the priority inversion, control waits for the logger, which the compressor has preempted', () => {
  const trace = sample('priority-inversion');
  const [wait] = report('blocking', trace, '--tid', 94);
  assert.deepEqual([wait.syscall, wait.waker_comm, wait.duration_ns], ['futex', 'logger', 55_477_726]);
  assert.deepEqual(report('critical-path', trace, '--tid', 94, ...during(wait)).map((row) => [row.comm, row.runnable_ns, row.preemptor_comm]), [
    ['logger', 54_800_977, 'compressor'],
  ]);
  assert.deepEqual(edges(trace, ...during(wait)), [['futex', 95, 94, 1, null]]);
  const threads = report('cpu', trace).filter((row) => row.pid === 94);
  const [process] = report('cpu', trace, '--by', 'process');
  assert.deepEqual([process.comm, process.threads, process.cpu_ns], ['control', 3, sum(threads.map((row) => row.cpu_ns))]);
});

test("the pipeline's bytes pass from seq through sort and gzip to wc", () => {
  const printed = sum(Array.from({ length: 20_000 }, (_, i) => `${i + 1}\n`.length));
  assert.deepEqual(edges(pipeline).filter(([kind]) => kind === 'pipe'), [['pipe', 162, 163, 27, printed], ['pipe', 161, 162, 26, printed], ['pipe', 163, 164, 1, 40_641]]);
  assert.deepEqual(edges(pipeline, '--tid', 165), [['signal', 165, 160, 1, null]]);
  const written = report('files', pipeline).find((row) => row.file === '/var/tmp/o');
  assert.deepEqual([written.writer, written.write_bytes], ['wc', '40641\n'.length]);
  const joined = ['--start', '$name == "sched_process_fork"', '--key', 'child_tid', '--stop', '$name == "sched_process_exit"', '--stop-key', 'tid'];
  assert.match(output(['report', 'latency', pipeline, ...joined, '--histograms']), /^COUNT .*\n +6 [^]* #+\n[^]*events 3350 to /);
});

const threaded = (classes, story, domain = 'kernel') =>
  writeTrace({
    env: { domain },
    classes,
    context: { pid: s32, tid: s32 },
    events: story.map(([tid, name, fields], time) => (name === 'lost' ? { lost: 1, time } : { name, fields, time, context: { pid: tid, tid } })),
  });

test('sockets are paired by who wakes whom, over loopback too, but not by an interrupt that happens meanwhile', () => {
  const send = (tid, bytes, ...meanwhile) => [[tid, 'sys_sendto', { fd: 3 }], ...meanwhile.map((step) => [tid, ...step]), [tid, 'exit_syscall', { ret: bytes }]];
  const wake = (tid, vec) => [['softirq_entry', { vec }], ['sched_wakeup', { tid }], ['softirq_exit', { vec }]];
  const classes = {
    sys_sendto: { fd: s32 }, sys_poll: {}, exit_syscall: { ret: s64 }, sched_wakeup: { tid: s32 },
    softirq_entry: { vec: s32 }, softirq_exit: { vec: s32 }, signal_generate: { sig: s32, code: s32, pid: s32 },
  };
  const trace = threaded(classes, [
    [2, 'sys_poll'], [3, 'sys_poll'], ...send(1, 5), ...send(1, 7, ...wake(3, 1)), [3, 'exit_syscall', { ret: 0 }],
    ...send(1, 11, ...wake(2, 3)), [2, 'exit_syscall', { ret: 1 }], ...send(1, 13),
    [1, 'signal_generate', { sig: 14, code: 128, pid: 2 }], [3, 'signal_generate', { sig: 15, code: 0, pid: 2 }],
  ]);
  assert.deepEqual(edges(trace), [['socket', 1, 2, 4, 36], ['signal', 3, 2, 1, null]]);
});

test('over random spans, the profile gives each moment to the calls that were open, once', () => {
  const random = seeded(7);
  const stacks = [[], []];
  const story = Array.from({ length: 6000 }, () => {
    const stack = stacks[random(2)];
    const tid = 1 + stacks.indexOf(stack);
    const leaves = stack.length > random(7);
    const addr = leaves ? stack.pop() : stack[stack.push(1 + random(4)) - 1];
    return [tid, `lttng_ust_cyg_profile:func_${leaves ? 'exit' : 'entry'}`, { addr }, structuredClone(stacks)];
  });
  const classes = { 'lttng_ust_cyg_profile:func_entry': { addr: hex }, 'lttng_ust_cyg_profile:func_exit': { addr: hex } };
  const trace = threaded(classes, story, 'ust');
  for (const [begin, end] of [[0, 5900], [random(3000), 3000 + random(2900)]]) {
    const open = story.slice(begin, end).flatMap((step) => step[3]);
    const rows = report('profile', trace, '--begin', begin, '--end', end, '--sort', 'name');
    assert.deepEqual(rows.map((row) => [row.name, row.total_ns, row.self_ns]),
      [1, 2, 3, 4].map((addr) => [`0x${addr}`, open.filter((stack) => stack.includes(addr)).length, open.filter((stack) => stack.at(-1) === addr).length]));
  }
});

test("perf's samples make a profile too", () => {
  const sampled = (time, ...perf_callchain) => ({ name: 'cpu-clock', time, fields: { perf_ip: perf_callchain[1], perf_tid: 5, perf_pid: 5, perf_callchain } });
  const trace = writeTrace({
    env: { tracer_name: 'perf' },
    classes: { 'cpu-clock': { perf_ip: hex, perf_tid: s32, perf_pid: s32, perf_callchain: list(hex) } },
    events: [sampled(10, -128, -8192, -512, 4096), sampled(20, -512, 4096), sampled(30, -512, 4096)],
  });
  assert.deepEqual(report('profile', trace).map((row) => [row.name, row.count, row.total_ns, row.self_ns]), [['[user]', 3, 30, 20], ['[kernel]', 1, 10, 10]]);
});

test('over random spans, the memory report counts the blocks that are left, and none from before a gap', () => {
  const random = seeded(11);
  const story = Array.from({ length: 5000 }, (_, time) => {
    const fields = { call_site: 1 + random(3), ptr: 1 + random(300), bytes_alloc: 1 + random(1000) };
    return time === 2500 ? [0, 'lost'] : [1 + random(2), random(2) ? 'kmem_kmalloc' : 'kmem_kfree', fields];
  });
  const trace = threaded({ kmem_kmalloc: { call_site: hex, ptr: hex, bytes_alloc: u64 }, kmem_kfree: { call_site: hex, ptr: hex } }, story);
  function heldAt(begin, end) {
    const held = new Map();
    for (const [, name, fields] of story.slice(begin, end + 1)) {
      if (name === 'lost') held.clear();
      else if (name === 'kmem_kfree') held.delete(fields.ptr);
      else held.set(fields.ptr, fields);
    }
    return [...held.values()];
  }
  const bytesOf = (blocks) => sum(blocks.map((block) => block.bytes_alloc));
  for (const [begin, end] of [[0, 4999], [random(1000), 1000 + random(1000)], [2000, 2600]]) {
    const range = ['--begin', begin, '--end', end];
    const steps = report('memory', trace, ...range);
    assert.ok(steps.length > 100 && steps.length <= 201);
    for (const { time, bytes } of steps) assert.equal(bytes, bytesOf(heldAt(begin, Number(time))));
    assert.deepEqual(report('memory', trace, ...range, '--by', 'caller', '--sort', 'caller').map((row) => [row.caller, row.bytes]),
      [1, 2, 3].map((site) => [`0x${site}`, bytesOf(heldAt(begin, end).filter((block) => block.call_site === site))]));
  }
});
