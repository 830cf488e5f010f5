// What the server sends. view.go has the same types.

/** @typedef {string} Cell A cell as floor:position. */
/** @typedef {'B' | 'E'} Tool */

/**
 * @typedef {object} Act A block or a build.
 * @property {Tool} tool
 * @property {Cell} cell
 * @property {number} round
 */

/** @typedef {[number: number, floor: number, position: number, heading: number, key: number, coins: number]} Clone */

/**
 * @typedef {object} Run
 * @property {Clone[][]} rounds The walking clones at the start of each round, the leader first, and then after the last.
 * @property {Act[]} acts
 * @property {Cell[]} route
 * @property {Record<Tool, Cell[]>} open The cells on which a tap with each tool acts.
 * @property {number} stop The round in which the outcome is settled.
 * @property {number} time 0 unless the run wins.
 * @property {number} laser The heading in which the route ends in a laser, or 0.
 * @property {number} clonesLeft
 * @property {number} sparesLeft
 * @property {string} verdict
 * @property {string} detail The verdict in full.
 */

/**
 * @typedef {object} Choice A button, which asks the server to do something.
 * @property {string} label
 * @property {string} do
 * @property {string} [drive]
 * @property {string} [arg]
 * @property {boolean} [primary]
 */

/**
 * @typedef {object} Board
 * @property {string} drive
 * @property {string} title
 * @property {string} subtitle
 * @property {string[][]} floors The name of the piece on each cell, from floor 0 up.
 * @property {boolean} builds
 * @property {boolean} sabotage
 * @property {boolean} gains Whether the sabotage on show makes par slower.
 * @property {string} plan
 * @property {Run} run
 * @property {number} hints
 * @property {Act[]} hinted
 * @property {Cell[]} framed
 * @property {string} tip
 * @property {Choice[]} offers
 */

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {boolean} [celebrate]
 * @property {{label: string, value: string}[]} [figures]
 * @property {{sprites: string[], text: string}[]} [legend] Pieces as the board draws them, with their rules.
 * @property {string[]} [lines]
 * @property {{rank: number, name: string, points: number, own: boolean}[]} [friends]
 * @property {string} [share]
 * @property {string} [command]
 * @property {Choice[]} [grid]
 * @property {Choice[]} [choices]
 */

/**
 * @typedef {object} Answer
 * @property {string} [language]
 * @property {Record<string, string>} [words]
 * @property {string} [place] Where the browser plays from now on; empty as a visitor.
 * @property {Board} [board]
 * @property {Sheet} [sheet]
 * @property {string} [note]
 * @property {string} [par]
 */

export {};
