// Builds elements. Strings only ever become text nodes, so a name cannot be markup.
// The scripts here share one scope: assets.py joins them, for the scoreboard and for the recap.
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

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const byId = (id) => document.getElementById(id);

/** A name in any script, kept from reordering the words around it. */
const named = (name) =>
  html(
    "bdi",
    {},
    name.split("+").map((person, place) => [place > 0 && ["+", html("wbr")], person]),
  );

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const range = (length) => Array.from({ length }, (_, index) => index);

const lastOf = (items) => items[items.length - 1];

function refill(element, ...children) {
  element.textContent = "";
  element.append(...present(children));
}

const FIT_STEPS = [1, 0.85, 0.7, 0.58, 0.46, 0.36, 0.27, 0.18, 0.1, 0];
const WHOLE_WORDS_DOWN_TO = 0.46;

/** Text that `fitAll` shrinks and wraps until it fits its box, whose height the styles limit. */
const fitted = (...content) => html("span", { class: "fit" }, html("span", {}, content));

/** All boxes take each step together, so that the page is laid out once a step. */
function fitAll(root = document) {
  let boxes = [...root.querySelectorAll(".fit")];
  for (const scale of FIT_STEPS) {
    for (const box of boxes) {
      box.style.setProperty("--fit", scale);
      box.classList.toggle("broken", scale < WHOLE_WORDS_DOWN_TO);
      box.classList.toggle("smallest", scale === lastOf(FIT_STEPS));
    }
    boxes = boxes.filter(
      (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth,
    );
  }
}

const drawnFrom = new WeakMap();

/**
 * Refills `element` only if `basis` changed, which spares animations, focus and taps under way.
 * Gives true if it did.
 */
function redraw(element, basis, draw) {
  const key = JSON.stringify(basis);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  refill(element, draw());
  const twin = [...element.querySelectorAll("[data-key]")].find((e) => e.dataset.key === focused);
  if (twin) twin.focus({ preventScroll: true });
  return true;
}
