// Links that work in another browser: on a shared server they carry the guests' token.
import { ApiError, getJson, isShared, online, refusal, serverUrl } from '../../lib/api.js';
import { make, toast } from '../../lib/dom.js';
import { isOnLoopback } from '../../lib/secrets.js';
import { Signal, react } from '../../lib/signal.js';

/** The guests' link to the start page, and its QR code as rows of 0 and 1. Null unless the server is shared. */
export const invitation = new Signal(/** @type {{link: string, qr: string[]} | null} */ (null));

export function keepInvitation() {
  async function fetchInvitation() {
    const answer = await getJson('api/share', { start: isOnLoopback() ? null : serverUrl('') }).catch(refusal);
    invitation.set(answer instanceof ApiError ? null : answer);
  }
  const isNeeded = () => isShared.value && online.value;
  react([isShared, online], isNeeded, (needed) => needed && fetchInvitation());
}

/** @param {string} link to a page of this server */
function forOthers(link) {
  if (!invitation.value) return link;
  const { search: tokenQuery, hash: tokenFragment } = new URL(invitation.value.link);
  const outer = new URL(link.slice(serverUrl('').length), invitation.value.link);
  if (tokenQuery) outer.search += `&${tokenQuery.slice(1)}`;
  outer.hash = tokenFragment;
  return outer.href;
}

/** The clipboard API is missing from pages that come over plain HTTP from another machine. @param {string} text */
function copyBySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = make('textarea', { className: 'unseen', value: text, readOnly: true });
  (document.querySelector('dialog[open]') ?? document.body).append(field);
  field.select();
  const copied = document.execCommand('copy');
  field.remove();
  focused?.focus();
  return copied;
}

/** False if the browser refuses. @param {string} text */
export async function copyText(text) {
  const written = navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  return (written && (await written)) || copyBySelection(text);
}

/** @param {string} link to a page of this server */
export async function copyLink(link) {
  if (!(await copyText(forOthers(link)))) toast('The browser refused to copy. The address bar holds the same state.');
  else toast(invitation.value ? 'Link copied. It lets whoever has it read the traces.' : 'Link copied. It opens where this trace is served; Share has ways to send it.');
}
