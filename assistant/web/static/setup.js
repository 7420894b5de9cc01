// The set-up form, and the soundcheck that follows it. Each choice is a tap of its own, so every
// phone and the voice share one plan.
"use strict";

const MOST_IN_ONE_COLUMN = 8;
const GROUPINGS = { alone: "Everyone alone", pairs: "Pairs", two_teams: "Two teams" };

// The box for names is made once, so that another phone's change cannot empty it.
const setupParts = ["players", "grouping", "game", "glasses", "invitation"].map((name) =>
  html("div", { class: `part ${name}` }),
);

function renderSetup() {
  const [players, grouping, game, glasses, invitation] = setupParts;
  byId("setup").hidden = Boolean(state.soundcheck);
  redraw(byId("soundcheck"), state.soundcheck, () => state.soundcheck && drawSoundcheck());
  if (state.phase !== "setup") return refill(byId("setup"));
  if (!players.isConnected) {
    const entry = nameForm("Add a name", "Add", { kind: "join" });
    const who = html("div", { class: "part" }, group("Players", entry, players), grouping);
    refill(byId("setup"), html("div", { class: "parts" }, who, game, glasses), invitation);
  }
  redraw(players, state.table.sides, () => state.table.sides.map(drawSide));
  players.classList.toggle("many", state.table.sides.length > MOST_IN_ONE_COLUMN);
  const plan = [state.table, state.contest];
  redraw(grouping, plan, () => [pickGrouping(), pickContest(), pickOpener()]);
  redraw(game, state.table, pickRules);
  redraw(glasses, state.table, () => [pickSeries(), pickPour(), pickWater()]);
  redraw(invitation, state.shared, () => state.shared && drawInvitation());
}

function drawSide(side) {
  const [teammate] = side.people;
  const remove = (person) =>
    button([fitted(named(person)), html("i", {}, "×")], () => send({ kind: "leave", person }), {
      class: "person",
      "aria-label": `Remove ${person}`,
    });
  const add = { kind: "join_team", teammate };
  const ask = () => openSheet(["A teammate for ", named(teammate)], nameForm("Name", "Add", add));
  const label = { "aria-label": `Add a teammate for ${teammate}` };
  return html("div", { class: "line-up" }, row(side.people.map(remove)), button("+", ask, label));
}

function pickGrouping() {
  const entry = ([grouping, label]) => button(label, () => send({ kind: "regroup", grouping }));
  return people().length > 2 && group("Teams", row(Object.entries(GROUPINGS).map(entry)));
}

function pickOpener() {
  const sides = state.table.sides.map((side) => [side.people[0], nameOf(side)]);
  const first = dropdown([["", "a coin"], ...sides], state.table.opener);
  first.addEventListener("change", () =>
    send(unlessChanged({ kind: "my_turn", person: first.value || undefined })),
  );
  return field("First shot", first);
}

function drawSoundcheck() {
  const { person, read } = state.soundcheck;
  const letters = [...LETTERS.slice(0, state.game.columns)];
  const item = (letter) => html("li", { class: read.includes(letter) && "read" }, letter);
  return [
    html("h3", {}, "Soundcheck"),
    html("h2", {}, fitted(named(person), ", read these aloud")),
    html("ol", {}, letters.map(item)),
  ];
}

const drawInvitation = () => [
  html("img", { class: "qr", src: "join.svg", alt: "QR code" }),
  html("h3", {}, "Scan to join in"),
];
