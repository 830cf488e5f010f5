import './checker.js';
import './controls.js';
import { drawBench } from './bench.js';
import { desk, refresh, watch } from './desk.js';
import { byId } from './dom.js';
import { drawFields } from './fields.js';
import { begin } from './history.js';
import { drawPanels, layPalette } from './panels.js';
import { choose, deeds, request } from './requests.js';
import { headers } from './server.js';
import { drawSharpening, dropStale, layKinds } from './sharpen.js';
import { showSheet } from './sheet.js';
import { recall, remember, state } from './state.js';

const passHeader = 'Clonedrive-Pass';

/** The secret of the link that the page was opened with. */
let link = '';

/** @param {string} [arg] */
async function open(arg) {
  const { pass, opening } = await request('start', { arg });
  if (pass) {
    headers.set(passHeader, pass);
    await open();
  }
  if (!opening) return;
  remember('editor pass', headers.get(passHeader) ?? '');
  if (link) remember('editor link', link);
  begin(opening);
  const main = /** @type {HTMLElement} */ (document.querySelector('main'));
  document.body.classList.toggle('single', opening.single);
  for (const element of [main, byId('menu'), byId('save'), byId('strip')]) element.hidden = false;
  /** @type {HTMLElement} */ (main.querySelector('[data-mode="sharpen"]')).hidden = !opening.sharpens;
  byId('save').textContent = opening.save || state.words.download;
  layPalette();
  layKinds();
  refresh();
}

/** A link that this browser has used before leads to the pass that it was spent on. */
function start() {
  link = location.hash.slice(1).replace(/[^\w.]/g, '');
  history.replaceState(null, '', location.pathname);
  headers.set(passHeader, link && link !== recall('editor link') ? link : recall('editor pass'));
  void open();
}

function showMenu() {
  const choices = ['open', 'download', 'new', 'help'].map((deed) => ({ label: state.words[deed], do: deed }));
  showSheet({ title: state.words.editor, choices }, choose);
}

function showHelp() {
  const { words } = state;
  const pieces = desk.opening.brushes.filter((brush) => brush.piece);
  const legend = [...new Set(pieces.map((brush) => brush.rule))].map((rule) => {
    const kin = pieces.filter((brush) => brush.rule === rule);
    return { sprites: kin.map((brush) => brush.piece), text: `${rule} (${kin.map((brush) => brush.glyph).join(' ')})` };
  });
  showSheet({ title: words.help, legend, lines: [words.draw_tip, words.draw_keys] }, choose);
}

Object.assign(deeds, { enter: open, help: showHelp });
for (const draw of [dropStale, () => drawBench(), drawSharpening, drawPanels, drawFields]) watch(draw);
new ResizeObserver(() => desk.draft.puzzles.length > 0 && drawBench(true)).observe(byId('stage'));
byId('menu').addEventListener('click', showMenu);
// A link that opens in a tab which is already here changes only the fragment.
addEventListener('hashchange', start);
start();
