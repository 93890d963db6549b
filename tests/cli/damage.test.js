// Traces as people really have them: every intact event is read, and each loss is named.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { string, u32, u64, u8 } from '../support/ctf.js';
import { writeFiles } from '../support/files.js';
import { ctf2 } from '../support/random-ctf.js';
import { environment, events, info, isSanitized, program, refuses, scratch } from '../support/tracedeck.js';

const HEADER_BYTES = 48;
const EVENT_BYTES = 9;
const PACKET_BYTES = 160;
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const timeOf = (n) => 1_000_000 + 1000 * n;

const types = [8, 32, 64].map((size) => `typealias integer { size = ${size}; } := uint${size}_t;`).join('\n');
const eventBlocks = 'event { name = e; id = 0; fields := struct { uint32_t n; }; };\nevent { name = long; id = 1; fields := struct { uint32_t n; string s; }; };\n';
const metadata = `/* CTF 1.8 */
${types}
trace { major = 1; minor = 8; byte_order = le; uuid = "0c9a3b1e-5d2f-4e6a-8b7c-1d2e3f4a5b6c";
  packet.header := struct { uint32_t magic; uint32_t stream_instance_id; }; };
clock { name = c; freq = 1000000000; };
stream { event.header := struct { uint8_t id; uint32_t timestamp; };
  packet.context := struct { uint64_t timestamp_begin; uint64_t timestamp_end; uint64_t content_size; uint64_t packet_size;
    uint32_t packet_seq_num; uint32_t cpu_id; }; };
${eventBlocks}`;
const packetless = `/* CTF 1.8 */\n${types}\ntrace { major = 1; minor = 8; byte_order = le; };
stream { event.header := struct { uint8_t id; uint32_t timestamp; }; };\n${eventBlocks}`;

const event = (n, time = timeOf(n), id = 0) => Buffer.concat([u8.bytes(id), u32.bytes(time), u32.bytes(n)]);
const bare = (numbers) => Buffer.concat(numbers.map((n) => event(n)));

/** The packet of the events 10 * index to 10 * index + 9, unless it is told otherwise. */
function packet(index, { body = bare(range(10 * index, 10 * index + 10)), begin = timeOf(10 * index), end = timeOf(10 * index + 10), cpu = 0, ...sizes } = {}) {
  const size = Math.max(PACKET_BYTES, HEADER_BYTES + body.length);
  const { content = 8 * (HEADER_BYTES + body.length), total = 8 * size } = sizes;
  const header = [u32.bytes(0xc1fc1fc1), u32.bytes(cpu), ...[begin, end, content, total].map(u64.bytes), u32.bytes(index), u32.bytes(cpu)];
  return Buffer.concat([...header, body], size);
}

const packets = (from, to) => Buffer.concat(range(from, to).map((index) => packet(index)));
const around = (middle) => Buffer.concat([packet(0), middle, packet(2)]);

/** Asserts which events the files give, and that each pattern matches one warning and none is left over. */
function reads(files, numbers, ...patterns) {
  const folder = writeFiles({ metadata, ...files });
  const found = events(folder);
  assert.deepEqual(found.map((one) => one.fields.n), numbers);
  const summary = info(folder);
  assert.equal(summary.warnings.length, patterns.length, summary.warnings.join('\n'));
  patterns.forEach((pattern, i) => assert.match(summary.warnings[i], pattern));
  return { ...summary, times: found.map((one) => one.time && Number(one.time)) };
}

test('stray files, empty streams, wrong indexes and odd names', () => {
  const strays = { 'README.md': '# A trace\n', 'notes.txt': 'to do: read it\n', 'shot.png': Buffer.from('89504e470d0a1a0a0000', 'hex'), empty: '', 'index/s.idx': 'wrong', 'old/x': 'x' };
  reads({ ...strays, 'é 1: (copy).bin': packets(0, 3) }, range(0, 30), /^shot.png was left out: it is not a stream/, /^notes.txt was left out: it is text/);
  reads({ metadata: packetless, s: bare(range(0, 9)), 'notes.txt': 'to do: read it\n' }, range(0, 9), /notes.txt/);
  reads({ metadata: packetless, s: bare(range(0, 9)), 'app.elf': '\x7fELF'.padEnd(99, '\0') }, range(0, 9), /^app.elf was left out/);
  reads({ s: packets(0, 1), '.s': packet(0, { cpu: 1 }), '.DS_Store': '\0\0\0\x01Bud1' }, range(0, 10), /\/\.s was left out: it is hidden/);
  refuses(['info', writeFiles({ [`${'d/'.repeat(33)}metadata`]: metadata })], 1, /more than 32 folders deep/);

  const folder = writeFiles({ metadata, s: packets(0, 1) }, join(scratch(), 'à b'));
  chmodSync(folder, 0o555);
  assert.equal(info(join(folder, 'metadata')).events, 10);
  chmodSync(folder, 0o755);
  refuses(['info', writeFiles({ metadata, s: Buffer.alloc(99, 0xee) })], 1, /no event can be read: s was left out/);
});

test('a stream cut anywhere keeps its whole events', () => {
  const cuts = [[2, 10], [HEADER_BYTES - 1, 10], [HEADER_BYTES, 10], [HEADER_BYTES + 3 * EVENT_BYTES + 8, 13], [PACKET_BYTES - 1, 20]];
  for (const [bytes, count] of cuts) reads({ s: packets(0, 2).subarray(0, PACKET_BYTES + bytes) }, range(0, count), /^in s at byte \d+: the (file ends|packet that starts at byte 160 is cut)/);
  reads({ metadata: packetless, s: bare(range(0, 5)).subarray(0, 40) }, range(0, 4), /^in s at byte 36: the file ends within an event/);

  const { losses } = reads({ s: around(packet(1).subarray(0, HEADER_BYTES + 20)) }, [...range(0, 12), ...range(20, 30)], /^in s at byte 226: .* cut short/);
  const { cause, ...mark } = losses[0];
  assert.match(cause, /byte 226/);
  assert.deepEqual(mark, { rank: 12, stream: 's', cpu: 0, begin: String(timeOf(11)), end: String(timeOf(20)), events: 0, packets: 0, kind: 'damage' });
});

test('zeros give no events', () => {
  const zeros = Buffer.alloc(5000);
  reads({ s: Buffer.concat([packets(0, 2), zeros]) }, range(0, 20), /^in s at byte 320: 5000 bytes of zeros/);
  reads({ s: packets(0, 2).fill(0, PACKET_BYTES + HEADER_BYTES + 4 * EVENT_BYTES) }, range(0, 14), /^in s at byte 244: zeros stand where an event should be/);
  const halfZeroed = packet(1).fill(0, HEADER_BYTES + 2 * EVENT_BYTES + 3, HEADER_BYTES + 6 * EVENT_BYTES);
  reads({ s: around(halfZeroed) }, [...range(0, 12), ...range(16, 30)], /^in s at byte 226: zeros/);
  reads({ metadata: packetless, s: Buffer.concat([bare(range(0, 7)), zeros]) }, range(0, 7), /^in s at byte 63: zeros/);
});

test('reading carries on after a corrupt packet', () => {
  const outer = [...range(0, 10), ...range(20, 30)];
  reads({ s: around(Buffer.alloc(PACKET_BYTES, 0xa5)) }, outer, /^in s at byte 160: no packet .* 160 bytes were skipped/, /^1 packets are missing/);
  reads({ s: around(packet(1).fill(0xa5, HEADER_BYTES)) }, outer, /^in s at byte 208: the event id 165 is not in the metadata, so 90 bytes/);
  const wild = Buffer.concat(range(10, 20).map((n) => event(n, n === 13 ? 1e9 : timeOf(n))));
  const others = range(0, 30).filter((n) => n !== 13);
  assert.deepEqual(reads({ s: around(packet(1, { body: wild })) }, others, /^in s at byte 235: an event's time is far beyond/).times, others.map(timeOf));
  reads({ s: packets(0, 3).fill(0xa5, 0, 4) }, range(10, 30), /^in s at byte 0: no packet/);
});

test('a wrong packet size loses nothing', () => {
  for (const sizes of [{ total: 0 }, { total: 0, content: 0 }, { content: 0 }, { total: 12 }, { content: 2 ** 40 }, { total: 2 ** 40 }, { total: 16 * PACKET_BYTES }])
    reads({ s: around(packet(1, sizes)) }, range(0, 30), /^in s at byte \d+: the packet/);
  reads({ s: packet(0, { total: 0, content: 0 }) }, range(0, 10), /^in s at byte 0: the packet's size is impossible \(0 bits/);
});

test('the events after an undeclared one are found again', () => {
  const stranger = Buffer.concat([event(7, timeOf(12), 77), Buffer.from('xyz')]);
  const body = Buffer.concat([bare([10, 11]), stranger, bare(range(13, 20))]);
  const others = range(0, 30).filter((n) => n !== 12);
  reads({ s: around(packet(1, { body })) }, others, /^in s at byte 226: the event id 77 is not in the metadata, so 12 bytes were skipped/);
  reads({ metadata: packetless, s: Buffer.concat([bare(range(0, 10)), body, bare(range(20, 30))]) }, others, /^in s at byte 108: the event id 77/);

  // Out of step by a few bytes, these also decode as a row of events, but later ones.
  const alike = Buffer.concat([bare(range(0, 5)), Buffer.from([77, 0, 0, 0, 14, 0]), bare(range(6, 40))]);
  reads({ metadata: packetless, s: alike }, [...range(0, 5), ...range(6, 40)], /^in s at byte 45: the event id 77 .* 6 bytes/);
});

test('corrupt bytes that decode as events do not shift the later times', () => {
  const [before, after, all] = [range(0, 60), range(60, 120), range(0, 120)];
  const leaps = Buffer.concat([event(901, 2e9), event(902, 4e9)]);
  for (const junk of [leaps, Buffer.concat([leaps, Buffer.from([77, 1, 2])])]) {
    const s = packet(0, { body: Buffer.concat([bare(before), junk, bare(after)]), end: 3e9 + (junk === leaps ? 0 : 1e9) });
    assert.deepEqual(reads({ s }, all, new RegExp(`^in s at byte 588: .* ${junk.length} bytes were skipped`)).times, all.map(timeOf));
  }

  const wide = Buffer.concat(all.flatMap((n) => [u8.bytes(0), u64.bytes(n === 9 ? 2 ** 60 : timeOf(n)), u32.bytes(n)]));
  const others = all.filter((n) => n !== 9);
  const files = { metadata: packetless.replace('uint32_t timestamp', 'uint64_t timestamp'), s: wide };
  assert.deepEqual(reads(files, others, /^in s at byte 117: an event's time is far beyond the next one's/).times, others.map(timeOf));
});

test('console text before a capture is skipped', () => {
  const banner = Buffer.from('\x1b[0m*** Booting ***\r\nready\r\n');
  reads({ metadata: packetless, s: Buffer.concat([banner, bare(range(0, 20))]) }, range(0, 20), /^in s at byte 0: 28 bytes of text/);
  reads({ metadata: packetless, s: Buffer.concat([banner, Buffer.from('uart:~$ '), bare(range(0, 20))]) }, range(0, 20), /36 bytes of text/);
  reads({ s: Buffer.concat([banner, packets(0, 2)]) }, range(0, 20), /^in s at byte 0: .* 28 bytes were skipped/);
});

test('a time that steps back is told from a clock that wraps', () => {
  const timed = (times) => Buffer.concat(times.map((time, n) => event(n, time)));
  const wrapping = [4e9, 2 ** 32 - 5, 2 ** 32 + 7, 2 ** 32 + 4e9, 2 ** 33 + 1];
  assert.deepEqual(reads({ metadata: packetless, s: timed(wrapping) }, range(0, 5)).times, wrapping);

  const swapped = reads({ metadata: packetless, s: timed([2 ** 32 - 90, 2 ** 32 + 5, 2 ** 32 - 20, 2 ** 32 + 60]) }, range(0, 4), /^time steps back in the stream s at byte 18; 1 of/);
  assert.deepEqual(swapped.times, [2 ** 32 - 90, 2 ** 32 + 5, 2 ** 32 + 5, 2 ** 32 + 60]);
  assert.deepEqual(swapped.losses.map(({ kind, rank, cause }) => [kind, rank, cause]), [['time', 2, 'in s at byte 18: time steps back by 25 ns']]);

  const far = packet(0, { body: timed([1e9, 2e9, 1.5e9, 2.5e9]), end: 3e9 });
  assert.deepEqual(reads({ s: far }, range(0, 4), /time steps back/).times, [1e9, 2e9, 2e9, 2.5e9]);

  const wide = Buffer.concat([5e9, 100, 6e9].flatMap((time, n) => [u8.bytes(0), u64.bytes(time), u32.bytes(n)]));
  assert.deepEqual(reads({ metadata: packetless.replace('uint32_t timestamp', 'uint64_t timestamp'), s: wide }, [0, 1, 2], /at byte 13/).times, [5e9, 5e9, 6e9]);
});

test('wrong packet times leave the events their own', () => {
  for (const times of [{ begin: 0 }, { begin: 2 ** 50 }, { end: 0 }, { begin: 0, end: 0 }, { begin: 2 ** 50, end: 2 ** 60 }])
    assert.deepEqual(reads({ s: around(packet(1, times)) }, range(0, 30), /^in s at byte 160: the packet's (begin|end) time is wrong/).times, range(0, 30).map(timeOf));
  const first = Buffer.concat([packet(0, { begin: 2 ** 50 }), packets(1, 3)]);
  assert.deepEqual(reads({ s: first }, range(0, 30), /^in s at byte 0: the packet's begin time/).times, range(0, 30).map(timeOf));
  reads({ s: packet(0, { body: event(0, 1e9) }) }, [0], /^in s at byte 0: the packet's events run past its end time/);
  for (const end of [timeOf(12), 2 ** 60]) assert.deepEqual(reads({ s: around(packet(1, { end })) }, range(0, 30)).times, range(0, 30).map(timeOf));
});

test('no clock, and a clock that overflows', () => {
  assert.deepEqual(reads({ metadata: packetless.replace('timestamp', 'other'), s: bare([1, 2]) }, [1, 2]).times, [null, null]);
  const far = metadata.replace('freq =', 'offset_s = 1351530929945824323; freq =');
  assert.equal(reads({ metadata: far, s: packets(0, 1) }, range(0, 10), /^in metadata at line 7: the clock's offset does not fit/).times[0], timeOf(0));
  reads({ s: packet(0, { begin: 2n ** 63n, end: 2n ** 63n + 2n ** 31n }) }, range(0, 10), /times do not fit 64 bits of nanoseconds/);
});

test('odd metadata', () => {
  const s = packets(0, 1);
  for (const odd of [metadata.replace('/* CTF 1.8 */', ''), `\ufeff${metadata}`, metadata.replaceAll('\n', '\r\n'), `${metadata}\0\0\0`]) reads({ metadata: odd, s }, range(0, 10));
  for (const junk of ['\xff\xfe"junk', 'ld; }; };', '\0x']) reads({ metadata: metadata + junk, s }, range(0, 10), /^in metadata at line 13: what follows the last declaration is not TSDL/);
  reads({ metadata: `${metadata}event { name = "cu`, s }, range(0, 10), /line 13: the last declaration is cut short/);
  reads({ metadata: metadata.replace(types, '').replace('uint64_t packet_size', 'size_t packet_size'), s }, range(0, 10), /uint32_t is not declared/, /uint8_t/, /uint64_t/, /size_t .* 64 bits/);
  const json = ctf2({ type: 'preamble', version: 2 });
  for (const junk of ['junk', '\x1ejunk', '\xff\x1e\x01\x1e\x02']) reads({ metadata: json + junk }, [], /what follows this last fragment is not JSON/);

  const mistakes = [
    [metadata.replace('freq = ', 'freq = = '), /metadata \(line 7: expected a value but found '='\); mend/],
    [metadata.replace('uint32_t n', 'mystery_t n'), /line 11: the type 'mystery_t' is not declared/],
    [metadata.replace('uint32_t n', 'uint32_t n[m]'), /line 11: the length or selector 'm' is not/],
    ['', /line 1: there is no trace block/],
    [`${ctf2({ type: 'preamble', version: 2 })}\x1e{\n"type": ,\n}\n\x1e{}`, /metadata \(line 3: unexpected token/],
  ];
  for (const [text, message] of mistakes) refuses(['info', writeFiles({ metadata: text, s })], 1, message);
});

test('rotated files and overlapping snapshots give each event once', () => {
  assert.equal(reads({ s_10: packets(2, 3), s_9: packets(0, 2) }, range(0, 30)).streams, 1);
  const chunks = (streams) => Object.fromEntries(streams.flatMap((bytes, i) => [[`${9 - i}/metadata`, metadata], [`${9 - i}/s`, bytes]]));
  const unfinished = Buffer.concat([packets(0, 2), packet(2, { body: bare([20, 21, 22]), end: timeOf(23) })]);
  assert.equal(reads(chunks([unfinished, packets(1, 2), packets(1, 4), packets(3, 5), packets(5, 6)]), range(0, 60)).streams, 1);
  reads(chunks([packets(0, 1), packets(2, 3)]), [...range(0, 10), ...range(20, 30)], /^1 packets are missing/);

  const otherRun = packet(0, { body: event(99, timeOf(0) + 1) });
  reads(chunks([packets(0, 1), otherRun]), [0, 99, ...range(1, 10)]);
});

test('a stream of many megabytes is decoded in parts, damage and all', () => {
  const long = (n, size) => Buffer.concat([event(n, timeOf(n), 1), string.bytes('x'.repeat(size))]);
  const all = range(0, 60).map((index) => packet(index, { body: Buffer.concat(range(10 * index, 10 * index + 10).map((n) => long(n, n === 77 ? 700_000 : 9000))) }));
  all[40].fill(0xa5, 0, 8);
  reads({ s: Buffer.concat(all) }, [...range(0, 400), ...range(410, 600)], /no packet of this stream starts here/, /^1 packets/);
});

test('5,000 streams open with 64 descriptors', () => {
  const streams = range(0, 5000).map((cpu) => [`s${cpu}`, packet(0, { cpu, body: event(cpu, timeOf(0) + ((cpu * 7) % 5000)) })]);
  const folder = writeFiles({ metadata, ...Object.fromEntries(streams) });
  const lines = execFileSync('sh', ['-c', 'ulimit -n 64; exec "$0" events "$1" --format jsonl', program, folder], { env: environment(), encoding: 'utf8', maxBuffer: 1 << 26 });
  assert.deepEqual(lines.trim().split('\n').map((line) => Number(JSON.parse(line).time) - timeOf(0)), range(0, 5000));
});

test('past a limit, the refusal takes little memory', () => {
  const nested = (depth) => metadata.replace('uint32_t n;', `${'struct { '.repeat(depth)}uint32_t n;${' } s;'.repeat(depth)}`);
  assert.equal(info(writeFiles({ metadata: nested(90), s: packets(0, 1) })).events, 10);
  const doubling = range(0, 60).map((i) => `struct t${i + 1} { struct t${i} a, b; };`).join('');
  const bombs = [
    [nested(200_000), /nested more than 100 deep/],
    [`${metadata}struct t0 { uint8_t x; };${doubling}`, /more than 200000 fields and labels/],
    [`${metadata}struct t { uint8_t ${'a,'.repeat(2e6)}b; };`, /more than 500000 types/],
    [metadata.padEnd((16 << 20) + 1), /larger than 16 MiB/],
    [metadata.padEnd(16 << 20, ';'), /more than 500000 types/],
    [`\x1e${'['.repeat(100_000)}`, /nested more than 100 deep/],
    [`\x1e[${'0,'.repeat(1 << 19)}0]`, /a fragment is larger than 1 MiB/],
  ];
  const streams = [
    [metadata.replace('uint32_t n;', 'uint32_t n; struct { } none[n][n];'), /larger than the limit/, packet(0, { body: event(2 ** 32 - 1, timeOf(0)) })],
    [packetless.replace('uint32_t n;', 'uint32_t n; uint8_t all[n];'), /larger than the limit/, Buffer.concat([event(2 ** 32 - 1, 5), Buffer.alloc(17 << 20, 0xee)])],
  ];
  const peakKilobytes = 'import resource, subprocess, sys; subprocess.run(sys.argv[1:]); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)';
  for (const [text, message, s = packets(0, 1)] of [...bombs, ...streams]) {
    const done = spawnSync('python3', ['-c', peakKilobytes, program, 'info', writeFiles({ metadata: text, s })], { env: environment(), encoding: 'utf8' });
    assert.match(done.stderr, message);
    if (!isSanitized) assert.ok(Number(done.stdout) < 200_000, `${message}: ${done.stdout}`);
  }
});
