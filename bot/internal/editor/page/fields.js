/** @import { Keys } from './replies.js' */
import { desk, puzzle, reviewOf, shown } from './desk.js';
import { button, byId } from './dom.js';
import { change, changePuzzle } from './history.js';
import { resize, shift, sizeOf } from './map.js';
import { state } from './state.js';

// A field with data-key holds that key of the set or of the puzzle on show. One with data-size resizes the map.

/** @param {string} selector */
const all = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {Element} field */
const isOfTheSet = (field) => field.closest('[data-table="set"]') !== null;

/**
 * @param {string} name
 * @param {number} wanted
 */
function withinLimits(name, wanted) {
  const [least, most] = desk.opening.limits[name];
  return Math.max(least, Math.min(wanted, most));
}

/**
 * @param {string} dimension
 * @param {number} wanted
 * @param {unknown} [stroke]
 */
function setSize(dimension, wanted, stroke) {
  const { map } = puzzle();
  changePuzzle({ map: resize(map, { ...sizeOf(map), [dimension]: withinLimits(dimension, wanted) }) }, stroke);
}

/**
 * Steps a size or a budget up or down.
 * @param {string} name
 * @param {number} by
 */
export function stepBy(name, by) {
  const [field] = all(`[data-key="${name}"], [data-size="${name}"]`);
  const wanted = (Number.parseInt(field.value.normalize('NFKC') || field.placeholder, 10) || 0) + by;
  if (field.dataset.size) setSize(name, wanted);
  else changePuzzle({ [name]: String(withinLimits(name, wanted)) });
}

for (const field of all('[data-key]')) {
  const key = field.dataset.key ?? '';
  field.addEventListener('input', () => {
    const stroke = `${field.closest('[data-table]')?.getAttribute('data-table')} ${desk.index} ${key}`;
    if (isOfTheSet(field)) change({ ...desk.draft, set: { ...desk.draft.set, [key]: field.value } }, { stroke });
    else changePuzzle({ [key]: field.value }, stroke);
  });
}

// A size counts only once it is typed in full, since the 1 of 12 would cut the map.
for (const field of all('[data-size]')) {
  field.addEventListener('change', () => {
    const dimension = /** @type {'floors' | 'width'} */ (field.dataset.size);
    const wanted = Number.parseInt(field.value.normalize('NFKC'), 10);
    if (!Number.isNaN(wanted)) setSize(dimension, wanted);
    field.value = String(sizeOf(puzzle().map)[dimension]);
  });
}

for (const field of all('.stepper input')) {
  const name = field.dataset.key ?? field.dataset.size ?? '';
  field.inputMode = 'numeric';
  field.before(button('−', () => stepBy(name, -1)));
  field.after(button('+', () => stepBy(name, +1)));
}

for (const element of all('[data-shift]')) {
  element.addEventListener('click', () => changePuzzle({ map: shift(puzzle().map, Number(element.dataset.shift)) }));
}

/**
 * Puts a puzzle after the one on show, and turns to it.
 * @param {Keys} keys
 */
function insert(keys) {
  change({ ...desk.draft, puzzles: desk.draft.puzzles.toSpliced(desk.index + 1, 0, keys) }, { index: desk.index + 1 });
}

/**
 * Swaps the puzzle on show with a neighbour. An event's dates stay in their places, so that its order is that of its days.
 * @param {number} by
 */
function move(by) {
  const { puzzles, set } = desk.draft;
  const [from, to] = [desk.index, desk.index + by];
  if (!puzzles[to]) return;
  const placed = (/** @type {number} */ old, /** @type {number} */ place) => (set.start ? { ...puzzles[old], date: puzzles[place].date ?? '' } : puzzles[old]);
  change({ set, puzzles: puzzles.with(to, placed(from, to)).with(from, placed(to, from)) }, { index: to });
}

function remove() {
  const left = desk.draft.puzzles.toSpliced(desk.index, 1);
  const puzzles = left.length > 0 ? left : [desk.opening.blank];
  change({ ...desk.draft, puzzles }, { index: Math.min(desk.index, puzzles.length - 1), note: state.words.deleted });
}

byId('add').addEventListener('click', () => {
  const { puzzles } = desk.draft;
  desk.mode = desk.mode === 'play' ? 'draw' : desk.mode;
  change({ ...desk.draft, puzzles: [...puzzles, { ...desk.opening.blank }] }, { index: puzzles.length });
});
byId('duplicate').addEventListener('click', () => insert({ ...puzzle(), date: '' }));
byId('earlier').addEventListener('click', () => move(-1));
byId('later').addEventListener('click', () => move(+1));
byId('delete').addEventListener('click', remove);

/** The map whose size the fields show. */
let measured = '';

export function drawFields() {
  const keys = { ...puzzle(), ...shown() };
  for (const field of all('[data-key]')) {
    const value = (isOfTheSet(field) ? desk.draft.set : keys)[field.dataset.key ?? ''] ?? '';
    if (field.value !== value) field.value = value;
  }
  if (measured !== keys.map) {
    measured = keys.map;
    for (const [dimension, length] of Object.entries(sizeOf(keys.map))) all(`[data-size="${dimension}"]`)[0].value = String(length);
  }
  all('[data-key="rounds"]')[0].placeholder = String(reviewOf(shown())?.rounds || '');
  all('[data-table="puzzle"] [data-key="author"]')[0].placeholder = desk.draft.set.author ?? '';
  for (const stepper of all('.stepper')) {
    for (const element of stepper.querySelectorAll('button')) element.ariaLabel = `${stepper.querySelector('label')?.textContent} ${element.textContent}`;
  }
  byId('earlier').ariaDisabled = String(desk.index === 0);
  byId('later').ariaDisabled = String(desk.index === desk.draft.puzzles.length - 1);
}
