// The kinds of report, as the page shows them.
import { threadName } from './cells.js';
import { flameChart } from './charts/flame.js';
import { graphChart } from './charts/graph.js';
import { histogramChart } from './charts/histogram.js';
import { memoryChart } from './charts/memory.js';
import { pathChart } from './charts/path.js';
import { stripChart, stripColour } from './charts/strip.js';
import { waitsChart } from './charts/waits.js';

/** @import { Kind } from './types.js' */

const DISTRIBUTION = 'count total_ns min_ns p50_ns p90_ns p99_ns max_ns';

/** @param {string} members @param {string} amount the member that gets a bar */
const grouping = (members, amount, title = '') => ({ title, members: members.split(' '), amount });

/** @type {Record<string, Kind>} */
export const KINDS = {
  events: {
    title: 'Event counts',
    about: 'How many events there are of each name, on each CPU and in each thread',
    groupings: {
      name: grouping('name count', 'count', 'Name'),
      cpu: grouping('cpu count', 'count', 'CPU'),
      thread: grouping('comm count', 'count', 'Thread'),
    },
    label: (row) => row.name ?? ('cpu' in row ? `CPU ${row.cpu ?? 'unknown'}` : threadName(row)),
    key: (row) => row.name ?? row.cpu ?? row.tid ?? 'unknown',
    chart: stripChart,
    colour: stripColour,
  },
  cpu: {
    title: 'CPU time',
    about: 'How long each thread and process ran',
    groupings: {
      thread: grouping('comm cpu_ns share process_cpu_ns', 'cpu_ns', 'Thread'),
      process: grouping('comm cpu_ns share threads', 'cpu_ns', 'Process'),
    },
    label: threadName,
    key: (row) => `${row.tid ?? row.pid}.${row.rank}`,
    chart: stripChart,
    colour: stripColour,
  },
  syscalls: {
    title: 'System calls',
    about: 'How long system calls took',
    groupings: { '': grouping(`name ${DISTRIBUTION}`, 'total_ns') },
    label: (row) => row.name ?? 'Unnamed',
    key: (row) => row.name ?? '',
    chart: histogramChart,
  },
  irq: {
    title: 'Interrupts',
    about: 'How long interrupts and soft interrupts took',
    groupings: { '': grouping(`name kind ${DISTRIBUTION}`, 'total_ns') },
    label: (row) => row.name,
    key: (row) => `${row.kind}.${row.name}`,
    chart: histogramChart,
  },
  wakeup: {
    title: 'Wake-up latency',
    about: 'How long each thread waited for a CPU after it was woken',
    groupings: { '': grouping(`comm ${DISTRIBUTION}`, 'max_ns') },
    label: threadName,
    key: (row) => `${row.tid}.${row.worst_rank}`,
    chart: histogramChart,
  },
  latency: {
    title: 'Custom latency',
    about: 'The time from an event of one filter to the next of another that has the same key',
    groupings: { '': grouping(DISTRIBUTION, '') },
    label: () => 'From start to stop',
    key: () => 'all',
    chart: histogramChart,
  },
  blocking: {
    title: 'Blocking',
    about: 'Each wait of a thread, and what ended it',
    groupings: { '': grouping('comm syscall duration_ns waker begin', 'duration_ns') },
    label: threadName,
    key: (row) => row.rank,
    chart: waitsChart,
  },
  'critical-path': {
    title: 'Critical path',
    about: 'Who held a thread up: its waits, followed through the threads that ended them',
    groupings: { '': grouping('comm total_ns share running_ns runnable_ns blocked_ns unknown_ns preemptor_comm', 'total_ns') },
    label: threadName,
    key: (row) => `${row.tid}.${row.rank}`,
    chart: pathChart,
  },
  ipc: {
    title: 'Who talks to whom',
    about: 'Pipes, sockets, signals and futexes between processes, and between the threads of one',
    groupings: { '': grouping('from_comm to_comm kind count bytes', 'count') },
    label: (row) => `${threadName(row, 'from_comm')} to ${threadName(row, 'to_comm')}`,
    key: (row) => `${row.rank}.${row.to_tid ?? row.to_pid}`,
    chart: graphChart,
  },
  profile: {
    title: 'Profile',
    about: 'Total and self time of each function, from calls or timer samples',
    groupings: {
      function: grouping('name count total_ns self_ns share', 'self_ns', 'Function'),
      stack: grouping('stack count total_ns self_ns share', 'total_ns', 'Stack'),
    },
    label: (row) => row.name,
    key: (row) => row.stack ?? row.name,
    chart: flameChart,
    chartQuery: { by: 'stack', limit: 5000 },
  },
  memory: {
    title: 'Memory',
    about: 'What has been allocated and not yet freed',
    groupings: {
      caller: grouping('caller pool comm bytes blocks allocations allocated_bytes', 'bytes', 'Caller'),
      time: grouping('time pool comm bytes blocks peak_bytes', 'bytes', 'Time'),
    },
    label: (row) => row.caller ?? threadName(row),
    key: (row) => row.rank,
    chart: memoryChart,
    chartQuery: { by: 'time', limit: 20_000 },
  },
  files: {
    title: 'Files',
    about: 'Bytes and time for each file, pipe and socket, inferred from system calls',
    groupings: { '': grouping('file total_ns opens read_bytes read_ns write_bytes write_ns writer reader', 'total_ns') },
    label: (row) => row.file,
    key: (row) => row.file,
    chart: stripChart,
    colour: stripColour,
  },
};

/** What the state asks for, with defaults where it makes no sense. @param {import('../url.js').State} state */
export function chosenKind({ report, by }) {
  const name = report && Object.hasOwn(KINDS, report) ? report : 'events';
  const { groupings } = KINDS[name];
  return { name, kind: KINDS[name], by: by && Object.hasOwn(groupings, by) ? by : Object.keys(groupings)[0] };
}
