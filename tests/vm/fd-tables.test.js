// The fd-tables probes and view on fresh recordings.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { launch, newPage } from '../support/browser.js';
import {
  assertCountsAddUp,
  assertMatchesFdinfo,
  illegible,
  readReports,
  recordCrowd,
  steps,
} from '../support/fd-tables.js';
import { kernels } from '../support/guest.js';
import { environment, output, program, sample, scratch } from '../support/tracedeck.js';

const printedIn = (folder) => readReports(readFileSync(join(folder, 'fdinfo.txt'), 'utf8'));

for (const kernel of kernels) {
  test(`record.sh on Linux ${kernel} gives pictures that match fdinfo, and the workload's lines`, async () => {
    const folder = scratch();
    const options = { encoding: 'utf8', timeout: 900_000, env: environment({ TRACEDECK: program }) };
    const done = spawnSync(join(sample('fd-tables'), 'record.sh'), [folder, '--vm-kernel', kernel], options);
    assert.equal(done.status, 0, done.stdout + done.stderr);

    const trace = join(folder, 'trace');
    const all = await steps(trace);
    const calls = (reports) => reports.map((report) => report.call);
    assert.deepEqual(calls(printedIn(folder)), calls(printedIn(sample('fd-tables'))));
    assertMatchesFdinfo(printedIn(folder), all);
    assertCountsAddUp(all);
    const { rank } = all.find((step) => step.call === 'dup2(4, 1) = 1').event;
    const found = JSON.parse(output(['source', trace, '--event', rank, '--part', 'user', '--format', 'json']));
    assert.match(found.text, /dup2\(fd, 1\)/);
  });
}

let recorded;
async function crowd() {
  if (!recorded) {
    const { trace, printed } = recordCrowd();
    recorded = { all: await steps(trace), reports: readReports(printed) };
  }
  return recorded;
}

test('six processes of twenty descriptors are all drawn, and legibly', async (t) => {
  const { all } = await crowd();
  const full = all.filter(({ tables }) => tables.length === 6 && tables.every((table) => table.open.length === 20));
  const [shared, separate] = [full[0], full.at(-1)];
  assert.deepEqual([shared.files.length, separate.files.length], [1 + 17, 1 + 6 * 17]);
  assertCountsAddUp(all.slice(0, all.findIndex((step) => step.call.startsWith('writev'))));
  // A kernel thread may take a pid between two of theirs.
  const pids = separate.tables.map((table) => Number(table.owners.split(' ')[1]));
  for (const [index, table] of separate.tables.entries()) {
    const process = pids.filter((pid) => pid < pids[index]).length;
    const { file, cloexec } = table.open[12];
    assert.deepEqual([file.name ?? file.path.split('/').at(-1), cloexec], [`${process}-12.log`, true], `table ${index}`);
  }

  const browser = await launch();
  t.after(() => browser.close());
  const page = await newPage(browser);
  for (const step of [shared, separate, ...all.filter((step, index) => index % 12 === 0)]) {
    assert.deepEqual(await illegible(page, step.text), [], `event ${step.event.rank}`);
  }
  const size = (step) => /viewBox="0 0 (\d+) (\d+)"/.exec(step.text).slice(1).map(Number);
  assert.ok(size(shared)[0] <= 1100 && size(shared)[1] <= 620, `${size(shared)}`);
  assert.ok(size(separate)[0] <= 1440 && size(separate)[1] <= 1020, `${size(separate)}`);
});

test('the rarer calls leave the picture equal to fdinfo too', async () => {
  const { all, reports } = await crowd();
  assert.ok(reports.some((report) => report.call.startsWith('sendfile')));
  assertMatchesFdinfo(reports, all);
  const says = (call) => all.find((step) => step.call.startsWith(call)).says;
  assert.equal(says('open("missing")'), 'The call fails with ENOENT: No such file or directory.');
  assert.equal(says('socketpair'), 'The call makes descriptors 4 and 5.');
});

test('a mapping keeps a closed file, a long table is cut, and a thread can take its own table through exec', async () => {
  const { all } = await crowd();
  const mapped = all.find((step) => step.says === 'The call closes descriptors 3, 4, 5, 6, 30.');
  const data = mapped.files.find((file) => file.path.endsWith('/data'));
  assert.deepEqual([data.refs, data.note], ['1', '1 held elsewhere']);

  const table = (call) => all.find((step) => step.call.startsWith(call)).tables[0];
  assert.deepEqual([table('dup2(0, 63)').more, table('dup2(0, 69)').more, table('dup2(0, 69)').open.length], [false, true, 64]);

  assert.equal(all.find((step) => step.call.startsWith('unshare')).tables.length, 2);
  const exec = all.find((step) => step.event.name === 'program_started');
  assert.deepEqual(exec.tables.map(({ owners, open }) => [owners, open.length]), [[`true ${exec.event.pid}`, 4]]);
});
