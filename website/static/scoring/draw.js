// What the console's parts draw with. Names and sentences are only ever set as text.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

export const button = (className, onclick, ...children) => el("button", { className: `button ${className}`, type: "button", onclick }, ...children);

// A screen reader would say the same words again.
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Redraws only what changed, so that a button is not replaced under a thumb.
const drawn = new Map();
export function fill(id, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  $(id).replaceChildren(...data.map(draw));
}

// A thumb that is on its way down cannot stop. A button whose meaning changed less than this long
// ago, through no tap of the scorer's, was not what the thumb set out for.
const REACTION_MS = 700;
export const isTooSoon = (changedAt) => performance.now() - changedAt < REACTION_MS;
