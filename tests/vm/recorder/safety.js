// Mishaps that must leave the kernel unharmed and the user with a remedy.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { recorderModule } from '../../support/guest.js';
import { root, scratch } from '../../support/tracedeck.js';
import { assertRefusals, babeltrace, here, reasons, recorded, summary, thorough, values } from './scenario.js';

const cycles = thorough ? 100 : 4;

export default [
  {
    name: 'the module builds without a warning under W=1 and sparse',
    onEveryKernel: true,
    script: 'readlink -f /lib/modules/$(uname -r)/build',
    check(step) {
      const folder = scratch();
      for (const name of ['module', 'include'])
        cpSync(join(root, 'kernel', name), join(folder, name), { recursive: true });
      const flags = ['W=1', 'C=1', 'CONFIG_DEBUG_INFO_BTF_MODULES='];
      const args = ['-j2', '-C', step.stdout.trim(), `M=${folder}/module`, ...flags, 'modules'];
      const done = spawnSync('make', args, { encoding: 'utf8' });
      assert.deepEqual([done.status, done.stderr], [0, '']);
      assert.match(done.stdout, /CHECK .*buffer\.c/);
    },
  },
  {
    name: 'NULL and wild pointers give marked fields',
    onEveryKernel: true,
    script: `record --probes ${here('pointers.xml')} -- bash -c 'work pointers 0'`,
    check(step) {
      const [good, ...wild] = recorded(step, 'workload_item_entry');
      assert.deepEqual([good.fields.value, good.fields.name, good.fields.marks ?? []], [7, 'last', []]);
      assert.equal(wild.length, 7);
      for (const { fields } of wild) assert.deepEqual([fields.value, fields.name, fields.marks.length], [0, '', 2]);
    },
  },
  {
    name: 'malformed and random requests to the device are refused',
    script: `
      insmod ${recorderModule}
      stat -c '%a %U' /dev/tracedeck
      ../requests ${thorough ? 100 : 3}
      rmmod tracedeck`,
    check(step) {
      assert.match(step.stdout, /^600 root\nattached [1-9]\d+ read [1-9]\d+\n$/);
    },
  },
  {
    name: 'a second recorder is refused; kill -9 removes the probes and leaves a readable trace',
    script: `
      mountpoint -q /sys/kernel/debug || mount -t debugfs none /sys/kernel/debug
      start --function workload:workload_step
      refused tracedeck record -o second --function workload:workload_rare -- true
      work step 5
      control flush
      grep -q workload_step /sys/kernel/debug/kprobes/list
      kill -9 $recorder
      wait $recorder || true
      cat /sys/kernel/debug/kprobes/list >probes
      test ! -s probes
      tracedeck record -o next --function workload:workload_step -- true
      rmmod tracedeck`,
    check(step) {
      assertRefusals(step, [/^1 another recording is running.*record control stop/]);
      assert.ok(!existsSync(join(step.folder, 'second')));
      assert.deepEqual(values(step, 'workload_step_return', 'ret'), [10]);
      assert.equal(babeltrace(step).warnings, '');
    },
  },
  {
    name: 'a probed module is unloaded, and probed again from its first instruction when it returns',
    onEveryKernel: true,
    script: `
      start --function workload:workload_step --probes ${here('flood.xml')}
      work step 1; work flood 1
      rmmod workload
      insmod /lib/modules/extra/workload.ko
      work step 2; work flood 2
      rmmod workload
      finish
      insmod /lib/modules/extra/workload.ko`,
    check(step) {
      assert.deepEqual(values(step, 'workload_step_entry', 'number'), [1, 100, 2]);
      assert.deepEqual(values(step, 'workload_flood', 'number').filter((number) => number >= 0), [0, 0, 1]);
    },
  },
  {
    name: 'a module that returns is probed again in the right one of two namesakes',
    script: `
      start --function workload:workload_twin@twin.c
      work twins 1
      rmmod workload
      insmod /lib/modules/extra/workload.ko
      work twins 2
      finish`,
    check(step) {
      assert.deepEqual(values(step, 'workload_twin_return', 'ret'), [-1, -2]);
    },
  },
  {
    name: 'a module is probed in its __init code each time that it returns, and never where it forbids probes',
    script: `
      rmmod workload
      start --function workload:workload_init --function workload:workload_guarded
      insmod /lib/modules/extra/workload.ko
      rmmod workload
      insmod /lib/modules/extra/workload.ko
      work twins 1
      finish`,
    check(step) {
      assert.deepEqual(values(step, 'workload_init_return', 'ret'), [0, 0]);
      assert.deepEqual(recorded(step, 'workload_guarded*'), []);
      assert.match(values(step, 'tracedeck_error', 'message')[0], /cannot probe workload:workload_guarded/);
    },
  },
  {
    name: 'a kernel whose probes are switched off gets a warning',
    script: `
      mountpoint -q /sys/kernel/debug || mount -t debugfs none /sys/kernel/debug
      echo 0 >/sys/kernel/debug/kprobes/enabled
      record --function workload:workload_step -- bash -c 'work step 1' || true
      echo 1 >/sys/kernel/debug/kprobes/enabled`,
    check(step) {
      assert.deepEqual(recorded(step, 'workload_*'), []);
      assert.match(step.stderr, /switched off; run 'echo 1 > \/sys\/kernel\/debug\/kprobes\/enabled'/);
    },
  },
  {
    name: 'a CPU is offline at the start, comes online, and goes again',
    onEveryKernel: true,
    script: `
      online() { echo $1 >/sys/devices/system/cpu/cpu1/online; }
      online 0
      start --probes sched --probes ${here('points.xml')} --function workload:workload_rare
      for round in 1 2; do
        online 1
        taskset 2 bash -c "work rare $round; sleep 0.1"
        online 0
      done
      finish
      online 1`,
    check(step) {
      const calls = recorded(step, 'workload_rare_entry');
      assert.deepEqual(calls.map((event) => [event.cpu, event.fields.number]), [[1, 1], [1, 2]]);
      assert.ok(recorded(step, 'tick').some((event) => event.cpu === 1));
      assert.equal(babeltrace(step).warnings, '');
    },
  },
  {
    name: 'on a full disk, what was written stays readable and tells why it ends',
    script: `
      mkdir /run/small
      mount -t tmpfs -o size=1m none /run/small
      (cd /run/small; refused record --probes ${here('flood.xml')} -- bash -c 'work flood 50000; exec sleep 1000')
      cp -r /run/small/t .
      umount /run/small`,
    check(step) {
      assertRefusals(step, [/^1 cannot write to t \(No space left on device\); make room.*--max-size/]);
      const { events, lost } = summary(step.stdout);
      assert.ok(events > 10000);
      assert.deepEqual([babeltrace(step).events, babeltrace(step).lost], [events, lost]);
      assert.match(values(step, 'tracedeck_error', 'message')[0], /No space left/);
      assert.deepEqual(reasons(step, 'tracedeck_stop'), ['error']);
    },
  },
  {
    name: `${cycles} load-record-unload cycles leave no memory behind`,
    script: `
      cycle() {
        tracedeck record -o /run/cycle --probes ${here('points.xml')} --function do_sys_openat2 -- true 2>/dev/null
        test ! -e /sys/module/tracedeck
        rm -r /run/cycle
      }
      measure() {
        sleep 1
        for cache in /sys/kernel/slab/kmalloc-*; do echo 1 >$cache/shrink; done
        awk '/^(SUnreclaim|VmallocUsed|Percpu):/ { printf "%s ", $2 }' /proc/meminfo
        echo
      }
      cycle; measure
      for ((i = 0; i < ${cycles}; i++)); do cycle; done
      measure`,
    check(step, t) {
      const [before, after] = step.stdout.split('\n').map((line) => line.split(' ').map(Number));
      t.diagnostic(`kB of slab, vmalloc and per-CPU memory: ${before.slice(0, 3)} then ${after.slice(0, 3)}`);
      for (const kind of [0, 1, 2]) assert.ok(after[kind] - before[kind] < 400, step.stdout);
    },
  },
  {
    name: 'what cannot be recorded is refused with a remedy, and leaves no folder',
    script: `
      refused record --function do_sys_opnat2 -- true
      refused record --function do_int3 -- true
      refused record --function vfs_read+1 -- true
      refused record --function vfs_read --stop-on vfs_read -- true
      refused record --function vfs_read --buffer-size 1G -- true
      refused record --function vfs_read --pid 999999
      refused record -- no-such-program
      refused setpriv --reuid 65534 --regid 65534 --clear-groups tracedeck record -o t -- true
      test ! -e t -a ! -e /sys/module/tracedeck`,
    check(step) {
      assertRefusals(step, [
        /^1 .*do_sys_opnat2.*do_sys_openat2/,
        /^1 .*do_int3.*callers/,
        /^1 .*vfs_read: no instruction begins at that offset/,
        /^1 .*no event 'vfs_read'/,
        /^1 .*smaller --buffer-size/,
        /^1 there is no process 999999/,
        /^1 there is no program 'no-such-program'/,
        /^1 .*needs root; use sudo, or add --vm/,
      ]);
    },
  },
  {
    // Compiling under emulation takes minutes, so only the thorough run starts with an empty cache.
    name: "without the guest's ready module, record uses the running kernel's headers and root's own cache",
    script: `
      mv ${recorderModule} /run/ready.ko
      headers=/lib/modules/$(uname -r)/build
      trap 'mv /run/ready.ko ${recorderModule}; [ -e $headers ] || mv /run/headers $headers' EXIT
      mkdir -p /run/cache/tracedeck/modules
      ${thorough ? '' : 'ln -s $XDG_CACHE_HOME/tracedeck/modules/*/ /run/cache/tracedeck/modules'}
      export XDG_CACHE_HOME=/run/cache
      record --function do_dup2 -- sh -c 'exec 7>&1'
      chown 65534 /run/cache
      refused tracedeck record -o other --function do_dup2 -- true
      chown 0 /run/cache
      mv $headers /run/headers
      refused tracedeck record -o other --function do_dup2 -- true
      rm -r /run/cache`,
    check(step) {
      assert.ok(values(step, 'do_dup2_entry', 'fd').includes(7));
      assertRefusals(step, [/^1 \/run\/cache belongs to another user/, /^1 .*sudo apt install linux-headers-/]);
    },
  },
  {
    // Lockdown cannot be undone, so this comes last.
    name: 'a locked-down kernel is explained',
    script: `
      mountpoint -q /sys/kernel/security || mount -t securityfs none /sys/kernel/security
      echo integrity >/sys/kernel/security/lockdown
      refused record --function vfs_read -- true`,
    check(step) {
      assertRefusals(step, [/^1 the kernel is locked down \(Secure Boot\).*sign .*tracedeck\.ko.*--vm/]);
    },
  },
];
