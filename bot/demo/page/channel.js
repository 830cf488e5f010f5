// The list of messages, and where it is scrolled to.

import { byId, el, sync } from "./dom.js";
import { message } from "./message.js";
import { events, view } from "./session.js";

const scroller = byId("scroller");
const list = byId("messages");

const nothingYet = {
  channel: "No messages here yet. /sandbox propose sends in a puzzle of your own.",
  thread: "No messages in this thread yet.",
  group: "A group DM. Ada has added the game to her account: as her, type /puzzle, win, and press Share.",
  away: "Another server, which has not added the game. As Ada or Ben, /puzzle works here all the same.",
  direct: "No direct messages yet. /puzzle works here, and /remind in the server sends reminders here.",
};

// While following, the list keeps to its end as it grows, but never scrolls past
// the top of the anchor: the first message that answered the visitor's last act.
let following = true;
let anchor = null;
let expecting = false;
let scrolledTo = 0;
let showing = "";

export function drawChannel() {
  const moved = showing !== `${view.me} ${view.here}`;
  showing = `${view.me} ${view.here}`;
  if (moved) list.replaceChildren(); // so that nobody finds another's spoilers open
  if (!view.messages) {
    const { kind } = view.places.find((place) => place.id === view.here);
    list.replaceChildren(el("p.empty", {}, nothingYet[kind]));
    return;
  }
  const added = sync(list, view.messages, message);
  if (moved || (expecting && added.length)) {
    following = true;
    expecting = false;
    anchor = moved ? null : added[0].dataset.id;
  }
  follow();
}

function follow() {
  if (!following) return;
  const node = [...list.children].find((child) => child.dataset.id === anchor);
  scroller.scrollTop = node ? node.offsetTop : scroller.scrollHeight;
  scrolledTo = scroller.scrollTop;
}

scroller.addEventListener("scroll", () => {
  if (Math.abs(scroller.scrollTop - scrolledTo) < 2) return;
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  anchor = null;
  scrolledTo = scroller.scrollTop;
});
events.addEventListener("act", () => (expecting = true));

const sizes = new ResizeObserver(follow);
sizes.observe(list);
sizes.observe(scroller);
