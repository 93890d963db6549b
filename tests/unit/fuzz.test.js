// Replays the fuzzers' inputs, among which is each that once found a fault.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildFolder, environment, root } from '../support/tracedeck.js';

const corpus = join(root, 'tests/fuzz/corpus');

for (const target of readdirSync(corpus)) {
  test(`the corpus of the fuzz target ${target} replays cleanly`, () => {
    const inputs = readdirSync(join(corpus, target));
    const options = { cwd: join(corpus, target), encoding: 'utf8', env: environment({ G_DEBUG: 'fatal-warnings' }), timeout: 300_000 };
    const done = spawnSync(join(buildFolder, 'tests/fuzz', target), inputs, options);
    assert.equal(done.status, 0, done.stdout + done.stderr);
    assert.equal(done.stderr.match(/^Running /gm).length, inputs.length);
  });
}
