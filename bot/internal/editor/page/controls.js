/** @import { Cell } from './types.js' */
import { startPlaying } from './bench.js';
import { dab, paintCell, pickBrush } from './brush.js';
import { cellOf } from './cells.js';
import { step, togglePlay } from './clock.js';
import { desk, refresh, say } from './desk.js';
import { byId } from './dom.js';
import { stepBy } from './fields.js';
import { redo, revert, turnTo } from './history.js';
import { empty } from './map.js';
import { brushKey } from './panels.js';
import { pick, tap, undo } from './play.js';
import { save } from './saving.js';
import { inTurn } from './server.js';
import { togglePin } from './sharpen.js';
import { dialog } from './sheet.js';

/** @typedef {Record<string, (() => unknown) | undefined>} Keymap */

const beforePlay = () => (desk.offer < 0 ? 'draw' : 'sharpen');

/** @param {string | null} mode */
function switchTo(mode) {
  if (mode === 'draw' || mode === 'sharpen') {
    Object.assign(desk, { mode, offer: mode === 'draw' ? -1 : desk.offer });
    say('');
  } else if (desk.mode !== 'play') {
    void startPlaying();
  }
}

/**
 * Does one of the board's steps. Its answer may come when the author is drawing again, and the draft then goes back on the stage.
 * @param {() => void} act
 */
function playing(act) {
  desk.note = '';
  act();
  inTurn(async () => refresh());
}

/** @param {Cell} cell */
function use(cell) {
  if (desk.mode === 'play') playing(() => tap(cell));
  else if (desk.mode === 'sharpen') togglePin(cell);
  else dab(cell);
}

/**
 * On a cell, a piece's own character paints it.
 * @param {Cell | undefined} cell
 * @returns {Keymap}
 */
function drawingKeys(cell) {
  const { brushes } = desk.opening;
  const picks = Object.fromEntries(brushes.map(({ glyph }, place) => [brushKey(place), () => pickBrush(glyph)]));
  if (!cell) return picks;
  const erase = () => paintCell(cell, empty);
  return {
    ...picks, ...Object.fromEntries(brushes.map(({ glyph }) => [glyph.toLowerCase(), () => paintCell(cell, glyph)])), delete: erase, backspace: erase,
    'shift arrowup': () => stepBy('floors', +1), 'shift arrowdown': () => stepBy('floors', -1),
    'shift arrowright': () => stepBy('width', +1), 'shift arrowleft': () => stepBy('width', -1),
  };
}

/**
 * @param {Cell | undefined} cell
 * @returns {Keymap}
 */
function keysAt(cell) {
  const inPlay = desk.mode === 'play';
  const back = inPlay ? () => playing(undo) : revert;
  return {
    z: back, 'control z': back, t: () => switchTo(inPlay ? beforePlay() : 'play'), '[': () => turnTo(desk.index - 1), ']': () => turnTo(desk.index + 1),
    ...(cell ? { enter: () => use(cell), ' ': () => use(cell) } : {}),
    ...(inPlay
      ? { b: () => pick('B'), e: () => pick('E'), p: togglePlay, ',': () => step(-1), '.': () => step(1) }
      : { y: redo, 'control y': redo, 'control shift z': redo }),
    ...(desk.mode === 'draw' ? drawingKeys(cell) : {}),
  };
}

// This comes before the board's own keys, which would take Shift with an arrow for a move.
document.addEventListener('keydown', (event) => {
  if (dialog.open || !desk.opening.brushes || !event.key) return;
  const key = event.key.toLowerCase();
  // AltGr, which some keyboards need for a bracket, counts as Control and Alt together.
  const control = (event.ctrlKey || event.metaKey) && !event.altKey ? 'control ' : '';
  if (event.altKey && !event.ctrlKey && /^[a-z]/.test(key)) return;
  const typing = event.target instanceof Element && event.target.matches('#notes :is(input, textarea)');
  /** @type {Keymap} */
  const keys = { 'control s': () => save(), ...(typing ? {} : keysAt(cellOf(event.target))) };
  const act = (event.shiftKey ? keys[`${control}shift ${key}`] : undefined) ?? keys[control + key];
  if (!act) return;
  event.preventDefault();
  event.stopPropagation();
  act();
}, { capture: true });

byId('cells').addEventListener('click', (event) => {
  const cell = cellOf(event.target);
  if (cell && desk.mode !== 'draw') use(cell); // Drawing has its own, which knows of drags.
});
for (const element of byId('modes').children) element.addEventListener('click', () => switchTo(element.getAttribute('data-mode')));
byId('block').addEventListener('click', () => pick('B'));
byId('build').addEventListener('click', () => pick('E'));
byId('undo').addEventListener('click', () => playing(undo));
byId('offers').addEventListener('click', () => playing(() => {}));
byId('revert').addEventListener('click', revert);
byId('redo').addEventListener('click', redo);
// Some iPhones zoom on a quick second tap, whatever the style sheet says.
byId('bench').addEventListener('dblclick', (event) => event.preventDefault());
