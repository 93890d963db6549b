import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, closeSync, mkdirSync, openSync, readdirSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { enumeration, hex, real, s32, s64, string, struct, u32, u64, writeTrace } from '../support/ctf.js';
import { kernelClasses, withLanes } from '../support/lanes.js';
import { switchTo } from '../support/system.js';
import { events, needsShared, output, refuses, root, sample, scratch, shared } from '../support/tracedeck.js';

const pipeline = sample('lttng-pipeline');

/** Each step is [time, name or event, fields, more]. */
const story = (steps) => steps.map(([time, event, fields, more]) => ({ time, fields, ...(typeof event === 'string' ? { name: event } : event), ...more }));
const kernel = (classes, steps) => writeTrace({ env: { domain: 'kernel' }, classes: { ...kernelClasses, ...classes }, events: story(steps) });
const byId = (list) => Object.fromEntries(list.lanes.map((lane) => [lane.id, lane]));

function writeLanes(parent, name, text) {
  mkdirSync(join(parent, name), { recursive: true });
  writeFileSync(join(parent, name, 'lanes.xml'), text);
  return join(parent, name);
}

test('the LTTng sample: its process tree, its sleep, what woke whom, and its CPU time', () =>
  withLanes(pipeline, async ({ list, draw, point }) => {
    const { lanes, begin, end } = await list();
    assert.deepEqual(lanes.filter((lane) => lane.parent === 't160').map((lane) => `${lane.id} ${lane.title}`), ['t161 seq', 't162 sort', 't163 gzip', 't164 wc', 't165 sleep']);
    for (const [index, lane] of lanes.entries()) assert.ok(!lane.parent || lanes.slice(0, index).some(({ id }) => id === lane.parent), lane.id);

    const [entry] = events(pipeline, '--filter', '$name == "syscall_entry_clock_nanosleep"');
    const middle = BigInt(entry.time) + 100_000_000n;
    const call = await point('t165', entry.time);
    assert.deepEqual([call.label, call.tone, call.rank], ['clock_nanosleep', 'syscall', entry.rank]);
    const sleep = await point('t165', middle);
    assert.deepEqual([sleep.label, sleep.details], ['Blocked in clock_nanosleep', [['Woken by', 'a timer']]]);
    const wait = await point('t160', middle);
    assert.deepEqual([wait.label, wait.link], ['Blocked in wait4', 't165']);
    assert.equal((await point('t160', middle, { step: 'next' })).label, 'Runnable');
    assert.equal((await point('t160', middle, { step: 'previous' })).end, wait.begin);

    const { arrows } = await draw({ lanes: 't160,t165', arrows: 1 });
    assert.ok(arrows.some(({ from, to, rank }) => from === 't165' && to === 't160' && rank === wait.end_rank));
    assert.ok(arrows.some(({ from, to }) => from === 't160' && to === 't165'), 'the fork');

    const fine = await draw({ begin, end, width: 8192, lanes: 't162' });
    const running = fine.lanes[0].cells.filter(([label]) => label && !/^(Blocked|Runnable)/.test(label)).length * fine.bucket_ns;
    assert.ok(Math.abs(running / 132_636_140 - 1) < 0.03, `sort ran for ${running} ns`);
    const usual = await draw({});
    assert.deepEqual(usual.lanes.map((lane) => lane.id), ['all', 'c0', 'c1']);
    assert.equal(usual.lanes[0].cells.reduce((sum, [count]) => sum + count, 0), 9275);
  }));

test('old LTTng names, a call in progress, a stray exit, a signal and a gap', () => {
  const trace = kernel({ sys_open: {}, sys_rt_sigreturn: {}, exit_syscall: { ret: s64 } }, [
    [0, switchTo(0, 1)], [10, 'irq_handler_exit', { irq: 1 }], [20, 'exit_syscall', { ret: 0 }], [30, 'sys_open'], [40, 'exit_syscall', { ret: 3 }],
    [50, 'sys_rt_sigreturn'], [64, switchTo(1, 0, 0)], [96, switchTo(0, 1)], [128, 'sys_open'], [192, { lost: 7 }], [224, switchTo(0, 1)], [256, switchTo(1, 0, 2)],
  ]);
  return withLanes(trace, async ({ items, draw }) => {
    assert.deepEqual(await items('t1'), ['0-20 Running', '20-30 User mode', '30-40 open', '40-64 User mode', '64-96 Runnable', '96-128 User mode', '128-224 Unknown', '224-256 Running']);
    assert.deepEqual(await items('c0'), ['0-64 t 1', '64-96 Idle', '96-128 t 1', '128-224 Unknown', '224-256 t 1']);
    const { lanes, gaps } = await draw({ begin: 0, end: 255, width: 4, lanes: 'use' });
    assert.deepEqual(lanes[0].cells.map(([share]) => share), [100, 50, null, 50]);
    assert.deepEqual(gaps.map(({ from, to, kind, cpu, events: count }) => [from, to, kind, cpu, count]), [[2, 3, 'lost', 0, 7]]);
  });
});

test('a filter lights the whole of each state in which an event matches', () => {
  const read = (time, ret) => [[time, 'syscall_entry_read'], [time + 4, 'syscall_exit_read', { ret }]];
  return withLanes(kernel({}, [[0, switchTo(0, 1)], ...read(2, 5), ...read(10, -2), [19, switchTo(1, 2)]]), async ({ draw }) => {
    const { lanes } = await draw({ begin: 0, end: 19, lanes: 't1,t2,c0,all', filter: 'ret < 0' });
    assert.deepEqual(lanes.map((lane) => lane.lit), [[10, 5, 5], [20], [0, 19, 1], [14, 1, 5]]);
    assert.deepEqual(lanes[3].matches, [14, 0, 1, 1, 5, 0]);
  });
});

test('our call graph is a flame chart, with interrupts apart', () =>
  withLanes(sample('pipe-calls'), async ({ list, point }) => {
    const lanes = byId(await list());
    const [entry] = events(sample('pipe-calls'), '--filter', '$name == "hrtimer_nanosleep_entry"');
    assert.equal(lanes[`k${entry.tid}`].parent, `t${entry.tid}`);
    const call = await point(`k${entry.tid}`, entry.time);
    assert.deepEqual([call.label, call.rank], ['hrtimer_nanosleep', entry.rank]);
    assert.equal((await point(`k${entry.tid}`, BigInt(call.begin) / 2n + BigInt(call.end) / 2n, { row: 1 })).label, 'schedule');
    const [timer] = events(sample('pipe-calls'), '--filter', '$name == "hrtimer_wakeup_entry"');
    assert.equal((await point(`i${timer.cpu}.2`, timer.time)).label, 'hrtimer_wakeup');
  }));

test('a function whose first return comes long after indexing began is paired all the same', () => {
  const uris = { f_entry: 'tracedeck:function-entry?symbol=f', f_return: 'tracedeck:function-return?symbol=f' };
  const work = Array.from({ length: 150_000 }, (_, i) => [2 + i, 'work']);
  const steps = [[0, switchTo(0, 1)], [1, 'f_entry'], ...work, [200_000, 'f_return'], [200_001, 'work']];
  const trace = writeTrace({ env: { domain: 'kernel' }, classes: { ...kernelClasses, f_entry: {}, f_return: {}, work: {} }, uris, events: story(steps) });
  return withLanes(trace, async ({ items }) => assert.deepEqual(await items('k1'), ['1-200000 f']));
});

function userTrace(addresses, extra = []) {
  const [enter, leave] = ['lttng_ust_cyg_profile:func_entry', 'lttng_ust_cyg_profile:func_exit'];
  const { outer, inner } = addresses;
  const steps = [[1, leave, inner], [2, enter, outer], [3, enter, inner], [5, leave, inner], [6, enter, inner], [7, enter, inner], [9, leave, outer], [12, enter, inner], [20, enter, inner]];
  return writeTrace({
    env: { domain: 'ust' },
    context: { vpid: s32, vtid: s32, procname: string },
    classes: { [enter]: { addr: hex }, [leave]: { addr: hex }, 'lttng_ust_statedump:bin_info': { baddr: hex, memsz: u64, path: string } },
    events: [...extra, ...steps.map(([time, name, addr]) => ({ time, name, fields: { addr } }))].map((event) => ({ ...event, context: { vpid: 7, vtid: 7, procname: 'app' } })),
  });
}

test('user-space functions are named from a kallsyms file below the trace, and missed returns are survived', () => {
  const trace = userTrace({ outer: 0x401000, inner: 0x401100 });
  mkdirSync(join(trace, 'extra/names'), { recursive: true });
  writeFileSync(join(trace, 'extra/names/kallsyms'), '0000000000401000 T outer\n0000000000401100 t inner\n');
  return withLanes(trace, async ({ list, items }) => {
    assert.equal(byId(await list()).k7.rows, 3);
    assert.deepEqual(await items('k7'), ['2-9 outer', '12-20 inner']);
    assert.deepEqual(await items('k7', { row: 1 }), ['3-5 inner', '6-9 inner']);
  });
});

test('user-space functions are named from the ELF file that was loaded, and have their source', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'app.c'), 'static int inner(void)\n{\n\treturn 0;\n}\nint main(void)\n{\n\treturn inner();\n}\n');
  for (const flags of [[], ['-g']]) {
    execFileSync('gcc', [...flags, '-fPIE', '-pie', '-o', 'app', 'app.c'], { cwd: folder });
    const symbols = execFileSync('nm', [join(folder, 'app')], { encoding: 'utf8' });
    const base = 0x555500000000;
    const at = (name) => base + parseInt(new RegExp(`^(\\w+) . ${name}$`, 'm').exec(symbols)[1], 16);
    const loaded = { time: 0, name: 'lttng_ust_statedump:bin_info', fields: { baddr: base, memsz: 1 << 20, path: join(folder, 'app') } };
    const trace = userTrace({ outer: at('main'), inner: at('inner') }, [loaded]);
    await withLanes(trace, async ({ items }) => assert.deepEqual(await items('k7'), ['2-9 main', '12-20 inner']));
    if (!flags.length) continue;
    const source = JSON.parse(output(['source', trace, '--event', 3, '--source', folder, '--format', 'json']));
    assert.deepEqual([source.function, source.line], ['inner', 2]);
  }
});

test('memory in use follows kmalloc, pages and malloc', () => {
  const classes = {
    kmem_kmalloc: { ptr: hex, bytes_req: u64, bytes_alloc: u64 }, kmem_kfree: { ptr: hex }, kmem_mm_page_alloc: { page: hex, order: u32 },
    'lttng_ust_libc:calloc': { nmemb: u64, size: u64, ptr: hex }, 'lttng_ust_libc:realloc': { in_ptr: hex, size: u64, ptr: hex }, 'lttng_ust_libc:free': { ptr: hex },
  };
  const trace = kernel(classes, [
    [0, switchTo(0, 5)], [1, 'kmem_kmalloc', { ptr: 16, bytes_req: 20, bytes_alloc: 32 }], [2, 'kmem_kfree', { ptr: 99 }], [3, 'kmem_kfree', { ptr: 16 }],
    [4, 'kmem_mm_page_alloc', { page: 8, order: 2 }], [5, 'lttng_ust_libc:calloc', { nmemb: 3, size: 10, ptr: 64 }], [6, 'lttng_ust_libc:realloc', { in_ptr: 64, size: 1e9, ptr: 0 }],
    [7, 'lttng_ust_libc:realloc', { in_ptr: 64, size: 50, ptr: 128 }], [8, 'lttng_ust_libc:free', { ptr: 128 }], [9, switchTo(5, 0)],
  ]);
  return withLanes(trace, async ({ list, items }) => {
    assert.deepEqual((await list()).lanes.filter((lane) => lane.unit === 'bytes').map((lane) => lane.id), ['m:kernel', 'm:malloc.5', 'm:pages']);
    assert.deepEqual(await items('m:kernel'), ['1-3 32 bytes', '3-9 0 bytes']);
    assert.deepEqual(await items('m:pages'), ['4-9 16384 bytes']);
    assert.deepEqual(await items('m:malloc.5'), ['5-7 30 bytes', '7-8 50 bytes', '8-9 0 bytes']);
  });
});

test('CPU frequency is bundled', () => {
  const trace = kernel({ power_cpu_frequency: { state: u32, cpu_id: u32 } }, [
    [0, 'power_cpu_frequency', { state: 800_000, cpu_id: 1 }], [4, 'power_cpu_frequency', { state: 2_400_000, cpu_id: 1 }], [9, 'power_cpu_frequency', { state: 3e6, cpu_id: 0 }],
  ]);
  assert.match(output(['view', 'check', join(root, 'views/cpu-frequency')]), /valid set of lanes/);
  return withLanes(trace, async ({ list, items, point }) => {
    assert.equal(byId(await list())['u:cpu-frequency:1'].title, 'CPU 1');
    assert.deepEqual(await items('u:cpu-frequency:1'), ['0-4 Under 1 GHz', '4-9 2 to 3 GHz']);
    assert.equal((await point('v:cpu-frequency:1', 5)).value, 2.4e9);
  });
});

test("a trace from outside Linux has its streams, its types, its fields and its author's lanes", () => {
  const door = 'door, "front" *';
  const trace = writeTrace({
    classes: { [door]: { room: string, state: enumeration({ open: 1, shut: 2 }) }, heat: { probe: struct({ celsius: real }) }, gone: { room: string } },
    events: story([
      [1, door, { room: 'hall é', state: 1 }], [3, door, { room: 'hall é', state: 2 }], [4, 'heat', { probe: { celsius: 20.5 } }], [6, 'gone', { room: 'hall é' }],
      [7, door, { room: 'hall é', state: 1 }], [8, 'heat', { probe: { celsius: Infinity } }], [12, { lost: 1 }], [15, door, { room: 'hall é', state: 2 }], [20, 'gone', { room: 'attic' }],
    ]),
  });
  const text = (colour) => `<lanes id="doors" title="Doors" label="Door of {key}">
    <state name="open" label="Open" color="${colour}"/>
    <set filter='$name == "door*"' key="room" from="state"/><clear filter='$name == "gone"' key="room"/>
    <add filter='state == "open"' key="room" scale="2"/></lanes>`;
  writeLanes(join(trace, 'views'), 'doors', text('#102030'));
  return withLanes(trace, async ({ list, items, point, draw }) => {
    const { lanes, fields } = await list();
    assert.deepEqual(lanes.map((lane) => lane.title), ['Doors', 'Door of hall é', 'Door of hall é', 'Streams', 'cpu_0', 'Event types', door, 'gone', 'heat']);
    for (const { id } of [...lanes, ...fields]) assert.match(id, /^[\w.:~-]+$/);
    assert.deepEqual(await items(lanes[1].id), ['1-3 Open', '3-6 shut', '7-8 Open', '8-15 Unknown', '15-20 shut']);
    assert.deepEqual(await items(lanes[2].id), ['1-7 2', '7-20 4']);
    assert.deepEqual((await items(lanes[6].id)).map((item) => parseInt(item)), [1, 3, 7, 15]);
    assert.equal(events(trace, '--filter', lanes[6].filter).length, 4);
    assert.deepEqual(await items(fields.find(({ field }) => field === 'probe.celsius').id), ['4-8 20.5']);
    assert.equal((await point('e:heat', 5, { slack: 3 })).rank, 2);
    assert.equal(await point('e:heat', 6, { slack: 1 }), null);
    assert.deepEqual((await draw({ begin: 0, end: 9, lanes: lanes[1].id, filter: 'state == "shut"' })).lanes[0].lit, [3, 3, 4]);

    assert.equal((await point(lanes[1].id, 2)).tone, '#102030');
    writeLanes(join(trace, 'views'), 'doors', text('#405060'));
    assert.equal((await point(lanes[1].id, 2)).tone, '#405060');
  });
});

test('a faulty lanes.xml is reported by its line, and the other lanes stay', () => {
  const parent = scratch();
  const faults = [
    ['<state name="a" color="red"/>', /lanes\.xml:2: .*a color such as/],
    ['<set filter="x" state="nope"/>', /lanes\.xml:2: there is no state 'nope'/],
    ['<set filter="x"/>', /lanes\.xml:2: .*either a state or/],
    ['<value filter="x ==" from="y"/>', /lanes\.xml:2: /],
    ['<value filter="x" from="1 + 1"/>', /lanes\.xml:2: in from: /],
    ['<state name="a"/><state name="a"/>', /lanes\.xml:2: .*declared twice/],
    ['', /lanes\.xml:1: no event changes/],
  ];
  for (const [index, [line, message]] of faults.entries()) {
    refuses(['view', 'check', writeLanes(parent, `bad${index}`, `<lanes id="x">\n${line}\n</lanes>`)], 1, message);
  }
  return withLanes(pipeline, async ({ list }) => {
    const { problems, lanes } = await list();
    assert.deepEqual(problems.map((problem, index) => faults[index][1].test(problem)), faults.map(() => true));
    assert.ok(lanes.length > 100);
  }, ['--views', parent]);
});

test('wrong parameters are refused, and any lane name or range is survived', () =>
  withLanes(pipeline, async ({ get, draw }) => {
    const refused = [
      ['timeline', { width: 0 }], ['timeline', { width: 8193 }], ['timeline', { begin: 9, end: 1 }], ['timeline', { begin: 'soon' }], ['timeline', { filter: 'a ==' }],
      ['timeline', { lanes: Array(201).fill('c0') }], ['timeline', { begin: '-9000000000000000000' }],
      ['timeline/point', { lane: 'c0' }], ['timeline/point', { lane: 'c0', time: 1, step: 'up' }],
    ];
    for (const [route, query] of refused) assert.equal((await get(route, query)).status, 400, JSON.stringify(query));
    assert.equal((await get('timeline/point', { lane: 'c9', time: 1 })).status, 404);
    const odd = ['', 'c', 'c9', 'c0.1', 'i0.9', 't0', 't160.2', 't-1', 'k', 'use7', 'f:', 'f:sched_switch:prev_comm', 'e:~', 'e:~00', 'u:', 'u:x:y', 'v:cpu-frequency:0', 'm:', 'x:y:z', '"'];
    assert.deepEqual((await draw({ lanes: odd })).lanes.map(({ id, kind }) => [id, kind]), odd.map((id) => [id, 'missing']));
    const lanes = 'all,c0,t160,use,e:sched_switch,f:sched_switch:prev_tid';
    for (const [begin, end] of [[0n, 0n], [2n ** 63n - 9n, 2n ** 63n - 1n], [1n - 2n ** 63n, 9n - 2n ** 63n], [0n, 2n ** 62n - 1n]]) {
      assert.equal((await draw({ begin, end, width: 1, lanes, filter: 'read', arrows: 1 })).lanes.length, 6);
      for (const lane of lanes.split(',')) assert.equal((await get('timeline/point', { lane, time: end, slack: 2n ** 61n })).status, 200);
    }
    assert.equal((await draw({ lanes: Array(200).fill('t160'), width: 8192 })).lanes.length, 200);
  }));

test('the model is kept with the index, and made again if it is damaged', () => {
  const env = { XDG_CACHE_HOME: scratch() };
  const report = () => output(['report', 'cpu', pipeline, '--format', 'json'], { env });
  const right = report();
  const indexes = join(env.XDG_CACHE_HOME, 'tracedeck/index');
  const model = join(indexes, readdirSync(indexes)[0], 'derived/model');
  const { ino } = statSync(model);
  assert.equal(report(), right);
  assert.equal(statSync(model).ino, ino);
  function overwrite() {
    const fd = openSync(model, 'r+');
    writeSync(fd, Buffer.alloc(20_000, 0xff), 0, 20_000, 10_000);
    closeSync(fd);
  }
  for (const damage of [overwrite, () => appendFileSync(model, 'x'), () => writeFileSync(model, '')]) {
    damage();
    assert.equal(report(), right);
  }
});

test('real traces: perf, thousands of threads, function tracing and losses', needsShared, async () => {
  await withLanes(shared('traces/tracecompass/perf-taskset2'), async ({ draw }) => {
    const { styles, arrows } = await draw({ lanes: 'c3,t28', arrows: 1 });
    assert.ok(styles.some((style) => style?.label === 'kworker/3:1 28') && arrows.length > 0);
  });
  await withLanes(shared('traces/tracecompass/many-threads'), async ({ list }) => {
    const { lanes } = await list();
    assert.ok(lanes.filter((lane) => lane.tid).length > 8003);
    assert.equal(new Set(lanes.map((lane) => lane.id)).size, lanes.length);
  });
  await withLanes(shared('traces/tracecompass/glxgears-cyg-profile'), async ({ list }) => assert.equal(byId(await list()).k16073.rows, 5));
  await withLanes(shared('traces/recorded/lttng-lossy'), async ({ draw }) => {
    assert.equal((await draw({})).gaps.reduce((sum, gap) => sum + gap.events, 0), 49_050);
  });
});
