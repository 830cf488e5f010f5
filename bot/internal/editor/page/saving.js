/** @import { Draft, Keys } from './replies.js' */
import { desk, reviewOf, say } from './desk.js';
import { announce, byId, html } from './dom.js';
import { change, keep, turnTo } from './history.js';
import { deeds, heed, request } from './requests.js';
import { state } from './state.js';

/**
 * @param {Draft} draft
 * @param {string} note
 */
function markSaved(draft, note) {
  desk.saved = draft;
  keep();
  say(note);
  announce(note);
}

/** Turns to the first drive that is known to be refused, since the server solves nothing before Discord's last button. */
function showError() {
  for (const [index, keys] of desk.draft.puzzles.entries()) {
    const error = reviewOf(keys)?.findings.find((finding) => finding.refuses);
    if (!error) continue;
    const { words } = state;
    turnTo(index);
    heed({ sheet: { title: words.editor, lines: [words.not_sent, `${words.puzzle} ${index + 1}: ${error.text}`] } });
    return true;
  }
  return false;
}

/** @param {string} [consent] The answer to the server's question, if it asked one. */
export async function save(consent) {
  if (!desk.opening.save) {
    await download();
    return;
  }
  if (desk.opening.sends && showError()) return;
  const element = byId('save');
  if (element.ariaDisabled === 'true') return;
  element.ariaDisabled = 'true';
  const { draft, base } = desk;
  const reply = await request('save', { draft, base, arg: consent });
  element.ariaDisabled = 'false';
  if (reply.saved === undefined) return;
  desk.base = reply.saved;
  markSaved(draft, reply.note ?? '');
}

async function download() {
  const { draft } = desk;
  const { file } = await request('write', { draft });
  if (!file) return;
  const address = URL.createObjectURL(new Blob([file.text], { type: 'application/toml' }));
  html('a', { href: address, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  if (!desk.opening.save) markSaved(draft, '');
}

/** @param {Draft} draft */
const replaceWith = (draft) => change(draft, { index: 0, note: state.words.replaced });

/** Drops the draft for what the file holds now. */
async function reopen() {
  const { opening } = await request('start');
  if (!opening) return;
  Object.assign(desk, { saved: opening.draft, base: opening.base });
  replaceWith(opening.draft);
}

/** @param {Keys} keys */
const proposalOf = (keys) => ({ ...keys, author: '', date: '', note: '', ending: '' });

/** @param {File} file */
async function upload(file) {
  // One byte past the limit has the file refused.
  const bytes = new Uint8Array(await file.slice(0, desk.opening.limits.file[1] + 1).arrayBuffer());
  const { draft } = await request('read', { fileName: file.name, file: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) });
  // A proposal is one puzzle, with no set around it.
  if (draft) replaceWith(desk.opening.single ? { set: {}, puzzles: [proposalOf(draft.puzzles[0])] } : draft);
}

const picker = /** @type {HTMLInputElement} */ (byId('upload'));
picker.addEventListener('change', async () => {
  if (picker.files?.[0]) await upload(picker.files[0]);
  picker.value = '';
});
byId('save').addEventListener('click', () => save());

Object.assign(deeds, { save, download, reopen, open: () => picker.click(), new: () => replaceWith({ set: {}, puzzles: [desk.opening.blank] }) });
