// Discord's markdown, as nodes.

import { el, link } from "./dom.js";
import { go, view } from "./session.js";
import { timestamp } from "./time.js";

export function markdown(text) {
  // Splitting leaves the code at the odd places.
  const parts = text.split(/\n?```(?:[\w+#.-]*\n)?([^]+?)\n?```\n?/);
  return parts.flatMap((part, i) => (i % 2 ? el("pre", {}, part) : blocks(part)));
}

// Each rule is a pattern that takes whole lines, and what to make of its match.
const blockRules = [
  [/>>> ([^]*)/y, (m) => el("blockquote", {}, blocks(m[1]))],
  [/(?:> .*\n?)+/y, (m) => el("blockquote", {}, blocks(m[0].replace(/^> /gm, "")))],
  [/(#{1,3}) +(\S.*)\n?/y, (m) => el(`h${m[1].length + 2}`, {}, inline(m[2]))],
  [/-# +(\S.*)\n?/y, (m) => el("p.subtext", {}, inline(m[1]))],
  [/(?:[-*]|\d+\.) +\S.*\n?(?: *(?:[-*]|\d+\.) +\S.*\n?)*/y, (m) => list(m[0])],
  [/[^]+?(?:\n(?=>>> |> |#{1,3} +\S|-# +\S|(?:[-*]|\d+\.) +\S)|$)/y, (m) => el("p", {}, inline(m[0]))],
];

const inlineRules = [
  [/\\([^\w\s]|_)/uy, (m) => m[1]],
  [/``(.+?)``(?!`)|`([^`]+)`/y, (m) => el("code", {}, m[1]?.trim() ?? m[2])],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, (m) => spoiler("span", inline(m[1]))],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, (m) => el("strong", {}, inline(m[1]))],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, (m) => el("u", {}, inline(m[1]))],
  [/~~((?:\\[^]|[^\\])+?)~~/y, (m) => el("s", {}, inline(m[1]))],
  [/\*(?=\S)((?:\\[^]|\*\*|[^\\*])+?)(?<=\S)\*(?!\*)/y, (m) => el("em", {}, inline(m[1]))],
  [/\b_((?:\\[^]|[^\\_])+?)_\b/y, (m) => el("em", {}, inline(m[1]))],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (m) => timestamp(new Date(m[1] * 1000), m[2] ?? "f")],
  [/<@&(\d+)>/y, (m) => mention(view.roles, m[1], "unknown-role")],
  [/<@!?(\d+)>/y, (m) => mention([...view.people, view.bot], m[1], "unknown-user")],
  [/@everyone|@here/y, (m) => el("span.mention", {}, m[0])],
  [/<#(\d+)>/y, (m) => channelLink(m[1])],
  [/<(\/[\w -]+):\d+>/y, (m) => el("span.mention", {}, m[1])],
  [/\[((?:\\.|[^\\\]])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (m) => link("a", m[2], inline(m[1]))],
  [/<(https?:\/\/[^\s>]+)>|https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (m) => link("a", m[1] ?? m[0], m[1] ?? m[0])],
  [/[\p{L}\p{N}]+|[^]/uy, (m) => m[0]],
];

const blocks = (text) => parse(text, blockRules);
export const inline = (text) => parse(text, inlineRules);

// parse applies the first rule that matches, over and over. The last rule must match anything.
function parse(text, rules) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, make] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      at += match[0].length;
      const node = make(match);
      if (typeof node === "string" && typeof nodes.at(-1) === "string") nodes[nodes.length - 1] += node;
      else nodes.push(node);
      break;
    }
  }
  return nodes;
}

// list numbers its items on from the first, whatever they say. Indented items nest.
function list(text) {
  const items = text.trimEnd().split(/\n(?! )/).map((item) => {
    const [first, ...inner] = item.split("\n");
    const indent = inner[0]?.search(/\S/);
    const nested = inner.map((line) => line.slice(Math.min(indent, line.search(/\S/)))).join("\n");
    return el("li", {}, inline(first.replace(/^\S+ +/, "")), nested ? list(nested) : null);
  });
  const start = parseInt(text, 10);
  return Number.isNaN(start) ? el("ul", {}, items) : el("ol", { start }, items);
}

function mention(known, id, otherwise) {
  const name = known.find((one) => one.id === id)?.name ?? otherwise;
  return el("span.mention", {}, name === "@everyone" ? name : `@${name}`);
}

function channelLink(id) {
  const place = view.places.find((one) => one.id === id);
  if (!place) return el("span.mention", {}, "#unknown");
  return el("button.mention", { onclick: () => go({ place: id }) }, `#${place.name}`);
}

// spoiler hides its content, from screen readers too, until it is pressed.
export function spoiler(tag, content) {
  const hidden = el(tag, { inert: true }, content);
  const node = el(`${tag}.spoiler`, { role: "button", tabindex: 0, "aria-label": "Spoiler; press to show" }, hidden);
  const reveal = () => {
    hidden.inert = false;
    node.role = node.ariaLabel = null;
    node.tabIndex = -1;
    node.classList.add("shown");
  };
  node.addEventListener("click", reveal);
  node.addEventListener("keydown", (event) => {
    if (!hidden.inert || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    reveal();
  });
  return node;
}
