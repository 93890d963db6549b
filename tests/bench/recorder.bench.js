// The recorder's cost per event against the kernel's kprobe_events and LTTng, all in one emulated guest.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inGuest } from '../support/guest.js';
import { environment, output, root, scratch } from '../support/tracedeck.js';

const here = join(root, 'tests/bench');
const rounds = Number(process.env.TRACEDECK_BENCH_ROUNDS ?? 7);

/** These fetch what recorder-guest.sh asks of kprobe_events. */
const probes = {
  arguments: `<function name="vfs_read"><entry>
    <field name="file" from="file"/><field name="count" from="count"/><field name="pos" from="*pos"/>
  </entry></function>`,
  string: `<function name="vfs_write"><entry>
    <field name="text" from="buf" as="user-string"/><field name="count" from="count"/>
  </entry></function>`,
  return: `<function name="vfs_read">
    <entry><field name="count" from="count"/></entry><return><field name="ret" from="$return"/></return>
  </function>`,
};

const cases = [
  { name: 'arguments', what: 'function entry, three arguments', eventsEach: 1, peers: ['kprobe_events'] },
  { name: 'string', what: 'function entry with a user string', eventsEach: 1, peers: ['kprobe_events'] },
  { name: 'return', what: 'function entry and return', eventsEach: 2, peers: ['kprobe_events'] },
  { name: 'syscall', what: 'system call', eventsEach: 2, peers: ['lttng', 'lttng_and_contexts'] },
  { name: 'switch', what: 'sched_switch', eventsEach: 2, peers: ['lttng', 'lttng_and_contexts'] },
];

const peerNames = { kprobe_events: 'kprobe_events', lttng: 'LTTng', lttng_and_contexts: 'LTTng with pid, tid, comm' };

function buildLttng() {
  const [release, headers] = inGuest('uname -r; readlink /lib/modules/$(uname -r)/build').stdout.split('\n');
  const folder = join(environment().XDG_CACHE_HOME, 'tracedeck/bench', `lttng-${release}`);
  if (!existsSync(folder)) {
    console.error('Building LTTng into the cache, once; this takes a few minutes.');
    execFileSync(join(here, 'build-lttng.sh'), [folder, headers], { stdio: 'pipe' });
  }
  return folder;
}

/** The lines of recorder-guest.sh, as lists of words. */
function measureInGuest() {
  const folder = scratch();
  execFileSync('cc', ['-O2', '-pthread', '-D_GNU_SOURCE', '-o', join(folder, 'load'), join(here, 'recorder-load.c')]);
  for (const [name, xml] of Object.entries(probes)) {
    writeFileSync(join(folder, `${name}.xml`), `<probes name="${name}">${xml}</probes>`);
  }
  const script = `'${here}/recorder-guest.sh' '${buildLttng()}' ${rounds}`;
  const done = inGuest(script, { folder, timeout: 3_600_000 });
  assert.equal(done.status, 0, done.stderr);
  return done.stdout.split('\n').map((line) => line.split(' '));
}

function nsPerEvent(lines, tracer, { name, eventsEach }) {
  const runs = (who) => lines.filter((words) => words[0] === who && words[1] === name);
  const quickest = (who) => Math.min(...runs(who).map((words) => Number(words[3])));
  for (const [, , operations, , recorded] of runs(tracer)) {
    // An event that is dropped costs less than one that is kept.
    assert.ok(recorded >= 0.99 * operations * eventsEach, `${tracer} recorded only ${recorded} events of ${name}`);
  }
  return (quickest(tracer) - quickest('nothing')) / eventsEach;
}

function wholeRecordingSeconds() {
  const start = performance.now();
  output(['record', '--vm', '-o', join(scratch(), 't'), '--', 'true']);
  return (performance.now() - start) / 1000;
}

export default async function (bench) {
  const lines = measureInGuest();
  for (const measured of cases) {
    const ours = nsPerEvent(lines, 'tracedeck', measured);
    for (const peer of measured.peers) {
      const theirs = nsPerEvent(lines, peer, measured);
      bench.row({
        what: `cost per event: ${measured.what} / ${peerNames[peer]}`,
        value: ours / theirs,
        unit: 'x',
        target: '<= 1',
        peer: `${ours.toFixed(0)} ns against ${theirs.toFixed(0)} ns, emulated`,
      });
    }
  }
  for (const [set, what] of [['function', 'one function'], ['default', 'default probes']]) {
    const times = lines.filter((words) => words[0] === 'start' && words[1] === set).map((words) => words[2] / 1e9);
    bench.row({ what: `command to first event, ${what}, emulated`, value: Math.min(...times), unit: 's', target: '<= 1' });
  }
  const whole = Math.min(...Array.from({ length: 3 }, wholeRecordingSeconds));
  bench.row({ what: 'a whole --vm recording of true, emulated', value: whole, unit: 's', target: '<= 15' });
}
