// Reads the messages out of a sequence diagram that came from XMI, as a template or as rendered.
import { unescape } from './views.js';

export function messagesOf(svg) {
  return [...svg.matchAll(/<g id="m\d+"([^>]*)>(.*?)<\/g>/gs)].map(([, attributes, content]) => ({
    name: unescape(/data-name="([^"]*)"/.exec(attributes)?.[1] ?? ''),
    kind: /uml-(call|signal|reply|create|destroy)/.exec(attributes)[1],
    state: /uml-(past|current|future)/.exec(attributes)?.[1],
    rank: Number(/data-rank="(\d+)"/.exec(attributes)?.[1]),
    y: Number(/ d="M\S+ ([\d.]+)/.exec(content)[1]),
    text: unescape(/<text.*<\/text>/s.exec(content)[0].replace(/<[^>]*>/g, '')),
  }));
}
