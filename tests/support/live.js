// Runs record --serve with a guest's shell on a terminal, as a teacher would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { eventually } from './intake.js';
import { environment, program, scratch } from './tracedeck.js';

const ON_TERMINAL = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';

/** `after` is given the function that ends it all. */
export async function recordShell(after) {
  const cwd = scratch();
  const args = ['record', '--vm', '--vm-shell', '--probes', 'fd-tables', '-o', 't', '--serve', '--port', '0'];
  const env = environment({ SHELL: '/bin/sh', PS1: '# ', ENV: '' });
  const child = spawn('python3', ['-c', ON_TERMINAL, program, ...args], { cwd, env });
  after(() => child.kill());
  const exited = once(child, 'exit');
  let screen = '';
  child.stdout.on('data', (text) => (screen += text));
  const shown = (pattern) =>
    eventually(() => {
      if (child.exitCode !== null) throw new Error('the recording ended');
      return screen.match(pattern)?.[0];
    }, pattern).catch((error) => Promise.reject(new Error(`${error.message}; the terminal shows: ${screen}`)));
  return {
    url: await shown(/^http:\S+(?=\s)/),
    folder: join(cwd, 't'),
    prompted: () => shown(/^# /m),
    type: (line) => child.stdin.write(`${line}\r`),
    /** Presses Ctrl-C once the recording has ended, and gives the exit status. */
    async interrupt() {
      await shown(/still being served/);
      child.stdin.write('\x03');
      return (await exited)[0];
    },
    kill: () => child.kill(),
  };
}
