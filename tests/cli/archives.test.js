// Archives, other tracers' files, and paths of every kind.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { counting, listedWhen, pack } from '../support/intake.js';
import { info, refuses, scratch, serve } from '../support/tracedeck.js';

const ownCache = () => ({ env: { XDG_CACHE_HOME: scratch() } });
const python = (script, ...args) => execFileSync('python3', ['-c', `import io, sys, tarfile, zipfile\n${script}`, ...args]);
const zstd = (input) => execFileSync('zstd', ['-q'], { input, maxBuffer: 2 ** 30 });
const below = (folder, name) => execFileSync('find', [folder, '-name', name], { encoding: 'utf8' }).split('\n').filter(Boolean);

test('every kind of archive opens, under any name, as its folder does', () => {
  const folder = counting(50, { folder: join(scratch(), 'été ü', 'ma trace') });
  const { id } = info(folder);
  for (const suffix of ['tar.gz', 'tar.xz', 'tar.zst', 'zip']) {
    const found = info(pack(join(folder, '..'), `la trace à moi.${suffix}`));
    assert.deepEqual([found.id, found.events, found.warnings], [id, 50, []], suffix);
  }
});

test('a read-only folder opens by its metadata, also where that is a link', (t) => {
  const folder = counting(5, { folder: join(scratch(), 'é é') });
  const elsewhere = join(scratch(), 'schema');
  writeFileSync(elsewhere, readFileSync(join(folder, 'metadata')));
  rmSync(join(folder, 'metadata'));
  symlinkSync(elsewhere, join(folder, 'metadata'));
  chmodSync(folder, 0o555);
  t.after(() => chmodSync(folder, 0o755));
  assert.equal(info(join(folder, 'metadata')).events, 5);
  assert.equal(info('metadata', { cwd: folder }).events, 5);
  assert.deepEqual(readdirSync(folder), ['cpu_0', 'metadata']);
});

test('a stream that is a symbolic link within the archive is read', () => {
  const [folder, tar] = [counting(5), join(scratch(), 't.tar')];
  mkdirSync(join(folder, 'data'));
  renameSync(join(folder, 'cpu_0'), join(folder, 'data', 'real'));
  symlinkSync('data/real', join(folder, 'cpu_0'));
  execFileSync('tar', ['-cf', tar, '--sort=name', '-C', folder, '.']);
  assert.equal(info(tar).events, 5);
});

test('no name or link of a member leads out of the cache', () => {
  const [outside, trace, cache] = [scratch(), counting(3), ownCache()];
  writeFileSync(join(outside, 'victim'), 'mine');
  const [tar, zip] = ['t.tar', 't.zip'].map((name) => join(scratch(), name));
  python(
    `trace, outside, tar, zip = sys.argv[1:]
with tarfile.open(tar, 'w') as out:
    out.add(trace, 't')
    def add(name, kind=tarfile.REGTYPE, link=''):
        member = tarfile.TarInfo(name)
        member.type, member.linkname, member.size = kind, link, int(kind == tarfile.REGTYPE)
        out.addfile(member, io.BytesIO(b'x'))
    add('hard', tarfile.LNKTYPE, outside + '/victim'); add('hard')
    add('soft', tarfile.SYMTYPE, outside + '/victim'); add('soft')
    add('way', tarfile.SYMTYPE, outside); add('way/new')
    add('pipe', tarfile.FIFOTYPE); add(outside + '/absolute'); add('../' * 20 + outside + '/relative')
with zipfile.ZipFile(zip, 'w') as out:
    for name in ['metadata', 'cpu_0']: out.write(trace + '/' + name, 't/' + name)
    link = zipfile.ZipInfo('way'); link.external_attr = 0o120777 << 16
    out.writestr(link, outside)
    for name in ['way/new', outside + '/absolute', '../' * 20 + outside + '/relative']: out.writestr(name, 'x')`,
    ...[trace, outside, tar, zip],
  );
  for (const archive of [tar, zip]) assert.equal(info(archive, cache).events, 3);
  assert.deepEqual([readdirSync(outside), readFileSync(join(outside, 'victim'), 'utf8')], [['victim'], 'mine']);
  assert.equal(execFileSync('find', [cache.env.XDG_CACHE_HOME, '!', '-type', 'f', '!', '-type', 'd']).length, 0);
});

test('an archive past a limit is refused, and nothing of it stays', () => {
  const header = (size) => python(`m = tarfile.TarInfo('f'); m.size = ${size}; sys.stdout.buffer.write(m.tobuf(tarfile.GNU_FORMAT))`);
  const repeated = (piece, count) => Buffer.concat(Array(count).fill(piece));
  const archives = {
    'one-huge-member.tar.gz': gzipSync(header(257 * 2 ** 30)),
    'many-large-members.tar.zst': repeated(zstd(Buffer.concat([header(2 ** 26), Buffer.alloc(2 ** 26)])), 8000),
    'too-many-members.tar.gz': repeated(gzipSync(repeated(header(0), 1000)), 201),
  };
  for (const [name, bytes] of Object.entries(archives)) {
    const [path, cache] = [join(scratch(), name), ownCache()];
    writeFileSync(path, bytes);
    refuses(['info', path], 1, /would unpack to more than 200000 files or 256 GiB/, cache);
    assert.deepEqual(below(cache.env.XDG_CACHE_HOME, 'files'), [], name);
  }
});

test('an archive that only begins like a bomb opens', () => {
  const path = join(scratch(), 't.tar.zst');
  const member = (name, bytes) =>
    Buffer.concat([python(`m = tarfile.TarInfo('${name}'); m.size = ${bytes.length}; sys.stdout.buffer.write(m.tobuf())`), bytes]);
  const zeros = zstd(member('.preallocated', Buffer.alloc(2 ** 26)));
  const trace = readFileSync(pack(counting(4), 't.tar'));
  writeFileSync(path, Buffer.concat([zeros, zeros, zeros, zeros, zstd(member('.noise', randomBytes(2 ** 25))), zstd(trace)]));
  assert.equal(info(path, ownCache()).events, 4);
});

test('a sparse stream keeps the hole at its end', () => {
  const [folder, cache] = [counting(5), ownCache()];
  truncateSync(join(folder, 'cpu_0'), 2 ** 20);
  for (const format of ['gnu', 'posix']) {
    const tar = join(scratch(), 't.tar');
    execFileSync('tar', ['--sparse', `--format=${format}`, '-cf', tar, '-C', folder, '.']);
    assert.equal(info(tar, cache).id, info(folder).id);
  }
  assert.deepEqual(below(cache.env.XDG_CACHE_HOME, 'cpu_0').map((file) => statSync(file).size), [2 ** 20, 2 ** 20]);
});

test('a wrong checksum is noticed, however far it lies behind the last member', () => {
  const padded = Buffer.concat([readFileSync(pack(counting(5), 't.tar')), Buffer.alloc(2 ** 20)]);
  const xz = execFileSync('xz', ['-0'], { input: padded });
  const indexBytes = 4 * (xz.readUInt32LE(xz.length - 8) + 1);
  for (const [bytes, fromEnd] of [[gzipSync(padded), 8], [zstd(padded), 1], [xz, 12 + indexBytes + 1]]) {
    const path = join(scratch(), 'archive');
    bytes[bytes.length - fromEnd] ^= 1;
    writeFileSync(path, bytes);
    refuses(['info', path], 1, /breaks off near byte.*copy it again/, ownCache());
  }
});

test('a changed byte in a gzip file is noticed', () => {
  for (const count of [5, 50_000]) {
    const [path, tar] = [join(scratch(), 't.tar.gz'), readFileSync(pack(counting(count), 't.tar'))];
    const stored = gzipSync(tar, { level: 0 });
    stored[stored.indexOf('major')] ^= 1;
    writeFileSync(path, stored);
    refuses(['info', path], 1, /its gzip data is damaged.*copy it again/, ownCache());
  }
});

test('a zip file with a password or a foreign compression says so', () => {
  const zip = join(scratch(), 't.zip');
  python(`with zipfile.ZipFile(sys.argv[1], 'w') as out: out.writestr('metadata', 'x' * 99)`, zip);
  const plain = readFileSync(zip);
  for (const [field, value, message] of [[6, 1, /has a password/], [8, 9, /Unsupported ZIP compression.*unpack it yourself/]]) {
    const changed = Buffer.from(plain);
    for (const header of [0, plain.indexOf('PK\x01\x02') + 2]) changed[header + field] = value;
    writeFileSync(zip, changed);
    refuses(['info', zip], 1, message, ownCache());
  }
});

test('a cut archive is refused; a changed one, or one that lost files in the cache, is unpacked again', () => {
  const [archive, cache] = [pack(counting(20_000), 't.tar.gz'), ownCache()];
  const whole = readFileSync(archive);
  assert.equal(info(archive, cache).events, 20_000);
  rmSync(below(cache.env.XDG_CACHE_HOME, 'cpu_0')[0]);
  assert.equal(info(archive, cache).events, 20_000);
  writeFileSync(archive, readFileSync(pack(counting(7), 't.tar.gz')));
  assert.equal(info(archive, cache).events, 7);
  writeFileSync(archive, whole.subarray(0, whole.length - 3000));
  refuses(['info', archive], 1, /t\.tar\.gz breaks off near byte \d+ .*copy it again/, cache);
});

test('perf.data and trace.dat are recognised by their content, alone or in a folder', () => {
  for (const [magic, advice] of [
    ['PERFILE2', /perf data convert --all --to-ctf perf-ctf -i '.*\/a file'/],
    ['\x17\x08\x44tracing6\0', /ftrace recording.*KernelShark/],
  ]) {
    const folder = scratch();
    writeFileSync(join(folder, 'a file'), magic.padEnd(200, '\0'));
    for (const path of [folder, join(folder, 'a file')]) refuses(['info', path], 1, advice);
    refuses(['serve', '--port', '0', join(folder, 'a file')], 1, advice);
  }
});

test('serve prints its address before unpacking, and a link waits for the archive', async (t) => {
  const [folder, cache] = [counting(9), ownCache()];
  const archive = pack(folder, 't.tar.xz');
  info(archive, cache);
  const entry = join(below(cache.env.XDG_CACHE_HOME, 'stamp')[0], '..');
  rmSync(join(entry, 'stamp'));
  // As another process would while unpacking.
  const holder = spawn('flock', [join(entry, 'lock'), 'sh', '-c', 'echo; cat']);
  t.after(() => holder.stdin.end());
  await once(holder.stdout, 'data');

  const server = await serve([archive], cache);
  t.after(server.stop);
  const pending = await listedWhen(server, Boolean);
  assert.deepEqual([pending.id, pending.state, pending.phase, pending.name], ['pending-1', 'indexing', 'unpacking', 't.tar.xz']);
  const linked = server.json(`/api/traces/${info(folder).id}/events`);
  holder.stdin.end();
  assert.equal((await linked).events.length, 9);
  assert.equal((await server.json('/api/traces/pending-1')).id, info(folder).id);
});

test('the owner, and nobody else, can send an archive to the server', async (t) => {
  const [folder, cache] = [counting(9), ownCache()];
  const server = await serve([counting(1)], cache);
  t.after(server.stop);
  const post = (as, name, body) => as(`/api/traces?name=${encodeURIComponent(name)}`, { method: 'POST', body });
  const archive = readFileSync(pack(folder, 't.zip'));
  assert.equal((await post(server.get, 't.zip', archive)).status, 403);
  for (const name of ['', '..', '../t.zip', 'x'.repeat(201)]) assert.equal((await post(server.asOwner, name, archive)).status, 400);
  assert.match((await (await post(server.asOwner, 'perf.data', 'PERFILE2')).json()).error, /^perf\.data is a recording of perf's/);
  assert.equal((await post(server.asOwner, 'ça va.zip', archive)).status, 202);
  assert.equal((await post(server.asOwner, 'empty.zip', readFileSync(pack(scratch(), 'e.zip')))).status, 202);

  const [, good, empty, ...more] = await server.indexed();
  assert.deepEqual([good.id, good.name, good.events, more], [info(folder).id, 'ça va.zip', 9, []]);
  assert.match(empty.error, /^empty\.zip is not a CTF trace/);
  assert.deepEqual(below(cache.env.XDG_CACHE_HOME, '*.zip'), []);
});
