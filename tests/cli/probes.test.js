// tracedeck probes, for the guest's kernel. Only the first use of that kernel boots it.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { output, refuses, root, run, scratch } from '../support/tracedeck.js';

const guest = ['--vm'];
const check = (...files) => ['probes', 'check', ...guest, ...files];
const eventsOf = (...files) => JSON.parse(output([...check(...files), '--format', 'json'])).events;

function file(content, name = 'p.xml', folder = scratch()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const probes = (text) => file(`<probes>\n${text}\n</probes>`);
const entry = (text) => probes(`<function name="do_dup2"><entry>\n${text}\n</entry></function>`);
const field = (from, more = '') => `<field name="x" from="${from}" ${more}/>`;

test('every ready set follows the schema, and fits the kernel', () => {
  const sets = JSON.parse(output(['probes', 'list', '--format', 'json']));
  const names = sets.map(({ name }) => name);
  for (const name of ['default', 'files', 'irq', 'memory', 'process', 'sched', 'syscalls']) assert.ok(names.includes(name));
  assert.ok(sets.every(({ description }) => description.endsWith('.')));
  const done = run(check('default', 'files', 'memory', 'profile'));
  assert.deepEqual([done.status, done.stderr], [0, '']);
  assert.ok(done.stdout.match(/^syscall_entry_/gm).length > 300);
});

test('the examples in the manual compile', () => {
  const examples = [...readFileSync(join(root, 'docs/probes.md'), 'utf8').matchAll(/```xml\n(.*?)```/gs)];
  const [open, shared] = examples.map(([, text]) => eventsOf(file(text)));
  assert.deepEqual(open, ['do_sys_openat2_entry', 'do_sys_openat2_reread', 'do_sys_openat2_return']);
  assert.ok(shared.includes('sched_switch') && shared.includes('sched_process_fork'));
});

test('list shows system calls, tracepoints and functions with their prototypes', () => {
  const list = (pattern) => output(['probes', 'list', ...guest, pattern]);
  assert.match(list('dup2'), /^syscall +s64 dup2\(u32 oldfd, u32 newfd\)$/m);
  assert.match(list('do_dup?'), /^function +int do_dup2\(struct files_struct \*files, struct file \*file, unsigned int fd, /);
  assert.match(list('sched_wakin*'), /^tracepoint +void sched_waking\(struct task_struct \*p\)$/m);
  assert.match(list('9p:file_open'), /^function +int v9fs_file_open\(.*\) \[9p\]$/m);
  refuses(['probes', 'list', ...guest, 'zzzzz'], 1, /no function matches/);
});

test('new writes a file that compiles, with types and the source location, and overwrites nothing', () => {
  const source = scratch();
  file('\nstatic int do_dup2(void)\n{\n}\n', 'file.c', source);
  const path = join(scratch(), 'new.xml');
  const command = ['probes', 'new', ...guest, '--source', source, '-o', path, 'do_dup2', 'sched_waking'];
  output(command);
  const text = readFileSync(path, 'utf8');
  assert.match(text, /<!-- file.c:2 -->/);
  assert.match(text, /<field name="file" from="file"\/> <!-- struct file \* -->/);
  assert.match(text, /<field name="ret" from="\$return" as="errno"\/> <!-- int -->/);
  assert.deepEqual(eventsOf(path), ['do_dup2_entry', 'do_dup2_return', 'sched_waking']);
  refuses(command, 1, /exists already/);
});

test('the usual fields compile for thousands of functions and for every tracepoint', () => {
  const done = run(check(probes('<function name="*e?a*"/><tracepoint name="*"/>')));
  assert.deepEqual([done.status, done.stderr], [0, '']);
  assert.ok(done.stdout.split('\n').length > 5000);
});

test('a mistake gets one sentence, with its line', () => {
  const inEntry = [
    [field('file->f_poss'), /struct file has no member 'f_poss' \(did you mean 'f_pos'\?\)/],
    [field('flagz'), /'flagz' is no variable.*did you mean 'flags'/],
    [field('file.f_pos'), /is a pointer; write '->'/],
    [field('fd->x'), /'unsigned int' is no pointer/],
    [field('$return'), /there is no \$return here/],
    [field('$entry(fd)'), /only in a function's <return>/],
    [field('(struct nope *)fd'), /no type 'struct nope'/],
    [field('(fd + 1'), /expected '\)' at the end/],
    [field('fd & 1'), /write &amp; for it/],
    [field('strlen(fd)'), /cannot call strlen/],
    [field('('.repeat(99) + 'fd'), /nests too deeply/],
    [field('fd', 'as="path"'), /needs a struct file/],
    [field('fd', 'as="text"'), /as is 'text', but must be string, /],
    [field('fd', 'bsae="16"'), /no attribute 'bsae' \(did you mean 'base'\?\)/],
    [field('fd', 'enum="nope"'), /no enumeration 'nope'/],
    [field('fd', 'labels="nope"'), /no <labels name="nope">/],
    [field('fd') + field('fd'), /already has a field 'x'/],
    ['<field name="a b"/>', /must be at most 100 letters/],
    ['<field from="fd"/>', /needs the attribute 'name'/],
    ['<feild name="fd"/>', /did you mean 'field'/],
    ['<list name="l" from="file" value="1"/>', /needs a count or a next/],
    ['<list name="l" from="$current->children" value="1"/>', /needs the type of its items/],
    ['<use group="nope"/>', /no <group name="nope">/],
  ];
  const atTop = [
    ['<function name="do_dupp2"/>', /no function 'do_dupp2' \(did you mean 'do_dup2'\?\)/],
    ['<function name="nope:f"/>', /the module nope is not loaded/],
    ['<tracepoint name="sched_swich"/>', /did you mean 'sched_switch'/],
    ['<syscall name="opnat"/>', /did you mean 'openat'/],
    ['<timer event="t" period="99us"/>', /from 100us/],
    ['<include probes="shed"/>', /did you mean 'sched'/],
    ['<function name="*"/>', /the limit is 8192/],
    ['<function name="do_dup2"/><function name="do_dup2"/>', /already comes from/],
    [`<define name="a" as="a + a"/><start event="s">${field('a')}</start>`, /none uses itself/],
    ['<start event="s">text</start>', /see docs\/probes.md/],
  ];
  for (const [cases, make, line] of [[inEntry, entry, 3], [atTop, probes, 2]]) {
    for (const [text, message] of cases) {
      const done = run(check(make(text)));
      assert.match(done.stderr, new RegExp(`^tracedeck: \\S+p.xml:${line}: [^\n]+\n$`), text);
      assert.match(done.stderr, message);
      assert.equal(done.status, 1);
    }
  }
});

test('limits hold exactly', () => {
  const nested = (depth) => `${'<list name="l" count="1">'.repeat(depth)}${field('fd')}${'</list>'.repeat(depth)}`;
  const reads = (count) => Array.from({ length: count }, (_, i) => `<field name="f${i}" from="file->f_pos"/>`).join('');
  const text = (max) => field('file', `as="string" max="${max}"`);
  for (const [make, limit] of [[nested, 3], [reads, 255], [text, 4095]]) {
    assert.deepEqual(eventsOf(entry(make(limit))), ['do_dup2_entry']);
    refuses(check(entry(make(limit + 1))), 1, new RegExp(`\\b${limit}\\b`));
  }
});

test("a user's probe replaces a set's, and an include is read once", () => {
  const folder = scratch();
  file('<probes><include probes="a.xml"/><function name="do_dup2"><entry/></function></probes>', 'b.xml', folder);
  const names = eventsOf(file('<probes><include probes="files"/><include probes="b.xml"/></probes>', 'a.xml', folder));
  assert.equal(names.at(-1), 'do_dup2_entry');
  assert.ok(names.includes('do_dup2_return'));
});

test('any encoding of the file reads the same, and what is no probe file is refused', () => {
  const text = '<probes>\r\n<start event="s"><description><![CDATA[é]]></description></start></probes>';
  assert.deepEqual(eventsOf(file(`\ufeff${text}`)), ['s']);
  assert.deepEqual(eventsOf(file(Buffer.from(`\ufeff${text}`, 'utf16le'))), ['s']);
  refuses(check(file('')), 1, /empty/);
  refuses(check(file('<view/>')), 1, /no probe file/);
  refuses(check(scratch()), 1, /cannot read the probe file/);
  refuses(check(file('<!DOCTYPE probes [<!ENTITY e "x">]><probes/>')), 1, /cannot declare entities/);
  refuses(check(file(' '.repeat(2 ** 22 + 1))), 1, /larger than the 4 MB/);
});

test('wrong usage has status 2', () => {
  for (const words of [[], ['lost'], ['check'], ['new'], ['list', 'a', 'b'], ['list', '-o', 'x']])
    refuses(['probes', ...words], 2, /probes/);
});
