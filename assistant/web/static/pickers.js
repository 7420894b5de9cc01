// The choices that are offered both at set-up and later in the evening.
"use strict";

const SERIES = [1, 3, 5, 7];
const CONTESTS = [
  ["Bracket", "bracket", "knockout"],
  ["Winner stays on", "winner-stays-on", "winner_stays_on"],
];
const GLASSES_ML = [15, 25, 35, 44, 90];

const nameOf = (side) => side.people.join("+");

const people = () => state.table.sides.flatMap((side) => side.people);

const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

const withChosen = (usual, chosen) => [...new Set([...usual, chosen])].sort((a, b) => a - b);

function pickRules() {
  const { title, games, extras } = state.table.rules;
  const current = games.find((game) => game.chosen);
  const fits = (game) => (extra) => game.drinking || !extra.drinking;
  const choose = (game, toggled) => {
    const kept = extras.filter(fits(game)).filter((each) => each.chosen !== (each === toggled));
    send({ kind: "choose_rules", names: [game, ...kept].map((each) => each.name) });
  };
  const entry = (each, onclick) => {
    const control = option(capitalised(each.title), each.chosen, onclick);
    control.title = each.about;
    return control;
  };
  const about = [current, ...extras]
    .filter((each) => each && each.chosen)
    .map((each) => each.about);
  return [
    group(
      "Game",
      row(games.map((game) => entry(game, () => choose(game)))),
      html("p", {}, current ? about.join(" ") : `${title}, from your own file.`),
    ),
    current &&
      group(
        "Variants and house rules",
        row(
          extras.filter(fits(current)).map((extra) => entry(extra, () => choose(current, extra))),
        ),
      ),
  ];
}

function pickContest() {
  const entry = ([label, contest, kind]) =>
    option(label, contest === state.contest, () => send({ kind }));
  return state.table.sides.length > 2 && group("Taking turns", row(CONTESTS.map(entry)));
}

function pickSeries() {
  const { best_of, final_best_of, sides } = state.table;
  const lengths = (title, chosen, scope) => {
    const entry = (games) => {
      const label = games === 1 ? "One game" : `Best of ${games}`;
      const onclick = () => send({ kind: "best_of", games, scope });
      return option(label, games === chosen, onclick, `${title} ${games}`);
    };
    return group(title, row(withChosen(SERIES, chosen).map(entry)));
  };
  const hasFinal = state.phase !== "setup" && state.bracket.length > 0;
  return [
    lengths(sides.length > 2 ? "Each match" : "Series", best_of),
    hasFinal && lengths("The final", final_best_of || best_of, "final"),
  ];
}

function pickPour() {
  const { pour, drinks } = state.table;
  if (!pour) return null;
  const strengths = new Map();
  for (const [drink, abv] of drinks) strengths.set(abv, [...(strengths.get(abv) || []), drink]);
  const drink = ([abv, names]) =>
    option(
      `${capitalised(names.slice(0, 2).join(", ").replace(/_/g, " "))} ${abv}%`,
      abv === pour.abv_percent,
      () => send({ kind: "fill", abv }),
    );
  const size = (ml) => option(`${ml} ml`, ml === pour.glass_ml, () => send({ kind: "fill", ml }));
  return group(
    `In the glasses: ${pour.glass_ml} ml at ${pour.abv_percent}%`,
    row([...strengths].sort(([one], [other]) => one - other).map(drink)),
    row(GLASSES_ML.map(size), button("Other…", openOwnPour)),
  );
}

/** Once the evening has begun, one side, person or ship can have a pour of its own. */
function openOwnPour() {
  const { pour, sides } = state.table;
  // The referee holds the limits, and names the one that was passed.
  const number = (value) => html("input", { type: "number", step: "any", required: true, value });
  const [ml, abv] = [pour.glass_ml, pour.abv_percent].map(number);
  const teammates = sides.filter((side) => side.people.length > 1).flatMap((side) => side.people);
  const drinkers = [
    ["everyone", {}],
    ...sides.map((side) => [nameOf(side), { person: side.people[0] }]),
    ...teammates.map((person) => [`only ${person}`, { person, alone: true }]),
  ];
  const whose = dropdown(drinkers.map(([label]) => label));
  const ship = dropdown([["", "every ship"], ...shipNames(state.game.targets[0])], "");
  const onsubmit = async (event) => {
    event.preventDefault();
    const only = { ...drinkers[whose.selectedIndex][1], ship: ship.value || undefined };
    const tap = { kind: "fill", ml: ml.valueAsNumber, abv: abv.valueAsNumber, ...only };
    if ((await send(tap)) && form.isConnected) closeSheet();
  };
  const form = html(
    "form",
    { class: "group", onsubmit },
    field("Size in ml", ml),
    field("Strength in %", abv),
    state.phase !== "setup" && [field("For", whose), field("Ship", ship)],
    html("button", { class: "primary" }, "Save"),
  );
  openSheet("In the glasses", form);
}

/** A switch for each person. `tapFor(person, isOn)` gives the tap that throws it. */
function pickPeople(title, among, chosen, tapFor) {
  const entry = (person) => {
    const isOn = chosen.includes(person);
    return option(named(person), isOn, () => send(tapFor(person, isOn)), person);
  };
  return group(title, row(among.map(entry)));
}

function pickWater() {
  const tapFor = (person, isOn) => ({ kind: isOn ? "off_water" : "on_water", person });
  return state.table.pour && pickPeople("On water", people(), state.table.on_water, tapFor);
}

function pickHinted() {
  const { admiral, sides, hinted } = state.table;
  const players = sides.filter((_, seat) => seat !== admiral).flatMap((side) => side.people);
  const tapFor = (person, off) => ({ kind: "give_hints", person, off });
  return pickPeople("Who gets hints", players, hinted, tapFor);
}
