// A simulated system of processes and files, whose truth the inferred descriptor tables and the reports are held to.
import { list, s32, s64, string, writeTrace } from './ctf.js';
import { seeded } from './tracedeck.js';

const O_CLOEXEC = 0o2000000;
const CLONE_FILES = 0x400;
const ENTRIES = {
  openat: { dfd: s32, filename: string, flags: s32 }, close: { fd: s32 }, dup2: { oldfd: s32, newfd: s32 },
  pipe2: { flags: s32 }, read: { fd: s32 }, write: { fd: s32 }, clone: { flags: s64 }, fcntl: { fd: s32, cmd: s32, arg: s64 },
};
const classes = {
  sched_process_fork: { parent_tid: s32, parent_pid: s32, child_tid: s32, child_pid: s32 },
  sched_process_exec: { filename: string, tid: s32 },
  sched_process_exit: { tid: s32 },
  work: {},
};
for (const [call, fields] of Object.entries(ENTRIES)) {
  classes[`syscall_entry_${call}`] = fields;
  classes[`syscall_exit_${call}`] = call === 'pipe2' ? { ret: s64, fildes: list(s32) } : { ret: s64 };
}

/** Writes events as a trace; the time of each is its place in the story. */
export const writeStory = (story) =>
  writeTrace({ env: { domain: 'kernel' }, classes, context: { pid: s32, tid: s32 }, events: story.map((event, time) => ({ ...event, time })) });

/**
 * Returns the story; `calls`, each read, write and open with the file that it was on; and `moments`, the table of the
 * thread at some exits, as [fd, file, cloexec, position]. The few tids are used again and again.
 */
export function simulateFiles(seed, count) {
  const random = seeded(seed);
  const pick = (items) => items[random(items.length)];
  const [story, calls, moments] = [[], [], []];
  const threads = [{ tid: 1, pid: 1, table: new Map() }];
  const emit = ({ tid, pid }, name, fields) => story.push({ name, fields, context: { pid, tid } });
  const lowestFree = (table) => Array.from({ length: table.size + 1 }).findIndex((_, fd) => !table.has(fd));

  function call(thread, name, fields, act) {
    const entry = emit(thread, `syscall_entry_${name}`, fields) - 1;
    for (let waits = random(4); waits > 0; waits--) emit(thread, 'work', {});
    const { file, ...result } = act();
    const exit = emit(thread, `syscall_exit_${name}`, result) - 1;
    if (file) calls.push({ name, file: file.name, kind: file.kind, entry, exit, tid: thread.tid, ret: result.ret });
    if (name === 'clone') return;
    const table = [...thread.table].map(([fd, slot]) => [fd, slot.file, slot.cloexec, slot.file.position]);
    moments.push({ exit, table: table.sort(([a], [b]) => a - b) });
  }
  function install({ table }, file, flags) {
    const fd = lowestFree(table);
    table.set(fd, { file, cloexec: flags === O_CLOEXEC });
    return fd;
  }
  function transfer(thread, name, fd) {
    call(thread, name, { fd }, () => {
      const file = thread.table.get(fd)?.file;
      if (!file) return { ret: -9 };
      const ret = random(8) ? random(500) : -11;
      if (file.kind === 'file') file.position += Math.max(ret, 0);
      return { ret, file };
    });
  }
  function clone(thread, shares) {
    const tid = [2, 3, 4, 5, 6].find((each) => !threads.some((other) => other.tid === each || other.pid === each));
    if (!tid) return;
    call(thread, 'clone', { flags: shares ? CLONE_FILES : 0 }, () => {
      const table = shares ? thread.table : new Map([...thread.table].map(([fd, slot]) => [fd, { ...slot }]));
      const child = { tid, pid: shares ? thread.pid : tid, table };
      threads.push(child);
      emit(thread, 'sched_process_fork', { parent_tid: thread.tid, parent_pid: thread.pid, child_tid: tid, child_pid: child.pid });
      return { ret: tid };
    });
  }

  const steps = [
    (thread, fd, flags) => {
      const file = { name: `/f${random(6)}`, kind: 'file', position: 0 };
      if (thread.table.size < 8) call(thread, 'openat', { dfd: -100, filename: file.name, flags }, () => (random(6) ? { ret: install(thread, file, flags), file } : { ret: -2 }));
    },
    (thread, fd, flags) => {
      const end = () => install(thread, { name: `pipe of event ${story.length}`, kind: 'pipe' }, flags);
      if (thread.table.size < 5) call(thread, 'pipe2', { flags }, () => ({ ret: 0, fildes: [end(), end()] }));
    },
    (thread, fd) => call(thread, 'close', { fd }, () => ({ ret: thread.table.delete(fd) ? 0 : -9 })),
    (thread, oldfd) => {
      const newfd = random(8);
      call(thread, 'dup2', { oldfd, newfd }, () => {
        if (!thread.table.has(oldfd)) return { ret: -9 };
        if (oldfd !== newfd) thread.table.set(newfd, { file: thread.table.get(oldfd).file, cloexec: false });
        return { ret: newfd };
      });
    },
    (thread, fd, flags) =>
      call(thread, 'fcntl', { fd, cmd: 2, arg: flags ? 1 : 0 }, () => {
        if (thread.table.has(fd)) thread.table.get(fd).cloexec = Boolean(flags);
        return { ret: thread.table.has(fd) ? 0 : -9 };
      }),
    (thread, fd) => transfer(thread, 'read', fd),
    (thread, fd) => transfer(thread, 'write', fd),
    (thread, fd) => fd < 2 && clone(thread, fd === 0),
    (thread, fd) => {
      if (fd === 0 && thread.tid !== 1) {
        threads.splice(threads.indexOf(thread), 1);
        emit(thread, 'sched_process_exit', { tid: thread.tid });
      } else if (fd === 1 && threads.every((other) => other === thread || other.table !== thread.table)) {
        for (const [each, { cloexec }] of thread.table) if (cloexec) thread.table.delete(each);
        emit(thread, 'sched_process_exec', { filename: '/bin/x', tid: thread.tid });
      }
    },
  ];
  while (story.length < count) pick(steps)(pick(threads), random(8), random(3) ? 0 : O_CLOEXEC);
  return { story, calls, moments };
}
