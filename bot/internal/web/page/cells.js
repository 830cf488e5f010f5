/** @import { Board, Cell } from './types.js' */
import { byId, html } from './dom.js';
import { parse } from './geometry.js';
import { state } from './state.js';

// The cells are a grid under the picture, for fingers, keys and screen readers.
const grid = byId('cells');

/** @param {Cell} cell */
export const elementOf = (cell) => /** @type {HTMLElement | null} */ (grid.querySelector(`[data-cell="${cell}"]`));

/** @param {EventTarget | null} target */
export const cellOf = (target) => (target instanceof HTMLElement ? target.dataset.cell : undefined);

/**
 * Makes the cells of a new drive.
 * @param {Board} board
 */
export function layCells(board) {
  const rows = board.floors.map((row, floor) => html('div', { role: 'row' }, ...row.map((name, position) => (
    html('div', { role: 'gridcell', 'data-cell': `${floor}:${position}`, tabindex: name === 'generator' ? 0 : -1 })))));
  grid.replaceChildren(...rows.reverse());
}

/**
 * Pans a drive that is too large for the screen to a cell.
 * @param {Cell} cell
 */
export function reveal(cell) {
  elementOf(cell)?.scrollIntoView({ block: 'nearest', inline: 'center' });
}

/**
 * Names all that each cell holds.
 * @param {Board} board
 */
export function labelCells(board) {
  const { words } = state;
  const { run } = board;
  const open = new Set(run.open[state.tool]);
  const route = new Set(run.route);
  for (const element of grid.querySelectorAll('[data-cell]')) {
    const cell = cellOf(element) ?? '';
    const { floor, position } = parse(cell);
    const acts = run.acts.filter((act) => act.cell === cell).map((act) => (act.tool === 'B' ? words.blocker : words.built));
    const parts = [cell, words[board.floors[floor][position]], ...acts, route.has(cell) && words.on_route, board.framed.includes(cell) && words.marked];
    element.setAttribute('aria-label', parts.filter(Boolean).join(', '));
    element.classList.toggle('open', board.sabotage || open.has(cell) || acts.length > 0);
  }
}

/** Where on the route the keys have got to. It is a step and not a cell, since a route may pass a cell twice. */
let step = 0;

/**
 * Returns the cell to which a key leads from another.
 * @param {Cell} from
 * @param {string} key
 * @returns {Cell | undefined}
 */
function destination(from, key) {
  const { floor, position } = parse(from);
  const route = state.board?.run.route ?? [];
  if (key === 'PageDown' || key === 'PageUp') {
    if (route[step] !== from) step = route.indexOf(from);
    step = Math.max(0, Math.min(step + (key === 'PageUp' ? 1 : -1), route.length - 1));
    return route[step];
  }
  return {
    ArrowLeft: `${floor}:${position - 1}`,
    ArrowRight: `${floor}:${position + 1}`,
    ArrowUp: `${floor + 1}:${position}`,
    ArrowDown: `${floor - 1}:${position}`,
    Home: `${floor}:0`,
    End: `${floor}:${(state.board?.floors[0].length ?? 1) - 1}`,
  }[key];
}

grid.addEventListener('keydown', (event) => {
  const from = cellOf(event.target);
  const to = from && destination(from, event.key);
  if (to) {
    event.preventDefault();
    elementOf(to)?.focus({ preventScroll: true });
    elementOf(to)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }
});

// Tab leaves the grid, and comes back to the cell that it left.
grid.addEventListener('focusin', (event) => {
  grid.querySelector('[tabindex="0"]')?.setAttribute('tabindex', '-1');
  /** @type {Element} */ (event.target).setAttribute('tabindex', '0');
});
