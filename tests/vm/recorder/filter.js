// Whose events are recorded, and changing that while recording.
import assert from 'node:assert/strict';
import { assertRefusals, recorded, reasons, values } from './scenario.js';

export default [
  {
    name: '--pid and record control choose processes and events while recording',
    script: `
      mkfifo /run/orders-{a,b,c,done}
      exec 3<>/run/orders-done
      obey() { while read -r order; do eval "$order"; echo >&3; done <>/run/orders-$1; }
      order() { echo "$2" >/run/orders-$1; read -r <&3; }
      obey a & a=$!
      obey b & b=$!
      obey c & c=$!
      echo $a $b $c
      start --function workload:workload_step --disable '*_return' --pid $a --pid $b
      order a 'work step 1'; order b '(work step 2)'; order c 'work step 3'
      control add-pid $c
      control remove-pid $a
      order a 'work step 4'; order c 'work step 5'
      control enable '*_return'
      control disable workload_step_entry
      order c 'work step 6'
      refused control enable workload_stp_entry
      refused control add-pid 999999
      control stop
      grep -q ^Recorded recorder.log
      wait $recorder
      refused control status`,
    check(step) {
      const [a, b, c] = step.stdout.split('\n')[0].split(' ');
      assert.deepEqual(values(step, 'workload_step_entry', 'number'), [1, 2, 5]);
      assert.deepEqual(values(step, 'workload_step_return', 'ret'), [12]);
      assert.deepEqual(
        recorded(step, 'tracedeck_filter').map(({ fields }) => `${fields.change} ${fields.subject}`),
        [
          ...[a, b, c].map((pid) => `add-pid ${pid}`),
          `remove-pid ${a}`,
          'enable *_return',
          'disable workload_step_entry',
        ],
      );
      assert.deepEqual(reasons(step, 'tracedeck_stop'), ['request']);
      assertRefusals(step, [/^1 .*did you mean 'workload_step_entry'/, /^1 .*no process 999999/, /^1 no recording is/]);
    },
  },
  {
    name: '--all records other processes, but never the recorder’s draining',
    script: `
      while :; do echo >/dev/null; sleep 0.05; done &
      echo $!
      record --all --function vfs_write -- sleep 0.7`,
    check(step) {
      const writers = new Set(recorded(step, 'vfs_write_*').map((event) => event.pid));
      assert.ok(writers.has(Number(step.stdout)));
      assert.ok(!writers.has(recorded(step, 'tracedeck_start')[0].pid));
    },
  },
  {
    name: '--from-main leaves out the loader',
    script: 'LC_ALL=C record --from-main --function do_sys_openat2 -- cat /etc/passwd >/dev/null',
    check(step) {
      assert.deepEqual(values(step, 'do_sys_openat2_entry', 'filename'), ['/etc/passwd']);
    },
  },
];
