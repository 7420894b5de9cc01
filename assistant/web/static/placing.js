// The sheet on which a fleet is placed and sealed. Nothing leaves the phone before Seal.
"use strict";

// It outlasts the sheet, which a stray tap may close.
let draft;

/** `fleet` is one to start from. */
function openPlacing(person, fleet) {
  const { rules, game } = state.sealing;
  const basis = JSON.stringify([person, rules, game]);
  if (fleet || !draft || draft.basis !== basis) {
    draft = { basis, person, rules, pieces: piecesOf(rules, fleet), latest: null, press: null };
    takeNextPiece();
  }
  const tool = (label, onclick, more) => button(label, onclick, { "data-key": label, ...more });
  // Chromium would take a quick drag for a fling, and the next tap for one that stops it.
  const ontouchmove = (event) => draft.press && event.preventDefault();
  const sheet = html(
    "div",
    { id: "placing", onpointermove: slide, onpointerup: lift, onpointercancel: letGo, ontouchmove },
    drawChart(rules, drawPlacingSquare, svg("g", { class: "pieces" })),
    html("p", { role: "status" }),
    html("div", { class: "row tray" }, draft.pieces.map(drawTrayButton)),
    row(tool("Rotate", rotateLatest), tool("Place them for me", placeForMe)),
    tool("Seal", sealDraft, { class: "primary" }),
  );
  openSheet(fitted(named(person), "’s fleet"), sheet, "placing");
  paintPlacing();
}

/** The rules may change, or a teammate may seal first, while the sheet is open. */
function followPlacing() {
  if (!byId("placing") || draft.isSent) return;
  const seat = seatOf(draft.person);
  if (!seat || seat.sealed) {
    closeSheet();
    notify(seat ? "That fleet has been sealed elsewhere." : "That side is no longer up.");
  } else if (JSON.stringify(draft.rules) !== JSON.stringify(state.sealing.rules)) {
    openPlacing(draft.person);
    notify("The rules have changed. Place your fleet again.");
  }
}

// The squares and the tray are drawn once: a touch ends when the element under it is replaced.
function drawPlacingSquare(square) {
  const onkeydown = onPressKey(() => {
    pressSquare(square);
    lift();
  });
  const onpointerdown = (event) => event.isPrimary && pressSquare(square);
  const attributes = { role: "button", tabindex: 0, "aria-label": square };
  return drawSquare(draft.rules, square, { ...attributes, onpointerdown, onkeydown });
}

function drawTrayButton(piece, at) {
  const longest = Math.max(...draft.pieces.map((each) => each.length));
  const pick = () => {
    draft.inHand = draft.latest = at;
    paintPlacing();
  };
  const onpointerdown = () => {
    draft.press = { at, grip: Math.floor((piece.length - 1) / 2) };
    pick();
  };
  const picture = piece.isMine ? markIcon("mine") : drawHullIcon(piece.length, longest);
  return button(picture, pick, { "aria-label": piece.name, onpointerdown });
}

function takeNextPiece() {
  const next = draft.pieces.findIndex((piece) => piece.squares.length === 0);
  draft.inHand = next < 0 ? null : next;
}

const piecesBut = (at) => draft.pieces.filter((_, other) => other !== at);

function put(at, square, grips, directions) {
  const { rules, pieces } = draft;
  pieces[at] = bestLaid(rules, pieces[at], piecesBut(at), square, grips, directions);
  Object.assign(draft, { latest: at, touched: square });
  takeNextPiece();
  paintPlacing();
}

/** A press takes hold of the piece that is there or, on open water, puts down the one in hand. */
function pressSquare(square) {
  const { rules, pieces, latest, inHand } = draft;
  const here = range(pieces.length).filter((at) => pieces[at].squares.includes(square));
  const at = here.includes(latest) ? latest : here.length ? lastOf(here) : inHand;
  if (at === null) return;
  if (!here.length) {
    const direction = liesAlongLetters(rules, pieces[at]);
    put(at, square, range(pieces[at].length), [direction, !direction]);
  }
  draft.press = { at, square, grip: pieces[at].squares.indexOf(square), turns: here.length > 0 };
}

function slide({ clientX, clientY, buttons, isPrimary }) {
  const { press, rules, pieces } = draft;
  if (!press || !isPrimary) return;
  if (!buttons) return letGo(); // a mouse was released outside the sheet
  const under = document.elementFromPoint(clientX, clientY);
  const cell = under && under.closest("#placing .square");
  if (!cell || cell.dataset.key === press.square) return;
  Object.assign(press, { square: cell.dataset.key, turns: false });
  put(press.at, press.square, [press.grip], [liesAlongLetters(rules, pieces[press.at])]);
}

/** A finger that has not left its square has tapped, however much it slipped. */
function lift() {
  const { press } = draft;
  if (press && press.turns) turn(press);
  letGo();
}

function letGo() {
  draft.press = null;
}

/** A ship that is tapped turns about that square. */
function turn({ at, square, grip }) {
  const piece = draft.pieces[at];
  put(at, square, [grip, ...range(piece.length)], [!liesAlongLetters(draft.rules, piece)]);
}

/** The latest ship starts anew from where it was touched, so that A1 and Rotate is "A1 down". */
function rotateLatest() {
  const at = draft.latest === null ? draft.inHand || 0 : draft.latest;
  const piece = draft.pieces[at];
  const square = piece.squares.includes(draft.touched) ? draft.touched : piece.squares[0];
  if (square) return turn({ at, square, grip: 0 });
  piece.alongLetters = !liesAlongLetters(draft.rules, piece);
  paintPlacing();
}

async function placeForMe() {
  const wanted = draft;
  const fleet = await request("layout", {});
  if (!fleet || draft !== wanted) return;
  Object.assign(draft, { pieces: piecesOf(draft.rules, fleet), latest: null, inHand: null });
  paintPlacing();
}

async function sealDraft() {
  const sent = draft;
  const { ships, mines } = fleetOf(sent.pieces);
  const fields = { person: sent.person, ships: ships.map(([, squares]) => squares), mines };
  sent.isSent = true;
  paintPlacing();
  const isSealed = await send({ kind: "seal", ...fields, key: newKey() });
  sent.isSent = false;
  if (draft !== sent) return;
  if (!isSealed) return paintPlacing();
  if (byId("placing")) closeSheet();
  draft.basis = null;
}

function placingAdvice() {
  const { rules, pieces, inHand } = draft;
  if (inHand === null) return "Drag a ship to move it, or tap it to turn it.";
  const { name, length, isMine } = pieces[inHand];
  if (isMine) return "Tap a square for a mine.";
  const isAcross = liesAlongLetters(rules, pieces[inHand]) !== rules.letters_down_the_side;
  return `Tap a square for the ${name}: ${length} long, ${isAcross ? "across" : "down"}.`;
}

function paintPlacing() {
  const sheet = byId("placing");
  if (!sheet) return;
  const { rules, pieces, inHand, isSent } = draft;
  const clashes = pieces.map((piece, at) => clashesWith(rules, piece, piecesBut(at)));
  const fault = clashes.find(Boolean);
  const drawn = (piece, at) =>
    piece.squares.length > 0 &&
    svg(
      "g",
      { class: clashes[at] && "clash" },
      piece.isMine
        ? drawMine(rules, piece.squares[0])
        : drawShip(rules, { ship: piece.name, squares: piece.squares }, false),
    );
  refill(sheet.querySelector(".pieces"), pieces.map(drawn));
  sheet.querySelectorAll(".tray button").forEach((control, at) => {
    control.setAttribute("aria-pressed", at === inHand);
    control.classList.toggle("placed", pieces[at].squares.length > 0);
  });
  const status = sheet.querySelector("p");
  status.classList.toggle("fault", Boolean(fault));
  refill(status, fitted(fault || placingAdvice()));
  const isWhole = pieces.every((piece) => piece.squares.length > 0);
  sheet.querySelector(".primary").disabled = Boolean(fault || !isWhole || isSent);
  fitAll(byId("sheet"));
}
