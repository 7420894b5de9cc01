// Puts the record right: a shot's side, square or result, a shot too many, or one that was missed.
"use strict";

const results = () => ["miss", "hit", "sunk", ...(state.mines ? ["mine"] : [])];

const shipNames = (ships) => [...new Set(ships.map((target) => target.ship))];

const namesShip = (result) => result === "sunk" || (result === "hit" && state.names_hits);

const firedBy = (shot) =>
  html("b", { class: `side-${shot.side}` }, named(state.sides[shot.side].name));

const shotById = (id) => state.game.shots.find((shot) => shot.id === id);

/** Against the admiral, turns cannot be out of step. */
const isAtTable = () => state.table.admiral === null;

/** Every shot, for those whose square was never heard and so is on neither grid. */
function openShots() {
  const line = (shot) =>
    button([firedBy(shot), ` ${shot.square || "?"}, ${outcomeOf(shot)}`], () =>
      openCorrection(shot),
    );
  const lines = state.game.shots.map(line).reverse();
  const swap = () =>
    confirmTap("Give every shot to the other side?", "Swap", onceThisGame({ kind: "went_first" }));
  openSheet("Correct a shot", [
    isAtTable() &&
      row(
        button("Add a missed shot", () => openInsert()),
        lines.length > 0 && button("Swap the sides", swap),
      ),
    lines.length ? lines : html("p", {}, "No shots yet."),
  ]);
}

/** The controls for one shot, and `read()` for a tap's fields as they stand. */
function shotFields(shot) {
  const unknown = ["", "not known"];
  const names = state.sides.map((side, number) => [number, side.name]);
  const side = dropdown(names, shot.side);
  const square = dropdown([!shot.square && unknown, ...boardSquares(state.game)], shot.square);
  const result = dropdown([!shot.result && unknown, ...results()], shot.result);
  const ship = dropdown([unknown, ...shipNames(state.game.targets[0])], shot.ship);
  const shipField = field("Ship", ship);
  const askShip = () => (shipField.hidden = !namesShip(result.value));
  result.addEventListener("change", askShip);
  askShip();
  const read = () => ({
    by: Number(side.value),
    square: square.value || undefined,
    result: result.value || undefined,
    ship: (!shipField.hidden && ship.value) || undefined,
  });
  const fields = [field("Square", square), field("Result", result), shipField];
  return { fields: [isAtTable() && field("Side", side), fields], side, read };
}

function openCorrection(
  shot,
  title = [firedBy(shot), ` fired at ${shot.square || "?"}`],
  first = null,
) {
  const { fields, read } = shotFields(shot);
  const options = { shown: state };
  const meant = { number: shot.id, was: shot };
  const save = () => sendAndClose({ kind: "mend", ...meant, ...read() }, options);
  openSheet(title, [
    first,
    fields,
    primaryButton("Save", save),
    isAtTable() &&
      row(
        button("Strike it", () => sendAndClose({ kind: "erase", ...meant }, options)),
        button("Add one before it", () => openInsert(shot)),
      ),
  ]);
}

/** A shot that was lost has usually pushed every later one to the wrong side. */
function openInsert(before) {
  const { shots } = state.game;
  const options = { shown: state };
  const { fields, side, read } = shotFields({ square: "A1", result: "miss" });
  const label = (shot, at) => `before ${at + 1}: ${shot.square || "?"}, ${outcomeOf(shot)}`;
  const places = shots.map((shot, at) => [shot.id, label(shot, at)]).reverse();
  const place = dropdown([["", "last"], ...places], before && before.id);
  const later = dropdown(
    [
      ["", "stay as they are"],
      ["swap", "change sides"],
    ],
    "",
  );
  const laterField = field("Later shots", later);
  const suggest = () => {
    const at = place.value ? shots.findIndex((s) => s.id === Number(place.value)) : shots.length;
    const opens = shots.length ? shots[0].side : (state.turn || { side: 0 }).side;
    side.value = at > 0 ? 1 - shots[at - 1].side : opens;
    laterField.hidden = !place.value;
  };
  place.addEventListener("change", suggest);
  suggest();
  const add = () => {
    const at = place.value && { before: Number(place.value), swap_later: Boolean(later.value) };
    sendAndClose({ kind: "insert", ...read(), ...at }, options);
  };
  openSheet("Add a missed shot", [
    field("Place", place),
    fields,
    laterField,
    primaryButton("Add", add),
  ]);
}

/** A tap that was refused, and what might be done instead. */
function offerCorrection({ refusal, mend }, first = null) {
  const shot = shotById(mend.number);
  if (!mend.result) return shot ? openCorrection(shot, refusal, first) : notify(refusal);
  const options = { shown: state };
  const tap = { kind: "mend", ...mend, was: shot };
  const label = `Correct it to ${outcomeOf(mend)}`;
  openSheet(refusal, [
    primaryButton(label, () => sendAndClose(tap, options)),
    button("Leave it", closeSheet),
  ]);
}
