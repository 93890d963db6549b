import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { string, writeTrace } from '../support/ctf.js';
import { info, output, refuses, run, sample, scratch } from '../support/tracedeck.js';

const pipeline = sample('lttng-pipeline');
const exported = (trace, ...args) => JSON.parse(output(['export', trace, '--format', 'chrome-json', '-o', '-', ...args])).traceEvents;
const ns = (us) => Math.round(us * 1000);
const totalNs = (slices) => slices.reduce((sum, { dur }) => sum + ns(dur), 0);
const trackOf = ({ pid, tid }) => `${pid} ${tid}`;

/** What the Trace Event Format asks of each event, and that the slices of a track nest. */
function assertWellFormed(events) {
  const named = new Set(events.filter(({ name }) => name === 'thread_name').map(trackOf));
  const ends = new Map([...named].map((track) => [track, []]));
  for (const event of events.filter(({ ph }) => ph !== 'M').sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0))) {
    const { name, ph, ts, dur, s } = event;
    assert.ok(name && ts >= 0 && named.has(trackOf(event)) && (ph === 'X' ? dur >= 0 : ph === 'i' && s === 't'), JSON.stringify(event));
    const open = ends.get(trackOf(event));
    while (open.at(-1) <= ns(ts)) open.pop();
    if (ph !== 'X') continue;
    assert.ok(!(ns(ts) + ns(dur) > open.at(-1)), `overlaps its neighbour: ${JSON.stringify(event)}`);
    open.push(ns(ts) + ns(dur));
  }
}

test("chrome-json has the pipeline's known answers", () => {
  const events = exported(pipeline);
  const runs = (tid) => events.filter(({ cat, args }) => cat === 'sched' && args.tid === tid);
  assert.deepEqual([160, 162, 163].map((tid) => totalNs(runs(tid))), [179_001_010, 132_636_140, 94_548_480]);
  const sleep = events.find(({ name }) => name === 'clock_nanosleep');
  assert.deepEqual([sleep.pid, sleep.tid, sleep.args.rank, ns(sleep.dur), sleep.args.return.ret], [165, 165, 7502, 201_123_240, 0]);
  assert.equal(BigInt(events[0].args.begin_ns) + BigInt(ns(sleep.ts)), 1798190169632405810n);
  assert.ok(events.some(({ name, pid, dur }) => name === 'blocked' && pid === 165 && dur > 200_000));
  assert.equal(events.find(({ name, pid }) => name === 'process_name' && pid === 162).args.name, 'sort');
  assert.equal(events.filter(({ name }) => name === 'sched_switch').length, 622);
});

test('every event of every sample is in its chrome-json once, well formed', () => {
  for (const { name } of readdirSync(sample(''), { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const events = exported(sample(name));
    assertWellFormed(events);
    const count = events.reduce((sum, { args }) => sum + ('fields' in args) + ('return' in args), 0);
    assert.equal(count, info(sample(name)).events, name);
  }
});

test('a span cuts the slices, and a filter chooses the calls and instants', () => {
  const events = exported(pipeline, '--begin', '+600ms', '--end', '+700ms', '--filter', '$tid == 165');
  assertWellFormed(events);
  const [sleep, ...others] = events.filter(({ args }) => args.fields);
  assert.deepEqual([sleep.name, sleep.ts, sleep.dur, sleep.args.unfinished, others], ['clock_nanosleep', 600_000, 100_000, true, []]);
  assert.ok(events.every(({ ph, ts, dur = 0 }) => ph === 'M' || (ts >= 600_000 && ns(ts) + ns(dur) <= 700e6)));
});

test('a trace with no threads, and odd text, is exported too', () => {
  const text = '"}\\\n\u2028</script>';
  const events = exported(writeTrace({ classes: { note: { text: string } }, events: [{ name: 'note', time: 5, fields: { text } }] }));
  assertWellFormed(events);
  assert.deepEqual(events.filter(({ ph }) => ph === 'i').map(({ name, args }) => [name, args.fields.text]), [['note', text]]);
});

test('the suffix chooses the format, and the notice comes once', () => {
  const file = join(scratch(), 'few.html');
  const { status, stderr } = run(['export', sample('fd-tables'), '--limit', 2, '-o', file]);
  assert.deepEqual([status, stderr.match(/kernel addresses, file names and captured data/g).length], [0, 1]);
  assert.match(readFileSync(file, 'utf8'), /^<!doctype html>/i);
});

test('a failed export leaves the old file, and none goes into the trace', () => {
  const [folder, trace] = [scratch(), scratch()];
  const file = join(folder, 'old.json');
  writeFileSync(file, 'old');
  refuses(['export', pipeline, '-o', file, '--filter', 'a =='], 2, /filter/);
  assert.deepEqual([readdirSync(folder), readFileSync(file, 'utf8')], [['old.json'], 'old']);

  cpSync(pipeline, trace, { recursive: true });
  symlinkSync(trace, join(folder, 'link'));
  for (const command of ['export', 'pack']) refuses([command, trace, '-o', join(folder, 'link/a.json')], 2, /would change the trace itself/);
  refuses(['export', pipeline, '--format', 'chrome-json', '-o', '/dev/full'], 1, /No space left/);
  refuses(['export', pipeline, '-o', join(folder, 'nowhere/a.json')], 1, /cannot write .*No such file/);
  refuses(['export', pipeline, '--format', 'html'], 2, /-o FILE/);
  refuses(['export', pipeline, '-o', join(folder, 'a')], 2, /--format html or/);
  refuses(['export', pipeline, '-o', file, '--tour', 'a'], 2, /are for html/);
});
