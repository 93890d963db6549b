import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { inGuest, kernels } from '../support/guest.js';
import { environment, events, program, refuses, root, run, scratch, seeded } from '../support/tracedeck.js';

const cache = join(environment().XDG_CACHE_HOME, 'tracedeck');
const read = (...path) => fs.readFileSync(join(...path), 'utf8');
const shell = (script, cwd) => execFileSync('bash', ['-ec', script], { cwd, encoding: 'utf8' });
const defaultRelease = () => read(cache, 'kernel-choices/linux-image-amd64');

/** Starts tracedeck in a process group of its own, as a shell would. */
function start(args, options) {
  const child = spawn(program, args, { env: environment(), detached: true, timeout: 600_000, ...options });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  return {
    child,
    closed: once(child, 'close'),
    stderr: () => stderr,
    expect: async (line) => assert.equal((await lines.next()).value, line, stderr),
  };
}

function isRunning(pid) {
  try {
    return !/\) Z /.test(read(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

/** A PATH with the usual programs, but for some that are missing or are replaced by scripts. */
function pathWith(changes) {
  const folder = scratch();
  for (const name of fs.readdirSync('/usr/bin')) {
    if (!(name in changes)) fs.symlinkSync(join('/usr/bin', name), join(folder, name));
  }
  for (const [name, script] of Object.entries(changes)) {
    if (script) fs.writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder;
}

function driver(body, name = 'demo.c') {
  const file = join(scratch(), name);
  fs.writeFileSync(file, `#include <linux/module.h>\n${body}\nMODULE_LICENSE("GPL");\n`);
  return file;
}

test('a command sees our files read-only, has no network, and gets its streams and status through', () => {
  const folder = join(scratch(), "it's a, folder");
  const neighbour = join(scratch(), 'neighbour');
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, 'mine'), 'mine\n');
  fs.writeFileSync(neighbour, 'neighbour\n');
  const random = seeded(1);
  const input = Buffer.from(Array.from({ length: 300_000 }, () => random(256)));
  const script = `
    tee /tmp/copy
    exec >&2
    sha256sum </tmp/copy
    id -u; nproc; pwd; echo "$1" "$GREETING"; cat mine '${neighbour}'; ls /sys/class/net
    mount --options-mode ignore -o remount,rw /
    for file in new mine /etc/tracedeck-guest-test; do
      touch "$file" 2>&1 | grep -c Read-only
    done
    sleep 1000 &
    exit 42`;
  const done = run(['guest', '--', 'sh', '-c', script, 'sh', 'a "b"\tc'], {
    cwd: folder,
    input,
    encoding: 'buffer',
    env: { GREETING: 'grüß dich' },
  });
  const digest = createHash('sha256').update(input).digest('hex');
  const expected = [`${digest}  -`, 0, 2, fs.realpathSync(folder), 'a "b"\tc grüß dich', 'mine', 'neighbour', 'lo', 1, 1, 1];
  assert.equal(String(done.stderr), expected.join('\n') + '\n');
  assert.ok(done.stdout.equals(input));
  assert.equal(done.status, 42);
  assert.deepEqual(fs.readdirSync(folder), ['mine']);
});

test('of two guests at once, Ctrl-C ends the recording of one and kill -9 leaves nothing of the other', async () => {
  const [folder, temporary] = [scratch(), scratch()];
  const options = { cwd: folder, env: environment({ TMPDIR: temporary }) };
  const waiting = ['--', 'sh', '-c', 'cat /etc/passwd >/dev/null; echo ready; sleep 1000'];
  const recording = start(['record', '--vm', '--function', 'do_sys_openat2', '-o', 't', ...waiting], options);
  const victim = start(['guest', '--vm-qmp', 'qmp', ...waiting], options);
  await Promise.all([recording.expect('ready'), victim.expect('ready')]);

  const qemu = read(`/proc/${victim.child.pid}/task/${victim.child.pid}/children`).trim();
  assert.match(read(`/proc/${qemu}/comm`), /qemu/);
  victim.child.kill('SIGKILL');
  process.kill(-recording.child.pid, 'SIGINT');
  assert.deepEqual(await recording.closed, [0, null], recording.stderr());
  for (let tries = 0; isRunning(qemu) && tries < 600; tries++) await sleep(100);
  assert.ok(!isRunning(qemu));
  assert.deepEqual([fs.readdirSync(folder), fs.readdirSync(temporary)], [['t'], []]);

  const trace = join(folder, 't');
  assert.equal(events(trace, '--filter', 'filename == "/etc/passwd"').length, 1);
  assert.equal(events(trace, '--filter', '$name == "tracedeck_stop"').length, 1);
  assert.match(read(trace, 'metadata'), /emulated = 1;/);
});

test('a write to the working folder is kept, also through a mapping or while the file is watched', () => {
  const folder = scratch();
  execFileSync('gcc', ['-o', join(folder, 'write'), join(root, 'tests/vm/shared-folder.c')]);
  assert.equal(inGuest('./write', { kernel: '6.12', folder }).stdout, '0 lost\n');
});

test('a panic is reported with its console, after the output that came before it', () => {
  const done = inGuest('echo before; sleep 0.5; echo c >/proc/sysrq-trigger', { kernel: '6.12' });
  assert.equal(done.stdout, 'before\n');
  const [, log] = /^tracedeck: the guest's kernel panicked \(.*sysrq triggered crash\); .* is in (.*)\n$/.exec(done.stderr);
  assert.match(read(log), /sysrq_handle_crash/);
  assert.equal(done.status, 1);
});

test('--vm-shell records an interactive shell on a terminal, and gives the terminal back as it was', () => {
  const folder = scratch();
  const args = ['record', '--vm', '--vm-shell', '--function', 'do_sys_openat2', '-o', 't'];
  const done = spawnSync('python3', [join(root, 'tests/vm/guest-terminal.py'), program, ...args], {
    cwd: folder,
    env: environment(),
    encoding: 'utf8',
    timeout: 600_000,
  });
  assert.equal(done.status, 0, done.stdout + done.stderr);
  assert.equal(events(join(folder, 't'), '--filter', 'filename == "/etc/group"').length, 1);
});

test('a user without root records', { skip: process.getuid() !== 0 && 'all of these tests run without root' }, (t) => {
  const nobody = { uid: 65534, gid: 65534 };
  if (spawnSync(program, ['--version'], nobody).status !== 0) return t.skip('other users cannot read the checkout');
  const home = scratch();
  fs.chmodSync(join(home, '..'), 0o755);
  shell(
    `mkdir -p tracedeck/kernels
     cp -r '${cache}/kernel-choices' tracedeck
     kernel='${cache}/kernels/${defaultRelease()}'
     cp -rl "$kernel" tracedeck/kernels 2>/dev/null || cp -r "$kernel" tracedeck/kernels
     find . -type d -exec chown 65534:65534 {} +`,
    home,
  );
  const args = ['record', '--vm', '--function', 'do_sys_openat2', '-o', 't', '--', 'cat', '/etc/passwd', '/etc/shadow'];
  const done = run(args, { cwd: home, env: { HOME: home, XDG_CACHE_HOME: home }, ...nobody });
  assert.equal(done.status, 0, done.stderr);
  assert.equal(done.stdout, read('/etc/passwd'));
  assert.match(done.stderr, /shadow: Permission denied/);
  assert.equal(fs.statSync(join(home, 't/metadata')).uid, nobody.uid);
  assert.equal(events(join(home, 't'), '--filter', 'filename == "/etc/passwd"').length, 1);
});

test('a USB mouse that is moved through QMP reaches the driver', async () => {
  const folder = scratch();
  const script = 'exec 3</dev/input/event0; echo ready; head -c 48 <&3 >report';
  const devices = ['--vm-device', 'usb-mouse', '--vm-qmp', 'qmp', '--vm-writable', '--vm-cpus', '1'];
  const guest = start(['guest', ...devices, '--', 'sh', '-c', script], { cwd: folder });
  await guest.expect('ready');

  const move = (axis, value) => ({ type: 'rel', data: { axis, value } });
  const movement = { execute: 'input-send-event', arguments: { events: [move('x', 12), move('y', -5)] } };
  const qmp = connect(join(folder, 'qmp')).resume();
  qmp.on('error', () => {});
  qmp.write(JSON.stringify({ execute: 'qmp_capabilities' }));
  // QEMU gives movements to the mouse only once the guest has polled it.
  const mover = setInterval(() => qmp.write(JSON.stringify(movement)), 1000);
  const [status] = await guest.closed;
  clearInterval(mover);
  qmp.destroy();
  assert.equal(status, 0, guest.stderr());
  const report = fs.readFileSync(join(folder, 'report'));
  const [x, y] = [report.readInt32LE(20), report.readInt32LE(44)];
  assert.ok(x > 0 && x / 12 === y / -5, `${x}, ${y}`);
});

test('a build tree boots, with modules by name and from source, rebuilt when a header changes', () => {
  const [tree, release] = [scratch(), defaultRelease()];
  const unpacked = join(cache, 'kernels', release);
  shell(
    `headers=/usr/src/linux-headers-${release}
     [[ -d $headers ]] || headers='${cache}/headers/${release}'$headers
     cp -rL $headers/. .
     echo "include \${headers%-amd64}-common/Makefile" >Makefile
     mkdir -p arch/x86/boot
     cp '${unpacked}/boot/vmlinuz-${release}' arch/x86/boot/bzImage
     echo ${release} >include/config/kernel.release
     modules='${unpacked}/lib/modules/${release}'
     cp "$modules"/modules.builtin* .
     (cd "$modules/kernel" && find . | grep -E '/(9p|netfs|fscache|overlay|virtio|dummy[.])[^/]*ko') >modules.order
     (cd "$modules/kernel" && xargs cp --parents -t '${tree}') <modules.order`,
    tree,
  );
  const source = driver(`
    #include "answer.h"
    static int given, built = ANSWER;
    module_param(given, int, 0444);
    module_param(built, int, 0444);`);
  const header = join(source, '../answer.h');
  const options = { kernel: tree, modules: ['dummy numdummies=1', `${source} given=7`] };

  fs.writeFileSync(header, '#define ANSWER 41\n');
  const flags = ['--vm-kernel', tree, '--vm-module', source, '--vm-module', 'no_such_module'];
  refuses(['guest', ...flags], 1, /has no module 'no_such_module'/);
  fs.writeFileSync(header, '#define ANSWER 42\n');
  const done = inGuest('cat /sys/module/demo/parameters/{built,given}; ls /sys/class/net', options);
  assert.equal(done.stdout, '42\n7\ndummy0\nlo\n', done.stderr);
  assert.deepEqual(fs.readdirSync(join(source, '..')), ['answer.h', 'demo.c']);

  shell("sed -i '/^CONFIG_9P_FS=/d' .config; touch arch/x86/boot/bzImage", tree);
  refuses(['guest', '--vm-kernel', tree], 1, /lacks CONFIG_9P_FS, which the guest needs/);
});

test('each missing piece is named with its remedy', () => {
  const without = (name) => ({ env: { PATH: pathWith({ [name]: null }) } });
  const build = ['guest', '--vm-module', driver('')];
  const compiler = /gcc-\d+/.exec(shell(`grep -h CC_VERSION_TEXT '${cache}/kernels/${defaultRelease()}'/boot/config*`));
  refuses(['guest'], 1, /^tracedeck: qemu-system-x86_64 is not installed; .*apt install qemu-system-x86'\n$/, without('qemu-system-x86_64'));
  refuses(['guest'], 1, /busybox is not installed; .*apt install busybox-static'/, without('busybox'));
  refuses(['guest'], 1, /statically linked busybox/, { env: { PATH: pathWith({ busybox: 'true' }) } });
  refuses(build, 1, /make is not installed; .*apt install make'/, without('make'));
  refuses(build, 1, new RegExp(`${compiler} is not installed; .*apt install ${compiler}'`), without(compiler[0]));

  const coldWith = (changes) => ({ env: { PATH: pathWith(changes), XDG_CACHE_HOME: scratch() } });
  refuses(['guest'], 1, /there is no apt here.*--vm-kernel/, coldWith({ 'apt-cache': null }));
  const offline = coldWith({ 'apt-get': 'echo "E: Failed to fetch it" >&2; exit 100' });
  refuses(['guest'], 1, /cannot download linux-image-.* \(E: Failed to fetch it\); check the network/, offline);
  assert.deepEqual(fs.readdirSync(join(offline.env.XDG_CACHE_HOME, 'tracedeck/kernels')), [`${defaultRelease()}.lock`]);
});

test('a wrong choice is refused before any boot', () => {
  const guest = (...args) => ['guest', ...args, '--', 'true'];
  const notModule = driver('', 'text.ko');
  refuses(guest('--vm-kernel', '2.4'), 1, /apt knows no kernel '2.4'/);
  refuses(guest('--vm-kernel', '-o*'), 1, /apt knows no kernel/);
  refuses(guest('--vm-kernel', scratch()), 1, /is not a built kernel tree/);
  refuses(guest('--vm-module', './absent.c'), 1, /cannot find the module .\/absent.c/);
  refuses(guest('--vm-module', scratch()), 1, /has no Kbuild or Makefile/);
  refuses(guest('--vm-module', notModule), 1, /is not a kernel module/);
  refuses(guest('--vm-module', driver('int broken = ;')), 1, /does not build .*demo.c:2:14: error: expected expression/);
  const other = shell(`find '${cache}/kernels/${defaultRelease()}' -name 'dummy.ko*'`).trim();
  if (kernels.length > 1) refuses(guest('--vm-kernel', '6.12', '--vm-module', other), 1, /was built for Linux 6\.1\..*, not the guest's 6\.12/);
  refuses(guest('--vm-device', 'no-such-device'), 1, /QEMU stopped .*not a valid device model name/);
  refuses(guest('--vm-qmp', notModule), 2, /exists and is not a socket/);
  refuses(guest('--vm-cpus', '65'), 2, /from 1 to 64/);
  refuses(guest('--vm-memory', '255'), 2, /from 256 to/);
  refuses(guest('--vm-writable'), 2, /may not write to \//, { cwd: '/' });
  refuses(guest(), 2, /TRACEDECK_ACCEL is 'fast'/, { env: { TRACEDECK_ACCEL: 'fast' } });
  refuses(['record', '--vm-kernel', '6.12', '-o', scratch()], 2, /add --vm/);
  refuses(['record', '--vm', '--vm-shell', '-o', scratch(), '--', 'true'], 2, /--vm-shell is the command/);
  refuses(['guest-init'], 2, /the guest's first process/);
});

test('KVM is tried first where the user may use it, unless emulation is asked for', () => {
  const log = join(scratch(), 'log');
  const PATH = pathWith({ 'qemu-system-x86_64': `echo "$*" >>'${log}'; echo 'this QEMU is a stand-in' >&2; exit 1` });
  const tried = (TRACEDECK_ACCEL) => {
    fs.writeFileSync(log, '');
    refuses(['guest'], 1, /QEMU stopped \(this QEMU is a stand-in\)/, { env: { PATH, TRACEDECK_ACCEL } });
    return read(log).match(/(?<=-accel )\w+/g);
  };
  const usable = spawnSync('test', ['-r', '/dev/kvm', '-a', '-w', '/dev/kvm']).status === 0;
  assert.deepEqual(tried(''), usable ? ['kvm', 'tcg'] : ['tcg']);
  assert.deepEqual(tried('tcg'), ['tcg']);
});

test('the kernel survives patching code that another CPU is running', () => {
  // With a thread for each emulated CPU, the guest hangs after some dozens of rounds.
  const script = `
    taskset -c 1 sh -c 'yes | dd bs=1 | cat >/dev/null' &
    taskset -pc 0 $$ >/dev/null
    for ((round = 0; round < 400; round++)); do echo $((round % 2)) >/proc/sys/kernel/sched_schedstats || exit; done
    echo $round`;
  const done = inGuest(script, { timeout: 180_000 });
  assert.deepEqual([done.stdout, done.status], ['400\n', 0], done.stderr);
});

test('a changed trace is indexed again where the cache is on an overlay', () => {
  const done = inGuest(`cp -r '${root}/samples/ring-driver/trace' /run/t && tracedeck info /run/t && touch /run/t/* && tracedeck info /run/t`);
  assert.equal(done.status, 0, done.stderr);
  assert.equal(done.stdout.match(/^Events +248$/gm).length, 2);
});
