// Draws the live page from `scoreboard_json` of views.py. It keeps no game state of its own.
"use strict";

// Long enough to admire the last wreck, or the fleets, before the bracket takes the screen.
const BRACKET_DELAY_MS = 9000;
const REVEAL_MS = 25000;
const WATER_ROUND_MS = 60000;
const WAITING = { setup: "Setting up", paused: "Paused", between: "Next game", over: "Finished" };

let state;
let bracketTimer;
let waterTimer;

function render(next) {
  const before = state;
  state = next;
  document.title = state.game.title;
  document.body.dataset.phase = state.phase;
  if (!before || state.water_round !== before.water_round) markWaterRound();
  if (!before || state.phase !== before.phase) {
    const admiringMs = state.game.fleets.some(Boolean) ? REVEAL_MS : BRACKET_DELAY_MS;
    chooseView(before && before.phase === "playing" ? admiringMs : 0);
  }
  if (!hasPairings() && document.body.dataset.view === "bracket") chooseView(0);
  if (before) celebrate(before, state);
  // On a phone the side that is firing comes first.
  if (before && firingSide(before) !== firingSide(state)) byId("main").scrollTop = 0;
  if (before && state.table.said_goodnight && !before.table.said_goodnight) closeSheet();
  fetchRecap();
  fetchOwnFleet();
  renderAwake();
  paint();
}

function paint() {
  const heading = [state.game.title, stage(), state.water_in_minutes, me(), hasPairings()];
  redraw(byId("heading"), heading, drawHeading);
  [0, 1].forEach(renderSide);
  byId("main").classList.toggle("both-revealed", state.game.fleets.every(Boolean));
  redraw(byId("series"), [state.best_of, state.sides.map((side) => side.games_won)], drawSeries);
  const call = lastCall();
  redraw(byId("call"), call, () => drawCall(call));
  redraw(byId("join"), state.shared, () => state.shared && drawInvitation());
  const hasNewPairings = renderContest();
  redraw(byId("said"), state.said, () => fitted(state.said));
  redraw(byId("heard"), [state.heard, state.outcome, state.recording], drawHeard);
  renderSetup();
  renderSeat();
  renderPlay();
  byId("bracket").style.setProperty("--room", `${byId("main").clientHeight}px`);
  fitAll();
  if (hasNewPairings) scrollToCurrentMatch();
}

const firingSide = (view) => view.turn && view.turn.side;

function chooseView(delayMs) {
  clearTimeout(bracketTimer);
  document.body.dataset.view = state.phase === "setup" ? "setup" : "grids";
  if (hasPairings() && ["between", "over"].includes(state.phase)) {
    bracketTimer = setTimeout(() => showView("bracket"), delayMs);
  }
}

function showView(view) {
  clearTimeout(bracketTimer);
  document.body.dataset.view = view;
  byId("main").scrollTop = 0;
  paint();
}

/** The page times it too, because the referee's clock stands still between typed lines. */
function markWaterRound() {
  const { classList } = byId("heading");
  classList.toggle("water-round", state.water_round !== null);
  clearTimeout(waterTimer);
  waterTimer = setTimeout(() => {
    classList.remove("water-round");
    fitAll();
  }, WATER_ROUND_MS);
}

function stage() {
  if (state.phase === "setup") return WAITING.setup;
  const isOver = state.phase === "over" || state.table.said_goodnight;
  return isOver && state.champion ? `Champion: ${state.champion}` : state.heading;
}

function drawHeading() {
  const minutes = state.phase === "setup" ? null : state.water_in_minutes;
  const outline = "M0-44C14-22 31-6 31 13A31 31 0 0 1-31 13C-31-6-14-22 0-44Z";
  const drop = () =>
    svg("svg", { class: "icon", viewBox: "-50 -50 100 100" }, svg("path", { d: outline }));
  return [
    hasPairings() &&
      state.phase !== "setup" &&
      button(fitted(named(me() || "When am I up?")), pickMe, { id: "me" }),
    html("h1", {}, fitted(state.game.title)),
    html("p", { id: "stage" }, fitted(stage())),
    minutes !== null &&
      html("p", { id: "water" }, drop(), minutes ? `Water in ${minutes} min` : "Water is due"),
    html("p", { id: "water-round" }, drop(), "Water round"),
  ];
}

function drawSeries() {
  if (state.best_of === 1) return null;
  const score = (side) => html("b", { class: `side-${side}` }, state.sides[side].games_won);
  return [html("p", {}, score(0), "–", score(1)), html("h3", {}, `Best of ${state.best_of}`)];
}

/** What the middle of the screen announces. */
function lastCall() {
  const shot = lastOf(state.game.shots);
  const by = (side) => ({ side, name: state.sides[side].caller });
  if (state.table.said_goodnight) return { word: "Goodnight" };
  if (state.turn && state.calls.length) {
    return { ...by(state.turn.side), verb: "calls", big: state.calls.join(" "), kind: "call" };
  }
  if (shot && state.phase !== "paused") {
    const kind = (!shot.wasted && shot.result) || "unanswered";
    const word = shot.wasted ? "repeat" : shot.result;
    return {
      ...by(shot.side),
      verb: "fired",
      big: shot.square || "?",
      kind,
      word,
      ship: shot.ship,
    };
  }
  if (state.turn) return { ...by(state.turn.side), verb: "opens", kind: "call" };
  return { word: WAITING[state.phase] };
}

function drawCall({ side, name, verb, big, kind, word, ship }) {
  return html(
    "div",
    { class: `call is-${kind || "waiting"}` },
    name && html("p", { class: `by side-${side}` }, fitted(named(name), ` ${verb}`)),
    big && html("p", { class: "big" }, fitted(big)),
    kind && markIcon(kind),
    word && html("p", { class: "word" }, fitted(word), ship && html("small", {}, fitted(ship))),
  );
}

function drawHeard() {
  const { recording, heard, outcome } = state;
  return [
    recording && html("b", { id: "recording" }, "● Recording"),
    heard && ["Heard ", html("q", {}, named(heard)), outcome && ` → ${outcome}`],
  ];
}

window.addEventListener("resize", () => state && paint());
