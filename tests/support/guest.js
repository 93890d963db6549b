// Runs shell scripts as root in an emulated guest, where `tracedeck` is on the PATH.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, scratch } from './tracedeck.js';

const isDebian12 = existsSync('/etc/debian_version') && readFileSync('/etc/debian_version', 'utf8').startsWith('12.');
/** Those that this Debian release offers, its default first. */
export const kernels = isDebian12 ? ['6.1', '6.12'] : ['6.12'];

/** The module that `record` would load, for scripts that load it themselves. */
export const recorderModule = '/run/tracedeck-guest/tracedeck.ko';

/**
 * Runs a bash script in the writable folder given, or in a new one. Returns { status, stdout, stderr, folder }.
 * modules are values of --vm-module; args are any further options of `tracedeck guest`.
 */
export function inGuest(script, { kernel, modules = [], args = [], folder = scratch(), ...options } = {}) {
  const choices = [...(kernel ? ['--vm-kernel', kernel] : []), ...modules.flatMap((name) => ['--vm-module', name])];
  const command = ['guest', '--vm-writable', ...choices, ...args, '--', 'bash', '-c', script];
  return { ...run(command, { cwd: folder, ...options }), folder };
}

/** An emulated CPU stalls while it waits for its turn, which the guest takes for a slow interrupt. */
const HARMLESS = /^.*((taints|tainting) kernel\.?|hrtimer: interrupt took.*)\n/gm;

/**
 * Boots once and runs each of { name: script } in turn, in a folder of its own and for at most stepSeconds.
 * Returns { name: { status, stdout, stderr, kernelLog, folder } }; kernelLog has the step's warnings and worse.
 */
export function guestSteps(steps, { stepSeconds = 240, folder = scratch(), ...options } = {}) {
  const names = Object.keys(steps);
  for (const [index, name] of names.entries()) {
    mkdirSync(join(folder, `${index}`));
    writeFileSync(join(folder, `${index}.sh`), steps[name]);
  }
  const script = `
    dmesg -C
    for ((step = 0; step < ${names.length}; step++)); do
      (cd $step && exec timeout -k 10 ${stepSeconds} bash ../$step.sh) >$step.stdout 2>$step.stderr
      echo $? >$step.status
      dmesg -c -l emerg,alert,crit,err,warn >$step.log
    done`;
  const done = inGuest(script, { folder, ...options });
  assert.equal(done.status, 0, done.stderr);

  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const result = (index) => ({
    status: Number(read(`${index}.status`)),
    stdout: read(`${index}.stdout`),
    stderr: read(`${index}.stderr`),
    kernelLog: read(`${index}.log`).replace(HARMLESS, ''),
    folder: join(folder, `${index}`),
  });
  return Object.fromEntries(names.map((name, index) => [name, result(index)]));
}
