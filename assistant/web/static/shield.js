// A double tap counts once. After any tap an invisible shield lies over its place for a moment, so
// that a second one reaches neither that control nor whatever has appeared under the finger.
// The rest of the page stays live, so a square and then its answer can be tapped at any speed.
"use strict";

const DOUBLE_TAP_MS = 450;
const FINGER_RADIUS_PX = 22;

const shield = byId("shield");
let shieldTimer;

function holdShield() {
  shield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => (shield.hidden = true), DOUBLE_TAP_MS);
}

/** It covers the finger, and all of the control that was tapped. */
function raiseShield({ target, detail, clientX: x, clientY: y }) {
  if (target === shield || !detail) return; // a click from the keyboard has no place
  const control = target.closest("button, a, .square");
  const box = control ? control.getBoundingClientRect() : new DOMRect(x, y);
  const left = Math.min(box.left, x - FINGER_RADIUS_PX);
  const top = Math.min(box.top, y - FINGER_RADIUS_PX);
  const width = Math.max(box.right, x + FINGER_RADIUS_PX) - left;
  const height = Math.max(box.bottom, y + FINGER_RADIUS_PX) - top;
  for (const [name, px] of Object.entries({ left, top, width, height })) {
    shield.style[name] = `${px}px`;
  }
  holdShield();
}

/** It must not move the focus, or outlast the shield and click what is beneath. */
function absorb(event) {
  event.preventDefault();
  event.stopPropagation();
  holdShield();
}

// Before the control's own handler, which may take it off the page.
document.addEventListener("click", raiseShield, true);
for (const type of ["touchstart", "mousedown", "click"]) shield.addEventListener(type, absorb);
