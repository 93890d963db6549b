// Limits, triggers, channels and the flight recorder, and what the trace says about its losses.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { events, info } from '../../support/tracedeck.js';
import { babeltrace, here, reasons, recorded, summary, thorough, values } from './scenario.js';

const flood = `--probes ${here('flood.xml')}`;
const floodSize = thorough ? 3_000_000 : 100_000;
const log = (step) => readFileSync(join(step.folder, 'recorder.log'), 'utf8');

export default [
  {
    name: '--start-on and --stop-on record from one event to another, and end the command',
    script: `
      record --function 'workload:workload_step' --function workload:workload_rare \\
        --start-on workload_rare_entry --stop-on workload_rare_entry \\
        -- bash -c 'tracedeck mark workload_rare_entry number=0
          work step 1; work rare 2; work step 3; work rare 4; work step 5; exec sleep 1000'`,
    check(step) {
      assert.deepEqual(values(step, '*_entry', 'number'), [2, 3, 4]);
      assert.deepEqual(reasons(step, 'tracedeck_st*'), ['event', 'event']);
      assert.match(step.stderr, /a probe's event has that name/);
    },
  },
  {
    name: '--duration ends a recording, whose streams move on even without events',
    script: 'record --function workload:workload_rare --duration 600ms',
    check(step) {
      const [start, stop] = recorded(step, 'tracedeck_st*');
      assert.ok(BigInt(stop.time) - BigInt(start.time) >= 600_000_000n);
      assert.deepEqual(reasons(step, 'tracedeck_stop'), ['duration']);
      const emptyPacket = 48;
      assert.ok(statSync(join(step.folder, 't/events_1')).size >= 4 * emptyPacket);
    },
  },
  {
    name: '--max-size stops short of the limit, with nothing lost',
    script: `record ${flood} --max-size 1M -- bash -c 'work flood 50000'`,
    check(step) {
      const trace = join(step.folder, 't');
      const streams = readdirSync(trace).filter((name) => /_\d+$/.test(name));
      const size = streams.reduce((sum, name) => sum + statSync(join(trace, name)).size, 0);
      assert.ok(size > 700_000 && size <= 1 << 20, `${size} bytes`);
      assert.deepEqual(reasons(step, 'tracedeck_stop'), ['size']);
      assert.equal(babeltrace(step).warnings, '');
    },
  },
  {
    name: 'a flight recorder writes the newest events on a signal, a command and an event',
    script: `
      cat /proc/workload >/dev/null
      start ${flood} --function workload:workload_rare \\
        --flight-recorder --buffer-size 256K --snapshot-on workload_rare_entry
      burst() { taskset 1 bash -c "work flood $1; $2"; }
      grew() { (($(stat -c %s t/events_0) > size + 100000)); }
      burst 20001; sleep 0.3; size=$(stat -c %s t/events_0); echo $size
      kill -USR1 $recorder; await grew; control status >/dev/null
      burst 20002; control flush; size=$(stat -c %s t/events_0)
      burst 20003 'work rare 1'; await grew
      finish
      cat /proc/workload`,
    check(step) {
      const [sizeBefore, generated] = step.stdout.split('\n').map(Number);
      assert.ok(sizeBefore < 100, 'nothing is written until it is asked for');
      assert.deepEqual(reasons(step, 'tracedeck_flush'), ['signal', 'request', 'event']);
      const all = values(step, 'workload_flood', 'number');
      const numbers = all.filter((number) => number >= 0);
      const lastOfEachRun = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
      assert.deepEqual(lastOfEachRun, [20000, 20001, 20002]);
      assert.ok(!numbers.includes(0));
      const { overwritten, lost } = summary(log(step));
      assert.equal(lost, 0);
      assert.equal(all.length + overwritten, generated);
      assert.equal(babeltrace(step).lost, overwritten);
    },
  },
  {
    name: 'a flood overflows its own channel only, and the trace tells where and by how much',
    script: `
      start ${flood} --function workload:workload_rare --channel 'rare=workload_rare_*' --buffer-size 256K
      kill -STOP $recorder
      taskset 1 bash -c 'work flood 20000; work rare 7'
      kill -CONT $recorder
      control flush
      control flush
      finish`,
    check(step) {
      assert.deepEqual(values(step, 'workload_rare_entry', 'number'), [7]);
      const { lost } = summary(log(step));
      const [overflow, resume] = events(join(step.folder, 't'), '--filter', 'channel present');
      assert.deepEqual([overflow.name, overflow.cpu], ['tracedeck_overflow', 0]);
      assert.deepEqual(overflow.fields.channel.labels, ['events']);
      assert.deepEqual([resume.name, resume.fields.lost], ['tracedeck_resume', lost]);
      assert.ok(lost > 10000);
      assert.equal(babeltrace(step).lost, lost);
      assert.match(log(step), /channel 'events'.*--buffer-size \(now 256K\)/);
    },
  },
  {
    name: 'on both CPUs at full rate, with interrupts nesting, recorded + lost = generated',
    onEveryKernel: true,
    script: `
      cat /proc/workload >/dev/null
      record ${flood} --buffer-size 256K -- bash -c '
        taskset 1 bash -c "work flood ${floodSize}" & taskset 2 bash -c "work flood ${floodSize}"; wait'
      cat /proc/workload`,
    check(step) {
      const trace = info(join(step.folder, 't'));
      const own = recorded(step, 'tracedeck_*').length;
      assert.ok(Number(step.stdout) > 2 * floodSize);
      assert.equal(trace.events - own + trace.lost_events, Number(step.stdout));
      const expected = { events: trace.events, lost: trace.lost_events, missed: 0, overwritten: 0 };
      assert.deepEqual(summary(step.stderr), expected);
      assert.deepEqual(trace.warnings.filter((warning) => !/lost/.test(warning)), []);
    },
  },
  {
    name: 'a probe that is hit within another is counted as missed',
    script: `record --function workload:workload_step --call-graph ktime_get_mono_fast_ns -- bash -c 'work step 1'`,
    check(step) {
      const reports = recorded(step, 'tracedeck_missed').map((event) => event.fields);
      assert.equal(summary(step.stderr).lost, 0);
      assert.ok(reports.length > 0 && reports.every(({ probe }) => probe === 'ktime_get_mono_fast_ns'));
      assert.equal(reports.reduce((sum, { count }) => sum + count, 0), summary(step.stderr).missed);
      assert.deepEqual(values(step, 'workload_step_entry', 'number'), [1]);
    },
  },
];
