/** @import { Answer, Board, Cell, Choice, Tool } from './types.js' */
import { elementOf, layCells, reveal } from './cells.js';
import { holdAt, playFrom } from './clock.js';
import { announce, reducedMotion } from './dom.js';
import { drawBoard, drawControls, drawWords } from './screen.js';
import { ask, inTurn, today } from './server.js';
import { dialog, showSheet } from './sheet.js';
import { recall, remember, state } from './state.js';

/**
 * Returns the round in which two plans first differ.
 * @param {Board} before
 * @param {Board} after
 */
function firstChange(before, after) {
  const differs = (/** @type {Board} */ a, /** @type {Board} */ b) => a.run.acts.find((act, i) => JSON.stringify(act) !== JSON.stringify(b.run.acts[i]));
  return Math.min(differs(before, after)?.round ?? Infinity, differs(after, before)?.round ?? Infinity, after.run.stop);
}

/**
 * @param {Board} board
 * @param {boolean} undoing
 */
function showBoard(board, undoing) {
  const before = state.board?.drive === board.drive ? state.board : undefined;
  const changed = before?.plan !== board.plan;
  state.board = board;
  if (!before) {
    Object.assign(state, { ghost: [], history: [], tool: 'B', par: '', following: !reducedMotion.matches });
    playFrom(1);
  } else if (changed) {
    state.ghost = before.run.route;
    if (!undoing) state.history.push(before.plan);
    // With the last spare used, the next tap most likely blocks.
    if (board.run.sparesLeft === 0 && before.run.sparesLeft > 0) state.tool = 'B';
    const round = board.sabotage ? 1 : firstChange(before, board);
    if (state.held) holdAt(round + 1);
    else playFrom(round - 1);
  }
  const hint = before && board.hints > before.hints ? board.hinted.at(-1) : undefined;
  if (hint) state.tool = hint.tool;
  drawControls(choose);
  if (!before) layCells(board);
  drawBoard(!before);
  // A hint or a review may point at a cell that is out of sight.
  const pointed = before && !board.sabotage && (board.framed[0] ?? hint?.cell);
  if (pointed) state.following = false;
  if (pointed || !before) reveal(pointed || board.run.route[0]);
  // A member's plans are on the server, where the chat board finds them too.
  if (!state.place) remember(`plan ${board.drive}`, board.plan);
  if (!before) remember('drive', `${today()} ${board.drive}`);
  announce([!before && `${board.title}. ${board.tip}`, state.note, changed && board.plan, changed && board.run.detail].filter(Boolean).join(' '));
}

/** @param {Answer} answer */
export function show(answer, undoing = false) {
  if (answer.words && answer.language) {
    state.words = answer.words;
    document.documentElement.lang = answer.language;
    drawWords();
  }
  if (answer.place !== undefined) {
    state.board = undefined; // It may be another player's, whose plans must not stay in Undo.
    state.place = answer.place;
    remember('place', answer.place);
  }
  state.note = answer.note ?? '';
  state.par = answer.par ?? state.par;
  if (!answer.sheet) dialog.close();
  if (answer.board) {
    showBoard(answer.board, undoing);
  } else {
    drawControls(choose);
    announce(state.note);
  }
  if (answer.sheet) showSheet(answer.sheet, choose);
}

/**
 * Asks the server to do what a button says. A visitor who comes back to a drive gets their plan back.
 * @param {Omit<Choice, 'label'>} choice
 */
export async function perform({ do: action, drive, arg }) {
  const answer = await ask(action, { arg, ...(drive === undefined ? {} : { drive }) });
  const opened = answer.board && answer.board.drive !== state.board?.drive && !(answer.place ?? state.place) ? answer.board.drive : '';
  const plan = opened && recall(`plan ${opened}`);
  if (plan) answer.board = (await ask('plan', { place: '', drive: opened, plan: '', hints: 0, arg: plan })).board ?? answer.board;
  show(answer);
}

/** @param {Omit<Choice, 'label'>} choice */
export function choose(choice) {
  inTurn(() => perform(choice));
}

/** @param {Cell} cell */
export function tap(cell) {
  const { tool } = state;
  const from = state.held ? state.round : 0;
  elementOf(cell)?.classList.add('waiting');
  inTurn(async () => {
    const answer = await ask('tap', { cell, tool, round: from });
    elementOf(cell)?.classList.remove('waiting');
    show(answer);
  });
}

/** Goes back to the plan before, or from one that was brought along to none. */
export function undo() {
  inTurn(async () => {
    if (state.history.length > 0 || state.board?.plan) show(await ask('plan', { arg: state.history.pop() ?? '' }), true);
  });
}

export function submit() {
  inTurn(async () => {
    if (state.board?.run.time) await perform({ do: 'submit' });
    else show({ note: state.words.not_yet });
  });
}

/** @param {Tool} tool */
export function pick(tool) {
  const possible = tool === 'B' || state.board?.builds;
  if (possible) state.tool = tool;
  show({ note: possible ? state.words[tool === 'B' ? 'block_tip' : 'build_tip'] : state.words.no_spares });
  drawBoard();
}
