// Each report over the whole of a trace, from command to last row of JSON.
import { info, needsShared, output, shared } from '../support/tracedeck.js';
import { median, milliseconds } from './measure.js';

const KINDS = ['events', 'cpu', 'syscalls', 'irq', 'wakeup', 'latency', 'blocking', 'critical-path', 'ipc', 'profile', 'files'];

async function measure(bench, what, args) {
  const times = [];
  while (times.length < 3) times.push(await milliseconds(() => output(args, { stdio: ['ignore', 'ignore', 'pipe'] })));
  bench.row({ what, value: median(times), unit: 'ms', target: '< 500' });
}

export default async function (bench) {
  const trace = await bench.busyTrace();
  info(trace);
  const { tid } = JSON.parse(output(['report', 'blocking', trace, '--limit', 1000, '--format', 'json'])).find((row) => row.syscall === 'wait4');
  const options = {
    latency: ['--start', '$name == "syscall_entry_read"', '--stop', '$name == "syscall_exit_read"', '--key', '$tid'],
    'critical-path': ['--tid', tid],
  };
  for (const kind of KINDS) await measure(bench, `report ${kind}`, ['report', kind, trace, '--format', 'json', ...(options[kind] ?? [])]);

  // lttng-busy has no allocations.
  const allocations = shared('traces/tracecompass/memory');
  if (!needsShared.skip) await measure(bench, `report memory, ${info(allocations).events} events`, ['report', 'memory', allocations, '--format', 'json']);
}
