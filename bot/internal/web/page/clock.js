import { followLeader } from './camera.js';
import { drawClones } from './clones.js';
import { announce, byId, reducedMotion } from './dom.js';
import { drawActs } from './picture.js';
import { state } from './state.js';

const roundsASecond = 4.5;
/** How many rounds' time the end of a run stays on show before it starts again. */
const rest = 6;

const slider = /** @type {HTMLInputElement} */ (byId('round'));
let frame = 0;
let lastFrame = 0;
let rested = 0;

const lastRound = () => Math.max((state.board?.run.rounds.length ?? 0) - 1, 1);

/** @param {number} time */
function draw(time) {
  frame = 0;
  const run = state.board?.run;
  if (!run) return;
  if (state.playing) {
    const passed = Math.min(time - lastFrame, 100) / 1000 * roundsASecond;
    const end = run.time ? run.stop : run.stop + 1;
    rested = state.round >= end ? rested + passed : 0;
    state.round = rested > rest ? 1 : Math.min(state.round + passed, Math.max(end, state.round));
    redraw();
  }
  lastFrame = time;
  const whole = Math.min(Math.floor(state.round), lastRound());
  drawClones(run, reducedMotion.matches ? whole : state.round);
  followLeader();
  drawActs();
  slider.max = String(lastRound());
  slider.value = String(whole);
  byId('counter').textContent = `${whole} / ${lastRound()}`;
  byId('play').classList.toggle('playing', state.playing);
  byId('play').setAttribute('aria-label', state.playing ? state.words.pause : state.words.play);
}

/** Draws the clones in the next frame, once however often it is called. */
export function redraw() {
  frame ||= requestAnimationFrame(draw);
}

/**
 * Plays the run from a round on. For someone who wants no motion it shows the end.
 * @param {number} round
 */
export function playFrom(round) {
  const still = reducedMotion.matches;
  Object.assign(state, { round: still ? state.board?.run.stop ?? 1 : Math.max(round, 1), playing: !still, held: false });
  redraw();
}

/** @param {number} round */
export function holdAt(round) {
  Object.assign(state, { round: Math.max(1, Math.min(Math.floor(round), lastRound())), playing: false, held: true });
  redraw();
}

/** @param {number} rounds */
export function step(rounds) {
  state.following = true;
  holdAt(state.round + rounds);
  const leader = state.board?.run.rounds[state.round - 1]?.[0];
  const where = leader ? `, ${state.words.leader} ${leader[1]}:${leader[2]} ${leader[3] < 0 ? '←' : '→'}` : '';
  announce(`${state.words.round} ${state.round}${where}`);
}

export function togglePlay() {
  if (state.playing) {
    holdAt(state.round);
    return;
  }
  state.following = true;
  Object.assign(state, { round: state.round >= (state.board?.run.stop ?? 0) ? 1 : state.round, playing: true, held: false });
  redraw();
}

slider.addEventListener('input', () => {
  state.following = true;
  holdAt(slider.valueAsNumber);
});
byId('play').addEventListener('click', togglePlay);
byId('back').addEventListener('click', () => step(-1));
byId('forward').addEventListener('click', () => step(1));
