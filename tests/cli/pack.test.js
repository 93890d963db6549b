import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeFiles } from '../support/files.js';
import { installed, kernelEnv, kernelFiles, place, sourceOf, traceOfSites } from '../support/source.js';
import { events, info, output, refuses, run, sample, scratch, serve } from '../support/tracedeck.js';
import { writeView } from '../support/views.js';

const members = (archive) => execFileSync('tar', ['-tf', archive], { encoding: 'utf8' }).trim().split('\n').map((path) => path.replace(/^[^/]*\//, ''));

test('a pack shows the same events and source, under the same ID, where there is no kernel source', async () => {
  const trace = sample('lttng-pipeline');
  const archive = join(scratch(), 'packed.tar.gz');
  output(['pack', trace, '-o', archive]);
  const [here, there] = await Promise.all([serve([trace]), serve([archive], installed())]);
  const [[{ id }], [{ id: packedId, events: count }]] = await Promise.all([here.indexed(), there.indexed()]);
  assert.deepEqual([packedId, count], [id, 9275]);

  const ranks = new Map(events(trace).map(({ name, rank }) => [name, rank]));
  let found = 0;
  for (const [name, rank] of ranks) {
    const [own, packed] = await Promise.all([here, there].map(async ({ get }) => (await get(`/api/traces/${id}/events/${rank}/source`)).json()));
    assert.deepEqual({ ...packed, origin: null }, { ...own, origin: null }, name);
    found += Boolean(packed.text);
  }
  assert.ok(found > 100, `only ${found} kinds of event have source`);
  await Promise.all([here.stop(), there.stop()]);
});

test("a pack holds the user's views, tours, dictionaries and only the source that is needed", async () => {
  const trace = traceOfSites(['function-entry?symbol=in_kernel', 'function-entry?symbol=in_driver&module=ring', 'function-entry?symbol=nowhere']);
  const driver = writeFiles({ Makefile: 'obj-m += ring.o\n', 'ring.c': 'int in_driver(void)\n{\n}\n', 'private.c': 'int other(void)\n{\n}\n' });
  const twice = '#ifdef CONFIG_A\nint in_kernel(void)\n{\n}\n#else\nint in_kernel(void)\n{\n}\n#endif\n';
  const kernel = writeFiles({ ...kernelFiles('6.1.7'), 'mm/a.c': twice, 'mm/unused.c': 'int b(void)\n{\n}\n' });
  const views = scratch();
  writeView({ id: 'mine', parent: views, filter: '$name == "e0"' });
  writeView({ id: 'unrelated', parent: views, filter: '$name == "other"' });
  const dictionary = writeFiles({ 'd.xml': '<dictionary><event name="e0"><description>Mine.</description></event></dictionary>' });
  const env = { ...installed(writeFiles({ [`boot/config-${kernelEnv.kernel_release}`]: 'CONFIG_B=y\n' })).env, XDG_DATA_HOME: scratch() };
  const own = await serve([trace], { env });
  const api = `/api/traces/${(await own.indexed())[0].id}`;
  const tour = { format: 'tracedeck-tour', version: 1, title: 'First look', stops: [{ title: 'One', state: { e: 0 } }] };
  const saved = await own.asOwner(`${api}/tours`, { method: 'POST', body: JSON.stringify(tour) });
  assert.ok(saved.ok, await saved.text());
  await own.stop();
  symlinkSync(join(driver, 'private.c'), join(trace, 'README.md'));

  const archive = join(scratch(), 'packed.tar');
  const { status, stderr } = run(['pack', trace, '-o', archive, '--source', driver, '--source', kernel, '--views', views, '--dictionary', join(dictionary, 'd.xml')], { env });
  assert.equal(status, 0, stderr);
  assert.match(stderr, /README.md is left out.*\n.*1 kind of event will have no source.*nowhere.*\n.*kernel addresses.*\n$/);
  assert.deepEqual(members(archive).filter((path) => /^(source|README|views.*xml|tours)/.test(path)),
    ['source/Makefile', 'source/kernel/fork.c', 'source/mm/a.c', 'source/ring.c', 'tours/first-look.json', 'views/mine/view.xml']);

  const elsewhere = { env: { ...installed().env, XDG_DATA_HOME: scratch() } };
  assert.deepEqual([0, 1].map((rank) => place(sourceOf(archive, rank, [], elsewhere))), ['mm/a.c:6', 'ring.c:1']);
  const there = await serve([archive], elsewhere);
  const { description, views: matching } = await there.json(`${api}/events/0`);
  assert.deepEqual([description, matching.some(({ id }) => id === 'mine')], ['Mine.', true]);
  assert.deepEqual((await there.json(`${api}/tours`)).tours.map(({ title }) => title), ['First look']);
  await there.stop();

  const again = join(scratch(), 'again.tar');
  output(['pack', archive, '-o', again], elsewhere);
  assert.deepEqual(members(again), members(archive));
});

test('each format opens again, linked streams are packed, and no archive is overwritten unasked', () => {
  const trace = traceOfSites(['other'], { folder: mkdirSync(join(scratch(), 'run'), { recursive: true }) });
  const [stream] = readdirSync(trace).filter((name) => name !== 'metadata');
  const [cwd, moved] = [scratch(), join(scratch(), stream)];
  renameSync(join(trace, stream), moved);
  symlinkSync(moved, join(trace, stream));
  assert.equal(output(['pack', trace], { cwd }), 'run.tar.zst\n');
  for (const name of ['a.zip', 'a.tar.xz', 'a.tgz']) output(['pack', trace, '-o', name], { cwd });
  assert.deepEqual(readdirSync(cwd).map((name) => info(join(cwd, name)).events), [1, 1, 1, 1]);
  refuses(['pack', trace], 2, /run.tar.zst exists already/, { cwd });
  refuses(['pack', 'a.zip', '-o', 'a.zip'], 2, /would change the trace itself/, { cwd });
  refuses(['pack', trace, '-o', '/dev/full'], 1, /No space left/);
});

test('a pack in the default format has a checksum, and is refused if that is wrong', () => {
  const archive = join(scratch(), 'packed.tar.zst');
  output(['pack', sample('ring-driver'), '-o', archive]);
  assert.match(execFileSync('zstd', ['--list', archive], { encoding: 'utf8' }), /XXH64/);
  const bytes = readFileSync(archive);
  bytes[bytes.length - 1] ^= 1;
  writeFileSync(archive, bytes);
  refuses(['info', archive], 1, /checksum/);
});
