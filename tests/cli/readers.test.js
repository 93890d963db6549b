import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { writeFiles } from '../support/files.js';
import { Bits, ctf2, randomTrace } from '../support/random-ctf.js';
import { environment, events, info, needsShared, output, program, refuses, run, sample, shared } from '../support/tracedeck.js';

const SEEDS = Number(process.env.TRACEDECK_SEEDS ?? 16);
const essence = ({ time, name, cpu, context, fields }) => ({ time, name, cpu, context, fields });

test('random traces read alike through both readers, and as CTF 2', () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const trace = randomTrace(seed);
    const streams = Object.fromEntries(trace.streams.map((bytes, cpu) => [`s${cpu}`, bytes]));
    const [tsdl, json] = [trace.tsdl, trace.json].map((metadata) => writeFiles({ metadata, ...streams }));
    assert.deepEqual(events(tsdl, '--reader', 'direct').map(essence), trace.events, `seed ${seed}`);
    const direct = run(['events', json, '--reader', 'direct']);
    assert.equal(direct.stderr, '', `seed ${seed}`);
    assert.equal(direct.stdout, output(['events', tsdl, '--reader', 'babeltrace']), `seed ${seed}`);
  }
});

test('all the public traces read as the reference does', needsShared, () => {
  const report = execFileSync(shared('tools/check-traces'), [program, '--', '--reader', 'direct'], { env: environment(), encoding: 'utf8' });
  assert.equal(report, '110 passed, 0 failed\n');
  const funky = info(shared('traces/tracecompass/funky_trace'));
  assert.deepEqual([funky.events, funky.reader], [100_002, 'direct']);
});

test('info names the reader, and --verify compares the two', () => {
  const trace = sample('lttng-pipeline');
  assert.match(output(['info', trace, '--verify']), /^Reader +direct\n[^]*^Verified +both readers give the same events$/m);
  const general = JSON.parse(output(['info', trace, '--reader', 'babeltrace', '--verify', '--format', 'json']));
  assert.deepEqual(general, { ...info(trace), reader: 'babeltrace', differences: [] });
});

const tiny = (declarations) => `/* CTF 1.8 */
trace { major = 1; minor = 8; byte_order = le; };
clock { name = c; freq = 1000000000; };
typealias integer { size = 8; } := u8;
typealias integer { size = 16; map = clock.c.value; } := time;
stream { event.header := struct { time timestamp; }; };
event { name = e; fields := struct { ${declarations} }; };`;

test('--verify fails, and says how, where the readers differ', () => {
  const swapped = writeFiles({ metadata: tiny('u8 n;'), s: Buffer.from([200, 0, 1, 199, 0, 2]) });
  const done = run(['info', swapped, '--verify']);
  assert.equal(done.status, 1);
  assert.match(done.stdout, /event 1 is .*"time":"200".* to the direct reader, but .*"time":"65735".* to libbabeltrace2|libbabeltrace2 fails/);
});

test('libbabeltrace2 takes over a trace that the direct reader declines', () => {
  const declined = { metadata: tiny('u8 n; time later;').replace('stream {', 'stream { packet.context := struct { time timestamp_begin; };'), s: Buffer.from([1, 0, 5, 0, 7, 6, 0]) };
  const alone = writeFiles(declined);
  assert.deepEqual([info(alone).reader, events(alone).map((event) => event.fields)], ['babeltrace', [{ n: 7 }]]);
  refuses(['info', alone, '--reader', 'direct'], 1, /metadata \(line 5: the direct reader declines a clock's value outside the headers\); leave out --reader direct/);

  const mixed = writeFiles({ 'a/metadata': declined.metadata, 'a/s': declined.s, 'b/metadata': tiny('u8 n;'), 'b/s': Buffer.from([4, 0, 1, 6, 0, 2]) });
  assert.deepEqual([info(mixed).reader, events(mixed).map((event) => event.fields.n)], ['both', [1, 7, 2]]);
});

test('TSDL: typedefs, scopes, named types and every way to name a length', () => {
  const metadata = `trace { major = 1; minor = 8; byte_order = be; };
    env { two = 2; };
    typealias integer { size = 8; } := unsigned char; // a name of two words
    typedef unsigned char u8, pair[2];
    enum kind : u8 { "a", b = 0x2, c };
    variant choice { u8 a; string b; struct { u8 n; } c; };
    stream { packet.context := struct { u8 width; }; event.context := struct { u8 height; }; };
    event { name = "e\\x41\\101"; context := struct { struct { u8 n; } inner; }; fields := struct {
      typealias integer { size = 16; signed = true; } := u8;
      const u8 wide; pair p; enum kind k; variant choice <k> v;
      unsigned char x[stream.packet.context.width], y[height], z[event.context.inner.n], w[env.two], u[v.c.n];
    }; };`;
  const [event] = events(writeFiles({ metadata, s: Buffer.from([1, 2, 0, 255, 254, 3, 4, 3, 1, 10, 20, 21, 30, 31, 40]) }), '--reader', 'direct');
  assert.deepEqual([event.name, event.time, event.context], ['eAA', null, { width: 1, height: 2, inner: { n: 0 } }]);
  assert.deepEqual(event.fields, { wide: -2, p: [3, 4], k: { value: 3, labels: ['c'] }, v: { c: { n: 1 } }, x: [10], y: [20, 21], z: [], w: [30, 31], u: [40] });
});

test('CTF 2: the field classes that TSDL lacks', () => {
  const fixed = (type, length, more) => ({ type: `fixed-length-${type}`, length, 'byte-order': 'little-endian', ...more });
  const structure = (members) => ({ type: 'structure', 'member-classes': Object.entries(members).map(([name, type]) => ({ name, 'field-class': type })) });
  const optional = (path, more) => ({ type: 'optional', 'selector-field-location': { path }, 'field-class': 'byte', ...more });
  const payload = structure({
    yes: fixed('boolean', 3),
    flags: fixed('bit-map', 5, { flags: { A: [[0, 0]], B: [[1, 2]], C: [[3, 4]] } }),
    mirrored: fixed('bit-array', 8, { 'bit-order': 'last-to-first' }),
    half: fixed('floating-point-number', 16),
    top: fixed('unsigned-integer', 64, { mappings: { HIGH: [['2^63', '2^64-1']] } }),
    count: { type: 'variable-length-unsigned-integer' },
    minus: { type: 'variable-length-signed-integer' },
    inner: structure({ there: optional([null, 'yes']), absent: optional([null, 'count'], { 'selector-field-ranges': [[5, 9]] }) }),
    blob: { type: 'dynamic-length-blob', 'length-field-location': { origin: 'event-record-payload', path: ['count'] } },
    wide: { type: 'null-terminated-string', encoding: 'utf-16le' },
    wider: { type: 'static-length-string', length: 8, encoding: 'utf-32be' },
  });
  const metadata = ctf2(
    { type: 'preamble', version: 2 },
    { type: 'field-class-alias', name: 'byte', 'field-class': fixed('unsigned-integer', 8) },
    { type: 'data-stream-class' },
    { type: 'event-record-class', name: 'e', 'payload-field-class': payload },
  ).replace('"2^63","2^64-1"', `${2n ** 63n},${2n ** 64n - 1n}`);
  const bits = new Bits();
  for (const [value, size] of [[4, 3], [0b00101, 5], [0b11, 8], [0xc100, 16], [-1, 64]]) bits.put(value, size);
  bits.putBytes([0x82, 0x00, 0xff, 0x7e, 9, 0xaa, 0xbb, ...Buffer.from('é😀\0', 'utf16le'), 0, 0, 0x20, 0xac, 0, 0, 0, 0]);
  const fields = {
    ...{ yes: true, flags: { value: 5, labels: ['A', 'B'] }, mirrored: 192, half: -2.5, top: { value: '18446744073709551615', labels: ['HIGH'] } },
    ...{ count: 2, minus: -129, inner: { there: 9, absent: null }, blob: [170, 187], wide: 'é😀', wider: '€' },
  };
  assert.deepEqual(events(writeFiles({ metadata, s: bits.buffer() }))[0].fields, fields);

  const header = Buffer.alloc(44);
  header.writeUInt32LE(0x75d11d57);
  for (const at of [24, 28]) header.writeUInt32LE(8 * (44 + Buffer.byteLength(metadata)), at);
  header[35] = 2;
  assert.deepEqual(events(writeFiles({ metadata: Buffer.concat([header, Buffer.from(metadata)]), s: bits.buffer() }))[0].fields, fields);
});
