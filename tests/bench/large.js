// What the benchmarks of the simulated trace share.
import assert from 'node:assert/strict';
import { Agent, get } from 'node:http';
import { serve } from '../support/tracedeck.js';
import { bringIntoMemory, milliseconds } from './measure.js';

/** A server that has indexed the large trace and the kernel's source. Call server.stop() when done. */
export async function serveLarge(bench) {
  const known = bench.largeTrace();
  const server = await serve([known.trace], { env: { XDG_CACHE_HOME: known.cache } });
  const [{ id }] = await server.indexed();
  const api = `/api/traces/${id}`;
  await server.json(`${api}/events/${known.events >> 1}/source`);
  bringIntoMemory(known.cache);
  return { server, id, api, known };
}

const agent = new Agent({ keepAlive: true });

/** Until the last byte of a reply that must succeed. Node's fetch() would add more than a quick request takes. */
export function requestMs(server, path) {
  const receive = (resolve, reject) =>
    get(server.url + path, { agent }, (response) => response.on('end', () => resolve(response.statusCode)).resume()).on('error', reject);
  return milliseconds(async () => assert.equal(await new Promise(receive), 200, path));
}
