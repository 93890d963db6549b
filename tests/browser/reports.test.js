// The reports pane, as a user works it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, newPage, settled } from '../support/browser.js';
import { hex, u64, writeTrace } from '../support/ctf.js';
import { sample, serve } from '../support/tracedeck.js';

const allocations = writeTrace({
  env: { domain: 'kernel' },
  classes: { kmem_kmalloc: { call_site: hex, ptr: hex, bytes_alloc: u64 } },
  events: [1, 2, 3].map((ptr) => ({ name: 'kmem_kmalloc', time: 1000 * ptr, fields: { call_site: 16, ptr, bytes_alloc: 1024 } })),
});
const server = await serve([sample('lttng-pipeline'), sample('priority-inversion'), sample('client-server'), allocations, sample('pipe-calls')]);
const [pipeline, inversion, clientServer, memory, calls] = (await server.indexed()).map(({ id }) => `${server.url}/t/${id}`);
const browser = await launch();
const page = await newPage(browser);
after(async () => {
  await browser.close();
  await server.stop();
  assert.deepEqual(page.problems, []);
});

const row = (text) => page.locator('#report-rows tbody tr', { hasText: text }).first();
const chart = (text) => page.locator('#report-chart').getByText(text).first();
const firstRowIs = (text) => page.locator('#report-rows tbody tr:first-child', { hasText: text }).waitFor();
const urlHas = (wanted) => page.waitForURL(({ searchParams }) => Object.entries(wanted).every(([name, value]) => searchParams.get(name) === value));

test('rows sort, show their histogram, and lead to their events, by keyboard too', async () => {
  await page.goto(`${pipeline}?report=syscalls`);
  await firstRowIs('wait4');
  await page.locator('#report-sort-count').press('Enter');
  await firstRowIs('ioctl');
  await page.reload();
  await firstRowIs('ioctl');

  await row('clock_nanosleep').click();
  await urlHas({ e: '7502', row: 'clock_nanosleep', sort: 'count' });
  await page.locator('#match-count', { hasText: /^2\b/ }).waitFor();
  await page.locator('.chart-worst button', { hasText: '201 ms' }).click();
  await urlHas({ lane: 't165', filter: null });

  await row('clock_nanosleep').press('Home');
  await chart('558 cases').waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await urlHas({ filter: '$name == "syscall_entry_newfstatat" || $name == "syscall_exit_newfstatat"' });
});

test('from the longest wait to the thread that caused the inversion', async () => {
  await page.goto(`${inversion}?report=critical-path`);
  await page.getByRole('button', { name: 'Show the longest waits' }).click();
  await page.locator('#report-thread optgroup[label="By name"] option').first().waitFor({ state: 'attached' });
  await page.selectOption('#report-thread', { label: 'control 94' });
  await firstRowIs('futex');
  await row('futex').click();
  await page.getByRole('button', { name: 'Critical path of this wait' }).click();
  await chart('Preempted by compressor 96, 54.8 ms').waitFor();
  await chart('logger 95 has 100.0% of the path').waitFor();
  await page.locator('#timeline').getByText('logger 95').first().waitFor();
  await page.getByRole('button', { name: 'Whole trace', exact: true }).click();
  await firstRowIs('control');
  await page.goBack();
  await firstRowIs('logger');
});

test('the latency form measures between two filters, and says what is wrong with one', async () => {
  await page.goto(`${pipeline}?report=latency`);
  await page.getByRole('button', { name: 'Fork to exit' }).click();
  await chart('6 cases').waitFor();
  await page.fill('#report-stop', '$name ==');
  await page.keyboard.press('Enter');
  await page.locator('#reports [role="alert"]', { hasText: 'stop filter' }).waitFor();
  await page.selectOption('#report-kind', 'memory');
  await page.locator('#reports .message', { hasText: '--probes memory' }).waitFor();
});

test('the graph, the flame graph and the memory chart are drawn, and lead to events', async () => {
  await page.goto(`${clientServer}?report=ipc`);
  await page.locator('.chart-arc text', { hasText: '30 B' }).click();
  await urlHas({ e: '302', filter: '$pid == 103 || $pid == 101' });
  await page.selectOption('#report-kind', 'profile');
  await page.locator('.chart-flame button', { hasText: /^server$/ }).click();
  await urlHas({ frame: 'server' });
  await page.locator('.chart-flame button', { hasText: 'build_index' }).waitFor({ state: 'detached' });
  await chart('compute_answer').waitFor();

  await page.goto(`${memory}?report=memory`);
  await firstRowIs('3 KiB');
  await settled(page);
  await page.locator('.chart-curves').click({ position: { x: 200, y: 20 } });
  await urlHas({ e: '1' });
});

test('a function has the same colour in the flame graph as in the timeline', async () => {
  const { styles } = await server.json(`/api/traces/${calls.split('/').at(-1)}/timeline?lanes=k101,k102&width=8192`);
  const tones = new Map(styles.filter((style) => style?.tone.startsWith('hue-')).map(({ label, tone }) => [label, tone]));
  await page.goto(`${calls}?report=profile`);
  await page.locator('.chart-flame button', { hasText: 'pipe_read' }).waitFor();
  const frames = await page.locator('.chart-flame button').evaluateAll((all) => all.map((each) => [each.textContent, each.style.background]));
  const common = frames.filter(([name]) => tones.has(name));
  assert.ok(common.length >= 5);
  assert.deepEqual(common, common.map(([name]) => [name, `var(--tone-${tones.get(name)})`]));
});
