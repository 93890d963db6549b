// Reads the timeline's routes, and simulates a system whose every state is known.
import assert from 'node:assert/strict';
import { s32, s64, string } from './ctf.js';
import { seeded, serve } from './tracedeck.js';

const expand = (runs, size) => runs.flatMap((length, i) => (i % size ? [] : Array(length).fill(runs.slice(i + 1, i + size))));

/** Serves one trace, and gives the test its routes. Each asks again until the answer is complete. */
export async function withLanes(trace, use, args = [], options = {}) {
  const server = await serve([trace, ...args], options);
  const [{ id }] = await server.indexed();
  const path = (route, query) => `/api/traces/${id}/${route}?${new URLSearchParams(query)}`;
  async function whole(route, query) {
    const reply = await server.json(path(route, query));
    return reply.complete ? reply : whole(route, query);
  }
  /** Each lane gets `cells`, one for each bucket: [label, minor label], [least, greatest] or [count]. */
  async function draw(query) {
    const reply = await whole('timeline', query);
    const states = (runs) => expand(runs, 3).map((cell) => cell.map((style) => reply.styles[style]?.label ?? null));
    for (const lane of reply.lanes) {
      if (lane.kind === 'stack') lane.cells = lane.rows.map(states);
      else if (lane.kind === 'states') lane.cells = states(lane.runs);
      else if (lane.runs) lane.cells = expand(lane.runs, lane.kind === 'ticks' ? 2 : 3);
      lane.isLit = lane.lit?.flatMap((length, i) => Array(length).fill(i % 2 === 1));
    }
    return reply;
  }
  const point = async (lane, time, more = {}) => (await server.json(path('timeline/point', { lane, time, ...more }))).point;
  /** Every item of a lane as "begin-end label". */
  async function items(lane, more = {}) {
    const found = [];
    for (let item, time = -1; (item = await point(lane, time, { step: 'next', ...more })); time = item.begin) {
      found.push(`${item.begin}-${item.end} ${item.label}`);
    }
    return found;
  }
  try {
    await use({ list: () => whole('lanes', {}), draw, point, items, get: (route, query) => server.get(path(route, query)) });
  } finally {
    assert.equal(await server.stop(), 0, server.stderr());
  }
}

export const kernelClasses = {
  sched_switch: { prev_comm: string, prev_tid: s32, prev_state: s32, next_comm: string, next_tid: s32 },
  sched_waking: { tid: s32, target_cpu: s32 },
  sched_process_fork: { parent_tid: s32, parent_pid: s32, child_comm: string, child_tid: s32, child_pid: s32 },
  irq_handler_entry: { irq: s32, name: string }, irq_handler_exit: { irq: s32 },
  irq_softirq_entry: { vec: s32 }, irq_softirq_exit: { vec: s32 },
  syscall_entry_read: {}, syscall_exit_read: { ret: s64 }, syscall_entry_write: {}, syscall_exit_write: { ret: s64 },
};

/**
 * Runs three CPUs and six tids, with bursts and lulls. The trace lacks the start, and one CPU's events in each gap.
 * `truth` has, for each lane, its changes as { time, label }. From a change that is `isSure`, the trace tells all.
 */
export function simulateLanes(seed, count) {
  const random = seeded(seed);
  const threads = Array.from({ length: 6 }, (_, i) => ({ tid: i + 1, turn: 1, state: 'Runnable' }));
  const cpus = [0, 1, 2].map((number) => ({ number, interrupts: [] }));
  const [events, truth] = [[], {}];
  let [time, step, gap] = [1000, 0, null];
  const isRecorded = (cpu) => step >= 200 && gap?.cpu !== cpu;
  const laneOf = (thread) => `t${thread.tid}${thread.turn > 1 ? `.${thread.turn}` : ''}`;
  const interruptsOf = (thread) => cpus.find((cpu) => cpu.thread === thread)?.interrupts.length;

  function labelOf(thread) {
    if (thread.state === 'Blocked') return `Blocked in ${thread.syscall}`;
    if (thread.state !== 'Running') return thread.state;
    return interruptsOf(thread) ? 'Interrupted' : (thread.syscall ?? 'User mode');
  }
  function note(lane, label, isSure, depth = 0) {
    const last = (truth[lane] ??= []).at(-1);
    if (last?.label !== label || last.isSure !== isSure || last.depth !== depth) truth[lane].push({ time, label, isSure, depth });
  }
  function emit(cpu, name, fields = {}) {
    if (isRecorded(cpu)) events.push({ name, fields, time, cpu: cpu.number });
    for (const thread of threads) note(laneOf(thread), labelOf(thread), Boolean(thread.isSure), interruptsOf(thread));
    for (const { number, interrupts, thread, isSure } of cpus) {
      note(`c${number}`, interrupts.at(-1)?.label ?? (thread ? `t ${thread.tid}` : 'Idle'), Boolean(isSure));
    }
  }
  function switchTo(cpu, next, state) {
    const previous = cpu.thread;
    if (previous) previous.state = { 0: 'Runnable', 1: 'Blocked', 32: null }[state];
    if (previous && gap) previous.isSure = false;
    if (next) next.state = 'Running';
    [cpu.thread, cpu.isSure] = [next, isRecorded(cpu) && !gap];
    emit(cpu, 'sched_switch', { prev_comm: 't', prev_tid: previous?.tid ?? 0, prev_state: state, next_comm: 't', next_tid: next?.tid ?? 0 });
  }
  function interrupt(cpu) {
    const [name, fields, label] = cpu.interrupts.length || random(2) ? ['irq_handler', { irq: 9, name: 'eth0' }, 'IRQ eth0'] : ['irq_softirq', { vec: 4 }, 'Softirq BLOCK'];
    cpu.interrupts.push({ name, fields, label });
    emit(cpu, `${name}_entry`, fields);
  }
  function crossMode(cpu, thread) {
    const left = thread.syscall;
    thread.syscall = left ? undefined : ['read', 'write'][random(2)];
    thread.isSure = cpu.isSure;
    emit(cpu, left ? `syscall_exit_${left}` : `syscall_entry_${thread.syscall}`, { ret: random(2000) - 1000 });
  }
  function act(cpu) {
    const [{ thread, interrupts }, other, choice] = [cpu, threads[random(6)], random(20)];
    if (choice < 3 && other.state === 'Blocked' && (thread || interrupts.length)) {
      other.state = 'Runnable';
      emit(cpu, 'sched_waking', { tid: other.tid, target_cpu: 0 });
    } else if (choice === 3 && interrupts.at(-1)?.name !== 'irq_handler') interrupt(cpu);
    else if (interrupts.length) {
      const { name, fields } = interrupts.pop();
      emit(cpu, `${name}_exit`, fields);
    } else if (other.state === null && thread && cpu.isSure && !gap) {
      Object.assign(other, { turn: other.turn + 1, state: 'Runnable', syscall: undefined, isSure: false });
      emit(cpu, 'sched_process_fork', { parent_tid: thread.tid, parent_pid: thread.tid, child_comm: 't', child_tid: other.tid, child_pid: other.tid });
    } else if (choice < 8 && (thread || other.state === 'Runnable')) {
      const dies = thread?.isSure && !gap && random(3000) === 0;
      switchTo(cpu, other.state === 'Runnable' ? other : undefined, dies ? 32 : thread?.syscall ? random(2) : 0);
    } else if (thread) crossMode(cpu, thread);
  }

  for (; events.length < count; step++) {
    time += 1 + random(random(300) ? 40 : 200_000);
    if (gap?.end === step) {
      events.push({ lost: 1, time, cpu: gap.cpu.number });
      gap = null;
    } else if (!gap && step % 15_000 === 9000) {
      // A loss begins at its CPU's last event, so there is one just before.
      const cpu = cpus.find(({ interrupts }) => !interrupts.length);
      if (!cpu) continue;
      for (const each of [...threads, cpu]) each.isSure = false;
      interrupt(cpu);
      gap = { cpu, end: step + 20 + random(300) };
    } else act(cpus[random(3)]);
  }
  return { events, truth, random };
}
