import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { hex, string, u32, writeTrace } from '../support/ctf.js';
import { writeFiles } from '../support/files.js';
import { gcc, installed, kernelEnv, kernelFiles, place, sourceOf, traceOfSites } from '../support/source.js';
import { environment, output, program, refuses, scratch, serve } from '../support/tracedeck.js';

const opener = 'int open_it(int);\n\nstatic long\nopen_it(int flags)\n{\n\treturn flags;\n}\n';
const entries = (...names) => names.map((name) => `function-entry?symbol=${name}`);
const openTrace = () => traceOfSites(entries('open_it'));

function pack(files, name, archive = join(scratch(), name)) {
  const folder = scratch();
  writeFiles(files, join(folder, 'linux'));
  if (name.endsWith('.zip')) execFileSync('python3', ['-m', 'zipfile', '-c', archive, 'linux'], { cwd: folder });
  else execFileSync('tar', ['-caf', archive, 'linux'], { cwd: folder });
  return archive;
}

test('a function event gives its definition, from a tree or any archive', () => {
  const files = { ...kernelFiles('6.1.7'), 'fs/open.c': opener };
  for (const source of [writeFiles(files), ...['a.tar', 'a.tar.gz', 'a.tar.xz', 'a.zip'].map((name) => pack(files, name))]) {
    assert.deepEqual(sourceOf(openTrace(), 0, ['--source', source], installed()), {
      file: 'fs/open.c', line: 4, end_line: 7, function: 'open_it', line_text: 'open_it(int flags)', text: opener,
      language: 'c', kind: 'function-entry', origin: source, notes: [], part: 'kernel', parts: ['kernel'],
      candidate: 0, candidates: [{ file: 'fs/open.c', line: 4, function: 'open_it' }],
    });
  }
});

test('the text form marks the line, and passes no control character to the terminal', () => {
  const source = writeFiles({ 'a.c': Buffer.from('int open_it(void)\n{\n\t/* \x1b[2J \xff \0 */\n}\n', 'latin1') });
  const text = output(['source', openTrace(), '--event', 0, '--source', source], installed());
  assert.match(text, /^a\.c:1 in open_it\n> +1 {2}int open_it\(void\)\n/);
  assert.match(text, / 3 {10}\/\* \\x1b\[2J \uFFFD \uFFFD \*\/\n +4 {2}}\n$/);
});

test('source is found by itself, passing over a build tree that holds only headers', () => {
  const system = writeFiles({ 'lib/modules/6.1.7-amd64/build/Makefile': kernelFiles('6.1.7').Makefile, 'usr/src/x': '' });
  const options = installed(system);
  refuses(['source', openTrace(), '--event', 0], 1, /no kernel source here.*apt install linux-source.*--source/, options);

  for (const version of ['5.10.1', '6.1.9', '6.12.1']) {
    const name = `linux-source-${version.replace(/\.\d+$/, '')}.tar.xz`;
    pack({ ...kernelFiles(version), 'fs/open.c': opener }, name, join(system, 'usr/src', name));
  }
  assert.match(sourceOf(openTrace(), 0, [], options).notes[0], /source of Linux 6\.1\.9, but the trace is from Linux 6\.1\.7/);
  const debian = { ...kernelEnv, kernel_release: '6.1.0-3-amd64', kernel_version: '#1 SMP Debian 6.1.9-1 (2023-01-29)' };
  assert.deepEqual(sourceOf(traceOfSites(entries('open_it'), { env: debian }), 0, [], options).notes, []);

  writeFiles({ ...kernelFiles('6.1.7'), 'built.c': opener }, join(system, 'lib/modules/6.1.7-amd64/build'));
  assert.equal(sourceOf(openTrace(), 0, [], options).file, 'built.c');
  assert.equal(sourceOf(writeFiles({ 'source/carried.c': opener }, openTrace()), 0, [], options).file, 'carried.c');
});

test('candidates are ranked by architecture, module, configuration and caller', () => {
  const define = (name) => `int ${name}(void)\n{\n}\n`;
  const source = writeFiles({
    ...kernelFiles('6.1.7'),
    'arch/arm64/idle.c': define('idle'),
    'arch/x86/idle.c': define('idle'),
    'tools/idle.c': define('idle'),
    'kernel/idle.c': define('__weak idle'),
    'drivers/a/one.c': define('probe'),
    'drivers/b/my-mouse.c': define('probe'),
    'drivers/c/three.c': define('probe') + define('attach'),
    'mm/Makefile': 'obj-$(CONFIG_A) += a.o\nobj-$(CONFIG_B) += b.o\n',
    'mm/a.c': define('get'),
    'mm/b.c': `#ifdef CONFIG_A\n${define('get')}#else\n${define('get')}#endif\n`,
  });
  const options = installed(writeFiles({ 'boot/config-6.1.7-amd64': '#\nCONFIG_B=y\n' }));
  const sites = entries('idle.isra.0', 'probe&module=my_mouse', 'get', 'probe');
  const find = (trace, rank, ...args) => sourceOf(trace, rank, ['--source', source, ...args], options);
  const trace = traceOfSites(sites);
  assert.deepEqual(find(trace, 0).candidates.map(place), ['arch/x86/idle.c:1', 'kernel/idle.c:1']);
  assert.equal(find(trace, 0, '--candidate', 1).file, 'kernel/idle.c');
  assert.equal(find(traceOfSites(sites, { env: { ...kernelEnv, kernel_release: '6.1.7-arm64' } }), 0).file, 'arch/arm64/idle.c');
  assert.equal(find(trace, 1).file, 'drivers/b/my-mouse.c');
  assert.equal(place(find(trace, 2)), 'mm/b.c:6');
  assert.match(find(trace, 3).notes[0], /function probe in 3 places/);
  refuses(['source', trace, '--event', 3, '--source', source, '--candidate', 3], 1, /no candidate 3; choose one from 0 to 2/, options);

  const events = [{ name: 'e0', time: 0, context: { caller: 0x1010 } }];
  const called = traceOfSites([sites[3]], { context: { caller: hex }, events });
  assert.equal(find(writeFiles({ 'symbols/kallsyms': '1000 t attach\n' }, called), 0).file, 'drivers/c/three.c');
});

test("a tracepoint gives the call that fits the event, also under LTTng's name", () => {
  const source = writeFiles({
    ...kernelFiles('6.1.7'),
    'include/trace/events/p.h':
      '#define LEAVING -1\nTRACE_EVENT(nap,\n\tTP_PROTO(unsigned int state, const char *why));\nTRACE_EVENT(unused,\n\tTP_PROTO(int a));\n',
    'kernel/nap.c':
      'void nap(int n)\n{\n\ttrace_nap(1, "a");\n\ttrace_nap(n, "a");\n\ttrace_nap_rcuidle(LEAVING, "a");\n\ttrace_nap(1, "b");\n}\n',
  });
  const naps = [[1, 'a'], [7, 'a'], [2 ** 32 - 1, 'a'], [1, 'b']].map(([state, why]) => ({ name: 'power_nap', fields: { state, why } }));
  const trace = writeTrace({
    env: { ...kernelEnv, tracer_name: 'lttng-modules' },
    classes: { power_nap: { state: u32, why: string }, unused: {}, absent: {} },
    events: [...naps, { name: 'unused' }, { name: 'absent' }].map((event, time) => ({ ...event, time })),
  });
  const options = installed();
  const find = (rank) => sourceOf(trace, rank, ['--source', source], options);
  assert.deepEqual([0, 1, 2, 3].map((rank) => find(rank).line), [3, 4, 5, 6]);
  assert.equal(find(0).function, 'nap');
  assert.equal(place(find(4)), 'include/trace/events/p.h:4');
  assert.match(find(4).notes[0], /its declaration/);
  refuses(['source', trace, '--event', 5, '--source', source], 1, /\(Linux 6\.1\.7\) does not have the tracepoint absent/, options);
});

test("a system call gives its SYSCALL_DEFINE, also from an old LTTng's nameless exit", () => {
  const source = writeFiles({ 'a.c': 'COMPAT_SYSCALL_DEFINE0(nap)\n{\n}\nSYSCALL_DEFINE0(nap)\n{\n}\nSYSCALL_DEFINE0(run)\n{\n}\n' });
  const calls = [['sys_nap', 1], ['sys_run', 2], ['exit_syscall', 1], ['compat_syscall_entry_nap', 3], ['compat_syscall_entry_run', 4]];
  const trace = writeTrace({
    env: { ...kernelEnv, tracer_name: 'lttng-modules' },
    context: { tid: u32 },
    classes: Object.fromEntries(calls.map(([name]) => [name, {}])),
    events: calls.map(([name, tid], time) => ({ name, time, context: { tid } })),
  });
  const options = installed();
  assert.deepEqual(calls.map((_, rank) => sourceOf(trace, rank, ['--source', source], options).line), [4, 7, 4, 1, 7]);
});

test('DWARF picks among definitions, and finds those that a macro makes', () => {
  const twice = '#ifdef OTHER\nint pick(void) { return 1; }\n#else\nint pick(void) { return 2; }\n#endif\n';
  const made = '#define MAKE(name) int show_##name(void) { return 3; }\n\nMAKE(size)\n';
  const source = writeFiles({ 'a/pick.c': twice, 'b/pick.c': twice, 'b/made.c': made });
  const trace = traceOfSites(entries('pick', 'show_size', 'pick&module=my_mod', 'show_size&module=my_mod'));
  const options = installed();
  const find = (rank) => place(sourceOf(trace, rank, ['--source', source], options));
  assert.equal(find(0), 'a/pick.c:2');
  const told = traceOfSites(entries('pick&file=%2Fbuild%2Fb%2Fpick.c&line=5'));
  assert.equal(place(sourceOf(told, 0, ['--source', source], options)), 'b/pick.c:4', 'the source has moved by a line');
  gcc(source, '-nostdlib', '-static', '-Wl,-e,pick', '-o', 'vmlinux', 'b/pick.c', 'b/made.c');
  gcc(join(source, 'b'), '-r', '-DOTHER', '-o', 'my-mod.ko', 'made.c', 'pick.c');
  assert.deepEqual([0, 1, 2, 3].map(find), ['b/pick.c:4', 'b/made.c:3', 'b/pick.c:2', 'b/made.c:3']);
});

test('links and .. never lead out of a root', () => {
  const outside = writeFiles({ 'private.c': opener });
  const files = [`${outside}/private.c`, '../../private.c', 'link.c', 'folder/private.c', 'pipe.c'];
  const sites = [...entries('open_it'), ...files.map((file) => `marker?symbol=m&line=1&file=${encodeURIComponent(file)}`)];
  const linkedFiles = writeFiles({ 'source/own.c': '' }, traceOfSites(sites));
  symlinkSync(join(outside, 'private.c'), join(linkedFiles, 'source/link.c'));
  symlinkSync(outside, join(linkedFiles, 'source/folder'));
  execFileSync('mkfifo', [join(linkedFiles, 'source/pipe.c')]);
  const linkedFolder = traceOfSites(sites);
  symlinkSync(outside, join(linkedFolder, 'source'));
  const archive = join(scratch(), 'links.tar');
  execFileSync('tar', ['-cPf', archive, '-C', join(linkedFiles, 'source'), 'link.c', 'folder', join(outside, 'private.c')]);
  for (const args of [[linkedFiles], [linkedFolder], [traceOfSites(sites), '--source', archive]]) {
    const options = installed();
    for (const rank of sites.keys()) refuses(['source', ...args, '--event', rank], 1, /--source/, options);
  }
});

test('a marker gives its own line in the source that the trace carries', () => {
  const trace = writeFiles({ 'source/teach.c': opener }, traceOfSites(['marker?symbol=m&file=%2Fbuild%2Fteach.c&line=6']));
  const found = sourceOf(trace, 0, [], installed());
  assert.deepEqual([place(found), found.function], ['teach.c:6', 'open_it']);
});

test('a running server follows changes to a tree and to an archive', async (t) => {
  const tree = writeFiles({ 'a.c': opener, 'same.c': 'int same(void) {}' });
  const archive = pack({ Makefile: '', 'x.c': 'int packed(void) {}' }, 'a.tar.xz');
  const server = await serve([traceOfSites(entries('open_it', 'packed', 'same')), '--source', tree, '--source', archive], installed());
  t.after(server.stop);
  const [{ id }] = await server.indexed();
  const find = async (rank) => (await server.json(`/api/traces/${id}/events/${rank}/source`)).candidates.map(place);
  assert.deepEqual([await find(0), await find(1)], [['a.c:4'], ['x.c:1']]);

  writeFiles({ 'a.c': `\n\n${opener}`, 'new/b.c': opener }, tree);
  pack({ Makefile: '', 'y.c': '\nint packed(void) {}' }, 'a.tar.xz', archive);
  assert.deepEqual([await find(0), await find(1), await find(2)], [['a.c:6', 'new/b.c:4'], ['y.c:2'], ['same.c:1']]);

  const moved = join(scratch(), 'new');
  renameSync(join(tree, 'new'), moved);
  symlinkSync(moved, join(tree, 'new'));
  rmSync(join(tree, 'a.c'));
  assert.equal((await server.get(`/api/traces/${id}/events/0/source`)).status, 404);
});

test('scans that are killed, run at once or leave a damaged cache still give the right line', async () => {
  const filler = Array.from({ length: 10000 }, (_, i) => `int f${i}(void)\n{\n}\n`).join('');
  const files = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`fill/${i}.c`, filler]));
  const archive = pack({ ...kernelFiles('6.1.7'), ...files, 'fs/open.c': opener }, 'big.tar');
  const options = installed();
  const trace = openTrace();
  const cache = writeFiles({ '.made': '' }, join(options.env.XDG_CACHE_HOME, 'tracedeck/source'));
  const cached = () => readdirSync(cache).filter((name) => !/^\.|\.lock$/.test(name));
  const start = () => spawn(program, ['source', trace, '--event', '0', '--source', archive], { env: environment(options.env) });

  const victim = start();
  const ended = once(victim, 'exit');
  while (cached().length === 0 && victim.exitCode === null) await sleep(1);
  victim.kill('SIGKILL');
  await ended;
  for (const text of await Promise.all([start(), start(), start()].map((child) => child.stdout.toArray())))
    assert.match(text.join(''), /^fs\/open\.c:4 /);
  assert.equal(cached().length, 1);

  const index = join(cache, cached()[0]);
  const zero = (from, to) => writeFileSync(index, readFileSync(index).fill(0, from, to));
  const tables = () => Number(readFileSync(index).readBigUInt64LE(16));
  for (const damage of [() => truncateSync(index, 1000), () => zero(100, tables()), () => zero(tables() + 2000, tables() + 3000)]) {
    damage();
    assert.equal(place(sourceOf(trace, 0, ['--source', archive], options)), 'fs/open.c:4');
  }
  const { mtimeMs } = statSync(index);
  sourceOf(trace, 0, ['--source', archive], options);
  assert.equal(statSync(index).mtimeMs, mtimeMs, 'a sound cache is not written again');
});

test('bad input gets one sentence', () => {
  const options = installed();
  const source = ['source', openTrace(), '--event', 0];
  refuses([...source, '--source', join(scratch(), 'absent')], 1, /no folder or archive .*absent/, options);
  refuses([...source, '--source', join(writeFiles({ 'a.txt': 'words' }), 'a.txt')], 1, /cannot read the source archive/, options);
  const cut = pack({ 'a.c': opener }, 'cut.tar.xz');
  truncateSync(cut, 100);
  refuses([...source, '--source', cut], 1, /cut\.tar\.xz .*damaged or cut short/, options);
  refuses([...source, '--part', 'both'], 2, /choose one of kernel, user/, options);
  refuses([...source, '--part', 'user'], 1, /--user-caller/, options);
  refuses(['source', traceOfSites(['other']), '--event', 0], 1, /written by the tracer itself/, options);
  refuses(['source', openTrace()], 2, /--event/, options);
});
