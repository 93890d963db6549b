import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { s32, string, writeTrace } from '../support/ctf.js';
import { messagesOf } from '../support/uml.js';
import { needsShared, output, refuses, run, scratch, seeded, shared } from '../support/tracedeck.js';

/** A step is 'from>to name', 'from<to' for a reply, or [operator, ...operands], each operand [guard, ...steps]. */
function xmi(steps, lifelines = ['a', 'b', 'c']) {
  const messages = [];
  function fragments(step) {
    if (Array.isArray(step)) {
      const operands = step.slice(1).map(([guard, ...inner]) =>
        `<operand><guard><specification value="${guard}"/></guard>${inner.map(fragments).join('')}</operand>`);
      return `<fragment xmi:type="uml:CombinedFragment" interactionOperator="${step[0]}">${operands.join('')}</fragment>`;
    }
    const [, left, arrow, right, name] = /^(\w+)([<>])(\w+) ?(.*)/.exec(step);
    const [from, to, sort] = arrow === '>' ? [left, right, 'synchCall'] : [right, left, 'reply'];
    const id = messages.length;
    messages.unshift(`<message name="${name}" messageSort="${sort}" sendEvent="s${id}" receiveEvent="r${id}"/>`);
    return `<fragment xmi:id="s${id}" covered="${from}"/><fragment xmi:id="r${id}" covered="${to}"/>`;
  }
  return `<?xml version="1.0" encoding="UTF-8"?>
<uml:Model xmlns:uml="http://www.omg.org/spec/UML/20131001" xmlns:xmi="http://www.omg.org/spec/XMI/20131001">
<packagedElement xmi:type="uml:Interaction" name="Größe">
${lifelines.map((name) => `<lifeline xmi:id="${name}" name="${name}"/>`).join('')}
${steps.map(fragments).join('\n')}${messages.join('\n')}</packagedElement></uml:Model>`;
}

function saved(content) {
  const file = join(scratch(), 'model.xmi');
  writeFileSync(file, content);
  return file;
}

function imported(file, ...args) {
  const folder = join(scratch(), 'story');
  output(['view', 'new', folder, '--xmi', file, ...args]);
  return folder;
}

const read = (folder, name) => readFileSync(join(folder, name), 'utf8');

const story = [
  'a>b begin(path)',
  'b>c disk:fetch',
  'a<b',
  ['loop', ['more', 'a>b step(n)', ['alt', ['cached', 'b>b reuse'], ['else', 'b>c disk:fetch']]]],
  'a>b wait a moment',
  'a>b end',
];

/** calls are 'name=value' for an entry and 'name:value' for a return. */
function traceOf(calls) {
  const classes = { begin_entry: { path: string, n: s32 } };
  const events = calls.map((call, time) => {
    const [, name, sign, value] = /(\w+)([=:])(.*)/.exec(call);
    const full = `${name}_${sign === '=' ? 'entry' : 'return'}`;
    classes[full] ??= sign === '=' ? { n: s32 } : { ret: s32 };
    return { name: full, time, fields: { path: value, n: Number(value) || 0, ret: value } };
  });
  return writeTrace({ classes, events });
}

const picture = (trace, view, rank) =>
  messagesOf(output(['render', trace, '--view', view, '--event', rank])).map(({ state, text }) => `${state} ${text}`);

test('stepping shows past messages with their values, the current one, and later ones as drawn', () => {
  const view = imported(saved(xmi(story)));
  const trace = traceOf(['begin=/a<b', 'fetch=1', 'fetch:-2', 'begin:7', 'step=1', 'fetch=2', 'step:0', 'step=2', 'reuse=9', 'end=0']);
  const later = ['future step(n)', 'future reuse', 'future disk:fetch', 'future wait a moment', 'future end'];
  assert.deepEqual(picture(trace, view, 1), ['past begin(path="/a<b")', 'current disk:fetch(n=1)', 'future ', ...later]);
  assert.deepEqual(picture(trace, view, 2).slice(1, 3), ['current disk:fetch(n=1) = -ENOENT', 'future ']);
  assert.deepEqual(picture(trace, view, 3).slice(1), ['past disk:fetch(n=1) = -ENOENT', 'current 7', ...later]);
  assert.deepEqual(picture(trace, view, 6).slice(1, 6),
    ['past disk:fetch(n=1) = -ENOENT', 'past 7', 'current step(n=1) = 0', 'future reuse', 'past disk:fetch(n=2)']);
  assert.deepEqual(picture(trace, view, 7).slice(3, 6), ['current step(n=2)', 'future reuse', 'future disk:fetch']);
  assert.deepEqual(picture(trace, view, 9).slice(3),
    ['past step(n=2)', 'past reuse(n=9)', 'past disk:fetch(n=2)', 'past wait a moment', 'current end(n=0)']);
  assert.equal(messagesOf(output(['render', trace, '--view', view, '--event', 9]))[4].rank, 8);
});

test('the start of the story stays after a long loop', () => {
  const trace = traceOf(['begin=/x', 'fetch=5', 'begin:7', ...Array.from({ length: 1000 }, (_, i) => `step=${i}`)]);
  assert.deepEqual(picture(trace, imported(saved(xmi(story))), 1002).slice(0, 4),
    ['past begin(path="/x")', 'past disk:fetch(n=5)', 'past 7', 'current step(n=999)']);
  const refetching = traceOf(['begin=/x', 'fetch=5', 'begin:7', ...Array(300).fill(['step=1', 'fetch=6']).flat()]);
  assert.deepEqual(picture(refetching, imported(saved(xmi(story))), 602).slice(1, 6),
    ['past disk:fetch', 'past 7', 'past step(n=1)', 'future reuse', 'current disk:fetch(n=6)']);
});

test('long values are cut, so that the picture keeps its size from step to step', () => {
  const view = imported(saved(xmi(story)));
  const trace = traceOf(['begin=/x', `begin=/${'x'.repeat(300)}`]);
  const box = (rank) => /viewBox="[^"]*"/.exec(output(['render', trace, '--view', view, '--event', rank]))[0];
  assert.match(picture(trace, view, 1)[0], /^current begin\(path="\/x+…\)$/);
  assert.equal(box(1), box(0));
});

test('the mapping can be edited, and the probe file names each function once', () => {
  const view = imported(saved(xmi(story)));
  assert.deepEqual([...read(view, 'probes.xml').matchAll(/<function name="(.*?)"/g)].map((match) => match[1]),
    ['begin', 'disk:fetch', 'step', 'reuse', 'end']);
  writeFileSync(join(view, 'mapping.xml'), read(view, 'mapping.xml').replace('moment" event=""', 'moment" event="nap_entry"'));
  writeFileSync(join(view, 'view.xml'), read(view, 'view.xml').replace('or $name', 'or $name == "nap_entry" or $name'));
  assert.equal(picture(traceOf(['nap=3']), view, 0)[6], 'current wait a moment(n=3)');
});

test('frames hold their messages, and an activation runs from a call to its reply', () => {
  const svg = read(imported(saved(xmi(story))), 'template.svg');
  const ys = messagesOf(svg).map(({ y }) => y);
  const spanned = (pattern) => [...svg.matchAll(new RegExp(`${pattern}[^>]* y="([\\d.]+)"[^>]* height="([\\d.]+)"`, 'g'))]
    .map(([, top, height]) => [...ys.keys()].filter((i) => ys[i] >= Number(top) && ys[i] <= Number(top) + Number(height)));
  assert.deepEqual(spanned('uml-frame">\\s*<rect'), [[3, 4, 5], [4, 5]]);
  assert.deepEqual([...spanned('id="m1-bar"'), ...spanned('id="m4-bar"')], [[0, 1, 2], [3, 4, 5]]);
  const callback = read(imported(saved(xmi(['a>b f()', 'b>a back()', 'a>c g()']))), 'mapping.xml');
  assert.deepEqual(callback.match(/\w+_(entry|return)/g), ['f_entry', 'back_entry', 'g_entry', 'g_return', 'back_return', 'f_return']);
  assert.deepEqual([...svg.matchAll(/uml-guard.*>(.*)</g)].map((match) => match[1]), ['[more]', '[cached]', '[else]']);
});

test('names stay text, whatever the encoding', () => {
  const text = xmi(['a>b go', 'a>b &lt;script&gt;{{$name}} --&gt; &quot;é&amp;']);
  const files = [text, Buffer.from(text.replace('UTF-8', 'windows-1252'), 'latin1'),
    Buffer.from(`\ufeff${text.replace('UTF-8', 'UTF-16').replaceAll('\n', '\r\n')}`, 'utf16le')];
  for (const file of files) {
    const shown = picture(traceOf(['go=1']), imported(saved(file), '--diagram', 'Größe'), 0)[1];
    assert.equal(shown.replaceAll('\u2060', ''), 'future <script>{{$name}} --> "é&');
  }
});

test('bad input gets one sentence, and leaves no folder', () => {
  const folder = join(scratch(), 'story');
  const make = (content, ...args) => ['view', 'new', folder, '--xmi', saved(content), ...args];
  refuses(['view', 'new', folder, '--xmi', join(scratch(), 'absent.xmi')], 1, /cannot read the file .*absent\.xmi/);
  refuses(make('<a>\n<b></a>'), 1, /model\.xmi:2/);
  refuses(make('PK\x03\x04'), 1, /is a zip archive/);
  refuses(make(xmi([])), 1, /holds no sequence diagram with a message/);
  refuses(make(xmi(story), '--diagram', 'Other'), 2, /no sequence diagram 'Other'; give --diagram one of 'Größe'/);
  refuses(make(xmi(Array(1001).fill('a>b f'))), 1, /1000 messages and frames; split it/);
  refuses(make(xmi(story, ['a', 'b', 'c', ...Array.from({ length: 98 }, (_, i) => `l${i}`)])), 1, /more than 100 lifelines/);
  assert.ok(!existsSync(folder));
  output(make(xmi(Array.from({ length: 1000 }, (_, i) => `a>b f${i % 50}`))));
  refuses(make(xmi(story)), 1, /exists already/);
});

test('a model with parts missing is imported or refused, and never crashes', () => {
  const random = seeded(4);
  const text = xmi(story);
  for (let round = 0; round < 25; round++) {
    const damaged = text.replace(/ (xmi:id|covered|sendEvent|receiveEvent|name|interactionOperator)="[^"]*"/g, (found) => (random(6) ? found : ''));
    const { status, stderr } = run(['view', 'new', join(scratch(), 'v'), '--xmi', saved(damaged)]);
    assert.ok(status === 0 || /no sequence diagram/.test(stderr), stderr);
  }
});

test("every tool's file gives its messages in the right order", needsShared, () => {
  const rows = readFileSync(shared('SOURCES.tsv'), 'utf8').split('\n').filter((row) => row.startsWith('xmi/'));
  assert.ok(rows.length >= 6);
  for (const row of rows) {
    const file = shared(row.split('\t')[0]);
    const diagrams = row.split('MESSAGES ')[1].split(' || ').map((text) => /^\[(.*?)\] (.*)/.exec(text.trim()).slice(1));
    if (diagrams.length > 1) refuses(['view', 'new', scratch(), '--xmi', file], 2, new RegExp(`--diagram: .*'${diagrams[0][0]}'`));
    diagrams.forEach(([name, list], i) => {
      const chosen = diagrams.length > 1 ? ['--diagram', i && name === diagrams[0][0] ? `${name} (2)` : name] : [];
      const found = messagesOf(read(imported(file, ...chosen), 'template.svg'));
      const sorts = { reply: ' reply', create: ' createMessage', destroy: ' deleteMessage' };
      assert.deepEqual(found.map((message) => message.name || `(unnamed${sorts[message.kind] ?? ''})`), list.split(' | '), file);
      assert.ok(found.every(({ y }, j) => j === 0 || y > found[j - 1].y), file);
    });
  }
});
