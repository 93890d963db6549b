import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { guestSteps, kernels } from '../support/guest.js';
import { events, output, refuses, root, run, sample, scratch } from '../support/tracedeck.js';

const program = join(scratch(), 'program');
const warnings = ['-Wall', '-Wextra', '-Wshadow', '-Werror'];
execFileSync('cc', [...warnings, '-O2', '-pthread', '-o', program, join(root, 'tests/vm/markers-program.c')]);

const parameters = '/sys/module/markers_driver/parameters';
const fire = `echo >${parameters}/fire`;
const steps = {
  alone: `set -e; ${fire}; cat ${parameters}/evaluated; ${program}; test ! -e /sys/module/tracedeck`,
  loaded: `tracedeck record --marker 'demo_*' --marker absent -o t -- sh -c '${fire}'; ${fire}; cat ${parameters}/evaluated`,
  later: `rmmod markers_driver
    tracedeck record --marker markers-driver:demo_init --marker demo_exit --marker other:demo_bare -o t -- sh -c '
      for i in 1 2; do insmod /lib/modules/extra/markers-driver.ko; ${fire}; rmmod markers_driver; done'`,
  program: `cp ${program} /run/program
    SUDO_UID=65534 SUDO_GID=65534 tracedeck record --marker program -o /run/t -- /run/program && cp -r /run/t t`,
  script: `tracedeck record --marker 'phase_*' --start-on phase_begin --stop-on phase_end -o t -- sh -c '
      tracedeck mark early
      tracedeck mark phase_begin n=-3 _m=1 big=18446744073709551615 mask=0xff code=007 "text=a b=%s" empty=
      tracedeck mark phase_end; sleep 100'`,
  misuse: `tracedeck record --marker peek -o t -- ${program} misuse`,
  outlived: `mkfifo /run/go /run/gone
    tracedeck record --marker x -o first -- sh -c '(read _ </run/go; tracedeck mark stale; echo >/run/gone) &'
    tracedeck record --marker fresh -o t -- sh -c 'echo >/run/go; read _ </run/gone; tracedeck mark fresh'`,
};

const boots = {};

/** A step's result, with its marks. The first call for a kernel boots it. */
function outcome(kernel, step) {
  boots[kernel] ??= guestSteps(steps, { kernel, modules: [join(root, 'tests/vm/markers-driver.c')] });
  const result = boots[kernel][step];
  assert.equal(result.status, 0, result.stderr);
  assert.equal(result.kernelLog, '');
  const trace = join(result.folder, 't');
  const marks = () => events(trace, '--filter', '!($name == "tracedeck_*")');
  return { ...result, trace, marks };
}

const ownFields = (fields) => Object.fromEntries(Object.entries(fields).filter(([name]) => !/^_?marks/.test(name)));
const namesAndFields = (marks) => marks.map(({ name, fields }) => [name, ownFields(fields)]);

for (const kernel of kernels) {
  test(`${kernel}: a marked driver and program run without our module, and evaluate no argument`, () => {
    assert.equal(outcome(kernel, 'alone').stdout, '0\n');
  });

  test(`${kernel}: a driver's markers give the fields of their formats`, () => {
    const { marks, stdout, trace } = outcome(kernel, 'loaded');
    const all = marks();
    const limits = { big: '18446744073709551615', low: '-9223372036854775808' };
    assert.deepEqual(namesAndFields(all), [
      ['demo_numbers', { int: -5, byte: 200, short: -300, ...limits, mask: 0xbeef, size: 4 }],
      ['demo_network', { port: 8080, address: 0x7f000001 }],
      ['demo_text', { name: 'a "b"', letter: 'z', counted: 'abc', fixed: 'uv', pointer: 0x1234, after: 7 }],
      ['demo_damage', { wild: '', long: 'x'.repeat(1023), after: 9 }],
      ['demo_bare', {}],
      ['demo_twice', { n: 1 }],
      ['demo_twice', { text: 'two' }],
      ['demo_inlined', { call: 1 }],
      ['demo_inlined', { call: 2 }],
      ['demo_interrupt', { where: 'irq_work' }],
    ]);
    assert.match(JSON.stringify(all[3].fields.marks), /wild.*unreadable.*long.*truncated/);
    assert.deepEqual([all[0].comm, all.at(-1).context.context.labels], ['sh', ['hardirq']]);
    assert.equal(stdout, '0\n');
    assert.match(execFileSync('babeltrace2', [trace], { encoding: 'utf8' }), /port = 8080, address = 0x7F000001/);
  });

  test(`${kernel}: two formats, a format that cannot be recorded and an unknown name each give a warning`, () => {
    const { stderr } = outcome(kernel, 'loaded');
    const said = stderr.split('\n').filter((line) => line.includes('warning'));
    assert.equal(said.length, 4, stderr);
    assert.match(stderr, /demo_twice has two formats, "[^"]+" \(markers-driver.c:\d+\) and "[^"]+" \(markers-driver.c:\d+\)/);
    assert.match(stderr, /demo_unnamed \(markers-driver.c:\d+\) was not recorded: %d has no name/);
    assert.match(stderr, /demo_extension .* %pI cannot be recorded/);
    assert.match(stderr, /no marker matched 'absent'/);
  });

  test(`${kernel}: a driver loaded during the recording is marked from its first line, and shows its source`, () => {
    const { marks, trace } = outcome(kernel, 'later');
    const all = marks();
    assert.deepEqual(all.map(({ name }) => name), ['demo_init', 'demo_exit', 'demo_init', 'demo_exit']);
    const args = ['source', trace, '--event', all[0].rank, '--source', join(root, 'tests/vm'), '--format', 'json'];
    const { file, line } = JSON.parse(output(args));
    assert.deepEqual([file, line], ['markers-driver.c', all[0].fields.line]);
  });

  test(`${kernel}: a program marks from several threads without root`, () => {
    const all = outcome(kernel, 'program').marks();
    const { line, ...fields } = ownFields(all.pop().fields);
    assert.deepEqual(fields, { uid: 65534, real: 0.25, text: 'grüß' });
    assert.ok(line > 0);
    for (let thread = 0; thread < 4; thread++) {
      const own = all.filter((mark) => mark.fields.thread === thread);
      assert.deepEqual(own.map((mark) => mark.fields.i), [...Array(500).keys()]);
      assert.equal(new Set(own.map((mark) => mark.tid)).size, 1);
    }
  });

  test(`${kernel}: a script's marks keep their values, and start and stop the recording`, () => {
    assert.deepEqual(namesAndFields(outcome(kernel, 'script').marks()), [
      ['phase_begin', { n: -3, _m: 1, big: '18446744073709551615', mask: 255, code: '007', text: 'a b=%s', empty: '' }],
      ['phase_end', {}],
    ]);
  });

  test(`${kernel}: the descriptor can only mark, and reads nothing of the kernel's`, () => {
    const { stdout, marks } = outcome(kernel, 'misuse');
    assert.deepEqual(stdout.trim().split('\n'), [
      'hostile name: Invalid argument',
      'reserved name: Invalid argument',
      'wild name: Bad address',
      'stop: Inappropriate ioctl for device',
      'watch: Inappropriate ioctl for device',
      'write: Invalid argument',
      'unknown handle: Invalid argument',
    ]);
    assert.equal(marks().filter(({ name, fields }) => name === 'peek' && fields.a === '').length, 2000);
  });

  test(`${kernel}: a descriptor that outlives its recording cannot mark the next`, () => {
    const { marks, stderr } = outcome(kernel, 'outlived');
    assert.deepEqual(namesAndFields(marks()), [['fresh', {}]]);
    assert.match(stderr, /stale was not recorded/);
  });
}

test('the compiler checks a mark against its format', () => {
  const source = '#include <tracedeck/mark.h>\nvoid f(void) { tracedeck_mark(wrong, "name %s", 1); }';
  const args = [...warnings, '-fsyntax-only', '-I', join(root, 'kernel/include'), '-x', 'c', '-'];
  assert.throws(() => execFileSync('cc', args, { input: source, stdio: 'pipe' }), /Werror=format/);
});

test('mark refuses what cannot be a mark, and only warns when nothing records', () => {
  const pairs = (count) => Array.from({ length: count }, (_, i) => `k${i}=1`);
  refuses(['mark'], 2, /give the mark a name/);
  refuses(['mark', 'a b'], 2, /a marker's name begins with a letter/);
  refuses(['mark', 'x'.repeat(64)], 2, /up to 63/);
  refuses(['mark', 'tracedeck_stop'], 2, /are the recorder's/);
  refuses(['mark', 'a', 'value'], 2, /'value' is not key=value/);
  refuses(['mark', 'a', '%s=1'], 2, /is not key=value/);
  refuses(['mark', 'a', 'marks=1'], 2, /marks is the recorder's/);
  refuses(['mark', 'a', '_marks=1'], 2, /_marks is the recorder's/);
  refuses(['mark', 'a', '_k=1', 'k=2'], 2, /two fields are named k/);
  refuses(['mark', 'a', 'k=1', 'k=2'], 2, /two fields are named k/);
  refuses(['mark', 'a', ...pairs(17)], 2, /at most 16 fields/);
  const done = run(['mark', 'x'.repeat(63), ...pairs(16)], { env: { TRACEDECK_MARK_FD: '1' } });
  assert.match(done.stderr, /was not recorded; run the script with 'tracedeck record/);
  assert.deepEqual([done.status, done.stdout], [0, '']);
});

test('the ring driver sample shows every byte going through, with its source on any machine', () => {
  const trace = join(sample('ring-driver'), 'trace');
  const marks = (name) => events(trace, '--filter', `$name == "${name}"`);
  const text = (name) => marks(name).map(({ fields }) => fields.text).join('');
  assert.match(text('ring_put'), /^the quick brown fox/);
  assert.equal(text('ring_take'), text('ring_put'));
  for (const name of ['ring_full', 'ring_empty']) {
    const source = JSON.parse(output(['source', trace, '--event', marks(name)[0].rank, '--format', 'json']));
    assert.equal(source.file, 'ring.c');
    assert.match(source.text, new RegExp(`tracedeck_mark\\(${name},`));
  }
});
