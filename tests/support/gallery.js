// Reads the pictures of the bundled views, and holds address-space to what its workload printed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { events, serve } from './tracedeck.js';
import { render, texts } from './views.js';

/** Each view, with the samples that show it. */
export const SHOWN_BY = {
  'process-tree': ['lttng-pipeline', 'pipe-calls'],
  'task-states': ['lttng-pipeline', 'pipe-calls'],
  'address-space': ['address-space'],
  sequence: ['pipe-calls', 'lttng-pipeline'],
};

export const withPrefix = (picture, prefix) => picture.all((node) => node.attributes.id?.startsWith(prefix));
export const isMarked = (node) => /\btd-highlight\b/.test(node.attributes.class ?? '');
export const headline = (picture) => texts(picture.byId('caption'))[0];

/** At most `count` of the items, evenly spread, with the first and the last. */
export function spread(items, count) {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}

/** Serves a trace. matches(view) gives the events that a view shows, and draw(view, rank) its SVG text. */
export async function exhibit(trace) {
  const server = await serve([trace]);
  const base = `/api/traces/${(await server.indexed())[0].id}`;
  const { views } = await server.json(`${base}/views`);
  async function draw(view, rank) {
    const response = await server.get(`${base}/events/${rank}/views/${view}.svg?theme=light`);
    const body = await response.text();
    assert.equal(response.status, 200, `${view} at ${rank}: ${body}`);
    return body;
  }
  const matches = (view) => events(trace, '--filter', views.find(({ id }) => id === view).filter);
  return { matches, draw, pid: server.pid, stop: server.stop };
}

/** A process's opened pages, from the lowest up: { state, frame }, where frame is the one its arrow ends at. */
function pagesOf(picture, pid) {
  const centre = (node) => 131.5 + Number(node.attributes.transform?.match(/([-\d.]+)\)/)[1] ?? 0);
  const left = (node) => 333 + Number(node.attributes.transform?.match(/\(([-\d.]+)/)[1] ?? 0);
  const frames = withPrefix(picture, 'frame-').filter((node) => node.tag === 'g');
  return withPrefix(picture, `page-${pid}-`).reverse().map((page) => {
    const arrow = picture.byId(page.attributes.id.replace('page', 'maps-to'));
    const [x, y] = arrow?.attributes.d.match(/L([\d.]+) ([\d.]+)/).slice(1).map(Number) ?? [];
    const box = frames.find((node) => Math.abs(centre(node) - y) < 3 && Math.abs(left(node) + 27 - x) < 30);
    return { state: texts(page)[1], frame: box?.attributes.id.split('-')[1] ?? '0' };
  });
}

/** folder is one that samples/address-space/record.sh has filled. */
export function checkAddressSpace(folder) {
  const trace = join(folder, 'trace');
  const printed = readFileSync(join(folder, 'output.txt'), 'utf8');
  const framesOf = (who) => printed.match(new RegExp(`^frames ${who}: (.*)`, 'm'))[1].split(' ');
  const all = events(trace, '--filter', 'space present');
  const named = (part) => all.filter(({ name }) => name.includes(part));
  const draw = ({ rank }) => render(trace, 'address-space', rank);

  const [mmap] = named('space_mmap');
  const [fork] = named('space_fork');
  const [parent, child] = [fork.pid, fork.fields.child];
  const offset = (event) => Number(BigInt(event.fields.address) - BigInt(mmap.fields.address));
  const faults = named('space_fault').filter((event) => offset(event) >= 0 && offset(event) < 4 * 4096);
  const pictures = faults.map(draw);
  assert.deepEqual(
    faults.map((event, i) => [event.pid, offset(event) / 4096, headline(pictures[i]).replace(/.*: /, '')]),
    [
      [parent, 0, 'a new frame'],
      [parent, 1, 'a new frame'],
      [parent, 2, 'the zero page'],
      [child, 0, 'copy on write'],
      [parent, 0, 'no copy needed'],
      [parent, 1, 'copy on write'],
    ],
  );

  const states = (picture, pid) => pagesOf(picture, pid).map(({ state }) => state);
  const frames = (picture, pid) => pagesOf(picture, pid).map(({ frame }) => frame);
  const [shared, absent] = ['read-only, copy on write', 'not present'];
  assert.deepEqual(states(draw(mmap), parent), [absent, absent, absent, absent]);
  assert.deepEqual(states(pictures[1], parent), ['writable', 'writable', absent, absent]);

  const born = draw(named('space_child')[0]);
  assert.deepEqual(states(born, parent), [shared, shared, shared, absent]);
  assert.deepEqual(pagesOf(born, child), pagesOf(born, parent));

  assert.deepEqual(frames(pictures[5], parent), framesOf('parent'));
  assert.deepEqual(frames(pictures[5], child), framesOf('child'));
  assert.deepEqual(states(pictures[5], child), ['writable', shared, shared, absent]);
  assert.equal(withPrefix(pictures[5], 'page-').filter(isMarked).length, 1);

  const code = named('space_fault').find(({ fields }) => fields.flags & 0x100 && BigInt(fields.new_pte) & 1n);
  const frame = ((BigInt(code.fields.new_pte) >> 12n) & 0xffffffffn).toString(16);
  assert.deepEqual(pagesOf(draw(code), code.pid), [{ state: 'read-only', frame }]);

  const rows = (picture, pid) => withPrefix(picture, `area-${pid}-`).map(texts);
  assert.deepEqual(rows(draw(named('space_exec')[0]), child).map((row) => row[2]), ['[stack]']);
  const maps = [...printed.matchAll(/^0*(\w+)-(\w+) (\S{4}) \S+ \S+ \S+ *(?:.*\/)?(.*)$/gm)].map(([, start, end, access, name]) => {
    return [start, access, name || 'anonymous', (parseInt(end, 16) - parseInt(start, 16)) / 4096];
  });
  const drawn = rows(draw(named('space_exit')[0]), child).reverse();
  assert.deepEqual(drawn.map((row) => [...row.slice(0, 3), Number(row[3].split(' ').at(-1))]), maps);

  const start = BigInt(mmap.fields.address).toString(16);
  const accessAt = (event) => rows(draw(event), parent).find((row) => row[0] === start)?.[1];
  assert.deepEqual([mmap, named('space_mprotect').at(-1), named('space_munmap').at(-1)].map(accessAt), ['rw-p', 'r--p', undefined]);
}
