/** @import { Cell } from './types.js' */
import { brushOf } from './desk.js';
import { parse } from './geometry.js';

// A map is the text that a set file has, top floor first. These functions return a changed copy, and judge nothing.

export const empty = '.';

/**
 * Returns each cell's glyph, from floor 0 up.
 * @param {string} map
 */
export const floorsOf = (map) => map.split('\n').reverse().map((row) => [...row]);

/** @param {string[][]} floors */
const mapOf = (floors) => floors.map((row) => row.join('')).reverse().join('\n');

/** @param {string} map */
export function sizeOf(map) {
  const floors = floorsOf(map);
  return { floors: floors.length, width: floors[0].length };
}

/**
 * @param {string} map
 * @param {Cell} cell
 */
export function glyphAt(map, cell) {
  const { floor, position } = parse(cell);
  return floorsOf(map)[floor][position];
}

/**
 * @param {string} map
 * @param {Cell} cell
 * @param {string} glyph
 */
function put(map, cell, glyph) {
  const { floor, position } = parse(cell);
  const floors = floorsOf(map);
  floors[floor][position] = glyph;
  return mapOf(floors);
}

/**
 * Paints a cell, unless it holds a piece that stays.
 * @param {string} map
 * @param {Cell} cell
 * @param {string} glyph
 */
export function paint(map, cell, glyph) {
  if (brushOf(glyphAt(map, cell))?.stays) return map;
  return put(brushOf(glyph)?.moves ? map.replaceAll(glyph, empty) : map, cell, glyph);
}

/**
 * @param {string} map
 * @param {Cell} a
 * @param {Cell} b
 */
export const swap = (map, a, b) => put(put(map, a, glyphAt(map, b)), b, glyphAt(map, a));

/**
 * Moves every piece sideways. What leaves at one edge comes back at the other.
 * @param {string} map
 * @param {number} by
 */
export const shift = (map, by) => mapOf(floorsOf(map).map((row) => [...row.slice(-by), ...row.slice(0, -by)]));

/**
 * Adds or cuts floors at the top and cells at the right. Empty columns at the left go before any piece does,
 * and a piece that stays takes the nearest cell that is left.
 * @param {string} map
 * @param {{floors: number, width: number}} size
 */
export function resize(map, size) {
  let old = floorsOf(map);
  const isBare = (/** @type {number} */ from, /** @type {number} */ to) => old.every((row) => row.slice(from, to).every((glyph) => glyph === empty));
  while (!isBare(size.width, Infinity) && isBare(0, 1)) old = old.map((row) => row.slice(1));

  const floors = Array.from({ length: size.floors }, (_, floor) => Array.from({ length: size.width }, (__, position) => old[floor]?.[position] ?? empty));
  for (const [floor, row] of old.entries()) {
    for (const [position, glyph] of row.entries()) {
      if (floor < size.floors && position < size.width || !brushOf(glyph)?.stays) continue;
      const nearest = floors[Math.min(floor, size.floors - 1)];
      const free = [...nearest.keys()].filter((at) => !brushOf(nearest[at])?.stays).sort((a, b) => Math.abs(a - position) - Math.abs(b - position));
      nearest[free[0] ?? 0] = glyph;
    }
  }
  return mapOf(floors);
}
