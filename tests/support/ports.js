// Loopback ports for servers that cannot be left to choose their own.
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Below the range from which the kernel hands out ports, so that no other test is given one of them meanwhile. */
const [FIRST, BLOCK, BLOCKS] = [20_000, 8, 1500];

async function isFree(port) {
  const server = createServer().listen(port, '127.0.0.1');
  return once(server, 'listening').then(() => once(server.close(), 'close')).then(() => true, () => false);
}

export async function freePorts(count) {
  const ports = [];
  for (let port = FIRST + BLOCK * (process.pid % BLOCKS); ports.length < count; port++) if (await isFree(port)) ports.push(port);
  return ports;
}
