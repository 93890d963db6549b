// Writes small CTF 1.8 traces for tests.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './tracedeck.js';

// A type is { tsdl(name), bytes(value) }.
function integer(bits, signed, base = 10) {
  const text = `integer { size = ${bits}; align = 8; signed = ${signed}; base = ${base}; }`;
  function bytes(value) {
    const buffer = Buffer.alloc(8);
    buffer.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)));
    return buffer.subarray(0, bits / 8);
  }
  return { text, tsdl: (name) => `${text} _${name};`, bytes };
}

export const u8 = integer(8, false);
export const u32 = integer(32, false);
export const s32 = integer(32, true);
export const u64 = integer(64, false);
export const s64 = integer(64, true);
export const hex = integer(64, false, 16);
export const string = {
  tsdl: (name) => `string _${name};`,
  bytes: (value) => Buffer.concat([Buffer.from(value), Buffer.alloc(1)]),
};
export const real = {
  tsdl: (name) => `floating_point { exp_dig = 11; mant_dig = 53; align = 8; } _${name};`,
  bytes: (value) => Buffer.from(Float64Array.of(value).buffer),
};

/** labels maps a name to a value or a range such as '1 ... 5'. */
export function enumeration(labels) {
  const list = Object.entries(labels).map(([label, range]) => `"${label}" = ${range}`);
  return { tsdl: (name) => `enum : ${s32.text} { ${list.join(', ')} } _${name};`, bytes: s32.bytes };
}

export function struct(members) {
  const body = `struct { ${Object.entries(members).map(([name, type]) => type.tsdl(name)).join(' ')} }`;
  const bytes = (value) => Buffer.concat(Object.entries(members).map(([name, type]) => type.bytes(value[name])));
  return { body, tsdl: (name) => `${body} _${name};`, bytes };
}

/** A sequence, after its length field `_NAME_length`. */
export function list(item) {
  return {
    tsdl: (name) => `${u32.tsdl(`_${name}_length`)} ${item.tsdl(`${name}[__${name}_length]`)}`,
    bytes: (items) => Buffer.concat([u32.bytes(items.length), ...items.map(item.bytes)]),
  };
}

/** A value is { option: value }; the tag is the field `NAME_tag`. */
export function variant(options) {
  const names = Object.keys(options);
  const tag = enumeration(Object.fromEntries(names.map((name, i) => [`_${name}`, i])));
  const body = names.map((name) => options[name].tsdl(name)).join(' ');
  return {
    tsdl: (name) => `${tag.tsdl(`${name}_tag`)} variant <_${name}_tag> { ${body} } _${name};`,
    bytes(value) {
      const [[name, chosen]] = Object.entries(value);
      return Buffer.concat([tag.bytes(names.indexOf(name)), options[name].bytes(chosen)]);
    },
  };
}

function metadata({ classes, context, env, uris }) {
  const time = 'integer { size = 64; align = 8; signed = false; map = clock.c.value; }';
  const eventBlocks = Object.entries(classes).map(([name, fields], id) => {
    const uri = uris[name] ? `model.emf.uri = ${JSON.stringify(uris[name])};` : '';
    return `event { name = ${JSON.stringify(name)}; id = ${id}; ${uri} fields := ${struct(fields).body}; };`;
  });
  return `/* CTF 1.8 */
trace { major = 1; minor = 8; uuid = "${randomUUID()}"; byte_order = le;
  packet.header := struct { ${u32.text} magic; }; };
env { ${Object.entries(env).map(([name, value]) => `${name} = ${JSON.stringify(value)};`).join(' ')} };
clock { name = c; freq = 1000000000; };
stream {
  packet.context := struct { ${time} timestamp_begin; ${time} timestamp_end; ${u64.text} content_size;
    ${u64.text} packet_size; ${u64.text} events_discarded; ${u32.text} cpu_id; };
  event.header := struct { ${u32.text} id; ${time} timestamp; };
  ${context ? `event.context := ${struct(context).body};` : ''}
};
${eventBlocks.join('\n')}
`;
}

function packet({ begin, end, lost, cpu }, records) {
  const bits = 8 * records.reduce((size, record) => size + record.length, 48);
  const header = [u32.bytes(0xc1fc1fc1), ...[begin, end, bits, bits, lost].map(u64.bytes), u32.bytes(cpu)];
  return Buffer.concat([...header, ...records]);
}

function stream({ classes, context, packetEvents }, cpu, events) {
  const names = Object.keys(classes);
  const layouts = Object.values(classes).map(struct);
  const contextLayout = struct(context ?? {});
  const packets = [];
  const state = { begin: events[0].time, end: events[0].time, lost: 0, cpu };
  let records = [];
  function flush() {
    packets.push(packet(state, records));
    records = [];
    state.begin = state.end;
  }
  for (const event of events) {
    if (event.lost) {
      flush();
      state.lost += event.lost;
      state.end = event.time;
      flush();
      continue;
    }
    const id = names.indexOf(event.name);
    const parts = [u32.bytes(id), u64.bytes(event.time), contextLayout.bytes(event.context)];
    records.push(Buffer.concat([...parts, layouts[id].bytes(event.fields)]));
    if (event.time > state.end) state.end = event.time;
    if (records.length === packetEvents) flush();
  }
  if (records.length) flush();
  return Buffer.concat(packets);
}

/**
 * Writes a trace with one stream for each CPU, and returns its folder.
 *   classes  { eventName: { fieldName: type } }
 *   events   [{ name, time, cpu, fields, context }], or { lost: count, time, cpu } for a gap
 *   context  { fieldName: type }, on every event
 *   env      the env block;  uris  { eventName: its model.emf.uri }
 */
export function writeTrace({ folder = scratch(), events, ...options }) {
  const description = { env: {}, uris: {}, packetEvents: 1000, ...options };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'metadata'), metadata(description));
  for (const cpu of new Set(events.map((event) => event.cpu ?? 0))) {
    const own = events.filter((event) => (event.cpu ?? 0) === cpu);
    writeFileSync(join(folder, `cpu_${cpu}`), stream(description, cpu, own));
  }
  return folder;
}
