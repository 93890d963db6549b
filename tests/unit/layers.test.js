// Holds the includes and imports to the one direction that docs/architecture.md gives them.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/tracedeck.js';

/** From the top down. A file may include from its own entry and from later rows. A subfolder that is not named goes with its parent. */
const C_LAYERS = [
  ['server/cli'],
  ['server/http', 'server/export', 'kernel/recorder/session'],
  ['server/ingest', 'server/tour', 'server/view/uml', 'kernel/recorder/markers', 'kernel/recorder/vm'],
  ['server/view', 'kernel/recorder/spec'],
  ['server/view/render', 'server/analysis/reports'],
  ['server/analysis/files'],
  ['server/analysis'],
  ['server/source', 'server/query'],
  ['server/store'],
  ['server/base'],
  ['kernel/module'],
  ['kernel/include'],
];
const PAGE_LAYERS = [['static/handout', 'static'], ['static/explorer'], ['static/lib']];

/** Maps each file below the folders to those of them that it names. `places` gives the paths that a name may stand for. */
function graphOf(folders, suffix, pattern, places) {
  const below = (folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name));
  const files = new Set(folders.flatMap(below).filter((path) => suffix.test(path)));
  const named = (path) => [...readFileSync(join(root, path), 'utf8').matchAll(pattern)].map(([, name]) => name);
  const resolve = (path, name) => places(path, name).find((place) => files.has(place)) ?? [];
  return new Map([...files].map((path) => [path, named(path).flatMap((name) => resolve(path, name))]));
}

const includes = graphOf(['server', 'kernel'], /\.[ch]$/, /^#include "(.*)"/gm, (path, name) =>
  [dirname(path), 'server', 'kernel'].map((folder) => join(folder, name)),
);
const imports = graphOf(['static'], /\.js$/, /^(?:import|export|}) (?:.* )?from '(.*)'/gm, (path, name) => [join(dirname(path), name)]);

function againstTheGrain(graph, layers) {
  const entries = layers.flatMap((row, depth) => row.map((folder) => ({ folder, depth }))).sort((a, b) => b.folder.length - a.folder.length);
  const entryOf = (path) => entries.find(({ folder }) => path.startsWith(`${folder}/`)) ?? assert.fail(`${path} is in no layer; add its folder to this test`);
  const isAllowed = (from, to) => from === to || from.depth < to.depth;
  return [...graph].flatMap(([path, used]) => used.filter((other) => !isAllowed(entryOf(path), entryOf(other))).map((other) => `${path} -> ${other}`));
}

/** The first cycle, as a list of files; or null. */
function cycleIn(graph) {
  const cleared = new Set();
  function visit(path, trail) {
    if (trail.includes(path)) return [...trail.slice(trail.indexOf(path)), path];
    if (cleared.has(path)) return null;
    cleared.add(path);
    return graph.get(path).reduce((found, next) => found ?? visit(next, [...trail, path]), null);
  }
  return [...graph.keys()].reduce((found, path) => found ?? visit(path, []), null);
}

for (const [what, graph, layers] of [['includes', includes, C_LAYERS], ['imports', imports, PAGE_LAYERS]]) {
  test(`${what} point down the layers, and never round in a circle`, () => {
    assert.ok([...graph.values()].flat().length > graph.size);
    assert.deepEqual(againstTheGrain(graph, layers), []);
    assert.equal(cycleIn(graph), null);
  });
}

test('the checks find an include that points up, and a circle', () => {
  const graph = new Map([['top/a.h', ['low/b.h']], ['low/b.h', ['top/a.h']]]);
  assert.deepEqual(againstTheGrain(graph, [['top'], ['low']]), ['low/b.h -> top/a.h']);
  assert.deepEqual(cycleIn(graph), ['top/a.h', 'low/b.h', 'top/a.h']);
});
