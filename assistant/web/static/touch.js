// Taps, for when the room is too loud. Each goes to the referee, whose next snapshot shows it.
"use strict";

const NOTICE_MS = 4000;

let noticeTimer;

async function send(tap) {
  byId("sheet").close();
  try {
    const response = await fetch("tap", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...tap, game: state.number }),
    });
    if (!response.ok) notify(await response.text());
  } catch {
    notify("That tap did not reach the referee.");
  }
}

function notify(message) {
  byId("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("notice").replaceChildren(), NOTICE_MS);
}

const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

const results = () => ["miss", "hit", "sunk", ...(state.mines ? ["mine"] : [])];

const resultLabel = (result) => [markIcon(result), result[0].toUpperCase() + result.slice(1)];

const shipNames = (ships) => [...new Set(ships.map((target) => target.ship))];

function tapSquare(square, shot) {
  if (shot) openMend(shot);
  else send({ kind: "square", square });
}

function renderTouch(before) {
  if (state.number !== before?.number) byId("sheet").close();
  const awaited = Boolean(state.turn && state.calls.length);
  redraw(byId("answers"), [awaited, state.mines], () =>
    results().map((result) => awaited && button(resultLabel(result), () => answer(result))),
  );
  renderTools();
  renderAlert();
}

function renderTools() {
  const other = document.body.dataset.view === "grids" ? "bracket" : "grids";
  const command = (label, attributes) =>
    button(label, () => send({ kind: label.toLowerCase() }), attributes);
  const onward = { paused: "Resume", between: "Ready", over: "Ready" }[state.phase];
  byId("tools").hidden = state.phase === "setup";
  redraw(byId("tools"), [hasBracket(), other, onward], () => [
    onward && command(onward, { class: "primary" }),
    command("Undo"),
    command("Redo"),
    button("Shots", openShots),
    hasBracket() && button(other === "grids" ? "Grids" : "Bracket", () => showView(other)),
  ]);
}

function renderAlert() {
  const dialog = byId("alert");
  const dismiss = () => {
    dialog.close(); // even if the referee is out of reach
    send({ kind: "dismiss" });
  };
  redraw(dialog, state.alert, () => {
    if (!state.alert) return dialog.close();
    if (!dialog.open) dialog.showModal();
    return [html("h2", {}, "Emergency"), html("p", {}, state.alert), button("Dismiss", dismiss)];
  });
}

function answer(result) {
  if (result !== "sunk") return send({ kind: result });
  const afloat = shipNames(state.game.targets[state.turn.side].filter((t) => t.sunk_by === null));
  if (afloat.length < 2) return send({ kind: "sunk", ship: afloat[0] });
  openSheet("Which ship sank?", [
    afloat.map((ship) => button(ship, () => send({ kind: "sunk", ship }))),
    button("Not sure", () => send({ kind: "sunk" })),
  ]);
}

function openSheet(title, content) {
  const sheet = byId("sheet");
  const close = button("Close", () => sheet.close());
  sheet.replaceChildren(
    html("header", {}, html("h2", {}, title), close),
    html("div", { class: "choices" }, content),
  );
  if (!sheet.open) sheet.showModal();
}

const firedBy = (shot) =>
  html("b", { class: `side-${shot.side}` }, named(state.sides[shot.side].name));

/** Every shot, for those whose square was never heard and so is on neither grid. */
function openShots() {
  const row = (shot) =>
    button([firedBy(shot), ` ${shot.square ?? "?"}, ${outcomeOf(shot)}`], () => openMend(shot));
  const rows = state.game.shots.map(row).reverse();
  openSheet("Mend a shot", rows.length ? rows : html("p", {}, "No shots yet."));
}

function openMend(shot) {
  const menu = (options, chosen, blank) =>
    html(
      "select",
      {},
      blank && html("option", { value: "" }, blank),
      options.map((value) => html("option", { value, selected: value === chosen }, value)),
    );
  const square = menu(boardSquares(state.game), shot.square, !shot.square && "not known");
  const result = menu(results(), shot.result, !shot.result && "not known");
  const ship = menu(shipNames(state.game.targets[shot.side]), shot.ship, "not known");
  const field = (label, control) => {
    control.setAttribute("aria-label", label);
    return html("label", {}, label, control);
  };
  const shipField = field("Ship", ship);
  const askShip = () => (shipField.hidden = result.value !== "sunk");
  result.addEventListener("change", askShip);
  askShip();
  const save = () =>
    send({
      kind: "mend",
      number: shot.id,
      square: square.value || undefined,
      result: result.value || undefined,
      ship: (!shipField.hidden && ship.value) || undefined,
    });
  openSheet(
    [firedBy(shot), ` fired at ${shot.square ?? "?"}`],
    [
      field("Square", square),
      field("Result", result),
      shipField,
      button("Save", save, { class: "primary" }),
    ],
  );
}
