// A file as editors save it, or as it comes off a slide, gives the same result or a message with the cause.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { s32, writeTrace } from '../support/ctf.js';
import { writeFiles } from '../support/files.js';
import { events, output, refuses, root, run, sample, scratch } from '../support/tracedeck.js';

const trace = writeTrace({ classes: { step: { n: s32 } }, events: [{ name: 'step', time: 1, fields: { n: 3 } }] });
const stylesheet = (content) => `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">\n  ${content}\n</xsl:stylesheet>`;
const view = {
  'view.xml': `<view id="v" title="été">\n  <match filter="n present and n == 3"/>\n  <template href="t.svg"/><transform href="t.xsl"/>\n</view>`,
  't.svg': '<svg xmlns="http://www.w3.org/2000/svg">\n  <text x="1"><title>show if n == 3</title>été {{n}}</text>\n</svg>',
  't.xsl': stylesheet('<xsl:import href="tracedeck:library"/><xsl:variable name="v" select="1 + 2"/>'),
};
const render = (files) => ['render', trace, '--view', writeFiles({ ...view, ...files }), '--event', 0];

const declared = (encoding, text) => `<?xml version="1.0" encoding="${encoding}"?>\n${text}`;
const unbreakable = (text) => text.replace(/ (==|present|\+) /g, '\u00a0$1\u00a0');

test('the encoding that a file is saved in counts, not the one that it declared before', () => {
  const text = view['t.svg'];
  for (const saved of [
    `\ufeff${text}`.replaceAll('\n', '\r\n'),
    declared('windows-1252', text),
    `\ufeff${declared('ISO-8859-1', text)}`,
    declared('utf-16', text),
    Buffer.from(declared('windows-1252', text), 'latin1'),
    Buffer.from(`\ufeff${declared('UTF-8', text)}`, 'utf16le'),
  ])
    assert.match(output(render({ 't.svg': saved })), />été 3</);
});

test('what cannot be read is one sentence with its cause', () => {
  const text = view['view.xml'];
  for (const [saved, cause] of [
    [Buffer.from(text, 'latin1'), /save the file as UTF-8/],
    [Buffer.from(declared('windows-1252', text.replace('é', '\x81')), 'latin1'), /save the file as UTF-8/],
    [`<!-- mine -->\n${declared('UTF-8', text)}`, /move that to the first line/],
    [text.replace('"v"', '“v”'), /typographic quote/],
    [text.replace(' title', ' \u00a0title'), /no-break space/],
    [text.replaceAll('\n  ', '\n\u00a0\u00a0'), /no-break space/],
    [text.replace('</view>', '</veiw>“'), /tag mismatch/],
    [gzipSync(text), /is compressed/],
  ])
    refuses(render({ 'view.xml': saved }), 1, new RegExp(`^tracedeck: view\\.xml:\\d+: .*${cause.source}.*\n$`));
});

test('a no-break space is a space in a filter or a label, and is named in XPath', () => {
  assert.match(output(render({ 'view.xml': unbreakable(view['view.xml']), 't.svg': unbreakable(view['t.svg']) })), />été 3</);
  assert.equal(events(trace, '--filter', unbreakable('n == 3')).length, 1);
  refuses(render({ 't.xsl': unbreakable(view['t.xsl']) }), 1, /t\.xsl:2: .*holds a no-break space/);
});

test('typographic quotes in a filter are refused, since they would name a field', () => {
  refuses(['events', trace, '--filter', '$name == “step”'], 2, /column 10: this is a typographic quote/);
});

test('the files of a stylesheet may have spaces and accents in their names', () => {
  const shown = `<xsl:template match="/"><svg><text><xsl:value-of select="document('mes légendes.xml')"/></text></svg></xsl:template>`;
  const files = {
    'view.xml': view['view.xml'].replace('t.xsl', 'ma vue à moi.xsl'),
    'ma vue à moi.xsl': stylesheet('<xsl:include href="le détail.xsl"/>'),
    'le détail.xsl': stylesheet(shown),
    'mes légendes.xml': '<a>trouvé</a>',
  };
  assert.match(output(render(files)), />trouvé</);
  refuses(render({ ...files, 'le détail.xsl': stylesheet(shown.replace(/document.*\)/, '$none')) }), 1, /le détail\.xsl:2: /);
});

test('a dictionary may use entities of its own', () => {
  const file = join(scratch(), 'd.xml');
  writeFileSync(file, '<!DOCTYPE d [<!ENTITY e "THREE">]><dictionary><event name="*"><field name="n"><enum value="3" label="&e;"/></field></event></dictionary>');
  assert.match(output([...render({ 't.svg': view['t.svg'].replace('{{n}}', '{{n | display}}') }), '--dictionary', file]), /THREE/);
});

test('a tour that is empty or holds a NUL says so', () => {
  const tour = readFileSync(join(root, 'samples/ring-driver/tours/ring-buffer.json'), 'utf8');
  for (const [saved, cause] of [['', /t\.json: it is empty/], [tour.replace('A driver', '\\u0000'), /line 4: a text may not hold/]]) {
    const folder = writeFiles({ 't.json': saved });
    refuses(['export', sample('ring-driver'), '--tour', join(folder, 't.json'), '-o', join(folder, 'o.html')], 1, cause);
  }
});

test('a tour that misspells a view is exported with a warning that names it', () => {
  const folder = writeFiles({ 't.json': JSON.stringify({ format: 'tracedeck-tour', version: 1, stops: [{ state: { e: 0, view: 'sequence.' } }] }) });
  const done = run(['export', trace, '--tour', join(folder, 't.json'), '-o', join(folder, 'o.html')]);
  assert.equal(done.status, 0);
  assert.match(done.stderr, /there is no view 'sequence\.'.*'sequence'/);
});
