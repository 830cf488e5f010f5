// The list above the command box, which completes whatever input has the focus.

import { byId, el } from "./dom.js";

const list = byId("suggestions");
let owner = null;
let offers = [];
let active = 0;

// suggest shows offers, each { name, description, take }, for an input. While the
// input is empty none is highlighted, so that Tab and Enter can pass it by.
export function suggest(input, newOffers) {
  closeSuggestions();
  if (!newOffers.length) return;
  [owner, offers] = [input, newOffers];
  list.replaceChildren(...offers.map((offer, i) =>
    el("li", { id: `suggestion-${i}`, role: "option", onclick: () => take(i) }, el("span", {}, offer.name), offer.description && el("small", {}, offer.description))));
  list.hidden = false;
  input.ariaExpanded = "true";
  active = -1;
  if (input.value.trim()) highlight(0);
}

export function closeSuggestions() {
  list.hidden = true;
  owner?.setAttribute("aria-expanded", "false");
  owner?.removeAttribute("aria-activedescendant");
  owner = null;
}

function highlight(i) {
  active = (i + offers.length) % offers.length;
  [...list.children].forEach((node, at) => (node.ariaSelected = String(at === active)));
  list.children[active].scrollIntoView({ block: "nearest" });
  owner.setAttribute("aria-activedescendant", list.children[active].id);
}

function take(i, key) {
  closeSuggestions();
  offers[i].take(key);
}

// steerSuggestions handles a key if it is the list's, and reports whether it was.
export function steerSuggestions(event) {
  if (event.target !== owner || event.shiftKey || event.isComposing) return false;
  switch (event.key) {
    case "ArrowDown": highlight(active + 1); break;
    case "ArrowUp": highlight(Math.max(active, 0) - 1); break;
    case "Enter":
    case "Tab":
      if (active < 0) return false;
      take(active, event.key);
      break;
    case "Escape": closeSuggestions(); break;
    default: return false;
  }
  event.preventDefault();
  return true;
}

list.addEventListener("mousedown", (event) => event.preventDefault()); // the input keeps the focus
byId("box").addEventListener("focusout", closeSuggestions);
