// Takes the manual's pictures again. Needs a built tracedeck, Chromium and the kernel's source.
import { join } from 'node:path';
import { screenshots } from '../tests/support/browser.js';
import { root, sample, serve } from '../tests/support/tracedeck.js';

const server = await serve([sample('fd-tables')]);
try {
  const [{ id }] = await server.indexed();
  const redirection = new URLSearchParams({ filter: '$name == "do_dup2_return" && fd == 1', limit: 1 });
  const [{ rank }] = (await server.json(`/api/traces/${id}/events?${redirection}`)).events;
  await server.json(`/api/traces/${id}/events/${rank}/source`);
  const path = join(root, 'docs/images/explorer.png');
  await screenshots([{ url: `${server.url}/t/${id}?e=${rank}&view=fd-tables&panes=38,70,45`, path }]);
  console.log(path);
} finally {
  await server.stop();
}
