// Steps through one game of the recap, a shot at a time.
"use strict";

const STEP_MS = 800;

const percent = ({ hits, shots }) => (shots ? `${Math.round((100 * hits) / shots)}%` : "–");

function verdict(game) {
  if (game.winner === null) return "not finished";
  return [
    named(game.sides[game.winner]),
    game.ending === "conceded" ? " won by concession" : " won",
  ];
}

/** Returns the game's element, and `seek(count)` to show it after that many shots. */
function replayOf(game) {
  const last = game.shots.length;
  const charts = [0, 1].map(() => html("div", { class: "chart" }));
  const caption = html("p", { class: "caption", "aria-live": "polite" });
  const slider = html("input", { type: "range", max: last, "aria-label": "Shot" });
  const play = html("button", { class: "primary", onclick: () => (timer ? stop() : start()) });
  let timer;

  function show(count) {
    slider.value = count;
    const now = gameAfter(game, slider.valueAsNumber);
    charts.forEach((chart, side) =>
      chart.replaceChildren(drawGrid(now, side), drawTargets(now, side, game.sides[1 - side])),
    );
    caption.replaceChildren(...present([describe(now.shots.at(-1), now.shots.length)]));
  }

  function describe(shot, count) {
    if (!shot) return "Before the first shot";
    return [
      html("small", {}, `${count} of ${last}`),
      html("b", { class: `side-${shot.side}` }, named(game.sides[shot.side])),
      ` ${shot.square ?? "?"}, ${outcomeOf(shot)}`,
      count === game.luckiest?.shot && html("em", {}, "luckiest shot"),
    ];
  }

  function start() {
    if (slider.valueAsNumber === last) show(0);
    const step = () => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : stop());
    timer = setInterval(step, STEP_MS);
    play.textContent = "Pause";
  }

  function stop() {
    timer = clearInterval(timer);
    play.textContent = "Replay";
  }

  function seek(count) {
    stop();
    show(count);
  }

  const stepper = (label, sign, by) =>
    html("button", { "aria-label": label, onclick: () => seek(slider.valueAsNumber + by) }, sign);

  const panel = (side) =>
    html(
      "section",
      { class: `side side-${side}${game.winner === side ? " won" : ""}` },
      html(
        "header",
        {},
        html("b", {}, named(game.sides[side])),
        html("span", {}, `${percent(game.accuracy[side])} hit`),
      ),
      charts[side],
    );

  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  seek(last);
  const element = html(
    "article",
    { id: `game-${game.number}` },
    html("h2", {}, `Game ${game.number}: `, verdict(game)),
    html("div", { class: "sides" }, [0, 1].map(panel)),
    caption,
    html(
      "div",
      { class: "controls" },
      play,
      stepper("Back", "‹", -1),
      slider,
      stepper("Forward", "›", 1),
    ),
  );
  return { element, seek };
}
