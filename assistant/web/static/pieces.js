// Where a fleet's pieces lie while it is being placed. A piece is a ship or a mine, with its
// `squares`, which are none until it is put down. `rules` is `sealing.rules` of views.py.
"use strict";

/** With a `fleet`, they lie as in that. */
function piecesOf(rules, fleet = { ships: [], mines: [] }) {
  const piece = (name, length, squares = []) => {
    const alongLetters = squares.length > 1 ? squares[0][0] !== squares[1][0] : undefined;
    return { name, length, squares, alongLetters };
  };
  return [
    ...rules.ships.map(([name, length], at) => piece(name, length, (fleet.ships[at] || [])[1])),
    ...range(rules.mines).map((at) => ({
      ...piece("mine", 1, fleet.mines.slice(at, at + 1)),
      isMine: true,
    })),
  ];
}

function fleetOf(pieces) {
  const placed = pieces.filter((piece) => piece.squares.length > 0);
  return {
    ships: placed.filter((piece) => !piece.isMine).map((ship) => [ship.name, ship.squares]),
    mines: placed.filter((piece) => piece.isMine).map((mine) => mine.squares[0]),
  };
}

/** Until it has been turned, a piece lies across the screen. */
const liesAlongLetters = (rules, piece) =>
  piece.alongLetters === undefined ? !rules.letters_down_the_side : piece.alongLetters;

/** The piece with its square number `grip` on `square`, pushed in from the edge if need be. */
function laid(rules, piece, square, grip, alongLetters) {
  const [axis, room] = alongLetters ? [0, rules.columns] : [1, rules.rows];
  if (piece.length > room) return null;
  const place = placeOf(square);
  const start = Math.min(Math.max(place[axis] - grip, 0), room - piece.length);
  const squares = range(piece.length).map((along) => {
    place[axis] = start + along;
    return LETTERS[place[0]] + (place[1] + 1);
  });
  return { ...piece, squares, alongLetters };
}

/** Why two pieces cannot lie as they do. The referee checks again when they are sealed. */
function clashOf(rules, one, other) {
  const shared = one.squares.find((square) => other.squares.includes(square));
  const both = `The ${one.name} and the ${one.name === other.name ? "other " : ""}${other.name}`;
  if (shared) return `${both} overlap at ${shared}.`;
  if (!rules.ships_may_not_touch || one.isMine || other.isMine) return "";
  const areNeighbours = (a, b) => placeOf(a).every((n, axis) => Math.abs(n - placeOf(b)[axis]) < 2);
  const touches = one.squares.some((a) => other.squares.some((b) => areNeighbours(a, b)));
  return touches ? `${both} touch. Ships may not, even at a corner.` : "";
}

const clashesWith = (rules, piece, others) =>
  others.map((other) => clashOf(rules, piece, other)).find(Boolean);

/** The first of `directions` and `grips` that is clear of the others, or else the very first. */
function bestLaid(rules, piece, others, square, grips, directions) {
  const ways = directions
    .flatMap((direction) => grips.map((grip) => laid(rules, piece, square, grip, direction)))
    .filter(Boolean);
  return ways.find((way) => !clashesWith(rules, way, others)) || ways[0] || piece;
}
