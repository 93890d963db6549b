// Reads the messages out of a sequence diagram that came from XMI, as a template or as rendered.
const entities = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const decode = (text) => text.replace(/&(\w+);/g, (_, name) => entities[name]);

export function messagesOf(svg) {
  return [...svg.matchAll(/<g id="m\d+"([^>]*)>(.*?)<\/g>/gs)].map(([, attributes, content]) => ({
    name: decode(/data-name="([^"]*)"/.exec(attributes)?.[1] ?? ''),
    kind: /uml-(call|signal|reply|create|destroy)/.exec(attributes)[1],
    state: /uml-(past|current|future)/.exec(attributes)?.[1],
    rank: Number(/data-rank="(\d+)"/.exec(attributes)?.[1]),
    y: Number(/ d="M\S+ ([\d.]+)/.exec(content)[1]),
    text: decode(/<text.*<\/text>/s.exec(content)[0].replace(/<[^>]*>/g, '')),
  }));
}
