/** @import { Draft, Keys } from './replies.js' */
import { desk, driveOf, refresh, reviewOf, shown, watch } from './desk.js';
import { request } from './requests.js';

// Each lane has one request under way, and then asks about the draft as it is by then. So a slow drive never piles requests up.

const keptReviews = 300;
/** How many puzzles on each side of the one on show get their marks unasked. */
const neighbours = 15;

/**
 * Returns a function that works off a lane. It never asks about one thing twice in a row, whatever the answer was.
 * @template T
 * @param {number} pace The fewest milliseconds from one request to the next.
 * @param {() => T | undefined} next
 * @param {(subject: T) => Promise<void>} send
 */
function lane(pace, next, send) {
  let busy = false;
  /** @type {T | undefined} */
  let last;
  return async () => {
    if (busy) return;
    busy = true;
    for (let subject = next(); subject && subject !== last; subject = next()) {
      last = subject;
      await Promise.all([send(subject).then(refresh), new Promise((resume) => { setTimeout(resume, pace); })]);
    }
    busy = false;
  };
}

/** @param {Keys} keys */
async function askForReview(keys) {
  const reply = await request('review', { puzzle: keys });
  if (!reply.review) return;
  desk.reviews.set(driveOf(keys), reply.review);
  if (desk.reviews.size > keptReviews) desk.reviews.delete(desk.reviews.keys().next().value ?? '');
}

/** @param {Draft} draft */
async function check(draft) {
  const reply = await request('check', { draft });
  if (reply.check && draft.puzzles.length === desk.draft.puzzles.length) desk.check = reply.check;
}

const nearby = () => [
  ...desk.progress === undefined ? desk.offers.map((offer) => offer.puzzle) : [],
  ...desk.draft.puzzles.slice(Math.max(desk.index - neighbours, 0), desk.index + neighbours + 1),
];

for (const work of [
  lane(70, () => (reviewOf(shown()) ? undefined : shown()), askForReview),
  lane(150, () => (reviewOf(shown()) ? nearby().find((keys) => !reviewOf(keys)) : undefined), askForReview),
  lane(400, () => (reviewOf(shown()) ? desk.draft : undefined), check),
]) watch(() => { void work(); });
