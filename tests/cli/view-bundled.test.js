import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { enumeration, hex, s64, string, u32, writeTrace } from '../support/ctf.js';
import { events, sample } from '../support/tracedeck.js';
import { render, texts } from '../support/views.js';

const pipeline = sample('lttng-pipeline');
const linkOf = (picture, id) => picture.byId(id).attributes['data-rank'];

function shows(picture, ...wanted) {
  for (const text of wanted) assert.ok(texts(picture).includes(text), `'${text}' is not among ${texts(picture).join(' | ')}`);
}

test('call shows a system call whole from either end, and each end links to the other', () => {
  const atEntry = render(pipeline, 'call', 7502);
  shows(atEntry, 'sleep', 'clock_nanosleep()', 'which_clock', '201 ms', 'returns 0', 'left the CPU');
  assert.deepEqual([atEntry.byId('entry').attributes.class.trim(), linkOf(atEntry, 'switch')], ['td-highlight', '7504']);

  const atExit = render(pipeline, 'call', linkOf(atEntry, 'return'));
  shows(atExit, 'which_clock', '201 ms');
  assert.deepEqual([atExit.byId('return').attributes.class, linkOf(atExit, 'entry')], ['td-highlight', '7502']);
});

test('call names flags and errors, and says when an end is missing', () => {
  shows(render(pipeline, 'call', 3634), '"/etc/ld.so.cache"', 'AT_FDCWD', 'O_RDONLY|O_CLOEXEC', 'returns 3');
  shows(render(pipeline, 'call', 3984), 'ENOENT (-2): No such file or directory');
  shows(render(pipeline, 'call', 3355), 'its parent made the call');
  shows(render(pipeline, 'call', 6449), 'the return is not in the trace');
});

test('call pairs a recursive function, names its caller, and takes a string from its second reading', () => {
  const context = { pid: 5, tid: 5, procname: 'cat', context: 0, caller: 0xffffffff81000042n };
  const steps = [
    ['walk_entry', { name: 'outer' }],
    ['walk_entry', { name: '' }],
    ['walk_reread', { name: 'inner' }],
    ['walk_return', { ret: 1 }],
    ['walk_return', { ret: 2 }],
  ];
  const trace = writeTrace({
    env: { tracer_name: 'tracedeck', domain: 'kernel' },
    classes: { walk_entry: { name: string }, walk_reread: { name: string }, walk_return: { ret: s64 } },
    uris: {
      walk_entry: 'tracedeck:function-entry?symbol=walk&module=fs9p',
      walk_reread: 'tracedeck:other',
      walk_return: 'tracedeck:function-return?symbol=walk&module=fs9p',
    },
    context: { pid: u32, tid: u32, procname: string, context: enumeration({ task: 0 }), caller: hex },
    events: steps.map(([name, fields], i) => ({ name, fields, context, time: 1000 * (i + 1) })),
  });
  mkdirSync(join(trace, 'symbols'));
  writeFileSync(join(trace, 'symbols/kallsyms'), 'ffffffff81000000 T lookup\nffffffff81001000 T next\n');
  shows(render(trace, 'call', 0), 'lookup+0x42', 'walk()', 'function in fs9p', '"outer"', 'returns 2', '4.00 µs');
  const inner = render(trace, 'call', 3);
  shows(inner, '"inner"', 'returns 1', '2.00 µs');
  assert.equal(linkOf(inner, 'open-call-0'), '0');
});

test('both views draw a recording of our own module', () => {
  const recorded = sample('open-files');
  const [open] = events(recorded, '--filter', '$name == "do_sys_openat2_entry" && filename == "/etc/passwd"');
  const call = render(recorded, 'call', open.rank);
  shows(call, 'do_sys_openat2()', '"/etc/passwd"', 'openat', `on behalf of ${open.comm}, thread ${open.tid}`);
  assert.match(call.byId('caller-name').text, /^__x64_sys_openat\+0x/);
  assert.match(call.byId('result').text, /^returns \d+$/);

  const [exit] = events(recorded, '--filter', '$name == "sched_switch" && prev_state == 32');
  shows(render(recorded, 'context-switch', exit.rank), exit.fields.prev_comm, 'has exited');
});

test('context-switch tells why a thread leaves and how the next one got there', () => {
  const asleep = render(pipeline, 'context-switch', 7504);
  shows(asleep, 'goes to sleep', 'in clock_nanosleep()', 'runs again in 201 ms', 'nothing else to run');
  const woken = render(pipeline, 'context-switch', linkOf(asleep, 'resumes'));
  shows(woken, 'sleep', 'was woken', 'last ran 201 ms ago');

  const preempted = render(pipeline, 'context-switch', 5913);
  shows(preempted, 'is preempted', 'had been preempted', 'waited 9.03 ms for a CPU', 'gzip 163');
  assert.equal(linkOf(preempted, 'ran'), linkOf(preempted, 'waited'));
});
