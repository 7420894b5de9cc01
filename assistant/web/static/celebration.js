// The moment when a ship goes down or a game is won. It leaves by itself, or at a tap.
"use strict";

const SCENE_MS = 3600;

let sceneTimer;

document.addEventListener("click", () => refill(byId("celebration")));

function celebrate(before, now) {
  const basis = (view) => JSON.stringify([view.number, view.winner, view.game.shots, view.calls]);
  if (basis(before) === basis(now)) return;
  refill(byId("celebration")); // it was taken back, or play has gone on
  if (before.number !== now.number) return;
  const shot = lastOf(now.game.shots);
  if (now.winner !== null && now.winner !== before.winner) {
    showScene(now.winner, [named(now.sides[now.winner].name), " wins"], now.game.title);
  } else if (shot && shot.result === "sunk" && shipsLeft(now, shot) < shipsLeft(before, shot)) {
    const left = [
      named(now.sides[1 - shot.side].name),
      `: ${counted(shipsLeft(now, shot), "ship")} left`,
    ];
    showScene(shot.side, `${shot.ship || "Ship"} sunk`, left);
  }
}

const shipsLeft = (view, shot) => view.sides[1 - shot.side].ships_left;

function showScene(side, headline, detail) {
  const profile = `M-300-10H318L268 56H-272ZM-150-10V-52H-96V-104H-58V-52H-30V-126H-2V-196H8V-126H52
    V-84H84V-52H128V-10ZM-28-166H34V-158H-28ZM156-10V-40H204L212-34L286-52L288-44L218-24V-10Z
    M-176-10V-38H-216L-224-32L-288-46L-290-38L-230-22V-10Z`;
  const wave = (name, y) =>
    svg("path", { class: name, d: `M-2400 ${y}q50-26 100 0${"t100 0".repeat(47)}V400H-2400Z` });
  const blast = svg("g", { transform: "translate(-60 -50) scale(3.4)" }, mark("hit"));
  const scene = svg(
    "svg",
    { viewBox: "-420 -250 840 370", "aria-hidden": true },
    wave("swell", 14),
    svg("g", { class: "doomed" }, blast, svg("path", { class: "profile", d: profile })),
    wave("sea", 42),
  );
  const words = html("div", {}, html("h2", {}, fitted(headline)), html("p", {}, fitted(detail)));
  refill(byId("celebration"), html("div", { class: `scene side-${side}` }, scene, words));
  clearTimeout(sceneTimer);
  sceneTimer = setTimeout(() => refill(byId("celebration")), SCENE_MS);
}
