// Draws the live page from `scoreboard_view` of views.py. It keeps no game state of its own.
"use strict";

// Long enough to admire the last wreck before the bracket takes the screen.
const BRACKET_DELAY_MS = 9000;
const LONGEST_BIG_LINE = 56;
const MOST_TALLIES = 4;
const WAITING = { setup: "Setting up", paused: "Paused", between: "Next game", over: "Finished" };

let state;
let bracketTimer;

function render(next) {
  const before = state;
  state = next;
  document.title = state.game.title;
  redraw(byId("heading"), [state.game.title, stage(), state.water_in_minutes], drawHeading);
  [0, 1].forEach(renderSide);
  redraw(byId("series"), [state.best_of, state.sides.map((side) => side.games_won)], drawSeries);
  const call = lastCall();
  redraw(byId("call"), call, () => drawCall(call));
  redraw(byId("join"), state.shared, () => state.shared && drawJoin());
  redraw(byId("bracket"), state.bracket, () => hasBracket() && drawBracket(state.bracket));
  redraw(byId("said"), state.said, () => state.said);
  byId("said").classList.toggle("long", state.said.length > LONGEST_BIG_LINE);
  redraw(byId("heard"), [state.heard, state.outcome], drawHeard);
  if (state.phase !== before?.phase) chooseView(before ? BRACKET_DELAY_MS : 0);
  renderTouch(before);
  if (before) dramatise(before, state);
}

const hasBracket = () => state.bracket.length > 0;

function chooseView(delayMs) {
  showView("grids");
  if (hasBracket() && ["between", "over"].includes(state.phase)) {
    bracketTimer = setTimeout(() => showView("bracket"), delayMs);
  }
}

function showView(view) {
  clearTimeout(bracketTimer);
  document.body.dataset.view = view;
  renderTools();
}

function stage() {
  const round = state.bracket.findIndex((matches) => matches.some((match) => match.on_this_board));
  // Once a game is won, the match marked in the bracket is the next one.
  const parts = [
    round >= 0 && state.winner === null && roundName(state.bracket, round),
    `Game ${state.number}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function drawHeading() {
  const minutes = state.water_in_minutes;
  const drop = "M0-44C14-22 31-6 31 13A31 31 0 0 1-31 13C-31-6-14-22 0-44Z";
  return [
    html("h1", {}, state.game.title),
    html("p", { id: "stage" }, stage()),
    minutes !== null &&
      html(
        "p",
        { id: "water", class: minutes === 0 && "due" },
        svg("svg", { class: "icon", viewBox: "-50 -50 100 100" }, svg("path", { d: drop })),
        minutes ? `Water in ${minutes} min` : "Water round",
      ),
  ];
}

function renderSide(side) {
  const section = byId(`side-${side}`);
  const firing = state.turn?.side === side;
  section.classList.toggle("active", firing || state.winner === side);
  const status = statusOf(side);
  const { name, glasses } = state.sides[side];
  redraw(section.querySelector("header"), [name, status, glasses], () => [
    html(
      "div",
      { class: name.length > 8 || glasses.length > 1 ? "who long" : "who" },
      html("h2", {}, named(name)),
      status && html("p", { class: "status" }, status),
    ),
    html("ul", { class: "glasses" }, drawGlasses(glasses)),
  ]);
  const options = firing ? { calls: state.calls, odds: state.odds, open: true } : {};
  const enemy = state.sides[1 - side].name;
  redraw(section.querySelector(".chart"), [state.game, options, enemy], () => [
    drawGrid(state.game, side, { ...options, onTap: tapSquare }),
    drawTargets(state.game, side, enemy),
  ]);
}

function statusOf(side) {
  if (state.winner === side) return "Wins";
  if (state.turn?.side !== side) return "";
  const { name, caller } = state.sides[side];
  const shots = state.turn.shots_left > 1 ? ` ×${state.turn.shots_left}` : "";
  return (caller === name ? "To call" : `${caller} calls`) + shots;
}

/** A count for each person or, where they would not fit, one for the team. */
function drawGlasses(glasses) {
  const total = glasses.reduce((sum, [, count]) => sum + count, 0);
  const tallies = glasses.length > MOST_TALLIES ? [["The team", total]] : glasses;
  return tallies.map((tally) => drawTally(tally, tallies.length > 1));
}

function drawTally([person, count], withName) {
  const glass = svg("path", { d: "M-30-38H30L21 38H-21ZM-22 24H22" });
  return html(
    "li",
    { "aria-label": `${person}: ${count} ${count === 1 ? "glass" : "glasses"}` },
    withName && named(person),
    svg("svg", { class: "icon", viewBox: "-40 -50 80 100" }, glass),
    html("b", {}, count),
  );
}

function drawSeries() {
  if (state.best_of === 1) return null;
  const score = (side) => html("b", { class: `side-${side}` }, state.sides[side].games_won);
  return [html("p", {}, score(0), "–", score(1)), html("h3", {}, `Best of ${state.best_of}`)];
}

/** What the middle of the screen announces. */
function lastCall() {
  const shot = state.game.shots.at(-1);
  const by = (side) => ({ side, name: state.sides[side].name });
  if (state.turn && state.calls.length) {
    return { ...by(state.turn.side), verb: "calls", big: state.calls.join(" "), kind: "call" };
  }
  if (shot && state.phase !== "paused") {
    const kind = shot.wasted ? "unanswered" : (shot.result ?? "unanswered");
    const word = shot.wasted ? "repeat" : shot.result;
    return {
      ...by(shot.side),
      verb: "fired",
      big: shot.square ?? "?",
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
    { class: `call is-${kind ?? "waiting"}` },
    name && html("p", { class: `by side-${side}` }, named(name), ` ${verb}`),
    big && html("p", { class: big.length > 3 ? "big several" : "big" }, big),
    kind && markIcon(kind),
    word && html("p", { class: "word" }, word, ship && html("small", {}, ship)),
  );
}

const drawJoin = () => [
  html("img", { src: "join.svg", alt: "QR code" }),
  html("h3", {}, "Join in"),
];

function drawHeard() {
  if (!state.heard) return null;
  return ["Heard ", html("q", {}, named(state.heard)), state.outcome && ` → ${state.outcome}`];
}
