// Holds the two pictures of a usb-mouse recording to the moves that were played into it.
import assert from 'node:assert/strict';
import { events, output } from './tracedeck.js';
import { messagesOf } from './uml.js';

/** The four bytes that a mouse reports for each line of a moves file. */
function reportsOf(moves) {
  let buttons = 0;
  return moves.split('\n').filter((line) => /^\w/.test(line)).map((line) => {
    const [verb, a, b] = line.split(' ');
    const bit = { left: 1, right: 2, middle: 4 }[a];
    if (verb === 'press') buttons |= bit;
    if (verb === 'release') buttons &= ~bit;
    return [buttons, ...(verb === 'move' ? [Number(a), Number(b)] : [0, 0]), { up: 1, down: -1 }[a] ?? 0];
  });
}

function assertPath(svg, reports) {
  const moved = reports.filter(([, dx, dy]) => dx || dy);
  const strokes = [...svg.matchAll(/<path id="stroke-[^>]*>/g)].map(([tag]) => {
    const [x1, y1, x2, y2] = / d="([^"]*)"/.exec(tag)[1].match(/[-\d.]+/g).map(Number);
    return { x1, y1, x2, y2, dragged: tag.includes('td-blue') };
  });
  assert.equal(strokes.length, moved.length);
  const scale = (strokes[0].x2 - strokes[0].x1) / moved[0][1];
  assert.ok(scale > 0);
  strokes.forEach(({ x1, y1, x2, y2, dragged }, i) => {
    const [buttons, dx, dy] = moved[i];
    assert.ok(Math.hypot((x2 - x1) / scale - dx, (y2 - y1) / scale - dy) < 0.01, `stroke ${i} is not ${dx}, ${dy}`);
    assert.ok(i === 0 || Math.hypot(x1 - strokes[i - 1].x2, y1 - strokes[i - 1].y2) < 0.01, `stroke ${i} is loose`);
    assert.equal(dragged, buttons !== 0);
  });
}

export function assertPicturesShow(trace, moves) {
  const reports = reportsOf(moves);
  const ranks = events(trace, '--filter', '$name == "usb_mouse_irq_entry" && status == 0').map(({ rank }) => rank);
  const render = (view, rank) => output(['render', trace, '--view', view, '--event', rank]);
  assert.equal(ranks.length, reports.length);
  reports.forEach((bytes, i) => {
    const states = messagesOf(render('usb-mouse', ranks[i]));
    const current = states.findIndex(({ state }) => state === 'current');
    assert.equal(states[current].text, `usb_mouse_irq(data=[${bytes.join(', ')}])`);
    assert.deepEqual(states.map(({ state }) => state), states.map((_, j) => (j < current ? 'past' : j > current ? 'future' : 'current')));

    const svg = render('mouse', ranks[i]);
    const hex = [...svg.matchAll(/font-size: ?22px[^>]*>(\w+)</g)].map((match) => match[1]);
    assert.deepEqual(hex, bytes.map((byte) => (byte & 255).toString(16).padStart(2, '0')));
    assert.deepEqual(['left', 'right'].map((side) => svg.includes(`id="${side}-down"`)), [1, 2].map((bit) => (bytes[0] & bit) !== 0));
    assertPath(svg, reports.slice(0, i + 1));
  });
  const end = messagesOf(render('usb-mouse', events(trace, '--filter', '$name == "usb_kill_urb_entry"').at(-1).rank));
  assert.deepEqual([end[0].text, end.at(-1).state], ['usb_mouse_probe(product="QEMU USB Mouse")', 'current']);
  assert.ok(end.slice(-7, -1).every(({ state }) => state === 'past'));
}
