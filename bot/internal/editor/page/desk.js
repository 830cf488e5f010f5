/** @import { Cell } from './types.js' */
/** @import { Check, Draft, Keys, Offer, Opening, Review } from './replies.js' */

/** @typedef {{draft: Draft, index: number}} Moment */

/** Events change this and call refresh, and drawing reads it. What the board's modules draw is in their own state. */
export const desk = {
  opening: /** @type {Opening} */ ({}),
  /** @type {Draft} */
  draft: { set: {}, puzzles: [] },
  /** The puzzle on show. */
  index: 0,
  /** @type {Moment[]} */
  past: [],
  /** @type {Moment[]} */
  future: [],
  /** @type {Draft | undefined} The draft as it was last opened or saved. */
  saved: undefined,
  /** The version of the file from which the draft comes. */
  base: '',
  /** @type {'draw' | 'play' | 'sharpen'} */
  mode: 'draw',
  /** The glyph that is painted. */
  brush: '^',
  /** What the last event had to say, in place of the tip. */
  note: '',
  /** @type {Map<string, Review>} The latest reviews, by driveOf. */
  reviews: new Map(),
  /** @type {Check} */
  check: { dates: [], findings: [] },

  /** @type {Set<Cell>} The cells that Sharpen leaves as they are. */
  pins: new Set(),
  /** @type {Set<string>} The pieces that Sharpen may add. */
  kinds: new Set(),
  /** @type {number | undefined} How far the search is, from 0 to 1, while one runs. */
  progress: undefined,
  /** @type {Offer[]} What Sharpen has found for the puzzle on show. */
  offers: [],
  /** The offer on show, or -1 for the author's own drive. */
  offer: -1,
};

export const puzzle = () => desk.draft.puzzles[desk.index];

/** The author's puzzle, or the offer that stands in its place. */
export const shown = () => desk.offers[desk.offer]?.puzzle ?? puzzle();

/**
 * Returns the same text for puzzles with the same map and budget.
 * @param {Keys} keys
 */
export const driveOf = (keys) => [keys.map, keys.clones, keys.spare_elevators, keys.rounds].join(' ');

/** @param {Keys} keys */
export const reviewOf = (keys) => desk.reviews.get(driveOf(keys));

/** @param {string} glyph */
export const brushOf = (glyph) => desk.opening.brushes.find((brush) => brush.glyph === glyph);

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

export function refresh() {
  if (desk.draft.puzzles.length > 0) for (const watcher of watchers) watcher();
}

/** @param {string} note */
export function say(note) {
  desk.note = note;
  refresh();
}
