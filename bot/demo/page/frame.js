// What surrounds the messages: the people, the channels, the clock and the tip.

import { avatar, byId, el, sync } from "./dom.js";
import { events, go, view } from "./session.js";
import { format, now, refreshTimes } from "./time.js";

const marks = { channel: "#", thread: "↳", group: "@", away: "#", direct: "@" };
const read = new Map(); // each place's latest message when it was last open

export function drawFrame() {
  byId("server").textContent = view.server;
  sync(byId("language"), view.languages.map(([id, name]) => ({ id, name })), ({ id, name }) => el("option", { value: id, lang: id }, name));
  byId("language").value = byId("messages").lang = view.locale;
  const people = view.people.filter((person) => person.playable);
  sync(byId("people"), people.map((person) => ({ ...person, current: person.id === view.me })), personButton);
  read.set(view.here, view.places.find((place) => place.id === view.here).latest);
  const places = view.places.map(({ latest, ...place }) => ({ ...place, current: place.id === view.here, unread: latest !== read.get(place.id) }));
  const inServer = (place) => place.kind === "channel" || place.kind === "thread";
  sync(byId("places"), places.filter(inServer), placeButton);
  sync(byId("elsewhere"), places.filter((place) => !inServer(place)), placeButton);
  drawClock();
  drawTip();
}

function personButton(person) {
  return el("button.person", { "aria-pressed": String(person.current), onclick: () => go({ as: person.id }) }, avatar(person), el("bdi", {}, person.name),
    (person.roles ?? []).map((id) => el("span.tag", {}, view.roles.find((role) => role.id === id)?.name)));
}

function placeButton(place) {
  return el(`button.place.in-${place.kind}`, { "aria-current": place.current && "true", title: place.name, onclick: () => go({ place: place.id }) },
    el("span.mark", { "aria-hidden": "true" }, marks[place.kind]),
    el("bdi", {}, place.name),
    place.unread && el("span.unread", { role: "img", "aria-label": "unread" }));
}

export function drawClock() {
  byId("clock").textContent = format(now(), "clock");
  refreshTimes();
}

const tips = [
  "Start here: press Play, or type /help for the rules.",
  "Next: win as two players, then press Next day.",
  "Next: try /stats or /leaderboard week, or upload a set.",
];
let stage = 0;

function drawTip() {
  byId("tip").textContent = tips[stage];
}

events.addEventListener("act", ({ detail }) => {
  stage = Math.max(stage, detail === "next-day" ? 2 : 1);
  drawTip();
});
