// A class of 300 follows a presenter. Each follower asks what the page asks after a step.
import { once } from 'node:events';
import { Agent } from 'node:http';
import { connect } from 'node:net';
import { ask, follow, moveTo, renderedBytes, share } from '../support/sharing.js';
import { events, sample } from '../support/tracedeck.js';
import { anonymousMegabytes, median, milliseconds } from './measure.js';

const FOLLOWERS = 300;
const STALLED = 200;
const STEPS = 20; // more than the server keeps pictures
const BROWSER_CONNECTIONS = 5;

function reader(server, token, headers) {
  const agent = new Agent({ keepAlive: true, maxSockets: BROWSER_CONNECTIONS });
  async function get(path) {
    const { status, body } = await ask(server.url + path, { agent, headers: { authorization: `Bearer ${token}`, ...headers } });
    if (status !== 200) throw new Error(`${path}: ${status} ${body}`);
    return body;
  }
  return { get, close: () => agent.destroy() };
}

/** A third each: silent, stuck within the headers, and not reading a large reply. */
async function stall(server, id, number) {
  const { host, hostname, port } = new URL(server.url);
  const socket = connect(port, hostname).on('error', () => {}).pause();
  await once(socket, 'connect');
  const head = `GET /api/traces/${id}/events?limit=10000&summary=1&from=${number} HTTP/1.1\r\nHost: ${host}\r\nAuthorization: Bearer ${server.token}\r\n`;
  socket.write(['', head, `${head}\r\n`][number % 3]);
  return socket;
}

export default async function (bench) {
  const trace = sample('fd-tables');
  const server = await share([trace, sample('lttng-pipeline')]);
  const [{ id }, { id: largeId }] = await server.indexed();
  const ranks = events(trace, '--filter', '$name == "*_return" && fds present').map(({ rank }) => rank).slice(-STEPS);
  const eventPath = (rank) => `/api/traces/${id}/events/${rank}`;
  const picturePath = (rank, theme = 'light') => `${eventPath(rank)}/views/fd-tables.svg?theme=${theme}`;
  const owner = reader(server, server.ownerLink().split('=').at(-1));
  const present = (rank, theme) =>
    Promise.all([moveTo(server, id, `?e=${rank}`), owner.get(eventPath(rank)).then(() => owner.get(picturePath(rank, theme)))]);
  async function presenterMs(theme) {
    const times = [];
    for (const rank of ranks) times.push(await milliseconds(() => present(rank, theme)));
    return median(times);
  }
  await Promise.all([owner.get(`${eventPath(ranks[0])}/source`), owner.get(`${eventPath(ranks[0])}/views/fd-tables.svg`)]);
  const idleBytes = renderedBytes(server.pid);
  const aloneMs = await presenterMs('dark');
  const aloneBytes = renderedBytes(server.pid) - idleBytes;

  const followers = [];
  while (followers.length < FOLLOWERS) {
    const follower = { ...(await follow(server)), ...reader(server, server.token, { 'accept-encoding': 'gzip' }) };
    await Promise.all([follower.next(), ...Array.from({ length: BROWSER_CONNECTIONS }, () => follower.get('/static/theme.css'))]);
    followers.push(follower);
  }
  const stepsMs = [];
  let mostMegabytes = 0;
  for (const rank of ranks) {
    const sources = [];
    async function catchUp({ next, get }) {
      await next();
      await get(eventPath(rank));
      const picture = get(picturePath(rank));
      sources.push(get(`${eventPath(rank)}/source?wait=0`));
      await picture;
    }
    stepsMs.push(await milliseconds(() => Promise.all([present(rank), ...followers.map(catchUp)])));
    await Promise.all(sources);
    mostMegabytes = Math.max(mostMegabytes, anonymousMegabytes(server.pid));
  }
  const renders = (renderedBytes(server.pid) - idleBytes - aloneBytes) / aloneBytes;

  const stalled = await Promise.all(Array.from({ length: STALLED }, (_, number) => stall(server, largeId, number)));
  const watch = setInterval(() => (mostMegabytes = Math.max(mostMegabytes, anonymousMegabytes(server.pid))), 50);
  await followers[0].get(`/api/traces/${largeId}/events?limit=1&summary=1`);
  for (const { leave } of followers) leave();
  const stalledMs = await presenterMs('dark');
  clearInterval(watch);
  for (const socket of stalled) socket.destroy();
  for (const { close } of [owner, ...followers]) close();
  await server.stop();

  const peer = `${aloneMs.toFixed(1)} ms alone`;
  bench.row({ what: `All ${FOLLOWERS} followers have the picture, median step`, value: median(stepsMs), unit: 'ms', target: '<= 500' });
  bench.row({ what: `All ${FOLLOWERS} followers have the picture, worst of ${STEPS} steps`, value: Math.max(...stepsMs), unit: 'ms', target: '<= 500' });
  bench.row({ what: 'Renders for a step, by the bytes that the workers read', value: renders, target: '< 1.1' });
  bench.row({ what: 'Anonymous memory of the server and its workers, peak', value: mostMegabytes, unit: 'MB', target: '< 200' });
  bench.row({ what: `The presenter's step beside ${STALLED} stalled connections`, value: stalledMs / aloneMs, unit: 'times', target: '< 1.5', peer });
}
