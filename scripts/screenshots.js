// Takes the manual's pictures again. Needs a built tracedeck, Chromium and the kernel's source.
import { join } from 'node:path';
import { screenshots } from '../tests/support/browser.js';
import { ownData } from '../tests/support/tours.js';
import { root, sample, serve } from '../tests/support/tracedeck.js';

const server = await serve(['fd-tables', 'lttng-pipeline', 'client-server', 'pipe-ring'].map(sample), ownData());

async function redirection({ id }) {
  const query = new URLSearchParams({ filter: '$name == "do_dup2_return" && fd == 1', limit: 1 });
  const [{ rank }] = (await server.json(`/api/traces/${id}/events?${query}`)).events;
  await server.json(`/api/traces/${id}/events/${rank}/source`);
  return `${id}?e=${rank}&view=fd-tables&panes=38,70,45`;
}

function busyLanes({ id, begin }) {
  const at = (sinceMs) => BigInt(begin) + BigInt(sinceMs * 1e6);
  return `${id}?e=6108&timeline=66&range=${at(265)}_${at(520)}&selection=${at(405)}_${at(460)}&lane=t163`;
}

async function longestWait({ id }) {
  const [{ rank, begin, duration_ns: durationNs }] = (await server.json(`/api/traces/${id}/reports/blocking?tid=101`)).rows;
  const span = (roomNs) => `${BigInt(begin) - roomNs}_${BigInt(begin) + BigInt(durationNs) + roomNs}`;
  const lanes = `timeline=52&lanes=client,server,indexer&lane=t101&range=${span(30_000_000n)}&item=${span(0n)}`;
  return `${id}?e=${rank}&${lanes}&selection=${span(0n)}&report=critical-path&tid=101`;
}

try {
  const [tables, pipeline, clientServer, pipe] = await server.indexed();
  const shots = [
    ['explorer', await redirection(tables), 1440, 900],
    ['timeline', busyLanes(pipeline), 1440, 720],
    ['finding', await longestWait(clientServer), 1440, 660],
    ['projector', `${pipe.id}?e=279&view=pipe-ring&present=1&tour=how-a-pipe-works&stop=7`, 1024, 768],
  ].map(([name, link, width, height]) => ({ url: `${server.url}/t/${link}`, path: join(root, `docs/images/${name}.png`), width, height }));
  await screenshots(shots);
  for (const { path } of shots) console.log(path);
} finally {
  await server.stop();
}
