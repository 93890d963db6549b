// Each report over the whole of lttng-busy, from command to last row.
import { info, output } from '../support/tracedeck.js';

export default async function (bench) {
  const trace = await bench.busyTrace();
  info(trace);
  const [{ tid }] = JSON.parse(output(['report', 'blocking', trace, '--format', 'json'])).filter((row) => row.syscall === 'wait4');
  const options = {
    latency: ['--start', '$name == "syscall_entry_read"', '--stop', '$name == "syscall_exit_read"', '--key', '$tid'],
    'critical-path': ['--tid', tid],
  };
  for (const kind of ['events', 'cpu', 'syscalls', 'irq', 'wakeup', 'latency', 'blocking', 'critical-path']) {
    const times = [0, 1, 2].map(() => {
      const start = performance.now();
      output(['report', kind, trace, '--format', 'json', ...(options[kind] ?? [])]);
      return performance.now() - start;
    });
    bench.row({ what: `report ${kind}`, value: times.sort((a, b) => a - b)[1], unit: 'ms', target: '< 500' });
  }
}
