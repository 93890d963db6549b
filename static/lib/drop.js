// Opening an archive that the server's owner drops on the page, or picks.
import { isOwner, serverUrl, signedIn } from './api.js';
import { failure, fill, make, message } from './dom.js';
import { formatPercent } from './format.js';
import { icon } from './icons.js';
import { tokenHeaders } from './secrets.js';
import { react } from './signal.js';

const KINDS = '.tar.gz, .tar.xz, .tar.zst or .zip';
const FOLDER_ADVICE = `A browser cannot hand over a folder. Pack it as ${KINDS}, or name it after “tracedeck serve”.`;
const GUEST_ADVICE = 'Only the person who started this server can add a trace to it.';

const target = make('div', { className: 'drop-target', hidden: true });
const dialog = make('dialog', { className: 'upload', ariaLabel: 'Open an archive' });

/** @param {string} label */
const closeButton = (label) => make('button', { className: 'button', onclick: () => dialog.close() }, label);

/** @param {HTMLElement} content */
function showDialog(content) {
  fill(dialog, content);
  if (!dialog.open) dialog.showModal();
}

/** @param {string} name @param {string} reason */
const refuse = (name, reason) => showDialog(failure(`${name} cannot be opened`, reason, closeButton('Close')));

/**
 * Resolves to the new trace's ID, or to null once the user has cancelled or been told why not.
 * fetch() cannot tell the progress of an upload.
 * @param {File} file @returns {Promise<string | null>}
 */
function upload(file) {
  const progress = make('progress', { value: 0, ariaLabel: 'Copied so far' });
  const share = make('p', {}, formatPercent(0));
  showDialog(message('file', `Copying ${file.name}`, progress, share, closeButton('Cancel')));

  const request = new XMLHttpRequest();
  request.open('POST', serverUrl('api/traces', { name: file.name }));
  request.responseType = 'json';
  for (const [name, value] of Object.entries(tokenHeaders())) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => {
    progress.value = total ? loaded / total : 0;
    share.textContent = formatPercent(progress.value);
  };
  dialog.onclose = () => request.abort();
  request.send(file);
  return new Promise((resolve) => {
    request.onloadend = () => {
      const { id = null, error = 'The file could not be sent. Is “tracedeck serve” still running?' } =
        request.response ?? {};
      if (!id && dialog.open) refuse(file.name, error);
      resolve(id);
    };
  });
}

/** @param {File[]} files */
async function openArchives(files) {
  await signedIn();
  if (!isOwner.value) return refuse(files[0].name, GUEST_ADVICE);
  let id = null;
  for (const file of files) if (!(id = await upload(file))) return;
  dialog.close();
  location.assign(serverUrl(files.length > 1 ? '' : `t/${id}`));
}

/** @param {DragEvent} event */
const holdsFiles = ({ dataTransfer }) => Boolean(dataTransfer?.types.includes('Files'));

/** @param {DragEvent} event */
function onDrop(event) {
  target.hidden = true;
  if (!event.dataTransfer || !holdsFiles(event)) return;
  event.preventDefault();
  const folder = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
  if (folder) refuse(folder.name, FOLDER_ADVICE);
  else if (event.dataTransfer.files.length && !dialog.open) openArchives([...event.dataTransfer.files]);
}

/** Makes the whole page take dropped archives. */
export function mountDrop() {
  target.append(message('save', 'Drop an archive to open its trace', KINDS));
  document.body.append(target, dialog);
  addEventListener('dragenter', (event) => (target.hidden = !holdsFiles(event) || !isOwner.value));
  addEventListener('dragover', (event) => holdsFiles(event) && event.preventDefault());
  target.ondragleave = () => (target.hidden = true);
  addEventListener('drop', onDrop);
}

/** The same without a mouse. Only the owner sees it. */
export function archiveButton() {
  const picker = make('input', { type: 'file', multiple: true, hidden: true });
  picker.onchange = () => {
    if (picker.files?.length) openArchives([...picker.files]);
    picker.value = '';
  };
  const title = `A ${KINDS} of a trace; or drop it anywhere on the page`;
  const button = make('button', { className: 'tool', title, onclick: () => picker.click() }, icon('file'), 'Open an archive');
  react(
    [isOwner],
    () => isOwner.value,
    (mayOpen) => (button.hidden = !mayOpen),
  );
  return make('span', {}, button, picker);
}
