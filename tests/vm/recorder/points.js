// Each kind of probe point, and what every trace holds.
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { babeltrace, contextOf, here, reasons, recorded, summary, values } from './scenario.js';

function symbolOf(step, address) {
  const lines = readFileSync(join(step.folder, 't/symbols/kallsyms'), 'utf8').trim().split('\n');
  assert.ok(lines.length < 100, 'only the symbols that the trace needs are saved');
  return lines.findLast((line) => BigInt(`0x${line.slice(0, 16)}`) <= BigInt(address)).slice(19);
}

export default [
  {
    name: 'without --vm, records the running kernel and unloads the module again',
    onEveryKernel: true,
    script: 'record --function do_sys_openat2 -- cat /etc/passwd >/dev/null',
    check(step) {
      const all = recorded(step);
      const at = all.findIndex((event) => event.fields.filename === '/etc/passwd');
      assert.deepEqual([all[at].name, all[at].comm, contextOf(all[at])], ['do_sys_openat2_entry', 'cat', 'task']);
      assert.deepEqual([all[at + 1].name, all[at + 1].fields.ret], ['do_sys_openat2_return', 3]);
      assert.match(symbolOf(step, all[at].context.caller), /sys_openat|do_sys_open/);
      assert.deepEqual([all[0].name, all.at(-1).name], ['tracedeck_start', 'tracedeck_stop']);
      assert.deepEqual(reasons(step, 'tracedeck_stop'), ['exit']);
      assert.deepEqual(babeltrace(step), { events: all.length, lost: 0, warnings: '' });
      assert.deepEqual(summary(step.stderr), { events: all.length, lost: 0, missed: 0, overwritten: 0 });
      assert.ok(Math.abs(Number(all[0].time) / 1e6 - Date.now()) < 86_400_000, 'times are times of day');
    },
  },
  {
    name: 'by default, records the command from its execve and its children, but scheduling for everyone',
    script: `
      while :; do sleep 0.05; done &
      echo $!
      record -- sh -c 'echo $$; sleep 0.2; exit 3'`,
    check(step) {
      const [bystander, shell] = step.stdout.split('\n').map(Number);
      const calls = recorded(step, 'syscall_*');
      assert.deepEqual([calls[0].name, calls[0].pid], ['syscall_entry_execve', shell]);
      assert.deepEqual([...new Set(calls.map((event) => event.pid))].length, 2);
      assert.equal(recorded(step, 'syscall_entry_clock_nanosleep')[0].comm, 'sleep');
      assert.ok(values(step, 'sched_switch', 'next_tid').includes(bystander));
      assert.ok(values(step, '*statedump_process_state', 'tid').includes(bystander));
      assert.match(step.stderr, /warning: sh ended with status 3/);
      assert.equal(babeltrace(step).warnings, '');
    },
  },
  {
    name: 'timers, offsets, tracepoints and the start and end each give events, in the right context',
    onEveryKernel: true,
    script: `record --probes ${here('points.xml')} -- bash -c 'work step 4; work flood 2000; sleep 0.2'`,
    check(step) {
      const ticks = recorded(step, 'tick').map((event) => `${event.cpu} ${contextOf(event)}`);
      assert.deepEqual(new Set(ticks), new Set(['0 hardirq', '1 hardirq']));
      assert.deepEqual(recorded(step, 'inside').map(contextOf), ['task']);
      for (const event of recorded(step, 'workload_flood'))
        assert.equal(contextOf(event), event.fields.number < 0 ? 'hardirq' : 'task');
      const numbers = values(step, 'workload_flood', 'number').filter((number) => number >= 0);
      assert.deepEqual(numbers, [...Array(2000).keys()]);
      assert.deepEqual(recorded(step, 'at_*').map((event) => event.name), ['at_start', 'at_end']);
      assert.equal(recorded(step, 'at_end')[0].fields.marks.length, 1);
    },
  },
  {
    name: 'a call graph has callers, also across a tail call, and --min-duration leaves out short calls',
    onEveryKernel: true,
    script: `record --call-graph 'workload:workload_nap*' --min-duration 400ms -- bash -c 'work naps 0; work naps 500'`,
    check(step) {
      const calls = recorded(step, 'workload_*');
      assert.deepEqual(
        calls.map((event) => event.name),
        ['workload_naps_entry', 'workload_nap_entry', 'workload_nap_return', 'workload_naps_return'],
      );
      assert.ok(BigInt(calls[2].time) - BigInt(calls[1].time) >= 400_000_000n);
      assert.equal(symbolOf(step, calls[0].context.caller), 'workload_write\t[workload]');
      assert.match(symbolOf(step, calls[1].context.caller), /^workload_/);
      assert.equal(babeltrace(step).warnings, '');
    },
  },
  {
    name: 'under sudo, the command and the trace are the invoking user’s',
    script: `
      SUDO_UID=65534 SUDO_GID=65534 tracedeck record -o /run/owned --function do_sys_openat2 -- id -u
      find /run/owned ! -user 65534
      stat -c %a /run/owned /run/owned/metadata
      mv /run/owned/metadata .`,
    check(step) {
      assert.equal(step.stdout, '65534\n700\n600\n');
      assert.ok(statSync(join(step.folder, 'metadata')).size > 0);
    },
  },
];
