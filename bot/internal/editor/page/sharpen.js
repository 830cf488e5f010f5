/** @import { Cell } from './types.js' */
/** @import { Reply } from './replies.js' */
import { brushOf, desk, driveOf, puzzle, refresh, say } from './desk.js';
import { announce, button, byId } from './dom.js';
import { changePuzzle } from './history.js';
import { sizeOf } from './map.js';
import { pieceButton } from './panels.js';
import { heed } from './requests.js';
import { headers } from './server.js';
import { state } from './state.js';

/** @type {AbortController | undefined} The search that runs. */
let search;

/** @param {Cell} cell */
export function togglePin(cell) {
  if (desk.offer >= 0) return; // Pins are for the author's own drive.
  const pins = new Set(desk.pins);
  if (!pins.delete(cell)) pins.add(cell);
  desk.pins = pins;
  say('');
  announce(document.querySelector(`[data-cell="${cell}"]`)?.ariaLabel ?? '');
}

/** @param {string} piece */
function toggleKind(piece) {
  if (!desk.kinds.delete(piece)) desk.kinds.add(piece);
  say(`${state.words[piece]}: ${desk.opening.brushes.find((brush) => brush.piece === piece)?.rule}`);
}

export function layKinds() {
  byId('kinds').replaceChildren(...desk.opening.kinds.map((piece) => pieceButton(piece, () => toggleKind(piece))));
}

/**
 * Yields each line of an answer as it comes.
 * @param {Response} response
 * @returns {AsyncGenerator<Reply>}
 */
async function* repliesIn(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop() ?? '';
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function run() {
  const own = new AbortController();
  search = own;
  Object.assign(desk, { progress: 0, offers: [], offer: -1 });
  say(state.words.searching);
  announce(state.words.searching);
  const body = JSON.stringify({ puzzle: puzzle(), pins: [...desk.pins], kinds: [...desk.kinds], seed: Math.floor(Math.random() * 2 ** 32) });
  let note = '';
  try {
    for await (const reply of repliesIn(await fetch('api/sharpen', { method: 'POST', headers, body, signal: own.signal }))) {
      if (search !== own) return;
      heed(reply);
      Object.assign(desk, { progress: reply.progress ?? desk.progress, offers: reply.offers ?? [] });
      note = reply.note ?? (reply.offers && !reply.progress ? state.words.found_none : '');
      refresh();
    }
  } catch {
    note = own.signal.aborted ? '' : state.words.search_cut;
  }
  if (search !== own) return;
  search = undefined;
  const [best] = desk.offers;
  Object.assign(desk, { progress: undefined, offer: best && desk.mode === 'sharpen' ? 0 : -1 });
  say(best ? '' : note);
  announce(byId('tip').textContent ?? '');
}

function take() {
  const keys = desk.offers[desk.offer]?.puzzle;
  if (!keys) return;
  desk.offer = -1;
  changePuzzle(keys);
  byId('search').focus();
}

byId('search').addEventListener('click', () => (search ? search.abort() : run()));
byId('take').addEventListener('click', take);

/** The drive for which there are offers, and the place and size for which there are pins. */
let [searched, pinnedOn] = ['', ''];

/** Drops the search, the offers and the pins that were for another drive. It comes before all drawing. */
export function dropStale() {
  const { map } = puzzle();
  const [drive, place] = [`${desk.index} ${driveOf(puzzle())}`, JSON.stringify([desk.index, sizeOf(map)])];
  if (pinnedOn !== place) Object.assign(desk, { pins: new Set(), kinds: new Set() });
  if (searched !== drive) {
    search?.abort();
    search = undefined;
    Object.assign(desk, { progress: undefined, offers: [], offer: -1 });
    // The pieces that a drive has already are ticked at first.
    const present = new Set([...map].map((glyph) => brushOf(glyph)?.piece));
    desk.kinds = new Set(desk.opening.kinds.filter((piece) => present.has(piece)));
  }
  [searched, pinnedOn] = [drive, place];
}

/** @param {number} offer */
function look(offer) {
  desk.offer = offer;
  say('');
}

export function drawSharpening() {
  const { words } = state;
  const searching = desk.progress !== undefined;
  const offered = searching ? 0 : desk.offers.length;
  for (const [i, piece] of desk.opening.kinds.entries()) byId('kinds').children[i].ariaPressed = String(desk.kinds.has(piece));
  const tabs = byId('found');
  if (tabs.childElementCount !== offered + 1) {
    tabs.replaceChildren(button(words.yours, () => look(-1)), ...Array.from({ length: offered }, (_, i) => button(`${words.offer} ${i + 1}`, () => look(i))));
  }
  for (const [i, tab] of [...tabs.children].entries()) tab.ariaPressed = String(i - 1 === desk.offer);
  tabs.hidden = offered === 0;
  byId('kinds').hidden = desk.offer >= 0;
  byId('take').hidden = desk.offer < 0;
  byId('progress').hidden = !searching;
  byId('progress').setAttribute('value', String(desk.progress ?? 0));
  byId('search').textContent = searching ? words.stop : words.search;
  byId('search').classList.toggle('primary', !searching && desk.offer < 0);
}
