/** @import { Choice } from './types.js' */
/** @import { Reply } from './replies.js' */
import { drawWords } from './screen.js';
import { ask } from './server.js';
import { dialog, showSheet } from './sheet.js';
import { state } from './state.js';

/** @type {Record<string, (arg?: string) => unknown>} What the buttons of a sheet do. Each module adds its own. */
export const deeds = { close: () => {} };

/** @param {Omit<Choice, 'label'>} choice */
export function choose(choice) {
  dialog.close();
  deeds[choice.do](choice.arg);
}

/**
 * Takes a reply's words, and shows its sheet.
 * @param {Reply} reply
 */
export function heed(reply) {
  if (reply.words && reply.language) {
    state.words = reply.words;
    document.documentElement.lang = reply.language;
    drawWords();
  }
  if (reply.sheet) showSheet(reply.sheet, choose);
  return reply;
}

/**
 * @param {string} action
 * @param {object} fields
 */
export const request = async (action, fields = {}) => heed(await ask(action, fields));
