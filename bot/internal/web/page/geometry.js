/** @import { Board, Cell } from './types.js' */
import { byId } from './dom.js';

// The picture's units. A cell is always 40 wide, and as tall as the screen allows.
export const cellWidth = 40;
export const side = 14;
const top = 8;
const bottom = 12;

/** The size of the board on show, in the picture's units. */
export const size = { floors: 1, columns: 1, cellHeight: 60, width: 0, height: 0 };

/**
 * Fits a board to the room that it has. One that would become too small to tap is panned instead.
 * @param {Board} board
 */
export function fit(board) {
  const stage = byId('stage');
  const floors = board.floors.length;
  const columns = board.floors[0].length;
  const width = columns * cellWidth + 2 * side;
  const lowest = 52;
  const smallest = (columns <= 14 ? 20 : 28) / cellWidth;
  const scale = Math.max(smallest, Math.min((stage.offsetWidth - 8) / width, (stage.offsetHeight - 1) / (floors * lowest + top + bottom), 1.6));
  const cellHeight = Math.max(lowest, Math.min(((stage.offsetHeight - 1) / scale - top - bottom) / floors, floors > 2 ? 88 : 120));
  Object.assign(size, { floors, columns, cellHeight, width, height: floors * cellHeight + top + bottom });

  const { style } = byId('board');
  style.setProperty('--cell-width', `${cellWidth * scale}px`);
  style.setProperty('--cell-height', `${cellHeight * scale}px`);
  style.setProperty('--margin', `${top * scale}px ${side * scale}px ${bottom * scale}px`);
  byId('scene').setAttribute('viewBox', `0 0 ${size.width} ${size.height}`);
}

/** @param {Cell} cell */
export function parse(cell) {
  const [floor, position] = cell.split(':').map(Number);
  return { floor, position };
}

/**
 * Returns the middle of a cell's floor, where a sprite stands. The numbers need not be whole.
 * @param {{floor: number, position: number}} cell
 */
export const foot = ({ floor, position }) => ({ x: side + (position + 0.5) * cellWidth, y: top + (size.floors - floor) * size.cellHeight });
