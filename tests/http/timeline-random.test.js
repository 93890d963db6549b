// The timeline against a brute-force pass over a simulated system, whose trace starts late and has gaps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeTrace } from '../support/ctf.js';
import { kernelClasses, simulateLanes, withLanes } from '../support/lanes.js';

const isQuiet = (label) => label === null || /^(Blocked|Idle|Unknown)/.test(label);

/** Where the trace does not tell all, a lane may say less than the truth, but nothing else. */
function fits(shown, { label, isSure }) {
  if (shown === label || isSure) return shown === label;
  if (shown === 'Running') return /^(User mode|read|write)$/.test(label);
  return shown === 'Unknown' || shown === null || (shown === 'Blocked' && isQuiet(label));
}

function countUntil(changes, time) {
  let [low, high] = [0, changes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (changes[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The changes in force at some time in [from, to). */
const during = (changes, from, to) => changes.slice(Math.max(countUntil(changes, from) - 1, 0), countUntil(changes, to - 1));
const between = (events, from, to) => events.slice(countUntil(events, from - 1), countUntil(events, to - 1));

function checkStates(lane, changes, from, to, x) {
  const [shown, minor] = lane.cells[x] ?? [null, null];
  const [inside, near] = [during(changes, from, to), during(changes, 2 * from - to, 2 * to - from)];
  const where = `${lane.id} at ${from} to ${to} shows ${shown} and ${minor}, of ${JSON.stringify(near.slice(0, 9))}`;
  if (changes[0].time > 2 * from - to) return;
  assert.ok((inside.length === 1 ? inside : near).some((change) => fits(shown, change)), where);
  assert.ok(minor === null || (isQuiet(shown) && near.some((change) => fits(minor, change))), where);
  if (inside.some(({ label, isSure }) => isSure && !isQuiet(label))) {
    assert.ok(lane.cells.slice(Math.max(x - 1, 0), x + 2).flat().some((label) => !isQuiet(label)), `nothing hints at the activity: ${where}`);
  }
}

function checkCounter(lane, events, from, to, x) {
  const values = (list) => list.map((event) => event.fields.ret);
  const [inside, near] = [values(between(events, from, to)), values(during(events, 2 * from - to, 2 * to - from))];
  const around = lane.cells.slice(Math.max(x - 1, 0), x + 2).flat().filter((value) => value !== null);
  assert.ok(lane.cells[x].every((value) => value === null || near.includes(value)), `${lane.cells[x]} at ${from}`);
  assert.ok(inside.every((value) => value >= Math.min(...around) && value <= Math.max(...around)), `${inside} at ${from}`);
}

for (const seed of [1, 2]) {
  const { events: story, truth, random } = simulateLanes(seed, 30_000);
  const events = story.filter((event) => !event.lost);
  const [begin, end] = [events[0].time, events.at(-1).time];
  const trace = writeTrace({ env: { domain: 'kernel' }, classes: kernelClasses, events: story });

  test(`each point is what the system did, or is unknown until the trace tells again (seed ${seed})`, () =>
    withLanes(trace, async ({ list, point }) => {
      const ids = (await list()).lanes.filter((lane) => lane.kind === 'states').map((lane) => lane.id);
      assert.deepEqual(ids.sort(), Object.keys(truth).sort());
      assert.ok(ids.some((id) => id.includes('.')), 'a tid is used again');
      const gaps = story.flatMap((event, i) => (event.lost ? story.slice(i - 60, i + 60) : []));
      const seen = new Set();
      for (const pool of [events.slice(0, 60), gaps, events, events]) {
        for (let round = 0; round < 100; round++) {
          const [id, { time }] = [ids[random(ids.length)], pool[random(pool.length)]];
          const [found, changes] = [await point(id, time), truth[id]];
          const index = countUntil(changes, time) - 1;
          const change = changes[index] ?? { label: null, isSure: true };
          assert.ok(fits(found?.label ?? null, change), `${id} at ${time} is ${JSON.stringify(change)}, not ${JSON.stringify(found)}`);
          seen.add(found?.label);
          if (!found || !change.isSure || !changes[index - 1].isSure || !changes[index + 1]?.isSure) continue;
          assert.deepEqual([found.begin, found.end], [change.time, changes[index + 1].time].map(String));
          assert.deepEqual([events[found.rank].time, events[found.end_rank].time], [change.time, changes[index + 1].time]);
        }
      }
      for (const label of ['Unknown', 'User mode', 'read', 'Runnable', 'Idle']) assert.ok(seen.has(label), label);
    }));

  test(`each bucket shows what happened in it, at any zoom (seed ${seed})`, () =>
    withLanes(trace, async ({ draw }) => {
      const reads = events.filter((event) => event.name === 'syscall_exit_read');
      const ticks = { all: events, 'e:syscall_exit_read': reads, 's:cpu_1': events.filter((event) => event.cpu === 1) };
      const lanes = [...Object.keys(truth), ...Object.keys(ticks), 'f:syscall_exit_read:ret'].join();
      const matches = (event) => event.name === 'syscall_exit_read' && event.fields.ret < 0;
      for (let span = end - begin; span > 50; span = Math.floor(span / 3)) {
        const from = Math.min(events[random(events.length)].time, end - span);
        const width = [3, 40, 300][random(3)];
        const reply = await draw({ begin: from, end: from + span, width, lanes, filter: '$name == "syscall_exit_read" && ret < 0' });
        const edge = (x) => Number(reply.begin) + x * reply.bucket_ns;
        assert.ok(edge(0) <= from && edge(reply.buckets) > from + span && reply.buckets <= width + 1 && reply.buckets >= Math.min(width, span) / 2);
        for (const lane of reply.lanes) {
          for (let x = 0; x < reply.buckets; x++) {
            if (lane.kind === 'counter') checkCounter(lane, reads, edge(x), edge(x + 1), x);
            else if (lane.kind === 'states' && edge(x + 1) <= end) checkStates(lane, truth[lane.id], edge(x), edge(x + 1), x);
            if (lane.kind !== 'ticks') continue;
            const own = between(ticks[lane.id], edge(x), edge(x + 1));
            assert.deepEqual([lane.cells[x][0], lane.isLit[x]], [own.length, own.some(matches)], `${lane.id} at ${edge(x)}`);
          }
        }
      }
    }));
}
