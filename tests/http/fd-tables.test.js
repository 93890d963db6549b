// The fd-tables view on its bundled sample.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { hex, list, s64, string, struct, u32, writeTrace } from '../support/ctf.js';
import { align, assertCountsAddUp, assertMatchesFdinfo, readReports, steps, tableOf } from '../support/fd-tables.js';
import { output, sample, scratch } from '../support/tracedeck.js';

const folder = sample('fd-tables');
const reports = readReports(readFileSync(join(folder, 'fdinfo.txt'), 'utf8'));
const all = await steps(folder);

const find = (call, from = all[0]) => all.slice(all.indexOf(from)).find((step) => step.call.startsWith(call));
const after = (step, count = 1) => all[all.indexOf(step) + count];
const row = (step, fd, tid = step.event.tid) => tableOf(step, tid).rows.find((each) => each.fd === fd);

test('after every call, the picture is what /proc/self/fdinfo said', () => {
  assert.ok(reports.length >= 35 && reports.every((report) => report.fds.length >= 3));
  assertMatchesFdinfo(reports, all);
});

test('at every step, a reference count is the number of arrows', () => assertCountsAddUp(all));

test('a file that is opened twice has two positions and one inode', () => {
  const step = find('read(4');
  const [writer, reader] = [row(step, 3).file, row(step, 4).file];
  assert.deepEqual([writer.pos, reader.pos, writer.marked, reader.marked], ['26', '5', false, true]);
  assert.equal(writer.inode, reader.inode);
  assert.match(reader.inode.details, /, 26 B$/);
});

test('a closed descriptor and a freed file stay for one step, struck out', () => {
  const closing = find('close(3');
  const file = (step) => step.files.find(({ flags }) => flags === 'WRONLY');
  assert.deepEqual([row(closing, 3).gone, row(closing, 3).note, file(closing).refs], [true, 'closed', '0']);
  assert.deepEqual([row(after(closing), 3).note, file(after(closing)).gone, file(after(closing)).note], ['free', true, 'freed']);
  assert.equal(file(after(closing, 2)), undefined);
});

test('fork shares the position, and exit takes the table away', () => {
  const fork = find('fork');
  const [parent, child] = [fork.event.tid, fork.event.fields.child_tid];
  const read = after(fork);
  assert.equal(row(read, 3, parent).file, row(read, 3, child).file);
  assert.deepEqual([row(fork, 3).file.pos, row(read, 3, parent).file.pos], ['2', '12']);
  const exit = find('exit_files');
  assert.deepEqual([tableOf(exit, child).gone, tableOf(exit, child).open, after(exit).tables.length], [true, [], 1]);
});

test('a pipe has two ends on one inode, which holds what was written', () => {
  const write = find('write(4');
  const parent = all[0].event.tid;
  const [reader, writer] = [row(write, 3, parent).file, row(write, 4, parent).file];
  assert.deepEqual([reader.note, writer.note], ['read end', 'write end']);
  assert.equal(reader.inode, writer.inode);
  assert.match(reader.inode.details, /, 4 B$/);
  assert.match(row(find('read(3', write), 3).file.inode.details, /, 0 B$/);
});

test('a redirection moves one arrow, and exec closes only what is marked', () => {
  const dup2 = find('dup2(4, 1) = 1');
  assert.equal(dup2.says, 'Descriptor 1 now leads to the same open file as 4, that of log.txt.');
  assert.deepEqual([row(dup2, 1).note, row(dup2, 1).id], ['replaced', row(after(dup2, -1), 1).id]);
  assert.deepEqual(dup2.tables.flatMap((table) => table.rows).filter((each) => each.marked), [row(dup2, 1), row(dup2, 4)]);
  const exec = find('execve', dup2);
  assert.equal(exec.says, 'exec closes what is marked close-on-exec: descriptor 3.');
  assert.deepEqual([row(exec, 3).gone, row(exec, 3, all[0].event.tid).cloexec], [true, true]);
});

test('threads share one table, which outlives one of them', () => {
  const clone = find('clone');
  const { tid, fields } = clone.event;
  assert.deepEqual(clone.tables.map((table) => table.owners), [`workload ${tid} and thread ${fields.child_tid}`]);
  const left = find('exit_files', clone);
  assert.deepEqual(left.tables.map((table) => [table.owners, table.open.length]), [[`workload ${tid}`, 4]]);
});

test('a file keeps its id for life', () => {
  const ended = new Set();
  for (const [index, step] of all.entries()) {
    const ids = step.files.map((file) => file.id);
    for (const file of all[index - 1]?.files ?? []) {
      if (file.gone || (step.tables.length === 0 && file.refs > 0)) ended.add(file.id);
      else assert.ok(ids.includes(file.id), `${file.path} vanishes at event ${step.event.rank}`);
    }
    assert.deepEqual(ids.filter((id) => ended.has(id)), []);
  }
});

test('an open file at the address of a freed one is a new file', async () => {
  const numbers = { fd: u32, cloexec: u32, pos: s64, flags: u32, refs: u32, ino: u32, mode: u32, size: s64 };
  const fds = list(struct({ ...numbers, file: hex, inode: hex, path: string }));
  const snapshot = { fd: u32, ret: s64, table: hex, fds, threads: list(struct({ tid: u32, pid: u32, comm: string, table: hex })) };
  const table = (...paths) => ({
    ...{ fd: 0, ret: 0, table: 0x10, threads: [{ tid: 7, pid: 7, comm: 'cat', table: 0x10 }] },
    fds: paths.map((path) => ({ fd: 0, cloexec: 0, pos: 0, flags: 0, refs: 1, ino: 1, mode: 0o100644, size: 0, file: 0x20, inode: 0x30, path })),
  });
  const story = [
    ['do_sys_openat2_return', table('/first')],
    ['filp_close_return', { file: 0x20, refs: 0 }],
    ['close_fd_return', table()],
    ['__fput_entry', { file: 0x20, user_stack: [] }],
    ['do_sys_openat2_return', table('/second')],
  ];
  const trace = writeTrace({
    classes: {
      do_sys_openat2_return: snapshot,
      close_fd_return: snapshot,
      filp_close_return: { file: hex, refs: u32 },
      __fput_entry: { file: hex, user_stack: list(u32) },
    },
    events: story.map(([name, fields], time) => ({ name, fields, time })),
  });
  const files = (await steps(trace)).map((step) => step.files[0]);
  const expected = [['/first', '1', 'first'], ['/first', '0', 'no descriptor'], ['/first', '0', 'freed'], ['/second', '1', 'new']];
  assert.deepEqual(files.map(({ path, refs, note }) => [path, refs, note]), expected);
  assert.deepEqual(files.map(({ id }) => id === files[0].id), [true, true, true, false]);
});

test('every step says what happened in whole sentences, and marks something', () => {
  for (const { call, says, why, tables, files } of all) {
    assert.match(`${says} ${why}`.trim(), /^\w[^…]*\.$/, call);
    assert.doesNotMatch(`${says} ${why}`.trim(), / {2}| [,.](?!\w)|NaN/, call);
    assert.ok([...tables, ...tables.flatMap((table) => table.rows), ...files].some((each) => each.marked), call);
  }
});

test("a copy of the trace alone gives the workload's line for each call", () => {
  const trace = join(scratch(), 'trace');
  cpSync(join(folder, 'trace'), trace, { recursive: true });
  const lineAt = (step) => {
    const found = JSON.parse(output(['source', trace, '--event', step.event.rank, '--part', 'user', '--format', 'json']));
    return { file: found.file.split('/').at(-1), line: String(found.line), text: found.text };
  };
  for (const { report, step } of align(reports, all).filter((each) => each.report.call.includes('('))) {
    const { file, line } = lineAt(step);
    assert.deepEqual([file, line], [report.file, report.line], report.call);
  }
  assert.match(lineAt(find('dup2(4, 1)')).text, /dup2\(fd, 1\)/);
  for (const [call, text] of [['fork', /fork\(\)/], ['execve(…', /execl\(/], ['exit(', /exit\(0\)/], ['clone', /pthread_create/]]) {
    assert.match(lineAt(find(call)).text, text);
  }
});
