/** @import { Draft, Keys, Opening } from './replies.js' */
/** @import { Moment } from './desk.js' */
import { desk, puzzle, refresh } from './desk.js';
import { byId } from './dom.js';
import { state } from './state.js';

// Every change of the draft comes through here, so that it can be undone and the browser keeps it.

/** @typedef {Moment & {base: string, unsaved: boolean, past: Moment[]}} Kept */

const mostSteps = 500;
/** About how many characters of earlier drafts the browser keeps, for Undo after a reload. */
const keptPast = 200_000;

const shelf = () => `editor ${desk.opening.desk}`;

/**
 * @param {Draft} a
 * @param {Draft} b
 */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Whether the browser failed to keep the draft, so that closing the page would lose it. */
let atRisk = false;

export function keep() {
  const { draft, index, base } = desk;
  const past = [];
  let room = keptPast;
  for (const moment of desk.past.toReversed().slice(0, 30)) {
    past.unshift(moment);
    room -= JSON.stringify(moment).length;
    if (room < 0) break;
  }
  /** @type {Kept} */
  const kept = { draft, index, base, unsaved: draft !== desk.saved, past };
  atRisk = ![kept, { ...kept, past: [] }].some((attempt) => {
    try {
      localStorage.setItem(shelf(), JSON.stringify(attempt));
      return true;
    } catch {
      return false; // The browser allows no storage, or has no room.
    }
  });
  byId('at-risk').textContent = atRisk ? state.words.not_kept : '';
}

/** @returns {Kept | undefined} */
function recallKept() {
  try {
    const kept = JSON.parse(localStorage.getItem(shelf()) ?? '{}');
    return kept.draft?.puzzles?.[kept.index] ? kept : undefined;
  } catch {
    return undefined; // The browser allows no storage.
  }
}

/**
 * Starts from unsaved work if the browser has any, and otherwise from the file. Undo leads back to the other.
 * @param {Opening} opening
 */
export function begin(opening) {
  const { draft, base } = opening;
  Object.assign(desk, { opening, draft, base, saved: draft, index: 0, past: [], future: [], mode: 'draw', note: '' });
  const kept = recallKept();
  if (!kept) return;
  desk.past = kept.past;
  if (same(kept.draft, draft)) {
    desk.index = kept.index;
  } else if (kept.unsaved || !base) {
    Object.assign(desk, { draft: kept.draft, index: kept.index, base: kept.base });
    if (kept.unsaved) desk.note = state.words.restored;
    else desk.saved = kept.draft;
  } else {
    desk.past.push({ draft: kept.draft, index: kept.index });
  }
}

/** @type {unknown} What the last change belonged to. */
let lastStroke;

/**
 * Replaces the draft.
 * @param {Draft} draft
 * @param {{index?: number, stroke?: unknown, note?: string}} how Changes in a row that name one stroke are undone together.
 */
export function change(draft, { index = desk.index, stroke, note = '' } = {}) {
  if (stroke === undefined || stroke !== lastStroke) desk.past = [...desk.past.slice(-mostSteps), { draft: desk.draft, index: desk.index }];
  lastStroke = stroke;
  Object.assign(desk, { draft, index, future: [], note });
  keep();
  refresh();
}

/**
 * Changes some keys of the puzzle on show.
 * @param {Keys} keys
 * @param {unknown} [stroke]
 */
export function changePuzzle(keys, stroke) {
  if (Object.entries(keys).every(([key, value]) => value === (puzzle()[key] ?? ''))) return;
  change({ ...desk.draft, puzzles: desk.draft.puzzles.with(desk.index, { ...puzzle(), ...keys }) }, { stroke });
}

/**
 * @param {Moment[]} from
 * @param {Moment[]} to
 */
function travel(from, to) {
  const moment = from.pop();
  if (!moment) return;
  to.push({ draft: desk.draft, index: desk.index });
  lastStroke = undefined;
  Object.assign(desk, moment, { note: '' });
  keep();
  refresh();
}

export const revert = () => travel(desk.past, desk.future);
export const redo = () => travel(desk.future, desk.past);

/** @param {number} index */
export function turnTo(index) {
  if (!desk.draft.puzzles[index]) return;
  Object.assign(desk, { index, note: '' });
  keep();
  refresh();
}

// Two tabs on one desk show one draft, so that neither can write over the other's work.
addEventListener('storage', (event) => {
  const kept = event.key === shelf() ? recallKept() : undefined;
  if (!kept) return;
  if (!same(kept.draft, desk.draft)) {
    desk.past.push({ draft: desk.draft, index: desk.index });
    Object.assign(desk, { draft: kept.draft, index: kept.index });
  }
  Object.assign(desk, { base: kept.base, saved: kept.unsaved ? undefined : desk.draft });
  refresh();
});

addEventListener('beforeunload', (event) => {
  if (atRisk && desk.draft !== desk.saved) event.preventDefault();
});
