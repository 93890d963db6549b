// A scenario is { name, script, check, warnings }: a bash script for the guest, and a check of what it left behind.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { events, root } from '../../support/tracedeck.js';

export const here = (name) => join(root, 'tests/vm/recorder', name);
export const thorough = process.env.TRACEDECK_THOROUGH === '1';

/** What every script can use. The trace goes to the folder t. */
export const preamble = `
  set -eE
  trap 'echo "failed: $BASH_COMMAND" >&2' ERR
  trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
  record() { tracedeck record -o t "$@"; }
  control() { tracedeck record control "$@"; }
  work() { echo "$@" >/proc/workload; }
  export -f control work
  start() {
    tracedeck record -o t "$@" 2>recorder.log &
    recorder=$!
    await grep -qs ^Recording recorder.log
  }
  await() { until "$@"; do kill -0 $recorder || { cat recorder.log >&2; exit 1; }; sleep 0.1; done; }
  finish() { kill -INT $recorder; wait $recorder; }
  refused() { local status=0; "$@" 2>&1 || status=$?; echo "status $status"; }
`;

/** No scenario leaves the module loaded. */
export const epilogue = `
  if [ -e /sys/module/tracedeck ]; then grep tracedeck /proc/modules >&2; rmmod tracedeck; exit 1; fi`;

/** The events of a step's trace, or those whose name matches a glob. */
export function recorded(step, name = '*') {
  return events(join(step.folder, 't'), '--filter', `$name == "${name}"`);
}

export const values = (step, name, field) => recorded(step, name).map((event) => event.fields[field]);
export const contextOf = (event) => event.context.context.labels[0];
export const reasons = (step, name) => values(step, name, 'reason').map((reason) => reason.labels[0]);

/** Has Babeltrace read the whole trace. Returns its counts of events and of lost events, and its warnings. */
export function babeltrace(step) {
  const done = spawnSync('babeltrace2', [join(step.folder, 't')], { encoding: 'utf8', maxBuffer: 1 << 30 });
  assert.equal(done.status, 0, done.stderr);
  const losses = [...done.stderr.matchAll(/Tracer discarded (\d+) event/g)];
  return {
    events: done.stdout.split('\n').length - 1,
    lost: losses.reduce((sum, [, count]) => sum + Number(count), 0),
    warnings: done.stderr,
  };
}

/** The figures of the recorder's last line. */
export function summary(text) {
  const line = text.match(/^Recorded t.*$/m)?.[0];
  assert.ok(line, text);
  const figure = (word) => Number(line.match(new RegExp(`(\\d+) ${word}`))?.[1] ?? 0);
  return Object.fromEntries(['events', 'lost', 'missed', 'overwritten'].map((word) => [word, figure(word)]));
}

/** Matches "STATUS MESSAGE" of each of the script's refused() calls. */
export function assertRefusals(step, patterns) {
  const refusals = [...step.stdout.matchAll(/^tracedeck: (.*)\nstatus (\d+)$/gm)];
  assert.equal(refusals.length, patterns.length, step.stdout);
  refusals.forEach(([, message, status], index) => assert.match(`${status} ${message}`, patterns[index]));
}
