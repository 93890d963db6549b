import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertPicturesShow } from '../support/mouse.js';
import { installed, sourceOf } from '../support/source.js';
import { events, output, root, sample, scratch } from '../support/tracedeck.js';

const trace = sample('usb-mouse');

test('both views show the moves that were played into the sample', () => {
  assertPicturesShow(trace, readFileSync(join(trace, 'moves.txt'), 'utf8'));
});

test('the sequence diagram is what the importer makes of its XMI file', () => {
  const bundled = join(root, 'views/usb-mouse');
  const made = join(scratch(), 'usb-mouse');
  output(['view', 'new', made, '--xmi', join(bundled, 'usb-mouse.xmi')]);
  for (const name of ['template.svg', 'transform.xsl', 'mapping.xml'])
    assert.equal(readFileSync(join(bundled, name), 'utf8'), readFileSync(join(made, name), 'utf8'), name);
});

test("the sample carries the reader's own line", () => {
  const [{ rank }] = events(trace, '--filter', '$name == "evdev_read_entry"');
  const found = sourceOf(trace, rank, ['--part', 'user'], installed());
  assert.match(found.line_text, /= read\(mouse,/);
  assert.equal(found.text, readFileSync(join(trace, found.file), 'utf8'));
});
