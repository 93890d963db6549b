// Reads the pictures of the fd-tables view as a person would, and holds them to what a workload printed.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { spawnSync } from 'node:child_process';
import { environment, output, program, root, scratch, serve } from './tracedeck.js';
import { parse, texts } from './views.js';

const O_CLOEXEC = 0o2000000;
const ACCESS = ['RDONLY', 'WRONLY', 'RDWR'];

const groups = (node, name) =>
  node.all((each) => each.tag === 'g' && each.attributes.id?.startsWith(`${name}-0x`));
const part = (node, name) => node.all((each) => each.attributes.id?.startsWith(`${name}-0x`))[0];
const hasClass = (node, name) => (node.attributes.class ?? '').split(' ').includes(name);
const tooltip = (node) => node.children.find((child) => child.tag === 'title').text;
const state = (node) => ({ id: node.attributes.id, marked: hasClass(node, 'td-highlight'), gone: hasClass(node, 'fd-gone') });
const shift = (node) => Number(/translate\(\S+ (\S+)\)/.exec(node.attributes.transform)?.[1] ?? 0);

function span(group) {
  const { y, height } = group.children[0].attributes;
  return { top: shift(group) + Number(y), bottom: shift(group) + Number(y) + Number(height) };
}

/** The box that an arrow's tip touches. */
function target(arrow, boxes) {
  const y = Number(/L\S+ ([\d.]+)M/.exec(arrow?.attributes.d)?.[1]);
  return boxes.find((box) => box.top < y && y < box.bottom);
}

function readFiles(svg, byId) {
  const inodes = groups(svg, 'inode').map((group) => ({
    ...state(group),
    ...span(group),
    ino: /inode (\d+)$/.exec(tooltip(group))[1],
    details: part(group, 'inode-details')?.text,
  }));
  const near = groups(svg, 'file').map((group) => ({
    ...state(group),
    ...span(group),
    ...Object.fromEntries(['flags', 'pos', 'refs'].map((name) => [name, part(group, name).text])),
    letter: part(group, 'file-letter')?.text,
    note: part(group, 'file-note')?.text,
    ...tooltip(group).match(/^(?<path>.*): struct file (?<address>\w+), flags (?<octal>\d+), position (?<exactPos>\d+)$/).groups,
    inode: target(byId.get(group.attributes.id.replace('file', 'opens')), inodes),
  }));
  const far = groups(svg, 'other-file').map((group) => {
    const [letter, details, name] = texts(group);
    return { letter, name, ...details.match(/^(?<flags>\S+), pos (?<pos>.*), refs (?<refs>\d+)$/).groups };
  });
  return [...near, ...far];
}

function readTables(svg, byId, files) {
  const near = groups(svg, 'table').map((table) => ({
    ...state(table),
    owners: `${part(table, 'owner').text} ${part(table, 'sharers')?.text ?? ''}`.trim(),
    more: Boolean(part(table, 'more')),
    rows: groups(table, 'fd').map((row) => {
      const [fd, note] = texts(row);
      const file = target(byId.get(row.attributes.id.replace('fd', 'points')), files);
      return { ...state(row), fd: Number(fd), note, cloexec: note === 'close-on-exec', file };
    }),
  }));
  const far = groups(svg, 'other-table').map((table) => ({
    owners: texts(table)[0].trim(),
    rows: groups(table, 'other-fd').map((row) => {
      const [fd, letter] = texts(row)[0].split('→');
      return { fd: parseInt(fd), cloexec: fd.endsWith('*'), file: files.find((file) => file.letter === letter) };
    }),
  }));
  return [...near, ...far].map((table) => ({ ...table, open: table.rows.filter((row) => row.file) }));
}

function readPicture(text) {
  const svg = parse(text);
  const named = svg.all((each) => each.attributes.id);
  const byId = new Map(named.map((each) => [each.attributes.id, each]));
  assert.equal(byId.size, named.length, 'an id is used twice');
  const files = readFiles(svg, byId);
  const caption = Object.fromEntries(['call', 'says', 'why'].map((id) => [id, byId.get(id).text]));
  return { text, ...caption, files, tables: readTables(svg, byId, files) };
}

/** Every step of a trace: { event, text, call, says, why, tables, files }. */
export async function steps(trace, theme = 'light') {
  const server = await serve([trace]);
  try {
    const [{ id }] = await server.indexed();
    const base = `/api/traces/${id}`;
    const { filter } = (await server.json(`${base}/views`)).views.find((view) => view.id === 'fd-tables');
    const lines = output(['events', trace, '--format', 'jsonl', '--filter', filter]).trim().split('\n');
    const all = [];
    for (const event of lines.map((line) => JSON.parse(line))) {
      const response = await server.get(`${base}/events/${event.rank}/views/fd-tables.svg?theme=${theme}`);
      const text = await response.text();
      assert.equal(response.status, 200, text);
      all.push({ event, ...readPicture(text) });
    }
    return all;
  } finally {
    await server.stop();
  }
}

/** What samples/fd-tables/show.c printed: [{ file, line, tid, call, fds }]. */
export function readReports(printed) {
  const reports = [];
  for (const line of printed.split('\n')) {
    const head = /(?<file>[\w-]+\.c):(?<line>\d+): thread (?<tid>\d+) after (?<call>.*)/.exec(line);
    const fd = /fd: (?<fd>\d+) pos: (?<pos>\d+) flags: (?<flags>\d+) .*?ino: (?<ino>\d+) .*?-> (?<path>.*)/.exec(line);
    if (head) reports.push({ ...head.groups, tid: Number(head.groups.tid), fds: [] });
    else if (fd) reports.at(-1).fds.push(fd.groups);
  }
  return reports;
}

function isStepOf({ call, tid }, { event, call: drawn }) {
  if (call === 'fork' || call === 'clone') return event.fields.child_tid === tid;
  if (call === 'exec') return event.name === 'program_started' && event.tid === tid;
  return event.tid === tid && drawn.startsWith(call.split('(')[0]);
}

/** Gives each report with the step that it follows. */
export function align(reports, all) {
  let from = 0;
  return reports.map((report) => {
    const index = all.findIndex((step, i) => i >= from && isStepOf(report, step));
    assert.ok(index >= 0, `there is no step for ${report.call} on line ${report.line}`);
    from = index + 1;
    return { report, step: all[index] };
  });
}

export const tableOf = (step, tid) => step.tables.find((table) => table.owners.split(' ').includes(String(tid)));

export function assertMatchesFdinfo(reports, all) {
  for (const { report, step } of align(reports, all)) {
    const drawn = tableOf(step, report.tid).open.map(({ fd, cloexec, file }) => ({
      fd,
      cloexec,
      pos: /B$/.test(file.pos) ? file.exactPos : file.pos,
      flags: parseInt(file.octal, 8),
      access: file.flags.split('|')[0],
      ino: file.inode.ino,
      path: file.path,
    }));
    const printed = report.fds.map(({ fd, pos, flags, ino, path }) => {
      const bits = parseInt(flags, 8);
      return { fd: Number(fd), cloexec: Boolean(bits & O_CLOEXEC), pos, flags: bits & ~O_CLOEXEC, access: ACCESS[bits & 3], ino, path };
    });
    assert.deepEqual({ after: report.call, line: report.line, fds: drawn }, { after: report.call, line: report.line, fds: printed });
  }
}

/** fdinfo has no reference counts, but each is the arrows that lead to its file, plus what others held at the start. */
export function assertCountsAddUp(all) {
  const arrows = (step, file) => step.tables.flatMap((table) => table.open).filter((row) => row.file === file).length;
  const outside = new Map(all[0].files.map((file) => [file.id, file.refs - arrows(all[0], file)]));
  for (const step of all) {
    for (const file of step.files.filter(({ id }) => id)) {
      const expected = arrows(step, file) + (outside.get(file.id) ?? 0);
      assert.equal(Number(file.refs), expected, `${file.path} at event ${step.event.rank}`);
    }
  }
}

/** Records tests/vm/fd-tables-crowd.c in a guest. Returns { trace, printed }. */
export function recordCrowd() {
  const folder = scratch();
  const sources = ['tests/vm/fd-tables-crowd.c', 'samples/fd-tables/show.c'].map((path) => join(root, path));
  const built = spawnSync('gcc', ['-D_GNU_SOURCE', '-static', '-pthread', '-o', join(folder, 'crowd'), ...sources]);
  assert.equal(built.status, 0, String(built.stderr));
  // Its reports go to the terminal, where they are no steps.
  const command = '"$TRACEDECK" record --vm --from-main --probes fd-tables -o trace -- ./crowd';
  const options = { cwd: folder, encoding: 'utf8', timeout: 600_000, maxBuffer: 1 << 26, env: environment({ TRACEDECK: program }) };
  const done = spawnSync('script', ['--quiet', '--return', '--command', command, '/dev/null'], options);
  assert.equal(done.status, 0, done.stdout.slice(-2000));
  return { trace: join(folder, 'trace'), printed: done.stdout.replaceAll('\r', '') };
}

/** In Chromium: the texts of a picture that overlap, leave it or their box, or are smaller than 12 px. */
export async function illegible(page, text) {
  await page.setContent(text.slice(text.indexOf('<svg')));
  return page.evaluate(() => {
    const { document, getComputedStyle } = globalThis;
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
    const all = [...document.querySelectorAll('text')].map((element) => ({ element, box: element.getBoundingClientRect() }));
    return all.flatMap(({ element, box }, i) => {
      const frame = element.parentElement.querySelector(':scope > rect') ?? document.querySelector('svg');
      const faults = [
        parseFloat(getComputedStyle(element).fontSize) < 12 && 'is tiny',
        box.width && !element.id.startsWith('more') && !inside(box, frame.getBoundingClientRect()) && 'sticks out',
        all.slice(0, i).some((other) => overlap(box, other.box)) && 'overlaps',
      ];
      return faults.filter(Boolean).map((fault) => `${element.textContent} ${fault}`);
    });
  });
}
