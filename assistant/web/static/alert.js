// First aid, over all else. Nothing scrolls: the steps shrink to fit, and what cannot be made to
// fit at a readable size goes on further pages. The first step and the buttons are on every page.
"use strict";

const LEAST_STEP_PX = 15;
// For a step that is longer than a whole page.
const LEAST_LONE_STEP_PX = 10;
const SHRINK = 0.93;

let alertPage = 0;

function renderAlert() {
  const layer = byId("alert");
  redraw(layer, state.alert && [state.alert, state.question], () => {
    layer.hidden = !state.alert;
    if (!state.alert) return null;
    alertPage = 0;
    closeSheet();
    layer.focus();
    return drawAlert();
  });
  if (!layer.hidden) fitAlert();
}

function drawAlert() {
  const step = (text) => html("li", { class: text.startsWith("Never") && "never" }, text);
  const asked = state.question && state.question.text; // it goes with its buttons
  const steps = state.alert.split("\n").filter((text) => text !== asked);
  const turnPage = () => {
    alertPage += 1;
    fitAlert();
  };
  const dismiss = () => {
    byId("alert").hidden = true; // even if the referee is out of reach
    send({ kind: "dismiss" });
  };
  return [
    html("header", {}, html("h2", {}, "Emergency"), html("p", {}, "Say “false alarm” to play on")),
    html("ol", { id: "steps" }, steps.map(step)),
    html("div", { class: "replies" }, drawReplies(true, true)),
    row(button("More", turnPage, { id: "more-steps" }), button("Dismiss", dismiss)),
  ];
}

function fitAlert() {
  const [list, more] = [byId("steps"), byId("more-steps")];
  const [, ...steps] = list.children;
  const fits = (shown) => {
    for (const step of steps) step.hidden = !shown.includes(step);
    return list.scrollHeight <= list.clientHeight && list.scrollWidth <= list.clientWidth;
  };
  const shrink = (shown, leastPx) => {
    let sizePx = parseFloat(getComputedStyle(byId("alert")).fontSize) * 1.3;
    do {
      list.style.fontSize = `${Math.max(sizePx, leastPx)}px`;
      if (fits(shown)) return true;
      sizePx *= SHRINK;
    } while (sizePx > leastPx * SHRINK);
    return false;
  };

  more.hidden = true; // it takes room from the steps
  more.hidden = shrink(steps, LEAST_STEP_PX);
  const pages = more.hidden ? [steps] : paged(steps, fits);
  alertPage %= pages.length;
  const isLast = alertPage === pages.length - 1;
  more.textContent = `${isLast ? "Back to start" : "More"} (${alertPage + 1}/${pages.length})`;
  if (!shrink(pages[alertPage], LEAST_STEP_PX)) shrink(pages[alertPage], LEAST_LONE_STEP_PX);
}

/** As many steps to a page as `fits` allows, and at least one. */
function paged(steps, fits) {
  const pages = [steps.slice(0, 1)];
  for (const step of steps.slice(1)) {
    if (fits([...lastOf(pages), step])) lastOf(pages).push(step);
    else pages.push([step]);
  }
  return pages;
}
