/** @import { Choice } from './types.js' */
import { markEdges } from './camera.js';
import { labelCells } from './cells.js';
import { redraw } from './clock.js';
import { button, byId } from './dom.js';
import { fit } from './geometry.js';
import { drawDrive, drawPlan } from './picture.js';
import { state } from './state.js';

/** Puts the page's own labels into the player's language. */
export function drawWords() {
  for (const element of document.querySelectorAll('[data-label], [data-text]')) {
    const { label, text } = /** @type {HTMLElement} */ (element).dataset;
    if (label) element.setAttribute('aria-label', state.words[label]);
    if (label && element.matches('.icon')) element.setAttribute('title', state.words[label]);
    if (text) element.textContent = state.words[text];
  }
}

/** Draws the board to the size of the screen. */
export function drawBoard(routeChanged = false) {
  if (!state.board) return;
  fit(state.board);
  drawDrive(state.board);
  drawPlan(state.board, routeChanged);
  labelCells(state.board);
  markEdges();
  redraw();
}

/** What the offers were last drawn from. Buttons that stay the same are kept, and so keep the focus. */
let offered = '';

/**
 * Draws all that stands around the board.
 * @param {(choice: Choice) => void} choose
 */
export function drawControls(choose) {
  const { board } = state;
  if (!board) return;
  const { run } = board;
  const main = /** @type {HTMLElement} */ (document.querySelector('main'));
  main.hidden = false;
  main.classList.toggle('sabotage', board.sabotage);
  byId('title').textContent = board.title;
  byId('subtitle').textContent = board.subtitle;
  const won = board.sabotage ? board.gains : run.time > 0;
  const untouched = board.plan === '' && !won;
  byId('status').classList.toggle('won', won);
  byId('status').classList.toggle('untouched', untouched);
  byId('sign').textContent = won ? '✓' : '✕';
  byId('verdict').textContent = untouched && !board.sabotage ? state.words.goal : [run.verdict, run.time && state.par].filter(Boolean).join(' · ');
  byId('tip').textContent = state.note || board.tip;
  for (const [tool, left] of Object.entries({ block: run.clonesLeft, build: run.sparesLeft })) {
    byId(tool).dataset.left = `×${left}`;
    byId(tool).setAttribute('aria-label', `${state.words[tool]} ×${left}`);
  }
  byId('block').setAttribute('aria-pressed', String(state.tool === 'B'));
  byId('build').setAttribute('aria-pressed', String(state.tool === 'E'));
  byId('build').setAttribute('aria-disabled', String(!board.builds));
  byId('undo').setAttribute('aria-disabled', String(state.history.length === 0 && board.plan === ''));
  byId('submit').setAttribute('aria-disabled', String(run.time === 0));
  if (offered !== JSON.stringify(board.offers)) {
    offered = JSON.stringify(board.offers);
    byId('offers').replaceChildren(...board.offers.map((offer) => button(offer.label, () => choose(offer))));
  }
}
