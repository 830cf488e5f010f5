/** @import { Cell } from './types.js' */
import { cellOf, elementOf } from './cells.js';
import { brushOf, desk, puzzle, say } from './desk.js';
import { announce, byId } from './dom.js';
import { parse } from './geometry.js';
import { changePuzzle } from './history.js';
import { empty, glyphAt, paint, swap } from './map.js';
import { state } from './state.js';

/** How far a pointer may slip, in pixels, before its tap is a drag. */
const slip = 8;

/** @param {string} glyph */
export function pickBrush(glyph) {
  desk.brush = glyph;
  say('');
  announce(state.words[brushOf(glyph)?.piece || 'eraser']);
}

/**
 * @param {Cell} cell
 * @param {string} glyph
 */
export function paintCell(cell, glyph) {
  changePuzzle({ map: paint(puzzle().map, cell, glyph) });
  announce(elementOf(cell)?.ariaLabel ?? '');
}

/**
 * Paints a cell, or clears one that has the brush's piece already. A piece that stays is picked up instead.
 * @param {Cell} cell
 */
export function dab(cell) {
  const glyph = glyphAt(puzzle().map, cell);
  if (brushOf(glyph)?.stays) pickBrush(glyph);
  else paintCell(cell, glyph === desk.brush ? empty : desk.brush);
}

/**
 * Lists the cells on a line, since a quick pointer skips some.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const [a, b] = [parse(from), parse(to)];
  const steps = Math.max(Math.abs(a.floor - b.floor), Math.abs(a.position - b.position), 1);
  return Array.from({ length: steps + 1 }, (_, i) => (
    `${Math.round(a.floor + (b.floor - a.floor) * i / steps)}:${Math.round(a.position + (b.position - a.position) * i / steps)}`));
}

/** @type {{pointer: number, x: number, y: number, from: Cell, last: Cell, map: string, dragged: boolean} | undefined} */
let stroke;

const cells = byId('cells');

cells.addEventListener('pointerdown', (event) => {
  const from = cellOf(event.target);
  stroke = undefined;
  // On a drive that is too large for the screen, a finger that moves pans it.
  const pans = event.pointerType === 'touch' && byId('stage').classList.contains('pans');
  if (desk.mode !== 'draw' || !from || !event.isPrimary || event.button !== 0 || pans) return;
  event.stopPropagation(); // The board's camera would pan with the mouse.
  stroke = { pointer: event.pointerId, x: event.clientX, y: event.clientY, from, last: from, map: puzzle().map, dragged: false };
});

// A drag that begins on a piece carries it. Any other paints the empty cells that it passes, or erases.
cells.addEventListener('pointermove', (event) => {
  if (event.buttons !== 1 || event.pointerId !== stroke?.pointer) return;
  const cell = cellOf(document.elementFromPoint(event.clientX, event.clientY));
  if (!cell || cell === stroke.last || Math.hypot(event.clientX - stroke.x, event.clientY - stroke.y) < slip && !stroke.dragged) return;
  const erasing = desk.brush === empty;
  const map = glyphAt(stroke.map, stroke.from) !== empty && !erasing
    ? swap(stroke.map, stroke.from, cell)
    : line(stroke.last, cell).reduce((painted, at) => (erasing || glyphAt(painted, at) === empty ? paint(painted, at, desk.brush) : painted), puzzle().map);
  Object.assign(stroke, { last: cell, dragged: true });
  changePuzzle({ map }, stroke);
});

// Chrome would take a quick stroke for a fling, and swallow the next tap to stop it.
cells.addEventListener('touchmove', (event) => { if (stroke?.dragged && event.cancelable) event.preventDefault(); }, { passive: false });

// The click that may end a drag paints nothing. It comes before this timer.
for (const type of ['pointerup', 'pointercancel']) {
  addEventListener(type, () => {
    const ended = stroke;
    setTimeout(() => { if (stroke === ended) stroke = undefined; });
  });
}
cells.addEventListener('click', (event) => {
  const cell = cellOf(event.target);
  if (desk.mode === 'draw' && cell && !stroke?.dragged) dab(cell);
});

cells.addEventListener('contextmenu', (event) => {
  const cell = cellOf(event.target);
  if (desk.mode !== 'draw' || !cell) return;
  event.preventDefault();
  if (!stroke) paintCell(cell, empty); // A finger that rests on a piece is about to carry it.
});
