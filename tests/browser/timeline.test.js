// The timeline, used by mouse, keys and fingers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { settled } from '../support/browser.js';
import { u32, writeTrace } from '../support/ctf.js';
import { writeFiles } from '../support/files.js';
import { counting, listedWhen, regrow } from '../support/intake.js';
import { switchTo, write } from '../support/system.js';
import { sample } from '../support/tracedeck.js';
import { enter, isSelected, kitchenTrace, press, query, reaches, session } from './fixtures.js';

const lane = (page, name) => page.getByRole('treeitem', { name, exact: true }).first();
const status = (page) => page.locator('#timeline-status');

/** A span of the URL, once the page is at rest. */
async function span(page, name) {
  await settled(page);
  return query(page)[name]?.split('_').map(BigInt);
}

/** A place in the window: in a lane, at a fraction of its width. */
async function spot(page, name, fraction) {
  await lane(page, name).waitFor();
  await settled(page);
  const [label, canvas] = await Promise.all([
    lane(page, name).boundingBox(),
    page.locator('#lanes-canvas').boundingBox(),
  ]);
  return [Math.round(canvas.x + fraction * canvas.width), label.y + 5];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

/** The colour that the canvas has at a place in the window. */
function colourAt(page, [x, y]) {
  return page.locator('#lanes-canvas').evaluate(
    (canvas, at) => {
      const { left, top } = canvas.getBoundingClientRect();
      const dots = [at.x - left, at.y - top].map((px) => px * devicePixelRatio);
      const [...channels] = canvas.getContext('2d').getImageData(...dots, 1, 1).data;
      return channels.slice(0, 3).reduce((text, byte) => text + byte.toString(16).padStart(2, '0'), '#');
    },
    { x, y },
  );
}

const variable = (page, name) =>
  page.evaluate((property) => getComputedStyle(document.body).getPropertyValue(property), `--${name}`);

const near = (actual, expected, slack) =>
  assert.ok(Math.abs(Number(actual - expected)) <= slack, `${actual} is not within ${slack} of ${expected}`);

test('a wait is found, explained, measured and marked, and the link shows the same', async (t) => {
  const { open, server, traces } = await session(t, [sample('lttng-pipeline')]);
  const page = await open('?e=7502');
  await page.getByLabel('Find lanes').fill('165');
  const { begin, end } = traces[0];
  const { time } = await server.json(`/api/traces/${traces[0].id}/events/7502`);
  const fraction = (Number(BigInt(time) - BigInt(begin)) + 50e6) / Number(BigInt(end) - BigInt(begin));
  const asleep = await spot(page, 'sleep 165', fraction);
  await page.mouse.move(...asleep);
  await page.getByRole('tooltip').getByText('clock_nanosleep').first().waitFor();

  await page.mouse.click(...asleep);
  await status(page).getByRole('button', { name: 'Critical path' }).waitFor();
  const [from, to] = await span(page, 'item');
  near(to - from, 200_500_000n, 700_000);
  assert.match(await page.locator('#details-title').innerText(), /^sched_switch/);

  await press(page, 'Enter', 'm', 'f');
  assert.deepEqual(await span(page, 'selection'), [from, to]);
  assert.deepEqual(await span(page, 'marks'), [from, to]);
  const range = await span(page, 'range');
  assert.ok(range[0] < from && to < range[1] && range[1] - range[0] < 2n * (to - from));

  await page.mouse.move(0, 0);
  await settled(page);
  const drawing = (of) => of.locator('#lanes-canvas').evaluate((canvas) => canvas.toDataURL());
  const copy = await open(page.url());
  await spot(copy, 'sleep 165', 0);
  assert.equal(await status(copy).innerText(), await status(page).innerText());
  assert.ok((await drawing(copy)) === (await drawing(page)), 'the link draws the same picture');

  await press(page, '.');
  assert.equal((await span(page, 'item'))[0], to);
  await press(page, 'Escape', 'Escape', 'f');
  assert.equal(await span(page, 'range'), undefined);

  await page.getByLabel('Find lanes').fill('160');
  await page.mouse.click(...(await spot(page, 'bash 160', fraction)));
  await status(page).getByRole('button', { name: 'Go to sleep 165' }).waitFor();
  await status(page).getByRole('button', { name: 'Critical path' }).click();
  await page.getByRole('treeitem', { name: /^sleep 165 \d+\.\d%$/ }).waitFor();
});

test('keys go by their place; the wheel keeps the time under it; a drag measures; the table leads', async (t) => {
  const page = await (await session(t, [kitchenTrace()])).open('?e=1500&timeline=44&lanes=idle');
  const tapKey = (code, key) =>
    page.evaluate(
      (init) => {
        for (const type of ['keydown', 'keyup'])
          document.body.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true }));
      },
      { code, key },
    );
  await tapKey('KeyW', 'z');
  const zoomedIn = await span(page, 'range');
  assert.ok(zoomedIn[0] > 1.1e9 && zoomedIn[1] < 3.9e9);
  await tapKey('KeyA', 'q');
  const panned = await span(page, 'range');
  assert.ok(panned[0] < zoomedIn[0]);
  near(panned[1] - panned[0], zoomedIn[1] - zoomedIn[0], 1);
  await page.keyboard.down('s');
  await page.waitForFunction(() => !location.search.includes('range'));
  await page.keyboard.up('s');

  await page.mouse.move(...(await spot(page, 'idle', 0.25)));
  await page.mouse.wheel(0, -150);
  await page.waitForURL(/range=/);
  const [begin, end] = await span(page, 'range');
  near(begin + (end - begin) / 4n, 1_749_750_000n, 3e6);

  await drag(page, await spot(page, 'idle', 0.25), await spot(page, 'idle', 0.5));
  const [from, to] = await span(page, 'selection');
  near(to - from, (end - begin) / 4n, 3e6);
  const [first, last] = [Math.ceil(Number(from) / 1e6) - 1000, Math.floor(Number(to) / 1e6) - 1000];
  await isSelected(page, first);
  await status(page)
    .getByRole('button', { name: `${last - first + 1} events` })
    .waitFor();

  await enter(page, 'Go to a rank or time', '2900');
  await isSelected(page, 2900);
  assert.ok((await span(page, 'range'))[1] > 3.9e9);
});

test('the filter dims, a field is plotted, and lanes are sharp in either theme', async (t) => {
  const { open } = await session(t, [kitchenTrace(7)]);
  const page = await open('?e=0&timeline=44&lanes=pour', { deviceScaleFactor: 2 });
  const [x, y] = await spot(page, 'pour_entry', 0);
  const lastTick = [(await spot(page, 'pour_entry', 1))[0] - 1, y];
  const canvas = await page.locator('#lanes-canvas').evaluate(({ width, clientWidth }) => width / clientWidth);
  assert.equal(canvas, 2);
  assert.equal(await colourAt(page, lastTick), await variable(page, 'tone-event'));
  assert.equal(await colourAt(page, [x + 40, y]), await variable(page, 'background'));
  await press(page, 't');
  await settled(page);
  assert.equal(await colourAt(page, lastTick), await variable(page, 'tone-event'));
  await enter(page, 'Filter', 'n < 6');
  await settled(page);
  assert.notEqual(await colourAt(page, lastTick), await variable(page, 'tone-event'));

  await page.getByRole('button', { name: 'Plot n in the timeline' }).click();
  await page.mouse.move(...(await spot(page, 'n pour_entry', 0.7)));
  await page.getByRole('tooltip').getByText('3', { exact: true }).waitFor();
  await page.getByRole('button', { name: 'Plot a field' }).click();
  await page.keyboard.type('lef');
  await press(page, 'Enter');
  await lane(page, 'left idle').waitFor();
  await page.getByRole('button', { name: 'Unpin n pour_entry' }).click();
  assert.match(query(page).pins, /^[^,]*left$/);
});

test('thousands of lanes are scrolled, searched, pinned and folded by keys alone', async (t) => {
  const story = Array.from({ length: 3000 }, (_, i) => switchTo(1000 + i, 1001 + i, 1));
  const { open } = await session(t, [write(story)]);
  const page = await open('?e=0&timeline=0');
  await press(page, 'l');
  await lane(page, 'CPU 0').waitFor();
  await press(page, '/');
  await page.keyboard.type('3500');
  await press(page, 'Enter', 'k', '/', 'Escape');
  await settled(page);
  assert.equal(query(page).pins, 't3500');

  await page.locator('#lanes').evaluate((lanes) => (lanes.scrollTop = 20_000));
  await page.waitForURL(/top=t199\d/);
  const names = async (of) => (
    await settled(of),
    of.getByRole('treeitem').evaluateAll((all) => all.map((item) => item.ariaLabel))
  );
  const shown = await names(page);
  assert.ok(shown.length < 30 && shown[0] === 't 3500' && !shown.includes('CPU 0'), String(shown));
  const copy = await open(page.url());
  await lane(copy, shown[1]).waitFor();
  assert.deepEqual(await names(copy), shown);

  await press(page, 'Home', 'ArrowDown', 'ArrowLeft');
  await page.getByRole('treeitem', { name: 'CPUs', expanded: false }).waitFor();
  assert.equal(await lane(page, 'CPU 0').count(), 0);
  assert.equal(query(page).e, '0', 'the arrows did not move the table');
});

test('on a phone, fingers pinch and pan, and every pane is a tap away', async (t) => {
  const { open } = await session(t, [kitchenTrace()]);
  const page = await open('?e=0&timeline=44&lanes=idle', { width: 390, height: 760, hasTouch: true, isMobile: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  for (const name of ['Source', 'Timeline']) {
    await page.getByRole('navigation', { name: 'Panes' }).getByRole('button', { name }).tap();
    await page.locator('#pane-links .in-sight', { hasText: name }).waitFor();
  }

  const [x, y] = await spot(page, 'idle', 0.5);
  const devtools = await page.context().newCDPSession(page);
  async function swipe(...stages) {
    for (const [index, offsets] of [...stages, []].entries()) {
      const type = index === 0 ? 'touchStart' : offsets.length ? 'touchMove' : 'touchEnd';
      await devtools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: offsets.map((offset, id) => ({ x: x + offset, y, id })),
      });
    }
  }
  await swipe([-20, 20], [-50, 50], [-80, 80]);
  await page.waitForURL(/range=/);
  const [begin, end] = await span(page, 'range');
  near(end - begin, 750_000_000n, 2e7);
  await swipe([60], [20], [-60]);
  assert.ok((await span(page, 'range'))[0] > begin);
});

test('keys walk a flame chart, and the overview moves the range', async (t) => {
  const { open, traces } = await session(t, [sample('pipe-calls')]);
  const page = await open('?e=0&max=timeline&lanes=101');
  await page.mouse.click(...(await spot(page, 'Calls', 0.3)));
  const outlines = (name) => status(page).getByText(name, { exact: true }).waitFor();
  await outlines('ksys_read');
  for (const [key, name] of [
    ['ArrowDown', 'vfs_read'],
    ['ArrowDown', 'pipe_read'],
    ['ArrowUp', 'vfs_read'],
    ['ArrowUp', 'ksys_read'],
  ]) {
    await press(page, key);
    await outlines(name);
  }
  const [readBegin] = await span(page, 'item');
  await press(page, 'Shift+ArrowRight');
  await page.waitForURL(/selection=/);
  assert.ok((await span(page, 'item'))[0] > readBegin);
  assert.deepEqual(await span(page, 'selection'), [readBegin, (await span(page, 'item'))[1]]);

  const { x, y, width } = await page.locator('#overview canvas').boundingBox();
  const [begin, quarterNs] = [BigInt(traces[0].begin), (BigInt(traces[0].end) - BigInt(traces[0].begin)) / 4n];
  for (const [from, to, quarters] of [
    [0.25, 0.5, 1n],
    [0.375, 0.625, 2n],
  ]) {
    await drag(page, [x + from * width, y + 9], [x + to * width, y + 9]);
    const range = await span(page, 'range');
    near(range[0] - begin, quarters * quarterNs, 1e6);
    near(range[1] - range[0], quarterNs, 1e6);
  }
});

test('a declared lane has its colours and legend, and a loss is marked', async (t) => {
  const at = (seconds, state) => ({ name: 'power_cpu_frequency', time: seconds * 1e9, fields: { state, cpu_id: 3 } });
  const trace = writeTrace({
    classes: { power_cpu_frequency: { state: u32, cpu_id: u32 } },
    events: [at(1, 800_000), at(2, 2_400_000), at(3, 800_000), { lost: 12, time: 4e9 }, at(5, 800_000)],
  });
  const page = await (await session(t, [trace])).open('?e=0');
  assert.equal(await colourAt(page, await spot(page, 'CPU 3', 0.2)), '#9ecae1');
  const [x, y] = await spot(page, 'CPU 3', 0.45);
  assert.equal(await colourAt(page, [x, y]), '#fdd069');
  assert.match(await page.getByRole('list', { name: 'Legend' }).innerText(), /Under 1 GHz\s+2 to 3 GHz.*Lost events/s);
  const { width, height } = await page.locator('#overview').boundingBox();
  await page.locator('#overview').hover({ position: { x: 0.6 * width, y: height / 2 } });
  await page.getByRole('tooltip').getByText('12 events lost').waitFor();
});

test('the timeline grows with a live trace, and holds still once it is moved', async (t) => {
  const { folder, grow } = regrow(counting(30, { stepNs: 1e8, packetEvents: 10 }));
  grow();
  const ready = async (server) => [await listedWhen(server, ({ events }) => events >= 10)];
  const page = await (await session(t, ['--follow', folder], { ready })).open('');
  await reaches(page, { e: '9' });
  await page.getByText('900 ms shown').waitFor();
  await page.getByRole('button', { name: 'Show less time' }).click();
  await reaches(page, { range: '450000000_900000000' });
  grow();
  await reaches(page, { range: '1450000000_1900000000' });
  await press(page, 'a');
  await page.getByRole('button', { name: 'Go live' }).waitFor();
  grow();
  await page.getByText('30 events').waitFor();
  assert.ok(Number(query(page).range.split('_')[1]) <= 1.9e9);
});

test('a lesson and a picture open with the timeline folded, a kernel trace on its processes, and no clock gives none', async (t) => {
  const clockless = writeFiles({
    metadata: '/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; }; event { name = say; fields := struct { string text; }; };',
    stream: 'one\0two\0',
  });
  const { open, server, traces } = await session(t, [sample('fd-tables'), sample('client-server'), clockless]);
  const [lesson, kernel, plain] = traces.map(({ id }) => `${server.url}/t/${id}`);
  const page = await open(lesson);
  async function isFolded() {
    await settled(page);
    assert.equal(await page.getByRole('tree').isVisible(), false);
    assert.ok((await page.locator('#view').boundingBox()).height > 440);
  }
  await isFolded();
  await page.goto(`${kernel}?e=421&view=task-states`);
  await isFolded();
  await page.goto(kernel);
  await reaches(page, { e: '103', view: 'process-tree' });

  await page.goto(`${plain}?timeline=44&range=1_5&selection=2_3`);
  await isSelected(page, 0);
  await press(page, 'w', 'f', 'm', 'l');
  assert.equal(await page.locator('#timeline').isVisible(), false);
});
