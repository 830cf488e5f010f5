/** @import { Finding } from './replies.js' */
import { pickBrush } from './brush.js';
import { brushOf, desk, puzzle, reviewOf, shown } from './desk.js';
import { announce, button, byId, html, svg } from './dom.js';
import { turnTo } from './history.js';
import { empty } from './map.js';
import { state } from './state.js';

// This draws all that stands around the stage, but for the fields and Sharpen's own controls.

/**
 * @param {string} piece
 * @param {() => void} press
 */
export function pieceButton(piece, press) {
  const element = button('', press);
  element.title = state.words[piece];
  element.ariaLabel = state.words[piece];
  element.append(svg('svg', { viewBox: '-24 -47 48 56', 'aria-hidden': 'true' }, svg('use', { href: `#s-${piece}` })));
  return element;
}

/**
 * Returns the key that picks the brush in a place of the palette.
 * @param {number} place
 */
export const brushKey = (place) => '1234567890-'[place];

export function layPalette() {
  byId('palette').replaceChildren(...desk.opening.brushes.map(({ glyph, piece }, place) => {
    const element = piece ? pieceButton(piece, () => pickBrush(glyph)) : button(state.words.eraser, () => pickBrush(glyph));
    element.dataset.glyph = glyph;
    element.setAttribute('aria-keyshortcuts', brushKey(place));
    return element;
  }));
}

/**
 * Lists a puzzle's findings, the errors first.
 * @param {number} index
 */
function findingsOn(index, keys = desk.draft.puzzles[index]) {
  return [...reviewOf(keys)?.findings ?? [], ...desk.check.findings.filter((finding) => finding.puzzle === index + 1)]
    .sort((a, b) => Number(b.refuses) - Number(a.refuses));
}

/** @param {Finding} finding */
const kindOf = (finding) => (finding.refuses ? 'error' : 'warning');

const marks = { error: '✕', warning: '!' };

function drawPuzzles() {
  const strip = byId('puzzles');
  const { puzzles } = desk.draft;
  while (strip.childElementCount > puzzles.length) strip.lastElementChild?.remove();
  for (const [index, keys] of puzzles.entries()) {
    const chip = strip.children[index] ?? strip.appendChild(button(String(index + 1), () => turnTo(index)));
    const [worst] = findingsOn(index);
    if (worst) chip.setAttribute('data-mark', marks[kindOf(worst)]);
    else chip.removeAttribute('data-mark');
    const name = [`${state.words.puzzle} ${index + 1}`, keys.title, worst && state.words[kindOf(worst)]].filter(Boolean).join(', ');
    chip.setAttribute('aria-label', name);
    chip.setAttribute('title', name);
    const current = index === desk.index;
    // Tab passes a long set in one step, and the arrows move within it.
    chip.setAttribute('tabindex', current ? '0' : '-1');
    if (current && chip.ariaCurrent !== 'true') {
      strip.scrollBy(chip.getBoundingClientRect().x - strip.getBoundingClientRect().x - (strip.clientWidth - chip.clientWidth) / 2, 0);
    }
    chip.ariaCurrent = String(current);
  }
}

byId('puzzles').addEventListener('keydown', (event) => {
  const to = { ArrowLeft: desk.index - 1, ArrowRight: desk.index + 1, Home: 0, End: desk.draft.puzzles.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  turnTo(to);
  /** @type {HTMLElement} */ (byId('puzzles').children[desk.index]).focus();
});

/** @param {Finding} finding */
const findingItem = (finding) => html('li', { class: kindOf(finding) },
  html('b', {}, `${state.words[kindOf(finding)]}: `), html('span', { lang: 'en' }, finding.text));

/** What a screen reader was last told of the drive. */
let told = '';

function drawReview() {
  const review = reviewOf(shown());
  const ofTheSet = desk.check.findings.filter((finding) => finding.puzzle === 0);
  byId('set-findings').replaceChildren(...ofTheSet.map(findingItem));
  document.body.classList.toggle('solving', !review);
  if (!review) return;
  const findings = findingsOn(desk.index, shown());
  const items = [...findings.map(findingItem), ...review.ideas.map((idea) => html('li', {}, idea))];
  byId('findings').replaceChildren(...items, ...(findings.length > 0 ? [] : [html('li', { class: 'sound' }, state.words.sound)]));
  if (desk.mode === 'play') return;
  const refused = findings.some((finding) => finding.refuses);
  byId('status').className = refused ? '' : findings.length > 0 ? 'won warned' : 'won';
  byId('sign').textContent = refused ? marks.error : findings.length > 0 ? '⚠' : '✓';
  byId('verdict').textContent = review.summary;
  const news = [review.summary, ...findings.map((finding) => finding.text)].join('. ');
  if (news !== told) announce(news);
  told = news;
}

function tip() {
  const { words } = state;
  const brush = brushOf(desk.brush);
  const offer = desk.offers[desk.offer];
  if (offer) return offer.changed.length > 0 ? words.found : words.made;
  if (desk.mode === 'sharpen') return words.pin_tip;
  if (desk.brush === empty) return words.erase_tip;
  if (brush?.stays) return `${brush.rule} ${words.move_tip}`;
  return desk.past.length === 0 ? words.draw_tip : brush?.rule ?? '';
}

function drawHeadings() {
  const { words } = state;
  const name = desk.draft.set.name || desk.opening.title;
  byId('heading').textContent = desk.opening.single ? puzzle().title || name : name;
  document.title = `${byId('heading').textContent} · Clonedrive`;
  const other = byId('heading').textContent === desk.opening.title || desk.opening.title === words.editor ? '' : desk.opening.title;
  byId('standing').textContent = [desk.draft !== desk.saved && words.unsaved, other].filter(Boolean).join(' · ');
  const date = desk.check.dates[desk.index];
  const day = date && new Date(date).toLocaleDateString(document.documentElement.lang, { dateStyle: 'full', timeZone: 'UTC' });
  byId('puzzle-heading').textContent = [desk.opening.single ? words.puzzle : `${words.puzzle} ${desk.index + 1}`, day].filter(Boolean).join(' · ');
}

export function drawPanels() {
  drawHeadings();
  drawPuzzles();
  drawReview();
  for (const element of byId('modes').children) element.ariaPressed = String(element.getAttribute('data-mode') === desk.mode);
  for (const element of byId('palette').children) element.ariaPressed = String(element.getAttribute('data-glyph') === desk.brush);
  byId('revert').ariaDisabled = String(desk.past.length === 0);
  byId('redo').ariaDisabled = String(desk.future.length === 0);
  byId('keys').textContent = desk.mode === 'play' ? state.words.keys : state.words.draw_keys;
  if (desk.mode !== 'play' || desk.note) byId('tip').textContent = desk.note || tip();
}
