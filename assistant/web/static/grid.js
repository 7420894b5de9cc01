// One side's tracking grid, and the ships it has left to sink. The scoreboard and the recap
// both draw with these. A `game` is what game_view.py makes.
"use strict";

const LETTERS = "ABCDEFGHIJ";
const MOST_ROOMY_COLUMNS = 6;

const boardSquares = (game) =>
  range(game.columns).flatMap((x) => range(game.rows).map((y) => LETTERS[x] + (y + 1)));

/** The game as it stood after its first `count` shots. */
const gameAfter = (game, count) => ({ ...game, shots: game.shots.slice(0, count) });

const wasFired = (game, id) => game.shots.some((shot) => shot.id === id);

const outcomeOf = (shot) =>
  shot.wasted ? "repeat" : [shot.result || "unanswered", shot.ship].filter(Boolean).join(" ");

const placeOf = (square) => [LETTERS.indexOf(square[0]), Number(square.slice(1)) - 1];

function centreOf(game, square) {
  const place = placeOf(square);
  return (game.letters_down_the_side ? place.reverse() : place).map((n) => (n + 0.5) * SQUARE);
}

const moveTo = (game, square) => `translate(${centreOf(game, square)})`;

const isCrowded = (game) => game.columns > MOST_ROOMY_COLUMNS;

/** A key handler that lets Enter and Space press what is no real button. */
const onPressKey = (press) => (event) => {
  if (!["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  press();
};

/**
 * `onTap(square, shot)` makes buttons of past shots and, if `open`, of the other squares.
 * `fleet` is the one under fire, for its owner or once the game is over.
 * `words` go with the letters, and null leaves out every label.
 */
function drawGrid(game, side, { calls = [], odds = {}, open, onTap, fleet, words } = {}) {
  const own = game.shots.filter((shot) => shot.side === side && !shot.wasted);
  const shots = new Map(own.map((shot) => [shot.square, shot]));
  const { ships: placed = [], mines = [], near_misses = [], differences = [] } = fleet || {};
  const ships = placed.map(([ship, squares]) => ({ ship, squares }));
  const isStruck = (square) => ["hit", "sunk"].includes((shots.get(square) || {}).result);
  const afloat = ships.filter((ship) => !ship.squares.every(isStruck));
  const wrecks = ships.length
    ? ships.filter((ship) => !afloat.includes(ship))
    : game.wrecks[side].filter((wreck) => wasFired(game, wreck.sunk_by));
  const wrecked = new Set(wrecks.flatMap((wreck) => wreck.squares));
  const [worst, best] = [Math.min, Math.max].map((pick) => pick(...Object.values(odds)));
  const warmth = (chance) => (best > worst ? (chance - worst) / (best - worst) : 0.5);

  const markOn = (square) =>
    shots.has(square) ? shots.get(square).result || "unanswered" : calls.includes(square) && "call";

  function cell(square) {
    const [shot, kind] = [shots.get(square), markOn(square)];
    const isNear = near_misses.includes(square);
    const tappable = Boolean(onTap && (shot || open));
    const latest = shot && shot === lastOf(game.shots);
    const attributes = {
      class: ["square", latest && "latest", isNear && "near"].filter(Boolean).join(" "),
      role: tappable ? "button" : "img",
      "aria-label": shot ? `${square}, ${isNear ? "near miss" : outcomeOf(shot)}` : square,
      ...(tappable && {
        tabindex: 0,
        onclick: () => onTap(square, shot),
        onkeydown: onPressKey(() => onTap(square, shot)),
      }),
    };
    return drawSquare(
      game,
      square,
      attributes,
      !kind && square in odds && heat(odds[square], warmth(odds[square])),
      kind && !wrecked.has(square) && mark(kind),
    );
  }

  /** A hull covers its squares' marks, so they are drawn again on top. */
  function overHull(square) {
    const place = { class: shots.has(square) ? "wound" : "aim", transform: moveTo(game, square) };
    return markOn(square) && svg("g", place, mark(markOn(square)));
  }

  const layers = [
    wrecks.map((wreck) => drawShip(game, wreck, true)),
    afloat.map((ship) => [drawShip(game, ship, false), ship.squares.map(overHull)]),
    mines.filter((square) => !shots.has(square)).map((square) => drawMine(game, square)),
    differences.map((square) => drawDifference(game, square)),
  ];
  return drawChart(game, cell, layers, words);
}

/** `cell(square)` draws each square, and `layers` lie over them. */
function drawChart(game, cell, layers, words = []) {
  const squares = boardSquares(game);
  const [width, height] = centreOf(game, lastOf(squares)).map((n) => n + SQUARE / 2);
  const band = 22 + Math.max(width, height) * 0.052;
  const { left, top, labels } = words ? labelsOf(game, band, words) : { left: 0, top: 0 };
  const viewBox = [-left, -top, width + left, height + top];
  return svg("svg", { class: "grid", viewBox }, labels, squares.map(cell), layers);
}

function drawSquare(game, square, attributes, ...marks) {
  const place = { transform: moveTo(game, square), "data-key": square };
  return svg("g", { class: "square", ...place, ...attributes }, tile("water"), marks);
}

const tile = (name, attributes = {}) =>
  svg("rect", { class: name, x: -47, y: -47, width: 94, height: 94, rx: 11, ...attributes });

/** Middling brightness is skipped: neither light nor dark figures would read on it. */
function heat(chance, warmth) {
  return svg(
    "g",
    { class: warmth > 0.72 ? "heat hot" : "heat" },
    tile("glow", { opacity: (warmth > 0.72 ? warmth : warmth * 0.55).toFixed(2) }),
    svg("text", { y: 12 }, Math.round(100 * chance), svg("tspan", {}, "%")),
  );
}

/**
 * The labels, and the margins that they need. Letters and numbers take a `band` each.
 * A word goes under its letter. Over narrow columns the words take turns in two rows.
 */
function labelsOf(game, band, words) {
  const turned = game.letters_down_the_side;
  const [wordSize, wordRows] = isCrowded(game) ? [40, 2] : [23, 1];
  const left = turned && words.length ? 4 * wordSize : band;
  const top = !turned && words.length ? band + wordRows * wordSize : band;
  const text = (content, x, y, more) => svg("text", { x, y, dy: "0.35em", ...more }, content);
  const middle = (line) => (line + 0.5) * SQUARE;
  const above = (content, line) => text(content, middle(line), 0.46 * band - top);
  const beside = (content, line, raised = 0) => text(content, -0.54 * left, middle(line) - raised);
  const letter = (line) =>
    turned ? beside(LETTERS[line], line, words.length ? 20 : 0) : above(LETTERS[line], line);
  const word = (content, line) => {
    const across = [middle(line), band - top + ((line % wordRows) + 0.3) * wordSize];
    const [x, y] = turned ? [-0.54 * left, middle(line) + 20] : across;
    return text(content, x, y, { class: "letter-word", "font-size": wordSize });
  };
  const labels = svg(
    "g",
    { class: "labels", "font-size": band * 0.74, "aria-hidden": true },
    range(game.columns).map(letter),
    range(game.rows).map((line) => (turned ? above : beside)(line + 1, line)),
    words.map(word),
  );
  return { left, top, labels };
}

function drawShip(game, { ship, squares }, sunk) {
  const [first, last] = [squares[0], lastOf(squares)].map((square) => centreOf(game, square));
  const transform = `translate(${first}) rotate(${first[1] === last[1] ? 0 : 90})`;
  const attributes = {
    class: sunk ? "wreck" : "afloat",
    transform,
    role: "img",
    "aria-label": `${ship}, ${sunk ? "sunk" : `afloat from ${squares[0]} to ${lastOf(squares)}`}`,
  };
  return svg("g", attributes, hull(squares.length, sunk));
}

function drawMine(game, square) {
  const attributes = { class: "laid", role: "img", "aria-label": `mine at ${square}` };
  return svg("g", { ...attributes, transform: moveTo(game, square) }, mark("mine"));
}

function drawDifference(game, square) {
  const label = `${square}: the fleet gives another answer`;
  return tile("differs", { transform: moveTo(game, square), role: "img", "aria-label": label });
}

/** All ships of a fleet are drawn to the scale of its `longest`. */
function drawHullIcon(length, longest, sunk = false) {
  const viewBox = [((length - longest - 1) * SQUARE) / 2, -42, longest * SQUARE, 84];
  return svg("svg", { viewBox, "aria-hidden": true }, hull(length, sunk));
}

function drawTargets(game, side, owner, fleet) {
  const near = fleet && fleet.near_misses;
  const targets = game.targets[side];
  const longest = Math.max(...targets.map((target) => target.length));
  const ship = ({ ship, length, sunk_by }) => {
    const sunk = wasFired(game, sunk_by);
    return html(
      "li",
      { class: sunk && "sunk", "aria-label": sunk ? `${ship}, sunk` : ship },
      drawHullIcon(length, longest, sunk),
      fitted(ship),
    );
  };
  return html(
    "div",
    { class: "targets" },
    html("p", {}, fitted(named(owner), "’s fleet")),
    near &&
      html(
        "p",
        { class: "near" },
        `${near.length || "No"} near miss${near.length === 1 ? "" : "es"}`,
      ),
    html("ul", { "--ships": Math.min(Math.max(targets.length, 3), 5) }, targets.map(ship)),
  );
}
