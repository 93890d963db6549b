import assert from 'node:assert/strict';
import test from 'node:test';
import { enumeration, hex, list, s64, string, struct, u32, writeTrace } from '../support/ctf.js';
import { render, svg, texts, writeView, xsl } from '../support/views.js';

const fds = (...positions) => positions.map((pos, fd) => ({ fd, file: 0xffff8d84c022aec0n + BigInt(fd), pos }));
const trace = writeTrace({
  classes: {
    open: {
      ret: s64,
      path: string,
      flags: hex,
      mode: enumeration({ READ: 0, WRITE: 1 }),
      fds: list(struct({ fd: u32, file: hex, pos: u32 })),
    },
  },
  context: { tid: u32, procname: string },
  events: [
    { time: 1798190169632405810n, fields: { ret: 3, path: '/etc/passwd', flags: 0, mode: 0, fds: fds(0, 5) } },
    {
      time: 1798190169632405811n,
      fields: { ret: -2, path: '<b>&"\x01{{ret}}', flags: 0x80041, mode: 1, fds: fds(0, 9, 4096) },
    },
  ].map((event) => ({ name: 'open', context: { tid: 7, procname: 'sh' }, ...event })),
});

const draw = (content, rules, options = {}) =>
  render(trace, writeView({ template: svg(content), transform: xsl(rules), ...options }), options.rank ?? 1);
const classOf = (node) => node.attributes.class;

test('placeholders and functions give exact values in the forms people read', () => {
  const cases = {
    ret: '-2',
    path: '<b>&"\ufffd{{ret}}',
    mode: 'WRITE',
    'mode | raw': '1',
    'fds[1].file': '0xffff8d84c022aec1',
    'fds[1].file | decimal': String(0xffff8d84c022aec1n),
    'fds[2].pos | size': '4.00 KiB',
    'fds[2].pos | hex': '0x1000',
    'fds[9].pos': '',
    'ret | errno': 'ENOENT',
    'ret|errno-text': 'No such file or directory',
    $comm: 'sh',
    '$ctx.tid': '7',
    'previous.path': '/etc/passwd',
    'td:subtract(@time, $previous/event/@time)': '1',
    'td:hex(td:add(td:field("fds[0].file"), 64))': '0xffff8d84c022af00',
    'td:flags(td:field("flags"), "O_RDONLY=0/3 O_WRONLY=1/3 O_CREAT=0x40")': 'O_WRONLY|O_CREAT|0x80000',
    'td:and(td:field("flags"), 255) + td:number("0x10")': '81',
    'td:octal(420)': '0644',
    'td:errno(-512)': 'ERESTARTSYS',
    'td:errno(3)': '3',
    'td:duration(999)': '999 ns',
    'td:duration(999999)': '1.00 ms',
    'td:duration(201123240)': '201 ms',
    'td:duration(12500000000)': '12.5 s',
    'td:join(.//field[@name = "pos"], "+")': '0+9+4096',
    'td:display(td:field("fds[0]"))': '{fd: 0, file: 0xffff8d84c022aec0, pos: 0}',
    'td:before(td:field("fds[1].pos"))': '5',
    'td:choose(td:changed(td:field("fds[0]")), "yes", "no")': 'no',
    'count($data/data/event | $data/event)': '1',
  };
  const names = Object.keys(cases);
  const rules = `<xsl:template match="id('both')"><td:draw text="${names.at(-1)}"/></xsl:template>`;
  const content = `${names.slice(0, -1).map((name) => `<text>{{${name}}}</text>`).join('')}<text id="both"/>`;
  const shown = texts(draw(content, rules));
  assert.deepEqual(Object.fromEntries(names.map((name, i) => [name, shown[i]])), cases);
});

test('a placeholder that an editor split over tspans is filled, and takes the style of its start', () => {
  const picture = draw('<text><tspan x="1 9 17">is {</tspan><tspan>{r</tspan><tspan>et\u00a0}}, {{$comm}</tspan>}!</text>');
  const [first] = picture.all((node) => node.tag === 'tspan');
  assert.deepEqual([texts(picture), first.text, first.attributes.x], [['is -2, sh!'], 'is -2', '1']);
});

test('conditions in labels compare as filters do', () => {
  const holding = [
    'ret < 0',
    'ret == -2 and $comm == "s*"',
    'mode == "WRITE" && mode == 1',
    '$comm == “s*”',
    'flags & 0x40',
    '(flags & 3) or missing',
    'flags & 3 == 1',
    'not (missing present) and fds[2] present',
    'fds[1].file > 0xffff8d84c022aec0',
    'previous.path contains "etc" or path == "a;b"',
    'ret changed and not fds[0].pos changed',
    'fds[1].pos > fds[1].fd',
    '{{count(.//item) = 3}}',
  ];
  const failing = ['ret >= 0', 'missing != 1', 'flags & 2', '$comm == "s?"', 'fds[1].file == 0xffff8d84c022aec0'];
  const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const all = [...holding, ...failing];
  const shown = texts(draw(all.map((each, i) => `<text inkscape:label='show if ${escape(each)}'>${i}</text>`).join('')));
  assert.deepEqual(shown.map((i) => all[i]), holding);
});

test('labels hide, highlight, dim, link, fit and repeat, wherever the editor keeps them', () => {
  const picture = draw(`
    <rect id="gone"><title>hide if ret</title></rect>
    <rect id="back" style="display:none" inkscape:label="show if ret"/>
    <rect id="lit" data-name="highlight if ret; link to previous.rank"><title>A tooltip</title></rect>
    <rect id="faint" inkscape:label="Layer 1"><desc>dim if ret</desc></rect>
    <text id="cut" font-family="monospace" font-size="10" td:do="fit to 37">{{previous.path}}</text>
    <g id="row" inkscape:label="repeat for fds right 5; highlight if pos changed">
      <rect x="10" width="20" height="9"/><text id="fd" x="12" font-size="2">{{fd}} of {{$comm}}</text></g>`);
  assert.equal(picture.byId('gone'), undefined);
  assert.equal(picture.byId('back').attributes.style, 'display:inline');
  assert.deepEqual([classOf(picture.byId('lit')), picture.byId('lit').attributes['data-rank']], ['td-highlight', '0']);
  assert.equal(classOf(picture.byId('faint')), 'td-dim');
  assert.equal(picture.byId('cut').text, '/etc/…');
  assert.deepEqual(picture.all((node) => node.tag === 'title').map((node) => node.text), ['A tooltip', '/etc/passwd']);
  const rows = [1, 2, 3].map((n) => picture.byId(`row-${n}`));
  assert.deepEqual(rows.map((row) => row.attributes.transform), [undefined, 'translate(25 0)', 'translate(50 0)']);
  assert.deepEqual(rows.map(classOf), [undefined, 'td-highlight', 'td-highlight']);
  assert.equal(picture.byId('fd-3').text, '2 of sh');
});

test('td:draw sets text and attributes, shows, repeats records and draws by id', () => {
  const picture = draw(
    `<text id="name"><tspan x="3">one</tspan><tspan x="3">two</tspan></text><rect id="no"/>
     <g id="card" class="a"><clipPath id="clip"/><text clip-path="url(#clip)">{{label}}</text></g><circle id="dot"/>`,
    `<xsl:variable name="records"><r key="b" label="B"/><r key="a" label="A"/></xsl:variable>
     <xsl:template match="id('name')"><td:draw text="@comm" link="@rank" tooltip="@name" highlight="true()"/></xsl:template>
     <xsl:template match="id('no')"><td:draw show="false()"/><td:draw item="missing"/></xsl:template>
     <xsl:template match="id('card')">
       <td:draw repeat="exsl:node-set($records)/*" move-y="position() * 30" class="{@key}" opacity="0.{last()}">
         <desc><xsl:value-of select="@label"/></desc></td:draw></xsl:template>
     <xsl:template match="id('dot')">
       <xsl:for-each select="$event//item"><xsl:sort select="field[@name = 'pos']" data-type="number" order="descending"/>
         <td:draw use="dot" key="td:field('fd')" r="{position()}"/></xsl:for-each></xsl:template>`,
  );
  const name = picture.byId('name');
  assert.deepEqual(name.children.map((node) => [node.tag, node.text]), [['tspan', 'sh'], ['title', 'open']]);
  assert.deepEqual(name.attributes, { id: 'name', class: 'td-highlight', 'data-rank': '1' });
  assert.equal(picture.byId('no'), undefined);
  const card = picture.byId('card-a');
  assert.deepEqual(card.attributes, { id: 'card-a', class: 'a a', opacity: '0.2', transform: 'translate(0 60)' });
  assert.deepEqual([card.text, card.children[1].attributes['clip-path']], ['AA', 'url(#clip-a)']);
  assert.deepEqual([0, 1, 2].map((fd) => picture.byId(`dot-${fd}`).attributes.r), ['3', '2', '1']);
});

test('td:draw leaves the current node and position as they were', () => {
  const picture = draw(
    '<g id="card"><g><text>{{fd}}</text></g></g>',
    `<xsl:template match="id('card')"><xsl:for-each select="$event//item">
       <td:draw use="card"/><text><xsl:value-of select="concat(field[3], '/', current()/field[3], '/', position())"/></text>
     </xsl:for-each><text><xsl:value-of select="@id"/></text></xsl:template>`,
  );
  assert.deepEqual(texts(picture), ['0', '0/0/1', '1', '9/9/2', '2', '4096/4096/3', 'card']);
});

test('a query keeps only the fields that it names', () => {
  const queries = '<latest name="some" fields="fds pos"/><history name="all"/>';
  const picture = draw('<text>{{some[0]}}</text><text>{{previous.some[0]}}</text><text>{{all[0].ret}}</text>', '', { queries });
  assert.deepEqual(texts(picture), ['{fds: [{pos: 0}, {pos: 9}, {pos: 4096}]}', '{fds: [{pos: 0}, {pos: 5}]}', '3']);
});

test('a table has a row for each item, and arrows find its rows through any transform', () => {
  const picture = draw(
    `<rect id="fds" x="10" y="20"/><g transform="translate(300 100) scale(2)"><rect id="file" width="10" height="10"/></g>
     <path id="arrow" td:from="fds-2" td:to="file" td:route="straight" td:head="none"/><path id="lost" td:from="fds-9" td:to="file"/>`,
    `<xsl:template match="id('fds')"><td:table repeat="td:field('fds')/item" key="td:field('fd')" highlight="td:changed(.)">
       <td:column title="fd" text="td:field('fd')" width="20" align="right"/><td:column title="file" text="td:field('file')" width="60"/>
     </td:table></xsl:template>`,
  );
  assert.deepEqual(texts(picture), ['fd', 'file', '0', '0xffff…', '1', '0xffff…', '2', '0xffff…']);
  assert.deepEqual([0, 1].map((fd) => classOf(picture.byId(`fds-${fd}`))), [undefined, 'td-highlight']);
  assert.equal(picture.byId('arrow').attributes.d, 'M130.0 104.0L298.5 110.0');
  assert.equal(picture.byId('lost'), undefined);
});

test('stacks wrap, and boxes and the page grow around them', () => {
  const picture = draw(
    `<g><rect id="frame" x="0" y="0" width="5" height="5" td:grow="both" td:padding="4"/>
     <rect id="item" x="4" y="4" width="300" height="100"/></g>`,
    `<xsl:template match="id('item')"><td:draw repeat="$event//item" stack="down" gap="10" wrap="250"/></xsl:template>`,
  );
  const moves = [2, 3].map((n) => picture.byId(`item-${n}`).attributes.transform);
  assert.deepEqual(moves, ['translate(0 110)', 'translate(310 0)']);
  const { width, height } = picture.byId('frame').attributes;
  assert.deepEqual([width, height, picture.attributes.viewBox], ['618', '218', '0 0 634 300']);
});

test('a stylesheet of plain XSLT needs no library, and may read and index files of its own folder', () => {
  const transform = `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
    <xsl:include href="more parts.xsl"/><xsl:param name="data"/><xsl:key name="fd" match="item" use="field[1]"/>
    <xsl:template match="/"><svg><text><xsl:call-template name="word"/>
      <xsl:for-each select="$data"><xsl:value-of select="key('fd', 2)/field[3]"/></xsl:for-each></text></svg></xsl:template>
    </xsl:stylesheet>`.replace('more parts', 'more%20parts');
  const files = {
    'more parts.xsl': `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
      <xsl:template name="word"><xsl:value-of select="document('words.xml')/w"/></xsl:template></xsl:stylesheet>`,
    'words.xml': '<w>at </w>',
  };
  assert.deepEqual(texts(draw('', '', { transform, files })), ['at 4096']);
});

test('a plain stylesheet gets the previous state only if it names it', () => {
  const count = (path) => {
    const transform = `<svg xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xsl:version="1.0">
      <text><xsl:value-of select="count(${path})"/></text></svg>`;
    return texts(render(trace, writeView({ transform, queries: '<latest name="l"/>' }), 0));
  };
  assert.deepEqual([count('$data//latest'), count('$data/previous/latest')], [['1'], ['1']]);
});

test('a themed view takes the colours asked for, and a plain drawing stays on paper', () => {
  const fill = (attributes, theme) => {
    const view = writeView({ template: svg('<rect id="r" fill="var(--background)"/>', attributes) });
    const picture = render(trace, view, 0, '--theme', theme);
    return [picture.byId('r').attributes.fill, /color-scheme: dark;/.test(picture.children[0].text)];
  };
  assert.deepEqual(fill('class="td-view"', 'light'), ['#ffffff', false]);
  assert.match(String(fill('class="td-view"', 'dark')), /^#[01].[01].[012].,true$/);
  assert.deepEqual(fill('class="td-view"', 'auto'), ['var(--background)', true]);
  assert.deepEqual(fill('', 'dark'), ['var(--background)', false]);
});
