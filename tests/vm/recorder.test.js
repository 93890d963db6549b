// Runs the scenarios of ./recorder/ in one boot of each kernel. TRACEDECK_SCENARIO picks some by name.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { guestSteps, kernels } from '../support/guest.js';
import { events, output, scratch } from '../support/tracedeck.js';
import filter from './recorder/filter.js';
import modes from './recorder/modes.js';
import points from './recorder/points.js';
import safety from './recorder/safety.js';
import { babeltrace, epilogue, here, preamble, thorough } from './recorder/scenario.js';

const chosen = new RegExp(process.env.TRACEDECK_SCENARIO ?? '');
const all = [...points, ...filter, ...modes, ...safety].filter(({ name }) => chosen.test(name));

/** To keep CI short, a second kernel runs only what leans most on the kernel's own interfaces. */
const scenariosOf = (kernel) => all.filter(({ onEveryKernel }) => onEveryKernel || thorough || kernel === kernels[0]);

function boot(kernel) {
  const folder = scratch();
  execFileSync('gcc', ['-O1', '-o', join(folder, 'requests'), here('requests.c')]);
  const scripts = Object.fromEntries(scenariosOf(kernel).map(({ name, script }) => [name, preamble + script + epilogue]));
  const patience = thorough ? { stepSeconds: 1800, timeout: 3_600_000 } : { timeout: 1_200_000 };
  return guestSteps(scripts, { kernel, folder, modules: [here('workload')], ...patience });
}

test('record --vm finds the file that cat opens, in a trace that Babeltrace reads without a warning', () => {
  const folder = scratch();
  const args = ['record', '--vm', '--function', 'do_sys_openat2', '-o', 't', '--', 'cat', '/etc/passwd'];
  assert.match(output(args, { cwd: folder }), /^root:/);
  const opens = events(join(folder, 't'), '--filter', 'filename == "/etc/passwd"');
  assert.deepEqual(opens.map((event) => [event.name, event.comm]), [['do_sys_openat2_entry', 'cat']]);
  assert.equal(babeltrace({ folder }).warnings, '');
});

for (const kernel of kernels) {
  let steps;
  test(`${kernel}: the guest survives every scenario`, () => {
    steps = boot(kernel);
  });
  for (const { name, check } of scenariosOf(kernel)) {
    test(`${kernel}: ${name}`, (t) => {
      const step = steps[name];
      assert.equal(step.kernelLog, '');
      assert.equal(step.status, 0, step.stdout + step.stderr);
      check(step, t);
    });
  }
}
