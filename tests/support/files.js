// The files that tests write and read.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { scratch } from './tracedeck.js';

/** A new folder that holds these files, given as { path: content }. */
export function writeFiles(files, folder = scratch()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The JSON text that an exported page carries. */
export const handoutContent = (html) => String(gunzipSync(Buffer.from(html.match(/data-content="(.*?)"/)[1], 'base64')));
