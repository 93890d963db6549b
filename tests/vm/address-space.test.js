// Records the address-space sample again, on the kernel that it was not recorded on.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { checkAddressSpace } from '../support/gallery.js';
import { environment, program, sample, scratch } from '../support/tracedeck.js';

test('address-space agrees with pagemap and maps on Linux 6.12', () => {
  const folder = scratch();
  const options = { encoding: 'utf8', timeout: 600_000, env: environment({ TRACEDECK: program }) };
  const done = spawnSync(sample('address-space/record.sh'), [folder, '--vm-kernel', '6.12'], options);
  assert.equal(done.status, 0, done.stderr);
  checkAddressSpace(folder);
});
