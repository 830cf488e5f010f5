// What the server sends, beyond what it sends the board. view.go has the same types.

/** @import { Answer, Board, Cell } from './types.js' */

/** @typedef {Record<string, string>} Keys One table of a set file. An empty value leaves its key out. */

/**
 * @typedef {object} Draft A set, which may be half made. It is never changed, only replaced.
 * @property {Keys} set
 * @property {Keys[]} puzzles
 */

/**
 * @typedef {object} Brush
 * @property {string} glyph Its character in a map.
 * @property {string} piece The board's name for it; empty for the eraser.
 * @property {string} rule
 * @property {boolean} moves Whether a drive has at most one, so that painting it moves it.
 * @property {boolean} stays Whether a drive needs it, so that nothing paints over it.
 */

/**
 * @typedef {object} Opening
 * @property {string} desk Names the draft that the browser keeps.
 * @property {string} title
 * @property {Draft} draft
 * @property {string} base The version of the file; empty without one.
 * @property {string} save The label of the main button; empty if drafts are only downloaded.
 * @property {boolean} sends Whether that button hands the draft to Discord.
 * @property {boolean} single Whether the draft is one puzzle, with no set around it.
 * @property {boolean} sharpens
 * @property {string[]} kinds The pieces that Sharpen can add.
 * @property {Keys} blank A new puzzle.
 * @property {Brush[]} brushes
 * @property {Record<string, [least: number, most: number]>} limits
 */

/**
 * @typedef {object} Finding What the checker says, in English.
 * @property {number} puzzle Counts from 1, and is 0 for the set.
 * @property {string} text
 * @property {boolean} refuses Whether it is an error.
 */

/**
 * @typedef {object} Review What the checker makes of one drive.
 * @property {Board} [board] It shows par's route, and is missing if the drive cannot be played.
 * @property {string} summary
 * @property {string[]} ideas
 * @property {string} par Par in words, or empty.
 * @property {number} rounds The round limit, given or chosen; 0 without a par.
 * @property {Finding[]} findings
 * @property {Cell[]} framed The cells that the errors name.
 */

/**
 * @typedef {object} Check What the checker makes of all but the drives.
 * @property {string[]} dates Each puzzle's, as 2027-04-26, or empty.
 * @property {Finding[]} findings
 */

/**
 * @typedef {object} Offer A drive that Sharpen has found.
 * @property {Keys} puzzle Its map and budget.
 * @property {Cell[]} changed The cells that differ from the author's; none if it was made from nothing.
 */

/**
 * @typedef {object} EditorsParts
 * @property {string} [pass] What a personal link was spent on.
 * @property {Opening} [opening]
 * @property {Review} [review]
 * @property {Check} [check]
 * @property {Draft} [draft]
 * @property {{name: string, text: string}} [file]
 * @property {number} [progress] How far Sharpen's search is, from 0 to 1.
 * @property {Offer[]} [offers] What it has found so far.
 * @property {string} [saved] The version that the draft now has as its base.
 */

/** @typedef {Answer & EditorsParts} Reply */

export {};
