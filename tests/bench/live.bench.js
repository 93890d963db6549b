// From a key in the guest's shell to the picture in Chromium.
import { launch, newPage } from '../support/browser.js';
import { eventually } from '../support/intake.js';
import { recordShell } from '../support/live.js';
import { median, milliseconds } from './measure.js';

export default async function (bench) {
  const [shell, browser] = await Promise.all([recordShell((end) => process.on('exit', end)), launch()]);
  try {
    const page = await newPage(browser);
    await page.goto(`${shell.url}t/pending-1?present=1`);
    await shell.prompted();
    const drawn = () => document.querySelector('#view-main iframe')?.contentDocument?.querySelector('svg')?.textContent;
    const times = [];
    for (let round = 0; round < 10; round++) {
      const name = `note-${round}.txt`;
      shell.type(`exec 7>/tmp/${name}`);
      times.push(await milliseconds(() => eventually(async () => (await page.evaluate(drawn).catch(() => ''))?.includes(name))));
    }
    // The first round waits for the page to load.
    times.shift();
    bench.row({ what: 'guest shell to descriptor tables, median', value: median(times), unit: 'ms', target: '< 1000' });
    bench.row({ what: 'the same, slowest', value: Math.max(...times), unit: 'ms', target: '< 1000' });
  } finally {
    shell.kill();
    await browser.close();
  }
}
