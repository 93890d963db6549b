// What the samples' tours say, held to the recorded events and to the pictures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ownData } from '../support/tours.js';
import { output, sample, serve } from '../support/tracedeck.js';
import { parse, texts } from '../support/views.js';

/** For each stop by its rank: a filter that its event must match, and what its picture must say. */
const CLAIMS = {
  'fd-tables': {
    3: ['filename == "notes.txt" && ret == 3', /lowest free descriptor, 3/],
    5: ['filename == "notes.txt" && ret == 4', /WRONLY\|26\|1\|notes.txt\|RDONLY\|0\|1/],
    10: ['$name == "syscall_exit_dup" && fd == 4 && ret == 3', /RDONLY\|5\|2/],
    11: ['$name == "ksys_read_return" && fd == 3 && fds[3].pos == 10 && fds[4].pos == 10', /RDONLY\|10\|2/],
    21: ['$tid == 103 && ret == 10', /RDONLY\|12\|2\|notes.txt\|was 2/],
    28: ['$tid == 102 && ret == 4', /RDONLY\|16\|1\|notes.txt\|was 12/],
    34: ['child_tid == 104', /0\|2\|read end.*0\|2\|write end/],
    55: ['$tid == 105 && filename == "log.txt" && ret == 4', /log.txt/],
    58: ['$name == "do_dup2_return" && $tid == 105', /dup2\(4, 1\).*workload 102\|0\|stdin\|1\|stdout/],
    64: ['$comm == "hello" && fd == 1 && ret == 6 && !(fds[3] present)', /6 bytes are written to log.txt/],
    75: ['$tid == 106 && $pid == 102 && ret == 3', /workload 102\|and thread 106/],
  },
  'address-space': {
    62: ['$name == "space_mmap_return" && len == 16384', /only reserves addresses/],
    63: ['address == 0x7f6fc74d9000 && old_pte == 0', /a new frame/],
    65: ['address == 0x7f6fc74db000 && !(new_pte & 2)', /the zero page/],
    68: ['$name == "space_child_entry"', /No page is copied/],
    78: ['$tid == 103 && address == 0x7f6fc74d9000 && !(old_pte & 2)', /copy on write.*856e.*8575/],
    87: ['$tid == 102 && address == 0x7f6fc74d9000', /no copy needed.*856e/],
    88: ['$tid == 102 && address == 0x7f6fc74da000', /copy on write.*856f.*8579/],
    100: ['$tid == 103 && filename == "./maps"', /ready to run/],
  },
  'pipe-calls': {
    77: ['fildes[0] == 3 && fildes[1] == 4', /alloc_pipe_info\(\).*fd_install\(fd=3.*fd_install\(fd=4/],
    91: ['parent_tid == 101 && child_tid == 102', /101 forks 102/],
    101: ['$name == "schedule_entry" && $tid == 101', /pipe_read › schedule/],
    102: ['prev_tid == 101 && prev_state == 1 && next_tid == 102', /101 blocks in read/],
    138: ['$name == "try_to_wake_up_entry" && $tid == 102', /count=5.*pipe_write\(.*try_to_wake_up\(/],
    140: ['$name == "sched_wakeup" && tid == 101 && $tid == 102', /101 enters the run queue of CPU 1/],
    153: ['$name == "syscall_exit_read" && ret == 5', /schedule\(\)\| \(55\.6 ms\)/],
    159: ['$name == "syscall_exit_read" && ret == -9', /read\(fd=4.*vfs_read\([^|]*\|-EBADF/],
    166: ['$name == "sched_process_exit" && tid == 102', /zombie.*101\|asleep/],
    195: ['$name == "syscall_exit_wait4" && ret == 102', /reaps workload 102/],
  },
  'pipe-ring': {
    99: ['$name == "pipe_read_entry" && count == 100 && head == tail', /asks an empty pipe for 100.*0 bytes\|in 0 of 16/],
    106: ['count == 5 && rd_wait[0].comm == "reader"', /write\(5\).*reader sleeps/],
    114: ['$name == "pipe_read_return" && ret == 5 && tail == 1', /has read 5 bytes/],
    163: ['ret == 4 && slots[0].len == 8', /\|8\|head.*8 bytes\|in 1 of 16/],
    209: ['ret == 6 && slots[0].offset == 6', /\|2\|head.*in 1 of 16/],
    243: ['ret == 65536 && head == 18 && tail == 2', /(4096\|){16}.*65536 bytes\|in 16 of 16/],
    279: ['count == 16384 && wr_wait[0].comm == "writer"', /writer sleeps/],
    287: ['$name == "pipe_write_return" && head == 19 && tail == 6', /in 13 of 16/],
    369: ['writers == 0 && slots[12] present', /Write end\|closed/],
    374: ['$name == "pipe_read_return" && ret == 0', /the end of the input/],
    395: ['ret == -32 && readers == 0', /gets EPIPE: Broken pipe.*Read end\|closed/],
  },
  'open-files': {
    722: ['$comm == "cat" && filename == "/etc/passwd"', /openat\(dfd=AT_FDCWD, filename="\/etc\/passwd"[^|]*$/],
    725: ['$name == "alloc_fd_return" && ret == 3', /› alloc_fd\|/],
    727: ['$name == "do_filp_open_return"', /alloc_fd\(.*do_filp_open\(pathname="\/etc\/passwd"\)/],
    728: ['$name == "fd_install_entry" && fd == 3 && path == "/etc/passwd"', /fd_install.*\/etc\/passwd/],
    731: ['$name == "syscall_exit_openat" && ret == 3', /fd_install\(fd=3/],
    2715: ['$comm == "cat" && filename == "/no/such/file"', /no\/such\/file/],
    2736: ['$name == "syscall_exit_openat" && ret == -2', /^(?!.*fd_install).*alloc_fd\([^|]*\|3 .*-ENOENT/],
  },
  'lttng-pipeline': {
    4698: ['$tid == 160 && $name == "syscall_exit_pipe2"', /\[4, 5\]/],
    4734: ['$tid == 161 && $comm == "bash" && oldfd == 5 && newfd == 1', /dup2/],
    5043: ['child_tid == 164', /bash\|161\|asleep in execve.*bash\|162\|asleep in execve.*bash\|163.*bash\|164/],
    5242: ['filename == "/usr/bin/sort"', /inferred/i],
    5478: ['filename == "/usr/bin/wc"', /seq\|161.*sort\|162.*gzip\|163.*wc\|164/],
    6133: ['prev_comm == "sort" && next_comm == "gzip"', /goes to sleep\|in read/],
    6450: ['$name == "sched_process_exit" && comm == "seq"', /161\|exits\|sort\|162\|runs.*163\|asleep.*164\|ready/],
    6990: ['$name == "syscall_exit_wait4" && ret == 164', /161\|reaped.*162\|reaped.*163\|reaped.*164\|reaped/],
    7504: ['prev_comm == "sleep" && next_tid == 0', /in clock_nanosleep.*runs again in 201 ms/],
  },
  'ring-driver': {
    43: ['$name == "ring_empty" && head == 0 && tail == 0'],
    44: ['prev_comm == "reader" && prev_state == 1 && next_tid == 0', /reader 96 blocks/],
    62: ['$name == "ring_write_entry" && count == 43', /count=43/],
    66: ['$name == "ring_write_return" && ret == 8', /count=43[^|]*\|8 /],
    68: ['$name == "ring_full" && head == 8 && tail == 0'],
    69: ['prev_comm == "writer" && next_comm == "reader"', /writer 95 blocks/],
    79: ['$name == "ring_read_return" && ret == 2', /count=3.*\|3 .*count=3.*\|3 .*count=3.*\|2 /],
    172: ['$name == "ring_read_return" && ret == 0', /\|0 \([^|]*$/],
  },
  'usb-mouse': {
    1: ['$name == "usb_mouse_probe_entry"', /usb_mouse_probe\(product="QEMU USB Mouse"\)/],
    10: ['$name == "usb_submit_urb_entry" && $comm == "read-mouse"', /usb_submit_urb\(length=4\)/],
    15: ['$ctx.context == "hardirq" && data[1] == 12 && data[2] == -5', /12 right.*5 up/],
    25: ['$name == "evdev_events_entry" && count == 3', /evdev_events\(count=3\)/],
    26: ['$name == "usb_submit_urb_entry" && $ctx.context == "hardirq"', /usb_submit_urb/],
    29: ['$name == "evdev_read_return" && ret == 72', /\|72\|/],
    304: ['$name == "usb_mouse_irq_entry" && status == 0', /at x 250, y -50/],
    321: ['$name == "usb_mouse_irq_entry" && status == -84', /EILSEQ/],
    404: ['$name == "usb_kill_urb_entry"', /usb_mouse_disconnect\(\)\|usb_kill_urb/],
  },
  'client-server': {
    411: ['$comm == "client" && $name == "syscall_entry_write" && count == 4', /write\(\)/],
    421: ['prev_comm == "client" && prev_state == 1', /in read\(\).*runs again in 101 ms/],
    415: ['$comm == "client" && $name == "syscall_entry_read"'],
    647: ['$comm == "server" && $name == "sched_waking" && comm == "client"', /woken, after 101 ms/],
    650: ['prev_comm == "server" && next_comm == "client"'],
    651: ['$comm == "client" && $name == "syscall_exit_read" && ret == 6', /Duration\|101 ms/],
  },
  'priority-inversion': {
    2865: ['$comm == "logger" && $name == "sched_waking" && comm == "compressor"', /compressor 96 is woken/],
    2868: ['prev_comm == "logger" && prev_state == 0 && next_comm == "compressor"', /runs again in 60\.4 ms/],
    2876: ['prev_comm == "compressor" && next_comm == "control"', /is preempted/],
    2879: ['prev_comm == "control" && next_comm == "compressor"', /control 94 blocks in futex/],
    2912: ['$comm == "logger" && $name == "sched_waking" && comm == "control"', /after 55\.5 ms blocked/],
    2915: ['prev_comm == "logger" && next_comm == "control"'],
    2962: ['$name == "deadline_missed" && waited_us > 25000'],
  },
};

/** For the stops that show a report or the timeline: the threads on the critical path of that time, largest share first. */
const PATHS = { 'client-server': [101, [103, 101]], 'pipe-ring': [101, [102]], 'priority-inversion': [94, [95]] };

function checkPath(name, state) {
  const [begin, end] = (state.selection ?? state.range).split('_');
  const [tid, leaders] = PATHS[name];
  const args = ['--tid', tid, '--begin', begin, '--end', end, '--format', 'json'];
  const threads = JSON.parse(output(['report', 'critical-path', sample(name), ...args])).map((row) => row.tid);
  assert.deepEqual(threads.slice(0, leaders.length), leaders, name);
}

async function checkStop(server, base, name, { title, note, state }) {
  const where = `${name} at #${state.e}`;
  assert.ok(title && note && CLAIMS[name][state.e], where);
  const [filter, said] = CLAIMS[name][state.e];
  const { events } = await server.json(`${base}/events?${new URLSearchParams({ from: state.e, limit: 1, filter })}`);
  assert.equal(events[0]?.rank, state.e, where);
  if (state.range || state.selection) checkPath(name, state);
  if (!state.view) return;
  const response = await server.get(`${base}/events/${state.e}/views/${state.view}.svg`);
  assert.equal(response.status, 200, where);
  assert.match(texts(parse(await response.text())).join('|'), said, where);
}

test('each sample has a tour with a picture and a question, and every stop is true of the recording', async (t) => {
  const server = await serve([], ownData());
  t.after(server.stop);
  for (const { id, name } of await server.indexed()) {
    const base = `/api/traces/${id}`;
    const [summary] = (await server.json(`${base}/tours`)).tours;
    assert.ok(summary?.cover, `${name} has no tour with a picture`);
    const { tour } = await server.json(`${base}/tours/${summary.id}`);
    assert.equal(tour.trace, id, `${name} was recorded again: go through its tour`);
    assert.ok(
      tour.stops.some(({ question }) => question),
      name,
    );
    for (const stop of tour.stops) await checkStop(server, base, name, stop);
  }
});
