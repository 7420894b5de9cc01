// Each side's panel on the scoreboard: its name, its glasses, and the grid of where it has fired.
"use strict";

const MOST_TALLIES = 4;

function renderSide(side) {
  const section = byId(`side-${side}`);
  const firing = firingSide(state) === side;
  section.classList.toggle("active", firing || state.winner === side);
  section.classList.toggle("revealed", Boolean(state.game.fleets[side]));
  section.classList.toggle("in-words", state.sides[side].in_words);
  const isSealed = isSealingThisGame() && seats()[side].sealed;
  const status = statusOf(side);
  const { name, glasses } = state.sides[side];
  const tallies = html("ul", { class: "glasses" }, drawGlasses(glasses));
  const isListed = glasses.length > 1 && glasses.length <= MOST_TALLIES;
  redraw(section.querySelector("header"), [name, status, glasses, isSealed], () => [
    html("h2", {}, fitted(named(name))),
    isSealed && lockIcon(),
    status && html("p", { class: "status" }, fitted(status)),
    !isListed && tallies,
  ]);
  redraw(section.querySelector(".team"), glasses, () => isListed && tallies);
  const own = firing && { calls: state.calls, odds: state.odds, open: mayCall(side) };
  const options = { ...own, fleet: fleetUnderFire(side), words: letterWords() };
  const enemy = state.sides[1 - side].name;
  const onTap = (square, shot) => tapSquare(side, square, shot);
  redraw(section.querySelector(".chart"), [state.game, options, enemy], () => [
    html("div", { class: "waters" }, drawGrid(state.game, side, { ...options, onTap })),
    drawTargets(state.game, side, enemy, options.fleet),
  ]);
}

function statusOf(side) {
  if (state.winner === side) return "Wins";
  if (firingSide(state) !== side) return "";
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
    withName && fitted(named(person)),
    svg("svg", { class: "icon", viewBox: "-40 -50 80 100" }, glass),
    html("b", {}, count),
  );
}

/** Where the squares are small, the words take room from them, so they wait until they are used. */
function letterWords() {
  const isRoomy = !isCrowded(state.game) && !state.game.letters_down_the_side;
  return isRoomy || state.sides.some((side) => side.in_words) ? state.letter_words : [];
}
