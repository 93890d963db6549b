// Reports and descriptor tables that are made in pieces on all cores, against those of one plain pass.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { list, s32, s64, string, writeTrace } from '../support/ctf.js';
import { generate } from '../support/generate.js';
import { eventually } from '../support/intake.js';
import { events, isSanitized, output, scratch, seeded, serve } from '../support/tracedeck.js';
import { elements } from '../support/views.js';

const CALLS = {
  read: { fd: s32 }, write: { fd: s32 }, close: { fd: s32 }, openat: { dfd: s32, filename: string }, dup2: { oldfd: s32 },
  sendfile: { in_fd: s32, out_fd: s32 }, pipe2: {}, socketpair: {}, futex: {}, getpid: {},
};
const classes = {
  sched_switch: { prev_tid: s32, prev_state: s32, next_tid: s32 }, sched_waking: { tid: s32 },
  sched_process_fork: { parent_tid: s32, child_tid: s32 }, sched_process_exit: { tid: s32 },
  irq_handler_entry: { irq: s32 }, irq_handler_exit: { irq: s32 }, f_entry: {}, f_return: {}, filler: {},
};
for (const [call, fields] of Object.entries(CALLS)) {
  classes[`syscall_entry_${call}`] = fields;
  classes[`syscall_exit_${call}`] = { ret: s64, fildes: list(s32) };
}
const uris = { f_entry: 'tracedeck:function-entry?symbol=f', f_return: 'tracedeck:function-return?symbol=f' };

/** Six threads on two CPUs, which die, come back with or without a fork, and miss some of their exits. */
function tell(count) {
  const random = seeded(5);
  const [running, woken, calls, story] = [[1, 2], new Set(), new Map(), []];
  const fd = () => random(4);
  while (story.length < count) {
    const cpu = random(2);
    const [tid, other, choice] = [running[cpu], 1 + random(6), random(24)];
    const emit = (name, fields) => story.push({ name, fields, cpu, time: 10 * story.length + random(10), context: { tid, pid: tid } });
    if (choice < 14 && calls.get(tid) && random(12)) {
      const call = calls.get(tid);
      emit(`syscall_exit_${call}`, { ret: /read|write|send/.test(call) ? random(40) - 1 : fd(), fildes: [fd(), fd()] });
      calls.delete(tid);
    } else if (choice < 14) {
      calls.set(tid, Object.keys(CALLS)[random(2) ? random(2) : random(10)]);
      emit(`syscall_entry_${calls.get(tid)}`, { fd: fd(), dfd: -100, filename: `/f${fd()}`, oldfd: fd(), in_fd: fd(), out_fd: fd() });
    } else if (choice < 18) {
      emit(['irq_handler_entry', 'irq_handler_exit', 'f_entry', 'f_return'][choice - 14], { irq: random(3) });
    } else if (running.includes(other)) {
      continue;
    } else if (choice < 21) {
      emit(random(4) || woken.has(other) ? 'sched_waking' : 'sched_process_fork', { tid: other, parent_tid: tid, child_tid: other });
      woken.add(other);
    } else {
      const dies = random(12) === 0;
      if (dies) emit('sched_process_exit', { tid });
      emit('sched_switch', { prev_tid: tid, prev_state: dies ? 16 : random(2), next_tid: other });
      running[cpu] = other;
      woken.delete(other);
    }
  }
  return story;
}

// The story is short enough for one piece and one checkpoint. With fillers before each event it takes many.
const SPREAD = 72;
const story = tell(3700);
const write = (spread) => {
  const padded = story.flatMap((event, index) => [
    ...(index === 2000 ? [{ lost: 1, cpu: event.cpu, time: event.time }] : []),
    ...Array(spread - 1).fill({ ...event, name: 'filler' }),
    event,
  ]);
  return writeTrace({ env: { domain: 'kernel' }, classes, uris, context: { pid: s32, tid: s32 }, events: padded });
};
const [spreadTrace, known] = [write(SPREAD), generate(300_000)];
const server = await serve([write(1), spreadTrace, known.trace]);
const [plain, spread, large] = (await server.indexed()).map(({ id }) => `/api/traces/${id}`);
after(() => server.stop());

const report = (trace, kind, query = {}) => server.json(`${trace}/reports/${kind}?${new URLSearchParams(query)}`);
const READS = { start: '$name == "syscall_entry_read"', stop: '$name == "syscall_exit_read"', key: '$tid' };

/** With the story's ranks, and without the numbers that depend on which core was first. */
function inStory(rows, factor) {
  const rankOf = (rank) => Math.floor(rank / factor);
  const replace = (key, value) =>
    ['id', 'parent'].includes(key) ? undefined
    : key.endsWith('rank') && value !== null ? rankOf(value)
    : typeof value === 'string' ? value.replace(/(?<=event |\$rank \S+ )\d+/g, rankOf)
    : value;
  return JSON.parse(JSON.stringify(rows, replace));
}

test('fillers between the events of a random story change no report', async () => {
  const random = seeded(6);
  const kinds = [['syscalls'], ['irq'], ['profile', { by: 'stack', sort: 'stack' }], ['files'], ['ipc'], ['latency', READS], ['wakeup'], ['blocking', { limit: 9 }]];
  for (const span of [{}, { tid: 3 }, { begin: random(15_000), end: 25_000 + random(10_000) }]) {
    for (const [kind, query] of kinds) {
      const [expected, found] = await Promise.all([plain, spread].map((trace) => report(trace, kind, { ...query, ...span })));
      assert.ok(expected.rows.length, kind);
      assert.deepEqual([found.total, inStory(found.rows, SPREAD)], [expected.total, inStory(expected.rows, 1)], kind);
    }
  }
});

test('nor the descriptor tables, whether they come from a checkpoint or not', async () => {
  async function tablesAt(trace, rank, factor) {
    const xml = (await (await server.get(`${trace}/events/${rank}/views/fd-tables.xml`)).text()).match(/<files .*<\/after>/s)[0];
    const ids = elements(xml, 'file').map(({ id }) => id);
    return [
      elements(xml, 'table').map(({ since, ...table }) => ({ ...table, since: Math.floor(since / factor) })),
      elements(xml, 'thread'),
      elements(xml, 'descriptor').map(({ fd, file, cloexec }) => [fd, ids.indexOf(file), cloexec]),
      elements(xml, 'file').map(({ kind, name, flags, position, descriptors }) => [kind, name, flags, position, descriptors]),
    ];
  }
  const exits = [...story.keys()].filter((rank) => story[rank].name === 'syscall_exit_write');
  for (const rank of exits.filter((_, index) => index % 8 === 0)) {
    assert.deepEqual(await tablesAt(spread, (rank + 1) * SPREAD - 1, SPREAD), await tablesAt(plain, rank, 1), `at ${rank}`);
  }
});

function renderLastWrite(env) {
  const rank = (story.findLastIndex(({ name }) => name === 'syscall_exit_write') + 1) * SPREAD - 1;
  return output(['render', spreadTrace, '--view', 'fd-tables', '--event', rank], { env });
}

function checkpointsIn(env) {
  const indexes = join(env.XDG_CACHE_HOME, 'tracedeck/index');
  return join(indexes, readdirSync(indexes).find((name) => !name.includes('.')), 'derived/descriptors');
}

test('the checkpoints are kept in the index, and made again when they are damaged', () => {
  const env = { XDG_CACHE_HOME: scratch() };
  const render = () => renderLastWrite(env);
  const picture = render();
  const path = checkpointsIn(env);
  const [kept, { ino }] = [readFileSync(path), statSync(path)];
  assert.deepEqual([render(), statSync(path).ino], [picture, ino]);
  for (const damaged of [kept.subarray(0, 100), Buffer.from(kept).fill(0xff, 0, kept.length - 32)]) {
    writeFileSync(path, damaged);
    assert.deepEqual([render(), readFileSync(path).subarray(0, -32)], [picture, kept.subarray(0, -32)]);
  }
});

test('a server makes those of a large trace unasked, and they draw what a first request would', async (t) => {
  const [env, otherEnv] = [{ XDG_CACHE_HOME: scratch() }, { XDG_CACHE_HOME: scratch() }];
  const eager = await serve([spreadTrace, '--source', scratch()], { env });
  t.after(eager.stop);
  await eager.indexed();
  await eventually(() => existsSync(checkpointsIn(env)), 'the checkpoints');
  const { ino } = statSync(checkpointsIn(env));
  assert.deepEqual([renderLastWrite(env), statSync(checkpointsIn(env)).ino], [renderLastWrite(otherEnv), ino]);
});

test('with more cases than stay in memory, percentiles are still exact', async () => {
  const [entries, durations] = [new Map(), []];
  for (const { name, tid, time } of events(known.trace, '--filter', '$name == "syscall_*_read"')) {
    if (name === 'syscall_entry_read') entries.set(tid, BigInt(time));
    else durations.push(Number(BigInt(time) - entries.get(tid)));
  }
  durations.sort((a, b) => a - b);
  const expected = [durations.length, durations[0], ...[50, 90, 99].map((part) => durations[Math.ceil((durations.length * part) / 100) - 1])];
  const rows = [(await report(large, 'latency', READS)).rows[0], (await report(large, 'syscalls')).rows.find(({ name }) => name === 'read')];
  for (const row of rows) assert.deepEqual([row.count, row.min_ns, row.p50_ns, row.p90_ns, row.p99_ns], expected);
});

test('among thousands of threads, each call counts once and each link has one row', async () => {
  const sum = (rows, member) => rows.reduce((total, row) => total + row[member], 0);
  const [{ rows: files }, { rows: links }] = await Promise.all(['files', 'ipc'].map((kind) => report(large, kind, { limit: 100_000 })));
  assert.deepEqual(['opens', 'reads', 'writes'].map((member) => sum(files, member)), ['openat', 'read', 'write'].map((call) => known.names[`syscall_exit_${call}`]));
  assert.ok(links.length > 10_000);
  assert.equal(new Set(links.map((row) => [row.from_pid, row.from_tid, row.to_pid, row.to_tid].join())).size, links.length);
  assert.equal(sum(links, 'bytes'), 256 * sum(links, 'count'));
});

test('with wait=0 a slow report tells how far it is, and another is made meanwhile', async () => {
  const query = { ...READS, start: `${'$comm matches "(.*)*x{9}" && $rank > 0 || '.repeat(2)}${READS.start}`, wait: 0 };
  let answer;
  do {
    const response = await server.get(`${large}/reports/latency?${new URLSearchParams(query)}`);
    answer = await response.json();
    assert.ok(answer.rows ? response.status === 200 : response.status === 202 && answer.progress >= 0 && answer.progress <= 1);
    assert.ok((await report(plain, 'irq', { limit: 1 })).rows.length);
  } while (!answer.rows);
  assert.equal(answer.rows[0].count, known.names.syscall_exit_read);
});

test('a class that polls for more different reports than are kept gets them all', async () => {
  // A sanitizer makes them slow enough as they are.
  const start = isSanitized ? READS.start : `$comm matches "(.*)*x{9}" && $rank > 0 || ${READS.start}`;
  async function poll(limit) {
    for (;;) {
      const { rows } = await (await server.get(`${large}/reports/latency?${new URLSearchParams({ ...READS, start, limit, wait: 0 })}`)).json();
      if (rows) return rows[0].count;
    }
  }
  const counts = await Promise.all(Array.from({ length: 24 }, (_, i) => poll(i + 1)));
  assert.deepEqual(counts, Array(24).fill(known.names.syscall_exit_read));
});

test("files and ipc read perf's bare lists of arguments", () => {
  const raw = { 'raw_syscalls:sys_enter': { perf_tid: s32, id: s64, args: list(s64) }, 'raw_syscalls:sys_exit': { perf_tid: s32, id: s64, ret: s64 }, 'sched:sched_wakeup': { perf_tid: s32, pid: s32 } };
  const enter = (perf_tid, id, ...args) => ['raw_syscalls:sys_enter', { perf_tid, id, args }];
  const leave = (perf_tid, id, ret) => ['raw_syscalls:sys_exit', { perf_tid, id, ret }];
  const [read, getpid, sendfile, dup2] = [0, 39, 40, 33];
  const steps = [
    enter(2, read, 7), enter(1, dup2, 4, 5), leave(1, dup2, 5), enter(1, getpid, 4), leave(1, getpid, 1),
    enter(1, sendfile, 5, 3), ['sched:sched_wakeup', { perf_tid: 1, pid: 2 }], leave(1, sendfile, 100), leave(2, read, 60),
  ];
  const trace = writeTrace({ env: { tracer_name: 'perf', machine: 'x86_64' }, classes: raw, events: steps.map(([name, fields], time) => ({ name, fields, time })) });
  const rows = (...args) => JSON.parse(output(['report', ...args, trace, '--format', 'json']));
  assert.deepEqual(rows('files', '--sort', 'file').map((row) => [row.file, row.read_bytes, row.write_bytes]), [
    ['descriptor 3 of process 1', 100, 0], ['descriptor 5 of process 1', 0, 100], ['descriptor 7 of process 2', 60, 0],
  ]);
  assert.deepEqual(rows('ipc').map((row) => [row.from_pid, row.to_pid, row.bytes]), [[1, 2, 100]]);
});
