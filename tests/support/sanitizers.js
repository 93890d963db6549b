// Which tests run again under which sanitizer, and how its reports are gathered.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildFolder, environment, root, scratch } from './tracedeck.js';

/** `./dev test --sanitize` builds each into the folder of its name. */
export const sanitizers = {
  asan: /^tests\/(unit|cli|http)\//,
  tsan: /^tests\/(cli\/(index|index-interrupted|source)|http\/(fd-tables|filter|follow|live|report-pieces|reports|scale|server|timeline|view-state))\.test\.js$/,
};

/** Clang 14's runtimes crash at random where the kernel spreads mappings over 32 bits. */
const fixedLayout = spawnSync('setarch', ['-R', 'true']).status === 0 ? ['setarch', '-R'] : [];

/** Every trace is indexed anew. What is known of kernels takes minutes, and comes from the plain tests, which run first. */
function cacheWithKernels() {
  const [plain, own] = [environment().XDG_CACHE_HOME, scratch()];
  mkdirSync(join(own, 'tracedeck'));
  for (const part of ['headers', 'kernel-choices', 'kernel-snapshots', 'kernels', 'modules', 'source']) {
    mkdirSync(join(plain, 'tracedeck', part), { recursive: true, mode: 0o700 });
    symlinkSync(join(plain, 'tracedeck', part), join(own, 'tracedeck', part));
  }
  return own;
}

const caches = {};

/**
 * The prefix and environment of a test's command, and then its `reports()`. These go to files, so that
 * they count even if they come from a server or a worker whose end no test looks at.
 */
export function sanitized(name) {
  const folder = scratch();
  const log = `log_path=${folder}/report`;
  const env = {
    TRACEDECK_BUILD: join(buildFolder, name),
    TRACEDECK_SANITIZER: name,
    TRACEDECK_TEST_CACHE: (caches[name] ??= cacheWithKernels()),
    G_SLICE: 'always-malloc',
    ASAN_OPTIONS: `${log}:allocator_may_return_null=1:handle_abort=0`,
    UBSAN_OPTIONS: `${log}:print_stacktrace=1`,
    TSAN_OPTIONS: `${log}:suppressions=${join(root, 'tests/support/tsan.supp')}:atexit_sleep_ms=0`,
  };
  const reports = () => readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8'));
  return { prefix: fixedLayout, env, reports };
}
