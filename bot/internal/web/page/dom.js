/**
 * Finds an element that index.html has.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children Strings become text, never markup.
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export const svg = (tag, attributes, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * @param {string} label
 * @param {() => void} press
 */
export function button(label, press, primary = false) {
  const element = html('button', primary ? { class: 'primary' } : {}, label);
  element.addEventListener('click', press);
  return element;
}

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * Tells a screen reader something, even if it is what it was told last.
 * @param {string} text
 */
export function announce(text) {
  const region = byId('spoken');
  region.textContent = region.textContent === text ? `${text}\u00a0` : text;
}
