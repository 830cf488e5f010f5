// A message's buttons and select menus.

import { el, link } from "./dom.js";
import { interact } from "./form.js";
import { busy } from "./session.js";

const selectMenu = 3;
const buttonStyles = { 1: ".primary", 3: ".success", 4: ".danger" };

export function controlRow(row, message) {
  return el("div.controls", {}, row.components.flatMap((c) => (c.type === selectMenu ? menu(c, message) : button(c, message))));
}

const labelOf = (c) => [c.emoji?.name, c.label].filter(Boolean).join(" ");

function button(c, message) {
  if (c.url) return link("a.button", c.url, labelOf(c), " ↗");
  const onclick = () => busy(node, () => interact("click", { message, control: c.custom_id }));
  const node = el(`button.button${buttonStyles[c.style] ?? ""}`, { disabled: c.disabled, onclick }, labelOf(c));
  return node;
}

// menu is no <select>, on which an arrow key alone would make a choice.
function menu(c, message) {
  const many = (c.max_values ?? 1) > 1;
  const send = (values) => {
    list.hidePopover();
    opener.focus();
    busy(opener, () => interact("select", { message, control: c.custom_id, values }));
  };
  const item = (o) => {
    const onclick = () => (many ? (node.ariaChecked = String(node.ariaChecked !== "true")) : send([o.value]));
    const node = el("button", { role: many ? "menuitemcheckbox" : "menuitemradio", "aria-checked": String(Boolean(o.default)), value: o.value, onclick },
      el("span", {}, labelOf(o)), o.description && el("small", {}, o.description));
    return node;
  };
  const sendChecked = () => send([...list.querySelectorAll("[aria-checked=true]")].map((node) => node.value));
  const list = el("div.menu", { popover: true, role: "menu", onkeydown: moveInMenu },
    c.options.map(item), many && el("button", { role: "menuitem", onclick: sendChecked }, "Done"));
  const chosen = c.options.filter((o) => o.default).map(labelOf).join(", ");
  const opener = el("button.select", { disabled: c.disabled, "aria-haspopup": "menu" }, chosen || c.placeholder || "Make a selection");
  opener.popoverTargetElement = list;
  list.addEventListener("beforetoggle", () => place(list, opener));
  list.addEventListener("toggle", (event) => event.newState === "open" && list.firstChild.focus());
  return [opener, list];
}

// place puts a menu on the side of its opener that has more room.
function place(list, opener) {
  const { left, top, bottom, width } = opener.getBoundingClientRect();
  const below = innerHeight - bottom;
  Object.assign(list.style, {
    left: `${left}px`,
    width: `${width}px`,
    top: below > top ? `${bottom + 4}px` : "auto",
    bottom: below > top ? "auto" : `${innerHeight - top + 4}px`,
    maxHeight: `${Math.min(Math.max(below, top) - 12, 340)}px`,
  });
}

function moveInMenu(event) {
  const items = [...event.currentTarget.children];
  const at = items.indexOf(document.activeElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (event.key === "Tab") event.currentTarget.hidePopover();
  if (to === undefined) return;
  event.preventDefault();
  items.at(to % items.length).focus();
}
