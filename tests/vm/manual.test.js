// Runs the commands that the manual and the help show, each page's in a home of its own. The README's recording
// boots its own guest. To save boots, the others share one, where they run as root without `sudo` and `--vm`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { guestSteps } from '../support/guest.js';
import { commandsOf, pages, readPage } from '../support/manual.js';
import { buildFolder, environment, output, refuses, root, sample, scratch, serve } from '../support/tracedeck.js';

const TUTORIAL = 'docs/tutorial.md'; // tests/browser/view-drawings.test.js follows it, with its files and the page
const TRACEDECK = /^(?:sudo )?(?:build\/)?tracedeck /;
const DEFAULT_URL = 'http://127.0.0.1:8420';
const ONLY_PARSED = [
  [/ record control | --pid /, 'another process'],
  [/ guest\b| --vm-(shell|kernel|module)/, 'a guest of its own'],
  [/ net:\/\//, 'an LTTng relay'],
];

const subcommands = [...output(['--help']).match(/(?<=^ {2})[a-z]+/gm), 'record control'];
const helps = new Map(subcommands.map((name) => [name, output([...name.split(' '), '--help'])]));
const homes = scratch();

/** With the files that the manual takes a reader to have. */
function newHome() {
  const home = mkdtempSync(join(homes, 'home'));
  for (const folder of ['src/linux', 'src/my-driver', 'lttng-traces/my-session']) mkdirSync(join(home, folder), { recursive: true });
  symlinkSync(buildFolder, join(home, 'build'));
  symlinkSync(sample('fd-tables'), join(home, 'my-trace'));
  cpSync(sample('ring-driver/trace'), join(home, 'both/board'), { recursive: true });
  cpSync(sample('usb-mouse/trace'), join(home, 'both/dsp'), { recursive: true });
  const calls = '<message xmi:id="m" name="do_sys_openat2" sendEvent="s" receiveEvent="r"/>';
  const ends = '<lifeline xmi:id="l" name="VFS"/><fragment xmi:id="s" covered="l" message="m"/><fragment xmi:id="r" covered="l" message="m"/>';
  const files = {
    'open.xmi': `<uml:Model xmlns:uml="http://www.omg.org/spec/UML/20131001" xmlns:xmi="http://www.omg.org/spec/XMI/20131001">
      <packagedElement xmi:type="uml:Interaction" xmi:id="i" name="Open">${ends}${calls}</packagedElement></uml:Model>`,
    'drawing.svg': '<svg xmlns="http://www.w3.org/2000/svg"><text>{{filename}}</text></svg>',
    'demo.c': '#include <unistd.h>\nint main(void) { return dup2(1, 3) < 0; }\n',
    Makefile: 'all:\n',
    program: '#!/bin/sh\n',
    load: '#!/bin/sh\n',
    'build.sh': '#!/bin/sh\ntracedeck mark link_begin\ntracedeck mark link_end\n',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(home, name), text, { mode: 0o755 });
  return home;
}

function shell(script, home, extra) {
  const env = environment({ HOME: home, PATH: `${buildFolder}:${process.env.PATH}`, no_proxy: '*', ...extra });
  const done = spawnSync('bash', ['-e', '-o', 'pipefail', '-c', script], { cwd: home, env, encoding: 'utf8', maxBuffer: 1 << 28 });
  assert.equal(done.status, 0, `${script}: ${done.stderr}`);
  return done.stdout;
}

/** As the shell gives them to tracedeck. */
const argumentsOf = (command, home) => shell(`printf '%s\\0' ${command.replace(TRACEDECK, '')}`, home).split('\0').slice(0, -1);

/** `record` asks for -o once it has accepted all options and their values. The others stop at --help, having read those before it. */
function checkParses(command, home) {
  const args = argumentsOf(command, home);
  if (args[1] === 'control') assert.match(helps.get('record control'), new RegExp(`^  ${args[2]} `, 'm'));
  if (args[0] === 'record' && args[1] !== 'control') refuses(args.filter((word, at) => word !== '-o' && args[at - 1] !== '-o'), 2, /name a folder for the trace with -o/, { cwd: home });
  else output([...(args.includes('--') ? args.slice(0, args.indexOf('--')) : args), '--help']);
}

/** On loopback and a free port, and with no browser. Gives `use` the server, once all that it serves is read. */
async function serving(args, home, use = () => '') {
  process.chdir(home);
  const server = await serve([...args.filter((word) => word !== '--open'), '--port', '0', '--listen', '127.0.0.1']);
  try {
    // The printed link is then the proxy's, which is not ours to call.
    if (args.includes('--public-url')) return '';
    const traces = args.includes('--follow') ? (await server.json('/api/traces')).traces : await server.indexed();
    assert.deepEqual(traces.filter(({ state }) => state === 'failed'), []);
    return use(server);
  } finally {
    await server.stop();
    process.chdir(root);
  }
}

function runHere({ command, isScript }, home) {
  const strictCurl = 'curl() { command curl --fail "$@"; }';
  if (isScript) return serving([sample('lttng-pipeline')], home, ({ url }) => shell(`${strictCurl}\n${command.replaceAll(DEFAULT_URL, url)}`, home));
  if (/tracedeck serve/.test(command)) return serving(argumentsOf(command, home).slice(1), home);
  return shell(command, home, /tracedeck cache/.test(command) ? { XDG_CACHE_HOME: scratch() } : {});
}

async function runAllHere(commands, home) {
  for (const each of commands) assert.match(await runHere(each, home), each.expected ?? /^/, each.command);
}

const needOf = ({ command }) => ONLY_PARSED.find(([pattern]) => pattern.test(command))?.[1];

/** A page's commands by when they run: before the shared guest, in it, after it, or never. */
function planOf(page, shown) {
  const ours = shown.filter(({ command, isScript }) => (isScript ? command.includes(DEFAULT_URL) : TRACEDECK.test(command) || command.startsWith('gcc ')));
  const runnable = ours.filter((each) => !needOf(each));
  const hasOwnGuest = (command) => page === 'README.md' && command.includes(' --vm ');
  const inGuest = runnable.filter(({ command }) => command.includes('tracedeck record ') && !hasOwnGuest(command));
  const first = inGuest.length > 0 ? runnable.indexOf(inGuest[0]) : runnable.length;
  const before = runnable.filter(({ command }, at) => at < first || command.includes('tracedeck probes '));
  const after = runnable.filter((each) => !before.includes(each) && !inGuest.includes(each));
  return { page, home: ours.length > 0 && newHome(), before, inGuest, after, unrun: ours.filter(needOf) };
}

const plans = [
  ...pages.filter((page) => page !== TUTORIAL).map((page) => planOf(page, commandsOf(readPage(page)))),
  planOf('--help', [...helps.values()].map((help) => ({ command: help.match(/\nExample:\n +(.*)/)[1] }))),
];

for (const { page, home, before } of plans.filter((plan) => plan.before.length > 0)) {
  test(`the commands of ${page} work`, () => runAllHere(before, home));
}

test('the recordings work', () => {
  const steps = plans.flatMap(({ home, inGuest }) => inGuest.map((each) => ({ ...each, home })));
  // A page may record into one folder several times.
  const scriptOf = ({ command, home }) =>
    `cd ${home}; rm -rf ${command.match(/ record .*-o (\S+)/)?.[1] ?? ''}; ${command.replace(/^sudo /, '').replace(' --vm ', ' ')}`;
  const results = guestSteps(steps.map(scriptOf), { folder: homes, args: ['--vm-cpus', '1'] });
  for (const [index, { command, expected, home }] of steps.entries()) {
    assert.equal(results[index].status, 0, `${command}: ${results[index].stderr}`);
    assert.match(results[index].stdout, expected ?? /^/, command);
    checkParses(command, home);
  }
});

for (const { page, home, after } of plans.filter((plan) => plan.after.length > 0)) {
  test(`the commands of ${page} work after its recordings`, () => runAllHere(after, home));
}

for (const { home, unrun } of plans) {
  for (const each of unrun) test(`it parses, but needs ${needOf(each)} to run: ${each.command}`, () => checkParses(each.command, home));
}

test('the filters that the manual shows are accepted', () => {
  const filters = commandsOf(readPage('docs/filters.md'));
  assert.ok(filters.length > 0);
  for (const { command } of filters) output(['events', sample('lttng-pipeline'), '--filter', command, '--limit', 1]);
});

test('the subcommands and options that the text names exist', () => {
  const devHelp = shell(`${root}/dev help`, root);
  const all = `${[...helps.values()].join('')}${devHelp}`;
  const unknown = pages.flatMap((page) => {
    const text = readPage(page).replace(/^```[^]*?^```/gm, '');
    const ofDev = [...text.matchAll(/\.\/dev ([a-z-]+)/g)].flatMap(([words, name]) => (devHelp.includes(`\n  ${name} `) ? [] : words));
    const ofProgram = [...text.matchAll(/`((?:tracedeck ([a-z]+)|--)[^`]*)`/g)].flatMap(([, words, name]) => {
      const help = name ? helps.get(name) : all;
      const options = words.split(' -- ')[0].match(/--[a-z][a-z-]*/g) ?? [];
      return help && options.every((option) => new RegExp(`${option}[= ]`).test(help)) ? [] : words;
    });
    return [...ofDev, ...ofProgram].map((words) => `${page}: ${words}`);
  });
  assert.deepEqual(unknown, []);
});
