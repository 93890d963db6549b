// Holds process-tree, task-states, address-space and sequence to what is known of their samples.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enumeration, hex, s32, string, writeTrace } from '../support/ctf.js';
import { checkAddressSpace, exhibit, headline, isMarked, spread, withPrefix } from '../support/gallery.js';
import { events, needsShared, sample, shared } from '../support/tracedeck.js';
import { parse, render, texts } from '../support/views.js';

const pipeline = sample('lttng-pipeline');
const pipeCalls = sample('pipe-calls');
const first = (trace, filter) => events(trace, '--filter', filter, '--limit', 1)[0];
const at = (trace, view, filter) => render(trace, view, first(trace, filter).rank);
const shift = (node) => (node.attributes.transform?.match(/-?[\d.]+/g) ?? [0, 0]).map(Number);
const card = (picture, pid) => texts(picture.byId(`process-${pid}`));

test('process-tree follows seq through fork, exec, exit and wait', () => {
  const steps = [
    ['child_tid == 161', 'bash 160 forks 161', ['bash', '161', 'ready to run']],
    ['$name == "*_exec" && tid == 161', '161 executes /usr/bin/seq', ['seq', '161', 'runs on CPU 0']],
    ['$name == "sched_process_exit" && tid == 161', 'seq 161 exits', ['seq', '161', 'exits']],
    ['$name == "*exit_wait4" && ret == 161', 'bash 160 reaps seq 161', ['seq', '161', 'reaped']],
  ];
  for (const [filter, words, content] of steps) {
    const picture = at(pipeline, 'process-tree', filter);
    assert.equal(headline(picture), words);
    assert.deepEqual(card(picture, 161), content);
    assert.deepEqual(withPrefix(picture, 'process-').filter(isMarked), [picture.byId('process-161')]);
  }
});

test('process-tree hangs the five programs under bash, each linked to its exec or exit', () => {
  const exec = first(pipeline, 'filename == "/usr/bin/sleep" && $name == "*_exec"');
  const picture = render(pipeline, 'process-tree', exec.rank);
  const family = picture.all((node) => node.children[0]?.attributes.id === 'process-160')[0];
  assert.deepEqual(withPrefix(family, 'name-').map(({ text }) => text), ['bash', 'seq', 'sort', 'gzip', 'wc', 'sleep']);
  assert.equal(picture.byId('process-165').attributes['data-rank'], String(exec.rank));
});

test('process-tree shows a zombie, an orphan and a thread, and counts the children that do not fit', () => {
  const task = { comm: string, tid: s32 };
  const classes = {
    sched_process_fork: { parent_comm: string, parent_tid: s32, parent_pid: s32, child_comm: string, child_tid: s32, child_pid: s32 },
    sched_process_exit: task,
    sched_process_free: task,
  };
  const fork = (parent, tid, pid = tid) => ['sched_process_fork', parent, { parent_comm: 'p', parent_tid: parent, parent_pid: parent, child_comm: 'p', child_tid: tid, child_pid: pid }];
  const end = (name, tid) => [`sched_process_${name}`, tid, { comm: 'p', tid }];
  const many = Array.from({ length: 30 }, (_, i) => fork(1, 10 + i));
  const story = [fork(1, 2), fork(2, 3), end('exit', 2), fork(3, 4, 3), end('free', 2), ...many];
  const list = story.map(([name, tid, fields], time) => ({ name, time, fields, context: { tid } }));
  const trace = writeTrace({ classes, context: { tid: s32 }, events: list, env: { domain: 'kernel' } });

  const picture = render(trace, 'process-tree', 3);
  assert.equal(headline(picture), 'p 3 starts thread 4');
  assert.equal(card(picture, 2)[2], 'zombie');
  assert.equal(card(picture, 3)[3], 'orphan, 2 threads');
  assert.equal(card(render(trace, 'process-tree', story.length - 1), 1)[3], '23 more children');
});

/** The box of task-states that a thread's chip lies in. */
function placeOf(picture, tid) {
  const [x, y] = shift(picture.byId(`thread-${tid}`));
  if (y < 150) return `${x > 200 ? 'running' : 'runnable'} ${y / 42}`;
  return x < 0 ? 'S' : x < 100 ? 'D' : x < 200 ? 'I' : 'exited';
}

for (const trace of [pipeline, pipeCalls]) {
  test(`task-states puts both threads of a switch where the kernel said, in ${trace.split('/').at(-1)}`, async (t) => {
    const { draw, stop } = await exhibit(trace);
    t.after(stop);
    const seen = new Set();
    const switches = events(trace, '--filter', '$name == "sched_switch"');
    const stateOf = ({ fields }) => (fields.prev_state.value ?? fields.prev_state) & 255;
    const ofEachKind = new Map(switches.filter(({ fields }) => fields.prev_tid).map((event) => [stateOf(event), event]));
    for (const event of [...spread(switches, 60), ...ofEachKind.values()]) {
      const { rank, cpu, fields } = event;
      const picture = parse(await draw('task-states', rank));
      const place = { 0: `runnable ${cpu}`, 1: 'S', 2: 'D', 128: 'I' }[stateOf(event)] ?? 'exited';
      const leaving = { 0: 'preempt', 16: 'exit', 32: 'exit' }[stateOf(event)] ?? 'block';
      if (fields.next_tid) assert.equal(placeOf(picture, fields.next_tid), `running ${cpu}`, `at ${rank}`);
      if (fields.prev_tid) assert.equal(placeOf(picture, fields.prev_tid), place, `at ${rank}`);
      const marked = ['dispatch', 'fork', 'wake', 'preempt', 'block', 'exit'].filter((id) => isMarked(picture.byId(id)));
      assert.deepEqual(marked, [fields.next_tid && 'dispatch', fields.prev_tid && leaving].filter(Boolean), `at ${rank}`);
      seen.add(place);
    }
    assert.ok(seen.has('S') && seen.has('exited'));
  });
}

test('task-states wakes sleep after its 0.2 s', () => {
  const asleep = first(pipeline, '$name == "syscall_entry_clock_nanosleep"').rank;
  const blocks = at(pipeline, 'task-states', `prev_tid == 165 && $rank > ${asleep}`);
  assert.match(headline(blocks), /^sleep 165 blocks in clock_nanosleep, /);
  const woken = at(pipeline, 'task-states', `$name == "sched_waking" && tid == 165 && $rank > ${asleep}`);
  assert.match(headline(woken), /^sleep 165 is woken, after 20\d ms blocked$/);
  assert.match(placeOf(woken, 165), /^runnable/);
  assert.ok(isMarked(woken.byId('wake')));
});

test('address-space agrees with the pagemap and maps that its workload read', () => {
  checkAddressSpace(sample('address-space'));
});

/** The arrows of a sequence diagram as 'FROM > TO', by the lifelines that their ends touch. */
function arrows(picture) {
  const lines = withPrefix(picture, 'participant-').map((node) => [90 + shift(node)[0], node.attributes.id.slice('participant-'.length)]);
  const nameAt = (x) => lines.find(([own]) => Math.abs(own - x) < 12)[1];
  return picture.all((node) => /^(call|return)-arrow-/.test(node.attributes.id)).map(({ attributes: { d } }) => {
    return `${nameAt(d.match(/M(\d+)/)[1])} > ${nameAt(d.match(/H(\d+)/)[1])}`;
  });
}

test('sequence follows a write down to the wake-up, and a failed read back up', () => {
  const write = first(pipeCalls, '$name == "pipe_write_entry"');
  const down = at(pipeCalls, 'sequence', `$name == "try_to_wake_up_entry" && $tid == ${write.tid} && $rank > ${write.rank}`);
  assert.deepEqual(arrows(down).slice(-5), [
    'system_calls > ksys_write',
    'ksys_write > vfs_write',
    'vfs_write > pipe_write',
    'pipe_write > __wake_up_sync_key',
    '__wake_up_sync_key > try_to_wake_up',
  ]);
  assert.match(down.text, /ksys_write\(fd=4, buf=.*, count=5\)/);

  const failure = first(pipeCalls, '$name == "syscall_exit_read" && ret < 0');
  const up = render(pipeCalls, 'sequence', failure.rank);
  assert.deepEqual(arrows(up).slice(-2), ['ksys_read > system_calls', `system_calls > workload_${failure.tid}`]);
  const [marked, ...others] = up.all(isMarked);
  assert.match(marked.text, /^-EBADF \(.*s\)$/);
  assert.deepEqual([marked.attributes['data-rank'], others], [String(failure.rank), []]);
});

test('sequence keeps an interrupt apart from the thread that it interrupts', () => {
  const timer = first(pipeCalls, '$name == "hrtimer_wakeup_entry"');
  const picture = at(pipeCalls, 'sequence', `$name == "try_to_wake_up_entry" && $cpu == ${timer.cpu} && $rank > ${timer.rank}`);
  assert.deepEqual(arrows(picture).slice(-2), [`hardirq_on_CPU_${timer.cpu} > hrtimer_wakeup`, 'hrtimer_wakeup > try_to_wake_up']);
});

test('sequence draws recursion, calls older than its window, and probes with only an entry or a return', () => {
  const leaves = Array.from({ length: 7 }, () => ['leaf_entry', 'leaf_return']).flat();
  const story = ['outer_entry', 'f_entry', 'f_entry', 'in_entry', 'out_return', 'f_return', 'out_return', ...leaves, 'f_return', 'outer_return'];
  const names = [...new Set(story)];
  const uri = (name) => name.replace(/(.*)_(.*)/, 'tracedeck:function-$2?symbol=$1');
  const trace = writeTrace({
    classes: Object.fromEntries(names.map((name) => [name, {}])),
    uris: Object.fromEntries(names.map((name) => [name, uri(name)])),
    context: { tid: s32, procname: string, context: enumeration({ task: 0 }), caller: hex },
    events: story.map((name, time) => ({ name, time, fields: {}, context: { tid: 7, procname: 't', context: 0, caller: 1 } })),
  });
  const drawn = (rank) => arrows(render(trace, 'sequence', rank));
  assert.deepEqual(drawn(6), ['t_7 > outer', 'outer > f', 'f > f', 'f > in', 'out > f', 'f > f', 'out > f']);
  assert.deepEqual(drawn(story.length - 1).slice(-4), ['f > leaf', 'leaf > f', 'f > outer', 'outer > t_7']);
});

test("the views cope with other people's traces", needsShared, async () => {
  const traces = { 'many-threads': ['process-tree', 'task-states', 'sequence'], 'perf-taskset2': ['task-states'], 'glxgears-cyg-profile': ['sequence'] };
  for (const [name, views] of Object.entries(traces)) {
    const { matches, draw, stop } = await exhibit(shared(`traces/tracecompass/${name}`));
    try {
      for (const view of views) {
        const ranks = spread(matches(view), 8).map(({ rank }) => rank);
        assert.equal(ranks.length, 8, `${view} in ${name}`);
        for (const rank of ranks) {
          const picture = parse(await draw(view, rank));
          assert.ok(picture.attributes.width <= 760 && picture.attributes.height <= 600, `${view} at ${rank} of ${name}`);
          assert.doesNotMatch(picture.text, /NaN/);
        }
      }
    } finally {
      await stop();
    }
  }
});
