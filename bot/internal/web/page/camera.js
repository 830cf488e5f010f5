import { byId } from './dom.js';
import { state } from './state.js';

// A drive that is too large for the screen is panned. Fingers, wheels and the focus do that by themselves.
const stage = byId('stage');

/** How far a mouse may slip, in pixels, before its click is a drag. */
const slip = 6;
/** The part of the stage, on each side, that the leader keeps out of. */
const margin = 0.3;

/**
 * Returns how far to pan along one axis to bring a point into the middle of the stage.
 * @param {number} at
 * @param {number} length
 */
const shortfall = (at, length) => at - Math.max(length * margin, Math.min(at, length * (1 - margin)));

/** Keeps the leader in view, unless the player is looking elsewhere. */
export function followLeader() {
  const leader = state.following && stage.classList.contains('pans') && stage.querySelector('.leader');
  if (!leader) return;
  const { e: x, f: y } = /** @type {SVGGElement} */ (leader).getScreenCTM() ?? new DOMMatrix();
  const box = stage.getBoundingClientRect();
  stage.scrollBy(shortfall(x - box.x, stage.clientWidth), shortfall(y - box.y, stage.clientHeight));
}

/** Fades the board out on each side where there is more of it. */
export function markEdges() {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = stage;
  const hidden = { left: scrollLeft, top: scrollTop, right: scrollWidth - clientWidth - scrollLeft, bottom: scrollHeight - clientHeight - scrollTop };
  for (const [edge, pixels] of Object.entries(hidden)) stage.style.setProperty(`--${edge}`, `${Math.max(0, Math.min(pixels, 28))}px`);
  stage.classList.toggle('pans', scrollWidth > clientWidth || scrollHeight > clientHeight);
}

/** @type {{x: number, y: number, left: number, top: number} | undefined} Where the mouse went down. */
let grip;

stage.addEventListener('scroll', markEdges);
for (const type of ['pointerdown', 'wheel', 'focusin']) stage.addEventListener(type, () => { state.following = false; }, { passive: true });

byId('board').addEventListener('pointerdown', (event) => {
  const drags = event.pointerType === 'mouse' && stage.classList.contains('pans');
  grip = drags ? { x: event.clientX, y: event.clientY, left: stage.scrollLeft, top: stage.scrollTop } : undefined;
});
stage.addEventListener('pointermove', (event) => {
  if (event.buttons !== 1) grip = undefined;
  if (!grip) return;
  const x = event.clientX - grip.x;
  const y = event.clientY - grip.y;
  // With the pointer captured, the click that ends a drag goes to the stage and taps no cell.
  if (Math.hypot(x, y) > slip) stage.setPointerCapture(event.pointerId);
  if (stage.hasPointerCapture(event.pointerId)) stage.scrollTo(grip.left - x, grip.top - y);
});
