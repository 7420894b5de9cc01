// The sheet that opens over the page, and the controls that go on it. Safari 14 has no <dialog>.
"use strict";

let liveSheet;
let sheetOpener;

const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

const primaryButton = (label, onclick) => button(label, onclick, { class: "primary" });

/** One of several choices, which shows whether it is the one in force. */
const option = (label, chosen, onclick, key = label) =>
  button(label, onclick, { "aria-pressed": String(Boolean(chosen)), "data-key": key });

const row = (...controls) => html("div", { class: "row" }, controls);

const group = (title, ...content) =>
  html("section", { class: "group", "aria-label": title }, html("h3", {}, title), content);

function field(label, control) {
  control.setAttribute("aria-label", label);
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** `options` are values, or pairs of a value and its label. */
function dropdown(options, chosen) {
  const pairs = options.filter(Boolean).map((each) => (Array.isArray(each) ? each : [each, each]));
  const entry = ([value, label]) => html("option", { value, selected: value === chosen }, label);
  return html("select", {}, pairs.map(entry));
}

/** A box whose text goes with `tap`. A name that is refused comes back, to be put right. */
function nameForm(label, action, tap) {
  const input = html("input", {
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    if (!text.trim()) return;
    if (!(await send({ ...tap, text }))) input.value = input.value || text;
    else if (byId("sheet").contains(input)) closeSheet();
  };
  return html("form", { class: "entry", onsubmit }, input, html("button", {}, action));
}

/** `look` is a class for the sheet itself. */
function openSheet(title, content, look = "") {
  const [header, choices] = byId("sheet").children;
  if (byId("backdrop").hidden) sheetOpener = document.activeElement;
  byId("sheet").className = look;
  liveSheet = null;
  drawnFrom.delete(choices);
  refill(header, html("h2", { id: "sheet-title" }, title), button("Close", closeSheet));
  refill(choices, content);
  byId("backdrop").hidden = false;
  choices.scrollTop = 0;
  (choices.querySelector(".entry input") || byId("sheet")).focus();
}

/** A sheet that follows the table, whoever changes it. */
function openLiveSheet(title, draw) {
  openSheet(title, null);
  liveSheet = draw;
  renderSheet();
}

function renderSheet() {
  const basis = [state.table, state.phase, state.hints, state.contest, state.sealing, ownFleet];
  if (liveSheet) redraw(byId("sheet").lastElementChild, basis, liveSheet);
}

function closeSheet() {
  if (byId("backdrop").hidden) return;
  liveSheet = null;
  byId("backdrop").hidden = true;
  refill(byId("sheet").lastElementChild);
  if (sheetOpener) sheetOpener.focus({ preventScroll: true });
}

function sendAndClose(tap, options) {
  closeSheet();
  send(tap, options);
}

/** `choices` are pairs of a label and a value. `then` is also given the view that they came of. */
function choose(title, choices, then) {
  const shown = state;
  openSheet(
    title,
    choices.map(([label, value]) => button(label, () => then(value, shown))),
  );
}

function choosePerson(title, then, among = people()) {
  const choices = among.map((person) => [named(person), person]);
  choose(title, choices, then);
}

/** For what would be a nuisance if a wet thumb did it by mistake. */
function confirmTap(question, action, tap) {
  openSheet(question, [
    primaryButton(action, () => sendAndClose(tap)),
    button("Cancel", closeSheet),
  ]);
}

byId("backdrop").addEventListener(
  "click",
  (event) => event.target === byId("backdrop") && closeSheet(),
);
document.addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());
document.addEventListener("focusin", (event) => {
  const front = [byId("alert"), byId("backdrop")].find((layer) => !layer.hidden);
  if (front && !front.contains(event.target)) front.querySelector("button").focus();
});
