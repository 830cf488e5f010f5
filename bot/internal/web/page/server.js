/** @import { Answer } from './types.js' */
import { byId } from './dom.js';
import { state } from './state.js';

export const headers = new Headers({ 'Content-Type': 'application/json' });

/** The browser's date, as 2027-04-26. */
export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/**
 * Sends a request until the server answers it. Every request is safe to repeat.
 * @param {string} action
 * @param {object} fields
 * @returns {Promise<Answer>}
 */
export async function ask(action, fields) {
  const body = JSON.stringify({
    place: state.place, drive: state.board?.drive, plan: state.board?.plan, hints: state.board?.hints, date: today(), ...fields,
  });
  for (let wait = 500; ; wait = Math.min(2 * wait, 8000)) {
    try {
      const response = await fetch(`api/${action}`, { method: 'POST', headers, body });
      const answer = /** @type {Answer} */ (await response.json());
      if (response.status !== 429) {
        byId('trouble').textContent = '';
        return answer;
      }
      byId('trouble').textContent = answer.note ?? '';
    } catch {
      byId('trouble').textContent = state.words.offline ?? '⏳';
    }
    await new Promise((resume) => { setTimeout(resume, wait); });
  }
}

let queue = Promise.resolve();

/**
 * Runs a step after those before it, so that a quick second tap builds on the first.
 * @param {() => Promise<void>} step
 */
export function inTurn(step) {
  queue = queue.then(step).catch(reportError);
}
