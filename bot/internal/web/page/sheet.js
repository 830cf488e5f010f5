/** @import { Choice, Sheet } from './types.js' */
import { button, byId, html, reducedMotion, svg } from './dom.js';
import { state } from './state.js';

export const dialog = /** @type {HTMLDialogElement} */ (byId('sheet'));

/**
 * Copies a text, and says so on its button. Where the browser will not, it shows the text to copy by hand.
 * @param {string} text
 * @param {HTMLElement} pressed
 */
async function copy(text, pressed) {
  try {
    await navigator.clipboard.writeText(text);
    pressed.textContent = state.words.copied;
  } catch {
    pressed.replaceWith(html('p', { class: 'copy', role: 'status' }, text));
  }
}

/**
 * Offers the phone's own sharing, and otherwise copies.
 * @param {string} text
 * @param {HTMLElement} pressed
 */
async function share(text, pressed) {
  try {
    if (matchMedia('(pointer: coarse)').matches && navigator.canShare?.({ text })) {
      await navigator.share({ text });
      return;
    }
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return;
  }
  await copy(text, pressed);
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(text: string, pressed: HTMLElement) => Promise<void>} send
 */
function sender(label, text, send) {
  const element = button(label, () => { void send(text, element); }, send === share);
  element.setAttribute('aria-live', 'polite');
  return element;
}

/**
 * Draws some of the board's sprites side by side.
 * @param {string[]} sprites
 */
const picture = (sprites) => svg('svg', { viewBox: '-40 -48 80 57', 'aria-hidden': 'true', class: 'leader' },
  ...sprites.map((name, i) => svg('use', { href: `#s-${name}`, x: (i - (sprites.length - 1) / 2) * 36 })));

function confetti() {
  return Array.from({ length: 36 }, (_, i) => {
    const piece = html('i', {});
    piece.style.setProperty('--x', `${(i * i * 37 + i * 11) % 101}%`);
    piece.style.setProperty('--hue', String(i * 47));
    piece.style.setProperty('--delay', `${(i * i * 53) % 701}ms`);
    return piece;
  });
}

/**
 * Shows a result, a menu or a question over the board.
 * @param {Sheet} sheet
 * @param {(choice: Choice) => void} choose
 */
export function showSheet(sheet, choose) {
  const { figures = [], legend = [], lines = [], friends = [], grid = [], choices = [] } = sheet;
  const buttons = (/** @type {Choice[]} */ list) => list.map((choice) => button(choice.label, () => choose(choice), choice.primary));
  const parts = [
    html('dl', { class: 'figures' }, ...figures.map(({ label, value }) => html('div', {}, html('dt', {}, label), html('dd', {}, value)))),
    html('ul', { class: 'legend' }, ...legend.map(({ sprites, text }) => html('li', {}, picture(sprites), text))),
    ...lines.map((line) => html('p', {}, line)),
    html('table', { 'aria-label': state.words.friends }, ...friends.map((friend) => html('tr', friend.own ? { class: 'own' } : {},
      ...[`#${friend.rank}`, friend.name, String(friend.points)].map((text) => html('td', {}, text))))),
    html('div', { class: 'choices many' }, ...buttons(grid)),
    html('div', { class: 'choices' }, ...(sheet.share ? [sender(state.words.share, sheet.share, share)] : []), ...buttons(choices)),
    html('div', { class: 'choices aside' }, ...(sheet.command
      ? [html('p', {}, state.words.to_score), html('p', { class: 'copy' }, sheet.command), sender(state.words.copy, sheet.command, copy)] : [])),
  ];
  byId('sheet-title').textContent = sheet.title;
  byId('sheet-body').replaceChildren(...parts.filter((part) => part.hasChildNodes()));
  byId('confetti').replaceChildren(...(sheet.celebrate && !reducedMotion.matches ? confetti() : []));
  if (!dialog.open) dialog.showModal();
  byId('sheet-title').focus();
}

byId('close').addEventListener('click', () => dialog.close());
dialog.addEventListener('click', ({ target, clientX: x, clientY: y }) => {
  const box = dialog.getBoundingClientRect();
  if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
});
