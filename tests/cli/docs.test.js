import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { manual, pages } from '../support/manual.js';
import { root } from '../support/tracedeck.js';

const prose = (path) => readFileSync(path, 'utf8').replace(/^```[^]*?^```/gm, '');
const anchorOf = (heading) => heading.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-');

test('every link in the manual leads to a file, and to a heading that it has', () => {
  const broken = pages.flatMap((page) => {
    const links = [...prose(join(root, page)).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)];
    return links.flatMap(([link, file, anchor]) => {
      const target = file ? join(root, dirname(page), file) : join(root, page);
      const isThere = existsSync(target) && (!anchor || prose(target).match(/(?<=^#+ ).*/gm).map(anchorOf).includes(anchor));
      return isThere ? [] : `${page}: ${link}`;
    });
  });
  assert.deepEqual(broken, []);
});

test('the README lists every page of the manual', () => {
  const readme = prose(join(root, 'README.md'));
  assert.deepEqual(manual.filter((page) => !readme.includes(`](${page})`)), []);
});
