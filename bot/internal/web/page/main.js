import { cellOf } from './cells.js';
import { step, togglePlay } from './clock.js';
import { byId } from './dom.js';
import { choose, perform, pick, show, submit, tap, undo } from './play.js';
import { drawBoard } from './screen.js';
import { ask, inTurn, today } from './server.js';
import { dialog } from './sheet.js';
import { recall, state } from './state.js';

/** Opens the drive that the browser was on today, or else today's. A personal link is spent only by a tap. */
async function start() {
  const link = location.hash.slice(1);
  history.replaceState(null, '', location.pathname);
  const [date, drive] = recall('drive').split(' ');
  state.place = recall('place');
  await perform({ do: 'start', drive: date === today() ? drive : '' });
  if (link) show(await ask('link', { arg: link }));
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (dialog.open || event.altKey || (event.ctrlKey || event.metaKey) && event.key !== 'z') return;
  const cell = cellOf(event.target);
  const tapHere = () => cell && tap(cell);
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    b: () => pick('B'), e: () => pick('E'), z: undo, p: togglePlay, ',': () => step(-1), '.': () => step(1), ...(cell ? { enter: tapHere, ' ': tapHere } : {}),
  };
  const act = keys[event.key.toLowerCase()];
  if (act) {
    event.preventDefault();
    act();
  }
}

byId('cells').addEventListener('click', (event) => {
  const cell = cellOf(event.target);
  if (cell) tap(cell);
});
byId('block').addEventListener('click', () => pick('B'));
byId('build').addEventListener('click', () => pick('E'));
byId('undo').addEventListener('click', undo);
byId('submit').addEventListener('click', submit);
byId('menu').addEventListener('click', () => choose({ do: 'menu' }));
byId('help').addEventListener('click', () => choose({ do: 'help' }));
document.addEventListener('keydown', shortcut);
// Some iPhones zoom on a quick second tap, whatever the style sheet says.
document.addEventListener('dblclick', (event) => event.preventDefault());
new ResizeObserver(() => drawBoard()).observe(byId('stage'));

// A link that opens in a tab which is already here changes only the fragment.
addEventListener('hashchange', () => inTurn(start));
// A member may have played on in the chat meanwhile.
document.addEventListener('visibilitychange', () => inTurn(async () => {
  if (!document.hidden && state.place && state.board && !state.board.sabotage && !dialog.open) await perform({ do: 'open' });
}));
inTurn(start);
