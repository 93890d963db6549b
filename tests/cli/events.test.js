import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { enumeration, hex, list, real, s32, s64, string, struct, u32, u64, u8, variant, writeTrace } from '../support/ctf.js';
import { events, info, output, refuses, run, sample } from '../support/tracedeck.js';

const pipeline = sample('lttng-pipeline');
const count = (filter) => events(pipeline, '--filter', filter).length;

/** The fields of a trace's only event, as JSON text and parsed. */
function roundTrip(types, fields) {
  const trace = writeTrace({ classes: { e: types }, events: [{ name: 'e', time: 1, fields }] });
  return { trace, text: output(['events', trace, '--format', 'jsonl']), fields: events(trace)[0].fields };
}

test('an event of the LTTng sample has its rank, time, thread and fields', () => {
  const [{ fields, ...event }] = events(pipeline, '--from', 7502, '--limit', 1);
  assert.deepEqual(event, {
    rank: 7502, time: '1798190169632405810', name: 'syscall_entry_clock_nanosleep',
    cpu: 1, pid: 165, tid: 165, comm: 'sleep', context: {},
  });
  assert.equal(fields.which_clock, 0);
});

test('the LTTng sample gives its known answers', () => {
  const summary = info(pipeline);
  assert.deepEqual([summary.events, summary.lost_events, summary.warnings], [9275, 0, []]);
  assert.deepEqual([summary.begin, summary.end], ['1798190169082348180', '1798190169960708540']);
  assert.equal(count('$name == "sched_switch"'), 622);
  assert.equal(count('$name == "syscall_exit_*" && ret == -2'), 19);
  assert.equal(count('filename == ""') > 0, true, 'an empty string is not replaced by an earlier one');
  assert.match(output(['info', pipeline]), /Events +9275\n[^]* 622 sched_switch\n/);
});

test('integers are exact to 64 bits, and strings from 2^53 on', () => {
  const { fields } = roundTrip(
    { a: u64, b: u64, c: u64, d: s64, e: s64, f: s64, g: s32 },
    { a: 2n ** 53n - 1n, b: 2n ** 53n, c: 2n ** 64n - 1n, d: -(2n ** 63n), e: 1n - 2n ** 53n, f: -(2n ** 53n), g: -1 },
  );
  assert.deepEqual(fields, {
    a: 2 ** 53 - 1, b: '9007199254740992', c: '18446744073709551615',
    d: '-9223372036854775808', e: 1 - 2 ** 53, f: '-9007199254740992', g: -1,
  });
});

test('reals keep a fraction, and those that are not finite are named', () => {
  const { text } = roundTrip({ a: real, b: real, c: real, d: real }, { a: 2, b: 0.1, c: NaN, d: -Infinity });
  assert.ok(text.includes('{"a":2.0,"b":0.1,"c":{"real":"nan"},"d":{"real":"-inf"}}'), text);
});

test('enumerations, variants, structures and lists nest', () => {
  const state = enumeration({ LOW: '-5 ... 5', ONE: 1 });
  const { fields } = roundTrip(
    { a: state, b: state, v: variant({ n: u8, s: string }), rows: list(struct({ id: u32, tags: list(string) })) },
    { a: 1, b: 9, v: { s: 'x' }, rows: [{ id: 1, tags: [] }, { id: 2, tags: ['p', ''] }] },
  );
  assert.deepEqual(fields.a, { value: 1, labels: ['LOW', 'ONE'] });
  assert.deepEqual(fields.b, { value: 9, labels: [] });
  assert.deepEqual(fields.v, { s: 'x' });
  assert.deepEqual(fields.rows.map(({ id, tags }) => [id, tags]), [[1, []], [2, ['p', '']]]);
});

test('an event larger than a block is kept whole', () => {
  const texts = ['a', 'b'.repeat(300_000), 'c'];
  const trace = writeTrace({ classes: { e: { s: string } }, events: texts.map((s, time) => ({ name: 'e', time, fields: { s } })) });
  assert.deepEqual(events(trace).map((event) => event.fields.s), texts);
});

test('trace text stays text in every format', () => {
  const comm = '=cmd|"x"\x1b[2J';
  const trace = writeTrace({
    context: { tid: s32, procname: string },
    classes: { '+e': { s: string, p: hex } },
    events: [{ name: '+e', time: 1, context: { tid: 7, procname: comm }, fields: { s: Buffer.from([0x61, 0xff, 0x0a]), p: 255 } }],
  });
  const [event] = events(trace);
  assert.deepEqual([event.comm, event.fields.s], [comm, 'a\ufffd\n']);
  assert.ok(output(['events', trace]).startsWith('0 0.000000001 cpu0 =cmd|"x"\\x1b[2J[7] +e: s="a\ufffd\\n", p=0xff {'));
  const [header, row] = output(['events', trace, '--format', 'csv']).split('\n');
  assert.equal(header, 'rank,time,name,cpu,pid,tid,comm,context,fields');
  assert.ok(row.startsWith(`0,1,'+e,0,,7,"'=cmd|""x""\\x1b[2J",`), row);
});

test('ties in time go by stream name, then position', () => {
  const at = (cpu, time, n) => ({ name: 'e', cpu, time, fields: { n } });
  const trace = writeTrace({ classes: { e: { n: u8 } }, events: [at(2, 5, 3), at(2, 5, 4), at(1, 5, 1), at(10, 5, 2), at(1, 6, 5), at(3, 4, 0)] });
  assert.deepEqual(events(trace).map((event) => event.fields.n), [0, 1, 2, 3, 4, 5]);
});

test('a time that steps back is clamped, with a warning', () => {
  const trace = writeTrace({ classes: { e: {} }, events: [10, 30, 20, 40].map((time) => ({ name: 'e', time })) });
  assert.deepEqual(events(trace).map((event) => event.time), ['10', '30', '30', '40']);
  assert.match(info(trace).warnings[0], /time steps back in the stream cpu_0 at byte 72; 1 of its events/);
});

test('threads come from sched_switch, and are unknown before it and after a loss', () => {
  const classes = {
    sched_switch: { prev_comm: string, prev_tid: s32, next_comm: string, next_tid: s32 },
    sched_process_fork: { parent_tid: s32, parent_pid: s32, child_comm: string, child_tid: s32, child_pid: s32 },
    sched_process_exec: { filename: string, tid: s32 },
    work: {},
  };
  const switchTo = (prev_tid, prev_comm, next_tid, next_comm) => ({ name: 'sched_switch', fields: { prev_tid, prev_comm, next_tid, next_comm } });
  const story = [
    { name: 'work' },
    switchTo(0, 'swapper/0', 5, 'sh'),
    { name: 'sched_process_fork', fields: { parent_tid: 5, parent_pid: 4, child_comm: 'sh', child_tid: 6, child_pid: 6 } },
    { name: 'work', cpu: 1 },
    switchTo(5, 'sh', 6, 'sh'),
    { name: 'sched_process_exec', fields: { filename: '/bin/a-rather-long-program', tid: 6 } },
    { name: 'work' },
    { lost: 3 },
    { name: 'work' },
  ];
  const trace = writeTrace({ classes, events: story.map((event, time) => ({ ...event, time })) });
  assert.deepEqual(events(trace).map(({ pid, tid, comm }) => `${pid} ${tid} ${comm}`), [
    'null null null', '0 0 swapper/0', '4 5 sh', 'null null null', '4 5 sh',
    '6 6 a-rather-long-p', '6 6 a-rather-long-p', 'null null null',
  ]);
  const done = run(['info', trace, '--format', 'json']);
  assert.match(done.stderr, /warning: the tracer lost 3 events/);
  assert.deepEqual(JSON.parse(done.stdout).losses.map(({ rank, events }) => [rank, events]), [[7, 3]]);
});

test('every trace below a folder joins one timeline, and an unreadable one is a warning', () => {
  const folder = writeTrace({ classes: { a: {} }, events: [1, 3].map((time) => ({ name: 'a', time })) });
  writeTrace({ folder: join(folder, 'x/y'), classes: { b: {} }, events: [{ name: 'b', time: 2 }] });
  const broken = writeTrace({ folder: join(folder, 'broken'), classes: { c: {} }, events: [{ name: 'c', time: 2 }] });
  writeFileSync(join(broken, 'metadata'), readFileSync(join(broken, 'metadata'), 'utf8').replace('stream {', 'stream {{'));
  assert.deepEqual(events(folder).map((event) => event.name), ['a', 'b', 'a']);
  assert.match(info(folder).warnings[0], /broken\/metadata/);
});

test('--from, --begin, --end and --limit choose a range', () => {
  const trace = writeTrace({ classes: { e: {} }, events: [0, 1, 2, 3, 4].map((i) => ({ name: 'e', time: 5e9 + i * 1e6 })) });
  const ranks = (...args) => events(trace, ...args).map((event) => event.rank);
  assert.deepEqual(ranks('--begin', '5001000000', '--end', '5.003'), [1, 2, 3]);
  assert.deepEqual(ranks('--begin', '+1.5ms', '--limit', 2), [2, 3]);
  assert.deepEqual(ranks('--from', 4), [4]);
  assert.deepEqual(ranks('--from', 5), []);
  assert.deepEqual(ranks('--limit', 0), []);
  assert.match(run(['events', trace, '--end', '2ms']).stderr, /outside the trace.*leading \+/);
  assert.equal(run(['events', trace, '--end', '+2ms']).stderr, '');
  assert.equal(events(pipeline, '--filter', '$time == 1798190169.632405810')[0].rank, 7502);
});

test('wrong usage exits with 2 and names the cause', () => {
  refuses(['events'], 2, /name one trace/);
  refuses(['events', pipeline, '--format', 'xml'], 2, /choose one of text, jsonl, csv/);
  refuses(['events', pipeline, '--limit', '-1'], 2, /--limit takes a whole number/);
  refuses(['events', pipeline, '--begin', 'noon'], 2, /--begin takes a time/);
  refuses(['events', pipeline, '--begin', '9', '--end', '1'], 2, /--begin is after --end/);
  refuses(['events', pipeline, '--filter', 'ret = 1'], 2, /^tracedeck: bad filter at column 5: write == to compare\n$/);
  refuses(['events', pipeline, '--nope'], 2, /Unknown option --nope/);
  refuses(['evnts'], 2, /there is no command 'evnts'/);
});

test('a field that no event has gets a warning', () => {
  assert.match(run(['events', pipeline, '--filter', 'filenam present']).stderr, /did you mean 'filename'/);
});
