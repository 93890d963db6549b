import assert from 'node:assert/strict';
import { test } from 'node:test';
import { s32, string, writeTrace } from '../support/ctf.js';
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
  refuses(['report', 'critical-path', pipeline], 2, /needs a thread, as --tid/);
  refuses(['report', 'latency', pipeline], 2, /--start and --stop/);
  refuses(['report', 'cpu', pipeline, '--stop', '5'], 2, /belong to the latency report/);
  refuses(['report', 'nope', pipeline], 2, /choose one of events, cpu/);
});
