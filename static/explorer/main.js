import { mountOfflineBanner } from '../lib/api.js';
import { anchorPopovers, byId, toast } from '../lib/dom.js';
import { drawIcons } from '../lib/icons.js';
import { mountTheme, toggleTheme } from '../lib/theme.js';
import { mountDetails } from './details.js';
import { mountFilterBox } from './events/filter-box.js';
import { mountGoBox } from './events/go-box.js';
import { mountTable } from './events/table.js';
import { mountHeader } from './header.js';
import { addShortcut, mountKeys } from './keys.js';
import { startModel, trace } from './model.js';
import { chooseOpening } from './opening.js';
import { mountPanes, toggleMaximised, toggleReports } from './panes.js';
import { mountProjector } from './present/projector.js';
import { mountSharing } from './share/explorer.js';
import { mountSource } from './source/pane.js';
import { update } from './store.js';
import { isFromLaterVersion } from './url.js';
import { mountViews } from './views/pane.js';

if (isFromLaterVersion(location.search)) toast('This link is from a later tracedeck, so parts of it may be ignored.');

drawIcons();
anchorPopovers();
mountTheme();
mountOfflineBanner();
startModel(byId('details'));
chooseOpening(byId('events'));
mountHeader();
mountPanes();
mountTable();
mountFilterBox();
mountGoBox();
mountDetails();
mountSource();
mountViews();
mountProjector();
mountSharing();

addShortcut('Views', ['X'], 'Maximise the view', () => toggleMaximised('view'));
addShortcut('Page', ['R'], 'Open or close the reports', toggleReports);
addShortcut('Page', ['Escape'], 'Show all panes', () => update({ maximised: null }));
addShortcut('Page', ['T'], 'Light or dark', toggleTheme);
mountKeys();

trace.watch(() => (byId('panes').ariaBusy = 'false'));
