// Building nodes. Text only ever enters the page as a text node or an attribute.

export const byId = (id) => document.getElementById(id);

// el("button.button.accent", { onclick, title }, "Next") makes an element.
// Attributes and children that are false, null or undefined are left out.
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key.slice("on".length), value);
    else if (present(value)) node.setAttribute(key, value === true ? "" : value);
  }
  node.append(...children.flat().filter(present));
  return node;
}

const present = (value) => value !== false && value !== null && value !== undefined;

// link makes a link out of the page, or plain text if the address is not the web's.
export function link(name, href, ...children) {
  return /^https?:\/\//.test(href ?? "")
    ? el(name, { href, target: "_blank", rel: "noreferrer" }, ...children)
    : el("span", {}, ...children);
}

export function avatar(user) {
  if (user.bot) return el("img.avatar", { src: "icon.svg", alt: "" });
  const node = el("span.avatar", { "aria-hidden": "true" }, [...user.name][0] ?? "");
  node.style.setProperty("--hue", Number(((BigInt(user.id) >> 22n) * 77n) % 360n));
  return node;
}

// sync makes parent show items, drawing again only those that changed. If the
// focus was in one of those, it goes to the control that took its place.
export function sync(parent, items, draw) {
  const old = new Map([...parent.children].map((node) => [node.dataset.id, node]));
  const wanted = new Set(items.map((item) => item.id));
  for (const [id, node] of old) if (!wanted.has(id)) node.remove();
  const added = [];
  let last = null;
  for (const item of items) {
    const before = old.get(item.id);
    const version = JSON.stringify(item);
    let node = before;
    if (versions.get(before) !== version) {
      node = draw(item);
      node.dataset.id = item.id;
      versions.set(node, version);
      if (before) {
        replace(before, node);
      } else {
        parent.insertBefore(node, last ? last.nextSibling : parent.firstChild);
        added.push(node);
      }
    }
    last = node;
  }
  return added;
}

const versions = new WeakMap();

function replace(before, after) {
  const focused = before.contains(document.activeElement) && document.activeElement;
  before.replaceWith(after);
  if (!focused) return;
  const controls = [...after.querySelectorAll(".controls > button:enabled")];
  const same = controls.find((control) => control.textContent === focused.textContent);
  (same ?? controls[0] ?? after).focus({ preventScroll: true });
}
