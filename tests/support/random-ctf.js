// Seeded random traces: one set of streams, described both in TSDL and in CTF 2, and the events that they hold.
import { seeded } from './tracedeck.js';

/** Writes a packet bit by bit. */
export class Bits {
  bytes = [];
  at = 0;

  align(bits) {
    this.at = Math.ceil(this.at / bits) * bits;
  }

  put(value, size, big = false) {
    for (let i = 0; i < size; i++, this.at++) {
      const bit = Number((BigInt(value) >> BigInt(big ? size - 1 - i : i)) & 1n);
      this.bytes[this.at >> 3] = (this.bytes[this.at >> 3] ?? 0) | (bit << (big ? 7 - (this.at & 7) : this.at & 7));
    }
  }

  putBytes(bytes) {
    this.align(8);
    for (const byte of bytes) this.put(byte, 8);
  }

  buffer(size = Math.ceil(this.at / 8)) {
    return Buffer.from(Array.from({ length: size }, (_, i) => this.bytes[i] ?? 0));
  }
}

export const ctf2 = (...fragments) => fragments.map((fragment) => `\x1e${JSON.stringify(fragment)}\n`).join('');

const shown = (value) => (value > -(2n ** 53n) && value < 2n ** 53n ? Number(value) : String(value));
const byteOrder = (big) => (big ? 'big-endian' : 'little-endian');

// A type is { tsdl(name), json, align, write(bits) }. write() picks a value, and returns it as tracedeck shows it.
function integer({ size, align = 8, big, signed = false, base = 10, role, clock }, next) {
  const map = clock ? 'map = clock.c.value;' : '';
  const text = `integer { size = ${size}; align = ${align}; signed = ${signed}; base = ${base}; byte_order = ${big ? 'be' : 'le'}; ${map} }`;
  const json = { type: `fixed-length-${signed ? '' : 'un'}signed-integer`, length: size, alignment: align, 'byte-order': byteOrder(big) };
  function write(bits) {
    const value = signed ? BigInt.asIntN(size, BigInt(next())) : BigInt.asUintN(size, BigInt(next()));
    bits.align(align);
    bits.put(value, size, big);
    return shown(value);
  }
  return { text, tsdl: (name) => `${text} ${name}`, json: { ...json, 'preferred-display-base': base, roles: role && [role] }, align, write };
}

function enumeration(number, labels) {
  const list = labels.map(([name, low, high]) => `${name} = ${low} ... ${high}`).join(', ');
  const mappings = {};
  for (const [name, low, high] of labels) (mappings[name] ??= []).push([low, high]);
  function write(bits) {
    const value = number.write(bits);
    return { value, labels: Object.keys(mappings).sort().filter((name) => mappings[name].some(([low, high]) => value >= low && value <= high)) };
  }
  return { ...number, tsdl: (name) => `enum : ${number.text} { ${list} } ${name}`, json: { ...number.json, mappings }, write };
}

function struct(members, least = 1) {
  const body = `struct { ${members.map(([name, type]) => `${type.tsdl(`_${name}`)};`).join(' ')} } align(${least})`;
  const align = Math.max(least, ...members.map(([, type]) => type.align));
  const json = { type: 'structure', 'minimum-alignment': least, 'member-classes': members.map(([name, type]) => ({ name, 'field-class': type.json })) };
  function write(bits) {
    bits.align(align);
    return Object.fromEntries(members.map(([name, type]) => [name, type.write(bits)]));
  }
  return { body, tsdl: (name) => `${body} ${name}`, json, align, write };
}

/** options is [name, low, high, type] for each; selected() gives the value of the field named tag. */
function variant(tag, options, selected) {
  const body = options.map(([name, , , type]) => `${type.tsdl(name)};`).join(' ');
  const listed = options.map(([name, low, high, type]) => ({ name, 'selector-field-ranges': [[low, high]], 'field-class': type.json }));
  function write(bits) {
    const [name, , , type] = options.find(([, low, high]) => selected() >= low && selected() <= high);
    return { [name]: type.write(bits) };
  }
  return { tsdl: (name) => `variant <_${tag}> { ${body} } ${name}`, json: { type: 'variant', 'selector-field-location': { path: [tag] }, options: listed }, align: 1, write };
}

/** length is a number, or [the name of its field, a function that gives its value]. With no item, it is text. */
function sized(length, item, text) {
  const fixed = typeof length === 'number';
  const size = fixed ? { length } : { 'length-field-location': { path: [length[0]] } };
  const type = `${fixed ? 'static' : 'dynamic'}-length-${item ? 'array' : 'string'}`;
  const element = item ?? { tsdl: (name) => `integer { size = 8; encoding = UTF8; } ${name}`, align: 8 };
  function write(bits) {
    const count = fixed ? length : length[1]();
    bits.align(element.align);
    if (item) return Array.from({ length: count }, () => item.write(bits));
    const value = text().slice(0, count);
    bits.putBytes(Buffer.from(`${value}\0`.padEnd(count, '?').slice(0, count)));
    return value;
  }
  const tsdl = (name) => element.tsdl(`${name}[${fixed ? length : `_${length[0]}`}]`);
  return { tsdl, json: { type, ...size, 'element-field-class': item?.json }, align: element.align, write };
}

class Types {
  names = 0;

  constructor(random, big) {
    Object.assign(this, { random, big });
  }

  pick = (...choices) => choices[this.random(choices.length)];
  text = () => Array.from({ length: this.pick(0, 3, 15, 16, 17, 40, 200) }, () => this.pick(...'abc /')).join('');
  bits = () => ((BigInt(this.random(2 ** 32)) << 32n) | BigInt(this.random(2 ** 32))) >> BigInt(this.random(64));

  integer(plain, next = () => this.pick(1n, -1n) * this.bits(), traits = {}) {
    const whole = plain || this.random(2);
    const size = whole ? this.pick(8, 16, 32, 64) : 4 + this.random(61);
    const align = whole ? this.pick(8, 8, size) : this.pick(1, 1, 2, 8, 32);
    const big = whole && !plain ? this.pick(true, false) : this.big;
    return integer({ size, align, big, signed: this.pick(true, false), base: this.pick(2, 8, 10, 16), ...traits }, next);
  }

  real() {
    const single = this.pick(true, false);
    const text = `floating_point { exp_dig = ${single ? 8 : 11}; mant_dig = ${single ? 24 : 53}; align = 8; }`;
    const write = (bits) => {
      const value = (this.random(2e6) - 1e6) / 64;
      const bytes = Buffer.from((single ? Float32Array : Float64Array).of(value).buffer);
      bits.putBytes(this.big ? bytes.reverse() : bytes);
      return value;
    };
    const json = { type: 'fixed-length-floating-point-number', length: single ? 32 : 64, alignment: 8, 'byte-order': byteOrder(this.big) };
    return { tsdl: (name) => `${text} ${name}`, json, align: 8, write };
  }

  string() {
    const write = (bits) => {
      const value = this.text();
      bits.putBytes(Buffer.from(`${value}\0`));
      return value;
    };
    return { tsdl: (name) => `string ${name}`, json: { type: 'null-terminated-string' }, align: 8, write };
  }

  /** A type that needs no other field. */
  lone(depth, plain) {
    const labels = [['low', 0, 2], ['odd', 1, 1], ['low', 5, 5], ['odd', 3, 3]];
    const simple = [() => this.integer(plain), () => this.integer(plain), () => this.string(), () => sized(this.random(20), null, this.text)];
    const other = [() => this.real(), () => enumeration(this.integer(plain, () => this.random(8)), labels)];
    const nested = [() => this.struct(depth - 1), () => sized(this.random(4), this.lone(depth - 1))];
    return this.pick(...simple, ...(plain ? [] : other), ...(plain || depth <= 0 ? [] : nested))();
  }

  /** One member, or a length or selector and then what depends on it. */
  members(depth, plain) {
    const [name, first] = [`f${this.names++}`, `n${this.names++}`];
    const kind = plain || depth <= 0 ? 'lone' : this.pick('lone', 'lone', 'lone', 'list', 'text', 'variant');
    if (kind === 'lone') return [[name, this.lone(depth, plain)]];
    let value;
    const number = this.integer(false, () => (value = this.random(6)), { signed: false });
    if (kind !== 'variant') return [[first, number], [name, sized([first, () => value], kind === 'list' ? this.lone(depth - 1) : null, this.text)]];
    const options = [['a', 0, 0], ['b', 1, 3], ['c', 4, 5]].map((option) => [...option, this.lone(depth - 1)]);
    return [[first, enumeration(number, options)], [name, variant(first, options, () => value)]];
  }

  struct(depth, plain, count = 1 + this.random(5)) {
    return struct(Array.from({ length: count }, () => this.members(depth, plain)).flat(), this.pick(1, 1, 8, 64));
  }
}

/** LTTng's two headers, or a simple one. now is { id, clock, last }. */
function eventHeader(types, now) {
  const { big } = types;
  const id = (size, align, next) => integer({ size, align, big, role: 'event-record-class-id' }, next);
  const time = (size, align) => ['timestamp', integer({ size, align, big, role: 'default-clock-timestamp', clock: true }, () => now.clock)];
  const [idBits, timeBits, align] = types.pick([5, 27, 1], [16, 32, 8], [0, 64, 8], [0, 64, 64]);
  if (!idBits) return struct([['id', id(16, 8, () => now.id)], time(timeBits, align)], 8);
  const escape = 2 ** idBits - 1;
  const selected = () => (now.id < escape && now.clock - now.last < 2n ** BigInt(timeBits) ? now.id : escape);
  const options = [['compact', 0, escape - 1, struct([time(timeBits, align)])], ['extended', escape, escape, struct([['id', id(32, 8, () => now.id)], time(64, 8)])]];
  return struct([['id', enumeration(id(idBits, align, selected), options)], ['v', variant('id', options, selected)]], 8);
}

function packetStart(big, now) {
  const field = (name, size, role, next, clock) => [name, integer({ size, big, role, clock }, next)];
  const header = struct([field('magic', 32, 'packet-magic-number', () => 0xc1fc1fc1)]);
  const context = struct([
    field('timestamp_begin', 64, 'default-clock-timestamp', () => now.begin, true),
    field('timestamp_end', 64, 'packet-end-default-clock-timestamp', () => now.clock, true),
    field('content_size', 32, 'packet-content-length', () => now.content),
    field('packet_size', 32, 'packet-total-length', () => now.total),
    field('cpu_id', 16, undefined, () => now.cpu),
  ]);
  return { header, context };
}

function describe({ big, clock, header, context, eventHead, common, classes }) {
  const scope = (key, type) => (type ? `${key} := ${type.body};` : '');
  const tsdl = `/* CTF 1.8 */
trace { major = 1; minor = 8; byte_order = ${big ? 'be' : 'le'}; ${scope('packet.header', header)} };
clock { name = c; freq = ${clock.frequency}; offset_s = ${clock.seconds}; offset = ${clock.cycles}; };
stream { ${scope('packet.context', context)} ${scope('event.header', eventHead)} ${scope('event.context', common)} };
${classes.map(({ id, own, payload }) => `event { name = "e${id}"; id = ${id}; ${scope('context', own)} ${scope('fields', payload)} };\n`).join('')}`;
  const json = ctf2(
    { type: 'preamble', version: 2 },
    { type: 'trace-class', 'packet-header-field-class': header.json },
    { type: 'clock-class', id: 'c', frequency: clock.frequency, 'offset-from-origin': { seconds: clock.seconds, cycles: clock.cycles } },
    {
      type: 'data-stream-class',
      'default-clock-class-id': 'c',
      'packet-context-field-class': context.json,
      'event-record-header-field-class': eventHead.json,
      'event-record-common-context-field-class': common?.json,
    },
    ...classes.map(({ id, own, payload }) => ({ type: 'event-record-class', id, name: `e${id}`, 'specific-context-field-class': own?.json, 'payload-field-class': payload.json })),
  );
  return { tsdl, json };
}

function writePacket(types, layout, now, count, events) {
  const { header, context, eventHead, common, classes, clock } = layout;
  const ns = (cycles) => (BigInt(cycles) * 10n ** 9n) / BigInt(clock.frequency);
  const bits = new Bits();
  const writeStart = () => [header, context].forEach((type) => type.write(bits));
  Object.assign(now, { begin: now.clock, content: 0, total: 0 });
  writeStart();
  for (let i = 0; i < count; i++) {
    const { id, own, payload } = types.pick(...classes);
    Object.assign(now, { id, last: now.clock, clock: now.clock + BigInt(types.pick(0, 1, 900, 70_000, 2 ** 26, 2 ** 27 - 1, 2 ** 32 - 1, 2 ** 33)) });
    eventHead.write(bits);
    const time = String(BigInt(clock.seconds) * 10n ** 9n + ns(clock.cycles) + ns(now.clock));
    events.push({ time, name: `e${id}`, cpu: now.cpu, context: { ...common?.write(bits), ...own?.write(bits) }, fields: payload.write(bits) });
  }
  Object.assign(now, { content: bits.at, total: 8 * (Math.ceil(bits.at / 8) + types.random(40)) });
  bits.bytes.fill(0, 0, 30);
  bits.at = 0;
  writeStart();
  return bits.buffer(now.total / 8);
}

/** Returns { tsdl, json, streams: [Buffer], events }; the events have time, name, cpu, context and fields. */
export function randomTrace(seed, { classCount = 12, streamCount = 2, packetEvents = 25 } = {}) {
  const random = seeded(seed);
  const types = new Types(random, seed % 4 === 3);
  const now = {};
  const rarely = (plain) => (random(3) ? null : types.struct(0, plain, 1 + random(2)));
  const layout = {
    big: types.big,
    clock: { frequency: types.pick(1e9, 1e9, 1e6, 32_768, 2_400_000_001), seconds: random(2e9), cycles: random(30_000) },
    ...packetStart(types.big, now),
    eventHead: eventHeader(types, now),
    common: rarely(seed % 2 === 0),
    classes: Array.from({ length: classCount }, (_, i) => ({ id: i === 0 ? 5000 : i * 3, own: rarely(i % 2), payload: types.struct(3, i % 2) })),
  };
  const events = [];
  const streams = Array.from({ length: streamCount }, (_, cpu) => {
    Object.assign(now, { cpu, clock: 1000n });
    return Buffer.concat([1, 2, 3].map(() => writePacket(types, layout, now, random(2 * packetEvents), events)));
  });
  events.sort((a, b) => Number(BigInt(a.time) - BigInt(b.time)));
  return { ...describe(layout), streams, events };
}
