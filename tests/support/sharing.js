// Shared servers, their followers and a reverse proxy, all on loopback.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { renderWorkersOf } from './leftovers.js';
import { serve } from './tracedeck.js';

export const share = (args, options) => serve([...args, '--share', '--listen', '127.0.0.1'], options);

/** Sends exactly these headers, which fetch() would not, and follows no redirect. */
export function ask(url, { body, ...options } = {}, send = request) {
  return new Promise((resolve, reject) => {
    const onResponse = async (response) => {
      const pieces = [];
      for await (const piece of response) pieces.push(piece);
      resolve({ status: response.statusCode, headers: response.headers, body: Buffer.concat(pieces) });
    };
    send(url, options, onResponse).on('error', reject).end(body);
  });
}

export const moveTo = (server, trace, query) => server.asOwner('/api/presenter', { method: 'PUT', body: JSON.stringify({ trace, query }) });

/** A guest's event stream: next() gives the next place, or undefined once the stream has ended. */
export async function follow(server) {
  const asking = request(`${server.url}/api/presenter/moves`, { agent: false, headers: { authorization: `Bearer ${server.token}` } }).end();
  const [response] = await once(asking, 'response');
  // A broken stream just ends. Node 18's reader would throw its error where nothing can catch it.
  const text = response.pipe(new PassThrough());
  for (const each of [asking, response]) each.on('error', () => text.end());
  const lines = createInterface(text)[Symbol.asyncIterator]();
  async function next() {
    for (;;) {
      const { value, done } = await lines.next();
      if (done) return undefined;
      if (value.startsWith('data: ')) return JSON.parse(value.slice('data: '.length));
    }
  }
  return { next, leave: () => asking.destroy() };
}

/** What the server's render workers have read, which grows by an event's $data with each render. */
export function renderedBytes(pid) {
  return renderWorkersOf(pid).reduce((sum, child) => sum + Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${child}/io`, 'utf8'))[1]), 0);
}

/**
 * As nginx is by default: it names the server in Host, and adds nothing that gives it away. Set `target` to the
 * server's URL. `log` has each request's path and Referer.
 */
export async function reverseProxy() {
  const proxy = { target: '', log: [] };
  const listener = createServer((incoming, outgoing) => {
    proxy.log.push(`${incoming.url} ${incoming.headers.referer ?? ''}`);
    const { host, origin } = new URL(proxy.target);
    const onward = request(origin + incoming.url, { method: incoming.method, headers: { ...incoming.headers, host } }, (response) => {
      response.on('error', () => outgoing.destroy()).pipe(outgoing.writeHead(response.statusCode, response.headers));
    });
    onward.on('error', () => (outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end()));
    outgoing.on('close', () => outgoing.writableFinished || onward.destroy());
    incoming.pipe(onward);
  });
  await once(listener.listen(0, '127.0.0.1').unref(), 'listening');
  function stop() {
    listener.close();
    listener.closeAllConnections();
  }
  return Object.assign(proxy, { url: `http://127.0.0.1:${listener.address().port}`, stop });
}
