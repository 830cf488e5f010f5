/** @import { Board, Cell, Run } from './types.js' */
import { cellOf, elementOf, layCells } from './cells.js';
import { playFrom } from './clock.js';
import { brushOf, desk, driveOf, refresh, reviewOf, say, shown } from './desk.js';
import { byId, svg } from './dom.js';
import { foot, parse } from './geometry.js';
import { floorsOf } from './map.js';
import { show } from './play.js';
import { request } from './requests.js';
import { drawBoard } from './screen.js';
import { state } from './state.js';

// This puts the draft on the board's stage, where the board's own modules draw it and play it.

/** @type {Run} */
const noRun = { rounds: [], acts: [], route: [], open: { B: [], E: [] }, stop: 1, time: 0, laser: 0, clonesLeft: 0, sparesLeft: 0, verdict: '', detail: '' };

/** The size for which the cells were laid. */
let laidFor = '';
/** The last review's run, which stays on show until the next review comes. */
let lastRun = noRun;

/**
 * Lays the cells anew if their number has changed, and keeps the focus as near as it can.
 * @param {Board} board
 */
function layFor(board) {
  const [floors, width] = [board.floors.length, board.floors[0].length];
  if (laidFor === `${floors} ${width}`) return;
  laidFor = `${floors} ${width}`;
  lastRun = noRun;
  const focused = cellOf(document.activeElement);
  layCells(board);
  if (!byId('cells').querySelector('[tabindex="0"]')) elementOf('0:0')?.setAttribute('tabindex', '0');
  if (!focused) return;
  const { floor, position } = parse(focused);
  elementOf(`${Math.min(floor, floors - 1)}:${Math.min(position, width - 1)}`)?.focus({ preventScroll: true });
}

/** @param {Cell[]} cells */
function drawPins(cells) {
  byId('pins').replaceChildren(...cells.flatMap((cell) => {
    const element = elementOf(cell);
    element?.setAttribute('aria-label', `${element.ariaLabel}, ${state.words.pinned}`);
    const { x, y } = foot(parse(cell));
    return [
      svg('rect', { class: 'pinned', x: x - 19, y: y - 46, width: 38, height: 46, rx: 8 }),
      svg('path', { class: 'pin', d: `M${x + 11} ${y - 29}l-6.5-11a8 8 0 1 1 13 0z` }),
    ];
  }));
}

/** The drive that is being played, by driveOf. */
let played = '';
/** What the stage was last drawn from. */
let drawn = /** @type {unknown[]} */ ([]);

/** Shows the drive with par's route. Playing ends when the drive is another. */
export function drawBench(resized = false) {
  if (desk.mode === 'play' && played !== driveOf(shown())) desk.mode = 'draw';
  /** @type {HTMLElement} */ (document.querySelector('main')).dataset.mode = desk.mode;
  if (desk.mode === 'play') {
    if (resized) drawBoard();
    return;
  }
  const { map } = shown();
  const review = reviewOf(shown());
  const sources = [map, review, desk.mode, desk.pins, desk.offer];
  if (!resized && sources.every((source, i) => source === drawn[i]) && state.board?.drive === '') return;
  drawn = sources;
  /** @type {Board} */
  const board = {
    floors: floorsOf(map).map((row) => row.map((glyph) => brushOf(glyph)?.piece ?? '')),
    framed: [...review?.framed ?? [], ...desk.offers[desk.offer]?.changed ?? []],
    run: noRun, drive: '', title: '', subtitle: '', builds: false, sabotage: false, gains: false, plan: '', hints: 0, hinted: [], tip: '', offers: [],
  };
  layFor(board);
  if (review) lastRun = { ...review.board?.run ?? noRun, open: noRun.open };
  board.run = lastRun;
  Object.assign(state, { board, ghost: [], playing: false, following: false, round: board.run.stop + 1 });
  drawBoard();
  drawPins(desk.mode === 'sharpen' ? [...desk.pins] : []);
}

/** Hands the drive to the board's own playing, with no move made. */
export async function startPlaying() {
  const keys = shown();
  const review = reviewOf(keys) ?? (await request('review', { puzzle: keys })).review;
  if (!review?.board) {
    say(review?.summary ?? '');
    return;
  }
  const { board } = await request('plan', { drive: review.board.drive, arg: '' });
  if (!board || keys !== shown()) return;
  played = driveOf(keys);
  Object.assign(desk, { mode: 'play', note: '' });
  // With a place the board's modules keep no plan in the browser, and with the drive on show they do not take it for today's.
  Object.assign(state, { place: 'editor', board, ghost: [], history: [], tool: 'B' });
  drawPins([]);
  byId('status').className = '';
  refresh();
  show({ board, par: review.par });
  playFrom(1);
}
