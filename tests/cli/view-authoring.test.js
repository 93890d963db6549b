import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { u32, writeTrace } from '../support/ctf.js';
import { needsShared, output, refuses, root, run, scratch, shared } from '../support/tracedeck.js';
import { render, svg, texts, writeView, xsl } from '../support/views.js';

const smallTrace = () =>
  writeTrace({
    classes: { a: { x: u32 }, b: { y: u32 } },
    events: [
      { name: 'a', time: 1, fields: { x: 5 } },
      { name: 'b', time: 2, fields: { y: 6 } },
    ],
  });
const trace = smallTrace();
const faulty = (options, message) => refuses(['view', 'check', writeView(options)], 1, message);
const rule = (body) => ({ transform: xsl(`<xsl:template match="/">\n${body}</xsl:template>`) });

test('every bundled view passes view check', () => {
  const folders = readdirSync(join(root, 'views')).map((name) => join(root, 'views', name));
  const views = folders.filter((folder) => existsSync(join(folder, 'view.xml')));
  assert.ok(views.length >= 2);
  for (const view of views) assert.match(output(['view', 'check', view]), /^\S+ is a valid view[^\n]*\n$/);
});

test('view check wants a folder', () => {
  for (const path of [join(scratch(), 'none'), join(writeView({}), 'view.xml')]) refuses(['view', 'check', path], 1, /is not a folder/);
});

test('view check says which filters are too costly for a view inside a trace', () => {
  const check = (filter) => output(['view', 'check', writeView({ queries: `<history name="h" filter='${filter}'/>` })]);
  const tests = (count) => Array(count).fill('x == 1').join(' or ');
  const regex = (pattern) => `$name matches "${pattern}"`;
  const simple = ['^/etc/.*\\.conf$', '(?i)^(?:a|b\\d+)_(entry|return)?$', '[]()*+]{2,3}', 'a+|b+'];
  const costly = ['(a|aa)+b', '.*a.*b', '(a)\\1', '(?=a)b', '(?R)?a', '(*ANY)a', '(a|b)'.repeat(9), 'a?'.repeat(9)];
  for (const filter of [tests(32), ...simple.map(regex)]) assert.doesNotMatch(check(filter), /would not load/);
  for (const filter of [tests(33), 'a'.repeat(33), `x${' | x'.repeat(32)}`, ...costly.map(regex)]) assert.match(check(filter), /would not load.*view\.xml:3: /);
});

test('view check gives the file, the line and the remedy for a fault in view.xml', () => {
  faulty({ queries: '<histroy name="h"/>' }, /view\.xml:3: .*histroy.*holds description, match/);
  faulty({ queries: '<history before="3"/>' }, /view\.xml:3: .*<history> needs a name/);
  faulty({ queries: '<history name="h" befor="3"/>' }, /view\.xml:3: .*befor\b/);
  faulty({ queries: '<history name="h" before="10001"/>' }, /view\.xml:3: .*0 to 10000/);
  faulty({ queries: '<latest name="l"><until key="x"/></latest>' }, /view\.xml:3: .*<until> .*needs a filter/);
  faulty({ queries: '<latest name="l" key="a->b"/>' }, /view\.xml:3: in key: 'a->b' does not name fields/);
  faulty({ queries: '<latest name="l" filter="x =="/>' }, /view\.xml:3: in the filter of <latest>/);
  faulty({ queries: '<template href="template.svg"/>' }, /view\.xml:3: a view has only one <template>/);
  faulty({ queries: '<history name="h"/>'.repeat(17) }, /view\.xml:3: .*at most 16/);
  faulty({ filter: 'x < 0' }, /view\.xml:2: .*&lt;/);
  faulty({ filter: 'x && y' }, /view\.xml:2: .*&amp;/);
  faulty({ files: { 'view.xml': '<view id="a/b"/>' } }, /view\.xml:1: .*letters, digits/);
  faulty({ files: { 'view.xml': '<view id="a"><match filter=""/></view>' } }, /view\.xml:1: .*add <template/);
  faulty({ files: { 'view.xml': '<probes/>' } }, /view\.xml:1: .*<view> takes/);
  refuses(['view', 'check', scratch()], 1, /cannot read view\.xml/);
  output(['view', 'check', writeView({ queries: '<history name="h" before="10000"/>'.repeat(16) })]);
});

test('view check gives the file and line of a fault in the drawing or the stylesheet', () => {
  faulty({ template: '<svg>\n<g></svg>' }, /template\.svg:2: .*mismatch/);
  faulty({ template: '<mxfile/>' }, /template\.svg:1: .*export it from the editor as SVG/);
  faulty({ template: svg('\n<text>{{x | hexa}}</text>') }, /template\.svg:3: there is no format 'hexa'/);
  faulty({ template: svg('\n<text>{{x y}}</text>') }, /template\.svg:3: "x y" is not/);
  faulty({ template: svg('\n<g inkscape:label="show if x =="/>') }, /template\.svg:3: .*expected a field.* at the end/);
  faulty({ template: svg('\n<g inkscape:label="show if x; blink"/>') }, /template\.svg:3: 'blink' is not a command/);
  faulty(rule('<td:draw text="td:hexx(1)"/>'), /transform\.xsl:3: the library has no function td:hexx/);
  faulty(rule('<td:drow/>'), /transform\.xsl:3: the library has no td:drow/);
  faulty(rule('<xsl:if test="1 +"/>'), /transform\.xsl:3: "1 \+" is not an XPath/);
  faulty(rule('<xsl:value-of/>'), /transform\.xsl:3: .*select is missing/);
  faulty({ transform: svg('') }, /transform\.xsl:\d: this is not a stylesheet/);
});

test('a construct of XSLT 2.0 is named', () => {
  const cases = {
    '<xsl:for-each-group select="*" group-by="@a"/>': /xsl:for-each-group is XSLT 2\.0.*xsl:key/,
    '<xsl:variable name="v" as="xs:integer" select="1"/>': /as= on xsl:variable is XSLT 2\.0/,
    '<xsl:value-of select="*" separator=","/>': /separator= on xsl:value-of is XSLT 2\.0/,
    '<xsl:value-of select="upper-case(@a)"/>': /upper-case\(\) is XPath 2\.0.*translate/,
    '<xsl:value-of select="if (1) then 2 else 3"/>': /if\(\) is XPath 2\.0.*xsl:choose/,
    '<xsl:for-each select="1 to 5"/>': /'to' in "1 to 5" is XPath 2\.0/,
    '<g x="{for $i in * return 1}"/>': /'for' in .* is XPath 2\.0/,
  };
  for (const [body, message] of Object.entries(cases)) faulty(rule(body), new RegExp(`xsl:3: ${message.source}`));
  const newer = xsl(`<xsl:variable name="v" select="'upper-case(x) 1 to 5'"/>`).replace('"1.0"', '"2.0"');
  output(['view', 'check', writeView({ transform: newer })]);
});

test('a fault that shows only when drawing has its file and line too', () => {
  const fails = (options, message) => refuses(['render', trace, '--view', writeView(options), '--event', 0], 1, message);
  fails(rule('<svg><xsl:value-of select="$missing"/></svg>'), /transform\.xsl:3: .*missing/);
  fails(rule('<svg><td:draw use="nowhere"/></svg>'), /transform\.xsl:3: .*no element with the id 'nowhere'/);
  fails(rule('<xsl:message terminate="yes">no fds here</xsl:message>'), /no fds here/);
  fails(rule('<html/>'), /no <svg> root/);
  fails({ template: svg('\n<text>{{$missing}}</text>') }, /template\.svg:3: .*\$missing/);
});

test('a drawing may be in any encoding that it declares', () => {
  const drawing = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>${svg('<text>é\x80 {{x}}</text>')}`;
  const windows = Buffer.from(drawing('windows-1252'), 'latin1');
  const wide = Buffer.from(`\ufeff${drawing('UTF-16').replace('\x80', '€')}`, 'utf16le');
  for (const template of [windows, wide]) assert.deepEqual(texts(render(trace, writeView({ template }), 0)), ['é€ 5']);
});

test('views are found in --views, the configuration folder, the trace and the bundle, in that order', () => {
  const own = smallTrace();
  const [option, config] = [scratch(), scratch()];
  const places = { option, user: join(config, 'tracedeck/views'), trace: join(own, 'views') };
  for (const [place, parent] of Object.entries(places)) {
    writeView({ id: 'call', parent, template: svg(`<text>${place}</text>`) });
    writeView({ id: `only-${place}`, parent });
  }
  writeView({ id: 'broken', parent: option, queries: '<' });
  const env = { XDG_CONFIG_HOME: config };
  const listed = run(['view', 'list', own, '--views', option], { env });
  for (const place of Object.keys(places)) assert.match(listed.stdout, new RegExp(`^only-${place} +${place} +Test$`, 'm'));
  assert.match(listed.stdout, /^context-switch +bundled +Context switch$/m);
  assert.match(listed.stderr, /broken, view\.xml:3:/);

  const call = ['render', own, '--view', 'call', '--event', 0];
  assert.match(output([...call, '--views', option], { env }), />option</);
  assert.match(output(call, { env }), />user</);
  assert.match(output(call), />trace</);
});

test('render says what is wrong with its arguments', () => {
  refuses(['render', trace, '--event', 0], 2, /name a view with --view/);
  refuses(['render', trace, '--view', 'calll', '--event', 0], 1, /did you mean 'call'/);
  refuses(['render', trace, '--view', 'context-switch', '--event', 0], 1, /does not match event 0 \(a\).*sched_switch/);
  refuses(['render', trace, '--view', 'call', '--event', 0, '--theme', 'pink'], 2, /light, dark, auto/);
  refuses(['render', trace, '--view', 'call', '--event', 0, '--views', join(trace, 'none')], 1, /is not a folder/);
  refuses(['render', trace, '--view', writeView({}), '--event', 0, '-o', join(scratch(), 'none/a.svg')], 1, /cannot write/);
  refuses(['render', trace, '--view', writeView({}), '--event', 0, '-o', join(trace, 'metadata')], 2, /would change the trace/);
  refuses(['view', 'draw'], 2, /list \[TRACE\] \| check DIR/);
});

test('view new matches the events that have the fields of the drawing, and overwrites nothing', () => {
  const drawing = join(scratch(), 'drawing.svg');
  writeFileSync(drawing, svg('<text>{{$name}} has {{y}}</text>'));
  const view = join(scratch(), 'Mön view');
  assert.match(output(['view', 'new', view, '--svg', drawing]), /^Mon-view is a valid view.*: y present$/m);
  assert.deepEqual(texts(render(trace, view, 1)), ['b has 6']);
  refuses(['render', trace, '--view', view, '--event', 0], 1, /does not match/);
  const priorities = (folder) => [...readFileSync(join(folder, 'view.xml'), 'utf8').matchAll(/priority="(\d+)"/g)].map((match) => Number(match[1]));
  assert.ok(priorities(view)[0] > Math.max(...priorities(join(root, 'views/fd-tables'))), 'a trace must open at the new view');

  writeFileSync(join(view, 'template.svg'), svg('<text>edited</text>'));
  refuses(['view', 'new', view, '--svg', drawing], 1, /exists already/);
  assert.match(readFileSync(join(view, 'template.svg'), 'utf8'), /edited/);
});

test('view new uses a drawing in the folder where it lies, and leaves nothing behind when it fails', () => {
  const view = scratch();
  const drawing = join(view, 'my "a&b".svg');
  writeFileSync(drawing, svg('<text>{{x</text><g>'));
  refuses(['view', 'new', view, '--svg', drawing], 1, /svg:2: /);
  writeFileSync(drawing, svg('<text>{{x}}</text>'));
  refuses(['view', 'new', view, '--svg', drawing, '--filter', 'x =='], 2, /./);
  assert.equal(readdirSync(view).length, 1);

  output(['view', 'new', view, '--svg', drawing, '--filter', `x < 9 && $name != "it's"`]);
  writeFileSync(drawing, svg('<text>saved again: {{x}}</text>'));
  assert.deepEqual(texts(render(trace, view, 0)), ['saved again: 5']);
});

test('a placeholder typed into each editor’s own text is filled', needsShared, () => {
  const labels = { drawio: 'Record traces', graphviz: 'pkt_drop', inkscape: 'add new', libreoffice: 'long c' };
  for (const name of readdirSync(shared('svg'))) {
    const label = labels[name.split('-')[0]];
    if (!label) continue;
    const [drawing, view] = [join(scratch(), name), scratch()];
    writeFileSync(drawing, readFileSync(shared(`svg/${name}`), 'utf8').replaceAll(`>${label}`, '>y is {{y}};'));
    output(['view', 'new', view, '--svg', drawing]);
    assert.match(render(trace, view, 1).text, /y is 6;/, name);
  }
});

test('a dictionary adds names and bases to fields, and leaves their exact text alone', () => {
  const dictionary = join(scratch(), 'words.xml');
  writeFileSync(
    dictionary,
    `<dictionary><event name="a"><field name="x"><flag value="1" label="ONE"/><flag value="4" label="FOUR"/></field></event>
     <event name="b"><field name="y" base="16"/></event></dictionary>`,
  );
  const view = writeView({ template: svg('<text>{{x}}{{y}} {{x | display}}{{y | display}}</text>') });
  const shown = [0, 1].flatMap((rank) => texts(render(trace, view, rank, '--dictionary', dictionary)));
  assert.deepEqual(shown, ['5 ONE|FOUR', '6 0x6']);
});
