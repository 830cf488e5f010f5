// Times, in the reader's zone and against the game's clock.

import { el } from "./dom.js";
import { view } from "./session.js";

export const now = () => new Date(Date.now() + view.ahead);

const styles = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
  clock: { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
};

// Each unit with its seconds, and the count at which the next takes over.
const units = [["second", 1, 45], ["minute", 60, 45], ["hour", 3600, 22], ["day", 86400, 26], ["month", 2629800, 11], ["year", 31557600, Infinity]];

export function format(date, style) {
  if (style !== "R") return date.toLocaleString(view.locale, styles[style]);
  const seconds = (date - now()) / 1000;
  const [unit, size] = units.find(([, size, most]) => Math.round(Math.abs(seconds) / size) < most);
  return new Intl.RelativeTimeFormat(view.locale).format(Math.round(seconds / size), unit);
}

export function timestamp(date, style) {
  return el("time", { datetime: date.toISOString(), title: format(date, "F"), "data-style": style }, format(date, style));
}

// refreshTimes brings "in 3 hours" up to date.
export function refreshTimes() {
  for (const node of document.querySelectorAll("time[data-style=R]")) {
    const text = format(new Date(node.dateTime), "R");
    if (node.textContent !== text) node.textContent = text;
  }
}
