// Views inside a trace that try what a view may not. They aim only at this test's own files and listener.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, relative } from 'node:path';
import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { string, writeTrace } from '../support/ctf.js';
import { renderWorkersOf } from '../support/leftovers.js';
import { scratch, serve } from '../support/tracedeck.js';
import { svg, writeView, xsl } from '../support/views.js';

const trace = writeTrace({ classes: { a: { text: string } }, events: [{ name: 'a', time: 1, fields: { text: 'hello' } }] });
const parent = join(trace, 'views');
const outside = scratch();
const secret = join(outside, 'secret.xml');
writeFileSync(secret, svg('<text>SECRET</text>'));
writeView({ id: 'good', parent, template: svg('<text>{{text}}</text>') });

const rule = (body, more = '') => ({ transform: xsl(`<xsl:template match="/"><svg>${body}</svg></xsl:template>${more}`) });

async function start(t) {
  const server = await serve([trace]);
  t.after(server.stop);
  const [{ id }] = await server.indexed();
  const get = (view) => server.get(`/api/traces/${id}/events/0/views/${view}.svg`);
  let count = 0;
  /** The view is refused with this message, and the next render works. */
  async function refused(options, message, tamper) {
    const view = `stranger-${count++}`;
    const folder = writeView({ id: view, parent, ...options });
    tamper?.(folder);
    const response = await get(view);
    const body = await response.text();
    assert.doesNotMatch(body, /SECRET/);
    assert.ok(response.status >= 400 && response.status < 500, `${message}: ${response.status} ${body.slice(0, 200)}`);
    assert.match(JSON.parse(body).error, message);
    rmSync(folder, { recursive: true });
    assert.match(await (await get('good')).text(), /hello/);
  }
  return { server, get, refused };
}

function replace(name, make) {
  return (folder) => {
    rmSync(join(folder, name), { recursive: true, force: true });
    make(join(folder, name));
  };
}

test('a view cannot read files outside its folder', async (t) => {
  const { refused } = await start(t);
  const upward = relative(join(parent, 'x'), secret);
  for (const path of [secret, `file://${secret}`, upward, upward.replaceAll('.', '%2e'), '../good/template.svg']) {
    await refused(rule(`<xsl:copy-of select="document('${path}')"/>`), /outside the view's folder/);
    await refused({ transform: xsl(`<xsl:include href="${path}"/>`) }, /outside the view's folder/);
  }
  const definition = `<view id="named"><match filter=""/><template href="${secret}"/></view>`;
  await refused({}, /outside the view's folder/, (folder) =>
    writeFileSync(join(folder, 'view.xml'), definition.replace('named', folder.split('/').at(-1))),
  );
  for (const name of ['template.svg', 'transform.xsl', 'view.xml'])
    await refused({}, /outside the view's folder/, replace(name, (path) => symlinkSync(secret, path)));
  const throughLink = rule(`<xsl:copy-of select="document('door/secret.xml')"/>`);
  await refused(throughLink, /outside the view's folder/, replace('door', (path) => symlinkSync(outside, path)));
  await refused({}, /not a regular file/, replace('template.svg', (path) => execFileSync('mkfifo', [path])));
});

test('a view cannot write files', async (t) => {
  const { refused } = await start(t);
  const before = readFileSync(secret, 'utf8');
  for (const path of [secret, join(outside, 'new/file'), join(parent, 'good/new')])
    await refused(rule(`<exsl:document href="${path}"><text>x</text></exsl:document>`), /may not write files/);
  assert.deepEqual([readdirSync(outside), readFileSync(secret, 'utf8')], [['secret.xml'], before]);
  assert.equal(readdirSync(join(parent, 'good')).length, 3);
});

test('a view loads no external entity and reaches no network', async (t) => {
  let connections = 0;
  const listener = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  t.after(() => listener.close());
  const url = `http://127.0.0.1:${listener.address().port}/x`;
  const { get, refused } = await start(t);

  for (const target of [secret, url]) {
    const general = `<!DOCTYPE x [<!ENTITY e SYSTEM "${target}">]>`;
    await refused({ template: general + svg('<text>&e;</text>') }, /template\.svg:1: .*external/);
    await refused({ transform: general + rule('&e;').transform }, /transform\.xsl:1: .*external/);
    await refused({ files: { 'view.xml': `${general}<view>&e;</view>` } }, /view\.xml:1: .*external/);
    await refused({ template: `<!DOCTYPE x [<!ENTITY % p SYSTEM "${target}">%p;]>${svg('')}` }, /external/);

    const include = `<include xmlns="http://www.w3.org/2001/XInclude" href="${target}"/>`;
    writeView({ id: 'passive', parent, template: `<!DOCTYPE svg SYSTEM "${target}">${svg(`<g id="kept"/>${include}`)}` });
    const picture = await (await get('passive')).text();
    assert.match(picture, /id="kept"/);
    assert.doesNotMatch(picture, /SECRET/);
  }
  await refused(rule(`<xsl:copy-of select="document('${url}')"/>`), /outside the view's folder/);
  await refused({ transform: xsl(`<xsl:include href="${url}"/>`) }, /outside the view's folder/);
  await refused(rule(`<exsl:document href="${url}"><g/></exsl:document>`), /may not write/);
  assert.equal(connections, 0);
});

test('an entity explosion is stopped', async (t) => {
  const { refused } = await start(t);
  const levels = Array.from({ length: 10 }, (_, i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`);
  const nested = `<!DOCTYPE x [<!ENTITY e0 "ha">${levels.join('')}]>`;
  const wide = `<!DOCTYPE x [<!ENTITY e "${'a'.repeat(30_000)}">]>`;
  await refused({ template: nested + svg('<text>&e10;</text>') }, /entities expand too far/);
  await refused({ template: nested + svg('<g id="&e10;"/>') }, /entities expand too far/);
  await refused({ template: wide + svg(`<text>${'&e;'.repeat(30_000)}</text>`) }, /entities expand too far/);
  await refused({ files: { 'view.xml': `${nested}<view title="&e10;"/>` } }, /entities expand too far/);
  await refused({ files: { 'view.xml': `${wide}<view>${'<a b="&e;"/>'.repeat(2500)}</view>` } }, /entities expand too far/);
  const many = `<!DOCTYPE x [<!ENTITY e "${'a'.repeat(130)}">]><view>${'&e;'.repeat(20_000)}</view>`;
  await refused({ files: { 'view.xml': many } }, /entities expand too far/);
});

test('an endless loop or a huge output is stopped, and the server carries on', async (t) => {
  const { refused } = await start(t);
  const call = '<xsl:call-template name="again"/>';
  await refused(rule(call, `<xsl:template name="again">${call}</xsl:template>`), /endless loop/);
  await refused(rule('<xsl:value-of select="my:f()"/>', '<func:function name="my:f"><func:result select="my:f()"/></func:function>'), /endless loop/);
  const drawAgain = `<xsl:template name="again"><td:draw use="g">${call}</td:draw></xsl:template>`;
  await refused({ template: svg('<g id="g"/>'), ...rule(call, drawAgain) }, /endless loop/);

  const many = `<xsl:variable name="many" select="str:tokenize(str:padding(1000, 'x'), '')"/>`;
  const loops = (depth, body) => (depth ? `<xsl:for-each select="$many">${loops(depth - 1, body)}</xsl:for-each>` : body);
  await refused(rule(loops(4, ''), many), /took too long and was stopped/);
  await refused(rule(loops(4, `<text>${'x'.repeat(10_000)}</text>`), many), /huge output/);
  await refused(rule(loops(1, '<g/>'.repeat(201)), many), /too large|huge output/);
  await refused(rule(loops(1, `<text>${'x'.repeat(26_000)}</text>`), many), /too large|huge output/);

  const uses = Array.from({ length: 10 }, (_, i) => `<g id="g${i + 1}">${`<use href="#g${i}"/>`.repeat(10)}</g>`);
  await refused({ template: svg(`<rect id="g0"/>${uses.join('')}`) }, /too large/);
  await refused({ template: svg(`<!--${'x'.repeat(16 << 20)}-->`) }, /larger than the limit/);
  await refused({ template: svg(`<image href="${'x'.repeat(11e6)}"/>`) }, /make the embedded image smaller/);
});

test('a filter that is slow on purpose is refused, and is not given to the page', async (t) => {
  const { server, refused } = await start(t);
  const slow = (field) => `${field} matches "^(a|aa)+[^a]"`;
  await refused({ filter: 'text matches "h"' }, /view\.xml:2: .*only on \$name and \$site/);
  await refused({ filter: slow('$name') }, /view\.xml:2: .*simple regular expressions/);
  await refused({ filter: Array(1000).fill('x').join(' or ') }, /view\.xml:2: .*32 tests/);
  const queries = [`history name="q"`, `latest name="q"`].map((start) => `<${start} filter='${slow('$name')}'/>`);
  for (const query of [...queries, `<latest name="q"><until filter='${slow('$name')}'/></latest>`])
    await refused({ queries: query }, /view\.xml:3: .*simple regular expressions/);

  const folders = Array.from({ length: 200 }, (_, i) => writeView({ id: `a${i}`, parent, filter: slow('text') }));
  t.after(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));
  const [{ id }] = await server.indexed();
  const { views } = await server.json(`/api/traces/${id}/views`);
  assert.deepEqual(views.filter((view) => view.origin === 'trace').map((view) => view.filter), Array(20).fill(null));
});

test('indexing a stranger’s state stops at its deadline', async (t) => {
  const events = Array.from({ length: 4000 }, (_, time) => ({ name: 'a', time, fields: { text: 'É'.repeat(2000) } }));
  const slow = writeTrace({ classes: { a: { text: string } }, events });
  for (const id of ['history', 'latest']) {
    // Text beyond ASCII is sought in a copy of each value with its case folded, which is slow.
    const queries = [...'bcdefghijklmnopq'].map((name) => `<${id} name="${name}" filter='${Array(10).fill(`"é${name}"`).join(' or ')}'/>`);
    writeView({ id, parent: join(slow, 'views'), queries: queries.join('') });
  }
  const server = await serve([slow]);
  t.after(server.stop);
  const [{ id }] = await server.indexed();
  const get = async (view) => (await server.get(`/api/traces/${id}/events/3999/views/${view}.svg`)).json();
  for (const { error } of await Promise.all(['history', 'latest'].map(get))) assert.match(error, /narrow its filters/);
});

/** The processor time, in hundredths of a second, of a process and of its children that have ended. */
function ticksOf(pid) {
  const [user, system, ...children] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15).map(Number);
  return { own: user + system, children: children[0] + children[1] };
}

test('time that a render spends waiting for a processor does not count against it', async (t) => {
  const { server, get, refused } = await start(t);
  assert.equal((await get('good')).status, 200);
  const [worker] = renderWorkersOf(server.pid).map(Number);
  const [before, idle] = [ticksOf(server.pid).children, ticksOf(worker).own];
  const many = `<xsl:variable name="many" select="str:tokenize(str:padding(1000, 'x'), '')"/>`;
  const refusal = refused(rule('<xsl:for-each select="$many">'.repeat(4) + '</xsl:for-each>'.repeat(4), many), /took too long/);
  while (ticksOf(worker).own < idle + 3) await setTimeout(5);
  process.kill(worker, 'SIGSTOP');
  await setTimeout(2000);
  process.kill(worker, 'SIGCONT');
  await refusal;
  assert.ok(ticksOf(server.pid).children - before >= 90);
});

test('a worker runs under a system call filter, and is replaced if it is killed while idle', async (t) => {
  const { server, get } = await start(t);
  assert.equal((await get('good')).status, 200);
  const workers = renderWorkersOf(server.pid);
  assert.equal(workers.length, 1);
  const filters = (pid) => Number(/Seccomp_filters:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  assert.equal(filters(workers[0]), filters(server.pid) + 1);
  process.kill(Number(workers[0]), 'SIGKILL');
  while (!readFileSync(`/proc/${workers[0]}/stat`, 'utf8').includes(') Z')) await new Promise(setImmediate);
  assert.match(await (await get('good')).text(), /hello/);
});
