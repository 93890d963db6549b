// Every kind of field, list and probe point, read from a real kernel and compared with known values.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { guestSteps, kernels, recorderModule } from '../support/guest.js';
import { events, output, root, sample, scratch } from '../support/tracedeck.js';

const fixtures = join(root, 'tests/vm/probes');
const modules = [join(fixtures, 'shapes.c'), join(fixtures, 'plain')];
const bytesOf = (text) => [...Buffer.from(text)];
const byName = (all, name) => all.filter((event) => event.name === name);

/** Remembers a failure too, so that each test does not boot a guest to meet it again. */
function once(make) {
  let answer;
  return () => {
    if (!answer) {
      try {
        const made = make();
        answer = () => made;
      } catch (error) {
        answer = () => assert.fail(error);
      }
    }
    return answer();
  };
}

const workload = once(() => {
  const path = join(scratch(), 'workload');
  const built = spawnSync('cc', ['-g', '-o', path, join(fixtures, 'workload.c')], { encoding: 'utf8' });
  assert.equal(built.status, 0, built.stderr);
  return path;
});

/** A value without the lengths of its lists, and with labels in place of enumerations. */
function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== 'object') return value;
  if (value.labels) return value.labels[0];
  const kept = Object.entries(value).filter(([name]) => !/^_.*_length$/.test(name));
  return Object.fromEntries(kept.map(([name, member]) => [name, plain(member)]));
}

/** The fields of each event of this name, with each mark as text. */
function fieldsOf(all, name) {
  const asText = (mark) => `${mark.field}${mark.item.map((at) => `[${at}]`).join('')} ${mark.problem}`;
  return byName(all, name).map((event) => {
    const fields = plain(event.fields);
    return fields.marks ? { ...fields, marks: fields.marks.map(asText) } : fields;
  });
}

function record(kernel) {
  const guest = ['--vm', '--vm-kernel', kernel, ...modules.flatMap((path) => ['--vm-module', path])];
  const starter = join(scratch(), 'plain.xml');
  output(['probes', 'new', ...guest, '--source', fixtures, '-o', starter, 'plain_greet']);
  const fromDwarf = output(['probes', 'new', ...guest, 'shapes_many']);
  assert.match(fromDwarf, /<!-- \S*shapes.c:\d+ -->[^]*<field name="seventh" from="seventh"\/> <!-- u16 -->/);
  const trigger = join(scratch(), 'trigger.sh');
  writeFileSync(trigger, 'for name in shapes plain; do echo >/sys/module/$name/parameters/run; done');
  // Past the call to the tracer's hook, which in 6.12 follows a landing pad for indirect branches.
  const place = `shapes_lines+${kernel === '6.1' ? 5 : 9}`;
  const offset = join(scratch(), 'offset.xml');
  const fields = '<field name="n"/><field name="context" from="$context"/>';
  writeFileSync(offset, `<probes><at place="${place}" event="offset">${fields}</at></probes>`);
  const steps = {
    shapes: `tracedeck record -o t --probes ${fixtures}/shapes.xml --probes ${starter} --probes ${offset} -- sh ${trigger}`,
    system: `tracedeck record -o t --probes ${fixtures}/system.xml -- ${workload()}`,
    sets: `tracedeck record -o t --probes default --probes memory --function do_sys_openat2 -- sh -c '${workload()}; sleep 0.5'`,
    late: `cp ${recorderModule} shapes.ko
      tracedeck probes new --debug-info shapes.ko note@shapes.c
      rmmod shapes && tracedeck record -o t --function shapes:shapes_fill -- \\
      sh -c 'insmod /lib/modules/extra/shapes.ko && echo >/sys/module/shapes/parameters/run'`,
  };
  const results = guestSteps(steps, { kernel, modules });
  for (const step of Object.values(results)) {
    assert.equal(step.status, 0, step.stderr);
    assert.equal(step.kernelLog, '');
    step.trace = join(step.folder, 't');
    step.events = events(step.trace);
    step.fields = (name) => fieldsOf(step.events, name);
  }
  return results;
}

/** The function that holds an address, by the symbols saved with the trace. */
function symbolAt(trace, address) {
  const lines = readFileSync(join(trace, 'symbols/kallsyms'), 'utf8').trim().split('\n');
  const symbols = lines.map((line) => line.split(/\s/)).sort(([a], [b]) => a.localeCompare(b));
  return symbols.findLast(([start]) => BigInt(`0x${start}`) <= BigInt(address))?.[2];
}

const lttngFields = once(() => new Map(events(sample('lttng-pipeline')).map((event) => [event.name, event.fields])));

for (const kernel of kernels) {
  const recorded = once(() => record(kernel));

  test(`${kernel}: members, bit fields, casts, arithmetic, globals, strings and buffers`, () => {
    const { shapes } = recorded();
    const [{ draw, ...fields }] = shapes.fields('shapes_show_entry');
    assert.equal(symbolAt(shapes.trace, draw), 'shapes_lines');
    assert.deepEqual(fields, {
      name: 'square',
      title: 'a fine square',
      cut: 'a fine',
      exact: 'a fine square',
      colour: 'RED',
      state: 'PIDTYPE_TGID',
      trim: 5,
      sides: 4,
      tilt: -700,
      port: 8080,
      raw: [0x1f, 0x90],
      users: 2,
      corner: { x: 3, y: -4, z: 2 ** 40 },
      key: 48,
      absent: 0,
      sum: 152,
      shiny: 1,
      cast: 68,
      outer: 74,
      distance: 1,
      bytes: bytesOf('a fi'),
      fewer: bytesOf('a '),
      total: 77,
      init: 'swapper/0',
      other_cpu: 78,
      is_running: 1,
      no_cpu: 0,
      is_square: 1,
      version: 2,
      marks: ['cut truncated', 'absent unreadable', 'fewer truncated', 'no_cpu unreadable'],
    });
  });

  test(`${kernel}: a return has the result, values from the entry and the stack`, () => {
    const { shapes } = recorded();
    const [{ stack, ...fields }] = shapes.fields('shapes_show_return');
    assert.deepEqual(fields, { ret: -2, before: 3, after: 4, lost: 0, marks: ['lost unreadable', 'stack truncated'] });
    assert.deepEqual(stack.map((address) => symbolAt(shapes.trace, address)), ['run', 'param_attr_store']);
    assert.equal(byName(shapes.events, 'shapes_show_entry')[0].context.caller, stack[0]);
  });

  test(`${kernel}: lists over arrays, list_head, hlist, trees and chains stop at their limits`, () => {
    assert.deepEqual(recorded().shapes.fields('lists_entry')[0], {
      slots: [{ slot: 0, key: 37 }, { slot: 2, key: 11 }],
      all: [37, 0, 11, 0],
      leaves: [{ digits: [0, 1] }, { digits: [38, 39] }, { digits: [76, 77] }],
      bucket: [74, 37, 0],
      tree: Array.from({ length: 100 }, (_, key) => key),
      odd: [1, 34, 67],
      ring: [74, 11],
      endless: [],
      broken: [0],
      nowhere: [],
      cpus: [77, 78],
      marks: [
        'all[1] unreadable',
        'all[3] unreadable',
        ...[0, 1, 2].map((at) => `leaves.digits[${at}] truncated`),
        'ring truncated',
        'broken unreadable',
        'nowhere unreadable',
        'endless truncated',
      ],
    });
  });

  test(`${kernel}: parameters in registers, in pairs of them and on the stack`, () => {
    const { shapes } = recorded();
    const pair = { x: 4, y: -4, z: 2 ** 40 };
    const parameters = { tiny: -3, pair, name: 'many', colour: 'BLUE', yes: 1, seventh: 65535, eighth: -8 };
    assert.deepEqual(shapes.fields('shapes_many_entry'), [parameters]);
    assert.deepEqual(shapes.fields('again_return'), [parameters]);
    assert.deepEqual(shapes.fields('shapes_many_return'), [{ ret: -9 }]);
  });

  test(`${kernel}: null and wild pointers give marks, and conditions choose the calls`, () => {
    const { shapes } = recorded();
    const calls = shapes.fields('shapes_wild_entry');
    const unreadable = (names) => names.split(' ').map((name) => `${name} unreadable`);
    assert.equal(calls.length, 10);
    assert.deepEqual(calls[0].marks, unreadable('word bytes links tree'));
    for (const call of calls.slice(1, 8)) assert.deepEqual(call.marks, unreadable('word text bytes path links tree mappings'));
    assert.equal(calls[8].text, 'square');
    assert.equal(shapes.fields('picked_entry').length, 2);
    assert.deepEqual(shapes.fields('picked_return'), [{ pointer: 0x10000 }]);
    assert.equal(shapes.fields('readable_entry').length, 2);
  });

  test(`${kernel}: DWARF gives inlined copies, a function by its file, a line's locals and an offset's`, () => {
    const { shapes } = recorded();
    assert.deepEqual(shapes.fields('note_entry'), [{ amount: 8 }, { amount: 21 }]);
    assert.deepEqual(shapes.fields('shapes_fill_entry'), [{ value: 7 }]);
    assert.deepEqual(shapes.fields('line'), [{ on_stack: 1007, in_register: 21 }]);
    assert.deepEqual(shapes.fields('offset'), [{ n: 7, context: 0 }]);
    assert.match(recorded().late.stderr, /shapes.ko is not from the build that is running/);
  });

  test(`${kernel}: a probe made from the source's prototype records, and one waits for its module`, () => {
    const { shapes, late } = recorded();
    const [{ task, ...fields }] = shapes.fields('plain_greet_entry');
    assert.ok(BigInt(task) > 2n ** 63n);
    assert.deepEqual(fields, { name: 'plain', n: -2, secret: 0 });
    assert.doesNotMatch(shapes.stderr, /plain_greet/);
    assert.equal(late.fields('shapes_fill_return').length, 1);
  });

  test(`${kernel}: descriptions and labels travel with the trace`, () => {
    const dictionary = readFileSync(join(recorded().shapes.trace, 'dictionary/probes.xml'), 'utf8');
    assert.match(dictionary, /<event name="shapes_show_entry">\s*<description>Shows a shape.</);
    assert.match(dictionary, /<description>How many.<\/description>\s*<enum value="4" label="four &amp; no more"\/>/);
    assert.match(dictionary, /<flag value="0x4" label="SHINY"\/>/);
  });

  test(`${kernel}: mappings, paths and descriptors are what /proc says`, () => {
    const { system } = recorded();
    const [call] = system.fields('syscall_entry_getppid');
    const lines = system.stdout.trim().split('\n').filter((line) => !line.includes('[vsyscall]'));
    const expected = lines.map((line) => {
      const [start, end] = line.split(/[- ]/).map((hex) => parseInt(hex, 16));
      return { start, end, path: line.match(/ (\/.*)/)?.[1] ?? '' };
    });
    assert.ok(expected.length > 300);
    assert.deepEqual(call.mappings, expected);
    assert.deepEqual([call.folder, call.tail, call.marks], [system.folder, system.folder.slice(-3), ['tail truncated']]);
    assert.deepEqual(call.threads, [byName(system.events, 'syscall_entry_getppid')[0].tid]);
    assert.equal(call.user_program, workload());
    assert.ok(call.user_stack.length > 0);

    const fds = new Map(system.fields('do_sys_openat2_return').at(-1).fds.map((item) => [item.fd, item]));
    assert.deepEqual(fds.get(20), { ...fds.get(4), fd: 20, cloexec: 0, pos: 5, refs: 2, path: '/etc/passwd' });
    assert.equal(fds.get(4).cloexec, 1);
    const paths = [5, 7, 9, 10].map((fd) => fds.get(fd).path);
    assert.match(paths.join(' '), /^pipe:\[\d+\] socket:\[\d+\] anon_inode:\[eventfd\] \/dev\/null$/);
  });

  test(`${kernel}: tracepoints, wildcards, a module's BTF, timers, the start and the end`, () => {
    const { system } = recorded();
    assert.equal(system.fields('task_rename').at(-1).comm, 'renamed');
    const [{ sig, stack }] = system.fields('signal_deliver');
    assert.equal(sig, 10);
    assert.ok(stack.some((address) => symbolAt(system.trace, address) === 'get_signal'));
    assert.ok(system.fields('vfs_getattr_nosec_entry').length > 0);
    assert.deepEqual(Object.keys(system.fields('v9fs_file_open_entry')[0]), ['inode', 'file']);
    assert.ok(system.fields('tick').length > 2);
    assert.ok(system.fields('ended')[0].jiffies > system.fields('began')[0].jiffies);
    assert.deepEqual(system.fields('alike'), [{ _x: 1, x: 2, buf: [3], buf_length: 4, _event: 5, event_: 6 }]);
    assert.deepEqual(system.fields('marked'), [{ nothing: 0, marks: ['nothing unreadable'] }]);
    assert.deepEqual(system.fields('kernel_thread'), [{ tid: 2 }]);
  });

  test(`${kernel}: a string on an untouched page is read again at the return`, () => {
    const { sets } = recorded();
    for (const [entry, reread] of [
      ['do_sys_openat2_entry', 'do_sys_openat2_reread'],
      ['syscall_entry_openat', 'syscall_reread_openat'],
    ]) {
      const failed = sets.fields(entry).filter((fields) => fields.marks);
      assert.ok(failed.every(({ filename, marks }) => filename === '' && marks.join() === 'filename unreadable'));
      assert.equal(sets.fields(reread).length, failed.length);
      assert.ok(sets.fields(reread).some(({ filename }) => filename === '/etc/passwd'));
    }
  });

  test(`${kernel}: the ready sets all attach, and have LTTng's names and fields`, () => {
    const { sets } = recorded();
    assert.doesNotMatch(sets.stderr, /warning/);
    const expected = `sched_switch sched_waking sched_wakeup sched_wakeup_new sched_process_fork sched_process_exec
      sched_process_exit sched_process_wait irq_softirq_entry irq_softirq_exit irq_softirq_raise signal_generate
      signal_deliver lttng_statedump_process_state syscall_entry_openat syscall_exit_read syscall_entry_mmap
      syscall_exit_pipe2 syscall_exit_wait4`.split(/\s+/);
    for (const name of expected) {
      const [{ marks, ...fields }] = sets.fields(name);
      assert.deepEqual(Object.keys(fields), Object.keys(plain(lttngFields().get(name))), name);
      assert.equal(marks, undefined, name);
    }
    assert.deepEqual(sets.fields('syscall_exit_pipe2'), [{ ret: 0, fildes: [5, 6] }]);
    assert.deepEqual(sets.fields('syscall_exit_unknown')[0], { id: 999, ret: -38, args: [1, 2, 3, 4, 5, 6] });
    assert.ok(sets.fields('syscall_exit_openat').some(({ ret }) => ret === -2));
    const dump = sets.fields('lttng_statedump_process_state').find(({ tid }) => tid === 2);
    assert.deepEqual([dump.name, dump.type, dump.status], ['kthreadd', 1, 5]);
    const states = sets.fields('sched_switch').filter(({ prev_comm }) => prev_comm === 'renamed');
    assert.ok(states.some(({ prev_state, prev_prio }) => prev_state === 1 && prev_prio === 20));
    assert.ok([16, 32].includes(states.at(-1).prev_state));
    for (const name of ['irq_handler_entry', 'kmem_kmalloc', 'handle_mm_fault_return', 'do_wp_page_entry'])
      assert.ok(sets.fields(name).length > 0, name);
    assert.equal(sets.fields('__vm_munmap_return').findLast(({ marks }) => marks).mappings.length, 128);
  });
}
