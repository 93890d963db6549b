import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertPicturesShow } from '../support/mouse.js';
import { environment, program, sample, scratch } from '../support/tracedeck.js';

test("the sample's script records the real driver, and other moves appear in the pictures", () => {
  const moves = 'move -31 77\npress right\nmove 127 -127\nrelease right\nscroll down\n';
  const folder = scratch();
  writeFileSync(join(folder, 'moves.txt'), moves);
  execFileSync(join(sample('usb-mouse'), 'record.sh'), [join(folder, 't'), join(folder, 'moves.txt')],
    { env: environment({ TRACEDECK: program }), stdio: 'pipe', timeout: 600_000 });
  assertPicturesShow(join(folder, 't'), moves);
});
