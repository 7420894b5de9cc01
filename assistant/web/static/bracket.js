// The knockout bracket, as the scoreboard draws it. `rounds` is `Snapshot.bracket`.
"use strict";

const roundName = (rounds, index) =>
  ["Final", "Semi-finals", "Quarter-finals"][rounds.length - 1 - index] || `Round ${index + 1}`;

/** `winged` puts half of the draw on each side of the final, which doubles the room for a name. */
function drawBracket(rounds, thirdPlace, winged = false) {
  const final = rounds.length - 1;
  const round = (index, matches, wing = "") =>
    html(
      "section",
      { class: `round ${wing} ${index === 0 ? "first" : ""} ${index === final ? "final" : ""}` },
      html("h3", {}, fitted(roundName(rounds, index))),
      matches.map((match) => html("div", { class: "slot" }, drawMatch(match, index === 0))),
      index === final &&
        thirdPlace &&
        html(
          "div",
          { class: "third" },
          html("h3", {}, fitted("Third place")),
          drawMatch(thirdPlace),
        ),
    );
  const wing = (name, half) =>
    range(final).map((index) => {
      const count = rounds[index].length / 2;
      return round(index, rounds[index].slice(half * count, (half + 1) * count), name);
    });
  const columns = winged
    ? [wing("left", 0), round(final, rounds[final]), wing("right", 1).reverse()]
    : rounds.map((matches, index) => round(index, matches));
  return html("div", { class: winged ? "bracket winged" : "bracket" }, columns);
}

function drawMatch(match, hasByes) {
  const seat = (name) => {
    if (name === null) return html("div", { class: "seat vacant" }, hasByes && fitted("bye"));
    const fate = match.winner === null ? "" : match.winner === name ? "won" : "lost";
    return html("div", { class: `seat ${fate}` }, fitted(named(name)));
  };
  const isNext = match.on_this_board && !match.winner;
  return html("div", { class: isNext ? "match current" : "match" }, match.sides.map(seat));
}
