// Turns the recap's final boards into replays, which step through a game a shot at a time.
"use strict";

const STEP_MS = 800;

/** Gives `goTo(count)`, which shows the game after that many shots. */
function addReplay(game) {
  const last = game.shots.length;
  const article = byId(`game-${game.number}`);
  const panels = [...article.querySelectorAll(".side")];
  const caption = article.querySelector(".caption");
  const slider = html("input", { type: "range", max: last, "aria-label": "Shot" });
  const play = html("button", { class: "primary", onclick: () => (timer ? stop() : start()) });
  let timer;

  function show(count) {
    slider.value = count;
    const now = gameAfter(game, slider.valueAsNumber);
    const fleets = now.shots.length === last ? game.fleets : [];
    panels.forEach((panel, side) =>
      refill(
        panel.querySelector(".chart"),
        drawGrid(now, side, { fleet: fleets[side] }),
        drawTargets(now, side, game.sides[1 - side], fleets[side]),
      ),
    );
    refill(caption, describe(lastOf(now.shots), now.shots.length));
    bringForward((lastOf(now.shots) || game.shots[0]).side);
  }

  /** An upright phone has room for one side's grid. */
  function bringForward(side) {
    panels.forEach((panel, each) => panel.classList.toggle("behind", each !== side));
    fitAll(article);
  }

  function describe(shot, count) {
    if (!shot) return "Before the first shot";
    return [
      html("small", {}, `${count} of ${last}`),
      html("b", { class: `side-${shot.side}` }, named(game.fired_by[count - 1])),
      ` ${shot.square || "?"}, ${outcomeOf(shot)}`,
      game.luckiest && game.luckiest.shot === count && html("em", {}, "luckiest shot"),
    ];
  }

  function start() {
    if (slider.valueAsNumber === last) show(0);
    const step = () => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : stop());
    timer = setInterval(step, STEP_MS);
    play.textContent = "Pause";
    article.scrollIntoView({ block: "end" });
  }

  function stop() {
    timer = clearInterval(timer);
    play.textContent = "Replay";
  }

  function goTo(count) {
    stop();
    show(count);
  }

  const stepper = (label, sign, by) =>
    html("button", { "aria-label": label, onclick: () => goTo(slider.valueAsNumber + by) }, sign);

  panels.forEach((panel, side) =>
    panel.firstElementChild.append(html("button", { onclick: () => bringForward(side) }, "Show")),
  );
  article.querySelectorAll(".fleet").forEach((words) => words.remove()); // the grids draw them
  caption.setAttribute("aria-live", "polite");
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  const steps = [stepper("Back", "‹", -1), slider, stepper("Forward", "›", 1)];
  article.append(html("div", { class: "controls" }, play, steps));
  goTo(last);
  return goTo;
}

const { games, luckiest } = JSON.parse(byId("recap").textContent);
for (const game of games.filter((each) => each.shots.length > 0)) {
  const goTo = addReplay(game);
  if (luckiest && luckiest.game === game.number) {
    byId("luckiest").addEventListener("click", () => goTo(luckiest.shot));
  }
}
window.addEventListener("resize", () => fitAll());
