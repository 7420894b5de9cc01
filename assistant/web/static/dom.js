// Builds elements. Strings only ever become text nodes, so a name cannot be markup.
// The scripts here share one scope rather than being modules, so that the recap can inline them.
"use strict";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(3).filter((child) => child || child === 0);

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const byId = (id) => document.getElementById(id);

/** A name in any script, kept from reordering the words around it. */
const named = (name) => html("bdi", {}, name);

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const range = (length) => Array.from({ length }, (_, index) => index);

const drawnFrom = new WeakMap();

/** Refill `element` only if `basis` changed, which spares animations, focus and taps under way. */
function redraw(element, basis, draw) {
  const key = JSON.stringify(basis);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present([draw()]));
  if (focused) element.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
}
