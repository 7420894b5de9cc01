// This phone's seat. The feed tells every page who has sealed. A fleet itself is fetched apart,
// with the key that it was sealed under, and another phone gets that key only by the owner's leave.
"use strict";

const KEY_BYTES = 16;

let ownFleet = null;
let fetchedFor;
let myAsk;
let whenUnsealed;

const seats = () => state.sealing.seats;

const seatOf = (person) => seats().find((seat) => seat.people.includes(person));

const isSealingThisGame = () => state.sealing.game === state.number && state.winner === null;

/** The seat whose fleet this phone may show. */
function heldSeat() {
  const seat = ownFleet && ownFleet.game === state.sealing.game && seats()[ownFleet.seat];
  return seat && seat.sealed ? seat : null;
}

/** A large screen is likely to be in everybody's sight. */
const showsFleet = () => (kept.shows ? kept.shows === "yes" : !ON_TV.matches || !isAtTable());

/** What this phone knows of the fleet that `side` fires at. */
function fleetUnderFire(side) {
  const isOwn = heldSeat() && isSealingThisGame() && ownFleet.seat === 1 - side;
  return state.game.fleets[side] || (isOwn && showsFleet() ? ownFleet : null);
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  keep("key", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  return kept.key;
}

function dropKey() {
  keep("key", "");
  ownFleet = null;
}

/** It asks again whenever the answer may have changed. Damage is drawn from the public shots. */
async function fetchOwnFleet() {
  readCookies(); // another tab may have sealed, or handed the phone over
  const { key } = kept;
  const basis = JSON.stringify([key, connections, state.sealing, state.asks]);
  if (basis === fetchedFor) return;
  fetchedFor = basis;
  const mayHold = key && seats().some((seat) => seat.by_phone);
  const reply = mayHold ? await post("fleet", { key }) : { ok: false };
  if (basis !== fetchedFor || key !== kept.key) return;
  if (!reply) {
    fetchedFor = null;
    return setTimeout(fetchOwnFleet, RETRY_MS);
  }
  const before = ownFleet;
  ownFleet = reply.ok ? reply.json : null;
  if (ownFleet) keep("key", ownFleet.key);
  settleMyAsk();
  if (before || ownFleet) paint();
}

async function askToSee(person) {
  const ask = await request("ask", { person, key: newKey() });
  if (!ask) return;
  myAsk = { number: ask.number, wasListed: false };
  openSheet("Ask on the phone that sealed it", [
    html("p", { id: "ask-number" }, ask.number),
    html("p", {}, "That phone shows this number too. The fleet appears here once it agrees."),
  ]);
  settleMyAsk();
}

function settleMyAsk() {
  if (!myAsk) return;
  const isListed = state.asks.some((ask) => ask.number === myAsk.number);
  myAsk.wasListed = myAsk.wasListed || isListed;
  if (!heldSeat() && (isListed || !myAsk.wasListed)) return;
  myAsk = null;
  if (byId("ask-number")) closeSheet();
  if (!heldSeat()) notify("That phone did not share its fleet.");
}

const asksOfMe = () =>
  state.asks.filter(
    ({ game, seat }) => heldSeat() && game === ownFleet.game && seat === ownFleet.seat,
  );

/** It takes two taps, so that no thumb on its way to something else can agree. */
function openAsk({ number, person }) {
  const reply = (allow) => {
    closeSheet();
    request("consent", { key: kept.key, ask: number, allow });
  };
  openSheet("Share your fleet?", [
    html("p", {}, "A phone asks as ", named(person), ". Share only if theirs shows this number."),
    html("p", { id: "ask-number" }, number),
    row(
      button("Share", () => reply(true)),
      primaryButton("Refuse", () => reply(false)),
    ),
  ]);
}

/** From "Seal a fleet" to the board in one tap, or two on a phone that has no name yet. */
function startSealing() {
  const open = seats().filter((seat) => !seat.sealed);
  const choices = open.flatMap((seat) => seat.people);
  const place = (person) => become(person, () => openPlacing(person));
  if (choices.includes(me())) return place(me());
  if (!isAtTable()) return place(choices[0]);
  choosePerson("Who are you?", place, choices);
}

function openFleets() {
  openLiveSheet("Sealed fleets", () => [
    seats().map((seat, side) => side !== state.table.admiral && drawSeatControls(seat)),
    html("p", {}, "A sealed fleet lets the referee check each answer and name every sinking."),
  ]);
}

function drawSeatControls(seat) {
  const asPerson = (then) => () => {
    const act = (person) => become(person, () => then(person));
    if (seat.people.includes(me())) return act(me());
    if (seat.people.length === 1) return act(seat.people[0]);
    choosePerson("Who are you?", act, seat.people);
  };
  const discard = once({ kind: "discard_fleet", person: seat.people[0] });
  const change = async (person) => {
    const fleet = ownFleet;
    if (!(await send(discard))) return;
    whenUnsealed = () => openPlacing(person, fleet);
    paint();
  };
  const isHeld = seat === heldSeat();
  const confirmDiscard = () =>
    confirmTap(["Discard ", named(nameOf(seat)), "’s fleet unseen?"], "Discard", discard);
  return group(
    nameOf(seat),
    html("p", {}, seatInWords(seat)),
    row(
      !seat.sealed && button("Seal a fleet", asPerson(openPlacing)),
      isHeld && (seat.set_aside || !hasShots()) && button("Change it", asPerson(change)),
      seat.by_phone && !isHeld && button("Ask to see it", asPerson(askToSee)),
      seat.sealed && button("Discard it", confirmDiscard),
    ),
  );
}

const hasShots = () => isSealingThisGame() && state.game.shots.length > 0;

function seatInWords(seat) {
  if (!seat.sealed) return "Not sealed.";
  if (seat.set_aside) return "Set aside, because an answer did not fit it.";
  if (seat === heldSeat()) return "Sealed. A teammate’s phone can ask this one to share it.";
  return seat.by_phone ? "Sealed on a phone." : "Sealed without a phone, so none can show it.";
}

function renderSeat() {
  if (whenUnsealed && !heldSeat()) {
    whenUnsealed();
    whenUnsealed = null;
  }
  followPlacing();
  const held = heldSeat();
  const board = held && drawnBesideMain();
  const basis = [state.sealing, me(), board, asksOfMe(), ON_TV.matches, state.table.said_goodnight];
  redraw(byId("seat"), basis, () => (held ? drawHeldSeat(board) : drawOpenSeat()));
  document.body.classList.toggle("seated", Boolean(held));
  const sealed = seats().filter((seat) => seat.sealed);
  const names = isSealingThisGame() && state.phase !== "setup" ? [] : sealed.map(nameOf);
  redraw(byId("sealed"), names, () => names.length > 0 && drawSealedNames(names));
}

const drawSealedNames = (names) => [
  lockIcon(),
  fitted(named(names.join(" and ")), names.length > 1 ? " have sealed" : " has sealed"),
];

/** The firing side's grid is the large one, so the small one is whichever that leaves. */
function drawnBesideMain() {
  const [own, enemy] = [ownFleet.seat, 1 - ownFleet.seat];
  const isShown = showsFleet();
  if (!isSealingThisGame()) {
    const game = { ...state.sealing.rules, shots: [], wrecks: [[], []] };
    return { isShown, game, side: enemy, fleet: isShown ? ownFleet : null };
  }
  const side = firingSide(state) === enemy ? own : enemy;
  return { isShown, game: state.game, side, fleet: fleetUnderFire(side) };
}

function drawHeldSeat({ isShown, game, side, fleet }) {
  const [ask] = asksOfMe();
  if (ask) return button("A phone asks to see your fleet", () => openAsk(ask), { class: "asks" });
  const label = isShown ? "Hide my fleet" : "Show my fleet";
  const onclick = () => {
    keep("shows", isShown ? "no" : "yes");
    paint();
  };
  const picture = drawGrid(game, side, { fleet, words: null });
  const attributes = { class: "inset", "aria-label": label, "data-key": "inset" };
  return button([picture, html("span", {}, label)], onclick, attributes);
}

function drawOpenSeat() {
  const mine = seatOf(me());
  if (state.table.said_goodnight || (ON_TV.matches && isAtTable()) || (me() && !mine)) return null;
  if (mine && mine.sealed) return mine.by_phone && button("See my fleet", openFleets);
  const isOpen = (mine ? [mine] : seats()).some((seat) => !seat.sealed);
  const isOffered = isOpen && (state.referee_answers || !hasShots());
  const offer = { class: "offer", "aria-label": "Seal a fleet" };
  if (isOffered) return button([lockIcon(), offer["aria-label"]], startSealing, offer);
  const hasTeam = seats().some((seat) => seat.by_phone && seat.people.length > 1);
  return !mine && hasTeam && !hasShots() && button("See my fleet", openFleets);
}
