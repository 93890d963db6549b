// User-space events that carry a code address, as LTTng-UST records them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { hex, list, s32, string, u64, u8, writeTrace } from '../support/ctf.js';
import { writeFiles } from '../support/files.js';
import { gcc, place, sourceOf } from '../support/source.js';
import { output, refuses, scratch } from '../support/tracedeck.js';

const code = `#include <stdio.h>
extern char __executable_start[];
static void tracepoint(void)
{
	printf("%p %p %p", __executable_start, __builtin_return_address(0), tracepoint);
}
int main(void)
{
	tracepoint();
	return 0;
}
`;

/** Builds and runs the program, and writes the trace of that run. */
function record(...flags) {
  const folder = writeFiles({ 'app.c': code });
  const path = join(folder, 'app');
  gcc(folder, ...flags, `-Wl,--build-id=0x${'07'.repeat(20)}`, '-o', 'app', 'app.c');
  const [baddr, ip, addr] = String(execFileSync(path)).split(' ').map(BigInt);
  const events = [
    ['lttng_ust_statedump:bin_info', 2, { baddr, memsz: 1 << 20, path: '/another/process' }],
    ['app:early', 1, {}],
    ['lttng_ust_statedump:bin_info', 1, { baddr, memsz: 1 << 20, path }],
    ['lttng_ust_statedump:build_id', 1, { baddr, build_id: Array(20).fill(7) }],
    ['lttng_ust_cyg_profile:func_entry', 1, { addr }],
    ['app:early', 3, {}],
  ];
  const trace = writeTrace({
    env: { domain: 'ust', tracer_name: 'lttng-ust' },
    context: { vpid: s32, ip: hex },
    classes: {
      'lttng_ust_statedump:bin_info': { baddr: hex, memsz: u64, path: string },
      'lttng_ust_statedump:build_id': { baddr: hex, build_id: list(u8) },
      'lttng_ust_cyg_profile:func_entry': { addr: hex },
      'app:early': {},
    },
    events: events.map(([name, vpid, fields], time) => ({ name, time, fields, context: { vpid, ip } })),
  });
  return { folder, trace };
}

test('an address becomes a line, whether or not the program is position-independent', () => {
  for (const flag of ['-pie', '-no-pie']) {
    const { folder, trace } = record(flag);
    const found = sourceOf(trace, 1, ['--source', folder]);
    assert.deepEqual([place(found), found.function, found.parts], ['app.c:9', 'main', ['user']]);
    const entered = sourceOf(trace, 4, ['--source', folder]);
    assert.deepEqual([place(entered), entered.function], ['app.c:4', 'tracepoint']);
  }
});

test('what is missing is named, and a file that only the DWARF names is not read', () => {
  const { folder, trace } = record();
  const source = (rank) => ['source', trace, '--event', rank];
  refuses(source(1), 1, /app\.c:9, which is in no source folder; name its folder with --source/);
  refuses(source(5), 1, /does not say which file was loaded at 0x/);

  renameSync(join(folder, 'app'), join(folder, 'original'));
  refuses(source(1), 1, /app, for which there is no debug information here/);
  gcc(folder, '-o', 'app', 'app.c');
  refuses(source(1), 1, /has been built again since the trace was recorded/);

  mkdirSync(join(trace, 'symbols'));
  renameSync(join(folder, 'original'), join(trace, 'symbols/app'));
  writeFiles({ 'source/app.c': code }, trace);
  assert.equal(place(sourceOf(trace, 1, [])), 'app.c:9');
});

test('a pack needs neither the program nor its source', () => {
  const { folder, trace } = record();
  const archive = join(scratch(), 'app.tar');
  output(['pack', trace, '--source', folder, '-o', archive]);
  rmSync(folder, { recursive: true });
  assert.deepEqual([1, 4].map((rank) => place(sourceOf(archive, rank, []))), ['app.c:9', 'app.c:4']);
});
