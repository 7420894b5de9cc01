// The knockout bracket, for the scoreboard and the recap. `rounds` is `bracket_view` of views.py.
"use strict";

const roundName = (rounds, index) =>
  ["Final", "Semi-finals", "Quarter-finals"][rounds.length - 1 - index] ?? `Round ${index + 1}`;

function drawBracket(rounds) {
  const seat = (match, name, firstRound) => {
    if (name === null) return html("div", { class: "seat vacant" }, firstRound ? "bye" : "");
    const fate = match.winner === null ? "" : match.winner === name ? "won" : "lost";
    return html("div", { class: `seat ${fate}` }, named(name));
  };
  const round = (matches, index) =>
    html(
      "section",
      { class: "round", "--round": index },
      html("h3", {}, roundName(rounds, index)),
      matches.map((match) =>
        html(
          "div",
          { class: "slot" },
          html(
            "div",
            { class: match.on_this_board && !match.winner ? "match current" : "match" },
            match.sides.map((name) => seat(match, name, index === 0)),
          ),
        ),
      ),
    );
  return html("div", { class: "bracket", "--matches": rounds[0].length }, rounds.map(round));
}
