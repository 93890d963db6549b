// The line of the user's own program that led to a kernel event, from a real recording.
import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeFiles } from '../support/files.js';
import { inGuest } from '../support/guest.js';
import { gcc, installed, sourceOf } from '../support/source.js';
import { events, output, refuses, scratch } from '../support/tracedeck.js';

// Each call that reaches the kernel says which descriptor or path it passes.
const main = `#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int redirect(int fd);
__attribute__((noinline)) static int litter(int depth)
{
	return depth ? litter(depth - 1) * getpid() : getppid();
}
static void *in_thread(void *unused)
{
	dup2(1, 12);
	return unused;
}
int main(void)
{
	puts("start");
	dup2(1, 10);
	redirect(11);
	litter(20);
	open("/absent/open", O_RDONLY);
	litter(20);
	fopen("/absent/fopen", "r");
	pthread_t thread;
	pthread_create(&thread, NULL, in_thread, NULL);
	pthread_join(thread, NULL);
	if (fork() == 0)
		dup2(1, 13);
	return 0;
}
`;
const helper = '#include <unistd.h>\nint redirect(int fd)\n{\n\treturn dup2(1, fd) < 0;\n}\n';
const builds = { plain: [], optimised: ['-O2', '-D_FORTIFY_SOURCE=2'], fixed: ['-no-pie', '-fno-plt'], alone: ['-static', '-O1'] };
const expected = {
  'fd == 10': ['main.c main dup2(1, 10);'],
  'fd == 11': ['lib/helper.c redirect return dup2(1, fd) < 0;', 'main.c main redirect(11);'],
  'fd == 12': ['main.c in_thread dup2(1, 12);'],
  'fd == 13': ['main.c main dup2(1, 13);'],
  'filename == "/absent/open"': ['main.c main open("/absent/open", O_RDONLY);'],
  'filename == "/absent/fopen"': ['main.c main fopen("/absent/fopen", "r");'],
};

test("a kernel event leads to the program's line, however it was built, and with the program gone", () => {
  const folder = writeFiles({ 'main.c': main, 'lib/helper.c': helper });
  for (const [name, flags] of Object.entries(builds)) gcc(folder, ...flags, '-w', '-pthread', '-o', name, 'main.c', 'lib/helper.c');
  const script = `${Object.keys(builds).map((name) => `./${name} | cat`).join('; ')}; exec 9>&1`;
  output(['record', '--vm', '--user-caller', '--function', 'do_dup2', '--function', 'do_sys_openat2', '-o', 't', '--', 'sh', '-c', script],
    { cwd: folder });
  const trace = join(scratch(), 'sent');
  cpSync(join(folder, 't'), trace, { recursive: true });
  rmSync(folder, { recursive: true });

  const options = installed();
  const rankOf = (filter) => events(trace, '--filter', `$name == "*_entry" && ${filter}`)[0].rank;
  for (const name of Object.keys(builds)) {
    for (const [filter, stack] of Object.entries(expected)) {
      const rank = rankOf(`$comm == "${name}" && ${filter}`);
      const find = (candidate) => sourceOf(trace, rank, ['--part', 'user', '--candidate', candidate], options);
      const found = find(0).candidates.map((_, i) => find(i));
      assert.deepEqual(found.map((at) => `${at.file} ${at.function} ${at.line_text.trim()}`), stack, `${name}: ${filter}`);
      assert.deepEqual(found[0].parts, ['kernel', 'user']);
    }
  }
  const withoutKernelSource = sourceOf(trace, rankOf('fd == 10'), [], options);
  assert.equal(withoutKernelSource.part, 'user');
  assert.match(withoutKernelSource.notes[0], /no kernel source here/);
  refuses(['source', trace, '--event', rankOf('$comm == "sh" && fd == 9'), '--part', 'user'], 1, /build the program with -g/, options);
});

test("under sudo, a program's lines are saved with the user's own rights", () => {
  const folder = writeFiles({ 'main.c': '#include <unistd.h>\nint main(void)\n{\n\treturn dup2(1, 10) < 0;\n}\n' });
  const { stdout, stderr } = inGuest(`
    mkdir -m 777 /run/work && mkdir /run/closed && cp main.c /run/work && cd /run/work && gcc -g main.c -o main
    record() { SUDO_UID=65534 SUDO_GID=65534 tracedeck record --user-caller --function do_dup2 -o "$@"; }
    record honest -- ./main
    find honest/source -name main.c -printf '%U %f\\n'
    record linked -- sh -c './main; ln -s /run/closed linked/source'
    ls /run/closed`, { folder });
  assert.equal(stdout, '65534 main.c\n', stderr);
  assert.match(stderr, /lacks the lines of your programs/);
});
