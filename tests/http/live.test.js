// Following a trace that grows.
import assert from 'node:assert/strict';
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { u32, writeTrace } from '../support/ctf.js';
import { counting, listedWhen, packetsOf, regrow } from '../support/intake.js';
import { simulate, write } from '../support/system.js';
import { info, refuses, scratch, serve } from '../support/tracedeck.js';

test('an empty folder is awaited, a packet counts once it is whole, and the index goes with the server', async (t) => {
  const [whole, folder, cache] = [counting(30, { packetEvents: 10 }), scratch(), scratch()];
  const server = await serve(['--follow', folder], { env: { XDG_CACHE_HOME: cache } });
  t.after(server.stop);
  const waiting = await listedWhen(server, Boolean);
  assert.deepEqual([waiting.state, waiting.phase, waiting.live], ['indexing', 'waiting', true]);
  assert.equal((await server.get(`/api/traces/${waiting.id}/events`)).status, 404);

  const [first, second, third] = packetsOf(join(whole, 'cpu_0'));
  copyFileSync(join(whole, 'metadata'), join(folder, 'metadata'));
  appendFileSync(join(folder, 'cpu_0'), Buffer.concat([first, second.subarray(0, 70)]));
  const { id } = await listedWhen(server, ({ events }) => events >= 10);
  assert.equal(id, info(whole).id);
  appendFileSync(join(folder, 'cpu_0'), Buffer.concat([second.subarray(70), third]));
  await listedWhen(server, ({ events, live }) => events === 30 && live);
  const page = await server.json(`/api/traces/${id}/events?filter=n>=5`);
  assert.deepEqual([page.total, page.complete, page.events.every(({ rank, fields }) => rank === fields.n)], [25, false, true]);
  assert.deepEqual((await server.json(`/api/traces/${id}`)).warnings, []);

  assert.equal(await server.stop(), 0);
  assert.deepEqual(readdirSync(join(cache, 'tracedeck/index')), []);
  refuses(['serve', '--port', '0', '--follow', join(folder, 'absent')], 1, /No such file/);
});

test('new streams, declarations, chunks and whole traces are taken up', async (t) => {
  const tick = (n, cpu = 0, name = 'tick') => ({ name, time: n, cpu, fields: { n } });
  const events = [tick(0), tick(1, 0, 'tock'), tick(2, 1), tick(3)];
  const whole = writeTrace({ classes: { tick: { n: u32 }, tock: { n: u32 } }, events, packetEvents: 1 });
  const [metadata, packets] = [readFileSync(join(whole, 'metadata'), 'utf8'), packetsOf(join(whole, 'cpu_0'))];
  const late = metadata.indexOf('event { name = "tock"');
  const folder = scratch();
  function append(files) {
    for (const [path, bytes] of Object.entries(files)) {
      mkdirSync(join(folder, path, '..'), { recursive: true });
      appendFileSync(join(folder, path), bytes);
    }
  }
  append({ 'a/metadata': metadata.slice(0, late), 'a/cpu_0': packets[0] });
  const server = await serve(['--follow', folder]);
  t.after(server.stop);
  const steps = [
    () => append({ 'a/metadata': metadata.slice(late), 'a/cpu_0': packets[1] }),
    () => append({ 'a/cpu_1': readFileSync(join(whole, 'cpu_1')) }),
    () => {
      renameSync(join(folder, 'a'), join(folder, 'archived'));
      append({ 'b/cpu_0': packets[2], 'b/metadata': metadata });
    },
    () => counting(1, { name: 'user', firstNs: 4, folder: join(folder, 'ust/uid/0') }),
  ];
  for (const [index, step] of [() => {}, ...steps].entries()) {
    step();
    await listedWhen(server, (trace) => trace.events > index);
  }
  const { id } = await listedWhen(server, Boolean);
  const read = (await server.json(`/api/traces/${id}/events`)).events.map(({ name, time }) => `${name} ${time}`);
  assert.deepEqual(read, ['tick 0', 'tock 1', 'tick 2', 'tick 3', 'user 4']);
});

test('a silent stream holds nobody up for long, and what it delivers late changes no rank that was shown', async (t) => {
  const tick = ([time, cpu]) => ({ name: 'tick', time, cpu, fields: { n: time } });
  const events = [[10, 0], [11, 1], [20, 0], [21, 1], [30, 0], [41, 1]].map(tick);
  const whole = writeTrace({ classes: { tick: { n: u32 } }, events, packetEvents: 1 });
  const { folder, grow } = regrow(whole);
  grow();
  const deliver = (name) => appendFileSync(join(folder, name), Buffer.concat(packetsOf(join(whole, name)).slice(1)));
  deliver('cpu_0');
  const server = await serve(['--follow', folder]);
  t.after(server.stop);
  const { id } = await listedWhen(server, (trace) => trace.events === 4);
  const list = async () => (await server.json(`/api/traces/${id}/events`)).events;
  const shown = await list();
  deliver('cpu_1');
  await listedWhen(server, (trace) => trace.events === 6);
  const all = await list();
  assert.deepEqual(all.slice(0, 4), shown);
  assert.deepEqual(all.map(({ time, fields }) => `${fields.n}@${time}`), ['10@10', '11@11', '20@20', '30@30', '21@30', '41@41']);
  assert.equal((await server.json(`/api/traces/${id}/events/4`)).time_clamped, true);
});

test('events, filters, the model and views agree with the finished trace, whenever they were first asked for', async (t) => {
  // One stream, so that no pause of this test can change the order. Its rarer classes appear late.
  const story = simulate(6000).story.map((event) => ({ ...event, cpu: 0 }));
  story.splice(4500, 0, { name: 'g_entry', cpu: 0 }, { name: 'work', cpu: 0 });
  const early = story.slice(0, 1500).filter(({ name }) => name !== 'f_return');
  const whole = write([...early, ...story.slice(1500)]);
  const { folder, grow } = regrow(whole);
  grow();
  const [live, finished] = await Promise.all([serve(['--follow', folder]), serve([whole])]);
  t.after(() => Promise.all([live.stop(), finished.stop()]));
  const [{ id, events: total }] = await finished.indexed();
  const text = async (server, path) => (await server.get(`/api/traces/${id}/${path}`)).text();

  const paths = [];
  for (let seen = 0; seen < total; grow()) {
    seen = (await listedWhen(live, ({ events }) => events > seen)).events;
    const filter = encodeURIComponent('$name == "sched_switch" || $name == "work"');
    const { events } = await live.json(`/api/traces/${id}/events?filter=${filter}&from=${seen - 200}&limit=3`);
    assert.deepEqual(events, (await finished.json(`/api/traces/${id}/events?filter=${filter}&from=${seen - 200}&limit=3`)).events);
    for (const view of ['context-switch', 'task-states', 'call']) paths.push(`events/${events[0].rank}/views/${view}.xml`);
    paths.push(`timeline?begin=0&end=${seen}&width=64`);
    for (const path of paths.slice(-4)) await text(live, path);
  }
  for (const path of paths.filter((each) => each.startsWith('events'))) assert.equal(await text(live, path), await text(finished, path), path);
});
