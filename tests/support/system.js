// A small simulated kernel, whose truth the model and the reports are held to.
import { s32, string, writeTrace } from './ctf.js';
import { seeded } from './tracedeck.js';

const classes = {
  sched_switch: { prev_comm: string, prev_tid: s32, prev_state: s32, next_comm: string, next_tid: s32 },
  sched_wakeup: { tid: s32, target_cpu: s32 },
  irq_handler_entry: {}, irq_handler_exit: {}, syscall_entry_read: {}, syscall_exit_read: {},
  syscall_entry_rt_sigreturn: {}, f_entry: {}, f_return: {}, g_entry: {}, work: {},
};
const uris = {
  f_entry: 'tracedeck:function-entry?symbol=f',
  f_return: 'tracedeck:function-return?symbol=f',
  g_entry: 'tracedeck:function-entry?symbol=g',
};
/** Writes events, one a nanosecond, as a trace. */
export const write = (story) => writeTrace({ env: { domain: 'kernel' }, classes, uris, events: story.map((event, time) => ({ ...event, time })) });
export const switchTo = (prev_tid, next_tid, prev_state = 0) => ({ name: 'sched_switch', fields: { prev_comm: 't', prev_tid, prev_state, next_comm: 't', next_tid } });

/** Runs a random system of two CPUs, and keeps the truth at each event. */
export function simulate(count) {
  const random = seeded(3);
  const threads = Array.from({ length: 7 }, (_, tid) => ({ tid, state: 'unknown', calls: [] }));
  const cpus = [1, 2].map((tid) => ({ thread: threads[tid], calls: [] }));
  const story = [];
  const truth = [];
  function emit(cpu, event, calls) {
    story.push({ ...event, cpu });
    truth.push({ calls: [...calls], states: threads.slice(1).map((thread) => thread.state) });
  }
  function enter(cpu, calls, name, exit) {
    calls.push({ entry: story.length, exit });
    emit(cpu, { name }, calls);
  }
  function leave(cpu, calls) {
    calls.at(-1).return = story.length;
    emit(cpu, { name: calls.at(-1).exit }, calls);
    calls.pop();
  }
  for (const [cpu, { thread }] of cpus.entries()) {
    thread.state = 'running';
    emit(cpu, switchTo(0, thread.tid), []);
  }
  while (story.length < count) {
    const cpu = random(2);
    const { thread, calls: interrupts } = cpus[cpu];
    const calls = interrupts.length ? interrupts : thread.calls;
    const other = threads[1 + random(6)];
    const choice = random(10);
    if (choice < 4 && calls.length) leave(cpu, calls);
    else if (choice < 6 && calls.length) enter(cpu, calls, 'f_entry', 'f_return');
    else if (choice < 6) enter(cpu, calls, 'syscall_entry_read', 'syscall_exit_read');
    else if (choice === 6 && !interrupts.length) enter(cpu, interrupts, 'irq_handler_entry', 'irq_handler_exit');
    else if (other.state === 'runnable' && !interrupts.length) {
      const blocks = random(2);
      [thread.state, other.state, cpus[cpu].thread] = [blocks ? 'blocked' : 'runnable', 'running', other];
      emit(cpu, switchTo(thread.tid, other.tid, blocks ? 1 : 256), thread.calls);
    } else if (other.state !== 'running' && (other.tid !== 6 || random(8000) === 0 || other.state === 'unknown')) {
      // Thread 6 sleeps across checkpoints.
      other.state = 'runnable';
      emit(cpu, { name: 'sched_wakeup', fields: { tid: other.tid, target_cpu: cpu } }, calls);
    }
  }
  return { story, truth };
}
