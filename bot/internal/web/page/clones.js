/** @import { Clone, Run } from './types.js' */
import { byId, svg } from './dom.js';
import { foot } from './geometry.js';

/** @type {Map<number, {whole: Element, body: Element, feet: Element, load: Element, carries: string}>} */
const figures = new Map();

/** @param {number} number */
function figureOf(number) {
  let figure = figures.get(number);
  if (!figure) {
    const feet = svg('path', { class: 'feet' });
    const body = svg('g', {}, feet, svg('use', { href: '#s-clone' }), svg('path', { class: 'crest', d: 'M-5-41h10l-5 7z' }));
    const load = svg('g', { transform: 'translate(0 -36) scale(.55)' });
    figure = { whole: svg('g', { 'data-clone': number }, body, load), body, feet, load, carries: '' };
    figures.set(number, figure);
    byId('clones').prepend(figure.whole);
  }
  return figure;
}

/**
 * Says where a clone is on its way from one round to the next, and how solid.
 * @param {Clone} now
 * @param {Clone | undefined} next
 * @param {number} part
 * @param {boolean} spent Whether it becomes a blocker or an elevator.
 */
function between([, floor, position, heading], next, part, spent) {
  if (!next) return { floor, position: position + (spent ? 0 : heading * part * 0.6), heading, opacity: 1 - part };
  const [, toFloor, toPosition, toHeading] = next;
  if (Math.abs(toFloor - floor) + Math.abs(toPosition - position) > 1) {
    return part < 0.5 ? { floor, position, heading, opacity: 1 - 2 * part } : { floor: toFloor, position: toPosition, heading: toHeading, opacity: 2 * part - 1 };
  }
  return { floor: floor + (toFloor - floor) * part, position: position + (toPosition - position) * part, heading: part > 0 ? toHeading : heading, opacity: 1 };
}

/**
 * Draws every clone at a moment of a run.
 * @param {Run} run
 * @param {number} round
 */
export function drawClones(run, round) {
  const whole = Math.floor(round);
  const part = round - whole;
  const walking = run.rounds[whole - 1] ?? [];
  const next = new Map((run.rounds[whole] ?? walking).map((clone) => [clone[0], clone]));
  const acts = run.acts.some((act) => act.round === whole);

  for (const [number, figure] of figures) {
    if (!walking.some((clone) => clone[0] === number)) {
      figure.whole.remove();
      figures.delete(number);
    }
  }
  for (const [place, clone] of walking.entries()) {
    const [number, , , , key, coins] = clone;
    const figure = figureOf(number);
    const at = between(clone, next.get(number), part, acts && place === 0);
    const { x, y } = foot(at);
    const stride = Number.isInteger(at.position) ? 0 : 5 * Math.sin(part * 2 * Math.PI);
    figure.whole.setAttribute('transform', `translate(${x} ${y - Math.abs(stride) / 3})`);
    figure.whole.setAttribute('opacity', String(at.opacity));
    figure.whole.setAttribute('class', place === 0 ? 'leader' : '');
    figure.body.setAttribute('transform', `scale(${at.heading * 1.08} 1.08)`);
    figure.feet.setAttribute('d', `M-4-8l${stride} 6M4-8l${-stride} 6`);

    const carried = [...Array(key).fill('key'), ...Array(coins).fill('coin')];
    if (figure.carries !== carried.join()) {
      figure.carries = carried.join();
      figure.load.replaceChildren(...carried.map((name, i) => svg('use', { href: `#s-${name}`, x: (i - (carried.length - 1) / 2) * 22 })));
    }
  }
}
