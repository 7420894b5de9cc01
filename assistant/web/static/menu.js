// A control for everything that the table can ask of the referee.
"use strict";

const command = (label, kind) => button(label, () => sendAndClose({ kind }));

/** It leaves the menu open, since people tap these several times, or want to see them change. */
const repeatable = (label, kind) => button(label, () => send({ kind }), { "data-key": label });

const isOn = (name) => state.table.switches.includes(name);

function openMenu() {
  openLiveSheet("Menu", () => [
    button("Emergency: someone is unwell", () => sendAndClose({ kind: "emergency" }), {
      class: "urgent",
    }),
    state.phase !== "setup" && [
      group("Game", row(gameControls())),
      isAtTable() && [
        group("Results", row(resultControls())),
        hasPairings() && group("Order of play", row(orderControls())),
        group("People", row(peopleControls())),
      ],
      state.table.pour && group("Drinks", row(drinkControls())),
    ],
    group("Voice", row(voiceControls())),
    group("The night", row(nightControls())),
  ]);
}

function gameControls() {
  const atBoard = () => state.sides.map(({ name, caller }) => [named(name), caller]);
  const concede = (person, shown) => {
    const tap = onceThisGame({ kind: "concede", person }, shown);
    confirmTap([named(person), " concedes?"], "Concede", tap);
  };
  const newGame = () =>
    confirmTap("Start a new game?", "New game", onceThisGame({ kind: "new_game" }));
  const hand = (person) => sendAndClose({ kind: "my_turn", person });
  const due = state.table.due.flat().map((side) => [named(nameOf(side)), side.people[0]]);
  return [
    state.phase === "paused" ? command("Resume", "resume") : command("Pause", "pause"),
    button("New game", newGame),
    button("Sealed fleets", openFleets),
    due.length > 0 &&
      button("Concede", () =>
        isAtTable() ? choose("Who concedes?", due, concede) : concede(people()[0]),
      ),
    button("Rules and series", () =>
      openLiveSheet("From the next game", () => [pickRules(), pickContest(), pickSeries()]),
    ),
    state.turn && isAtTable() && button("Whose turn", () => choose("Whose turn?", atBoard(), hand)),
    state.turn && state.hints && command("Hint", "hint"),
    button("Who gets hints", () => openLiveSheet("Hints", pickHinted)),
    command("Score", "score"),
  ];
}

const winInWords = ({ where, winner, loser }) =>
  `${where}: ${nameOf(winner)} beat ${nameOf(loser)}`;

function resultControls() {
  const { due, wins, sides, best_of, final_best_of } = state.table;
  const beat = (one, other) => [named(nameOf(one)), " beat ", named(nameOf(other))];
  const told = (kind, one, other) => ({ kind, person: one.people[0], loser: other.people[0] });
  const reports = due
    .flatMap(([one, other]) => [
      [one, other],
      [other, one],
    ])
    .map((pair) => [beat(...pair), pair]);
  const report = (pair, shown) => {
    const stamp = due[0].includes(pair[0]) ? onceThisGame : once;
    const tell = (scope) => sendAndClose(stamp({ ...told("report", ...pair), scope }, shown));
    if (Math.max(best_of, final_best_of) === 1) return tell();
    const scopes = [
      ["In one game", "game"],
      ["In the whole match", "match"],
    ];
    choose(beat(...pair), scopes, tell);
  };
  const entry = (win) => [[`${win.where}: `, beat(win.winner, win.loser)], win];
  const overturn = ({ id, where, winner, loser }) =>
    confirmTap([`${where}: `, beat(loser, winner), "?"], "Correct it", {
      ...told("overturn", loser, winner),
      win: id,
    });
  return [
    due.length > 0 && button("Report a result", () => choose("Who won?", reports, report)),
    wins.length > 0 &&
      button("Correct a result", () =>
        choose("Which is wrong?", wins.map(entry).reverse(), overturn),
      ),
    command("Standings", "standings"),
    sides.length > 3 && !hasQueue() && command("Play for third place", "third_place"),
  ];
}

function orderControls() {
  const { due, sides } = state.table;
  const line = (entrants) => [named(entrants.map(nameOf).join(" v ")), entrants[0].people[0]];
  const choices = (hasQueue() ? sides.map((side) => [side]) : due).map(line);
  const reorder = (label, title, kind) =>
    button(label, () =>
      choose(title, choices, (person, shown) => sendAndClose(once({ kind, person }, shown))),
    );
  return [
    choices.length > 1 && [
      reorder("Go next", "Who goes next?", "play_next"),
      reorder("Skip for now", "Who is not ready?", "skip_match"),
    ],
    command("Say the pairings", "pairings"),
  ];
}

function peopleControls() {
  const { sides, substitutes, free_places } = state.table;
  const typed = (title, action, tap, more) =>
    openSheet(title, [nameForm("Name", action, tap), more]);
  const joinTeam = (teammate) => typed("Who is joining?", "Join", { kind: "join_team", teammate });
  const teams = sides.map((side) => [named(nameOf(side)), side.people[0]]);
  const leave = (person) =>
    confirmTap([named(person), " leaves?"], "Leave", { kind: "leave", person });
  const substitute = (leaver) => {
    const known = (person) =>
      button(named(person), () => sendAndClose({ kind: "substitute", leaver, person }));
    const title = ["Who steps in for ", named(leaver), "?"];
    const others = substitutes.filter((person) => person !== leaver);
    typed(title, "Step in", { kind: "substitute", leaver }, row(others.map(known)));
  };
  const places = [...free_places, ...people()];
  const rename = (person) =>
    typed(["A new name for ", named(person)], "Rename", { kind: "rename_person", person });
  return [
    button("Join", () => typed("Who is joining?", "Join", { kind: "join" })),
    button("Join a team", () => choose("Whose team?", teams, joinTeam)),
    button("Leave", () => choosePerson("Who is leaving?", leave)),
    button("Substitute", () => choosePerson("Whose place?", substitute, places)),
    button("Rename", () => choosePerson("Whose name?", rename)),
  ];
}

function drinkControls() {
  const forWhom = (label, title, kind) =>
    button(label, () =>
      choosePerson(title, (person, shown) => sendAndClose(once({ kind, person }, shown))),
    );
  const count = (person) => sendAndClose({ kind: "count", person });
  const drinkFor = (person) =>
    choosePerson(["Who has ", named(person), "’s glasses from now on?"], (drinker) =>
      sendAndClose({
        kind: "drink_for",
        person,
        drinker: drinker === person ? undefined : drinker,
      }),
    );
  const extraRound = () =>
    confirmTap("Did everybody have an extra glass?", "Count it", once({ kind: "extra_round" }));
  const hasTeams = state.table.sides.some((side) => side.people.length > 1);
  return [
    command("Water round", "water_round"),
    button("Who is on water", () => openLiveSheet("Water", pickWater)),
    button("The pour", () => openLiveSheet("The pour", pickPour)),
    forWhom("A spilled glass", "Whose glass?", "spilled"),
    forWhom("An extra glass", "Who had it?", "extra_glass"),
    button("Everybody had one", extraRound),
    button("Another’s glasses", () => choosePerson("Whose glasses?", drinkFor)),
    hasTeams && forWhom("A teammate’s glass", "Who had the last glass?", "give_glass"),
    button("Count glasses", () => choosePerson("Whose glasses?", count)),
    command("Snooze reminders", "snooze"),
    toggle("Reminders", !isOn("reminders_off"), "reminders_on", "reminders_off"),
  ];
}

const toggle = (label, on, onKind, offKind) =>
  option(label, on, () => send({ kind: on ? offKind : onKind }));

const voiceControls = () => [
  toggle("Quiet", isOn("quiet"), "quiet", "speak"),
  toggle("Talk less", isOn("talk_less"), "talk_less", "talk_more"),
  toggle("Effects", state.table.effects, "effects_on", "effects_off"),
  repeatable("Quieter", "quieter"),
  repeatable("Louder", "louder"),
  repeatable("Slower", "slower"),
  repeatable("Faster", "faster"),
  command("Say again", "repeat"),
  command("Stop talking", "stop"),
  command("Tell the rules", "rules"),
  command("Help", "help"),
];

const nightControls = () => [
  state.shared &&
    button("Invite", () =>
      openSheet("Invite", html("div", { class: "invitation" }, drawInvitation())),
    ),
  state.phase !== "setup" && [
    recapLink(),
    saveLink("Save the recap"),
    button("Goodnight", () => confirmTap("End the evening?", "Goodnight", { kind: "goodnight" })),
  ],
];
