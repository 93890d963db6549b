// What becomes of a drawing in a real browser: the tutorial's, other people's, a stranger's and the bundled ones.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { clickInPicture, launch, newPage, settled } from '../support/browser.js';
import { string, writeTrace } from '../support/ctf.js';
import { consoleCommands } from '../support/manual.js';
import { buildFolder, environment, needsShared, output, root, sample, scratch, serve, shared } from '../support/tracedeck.js';
import { svg, writeView, xsl } from '../support/views.js';

const pipeline = sample('lttng-pipeline');

async function openPage(t, options) {
  const browser = await launch();
  t.after(() => browser.close());
  return newPage(browser, options);
}

async function startServer(t, args) {
  const server = await serve(args);
  t.after(server.stop);
  const [{ id }] = await server.indexed();
  return { ...server, explorer: `${server.url}/t/${id}`, events: `/api/traces/${id}/events` };
}

const pictureIn = (page) => page.frameLocator('#view-main iframe');

test('the tutorial works as it is written, and the open page follows each saved file', async (t) => {
  const folder = scratch();
  symlinkSync(join(root, 'samples'), join(folder, 'samples'));
  const env = environment({ PATH: `${buildFolder}:${process.env.PATH}` });
  const page = await openPage(t);

  async function runCommand(command, expected) {
    if (!command.startsWith('tracedeck serve')) {
      return assert.match(execFileSync('sh', ['-c', command], { cwd: folder, env, encoding: 'utf8' }), expected);
    }
    const args = command.split(' ').slice(2).map((word) => (word.startsWith('-') ? word : join(folder, word)));
    await page.goto(`${(await startServer(t, args)).explorer}?e=6814`);
    await pictureIn(page).getByText('10.3 KiB').waitFor();
    assert.equal(await pictureIn(page).getByText('end of input').count(), 0);
    await page.getByRole('tab', { name: 'Reading', selected: true }).waitFor();
    await page.locator('#view-next').click();
    await pictureIn(page).getByText('end of input').waitFor();
  }

  const tutorial = readFileSync(join(root, 'docs/tutorial.md'), 'utf8');
  for (const [, name, before, body] of tutorial.matchAll(/^```\w+(?: file=(\S+))?(?: before=(\S+))?\n(.*?)^```/gms)) {
    const path = name && join(folder, name);
    if (name) writeFileSync(path, before ? readFileSync(path, 'utf8').replace(before, () => body + before) : body);
    else for (const { command, expected } of consoleCommands(body)) await runCommand(command, expected);
  }

  await pictureIn(page).locator('.td-highlight #bar-163[width="1"]').waitFor();
  await clickInPicture(page, pictureIn(page).getByText('sort: 0 B'));
  await page.waitForURL(/e=6435/);
  await page.getByRole('button', { name: 'Show the view’s $data' }).click();
  await page.locator('#view-document').getByText('readers').first().waitFor();
  assert.deepEqual(page.problems, []);
});

/** The share of pixels that differ visibly between two PNGs, and of those in the first that are not white. */
function comparePixels(page, pngs) {
  return page.evaluate(async (encoded) => {
    const [a, b] = await Promise.all(
      encoded.map(async (text) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height).data;
      }),
    );
    let [differing, inked] = [0, 0];
    for (let i = 0; i < a.length; i += 4) {
      differing += [0, 1, 2].some((channel) => Math.abs(a[i + channel] - b[i + channel]) > 24);
      inked += a[i] + a[i + 1] + a[i + 2] < 720;
    }
    return { differing, inked };
  }, pngs.map((png) => png.toString('base64')));
}

test('drawings from five editors look as they do on their own', needsShared, async (t) => {
  const page = await openPage(t, { width: 1700, height: 900 });
  const judge = await page.context().newPage();
  const names = readdirSync(shared('svg'));
  assert.ok(names.length >= 5);
  for (const name of names) {
    const view = join(scratch(), 'view');
    const picture = `${view}.svg`;
    output(['view', 'new', view, '--svg', shared(`svg/${name}`)]);
    output(['render', pipeline, '--view', view, '--event', 0, '--theme', 'dark', '-o', picture]);
    const pngs = [];
    for (const path of [shared(`svg/${name}`), picture]) {
      await page.goto(pathToFileURL(path).href);
      pngs.push(await page.screenshot());
    }
    const { differing, inked } = await comparePixels(judge, pngs);
    assert.ok(inked > 1000 && differing <= inked / 1000, `${name}: ${differing} of ${inked} pixels differ`);
  }
});

test('two views side by side keep their own ids and styles', async (t) => {
  const parent = scratch();
  for (const [id, colour] of [['left', 'rgb(1, 2, 3)'], ['right', 'rgb(4, 5, 6)']])
    writeView({ id, parent, template: svg(`<style>#box, rect { fill: ${colour} !important }</style><rect id="box" width="9" height="9"/>`) });
  const page = await openPage(t);
  await page.goto(`${(await startServer(t, [pipeline, '--views', parent])).explorer}?e=0&view=left&view2=right`);
  const fillIn = (slot) => page.frameLocator(`${slot} iframe`).locator('#box').evaluate((box) => getComputedStyle(box).fill);
  assert.deepEqual([await fillIn('#view-main'), await fillIn('#view-beside')], ['rgb(1, 2, 3)', 'rgb(4, 5, 6)']);
});

function activeContent(url) {
  const run = "console.log('SCRIPT RAN')";
  const html = 'xmlns="http://www.w3.org/1999/xhtml"';
  return `<script>${run}</script><script href="${url}"/><script ${html}>${run}</script>
    <g id="kept" onclick="${run}"><svg onload="${run}"/><image href="none" onerror="${run}"/></g>
    <a href="javascript:${run}" xlink:href="${url}"><set attributeName="href" to="javascript:${run}"/><text y="20">link</text></a>
    <image href="${url}" width="9" height="9"/><image xlink:href=" ${url}" width="9" height="9"/><use href="${url}#a"/>
    <image href="#x" xml:base="${url}" width="9" height="9"/><filter id="f"><feImage href="${url}"/></filter>
    <rect width="9" height="9" filter="url(#f)" fill="url(${url}#a)" mask="URL( '${url}' )" cursor="url(${url}),auto"/>
    <rect width="9" height="9" style="mask-image: \\75 r\\l(${url})"/><rect width="9" height="9" style="mask: image-set('${url}' 1x)"/>
    <style>@import "${url}"; @\\69mport '${url}'; @@import x;import "${url}";</style>
    <style>@font-face { font-family: x; src: u<!-- -->rl(${url}) } text { font-family: x }</style>
    <style>svg { background: u<g/>rl(${url}) }</style>
    <foreignObject y="100" width="90" height="90"><div ${html} style="background: -webkit-image-set('${url}' 1x)">
      <iframe src="${url}"/><img src="${url}" srcset="${url} 1x"/><link rel="stylesheet" href="${url}"/><video poster="${url}"/>
      <meta http-equiv="refresh" content="0;url=${url}"/><table background="${url}"><tr><td>cell</td></tr></table>
      <object data="${url}"/><style>@import "${url}";</style></div></foreignObject><text id="field" y="60">{{text}}</text>`;
}

test('a stranger’s picture runs no script and fetches nothing, in the page, from its address or as a file', async (t) => {
  let connections = 0;
  const listener = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  t.after(() => listener.close());
  const url = `http://127.0.0.1:${listener.address().port}/x`;
  const text = `</text><script>console.log('SCRIPT RAN')</script>`;
  const trace = writeTrace({ classes: { a: { text: string } }, events: [{ name: 'a', time: 1, fields: { text } }] });
  const transform = xsl(`<xsl:output cdata-section-elements="text"/><xsl:template match="/">
    <xsl:processing-instruction name="xml-stylesheet">href="${url}"</xsl:processing-instruction><xsl:apply-templates/></xsl:template>
    <xsl:template match="id('field')"><td:draw/><text><xsl:value-of select="td:field('text')" disable-output-escaping="yes"/></text></xsl:template>`);
  const view = writeView({ parent: join(trace, 'views'), template: svg(activeContent(url)), transform });
  const file = join(scratch(), 'picture.svg');
  output(['render', trace, '--view', 'test', '--event', 0, '-o', file]);
  assert.doesNotMatch(readFileSync(file, 'utf8'), /<script|javascript:| on\w+=/);

  const page = await openPage(t);
  const logged = [];
  page.on('console', (message) => logged.push(message.text()));
  const server = await startServer(t, [trace]);
  await page.goto(`${server.explorer}?e=0`);
  assert.equal(await pictureIn(page).locator('#field').textContent(), text);
  await settled(page);
  for (const address of [`${server.url}${server.events}/0/views/test.svg`, pathToFileURL(file).href]) {
    await page.goto(address, { waitUntil: 'networkidle' });
    await page.getByText('link', { exact: true }).click();
    assert.equal(await page.locator('#kept').count(), 1);
  }
  assert.deepEqual([connections, logged.filter((line) => /SCRIPT RAN|127\.0\.0\.1:\d+\/x/.test(line))], [0, []]);

  // The same drawing, not cleaned, shows that this test can see both.
  await page.goto(pathToFileURL(join(view, 'template.svg')).href).catch(() => {});
  assert.ok(connections > 0 && logged.includes('SCRIPT RAN'));
});

/** Runs in the page: text that is tiny, leaves the picture or lies on other text. */
function findBadText() {
  const paper = document.querySelector('svg').getBoundingClientRect();
  const texts = [...document.querySelectorAll('text')].map((text) => ({ text, box: text.getBoundingClientRect() }));
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isBad = ({ text, box }) =>
    parseFloat(getComputedStyle(text).fontSize) < 12 ||
    box.left < paper.left || box.right > paper.right || box.top < paper.top || box.bottom > paper.bottom ||
    /NaN|\{\{/.test(text.textContent) ||
    texts.some((other) => other.text !== text && overlap(box, other.box));
  return texts.filter((each) => each.box.width > 0 && isBad(each)).map(({ text }) => text.textContent);
}

test('call and context-switch keep their text legible and apart, on every sample', async (t) => {
  const page = await openPage(t);
  const recorded = readdirSync(join(root, 'samples')).map(sample).filter((each) => existsSync(join(each, 'README.md')));
  const server = await serve(recorded);
  t.after(server.stop);
  let seen = 0;
  for (const { id } of await server.indexed()) {
    const { views } = await server.json(`/api/traces/${id}/views`);
    for (const view of views.filter((each) => ['call', 'context-switch'].includes(each.id))) {
      const matches = (await server.json(`/api/traces/${id}/events?limit=10000&filter=${encodeURIComponent(view.filter)}`)).events;
      for (const { rank } of matches.filter((_, i) => i % Math.ceil(matches.length / 8) === 0)) {
        await page.setContent(await (await server.get(`/api/traces/${id}/events/${rank}/views/${view.id}.svg`)).text());
        assert.deepEqual(await page.evaluate(findBadText), [], `${view.id} at ${rank} of ${id}`);
        seen++;
      }
    }
  }
  assert.ok(seen >= 16);
});
