// Lays out the recap page from `recap_view` of recap.py.
"use strict";

const recap = JSON.parse(byId("recap").textContent);
const replays = new Map(recap.games.map((game) => [game.number, replayOf(game)]));

const card = (title, ...content) =>
  html("section", { class: "card" }, html("h3", {}, title), content);

function drawLuckiest({ game, shot, by, square, chance }) {
  const watch = () => {
    replays.get(game).seek(shot);
    replays.get(game).element.scrollIntoView();
  };
  return card(
    "Luckiest shot",
    html("p", { class: "figure" }, markIcon("hit"), square),
    html("p", {}, named(by), ` hit with a ${Number((100 * chance).toPrecision(2))}% chance.`),
    html("button", { onclick: watch }, `See it in game ${game}`),
  );
}

function drawAccuracy(tally) {
  return html(
    "li",
    { class: "accuracy", "--share": tally.hits / (tally.shots || 1) },
    named(tally.side),
    html(
      "span",
      {},
      html("small", {}, `${tally.hits} of ${tally.shots}`),
      html("b", {}, percent(tally)),
    ),
  );
}

function drawResult({ sides, wins, games }) {
  const score = html("a", { href: `#game-${games[0]}` }, wins.join(" – "));
  return html("li", { class: "result" }, named(sides[0]), score, named(sides[1]));
}

function drawRecap() {
  // The day is the table's, wherever the page is opened.
  const day = new Date(`${recap.started.slice(0, 10)}T12:00`).toLocaleDateString("en", {
    dateStyle: "full",
  });
  const shots = recap.games.reduce((total, game) => total + game.shots.length, 0);
  document.title = `${recap.title}, ${day}`;
  return [
    html(
      "header",
      {},
      html("h3", {}, recap.title),
      html("h1", {}, recap.champion ? ["Winner: ", named(recap.champion)] : "The recap"),
      html("p", {}, day),
      html("p", {}, `${counted(recap.games.length, "game")}, ${counted(shots, "shot")}`),
    ),
    recap.games.length > 0 &&
      html(
        "div",
        { class: "cards" },
        card("Results", html("ul", {}, recap.series.map(drawResult))),
        card("Accuracy", html("ul", {}, recap.accuracy.map(drawAccuracy))),
        recap.luckiest && drawLuckiest(recap.luckiest),
      ),
    recap.bracket.length > 0 && drawBracket(recap.bracket),
    [...replays.values()].map((replay) => replay.element),
  ];
}

document.body.append(html("main", {}, drawRecap()));
