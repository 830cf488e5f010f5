/** @import { Board, Cell, Tool } from './types.js' */

/** Events change this, and drawing reads it. */
export const state = {
  /** @type {Record<string, string>} */
  words: {},
  /** The Discord server in which the browser plays; empty for a visitor. */
  place: '',
  /** @type {Board | undefined} */
  board: undefined,
  /** @type {Cell[]} The route before the last change. */
  ghost: [],
  /** @type {string[]} The earlier plans, for Undo. */
  history: [],
  /** @type {Tool} */
  tool: 'B',
  /** What the last tap had to say, in place of the board's tip. */
  note: '',
  /** The drive's par, once a win has shown it. */
  par: '',
  /** The round on show. Its fraction is how far the clones have come towards the next. */
  round: 1,
  playing: false,
  /** Whether the player has chosen the round, so that a tap acts from there on. */
  held: false,
  /** Whether a drive that is too large for the screen pans with its leader. */
  following: false,
};

/**
 * Reads what the browser has kept. A tab's own memory comes first, so that two tabs can play in two places.
 * @param {string} key
 */
export function recall(key) {
  try {
    return sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? '';
  } catch {
    return ''; // The browser allows no storage.
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, value);
    localStorage.setItem(key, value);
  } catch {
    // Play goes on without storage, until the page is closed.
  }
}
