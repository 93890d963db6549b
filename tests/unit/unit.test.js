// Runs each GLib test program and reports its cases one by one.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildFolder, environment, root } from '../support/tracedeck.js';

for (const source of readdirSync(join(root, 'tests/unit')).filter((name) => name.endsWith('.c'))) {
  const program = join(buildFolder, 'tests/unit', source.slice(0, -2));
  const cases = execFileSync(program, ['-l'], { encoding: 'utf8' }).match(/(?<=^|^# )\/\S+/gm);
  for (const name of cases) {
    test(name, (t) => {
      const done = spawnSync(program, ['-p', name], { encoding: 'utf8', env: environment(), timeout: 300_000 });
      assert.equal(done.status, 0, done.stdout + done.stderr);
      if (done.stdout.includes('# SKIP')) t.skip();
    });
  }
}
