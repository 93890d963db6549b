// The indexed state behind $data, against a replay of every event from the start.
import assert from 'node:assert/strict';
import test from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { hex, list, struct, u32, u64, writeTrace } from '../support/ctf.js';
import { seeded, serve } from '../support/tracedeck.js';
import { parse, writeView } from '../support/views.js';

const EVENT_COUNT = 40_000;
const random = seeded(20);

function randomEvent(rank) {
  const common = { time: rank + 1, context: { tid: rank > 30_000 && random(50) === 0 ? 99 : 1 + random(4) } };
  const isQuiet = rank > 12_000 && rank < 22_000;
  const choice = random(1000);
  if (choice === 0) return { ...common, name: 'rare', fields: { owner: 1 + random(4) } };
  if (isQuiet || choice < 300) return { ...common, name: 'noise', fields: { n: rank } };
  if (choice < 450) return { ...common, name: 'close', fields: { gone: random(30) } };
  const fds = Array.from({ length: random(4) }, () => ({ file: random(30), pos: random(2) }));
  return { ...common, name: 'set', fields: { table: random(12), fds } };
}

const events = Array.from({ length: EVENT_COUNT }, (_, rank) => randomEvent(rank));
const classes = {
  rare: { owner: u32 },
  noise: { n: u32 },
  close: { gone: u64 },
  set: { table: u32, fds: list(struct({ file: hex, pos: u32 })) },
};

const queries = `
  <history name="rare" filter='$name == "rare"' before="3" after="2"/>
  <history name="own" filter='$name != "noise"' same="$tid" before="4"/>
  <history name="owned" key="owner" same="$tid" before="1" after="1"/>
  <latest name="tables" key="$tid table" filter="fds present" max="20"/>
  <latest name="files" each="fds" key="file" filter="fds present"><until filter='$name == "close"' key="gone"/></latest>`;

function history(rank, matches, before, after) {
  const [earlier, later] = [[], []];
  for (let at = rank; at >= 0 && earlier.length < before; at--) if (matches(events[at])) earlier.push(at);
  for (let at = rank + 1; at < EVENT_COUNT && later.length < after; at++) if (matches(events[at])) later.push(at);
  return [...earlier.reverse(), ...later];
}

function replay(endRank) {
  const state = { tables: new Map(), files: new Map() };
  function put(map, key, rank, item, content, max) {
    const born = map.get(key)?.born ?? rank * 10 + item;
    map.delete(key);
    if (map.size === max) map.delete(map.keys().next().value);
    map.set(key, { key, born, rank, content });
  }
  events.slice(0, endRank).forEach(({ name, fields, context }, rank) => {
    if (name === 'close') state.files.delete(`0x${fields.gone.toString(16)}`);
    if (name !== 'set') return;
    put(state.tables, `${context.tid}:${fields.table}`, rank, 0, fields, 20);
    fields.fds.forEach((fd, item) => put(state.files, `0x${fd.file.toString(16)}`, rank, item, fd, 500));
  });
  return state;
}

function entries(own, other, ifAlone) {
  return [...own.values()]
    .sort((a, b) => a.born - b.born)
    .map(({ key, born, rank, content }) => {
      const twin = other.get(key);
      const change = twin?.born !== born ? ifAlone : isDeepStrictEqual(twin.content, content) ? undefined : 'changed';
      return [key, Math.floor(born / 10), rank, change];
    });
}

const named = (parent, name) => parent.children.find((child) => child.attributes.name === name && child.tag !== 'event');
const ranksIn = (node) => node.children.map((child) => Number(child.attributes.rank));
const entriesIn = (node) =>
  node.children.map(({ attributes: { key, since, rank, change } }) => [key, Number(since), Number(rank), change]);

test('history, latest and previous equal a replay from the start, in whatever order ranks are asked for', async (t) => {
  const trace = writeTrace({ classes, events, context: { tid: u32 } });
  const server = await serve([trace, '--views', writeView({ filter: '$name != "noise"', queries })]);
  t.after(server.stop);
  const [{ id }] = await server.indexed();
  const shown = history(EVENT_COUNT - 1, (event) => event.name !== 'noise', EVENT_COUNT, 0);
  const around = (rank) => shown.filter((at) => Math.abs(at - rank) < 3);
  const picks = [
    ...Array.from({ length: 30 }, () => shown[random(shown.length)]),
    ...[0, 4096, 8192, 22_000, EVENT_COUNT].flatMap(around),
    events.findIndex((event) => event.context.tid === 99 && event.name === 'set'),
  ];
  const fetchData = async (rank) => (await server.get(`/api/traces/${id}/events/${rank}/views/test.xml`)).text();
  const documents = [];
  for (let i = 0; i < picks.length; i += 4) documents.push(...(await Promise.all(picks.slice(i, i + 4).map(fetchData))));

  picks.forEach((rank, i) => {
    const data = parse(documents[i]);
    const { tid } = events[rank].context;
    const isOwn = (event) => event.name !== 'noise' && event.context.tid === tid;
    assert.deepEqual(ranksIn(named(data, 'rare')), history(rank, (event) => event.name === 'rare', 3, 2));
    assert.deepEqual(ranksIn(named(data, 'own')), history(rank, isOwn, 4, 0));
    assert.deepEqual(ranksIn(named(data, 'owned')), history(rank, (event) => event.fields.owner === tid, 1, 1));

    const previous = data.children.find((child) => child.tag === 'previous');
    const previousRank = shown[shown.indexOf(rank) - 1];
    assert.equal(previous.children.find((child) => child.tag === 'event')?.attributes.rank, previousRank?.toString());
    const [now, before] = [replay(rank + 1), replay(previousRank + 1 || 0)];
    for (const name of ['tables', 'files']) {
      assert.deepEqual(entriesIn(named(data, name)), entries(now[name], before[name], 'added'), `${name} at ${rank}`);
      assert.deepEqual(entriesIn(named(previous, name)), entries(before[name], now[name], 'removed'));
      if (name !== 'files') continue;
      for (const item of named(data, name).children)
        assert.equal(Number(item.children[1].text), now.files.get(item.attributes.key).content.pos);
    }
  });
});
