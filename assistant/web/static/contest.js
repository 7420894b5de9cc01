// Who plays when, with three sides or more: the bracket or the queue, and this phone's next match.
"use strict";

const WINGED_FROM_MATCHES = 8;
const BUZZ_MS = [300, 150, 300];
// The opposite of what phone.css is for.
const ON_TV = matchMedia("(min-width: 901px) and (min-height: 501px) and (orientation: landscape)");

let wasUp = false;

const hasQueue = () => state.queue.length > 0;

const hasPairings = () => state.bracket.length > 0 || hasQueue();

function renderContest() {
  const winged = (state.bracket[0] || []).length >= WINGED_FROM_MATCHES && ON_TV.matches;
  const bracket = [state.bracket, state.third_place, winged];
  const isShown = document.body.dataset.view === "bracket";
  const hasChanged = redraw(byId("bracket"), [bracket, state.queue, isShown], () =>
    hasQueue() ? drawQueue() : hasPairings() && drawBracket(...bracket),
  );
  byId("bracket").dataset.rounds = state.bracket.length;
  const waiting = nextInLine();
  redraw(byId("next"), waiting, () => waiting && [html("h3", {}, "Next"), fitted(named(waiting))]);
  renderMyMatch();
  return hasChanged && isShown;
}

/** On a phone the rounds run down the page, far past the first screen. */
function scrollToCurrentMatch() {
  const current = document.querySelector("#bracket .current, #bracket .final .won");
  if (current) current.scrollIntoView({ block: "center" });
}

/** Whoever follows the game that is on. */
function nextInLine() {
  if (state.phase !== "playing") return null;
  if (hasQueue()) return state.queue.length > 2 && state.queue[2].name;
  const [, following] = state.table.due;
  return following && following.map(nameOf).join(" v ");
}

function drawQueue() {
  const place = ({ name, wins, streak }, at) =>
    html(
      "li",
      { class: at < 2 && "current" },
      html("b", {}, at < 2 ? "Up" : at - 1),
      fitted(named(name)),
      wins > 0 && html("small", {}, counted(wins, "win"), streak > 1 && `, ${streak} running`),
    );
  const rows = Math.min(state.queue.length, WINGED_FROM_MATCHES);
  return html("ol", { class: "queue", "--rows": rows }, state.queue.map(place));
}

function renderMyMatch() {
  const mine = state.next_matches.find(({ person }) => person === me());
  const isUp = Boolean(mine && mine.is_up) && !state.table.said_goodnight;
  // Those who are playing know it, and need the room for their grid.
  const isPlaying = isUp && state.winner === null && state.game.shots.length > 0;
  const bar = byId("my-match");
  bar.hidden = !mine || isPlaying || state.table.said_goodnight;
  document.body.classList.toggle("with-my-match", !bar.hidden);
  bar.classList.toggle("up", isUp);
  redraw(bar, mine, () => mine && fitted(isUp && html("b", {}, "You’re up! "), mine.text));
  if (isUp && !wasUp && navigator.vibrate) navigator.vibrate(BUZZ_MS);
  wasUp = isUp;
}
