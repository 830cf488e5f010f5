/** @import { Act, Board, Cell } from './types.js' */
import { byId, svg } from './dom.js';
import { cellWidth, foot, parse, side, size } from './geometry.js';
import { state } from './state.js';

/** How far above the floor a route runs. */
const waist = 13;

/**
 * @param {string} name
 * @param {{x: number, y: number}} at
 */
const sprite = (name, at, className = '') => svg('use', { href: `#s-${name}`, x: at.x, y: at.y, class: className });

/**
 * @param {{x: number, y: number}} at
 * @param {string} kind
 */
function shaft(at, kind) {
  const y = kind === 'down' ? at.y : at.y - size.cellHeight;
  return svg('rect', { class: `shaft ${kind}`, x: at.x - 15, y, width: 30, height: size.cellHeight });
}

/**
 * Draws what no plan changes.
 * @param {Board} board
 */
export function drawDrive(board) {
  const fixtures = [];
  const pieces = [];
  for (const [floor, row] of board.floors.entries()) {
    for (const [position, name] of row.entries()) {
      const at = foot({ floor, position });
      if (name === 'elevator' || name === 'chute') fixtures.unshift(shaft(at, name === 'chute' ? 'down' : 'up'));
      if (name) pieces.push(sprite(name, at));
      fixtures.push(svg('rect', { class: 'deck', x: at.x - cellWidth / 2 + 1, y: at.y, width: cellWidth - 2, height: 5, rx: 2 }));
    }
  }
  for (const x of [side / 2 + 1, size.width - side / 2 - 1]) {
    for (const kind of ['laser glow', 'laser']) fixtures.push(svg('path', { class: kind, d: `M${x} 14V${size.height - 14}` }));
  }
  byId('fixtures').replaceChildren(...fixtures);
  byId('pieces').replaceChildren(...pieces);
}

/**
 * Draws a route as a line, with an arc for each way through the portal.
 * @param {Cell[]} route
 * @param {string} kind
 * @param {number} laser
 */
function trail(route, kind, laser) {
  const lift = kind === 'ghost' ? waist + 9 : waist;
  let line = '';
  let leaps = '';
  let last;
  for (const cell of route.map(parse)) {
    const { x, y } = foot(cell);
    const steps = last && Math.abs(cell.floor - last.floor) + Math.abs(cell.position - last.position) <= 1;
    if (last && !steps) {
      const from = foot(last);
      leaps += `M${from.x} ${from.y - lift}Q${(from.x + x) / 2} ${Math.max(Math.min(from.y, y) - lift - 50, 0)} ${x} ${y - lift}`;
    }
    line += `${steps ? 'L' : 'M'}${x} ${y - lift}`;
    last = cell;
  }
  if (laser) line += `h${laser * cellWidth / 2}`;
  return [
    svg('path', { class: `route ${kind}`, d: line, ...(kind === 'new' ? { pathLength: 1 } : {}) }),
    svg('path', { class: `route leap ${kind === 'ghost' ? kind : ''}`, d: leaps }),
  ];
}

/** @param {Cell} cell */
function frame(cell) {
  const { x, y } = foot(parse(cell));
  return svg('rect', { class: 'frame', x: x - 19, y: y - 46, width: 38, height: 48, rx: 8 });
}

/** @param {Act} act */
const nameOf = (act) => `${act.tool} ${act.cell}`;

/** @type {{act: Act, element: Element}[]} */
let drawnActs = [];

/**
 * Draws the plan, its route, and the cells that the tool can act on.
 * @param {Board} board
 * @param {boolean} changed Whether the drive is new, so that its route draws itself.
 */
export function drawPlan(board, changed) {
  const { run } = board;
  const acted = new Set(run.acts.map((act) => act.cell));
  const spots = run.open[state.tool].filter((cell) => !acted.has(cell)).map(parse).filter((cell) => !board.floors[cell.floor][cell.position]).map(foot);
  byId('routes').classList.toggle('beckon', run.acts.length === 0);
  byId('routes').replaceChildren(
    ...run.acts.filter((act) => act.tool === 'E').map((act) => shaft(foot(parse(act.cell)), 'own')),
    ...trail(state.ghost, 'ghost', 0),
    ...trail(run.route, changed ? 'new' : '', run.laser),
    ...spots.map(({ x, y }) => svg('circle', { class: 'spot', cx: x, cy: y - waist, r: 4.5 })),
  );

  const before = new Set(drawnActs.map(({ act }) => nameOf(act)));
  drawnActs = run.acts.map((act) => ({ act, element: sprite(act.tool, foot(parse(act.cell)), before.has(nameOf(act)) ? '' : 'fresh') }));
  const lacking = board.hinted.filter((hint) => !run.acts.some((act) => nameOf(act) === nameOf(hint)));
  const marks = [
    ...drawnActs.map(({ element }) => element),
    ...lacking.map((hint) => sprite(hint.tool, foot(parse(hint.cell)), 'hinted')),
    ...[...board.hinted.map((hint) => hint.cell), ...board.framed].map(frame),
  ];
  const last = run.route.at(-1);
  if (last) {
    const { x, y } = foot(parse(last));
    const at = run.laser ? { x: x + run.laser * (cellWidth / 2 - 2), y: y - waist } : { x: x + 14, y: y - 40 };
    marks.push(sprite(run.time ? 'won' : 'lost', at));
  }
  byId('marks').replaceChildren(...marks);
}

/** Shows the acts that are still to come in the round on show as faint. */
export function drawActs() {
  for (const { act, element } of drawnActs) element.classList.toggle('planned', state.round < act.round + 0.5);
}
