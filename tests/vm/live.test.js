// record --serve, with a guest's interactive shell.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { launch, newPage } from '../support/browser.js';
import { eventually } from '../support/intake.js';
import { recordShell } from '../support/live.js';
import { events, refuses, scratch } from '../support/tracedeck.js';

test('what is typed in the guest changes the descriptor tables, and the trace stays on show', async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const shell = await recordShell((end) => t.after(end));
  const page = await newPage(browser, { width: 1024, height: 768, reducedMotion: 'reduce' });
  const json = async (path) => (await fetch(`${shell.url}api/traces${path}`)).json();
  const shows = (text) => page.frameLocator('#view-main iframe').getByText(text).first().waitFor();
  await shell.prompted();
  const { id } = await eventually(async () => (await json('')).traces.find(({ phase }) => phase !== 'waiting'));
  await page.goto(`${shell.url}t/${id}?present=1`);
  shell.type('exec 7</etc/passwd');
  await shows('passwd');
  const early = (await json(`/${id}/events?limit=1000`)).events;
  shell.type('exec 8</etc/group');
  await shows('group');

  shell.type('exit');
  await eventually(async () => (await json(`/${id}`)).state === 'ready');
  const recorded = events(shell.folder);
  const [summary, first] = [await json(`/${id}`), await json(`/${id}/events?limit=${early.length}`)];
  assert.deepEqual([summary.live, summary.events, first.events], [false, recorded.length, early]);
  assert.equal(await shell.interrupt(), 0);
  await assert.rejects(fetch(shell.url));
  assert.deepEqual(page.problems, []);
});

test('closing the terminal ends the recording and its server', async (t) => {
  const shell = await recordShell((end) => t.after(end));
  await shell.prompted();
  shell.kill();
  await eventually(() => fetch(shell.url).then((response) => response.body.cancel(), () => true), 'the server to end');
  assert.equal(events(shell.folder, '--filter', '$name == "tracedeck_stop"').length, 1);
});

test('a mistake in the options for serving ends record before it begins', () => {
  const record = ['record', '--vm', '-o', join(scratch(), 't')];
  refuses([...record, '--port', '0', '--', 'true'], 2, /the options for serving need --serve/);
  refuses([...record, '--serve', '--port', 'x', '--', 'true'], 2, /--port takes a whole number/);
});
