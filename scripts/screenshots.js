// Takes the manual's pictures again. Needs a built tracedeck, Chromium and the kernel's source.
import { join } from 'node:path';
import { screenshots } from '../tests/support/browser.js';
import { root, sample, serve } from '../tests/support/tracedeck.js';

const server = await serve([sample('fd-tables'), sample('lttng-pipeline')]);
try {
  const [{ id }, pipeline] = await server.indexed();
  const redirection = new URLSearchParams({ filter: '$name == "do_dup2_return" && fd == 1', limit: 1 });
  const [{ rank }] = (await server.json(`/api/traces/${id}/events?${redirection}`)).events;
  await server.json(`/api/traces/${id}/events/${rank}/source`);
  const at = (sinceMs) => BigInt(pipeline.begin) + BigInt(sinceMs * 1e6);
  const lanes = `e=6108&timeline=66&range=${at(265)}_${at(520)}&selection=${at(405)}_${at(460)}&lane=t163`;
  const shots = [
    ['explorer', `${id}?e=${rank}&view=fd-tables&panes=38,70,45`, 900],
    ['timeline', `${pipeline.id}?${lanes}`, 720],
  ].map(([name, link, height]) => ({ url: `${server.url}/t/${link}`, path: join(root, `docs/images/${name}.png`), height }));
  await screenshots(shots);
  for (const { path } of shots) console.log(path);
} finally {
  await server.stop();
}
