// Sharing, as the explorer has it.
import { byId } from '../../lib/dom.js';
import { addShortcut } from '../keys.js';
import { currentLink, state } from '../store.js';
import { exportPage } from '../tours/saving.js';
import { queryFromState } from '../url.js';
import { mountCsv } from './csv.js';
import { mountShareDialog } from './dialog.js';
import { mountFollowing, traceId } from './follow.js';
import { startLeading, tellPlace } from './lead.js';
import { copyLink, keepInvitation } from './links.js';
import { following, presenter } from './presenter.js';

export function mountSharing() {
  const copy = () => copyLink(currentLink());
  byId('copy-link').onclick = copy;
  keepInvitation();
  addShortcut('Sharing', ['C'], 'Copy the link', copy);
  addShortcut('Sharing', ['Q'], 'Show the guests’ link and QR code', mountShareDialog(exportPage));
  addShortcut('Sharing', ['J'], 'As a guest, follow the presenter', () => presenter.value && following.set(true));
  mountCsv();
  mountFollowing();
  startLeading(() => ({ trace: traceId(), query: queryFromState(state.value) }));
  state.watch(() => document.hidden || tellPlace());
}
