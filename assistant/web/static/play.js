// The controls of play: squares, answers, replies to a question, and the tools beneath them.
"use strict";

const FEW_REPLIES = 6;

// In a salvo, the waiting call that was tapped, to be changed or answered out of order.
let chosenCall;

/** The referee's answer cannot be taken back, so a phone with a seat then fires only for that. */
function mayCall(side) {
  const isOpponent = state.referee_answers && heldSeat() && ownFleet.seat !== side;
  return firingSide(state) === side && side !== state.table.admiral && !isOpponent;
}

/** A tap names what the page was showing, so that the referee can tell if it came late. */
function tapSquare(side, square, shot) {
  if (!shot && state.calls.includes(square)) {
    chosenCall = square;
    return renderPlay();
  }
  if (!mayCall(side)) return openCorrection(shot);
  const shots = state.game.shots.length;
  const tap = { kind: "square", square, side, shots, call: chosenCall || lastOf(state.calls) };
  const again = button("It was called again: lose the turn", () =>
    sendAndClose({ ...tap, again: true }),
  );
  send(tap, {
    onCorrection: (verdict) => offerCorrection(verdict, state.repeat_costs_turn && again),
  });
}

/** The call that the answer buttons are for. A repeat is void, and the referee may answer itself. */
function awaitedCall() {
  const { turn, calls, game, table } = state;
  if (!turn || table.said_goodnight || state.answered_sides.includes(turn.side)) return null;
  const isFired = (square) => game.shots.some((s) => s.side === turn.side && s.square === square);
  const fresh = calls.filter((square) => !isFired(square));
  return fresh.includes(chosenCall) ? chosenCall : fresh[0];
}

function renderPlay() {
  if (!state.calls.includes(chosenCall)) chosenCall = null;
  const call = awaitedCall();
  const { phase, turn, mines, calls, question, table } = state;
  const basis = [call, calls.length, turn, phase, mines, table.said_goodnight];
  redraw(byId("answers"), [basis, state.soundcheck, state.sealing, ownFleet], () =>
    call ? drawAnswers(call) : drawOnward(),
  );
  const isInCaption = question && state.said.includes(question.text);
  redraw(byId("question"), [question, isInCaption], () => drawReplies(!isInCaption));
  // Many replies leave too little height for both the call and the QR code.
  byId("join").hidden = byId("question").querySelectorAll("button").length > FEW_REPLIES;
  renderTools();
  renderSheet();
  renderAlert();
}

function drawAnswers(call) {
  const label = (result) => [markIcon(result), capitalised(result)];
  return [
    state.calls.length > 1 && html("b", {}, call),
    results().map((result) =>
      button(label(result), () => answer(call, result), { "data-key": result }),
    ),
  ];
}

function answer(call, result) {
  const shown = state;
  const { side } = shown.turn;
  const tell = (ship) => sendAndClose({ kind: result, ship, side, call }, { shown });
  const afloat = shipNames(shown.game.targets[side].filter((target) => target.sunk_by === null));
  if (!namesShip(result)) return tell();
  if (afloat.length < 2) return tell(afloat[0]);
  const choices = [...afloat.map((ship) => [ship, ship]), ["Not sure", undefined]];
  choose(result === "sunk" ? "Which ship sank?" : "Which ship was hit?", choices, tell);
}

/** It keeps the answers' place, so that the grid keeps still. */
function drawOnward() {
  const onward = (label, kind) => primaryButton(label, () => send({ kind }));
  if (state.soundcheck) return html("p", {}, "Or call a square");
  if (state.phase === "setup") return onward("Start", "ready");
  if (state.table.said_goodnight) return [drawSharing(), command("Ready", "ready")];
  if (state.phase === "paused") return onward("Resume", "resume");
  if (state.phase === "playing") return html("p", {}, nextStep());
  return [state.phase === "over" && recapLink(), onward("Ready", "ready")];
}

function nextStep() {
  if (state.referee_answers && !seats().every((seat) => seat.sealed))
    return "Seal both fleets first";
  const { side } = state.turn;
  return mayCall(side)
    ? "Call a square, or tap it"
    : fitted(named(state.sides[side].caller), " is to call");
}

/** Where it is `cramped`, many replies become a list to pick from. */
function drawReplies(withText, cramped = false) {
  if (!state.question) return null;
  const { key, text, choices, shot_id } = state.question;
  const reply = (choice) => send({ kind: "reply", question: key, choice });
  const fillIn = () => shotById(shot_id) && openCorrection(shotById(shot_id));
  const asked = (...controls) => [withText && html("p", {}, text), row(controls)];
  if (!choices.length) return shot_id !== null && asked(button("Fill it in", fillIn));
  if (!cramped || choices.length <= 2) {
    return asked(choices.map((choice) => button(named(choice), () => reply(choice))));
  }
  const list = dropdown([["", "Choose…"], ...choices], "");
  list.setAttribute("aria-label", text);
  list.addEventListener("change", () => reply(list.value));
  return asked(list);
}

function renderTools() {
  const { phase } = state;
  const other = document.body.dataset.view === "grids" ? "bracket" : "grids";
  const recall = (label, kind) =>
    button(label, () => send(unlessChanged({ kind })), { "data-key": kind });
  const otherName = other === "bracket" && hasQueue() ? "Queue" : capitalised(other);
  redraw(byId("tools"), [hasPairings(), otherName, phase], () => [
    phase !== "setup" && [
      recall("Undo", "undo"),
      recall("Redo", "redo"),
      button("Shots", openShots),
      phase === "playing" && command("Pause", "pause"),
      hasPairings() && button(otherName, () => showView(other), { "data-key": "view" }),
    ],
    button("Menu", openMenu, { "data-key": "menu" }),
  ]);
}
