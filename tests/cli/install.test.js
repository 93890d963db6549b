// What `meson install` leaves, used from there; and `doctor`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { release } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { buildFolder, environment, output, refuses, scratch } from '../support/tracedeck.js';

const destination = scratch();
execFileSync('meson', ['install', '-C', buildFolder, '--no-rebuild', '--quiet', '--destdir', destination]);
const prefix = join(destination, 'usr/local');
const program = join(prefix, 'bin/tracedeck');
const installed = (...args) => execFileSync(program, args, { encoding: 'utf8', env: environment() });
const commands = installed('--help').match(/(?<=^ {2})[a-z]+/gm);

test('an installed tracedeck works from its own files, under any prefix', () => {
  const [files] = JSON.parse(installed('doctor', '--format', 'json'));
  assert.deepEqual(files, { name: 'files', ok: true, finding: join(prefix, 'share/tracedeck/static') });
  const trace = join(prefix, 'share/tracedeck/samples/fd-tables');
  assert.match(installed('render', trace, '--view', 'fd-tables', '--event', '58'), /dup2\(4, 1\)/);
  assert.match(installed('probes', 'list'), /sched/);
  const elsewhere = { encoding: 'utf8', env: environment(), cwd: scratch() };
  assert.match(execFileSync(program, ['info', 'samples/lttng-pipeline'], elsewhere), /9,?275/);
  for (const file of ['include/tracedeck/marker.h', 'share/tracedeck/kernel/module/Kbuild']) {
    assert.ok(existsSync(join(prefix, file)), file);
  }
  const [, version] = /PACKAGE_VERSION="(.*)"/.exec(readFileSync(join(prefix, 'share/tracedeck/kernel/dkms.conf'), 'utf8'));
  assert.equal(installed('--version'), `tracedeck ${version}\n`);
});

test("each command's help has an example, and the man page has each option", () => {
  const page = readFileSync(join(prefix, 'share/man/man1/tracedeck.1'), 'utf8').replaceAll('\\-', '-');
  for (const command of commands) {
    const help = installed(command, '--help');
    assert.match(help, new RegExp(`\\nExample:\\n +(sudo )?tracedeck ${command}\\b`));
    const section = page.split('\n.SS ').find((text) => text.startsWith(`${command}\n`));
    for (const option of help.match(/(?<=^ {2})--[a-z-]+/gm) ?? []) assert.ok(section.includes(`.B ${option}`), option);
  }
});

test('bash completes commands, options and kinds of report', () => {
  const script = `source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tracedeck "$1" "\${@: -1}"; echo "\${COMPREPLY[*]}"`;
  const file = join(prefix, 'share/bash-completion/completions/tracedeck');
  const complete = (...words) => execFileSync('bash', ['-c', script, file, program, ...words], { encoding: 'utf8' }).trim();
  assert.equal(complete(''), commands.join(' '));
  assert.equal(complete('events', 'trace', '--fi'), '--filter');
  assert.equal(complete('record', '--', 'ls', '--f'), '');
  assert.equal(complete('report', 'c'), 'cpu critical-path');
  assert.equal(complete('--v'), '--version');
  assert.equal(complete('cache', ''), 'show clear');
  assert.equal(complete('record', 'control', ''), 'status flush stop add-pid remove-pid enable disable');
});

function diagnose(files, env = {}) {
  const system = scratch();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(system, path)), { recursive: true });
    writeFileSync(join(system, path), text);
  }
  const rows = JSON.parse(output(['doctor', '--format', 'json'], { env: { TRACEDECK_SYSROOT: system, ...env } }));
  return Object.fromEntries(rows.map(({ name, ok, finding }) => [name, ok || finding]));
}

test('doctor names the command that mends each lack', () => {
  const lockdown = { 'sys/kernel/security/lockdown': 'none [integrity] confidentiality' };
  const bare = diagnose(lockdown, { PATH: scratch() });
  assert.match(bare.source, /sudo apt install linux-source/);
  assert.match(bare.qemu, /sudo apt install qemu-system-x86/);
  assert.ok(bare.headers.includes(`sudo apt install linux-headers-${release()}`));
  assert.match(bare.btf, /CONFIG_DEBUG_INFO_BTF/);
  assert.match(bare.lockdown, /sudo dkms install .*mokutil/);

  const signed = diagnose({ ...lockdown, [`lib/modules/${release()}/updates/dkms/tracedeck.ko.xz`]: '', 'sys/kernel/btf/vmlinux': '' });
  assert.deepEqual([signed.headers, signed.lockdown, signed.btf, signed.qemu], [true, true, true, true]);
  assert.match(diagnose({ 'dev/kvm': '' }, { TRACEDECK_ACCEL: 'tcg' }).kvm, /emulated; unset it/);
  assert.equal(diagnose({ 'dev/kvm': '' }, { TRACEDECK_ACCEL: '' }).kvm, true);
  refuses(['doctor', 'now'], 2, /no operand/);
});
