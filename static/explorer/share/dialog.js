// The Share button, and the dialog that shows the guests' link to a room.
import { isOwner, isShared } from '../../lib/api.js';
import { byId, fill, iconButton, make } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { react } from '../../lib/signal.js';
import { shape } from '../../lib/svg.js';
import { guestCount, leading, setLeading } from './lead.js';
import { copyText, invitation } from './links.js';

const QUIET_MODULES = 4;

export const CONTENTS_NOTICE = 'A trace can hold kernel addresses, file names and captured data.';

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * QUIET_MODULES;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const viewBox = `${-QUIET_MODULES} ${-QUIET_MODULES} ${side} ${side}`;
  const attributes = { viewBox, class: 'qr', role: 'img', 'aria-label': 'The link as a QR code' };
  return shape('svg', attributes, shape('path', { d: runs.join('') }));
}

function leadSwitch() {
  const box = make('input', { type: 'checkbox', onchange: () => setLeading(box.checked) });
  const count = make('output', { className: 'faint', ariaLive: 'off' });
  react([leading], () => leading.value, (isLeading) => (box.checked = isLeading));
  react([guestCount], () => guestCount.value, (guests) => fill(count, `${plural(guests, 'guest')} connected`));
  return make('div', 'lead-switch', make('label', {}, box, 'Guests can follow me'), count);
}

/** @param {{link: string, qr: string[]}} invited @param {HTMLElement | false} ownersPart */
function invite({ link, qr }, ownersPart) {
  const copy = make('button', { className: 'button', autofocus: true, ariaLive: 'polite' }, 'Copy link');
  copy.onclick = async () => fill(copy, (await copyText(link)) ? 'Copied' : 'Select it to copy');
  copy.onblur = () => fill(copy, 'Copy link');
  const words = make(
    'div',
    'invitation',
    make('p', 'headline', 'Scan the code, or open'),
    make('code', 'guest-link', link),
    copy,
    make('p', {}, 'Whoever has this link can read these traces and their source, and change nothing.'),
    make('p', 'notice', icon('warning'), CONTENTS_NOTICE),
    ownersPart,
  );
  return [qrCode(qr), words];
}

const explainSharing = () =>
  make(
    'div',
    'invitation',
    make('p', {}, 'To let others read and follow you, start the server again with:'),
    make('code', {}, 'tracedeck serve TRACE --share'),
    make('p', {}, 'To send the trace with its views, tours and source, as one archive:'),
    make('code', {}, 'tracedeck pack TRACE'),
    make('p', {}, 'For a tour as one page that works offline, or a file for Perfetto:'),
    make('code', {}, 'tracedeck export TRACE -o lesson.html'),
    make('code', {}, 'tracedeck export TRACE -o trace.json'),
    make('p', 'notice', icon('warning'), CONTENTS_NOTICE),
  );

function shareButton() {
  const count = make('span', 'count');
  const button = make('button', { id: 'share-button', className: 'tool' }, icon('share'), 'Share', count);
  button.title = 'Let others in, or take the trace away';
  react([isOwner, isShared], () => isOwner.value || isShared.value, (shown) => (button.hidden = !shown));
  react([guestCount], () => guestCount.value, (guests) => fill(count, guests > 0 && String(guests)));
  return button;
}

/** @param {() => void} save */
function saving(save) {
  const words = make('p', {}, 'For someone who has only a browser: one file with the timeline, report, view and source that are on show.');
  return make('div', 'share-saving', words, make('button', { className: 'button', onclick: save }, icon('save'), 'Save as a web page'));
}

/** Returns what opens the dialog. @param {() => void} [savePage] exports what the page shows */
export function mountShareDialog(savePage) {
  const body = make('div', { id: 'share-body' });
  const title = make('h2', { id: 'share-title', className: 'grow' }, 'Share');
  const dialog = make('dialog', { id: 'share' }, make('div', 'dialog-bar', title, iconButton('close', 'Close', () => dialog.close())), body);
  if (savePage)
    dialog.append(
      saving(() => {
        dialog.close();
        savePage();
      }),
    );
  dialog.setAttribute('aria-labelledby', title.id);
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);

  // The token is in the document only while it is on show.
  const ownersPart = leadSwitch();
  const draw = () => fill(body, ...(invitation.value ? invite(invitation.value, isOwner.value && ownersPart) : [explainSharing()]));
  invitation.watch(() => dialog.open && draw());
  dialog.onclose = () => dialog.open || fill(body);
  function open() {
    draw();
    dialog.showModal();
  }
  byId('theme').before(Object.assign(shareButton(), { onclick: open }));
  return open;
}
