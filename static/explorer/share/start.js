// Sharing, as the start page has it.
import { signedIn } from '../../lib/api.js';
import { mountShareDialog } from './dialog.js';
import { startLeading } from './lead.js';
import { keepInvitation } from './links.js';
import { goTo, startFollowing } from './presenter.js';

signedIn();
keepInvitation();
mountShareDialog();
startFollowing(goTo);
startLeading(() => null);
